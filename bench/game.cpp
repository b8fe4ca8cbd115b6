// Worlds as games have them, with gravity and obstacles, in carom and in frame-stepped engines.
#include "board.hpp"
#include "choice.hpp"
#include "contender.hpp"
#include "measure.hpp"
#include "table.hpp"

namespace carom::bench {
namespace {

constexpr int frames_per_second = 60;
constexpr int unmeasured_seconds = 3;
constexpr int seconds = 10;

struct Outcome {
    double cpu = 0;
    double overlap = 0;
    int through = 0; ///< Balls that reached the bottom.
};

/// A row of places along the top, which are used in a scattered order.
class Launcher {
public:
    /// The next that no ball is near, unless all are taken.
    Vec2 next_place(std::span<const Vec2> balls) {
        constexpr int places = 50;
        constexpr int stride = 19;
        Vec2 place;
        const auto is_near = [&](Vec2 ball) { return dot(ball - place, ball - place) < 1; };
        for (int tried = 0; tried < places; ++tried) {
            place = {(used_++ * stride % places + 0.5) * width / places, height - 1};
            if (std::ranges::none_of(balls, is_near)) break;
        }
        return place;
    }

private:
    int used_ = 0;
};

/// A ball that reaches the bottom is launched again from the top. Only the engine's work is timed.
Outcome play(const Scene<2>& scene, const Entrant<2>& engine, bool watches) {
    const std::unique_ptr<Contender<2>> contender = engine.create(scene);
    std::vector<Vec2> positions(scene.balls.size());
    Launcher launcher;
    std::vector<std::size_t> fallen;
    Outcome outcome;
    for (int frame = -unmeasured_seconds * frames_per_second; frame < seconds * frames_per_second;
         ++frame) {
        if (frame == 0) outcome = {};
        const double start = cpu_seconds();
        for (const std::size_t ball : fallen) contender->launch(ball, positions[ball], {0, -5});
        contender->frame(1.0 / frames_per_second, positions);
        outcome.cpu += cpu_seconds() - start;
        if (watches)
            outcome.overlap = std::max(outcome.overlap, worst_overlap<2>(scene, positions));
        fallen.clear();
        for (std::size_t ball = 0; ball < positions.size(); ++ball) {
            if (positions[ball].y > 3) continue;
            positions[ball] = launcher.next_place(positions);
            fallen.push_back(ball);
            ++outcome.through;
        }
    }
    return outcome;
}

void compare(const char* name, const Scene<2>& scene) {
    std::vector<Entrant<2>> engines{{"carom", in_carom<2>},
                                    {"Chipmunk, tree", in_chipmunk},
                                    {"Chipmunk, hash", in_chipmunk_hashed}};
#ifdef CAROM_WITH_BOX2D_3
    engines.push_back({"Box2D v3", in_box2d_3});
#endif
    std::vector<std::vector<double>> times(engines.size());
    for (int repeat = 0; repeat < 3; ++repeat) {
        for (std::size_t i = 0; i < engines.size(); ++i)
            times[i].push_back(play(scene, engines[i], false).cpu);
    }
    for (std::size_t i = 0; i < engines.size(); ++i) {
        const Outcome outcome = play(scene, engines[i], true);
        fmt::print("| {} | {} | {} | {:.1f} | {:.2f} | {:.3f} | {} |\n", name,
                   with_commas(scene.balls.size()), engines[i].name,
                   1e3 * median(times[i]) / seconds, median(times[i]) / median(times[0]),
                   outcome.overlap, outcome.through / seconds);
    }
    std::fflush(stdout);
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    using namespace carom::bench;
    Choice choice(argc, argv);
    print_head({"Made of", "Balls", "Engine", "CPU ms a second", "Times carom's", "Worst overlap",
                "Balls through, a second"});
    for (const std::size_t balls : {200, 1'000}) {
        if (choice.wants(fmt::format("Steel {}", balls))) compare("Steel", board(balls, 0.8, 0.1));
        if (choice.wants(fmt::format("Wood {}", balls))) compare("Wood", board(balls, 0.5, 0.3));
    }
    return choice.exit_code();
}
