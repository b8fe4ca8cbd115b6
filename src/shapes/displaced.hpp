// Where an obstacle stands, for those who have only its definition.
#pragma once

#include "shapes/obstacle.hpp"

#include <numbers>

namespace carom::detail {

template <int D> ObstacleDef<D> shifted(ObstacleDef<D> obstacle, Vec<D> by) {
    carry(obstacle, RigidMotion<D>{.velocity = by, .pivot = pivot_of(obstacle)}, Space<D>(), 1);
    return obstacle;
}

/// The obstacles of a world at its `time`, each moved by its `oscillation`.
template <int D> std::vector<ObstacleDef<D>> displaced_obstacles(const WorldDef<D>& world) {
    std::vector<ObstacleDef<D>> obstacles = world.obstacles;
    for (ObstacleDef<D>& obstacle : obstacles) {
        if (!obstacle.oscillation) continue;
        const auto [amplitude, period, phase] = *obstacle.oscillation;
        const double angle =
            2 * std::numbers::pi * (std::fmod(world.time, period) / period) + phase;
        obstacle = shifted(obstacle, amplitude * sine_and_cosine(angle).sine);
    }
    return obstacles;
}

} // namespace carom::detail
