// Finds overlaps from positions alone. It shares nothing with the engine's grid, so it can
// judge the engine.
#pragma once

#include <carom/world.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

namespace carom::detail {

template <int D> struct Space;
template <int D> class Surfaces;

template <int D> struct Sphere {
    Vec<D> centre;
    double radius = 0;
    std::uint32_t group = 1;
    std::uint32_t mask = all_groups;
};

/// A pocketed ball has no radius here, and overlaps nothing.
template <int D> Sphere<D> sphere_of(const BallDef<D>& ball) {
    return {ball.position, ball.pocketed ? 0 : ball.radius, ball.group, ball.mask};
}

struct Overlap {
    Kind kind = Kind::ball;
    std::uint32_t ball = 0;
    std::uint32_t other = 0; ///< A ball with a higher index, a `Wall`, or a place in `obstacles`.
    double depth = 0;        ///< Over the smaller radius.
};

/// Calls `visit` for each overlap of things that collide, until it returns false. `time` is on the
/// world's clock, for shear and oscillations.
template <int D>
void for_each_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                      const std::function<bool(const Overlap&)>& visit,
                      std::span<const ObstacleDef<D>> obstacles = {}, double time = 0);

template <int D>
double max_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                   std::span<const ObstacleDef<D>> obstacles = {});

/// From a point to the obstacle's surface, and below zero inside it.
template <int D> double distance_to(const ObstacleDef<D>& obstacle, Vec<D> point);

/// Among pieces that are already placed. `counts` may rule out a pair of balls.
template <int D>
double max_overlap(std::span<const Sphere<D>> balls, const Space<D>& space,
                   const Surfaces<D>& surfaces, double time,
                   const std::function<bool(const Overlap&)>& counts = {});

} // namespace carom::detail
