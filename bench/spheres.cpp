// Periodic hard spheres in carom and in the variants of FSmallenburg/EDMD.
#include "edmd_peer.hpp"
#include "make/gas.hpp"
#include "measure.hpp"

#include <fmt/core.h>

namespace carom::bench {
namespace {

using Programs = std::vector<std::filesystem::path>;

double carom_collision_rate(const formats::Scene<3>& scene, int from, int until) {
    World3 world = world_of(scene.world, scene.balls);
    world.advance_to(from);
    const std::uint64_t before = world.collision_counts().ball;
    const double start = cpu_seconds();
    world.advance_to(until);
    return static_cast<double>(world.collision_counts().ball - before) / (cpu_seconds() - start);
}

void compare(const Programs& peers, std::size_t count, double packing, int duration) {
    constexpr int warm_up = 1;
    const auto scene = make::make_gas<3>({.balls = count, .packing = packing, .periodic = true});
    std::vector<double> ours;
    std::vector<std::vector<double>> theirs(peers.size());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        ours.push_back(carom_collision_rate(scene, warm_up, warm_up + duration));
        for (std::size_t i = 0; i < peers.size(); ++i) {
            theirs[i].push_back(edmd_collision_rate(peers[i], *scene.world.box, scene.balls,
                                                    warm_up, warm_up + duration));
        }
    }
    fmt::print("| {} | {:.2f} | {:.0f} |", count, packing, median(ours) / 1e3);
    double best = 0;
    for (const std::vector<double>& rates : theirs) {
        fmt::print(" {:.0f} |", median(rates) / 1e3);
        best = std::max(best, median(rates));
    }
    fmt::print(" {} |\n", best > 0 ? fmt::format("{:.2f}", median(ours) / best) : "");
    std::fflush(stdout);
}

void run(const Programs& peers) {
    fmt::print("Thousands of collisions a CPU second\n\n| Spheres | Packing | carom |");
    for (const auto& peer : peers) fmt::print(" {} |", peer.parent_path().filename().string());
    fmt::print(" carom over the best |\n|---|---|---|---|");
    for (std::size_t i = 0; i < peers.size(); ++i) fmt::print("---|");
    fmt::print("\n");
    compare(peers, 4000, 0.10, 80);
    compare(peers, 4000, 0.30, 20);
    compare(peers, 4000, 0.45, 8);
    compare(peers, 108000, 0.10, 4);
    compare(peers, 108000, 0.30, 1);
    compare(peers, 108000, 0.45, 1);
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    try {
        carom::bench::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "\n%s\nusage: bench-spheres [BUILT_EDMD_PROGRAM...]\n", error.what());
        return 1;
    }
}
