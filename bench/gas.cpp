// One gas of discs in carom and in frame-stepped engines.
#include "make/gas.hpp"
#include "choice.hpp"
#include "contender.hpp"
#include "measure.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <cmath>

namespace carom::bench {
namespace {

constexpr int frames_per_second = 60;

struct Outcome {
    double seconds = 0;
    double energy_drift = 0;
    double overlap = 0;
};

Scene<2> gas(std::size_t count) {
    constexpr double speed_per_axis = 3;
    auto made = make::make_gas<2>({.balls = count, .packing = 0.3, .min_radius = 0.25});
    for (BallDef2& ball : made.balls) ball.velocity = ball.velocity * speed_per_axis;
    return {made.world, std::move(made.balls)};
}

double kinetic_energy(const Scene<2>& scene, Contender<2>& engine) {
    std::vector<Vec2> velocities(scene.balls.size());
    engine.velocities(velocities);
    double energy = 0;
    for (std::size_t i = 0; i < velocities.size(); ++i) {
        energy += scene.balls[i].mass * dot(velocities[i], velocities[i]) / 2;
    }
    return energy;
}

Outcome play(const Scene<2>& scene, const Entrant<2>& engine, int seconds) {
    const std::unique_ptr<Contender<2>> contender = engine.create(scene);
    const double energy = kinetic_energy(scene, *contender);
    std::vector<Vec2> positions(scene.balls.size());
    Outcome outcome;
    for (int second = 0; second < seconds; ++second) {
        const double start = cpu_seconds();
        for (int frame = 0; frame < frames_per_second; ++frame) {
            contender->frame(1.0 / frames_per_second, positions);
        }
        outcome.seconds += cpu_seconds() - start;
        outcome.overlap = std::max(outcome.overlap, worst_overlap<2>(scene, positions));
    }
    outcome.energy_drift = kinetic_energy(scene, *contender) / energy - 1;
    return outcome;
}

void compare(std::size_t count, int seconds) {
    std::vector<Entrant<2>> engines{{"carom", in_carom<2>},
                                    {"Box2D 2.4", in_box2d_2},
                                    {"Chipmunk, tree", in_chipmunk},
                                    {"Chipmunk, hash", in_chipmunk_hashed}};
#ifdef CAROM_WITH_BOX2D_3
    engines.push_back({"Box2D v3", in_box2d_3});
#endif
    const Scene<2> scene = gas(count);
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
        const bool has_target =
            count == 1'000 && std::string(engines[i].name).starts_with("Chipmunk");
        fmt::print("| {} | {} | {:.2f} | {:.1f} | {} | {:.1e} | {:.2g} |\n", with_commas(count),
                   engines[i].name, 1e3 * median(times[i]) / seconds,
                   median(times[i]) / median(times[0]), has_target ? "12" : "",
                   outcomes[i].energy_drift, outcomes[i].overlap);
    }
    std::fflush(stdout);
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    using namespace carom::bench;
    Choice choice(argc, argv);
    print_head({"Discs", "Engine", "CPU ms a second", "Times carom's", "Target", "Energy drift",
                "Worst overlap"});
    for (const std::size_t count : {1'000, 10'000, 100'000}) {
        if (choice.wants(fmt::format("{} discs", count))) compare(count, count < 100'000 ? 10 : 1);
    }
    return choice.exit_code();
}
