// How the cost of a collision depends on the number of balls and on their sizes, and the memory.
#include "make/gas.hpp"
#include "measure.hpp"
#include "schedule/search/batch.hpp"

#include <fmt/format.h>

#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <fstream>

namespace carom::bench {
namespace {

constexpr std::uint64_t timed_collisions = 400'000;

template <int D> std::vector<double> median_costs(std::vector<World<D>> worlds) {
    std::vector<std::vector<double>> costs(worlds.size());
    for (World<D>& world : worlds) seconds_per_collision(world, timed_collisions);
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < worlds.size(); ++i) {
            costs[i].push_back(1e9 * seconds_per_collision(worlds[i], timed_collisions));
        }
    }
    std::vector<double> medians(costs.size());
    std::transform(costs.begin(), costs.end(), medians.begin(), median);
    return medians;
}

template <int D> World<D> periodic_gas(std::size_t count) {
    const auto scene = make::make_gas<D>({.balls = count, .packing = 0.3, .periodic = true});
    return world_of(scene.world, scene.balls);
}

void memory() {
    World3 world = periodic_gas<3>(1'000'000);
    seconds_per_collision(world, 10 * timed_collisions);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    double pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> resident_pages;
    fmt::print("A million spheres: {:.0f} MB while they run, and a peak of {:.0f} MB beside their "
               "definitions\n\n",
               resident_pages * getpagesize() / 1e6,
               static_cast<double>(usage.ru_maxrss) * 1024 / 1e6);
}

template <int D> void counts() {
    std::vector<World<D>> worlds;
    for (const std::size_t count : {1'000, 10'000, 40'000, 400'000, 1'000'000}) {
        worlds.push_back(periodic_gas<D>(count));
    }
    fmt::print("| {}D, ns a collision |", D);
    const std::vector<double> costs = median_costs(std::move(worlds));
    for (const double cost : costs) fmt::print(" {:.0f} |", cost);
    fmt::print(" {:.2f} |\n", costs[3] / costs[2]);
}

/// 20,000 balls of radius 0.2 in a box, alone and round one of radius 40.
template <int D> void giant(double side, double giant_mass) {
    constexpr std::size_t count = 20'000;
    constexpr double small = 0.2;
    constexpr double large = 40;
    const double unit_ball = D == 2 ? M_PI : 4 * M_PI / 3;
    const double room = std::pow(side, D) - unit_ball * std::pow(large, D);
    const double packing = count * unit_ball * std::pow(small, D) / room;
    const auto gas = [&](double volume) {
        const auto balls = static_cast<std::size_t>(std::lround(count * volume / room));
        return make::make_gas<D>({balls, packing, false, small, small});
    };
    const auto alone = gas(room);
    auto crowd = gas(std::pow(side, D));
    const Vec<D> centre = (crowd.world.box->min + crowd.world.box->max) / 2;
    std::erase_if(crowd.balls, [&](const BallDef<D>& ball) {
        return std::sqrt(dot(ball.position - centre, ball.position - centre)) < large + small;
    });
    crowd.balls.push_back({.position = centre, .radius = large, .mass = giant_mass});

    const std::vector<double> costs =
        median_costs<D>({world_of(alone.world, alone.balls), world_of(crowd.world, crowd.balls)});
    fmt::print("| {}D | {:.2g} | {} | {:.0f} | {:.0f} | {:.1f} |\n", D, packing, giant_mass,
               costs[0], costs[1], costs[1] / costs[0]);
}

} // namespace
} // namespace carom::bench

int main() {
    using namespace carom::bench;
    fmt::print("SIMD: {}\n", carom::detail::simd_name());
    memory();
    fmt::print("| Balls | 1,000 | 10,000 | 40,000 | 400,000 | 1,000,000 | 400,000 over 40,000 |\n"
               "|---|---|---|---|---|---|---|\n");
    counts<2>();
    counts<3>();
    fmt::print(
        "\n| Space | Packing | Mass of the large ball | ns without it | ns with it | Ratio |\n"
        "|---|---|---|---|---|---|\n");
    giant<2>(116, 1);
    giant<2>(116, 40'000);
    giant<2>(300, 40'000);
    giant<3>(90, 1);
    giant<3>(90, 8'000'000);
}
