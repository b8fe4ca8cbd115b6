// A ball at 200 m/s into a sleeping pile: the time against the overlap.
#include "measure.hpp"
#include "support/pile.hpp"

#include <fmt/core.h>

int main() {
    using namespace carom;
    const test::TestScene<2> scene = test::pile<2>({});
    World2 asleep = bench::world_of(scene.world, scene.balls);
    asleep.advance(10, {.until_rest = true});

    fmt::print(
        "| Density of the ball | Worst frame (CPU ms) | Worst overlap | Asleep again after (s) |\n"
        "|---|---|---|---|\n");
    for (const double density : {1.0, 100.0}) {
        World2 world = asleep;
        world.add_ball(
            {.position = {10, 50}, .velocity = {0, -200}, .radius = 0.5, .mass = density});
        double worst_frame = 0;
        double overlap = 0;
        for (Stop stop = Stop::reached; stop != Stop::rest && world.time() < 60;) {
            const double start = bench::cpu_seconds();
            stop = world.advance(1.0 / 60, {.until_rest = true}).stop;
            worst_frame = std::max(worst_frame, bench::cpu_seconds() - start);
            overlap = std::max(overlap, world.max_overlap());
        }
        fmt::print("| {} | {:.0f} | {:.3f} | {:.1f} |\n", density, 1e3 * worst_frame, overlap,
                   world.time() - asleep.time());
    }
}
