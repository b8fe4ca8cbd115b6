// One world on one thread and on two.
#include "choice.hpp"
#include "make/gas.hpp"
#include "measure.hpp"
#include "support/pile.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace carom::bench {
namespace {

/// `turn(world, threads)` moves a world on. Its first call does not count.
template <int D>
void compare(const std::string& name, const World<D>& start, const auto& turn,
             const char* target = "") {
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
    fmt::print("| {} | {:.0f} | {:.0f} | {:.2f} | {} |\n", name, 1e3 * median(times[0]),
               1e3 * median(times[1]), median(times[0]) / median(times[1]), target);
    std::fflush(stdout);
}

template <int D> void gas(Choice& choice, std::size_t count, double packing) {
    const std::string name =
        fmt::format("{} {} at {:.2f}", with_commas(count), D == 2 ? "discs" : "spheres", packing);
    if (!choice.wants(name)) return;
    const auto scene = make::make_gas<D>({.balls = count, .packing = packing, .periodic = true});
    compare(name, world_of(scene.world, scene.balls), [](World<D>& world, std::uint32_t threads) {
        world.advance(1e12, {.max_collisions = 500'000, .threads = threads});
    });
}

void piles(Choice& choice, const char* name, const test::TestScene<2>& scene, const char* target) {
    if (!choice.wants(name)) return;
    const auto play = [](World2& world, std::uint32_t threads) {
        for (int frame = 0; frame < 45; ++frame) world.advance(1.0 / 60, {.threads = threads});
    };
    compare(name, world_of(scene.world, scene.balls), play, target);
}

void run(Choice& choice) {
    print_head({"World", "ms a turn, one thread", "Two", "Ratio", "Target"});
    gas<3>(choice, 4'000, 0.30);
    for (const std::size_t count : {108'000, 1'000'000}) {
        for (const double packing : {0.10, 0.30, 0.45}) gas<3>(choice, count, packing);
    }
    gas<2>(choice, 108'000, 0.30);
    piles(choice, "8 piles of 500", test::piles_in_bins(8, {.balls = 500, .width = 20}), "");
    piles(choice, "One pile of 20,000", test::wide_pile(20'000), "1.5");
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    try {
        carom::bench::Choice choice(argc, argv);
        carom::bench::run(choice);
        return choice.exit_code();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
