// A ball at 200 m/s into a sleeping pile: the time against the overlap.
#include "measure.hpp"
#include "support/pile.hpp"
#include "table.hpp"

#include <fmt/format.h>

namespace carom::bench {
namespace {

/// The worst of each over all seeds.
struct Worst {
    double frame = 0;
    double overlap = 0;
    double awake = 0;
};

/// Lets the pile fall and settle, and returns the CPU seconds of a mean frame.
double settle(World2& world) {
    const double start = cpu_seconds();
    int frames = 1;
    while (world.advance(1.0 / 60, {.until_rest = true}).stop != Stop::rest && frames < 600)
        ++frames;
    return (cpu_seconds() - start) / frames;
}

void shoot(World2 world, double density, Worst& worst) {
    constexpr double fine_seconds = 0.5; // The overlap peaks between frames, early on.
    const double start = world.time();
    world.add_ball({.position = {10, 50}, .velocity = {0, -200}, .radius = 0.5, .mass = density});
    for (Stop stop = Stop::reached; stop != Stop::rest && world.time() < 60;) {
        const int looks = world.time() - start < fine_seconds ? 16 : 1;
        double frame = 0;
        for (int look = 0; look < looks; ++look) {
            const double before = cpu_seconds();
            stop = world.advance(1.0 / 60 / looks, {.until_rest = true}).stop;
            frame += cpu_seconds() - before;
            worst.overlap = std::max(worst.overlap, world.max_overlap());
        }
        worst.frame = std::max(worst.frame, frame);
    }
    worst.awake = std::max(worst.awake, world.time() - start);
}

} // namespace
} // namespace carom::bench

int main() {
    using namespace carom;
    constexpr std::uint64_t piles = 5;
    bench::print_head({"Density of the ball", "Worst frame (CPU ms)", "Mean frame, awake", "Ratio",
                       "Target", "Worst overlap", "Asleep again after (s)"});
    for (const double density : {1.0, 100.0}) {
        bench::Worst worst;
        double mean_frame = 0;
        for (std::uint64_t seed = 1; seed <= piles; ++seed) {
            const test::TestScene<2> scene = test::pile<2>({.seed = seed});
            World2 world = bench::world_of(scene.world, scene.balls);
            mean_frame += bench::settle(world) / piles;
            bench::shoot(world, density, worst);
        }
        fmt::print("| {} | {:.1f} | {:.2f} | {:.0f} | {} | {:.3f} | {:.1f} |\n", density,
                   1e3 * worst.frame, 1e3 * mean_frame, worst.frame / mean_frame,
                   density > 1 ? "15" : "", worst.overlap, worst.awake);
    }
}
