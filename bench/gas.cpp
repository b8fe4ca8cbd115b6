// One gas of discs in carom and in frame-stepped engines.
#include "make/gas.hpp"
#include "contender.hpp"
#include "measure.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace carom::bench {
namespace {

constexpr int frames_per_second = 60;
constexpr int seconds = 10;

struct Engine {
    const char* name;
    std::unique_ptr<Contender> (*create)(const GameScene&);
};

struct Outcome {
    double seconds = 0;
    double energy_drift = 0;
    double overlap = 0;
};

GameScene gas(std::size_t count) {
    constexpr double speed_per_axis = 3;
    auto made = make::make_gas<2>({.balls = count, .packing = 0.3, .min_radius = 0.25});
    for (BallDef2& ball : made.balls) ball.velocity = ball.velocity * speed_per_axis;
    return {made.world, std::move(made.balls)};
}

double kinetic_energy(const GameScene& scene, Contender& engine) {
    std::vector<Vec2> velocities(scene.balls.size());
    engine.velocities(velocities);
    double energy = 0;
    for (std::size_t i = 0; i < velocities.size(); ++i) {
        energy += scene.balls[i].mass * dot(velocities[i], velocities[i]) / 2;
    }
    return energy;
}

Outcome play(const GameScene& scene, const Engine& engine) {
    const std::unique_ptr<Contender> contender = engine.create(scene);
    const double energy = kinetic_energy(scene, *contender);
    std::vector<Vec2> positions(scene.balls.size());
    Outcome outcome;
    for (int second = 0; second < seconds; ++second) {
        const double start = cpu_seconds();
        for (int frame = 0; frame < frames_per_second; ++frame) {
            contender->frame(1.0 / frames_per_second, positions);
        }
        outcome.seconds += cpu_seconds() - start;
        outcome.overlap = std::max(outcome.overlap, worst_overlap(scene, positions));
    }
    outcome.energy_drift = kinetic_energy(scene, *contender) / energy - 1;
    return outcome;
}

void compare(std::size_t count) {
    const std::array engines{Engine{"carom", in_carom}, Engine{"Box2D 2.4", in_box2d_2},
                             Engine{"Chipmunk, tree", in_chipmunk},
                             Engine{"Chipmunk, hash", in_chipmunk_hashed}};
    const GameScene scene = gas(count);
    std::vector<std::vector<double>> times(engines.size());
    std::vector<Outcome> outcomes(engines.size());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < engines.size(); ++i) {
            outcomes[i] = play(scene, engines[i]);
            times[i].push_back(outcomes[i].seconds);
        }
    }
    for (std::size_t i = 0; i < engines.size(); ++i) {
        fmt::print("| {} | {} | {:.2f} | {:.1f} | {:.1e} | {:.2g} |\n", count, engines[i].name,
                   1e3 * median(times[i]) / seconds, median(times[i]) / median(times[0]),
                   outcomes[i].energy_drift, outcomes[i].overlap);
    }
}

} // namespace
} // namespace carom::bench

int main() {
    fmt::print(
        "| Discs | Engine | CPU ms a second | Times carom's | Energy drift | Worst overlap |\n"
        "|---|---|---|---|---|---|\n");
    carom::bench::compare(1000);
    carom::bench::compare(10000);
}
