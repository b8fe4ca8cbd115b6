// Periodic hard spheres in carom and in the variants of FSmallenburg/EDMD.
#include "edmd_peer.hpp"
#include "make/gas.hpp"
#include "measure.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <deque>

namespace carom::bench {
namespace {

using Programs = std::vector<std::filesystem::path>;

constexpr std::uint64_t collisions_in_a_turn = 500'000;

void compare(const Programs& programs, std::size_t count, double packing) {
    const auto scene = make::make_gas<3>({.balls = count, .packing = packing, .periodic = true});
    World3 world = world_of(scene.world, scene.balls);
    std::deque<EdmdPeer> peers;
    for (const auto& program : programs) peers.emplace_back(program, *scene.world.box, scene.balls);

    seconds_per_collision(world, collisions_in_a_turn);
    for (EdmdPeer& peer : peers) peer.take_turn(collisions_in_a_turn);

    std::vector<std::vector<double>> rates(1 + peers.size());
    double best = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        rates[0].push_back(1 / seconds_per_collision(world, collisions_in_a_turn));
        for (std::size_t i = 0; i < peers.size(); ++i) {
            std::vector<double>& own = rates[i + 1];
            if (repeat > 0 && hopeless * own[0] < best) continue;
            own.push_back(peers[i].take_turn(collisions_in_a_turn));
            if (repeat == 0) best = std::max(best, own[0]);
        }
    }

    fmt::print("| {} | {:.2f} |", with_commas(count), packing);
    best = 0;
    for (std::size_t i = 0; i < rates.size(); ++i) {
        fmt::print(" {:.0f} |", median(rates[i]) / 1e3);
        if (i > 0) best = std::max(best, median(rates[i]));
    }
    fmt::print(" {} |\n", best > 0 ? fmt::format("{:.2f}", median(rates[0]) / best) : "");
    std::fflush(stdout);
}

void run(const Programs& peers) {
    fmt::print("| Spheres | Packing | carom |");
    for (const auto& peer : peers) fmt::print(" {} |", peer.parent_path().filename().string());
    fmt::print(" carom over the best |\n|---|---|---|---|");
    for (std::size_t i = 0; i < peers.size(); ++i) fmt::print("---|");
    fmt::print("\n");
    for (const std::size_t count : {4'000, 108'000, 1'000'000}) {
        for (const double packing : {0.10, 0.30, 0.45}) compare(peers, count, packing);
    }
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
