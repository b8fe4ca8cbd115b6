#include "motion/surfaces.hpp"

#include "motion/tolerances.hpp"

namespace carom::detail {
namespace {

template <int D> Vec<D> end_of(const Surface<D>& piece) {
    return piece.origin + piece.direction * piece.length;
}

template <int D> Bounds<D> bounds_of_piece(const Surface<D>& piece) {
    Bounds<D> bounds = bounds_of(piece.origin, piece.radius);
    bounds.include(bounds_of(end_of(piece), piece.radius));
    return bounds;
}

/// Scaled first, so that a very short or very long vector keeps its digits.
template <int D> Vec<D> unit(Vec<D> vector) {
    double largest = 0;
    for (int axis = 0; axis < D; ++axis) largest = std::max(largest, std::abs(vector[axis]));
    return vector / largest / length(vector / largest);
}

} // namespace

template <int D>
Surfaces<D>::Surfaces(const std::optional<Box<D>>& box) : space_(box), surfaces_(2 * D) {
    for (int wall = 0; wall < 2 * D; ++wall) {
        const int axis = wall / 2;
        if (!space_.has_walls(axis)) continue;
        Surface<D>& plane = surfaces_[wall];
        plane.shape = Shape::plane;
        plane.origin[axis] = wall % 2 == 0 ? box->min[axis] : box->max[axis];
        plane.direction[axis] = wall % 2 == 0 ? 1 : -1;
        plane.material = Material::of(*box);
    }
}

template <int D> void Surfaces<D>::add(const ObstacleDef<D>& obstacle, Index owner) {
    Surface<D> surface{.shape = obstacle.type == ObstacleType::bowl ? Shape::bowl : Shape::sphere,
                       .owner = owner,
                       .origin = obstacle.position,
                       .radius = obstacle.radius,
                       .material = Material::of(obstacle)};
    if (obstacle.type == ObstacleType::plane) {
        surface.shape = Shape::plane;
        surface.direction = unit(obstacle.normal);
    }
    if (obstacle.type != ObstacleType::chain) return place(surface);

    const std::vector<Vec<D>>& points = obstacle.points;
    for (std::size_t i = 0; i < points.size() - (obstacle.closed ? 0 : 1); ++i) {
        add_segment(surface, points[i], points[(i + 1) % points.size()]);
    }
    surface.is_joint = true;
    for (const Vec<D>& point : points) {
        surface.origin = point;
        place(surface);
    }
}

// In a periodic box it is cut into parts so short that a ball can only touch their nearest image.
template <int D> void Surfaces<D>::add_segment(Surface<D> segment, Vec<D> from, Vec<D> to) {
    if (from == to) return;
    constexpr double parts_per_period = 8;
    const Vec<D> span = to - from;
    const auto parts =
        1 + static_cast<std::size_t>(parts_per_period * length(scale(span, space_.inverse_period)));
    segment.shape = Shape::segment;
    segment.direction = unit(span);
    segment.length = dot(span, segment.direction) / static_cast<double>(parts);
    for (std::size_t part = 0; part < parts; ++part) {
        segment.origin = from + span * (static_cast<double>(part) / static_cast<double>(parts));
        place(segment);
    }
}

template <int D> void Surfaces<D>::place(Surface<D> surface) {
    if (free_.empty()) return surfaces_.push_back(std::move(surface));
    surfaces_[free_.back()] = std::move(surface);
    free_.pop_back();
}

template <int D> void Surfaces<D>::remove(Index owner) {
    for (auto i = static_cast<Index>(surfaces_.size()); i-- > 0;) {
        if (surfaces_[i].owner != owner) continue;
        surfaces_[i] = {};
        free_.push_back(i);
    }
}

template <int D> void Surfaces<D>::index_pieces() {
    endless_.clear();
    std::vector<Index> pieces;
    for (Index i = 2 * D; i < surfaces_.size(); ++i) {
        const Shape shape = surfaces_[i].shape;
        if (shape == Shape::none) continue;
        const bool bounded = shape == Shape::sphere || shape == Shape::segment;
        (bounded ? pieces : endless_).push_back(first_surface + i);
    }
    const auto count = static_cast<double>(pieces.size());
    tree_ = BoxTree<D>(std::move(pieces), 1,
                       [this](Index piece) { return bounds_of_piece((*this)[piece]); });
    if (tree_.empty()) return;
    spacing_ = length(tree_.bounds().max - tree_.bounds().min) / std::sqrt(count);
    weld_joints();
}

template <int D> void Surfaces<D>::weld_joints() {
    const Bounds<D>& all = tree_.bounds();
    const double same_point = tolerance::weld * std::max(length(all.min), length(all.max));
    for (Surface<D>& joint : surfaces_) {
        if (!joint.is_joint) continue;
        joint.arms.clear();
        const auto weld = [&](Index piece, Vec<D> shift) {
            const Surface<D>& segment = (*this)[piece];
            if (segment.shape != Shape::segment || segment.radius < joint.radius) return;
            const Vec<D> point = joint.origin + shift;
            if (length(segment.origin - point) <= same_point)
                joint.arms.push_back(segment.direction);
            if (length(end_of(segment) - point) <= same_point)
                joint.arms.push_back(-segment.direction);
        };
        tree_.for_each_near(bounds_of(joint.origin, same_point), space_, weld);
    }
}

template <int D> Touch<D> Surfaces<D>::touch(Index surface, Vec<D> centre, double radius) const {
    const Surface<D>& piece = (*this)[surface];
    if (space_.has_period && piece.shape != Shape::plane) {
        centre += space_.nearest_shift((piece.origin + end_of(piece)) * 0.5 - centre);
    }
    return piece.touch(centre, radius);
}

template class Surfaces<2>;
template class Surfaces<3>;

} // namespace carom::detail
