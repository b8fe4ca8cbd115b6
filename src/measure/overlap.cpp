#include "measure/overlap.hpp"

#include "motion/space.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace carom::detail {
namespace {

using Visit = std::function<bool(const Overlap&)>;

/// A tree of bounding boxes, split at the median, which copes with any radii and any spread.
template <int D> class BoxTree {
public:
    BoxTree(std::span<const Sphere<D>> balls, const Space<D>& space)
        : balls_(balls), space_(space), order_(balls.size()) {
        std::iota(order_.begin(), order_.end(), 0U);
        if (!balls.empty()) build(1, 0, order_.size());
    }

    /// Visits the balls of higher index that `ball` overlaps, in any image.
    [[nodiscard]] bool search(std::uint32_t ball, const Visit& visit) const {
        const Sphere<D> sphere{centre(ball), balls_[ball].radius};
        Vec<D> first;
        Vec<D> last;
        for (int axis = 0; axis < D; ++axis) {
            if (!space_.wraps(axis)) continue;
            const double x = sphere.centre[axis];
            const double period = space_.period[axis];
            if (x - period + sphere.radius > nodes_[1].min[axis]) first[axis] = -1;
            if (x + period - sphere.radius < nodes_[1].max[axis]) last[axis] = 1;
        }
        bool going = true;
        for_each_shift(space_, first, last, [&](Vec<D> shift) {
            const Sphere<D> image{sphere.centre + shift, sphere.radius};
            going = going && search(1, 0, order_.size(), ball, image, visit);
        });
        return going;
    }

private:
    static constexpr std::size_t leaf_size = 12;

    struct Node {
        Vec<D> min;
        Vec<D> max;
    };

    [[nodiscard]] Vec<D> centre(std::uint32_t ball) const {
        return space_.wrapped(balls_[ball].centre);
    }

    void build(std::size_t node, std::size_t begin, std::size_t end) {
        Node box{centre(order_[begin]), centre(order_[begin])};
        Node centres = box;
        for (std::size_t i = begin; i < end; ++i) {
            const Vec<D> point = centre(order_[i]);
            const double radius = balls_[order_[i]].radius;
            for (int axis = 0; axis < D; ++axis) {
                box.min[axis] = std::min(box.min[axis], point[axis] - radius);
                box.max[axis] = std::max(box.max[axis], point[axis] + radius);
                centres.min[axis] = std::min(centres.min[axis], point[axis]);
                centres.max[axis] = std::max(centres.max[axis], point[axis]);
            }
        }
        if (node >= nodes_.size()) nodes_.resize(node + 1);
        nodes_[node] = box;
        if (end - begin <= leaf_size) return;

        const Vec<D> extent = centres.max - centres.min;
        int widest = 0;
        for (int axis = 1; axis < D; ++axis) {
            if (extent[axis] > extent[widest]) widest = axis;
        }
        const std::size_t middle = (begin + end) / 2;
        std::nth_element(order_.data() + begin, order_.data() + middle, order_.data() + end,
                         [&](auto a, auto b) { return centre(a)[widest] < centre(b)[widest]; });
        build(2 * node, begin, middle);
        build(2 * node + 1, middle, end);
    }

    [[nodiscard]] bool search(std::size_t node, std::size_t begin, std::size_t end,
                              std::uint32_t ball, const Sphere<D>& sphere,
                              const Visit& visit) const {
        for (int axis = 0; axis < D; ++axis) {
            if (sphere.centre[axis] + sphere.radius < nodes_[node].min[axis]) return true;
            if (sphere.centre[axis] - sphere.radius > nodes_[node].max[axis]) return true;
        }
        if (end - begin > leaf_size) {
            const std::size_t middle = (begin + end) / 2;
            return search(2 * node, begin, middle, ball, sphere, visit) &&
                   search(2 * node + 1, middle, end, ball, sphere, visit);
        }
        for (std::size_t i = begin; i < end; ++i) {
            const std::uint32_t other = order_[i];
            if (other <= ball) continue;
            const double radius = balls_[other].radius;
            const double depth = sphere.radius + radius - length(centre(other) - sphere.centre);
            if (depth <= 0) continue;
            if (!visit(
                    {CollisionKind::ball, ball, other, depth / std::min(sphere.radius, radius)})) {
                return false;
            }
        }
        return true;
    }

    std::span<const Sphere<D>> balls_;
    const Space<D>& space_;
    std::vector<std::uint32_t> order_;
    std::vector<Node> nodes_; ///< The children of node n are 2n and 2n + 1.
};

template <int D>
bool search_walls(std::uint32_t ball, const Sphere<D>& sphere, const Space<D>& space,
                  const Visit& visit) {
    for (std::uint32_t wall = 0; wall < 2 * D; ++wall) {
        const auto axis = static_cast<int>(wall / 2);
        if (!space.has_walls(axis)) continue;
        const double x = sphere.centre[axis];
        const double distance = wall % 2 == 0 ? x - space.min[axis] : space.max[axis] - x;
        const double depth = (sphere.radius - distance) / sphere.radius;
        if (depth > 0 && !visit({CollisionKind::wall, ball, wall, depth})) return false;
    }
    return true;
}

} // namespace

template <int D>
void for_each_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                      const Visit& visit, std::span<const ObstacleDef<D>> /*obstacles*/) {
    const Space<D> space(box);
    const BoxTree<D> tree(balls, space);
    for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
        if (!search_walls(ball, balls[ball], space, visit) || !tree.search(ball, visit)) return;
    }
}

template <int D>
double max_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                   std::span<const ObstacleDef<D>> obstacles) {
    double deepest = 0;
    for_each_overlap<D>(
        balls, box,
        [&deepest](const Overlap& overlap) {
            deepest = std::max(deepest, overlap.depth);
            return true;
        },
        obstacles);
    return deepest;
}

template void for_each_overlap(std::span<const Sphere<2>>, const std::optional<Box<2>>&,
                               const Visit&, std::span<const ObstacleDef<2>>);
template void for_each_overlap(std::span<const Sphere<3>>, const std::optional<Box<3>>&,
                               const Visit&, std::span<const ObstacleDef<3>>);
template double max_overlap(std::span<const Sphere<2>>, const std::optional<Box<2>>&,
                            std::span<const ObstacleDef<2>>);
template double max_overlap(std::span<const Sphere<3>>, const std::optional<Box<3>>&,
                            std::span<const ObstacleDef<3>>);

} // namespace carom::detail
