// Seeded scenes for the tests of the engine.
#pragma once

#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <vector>

namespace carom::test {

inline constexpr double g = 9.81;

class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_() >> 11U) * 0x1p-53;
    }
    double log_between(double low, double high) {
        return low * std::pow(high / low, between(0, 1));
    }
    bool chance(double probability) { return between(0, 1) < probability; }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - between(0, 1)));
        return radius * std::cos(between(0, 2 * std::numbers::pi));
    }
    template <int D> Vec<D> normal_vector() {
        Vec<D> vector;
        for (int axis = 0; axis < D; ++axis) vector[axis] = normal();
        return vector;
    }
    template <int D> Vec<D> direction() {
        const Vec<D> vector = normal_vector<D>();
        return vector / std::sqrt(dot(vector, vector));
    }
    template <class T> void shuffle(std::vector<T>& items) {
        for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[bits_() % i]);
    }

private:
    std::mt19937_64 bits_;
};

template <int D> struct TestScene {
    WorldDef<D> world;
    std::vector<BallDef<D>> balls;
};

template <int D> struct Running {
    World<D> world;
    std::vector<BallId> ids;

    explicit Running(const TestScene<D>& scene) : world(scene.world) {
        for (const BallDef<D>& ball : scene.balls) ids.push_back(world.add_ball(ball));
    }
    [[nodiscard]] Vec<D> position(std::size_t ball) const { return world.position(ids[ball]); }
    [[nodiscard]] Vec<D> velocity(std::size_t ball) const { return world.velocity(ids[ball]); }
};

template <int D> double norm(Vec<D> vector) { return std::sqrt(dot(vector, vector)); }

template <int D> bool has_room(const std::vector<BallDef<D>>& balls, const BallDef<D>& ball) {
    return std::all_of(balls.begin(), balls.end(), [&](const BallDef<D>& other) {
        return norm(other.position - ball.position) > other.radius + ball.radius;
    });
}

/// Elastic balls of very different sizes, in a box with any mix of walls and periods, or in open
/// space, under gravity that may turn. They cross about `unit` in a second.
template <int D> TestScene<D> random_scene(std::uint64_t seed, double unit = 1, int most = 120) {
    Random random(seed);
    TestScene<D> scene;
    const int count = static_cast<int>(random.log_between(2, most));
    const double side = std::pow(count, 1.0 / D) * random.log_between(0.6, 2) * unit + 1.2 * unit;
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) {
        box.min[axis] = random.between(-side, side);
        box.max[axis] = box.min[axis] + side * random.between(0.8, 1.3);
        box.periodic[axis] = random.chance(0.4);
    }
    if (random.chance(0.85)) scene.world.box = box;
    if (random.chance(0.5)) scene.world.gravity = random.normal_vector<D>() * unit;
    for (double time = 0.7; random.chance(0.4); time += 0.9) {
        scene.world.timeline.push_back({time, random.normal_vector<D>() * unit});
    }

    const double smallest = random.chance(0.3) ? 0.45 : random.log_between(0.03, 0.4);
    for (int trial = 0; trial < 20 * count && std::ssize(scene.balls) < count; ++trial) {
        const bool giant = trial == 0 && random.chance(0.3);
        BallDef<D> ball{.velocity = random.normal_vector<D>() * (2 * unit),
                        .radius = giant ? side / 3 : random.log_between(smallest, 0.45) * unit,
                        .mass = random.log_between(0.1, 10)};
        for (int axis = 0; axis < D; ++axis) {
            ball.position[axis] =
                random.between(box.min[axis] + ball.radius, box.max[axis] - ball.radius);
        }
        if (has_room(scene.balls, ball)) scene.balls.push_back(ball);
    }
    return scene;
}

/// Equal balls of diameter 1 and mass 1 at kT = 1 with no net momentum, on a square lattice of
/// `side` balls along each axis.
template <int D> TestScene<D> lattice_gas(int side, double packing, bool periodic) {
    const double ball_volume = std::numbers::pi / (D == 2 ? 4 : 6);
    const double spacing = std::pow(ball_volume / packing, 1.0 / D);
    const int count = D == 2 ? side * side : side * side * side;
    TestScene<D> scene{{.box = Box<D>{}}, {}};
    Random random(static_cast<std::uint64_t>(side));
    Vec<D> momentum;
    for (int i = 0; i < count; ++i) {
        BallDef<D> ball{.velocity = random.normal_vector<D>(), .radius = 0.5};
        for (int axis = 0, rest = i; axis < D; ++axis, rest /= side) {
            ball.position[axis] = (rest % side + 0.5) * spacing;
            scene.world.box->max[axis] = side * spacing;
            scene.world.box->periodic[axis] = periodic;
        }
        momentum += ball.velocity;
        scene.balls.push_back(ball);
    }
    double squares = 0;
    for (BallDef<D>& ball : scene.balls) {
        ball.velocity -= momentum / count;
        squares += dot(ball.velocity, ball.velocity);
    }
    for (BallDef<D>& ball : scene.balls) {
        ball.velocity = ball.velocity * std::sqrt(D * (count - 1) / squares);
    }
    return scene;
}

} // namespace carom::test
