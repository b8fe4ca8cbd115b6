// Piles in carom and, where it has been built, in Box2D v3.
#include "support/pile.hpp"
#include "box2d_3.hpp"
#include "measure.hpp"

#include <fmt/core.h>

#include <functional>

namespace carom::bench {
namespace {

constexpr double frame = 1.0 / 60;
constexpr int most_frames = 600;

struct Engine {
    const char* name;
    std::function<std::unique_ptr<Contender>(const GameScene&)> create;
};

struct Outcome {
    double cost = 0; ///< CPU seconds for each second in which something was awake.
    double awake = 0;
    double overlap = 0;
    double last_overlap = 0;
};

Outcome play(const GameScene& scene, const Engine& engine) {
    const std::unique_ptr<Contender> contender = engine.create(scene);
    std::vector<Vec2> positions(scene.balls.size());
    Outcome outcome;
    int frames = 0;
    for (; frames < most_frames && !contender->is_asleep(); ++frames) {
        const double start = cpu_seconds();
        contender->frame(frame, positions);
        outcome.cost += cpu_seconds() - start;
        outcome.last_overlap = worst_overlap(scene, positions);
        outcome.overlap = std::max(outcome.overlap, outcome.last_overlap);
    }
    outcome.awake = frames * frame;
    outcome.cost /= outcome.awake;
    return outcome;
}

void compare(const test::PileOptions& options) {
    std::vector<Engine> engines{{"carom", in_carom}};
#ifdef CAROM_WITH_BOX2D_3
    engines.push_back({"Box2D, 60 Hz", [](const GameScene& s) { return in_box2d_3(s, 1); }});
    engines.push_back({"Box2D, 480 Hz", [](const GameScene& s) { return in_box2d_3(s, 8); }});
#endif
    const test::TestScene<2> pile = test::pile<2>(options);
    std::vector<std::vector<double>> costs(engines.size());
    std::vector<Outcome> outcomes(engines.size());
    for (int repeat = 0; repeat < 3; ++repeat) {
        for (std::size_t i = 0; i < engines.size(); ++i) {
            outcomes[i] = play({pile.world, pile.balls}, engines[i]);
            costs[i].push_back(outcomes[i].cost);
        }
    }
    for (std::size_t i = 0; i < engines.size(); ++i) {
        const Outcome& outcome = outcomes[i];
        const bool slept = outcome.awake < (most_frames - 0.5) * frame;
        fmt::print("| {} | {} | {} | {:.0f} | {:.2f} | {:.3f} | {:.4f} | {} |\n", options.balls,
                   options.friction, engines[i].name, 1e3 * median(costs[i]),
                   median(costs[0]) / median(costs[i]), outcome.overlap, outcome.last_overlap,
                   slept ? fmt::format("{:.1f}", outcome.awake) : "over 10");
    }
    std::fflush(stdout);
}

} // namespace
} // namespace carom::bench

int main() {
    fmt::print(
        "| Balls | Friction | Engine | CPU ms an awake second | carom over it | Worst overlap "
        "| At the end | Asleep after (s) |\n|---|---|---|---|---|---|---|---|\n");
    for (const double friction : {0.3, 0.0}) carom::bench::compare({1000, 20, friction});
    for (const double friction : {0.3, 0.0}) carom::bench::compare({5000, 50, friction});
}
