// Marbles on a track of triangles, beside Jolt.
#include "contender.hpp"
#include "measure.hpp"
#include "shapes/overlap.hpp"
#include "support/levels.hpp"

#include <fmt/format.h>

namespace carom::bench {
namespace {

constexpr double radius = 0.25;
constexpr double track_length = 1250;
constexpr int frames = 600;

/// A gutter 4 wide that winds down at 1 in 10. `across` is an angle from its bottom, and `inset`
/// the distance from its wall.
Vec3 on_track(double along, double across, double inset = 0) {
    constexpr double bend = 30;
    const double out = bend + (2 - inset) * std::sin(across);
    return {out * std::cos(along / bend), -along / 10 - (2 - inset) * std::cos(across),
            out * std::sin(along / bend)};
}

Scene<3> track_with(int marbles) {
    Scene<3> track{
        {.gravity = {0, -test::g, 0}, .restitution = 0.3, .friction = 0.4, .rolling_resistance = 0},
        {}};
    track.world.obstacles = {test::sheet(2500, 20, [](int ring, int side) {
        return on_track(track_length * ring / 2500, std::numbers::pi * (0.5 - side / 20.0));
    })};
    test::Random random(1);
    for (int i = 0; i < marbles; ++i) {
        const double along = 2 + 1100.0 * i / marbles;
        track.balls.push_back(
            {.position = on_track(along, random.between(-0.5, 0.5), radius + 0.02),
             .radius = radius});
    }
    return track;
}

struct Outcome {
    double seconds = 0;
    int hops = 0; ///< Times that a marble rose 0.01 radii from the track, after the first second.
    double highest = 0;
    double deepest = 0;
    int escapes = 0;
};

Outcome play(const Scene<3>& track, Contender<3>& engine, int count, bool watches) {
    const std::size_t size = track.balls.size();
    std::vector<Vec3> positions(size);
    std::vector<Quaternion> orientations(size);
    std::vector<double> gaps(size);
    Outcome outcome;
    for (int frame = 1; frame <= count; ++frame) {
        const double start = cpu_seconds();
        engine.frame(1.0 / 60, positions);
        engine.orientations(orientations);
        outcome.seconds += cpu_seconds() - start;
        for (std::size_t i = 0; i < size && watches && frame > 60; ++i) {
            const double gap =
                detail::distance_to(track.world.obstacles[0], positions[i]) / radius - 1;
            outcome.hops += static_cast<int>(gap > 0.01 && gaps[i] <= 0.01);
            gaps[i] = gap;
            outcome.highest = std::max(outcome.highest, gap);
            outcome.deepest = std::max(outcome.deepest, -gap);
        }
    }
    outcome.escapes = static_cast<int>(
        std::count_if(gaps.begin(), gaps.end(), [](double gap) { return gap > 8; }));
    return outcome;
}

std::vector<Entrant<3>> entrants() {
    return {
        {"carom", in_carom<3>},
#ifdef CAROM_WITH_JOLT
        {"Jolt", in_jolt},
        {"Jolt, careful", in_careful_jolt},
#endif
    };
}

void compare(const char* name, const Scene<3>& track) {
    const auto engines = entrants();
    std::vector<std::vector<double>> times(engines.size());
    for (int turn = 0; turn < 3; ++turn) {
        for (std::size_t i = 0; i < engines.size(); ++i)
            times[i].push_back(play(track, *engines[i].create(track), frames, false).seconds);
    }
    for (std::size_t i = 0; i < engines.size(); ++i) {
        const Outcome outcome = play(track, *engines[i].create(track), frames, true);
        fmt::print("| {} | {} | {:.2f} | {:.2f} | {} | {:.3f} | {:.3f} | {} |\n", name,
                   engines[i].name, median(times[i]) / frames * 1e3,
                   median(times[i]) / median(times[0]), outcome.hops, outcome.highest,
                   outcome.deepest, outcome.escapes);
    }
}

} // namespace
} // namespace carom::bench

int main() {
    using namespace carom::bench;
    fmt::print("| Marbles | Engine | CPU ms a frame | Times carom's | Hops | Highest | Deepest | "
               "Escapes |\n"
               "|---|---|---|---|---|---|---|---|\n");
    compare("1,000", track_with(1000));
    compare("50, far apart", track_with(50));
}
