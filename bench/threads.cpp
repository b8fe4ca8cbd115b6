// One world on one thread and on two.
#include "make/gas.hpp"
#include "measure.hpp"
#include "support/pile.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace carom::bench {
namespace {

/// `turn(world, threads)` moves a world on. Its first call does not count.
template <int D> void compare(const std::string& name, const World<D>& start, const auto& turn) {
    std::array worlds{start, start};
    std::array<std::vector<double>, 2> times;
    for (int repeat = -1; repeat < repeats; ++repeat) {
        for (const std::uint32_t i : {0, 1}) {
            const double before = wall_seconds();
            turn(worlds[i], i + 1);
            if (repeat >= 0) times[i].push_back(wall_seconds() - before);
        }
    }
    if (worlds[0].hash() != worlds[1].hash()) throw std::logic_error(name + ": the bits differ");
    fmt::print("| {} | {:.0f} | {:.0f} | {:.2f} |\n", name, 1e3 * median(times[0]),
               1e3 * median(times[1]), median(times[0]) / median(times[1]));
    std::fflush(stdout);
}

template <int D> void gas(std::size_t count, double packing) {
    const auto scene = make::make_gas<D>({.balls = count, .packing = packing, .periodic = true});
    compare(fmt::format("{} {} at {:.2f}", count, D == 2 ? "discs" : "spheres", packing),
            world_of(scene.world, scene.balls), [](World<D>& world, std::uint32_t threads) {
                world.advance(1e12, {.max_collisions = 500'000, .threads = threads});
            });
}

void piles() {
    const test::TestScene<2> scene = test::piles_in_bins(8, {.balls = 500, .width = 20});
    compare("8 piles of 500", world_of(scene.world, scene.balls),
            [](World2& world, std::uint32_t threads) {
                for (int frame = 0; frame < 45; ++frame)
                    world.advance(1.0 / 60, {.threads = threads});
            });
}

void run() {
    fmt::print("| World | ms a turn, one thread | Two | Ratio |\n|---|---|---|---|\n");
    gas<3>(4'000, 0.30);
    for (const std::size_t count : {108'000, 1'000'000}) {
        for (const double packing : {0.10, 0.30, 0.45}) gas<3>(count, packing);
    }
    gas<2>(108'000, 0.30);
    piles();
}

} // namespace
} // namespace carom::bench

int main() {
    try {
        carom::bench::run();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
