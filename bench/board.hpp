// A board as games have them, with gravity, pegs and ramps.
#pragma once

#include "contender.hpp"

namespace carom::bench {

inline constexpr double width = 60;
inline constexpr double height = 70;

/// Rows of pegs, with a band of curved ramps between the upper and the lower ones.
inline std::vector<ObstacleDef2> pegs_and_ramps() {
    constexpr double pitch = 3;
    std::vector<ObstacleDef2> obstacles;
    for (int row = 0; row < 20; ++row) {
        const double y = 6 + 2.4 * row + (row < 10 ? 0 : 8);
        for (int peg = 0; peg < width / pitch - 1 + row % 2; ++peg)
            obstacles.push_back(
                {.position = {pitch * (peg + 1 - 0.5 * (row % 2)), y}, .radius = 0.25});
    }
    for (int ramp = 0; ramp < 6; ++ramp) {
        ObstacleDef2 chain{.type = ObstacleType::chain, .radius = 0.1};
        for (int point = 0; point <= 8; ++point) {
            const double along = point / 8.0;
            chain.points.push_back(
                {10 * ramp + 2 + 5 * along, 35 - 5 * along + 1.5 * along * along});
        }
        obstacles.push_back(chain);
    }
    return obstacles;
}

inline Scene<2> board(std::size_t balls, double restitution, double friction) {
    Scene<2> scene{{.box = Box2{{0, 0}, {width, height}},
                    .gravity = {0, -test::g},
                    .restitution = restitution,
                    .friction = friction,
                    .rolling_resistance = 0,
                    .obstacles = pegs_and_ramps()},
                   {}};
    World2 taken(scene.world);
    test::Random random(1);
    while (scene.balls.size() < balls) {
        const double radius = random.between(0.25, 0.5);
        const BallDef2 ball{.position = {random.between(0, width), random.between(0, height)},
                            .velocity = random.normal_vector<2>() * 3,
                            .radius = radius,
                            .mass = 4 * radius * radius};
        if (!taken.overlapping(ball.position, radius).empty()) continue;
        taken.add_ball(ball);
        scene.balls.push_back(ball);
    }
    return scene;
}

} // namespace carom::bench
