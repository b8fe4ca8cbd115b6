#include "measure/polytope.hpp"

#include "core/vector_math.hpp"

namespace carom::measure {
namespace {

using detail::cross;
using detail::length;

/// Sides coincide if their normals differ by less than this, and their places by this share of the
/// box's diagonal.
constexpr double round_off = 1e-12;

/// A segment or a square in the side, that reaches `reach` each way from `centre`.
std::vector<Vec2> patch(Vec2 centre, Vec2 normal, double reach) {
    const Vec2 along = Vec2{-normal.y, normal.x} * reach;
    return {centre - along, centre + along};
}

std::vector<Vec3> patch(Vec3 centre, Vec3 normal, double reach) {
    const Vec3 aside = std::abs(normal.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
    const Vec3 a = detail::unit(cross(normal, aside)) * reach;
    const Vec3 b = cross(normal, a);
    return {centre - a - b, centre + a - b, centre + a + b, centre - a + b};
}

/// Sutherland and Hodgman's method. A segment is a loop there and back.
template <int D>
std::vector<Vec<D>> clipped(const std::vector<Vec<D>>& loop, const HalfSpace<D>& side) {
    std::vector<Vec<D>> kept;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec<D> from = loop[i];
        const Vec<D> to = loop[(i + 1) % loop.size()];
        const double first = side.height_of(from);
        const double second = side.height_of(to);
        if (first > 0) kept.push_back(from);
        if ((first > 0) != (second > 0))
            kept.push_back(from + (to - from) * (first / (first - second)));
    }
    return kept;
}

} // namespace

template <int D>
Polytope<D>::Polytope(const Box<D>& box)
    : size_(box.max - box.min), middle_((box.min + box.max) / 2) {
    for (int axis = 0; axis < D; ++axis) {
        Vec<D> normal;
        normal[axis] = 1;
        sides_.push_back({box.min, normal});
        sides_.push_back({box.max, -normal});
    }
}

template <int D> std::vector<Vec<D>> Polytope<D>::corners(std::size_t side) const {
    const HalfSpace<D>& own = sides_[side];
    const Vec<D> centre = middle_ - own.normal * own.height_of(middle_);
    const double diagonal = length(size_);
    std::vector<Vec<D>> loop = patch(centre, own.normal, diagonal);
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        const bool coincides = length(sides_[i].normal - own.normal) < round_off &&
                               std::abs(sides_[i].height_of(centre)) < round_off * diagonal;
        if (i == side || (coincides && i < side)) continue;
        if (coincides) return {};
        loop = clipped(loop, sides_[i]);
    }
    return loop;
}

template <int D> double Polytope<D>::area(std::size_t side) const {
    if (!is_cut()) return volume() / size_[static_cast<int>(side / 2)];
    const std::vector<Vec<D>> loop = corners(side);
    double twice = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec<D> edge = loop[(i + 1) % loop.size()] - loop[i];
        if constexpr (D == 2) {
            twice += length(edge);
        } else {
            twice += length(cross(loop[i] - loop.front(), edge));
        }
    }
    return twice / 2;
}

template <int D> double Polytope<D>::volume() const {
    if (!is_cut()) return size_.x * size_.y * (D == 3 ? size_[D - 1] : 1);
    double cones = 0;
    for (std::size_t side = 0; side < sides_.size(); ++side)
        cones += area(side) * sides_[side].height_of(middle_) / D;
    return cones;
}

template class Polytope<2>;
template class Polytope<3>;

} // namespace carom::measure
