// What the same work costs in a large world, over its cost in a small one.
#include "choice.hpp"
#include "make/gas.hpp"
#include "measure.hpp"
#include "support/pile.hpp"
#include "table.hpp"

#include <array>

namespace carom::bench {
namespace {

constexpr double frame = 1.0 / 60;

/// The costs are CPU seconds, in the small world and in the large one.
void print_row(const char* name, std::array<std::size_t, 2> balls, std::array<double, 2> costs,
               double target) {
    const auto in_us = [](double seconds) {
        return fmt::format("{:.{}f}", 1e6 * seconds, seconds < 1e-5 ? 2 : 0);
    };
    fmt::print("| {} | {} | {} | {} | {} | {:.2f} | {} |\n", name, with_commas(balls[0]),
               in_us(costs[0]), with_commas(balls[1]), in_us(costs[1]), costs[1] / costs[0],
               target);
    std::fflush(stdout);
}

/// Piles of one depth. There are several small ones, since each is a matter of chance.
struct Piles {
    static constexpr std::array<std::size_t, 2> balls{1'000, 20'000};
    std::array<std::vector<World2>, 2> worlds;

    Piles() {
        for (std::uint64_t seed = 1; seed <= repeats; ++seed) add(0, seed);
        add(1, 1);
    }
    void add(std::size_t size, std::uint64_t seed) {
        const test::TestScene<2> scene = test::wide_pile(static_cast<int>(balls[size]), seed);
        worlds[size].push_back(world_of(scene.world, scene.balls));
    }

    /// The mean CPU seconds of `work(world, turn)` in a pile of each size. The piles take turns.
    std::array<double, 2> mean_cost(int turns, const auto& work) {
        std::array<double, 2> costs{};
        for (int turn = 0; turn < turns; ++turn) {
            for (const std::size_t size : {0, 1}) {
                const double start = cpu_seconds();
                for (World2& world : worlds[size]) work(world, turn);
                costs[size] +=
                    (cpu_seconds() - start) / static_cast<double>(turns * worlds[size].size());
            }
        }
        return costs;
    }
};

void play_until_rest(World2& world) {
    const double end = world.time() + 30;
    while (world.advance(frame, {.until_rest = true}).stop != Stop::rest && world.time() < end) {
    }
}

/// A ball like the others falls a metre onto the pile, at another place in each turn.
void drop_a_ball(World2& world, int turn) {
    constexpr double radius = 0.4;
    const Vec2 above{4.0 + 3 * turn, 40};
    const double clearance = world.cast({above, {0, -1}, radius}).value_or(CastHit2{}).distance;
    world.add_ball({.position = {above.x, above.y - clearance + 1},
                    .radius = radius,
                    .mass = 4 * radius * radius});
    play_until_rest(world);
}

void piles(Choice& choice) {
    const char* falling = "A second of a ball in a pile";
    const char* dropped = "A ball dropped on a sleeping pile";
    const bool wants_falling = choice.wants(falling);
    const bool wants_dropped = choice.wants(dropped);
    if (!wants_falling && !wants_dropped) return;

    Piles piles;
    const auto play_a_second = [](World2& world, int /*turn*/) {
        for (int i = 0; i < 60; ++i) world.advance(frame);
    };
    // For as long as all of them are awake.
    const auto [small, large] = piles.mean_cost(4, play_a_second);
    print_row(falling, Piles::balls, {small / Piles::balls[0], large / Piles::balls[1]}, 1.15);
    if (!wants_dropped) return;

    piles.mean_cost(1, [](World2& world, int /*turn*/) { play_until_rest(world); });
    print_row(dropped, Piles::balls, piles.mean_cost(repeats, drop_a_ball), 2);
}

/// A piston along one side of a square gas gets a new velocity before each frame. Only that edit is
/// timed, with an advance of no length for the work that it puts off.
double seconds_to_steer(World2& world) {
    constexpr int frames = 100;
    const ObstacleId piston = world.obstacles().front();
    double seconds = 0;
    for (int i = 0; i < frames; ++i) {
        const double start = wall_seconds(); // The CPU's clock takes too long to read.
        world.set_motion(piston, {.velocity = {i % 2 == 0 ? 0.5 : -0.5, 0}});
        world.advance(0);
        seconds += wall_seconds() - start;
        world.advance(frame);
    }
    return seconds / frames;
}

void piston(Choice& choice) {
    const char* name = "`set_motion` of a plane in a gas";
    if (!choice.wants(name)) return;
    constexpr std::array<std::size_t, 2> balls{200, 20'000};
    std::vector<World2> worlds;
    for (const std::size_t count : balls) {
        auto gas = make::make_gas<2>({.balls = count, .packing = 0.3});
        if (gas.world.box) gas.world.box->min.x -= 1;
        gas.world.obstacles = {{.type = ObstacleType::plane, .normal = {1, 0}}};
        worlds.push_back(world_of(gas.world, gas.balls));
        worlds.back().advance(2);
    }
    std::array<std::vector<double>, 2> costs;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (const std::size_t size : {0, 1}) costs[size].push_back(seconds_to_steer(worlds[size]));
    }
    print_row(name, balls, {median(costs[0]), median(costs[1])}, 15);
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    using namespace carom::bench;
    Choice choice(argc, argv);
    print_head({"Work", "Balls", "µs", "Balls", "µs", "Ratio", "Target"});
    piles(choice);
    piston(choice);
    return choice.exit_code();
}
