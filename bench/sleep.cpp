// What a frame costs when one ball bounces beside a pile that sleeps.
#include "measure.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <array>

namespace carom::bench {
namespace {

/// Stacks of ten, which are left to fall asleep by themselves, and one elastic ball apart.
World2 sleepers(int count) {
    constexpr int height = 10;
    const int stacks = count / height;
    World2 world(
        {.box = Box2{{-5, 0}, {1.25 * stacks, 20}}, .gravity = {0, -9.81}, .restitution = 0.5});
    for (int stack = 0; stack < stacks; ++stack) {
        for (int i = 0; i < height; ++i)
            world.add_ball({.position = {1.25 * stack, 0.5 + i}, .radius = 0.5});
    }
    world.advance(10, {.until_rest = true});
    world.add_ball({.position = {-3, 8}, .radius = 0.5, .restitution = 1});
    world.advance(1);
    return world;
}

} // namespace
} // namespace carom::bench

int main() {
    using namespace carom::bench;
    constexpr int frames = 200'000;
    std::array worlds{sleepers(1'000), sleepers(100'000)};
    std::array<std::vector<double>, 2> costs;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < worlds.size(); ++i) {
            const double start = cpu_seconds();
            for (int frame = 0; frame < frames; ++frame) worlds[i].advance(1.0 / 60);
            costs[i].push_back(1e9 * (cpu_seconds() - start) / frames);
        }
    }
    fmt::print("| Sleeping balls | ns a frame |\n|---|---|\n");
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        fmt::print("| {} | {:.0f} |\n", with_commas(worlds[i].asleep_count()), median(costs[i]));
    }
}
