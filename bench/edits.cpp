// What edits, copies and snapshots cost in a small world and in a large one.
#include "make/gas.hpp"
#include "measure.hpp"

#include <fmt/format.h>

#include <array>
#include <functional>
#include <random>

namespace carom::bench {
namespace {

constexpr double frame = 1.0 / 60;
constexpr double small_radius = 0.1;
constexpr int gap_count = 1000;

struct Subject {
    World2 world;
    std::vector<Vec2> gaps{}; ///< Free places for a small ball or peg, all over the world.
};

void find_gaps(Subject& subject, const Box2& within) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> x(within.min.x, within.max.x);
    std::uniform_real_distribution<double> y(within.min.y, within.max.y);
    while (subject.gaps.size() < gap_count) {
        const Vec2 place{x(random), y(random)};
        if (subject.world.overlapping(place, small_radius).empty()) subject.gaps.push_back(place);
    }
}

Subject gas(std::size_t count) {
    const auto scene = make::make_gas<2>({.balls = count, .packing = 0.3});
    Subject subject{world_of(scene.world, scene.balls)};
    subject.world.advance(1);
    find_gaps(subject, scene.world.box.value_or(Box2{}));
    return subject;
}

/// Stacks of ten, which are left to fall asleep by themselves, and one ball that drops on one.
Subject resting(std::size_t count) {
    constexpr int height = 10;
    const std::size_t stacks = count / height;
    const Box2 box{{-1, 0}, {1.25 * stacks, height + 2}};
    Subject subject{World2({.box = box, .gravity = {0, -9.81}, .restitution = 0.5})};
    for (std::size_t stack = 0; stack < stacks; ++stack) {
        for (int i = 0; i < height; ++i)
            subject.world.add_ball({.position = {1.25 * stack, 0.5 + i}, .radius = 0.5});
    }
    subject.world.advance(10, {.until_rest = true});
    subject.world.add_ball({.position = {0, height + 1}, .radius = 0.5});
    subject.world.advance(frame);
    find_gaps(subject, box);
    return subject;
}

/// CPU seconds for one doing of something, in a copy of the subject's world.
using Cost = std::function<double(const Subject&)>;

/// The first call is not counted: it grows the world's arrays, as a game's first frames do.
template <class Action> Cost steady(Action action, int times_in_a_call = 1) {
    return [=](const Subject& subject) {
        constexpr double least_seconds = 0.05;
        World2 world = subject.world;
        action(world, subject);
        const double start = cpu_seconds();
        int times = 0;
        for (; cpu_seconds() - start < least_seconds; times += times_in_a_call)
            action(world, subject);
        return (cpu_seconds() - start) / times;
    };
}

using Edit = void(World2&, Vec2);

Cost among_places(Edit* edit, int places) {
    const auto edit_each = [=](World2& world, const Subject& subject) {
        for (int i = 0; i < gap_count; ++i) edit(world, subject.gaps[i % places]);
    };
    return steady(edit_each, gap_count);
}

Cost first_in_a_copy(Edit* edit) {
    return [=](const Subject& subject) {
        World2 world = subject.world;
        const double start = cpu_seconds();
        edit(world, subject.gaps.front());
        return cpu_seconds() - start;
    };
}

/// An advance of no length follows each edit, so that work which it puts off is counted too.
void add_and_remove_ball(World2& world, Vec2 place) {
    const BallId ball = world.add_ball({.position = place, .radius = small_radius});
    world.advance(0);
    world.remove_ball(ball);
    world.advance(0);
}

void add_and_remove_peg(World2& world, Vec2 place) {
    const ObstacleId peg = world.add_obstacle({.position = place, .radius = small_radius});
    world.advance(0);
    world.remove_obstacle(peg);
    world.advance(0);
}

void print_row(const char* name, const Cost& cost, const std::array<Subject, 4>& subjects) {
    std::array<std::vector<double>, 4> costs;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < subjects.size(); ++i)
            costs[i].push_back(1e6 * cost(subjects[i]));
    }
    fmt::print("| {} |", name);
    for (std::size_t i = 0; i < costs.size(); i += 2) {
        const double small = median(costs[i]);
        const double large = median(costs[i + 1]);
        fmt::print(" {:.{}f} | {:.{}f} | {:.1f} |", small, small < 10 ? 2 : 0, large,
                   large < 10 ? 2 : 0, large / small);
    }
    fmt::print("\n");
}

void print_table() {
    const std::array subjects{gas(1'000), gas(100'000), resting(1'000), resting(100'000)};
    const auto row = [&](const char* name, const Cost& cost) { print_row(name, cost, subjects); };
    fmt::print("| CPU µs | Gas, 1,000 | 100,000 | Ratio | Resting, 1,000 | 100,000 | Ratio |\n"
               "|---|---|---|---|---|---|---|\n");
    row("A ball, at 10 places", among_places(add_and_remove_ball, 10));
    row("A ball, at 1,000 places", among_places(add_and_remove_ball, gap_count));
    row("The first ball in a copy", first_in_a_copy(add_and_remove_ball));
    row("A peg, at 10 places", among_places(add_and_remove_peg, 10));
    row("A peg, at 1,000 places", among_places(add_and_remove_peg, gap_count));
    row("The first peg in a copy", first_in_a_copy(add_and_remove_peg));
    row("Copy", steady([](World2& world, const Subject&) { (void)World2(world).time(); }));
    row("Roll back by assignment",
        steady([](World2& world, const Subject& subject) { world = subject.world; }));
    row("Hash", steady([](World2& world, const Subject&) { (void)world.hash(); }));
    row("Save", steady([](World2& world, const Subject&) { (void)world.save(); }));
    row("Save and load",
        steady([](World2& world, const Subject&) { (void)World2::load(world.save()); }));
    fmt::print(
        "\nA snapshot takes {} bytes for each ball of the gas, and {} for each resting one.\n",
        subjects[1].world.save().size() / subjects[1].world.ball_count(),
        subjects[3].world.save().size() / subjects[3].world.ball_count());
}

} // namespace
} // namespace carom::bench

int main() { carom::bench::print_table(); }
