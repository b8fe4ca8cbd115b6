#include "shapes/overlap.hpp"

#include "geometry/box_tree.hpp"
#include "shapes/surfaces.hpp"

#include <numeric>

namespace carom::detail {
namespace {

template <int D> CollisionFilter filter_of(const Sphere<D>& sphere) {
    return {sphere.group, sphere.mask};
}

/// Notes the deepest overlap of one ball with each wall and obstacle.
template <int D>
void find_surfaces(Index ball, const Sphere<D>& sphere, const Surfaces<D>& surfaces, double time,
                   std::vector<Overlap>& found) {
    surfaces.for_each_near(bounds_of(sphere.centre, sphere.radius), [&](Index surface) {
        if (surfaces[surface].sides == Sides::one_way) return;
        const Touch<D> touch = surfaces.touch(surface, sphere.centre, sphere.radius, time);
        if (!touch.facing || touch.gap >= 0) return;
        const Index owner = surfaces[surface].owner;
        const bool wall = owner == no_index;
        if (!wall && !filter_of(sphere).meets(surfaces[surface].filter)) return;
        const Overlap overlap{wall ? Kind::wall : Kind::obstacle, ball,
                              wall ? surface - first_surface : owner, -touch.gap / sphere.radius};
        for (Overlap& known : found) {
            if (known.kind != overlap.kind || known.other != overlap.other) continue;
            known.depth = std::max(known.depth, overlap.depth);
            return;
        }
        found.push_back(overlap);
    });
}

template <int D>
void visit_overlaps(std::span<const Sphere<D>> balls, const Space<D>& space,
                    const Surfaces<D>& surfaces, double time,
                    const std::function<bool(const Overlap&)>& visit) {
    constexpr std::size_t leaf_size = 12;
    const auto centre = [&](Index ball) { return space.inside(balls[ball].centre, time); };
    const auto bounds = [&](Index ball) { return bounds_of(centre(ball), balls[ball].radius); };
    std::vector<Index> all(balls.size());
    std::iota(all.begin(), all.end(), 0U);
    const BoxTree<D> tree(std::move(all), leaf_size, bounds);

    double largest = 0;
    for (const Sphere<D>& sphere : balls) largest = std::max(largest, sphere.radius);

    std::vector<Overlap> found;
    for (Index ball = 0; ball < balls.size(); ++ball) {
        Sphere<D> sphere = balls[ball];
        if (sphere.radius == 0) continue;
        sphere.centre = centre(ball);
        found.clear();
        find_surfaces(ball, sphere, surfaces, time, found);
        space.for_each_lap(bounds(ball).widened(largest), time, [&](Vec<D> lap) {
            const Vec<D> own = sphere.centre - lap;
            tree.for_each_near(bounds_of(own, sphere.radius), space,
                               [&](Index other, Vec<D> shift) {
                                   const double radius = balls[other].radius;
                                   if (other <= ball || radius == 0 ||
                                       !filter_of(sphere).meets(filter_of(balls[other])))
                                       return;
                                   const double depth =
                                       sphere.radius + radius - length(centre(other) - shift - own);
                                   if (depth <= 0) return;
                                   found.push_back({Kind::ball, ball, other,
                                                    depth / std::min(sphere.radius, radius)});
                               });
        });
        if (!std::all_of(found.begin(), found.end(), std::cref(visit))) return;
    }
}

template <int D>
Surfaces<D> solids_of(const std::optional<Box<D>>& box, std::span<const ObstacleDef<D>> obstacles,
                      double time) {
    Surfaces<D> surfaces(box);
    for (Index i = 0; i < obstacles.size(); ++i) {
        if (is_solid(obstacles[i]))
            surfaces.place(i, obstacles[i],
                           {.shaking = Shaking<D>::of(obstacles[i].oscillation, time)});
    }
    return surfaces;
}

} // namespace

template <int D>
void for_each_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                      const std::function<bool(const Overlap&)>& visit,
                      std::span<const ObstacleDef<D>> obstacles, double time) {
    Space<D> space(box);
    space.start_clock(time);
    visit_overlaps(balls, space, solids_of(box, obstacles, time), 0, visit);
}

template <int D>
double max_overlap(std::span<const Sphere<D>> balls, const Space<D>& space,
                   const Surfaces<D>& surfaces, double time,
                   const std::function<bool(const Overlap&)>& counts) {
    double deepest = 0;
    visit_overlaps(balls, space, surfaces, time, [&](const Overlap& overlap) {
        if (overlap.kind != Kind::ball || !counts || counts(overlap))
            deepest = std::max(deepest, overlap.depth);
        return true;
    });
    return deepest;
}

template <int D>
double max_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                   std::span<const ObstacleDef<D>> obstacles) {
    return max_overlap(balls, Space<D>(box), solids_of(box, obstacles, 0), 0);
}

template <int D> double distance_to(const ObstacleDef<D>& obstacle, Vec<D> point) {
    // Pictures hold the obstacles of a plane world in space.
    if (D == 3 && (obstacle.type == ObstacleType::polygon || obstacle.type == ObstacleType::arc)) {
        ObstacleDef<2> flat{.type = obstacle.type,
                            .position = {obstacle.position.x, obstacle.position.y},
                            .radius = obstacle.radius,
                            .angles = obstacle.angles};
        for (const Vec<D>& corner : obstacle.points) flat.points.emplace_back(corner.x, corner.y);
        return distance_to<2>(flat, {point.x, point.y});
    }
    // A sensor's pieces each stand alone.
    ObstacleDef<D> sensor = obstacle;
    sensor.sensor = true;
    double least = never;
    const auto measure = [&](std::size_t /*nth*/, const Surface<D>& piece) {
        least = std::min(least, piece.touch(point, 0).gap);
    };
    const Space<D> space;
    PieceSink<D, decltype(measure)> sink{
        {.origin = obstacle.position, .radius = obstacle.radius}, space, false, measure};
    with_shape(obstacle.type, [&](auto shape) { shape.cut(sensor, sink); });
    return least;
}

template double distance_to(const ObstacleDef<2>&, Vec2);
template double distance_to(const ObstacleDef<3>&, Vec3);
template double max_overlap(std::span<const Sphere<2>>, const Space<2>&, const Surfaces<2>&, double,
                            const std::function<bool(const Overlap&)>&);
template double max_overlap(std::span<const Sphere<3>>, const Space<3>&, const Surfaces<3>&, double,
                            const std::function<bool(const Overlap&)>&);
template void for_each_overlap(std::span<const Sphere<2>>, const std::optional<Box<2>>&,
                               const std::function<bool(const Overlap&)>&,
                               std::span<const ObstacleDef<2>>, double);
template void for_each_overlap(std::span<const Sphere<3>>, const std::optional<Box<3>>&,
                               const std::function<bool(const Overlap&)>&,
                               std::span<const ObstacleDef<3>>, double);
template double max_overlap(std::span<const Sphere<2>>, const std::optional<Box<2>>&,
                            std::span<const ObstacleDef<2>>);
template double max_overlap(std::span<const Sphere<3>>, const std::optional<Box<3>>&,
                            std::span<const ObstacleDef<3>>);

} // namespace carom::detail
