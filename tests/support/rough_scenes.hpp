#pragma once

#include "support/scenes.hpp"

namespace carom::test {

template <int D> ObstacleDef<D> random_obstacle(Random& random, const Box<D>& box, double unit) {
    const auto somewhere = [&] {
        Vec<D> point;
        for (int axis = 0; axis < D; ++axis)
            point[axis] = random.between(box.min[axis], box.max[axis]);
        return point;
    };
    const Vec<D> centre = (box.min + box.max) / 2;
    const double half_diagonal = norm(box.max - centre);
    const bool walled = box.periodic == decltype(box.periodic){};
    ObstacleDef<D> obstacle{.position = somewhere(), .radius = random.between(0.05, 0.5) * unit};
    if (random.chance(0.45)) {
        obstacle.type = ObstacleType::chain;
        obstacle.points = {somewhere(), somewhere()};
        while (random.chance(0.5)) obstacle.points.push_back(somewhere());
        obstacle.closed = random.chance(0.2);
        obstacle.radius = random.chance(0.6) ? 0 : obstacle.radius / 3;
    } else if (walled && random.chance(0.2)) {
        obstacle = {.type = ObstacleType::bowl,
                    .position = centre,
                    .radius = half_diagonal * random.between(0.5, 1)};
    } else if (walled && random.chance(0.3)) {
        const Vec<D> normal = random.direction<D>();
        obstacle = {.type = ObstacleType::plane,
                    .position = centre - normal * (half_diagonal / 2),
                    .normal = normal};
    }
    if (random.chance(0.3)) obstacle.restitution = random.between(0, 1);
    if (random.chance(0.3)) obstacle.friction = random.between(0, 1);
    return obstacle;
}

template <int D> Box<D> box_around(const std::vector<BallDef<D>>& balls) {
    Box<D> box{balls[0].position, balls[0].position};
    for (const BallDef<D>& ball : balls) {
        for (int axis = 0; axis < D; ++axis) {
            box.min[axis] = std::min(box.min[axis], ball.position[axis] - 1.5 * ball.radius);
            box.max[axis] = std::max(box.max[axis], ball.position[axis] + 1.5 * ball.radius);
        }
    }
    return box;
}

/// Any restitution, friction, gravity and obstacles, with mass ratios up to 1,000, in a box. No
/// ball starts in an overlap.
template <int D> TestScene<D> rough_scene(std::uint64_t seed, int most = 60) {
    Random random(~seed);
    const double unit = random.chance(0.5) ? 1 : random.log_between(1e-6, 1e3);
    TestScene<D> scene = random_scene<D>(seed, unit, most);
    WorldDef<D>& world = scene.world;
    if (!world.box) world.box = box_around(scene.balls);
    const auto share = [&] {
        return random.chance(0.3) ? std::round(random.between(0, 1)) : random.between(0, 1);
    };
    world.restitution = share();
    world.friction = random.chance(0.3) ? 0 : random.log_between(0.01, 2);
    if (random.chance(0.3)) world.rolling_resistance = 0;
    if (random.chance(0.7))
        world.gravity = random.direction<D>() * (random.log_between(1, 30) * unit);
    if (random.chance(0.15)) {
        world = {.box = world.box, .restitution = world.restitution, .friction = world.friction};
        world.deceleration = random.log_between(0.3, 5) * unit;
    }
    while (random.chance(0.65))
        world.obstacles.push_back(random_obstacle<D>(random, *world.box, unit));

    const double heaviest = random.log_between(1, 1000);
    for (BallDef<D>& ball : scene.balls) {
        ball.mass = random.log_between(1, heaviest);
        ball.angular_velocity = random.normal_vector<3>();
        if (random.chance(0.1)) ball.restitution = share();
    }
    std::erase_if(scene.balls, [&](const BallDef<D>& ball) {
        return Running<D>({world, {ball}}).world.max_overlap() > 0;
    });
    return scene;
}

} // namespace carom::test
