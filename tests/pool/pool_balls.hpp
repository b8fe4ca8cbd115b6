#pragma once

#include "support/matchers.hpp"

namespace carom::test {

inline constexpr double ball_radius = 0.028575;
inline constexpr double degree = std::numbers::pi / 180;

inline BallDef2 pool_ball(Vec2 position, Vec2 velocity = {}, Vec3 spin = {}) {
    return {.position = position,
            .velocity = velocity,
            .radius = ball_radius,
            .mass = 0.170097,
            .angular_velocity = spin};
}

inline double degrees_of(Vec2 direction) { return std::atan2(direction.y, direction.x) / degree; }

inline Running<2> played(const TestScene<2>& scene, double seconds) {
    Running<2> run(scene);
    run.world.advance(seconds);
    return run;
}

inline Running<2> played_to_rest(const TestScene<2>& scene) {
    Running<2> run(scene);
    EXPECT_EQ(run.world.advance(100, {.until_rest = true}).stop, Stop::rest);
    return run;
}

} // namespace carom::test
