// Piles and a pegboard in carom and, where they have been built, in Box2D v3 and Jolt.
#include "support/pile.hpp"
#include "choice.hpp"
#include "contender.hpp"
#include "measure.hpp"
#include "table.hpp"

#include <fmt/format.h>

namespace carom::bench {
namespace {

constexpr double frame = 1.0 / 60;
constexpr int most_frames = 600;

struct Outcome {
    double cost = 0; ///< CPU seconds for each second in which something was awake.
    double awake = 0;
    double overlap = 0;
    double last_overlap = 0;
};

template <int D> Outcome play(const Scene<D>& scene, const Entrant<D>& engine) {
    const std::unique_ptr<Contender<D>> contender = engine.create(scene);
    std::vector<Vec<D>> positions(scene.balls.size());
    Outcome outcome;
    int frames = 0;
    for (; frames < most_frames && !contender->is_asleep(); ++frames) {
        const double start = cpu_seconds();
        contender->frame(frame, positions);
        outcome.cost += cpu_seconds() - start;
        outcome.last_overlap = worst_overlap<D>(scene, positions);
        outcome.overlap = std::max(outcome.overlap, outcome.last_overlap);
    }
    outcome.awake = frames * frame;
    outcome.cost /= outcome.awake;
    return outcome;
}

/// A thousand balls rain through twenty rows of pegs, and pile up below.
Scene<2> pegboard() {
    constexpr double width = 60;
    constexpr double pitch = 2;
    Scene<2> scene = test::pile<2>({.width = width});
    scene.world.box->max.y += 50;
    for (BallDef2& ball : scene.balls) ball.position.y += 50;
    for (int row = 0; row < 20; ++row) {
        for (int peg = 0; peg < width / pitch - 1 - row % 2; ++peg) {
            scene.world.obstacles.push_back(
                {.position = {pitch * (peg + 1 + 0.5 * (row % 2)), 48 - 1.7 * row},
                 .radius = 0.15});
        }
    }
    return scene;
}

/// Radii from 0.1 to 2, with mass by area.
Scene<2> mixed_radii() {
    Scene<2> scene = test::pile<2>({.balls = 1500, .width = 30});
    test::Random random(2);
    for (BallDef2& ball : scene.balls) ball.radius = random.log_between(0.1, ball.radius);
    std::vector<BallDef2> large;
    while (large.size() < 15) {
        const BallDef2 ball{.position = {random.between(2, 28), random.between(2, 60)},
                            .radius = random.between(1, 2)};
        if (test::has_room(large, ball)) large.push_back(ball);
    }
    std::erase_if(scene.balls, [&](const BallDef2& ball) { return !test::has_room(large, ball); });
    scene.balls.insert(scene.balls.end(), large.begin(), large.end());
    for (BallDef2& ball : scene.balls) ball.mass = 4 * ball.radius * ball.radius;
    return scene;
}

template <int D> std::vector<Entrant<D>> entrants() {
    std::vector<Entrant<D>> engines{{"carom", in_carom<D>}};
#ifdef CAROM_WITH_BOX2D_3
    if constexpr (D == 2) {
        engines.push_back({"Box2D, 60 Hz", in_box2d_3});
        engines.push_back({"Box2D, 480 Hz", in_box2d_3_at_480_hz});
    }
#endif
#ifdef CAROM_WITH_JOLT
    if constexpr (D == 3) engines.push_back({"Jolt", in_jolt});
#endif
    return engines;
}

/// `target` is for carom's time over that of the first peer.
template <int D>
void compare(Choice& choice, const char* name, const Scene<D>& pile, const char* target = "") {
    if (!choice.wants(fmt::format("{} {}", name, pile.balls.size()))) return;
    const std::vector<Entrant<D>> engines = entrants<D>();
    std::vector<std::vector<double>> costs(engines.size());
    std::vector<Outcome> outcomes(engines.size());
    for (int repeat = 0; repeat < 3; ++repeat) {
        for (std::size_t i = 0; i < engines.size(); ++i) {
            if (repeat > 0 && i > 1 && costs[i][0] > hopeless * costs[1][0]) continue;
            outcomes[i] = play(pile, engines[i]);
            costs[i].push_back(outcomes[i].cost);
        }
    }
    for (std::size_t i = 0; i < engines.size(); ++i) {
        const Outcome& outcome = outcomes[i];
        const bool slept = outcome.awake < (most_frames - 0.5) * frame;
        fmt::print("| {} | {} | {} | {:.0f} | {:.2f} | {} | {:.3f} | {:.4f} | {} |\n", name,
                   with_commas(pile.balls.size()), engines[i].name, 1e3 * median(costs[i]),
                   median(costs[0]) / median(costs[i]), i == 1 ? target : "", outcome.overlap,
                   outcome.last_overlap, slept ? fmt::format("{:.1f}", outcome.awake) : "over 10");
    }
    std::fflush(stdout);
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    using namespace carom;
    using namespace carom::bench;
    Choice choice(argc, argv);
    print_head({"Scene", "Balls", "Engine", "CPU ms an awake second", "carom over it", "Target",
                "Worst overlap", "At the end", "Asleep after (s)"});
    for (const auto& [balls, width] : {std::pair(1000, 20.0), std::pair(5000, 50.0)}) {
        compare(choice, "Pile", test::pile<2>({balls, width, 0.3}), "0.6");
        compare(choice, "No friction", test::pile<2>({balls, width, 0}));
    }
    compare(choice, "Pegboard", pegboard(), "0.6");
    compare(choice, "Mixed radii", mixed_radii(), "1.0");
    compare(choice, "Spheres", test::pile<3>({.width = 9}), "0.25");
    return choice.exit_code();
}
