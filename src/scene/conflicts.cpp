#include "scene/conflicts.hpp"

#include "geometry/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace carom::formats {
namespace {

/// The balls in play, cell by cell of a coarse grid. In the order of a file, the search among a
/// million would mostly wait for memory.
template <int D> std::vector<std::uint32_t> in_order_of_space(std::span<const BallCore<D>> balls) {
    if (balls.empty()) return {};
    constexpr double balls_per_cell = 64;
    detail::Bounds<D> all{balls[0].position, balls[0].position};
    for (const BallCore<D>& ball : balls) all.include({ball.position, ball.position});
    const double slabs = std::ceil(std::pow(balls.size() / balls_per_cell, 1.0 / D));
    std::vector<std::pair<std::uint32_t, std::uint32_t>> cell_and_ball;
    cell_and_ball.reserve(balls.size());
    for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
        if (balls[ball].pocketed) continue;
        double cell = 0;
        for (int axis = 0; axis < D; ++axis) {
            const double offset = balls[ball].position[axis] - all.min[axis];
            const double share = offset > 0 ? offset / (all.max[axis] - all.min[axis]) : 0;
            cell = cell * slabs + std::min(std::floor(share * slabs), slabs - 1);
        }
        cell_and_ball.emplace_back(static_cast<std::uint32_t>(cell), ball);
    }
    std::vector<std::uint32_t> next(static_cast<std::size_t>(std::pow(slabs, D)) + 2);
    for (const auto& [cell, ball] : cell_and_ball) ++next[cell + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<std::uint32_t> order(cell_and_ball.size());
    for (const auto& [cell, ball] : cell_and_ball) order[next[cell]++] = ball;
    return order;
}

} // namespace

template <int D>
void for_each_conflict(const PackedScene<D>& scene, double swell,
                       const std::function<bool(const detail::Overlap&)>& visit) {
    const std::span<const BallCore<D>> balls = scene.balls.cores();
    const std::vector<std::uint32_t> order = in_order_of_space(balls);
    std::vector<detail::Sphere<D>> spheres;
    spheres.reserve(order.size());
    for (const std::uint32_t ball : order) {
        const BallCore<D>& core = balls[ball];
        spheres.push_back({core.position, core.radius * swell, core.group, core.mask});
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> rods;
    for (const JointDef<D>& joint : scene.joints) {
        if (joint.type == JointType::rod && !joint.anchor)
            rods.emplace_back(std::minmax(joint.a.index, joint.b.index));
    }
    std::sort(rods.begin(), rods.end());
    const auto pass_on = [&](detail::Overlap overlap) {
        overlap.ball = order[overlap.ball];
        if (overlap.kind == Kind::ball) {
            overlap.other = order[overlap.other];
            if (overlap.other < overlap.ball) std::swap(overlap.ball, overlap.other);
            if (std::binary_search(rods.begin(), rods.end(),
                                   std::pair(overlap.ball, overlap.other)))
                return true;
        }
        return visit(overlap);
    };
    detail::for_each_overlap<D>(spheres, scene.world.box, pass_on, scene.world.obstacles,
                                scene.world.time);
}

template <int D> bool has_overlap(const PackedScene<D>& scene, double deeper_than) {
    bool found = false;
    for_each_conflict(scene, 1, [&](const detail::Overlap& overlap) {
        found = overlap.depth > deeper_than;
        return !found;
    });
    return found;
}

template bool has_overlap(const PackedScene<2>&, double);
template bool has_overlap(const PackedScene<3>&, double);
template void for_each_conflict(const PackedScene<2>&, double,
                                const std::function<bool(const detail::Overlap&)>&);
template void for_each_conflict(const PackedScene<3>&, double,
                                const std::function<bool(const detail::Overlap&)>&);

} // namespace carom::formats
