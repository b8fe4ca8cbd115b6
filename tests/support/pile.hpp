#pragma once

#include "support/scenes.hpp"

namespace carom::test {

struct PileOptions {
    int balls = 1000;
    double width = 20;
    double friction = 0.3;
    std::uint64_t seed = 1;
    double unit = 1; ///< Scales every length, gravity included.
};

/// Balls of radius 0.25 to 0.5, with mass by area or volume, about to drop from a loose grid.
template <int D> TestScene<D> pile(const PileOptions& options) {
    const int across = static_cast<int>(options.width / 1.1);
    const int layer = D == 2 ? across : across * across;
    const double spacing = options.width / across;
    const int layers = (options.balls + layer - 1) / layer;
    TestScene<D> scene{{.box = Box<D>{}, .restitution = 0.5, .friction = options.friction}, {}};
    for (int axis = 0; axis < D; ++axis) scene.world.box->max[axis] = options.width * options.unit;
    scene.world.box->max.y = (layers * spacing + 10) * options.unit;
    scene.world.gravity.y = -9.81 * options.unit;

    Random random(options.seed);
    for (int i = 0; i < options.balls; ++i) {
        const double radius = random.between(0.25, 0.5);
        const std::array<int, 3> place{i % across, i / layer, i % layer / across};
        BallDef<D> ball{.radius = radius * options.unit, .mass = std::pow(2 * radius, D)};
        for (int axis = 0; axis < D; ++axis) {
            const double jitter = random.between(-1, 1) * (spacing / 2 - radius);
            ball.position[axis] = ((place[axis] + 0.5) * spacing + jitter) * options.unit;
        }
        scene.balls.push_back(ball);
    }
    return scene;
}

/// As deep as the usual pile of 1,000.
inline TestScene<2> wide_pile(int balls, std::uint64_t seed = 1) {
    return pile<2>({.balls = balls, .width = balls / 50.0, .seed = seed});
}

/// Piles side by side, which walls keep apart.
inline TestScene<2> piles_in_bins(int bins, PileOptions options) {
    TestScene<2> scene{pile<2>(options).world, {}};
    const double pitch = options.width + 1;
    Box2& box = *scene.world.box;
    box.max.x = bins * pitch - 1;
    for (int bin = 0; bin < bins; ++bin, ++options.seed) {
        for (BallDef2 ball : pile<2>(options).balls) {
            ball.position.x += bin * pitch;
            scene.balls.push_back(ball);
        }
        if (bin == 0) continue;
        const double x = bin * pitch - 0.5;
        scene.world.obstacles.push_back(
            {.type = ObstacleType::chain, .radius = 0.5, .points = {{x, 0}, {x, box.max.y}}});
    }
    return scene;
}

} // namespace carom::test
