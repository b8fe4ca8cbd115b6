// One gas of discs in carom and in frame-stepped engines.
#include "make/gas.hpp"
#include "box2d_3.hpp"
#include "measure.hpp"

#include <fmt/format.h>

#include <cmath>

namespace carom::bench {
namespace {

constexpr int frames_per_second = 60;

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

Outcome play(const GameScene& scene, const Engine& engine, int seconds) {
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

void compare(std::size_t count, int seconds) {
    std::vector<Engine> engines{{"carom", in_carom},
                                {"Box2D 2.4", in_box2d_2},
                                {"Chipmunk, tree", in_chipmunk},
                                {"Chipmunk, hash", in_chipmunk_hashed}};
#ifdef CAROM_WITH_BOX2D_3
    engines.push_back({"Box2D v3", [](const GameScene& s) { return in_box2d_3(s, 1); }});
#endif
    const GameScene scene = gas(count);
    std::vector<std::vector<double>> times(engines.size());
    std::vector<Outcome> outcomes(engines.size());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const double fastest =
            std::ranges::min_element(outcomes.begin() + 1, outcomes.end(), {}, &Outcome::seconds)
                ->seconds;
        for (std::size_t i = 0; i < engines.size(); ++i) {
            if (repeat > 0 && i > 0 && times[i][0] > hopeless * fastest) continue;
            outcomes[i] = play(scene, engines[i], seconds);
            times[i].push_back(outcomes[i].seconds);
        }
    }
    for (std::size_t i = 0; i < engines.size(); ++i) {
        fmt::print("| {} | {} | {:.2f} | {:.1f} | {:.1e} | {:.2g} |\n", count, engines[i].name,
                   1e3 * median(times[i]) / seconds, median(times[i]) / median(times[0]),
                   outcomes[i].energy_drift, outcomes[i].overlap);
    }
    std::fflush(stdout);
}

} // namespace
} // namespace carom::bench

int main() {
    fmt::print(
        "| Discs | Engine | CPU ms a second | Times carom's | Energy drift | Worst overlap |\n"
        "|---|---|---|---|---|---|\n");
    carom::bench::compare(1'000, 10);
    carom::bench::compare(10'000, 10);
    carom::bench::compare(100'000, 1);
}
