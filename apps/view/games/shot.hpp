// A stroke of the cue, and what comes of it.
#pragma once

#include <carom/pool.hpp>
#include <carom/world.hpp>

#include <vector>

namespace carom::view {

struct Shot {
    static constexpr double least_power = 0.05;
    static constexpr double widest_tip = 0.999999 * miscue_limit; ///< With room for round-off.
    static constexpr double steepest = 1.4;

    double angle = 0;     ///< In radians, anticlockwise from x.
    double power = 0.5;   ///< Up to 1. The cue's speed goes with its square.
    Vec2 tip{};           ///< In radii, to the right and up, as the player sees the ball.
    double elevation = 0; ///< In radians.

    bool operator==(const Shot&) const = default;
};

/// The same shot, within the limits above.
Shot limited(Shot shot);

void strike(World2& world, BallId cue_ball, const Shot& shot);

/// The paths of the cue ball and of the first ball that it hits, through their next few collisions.
struct Forecast {
    std::vector<Leg<2>> cue_ball{};
    BallId target{};
    std::vector<Leg<2>> target_ball{}; ///< Empty if it hits none.
};

Forecast forecast(World2 world, BallId cue_ball, const Shot& shot);

} // namespace carom::view
