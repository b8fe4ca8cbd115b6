#include "world/pacer.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace carom {
namespace {

/// It hits a wall once in each unit of time.
World2 shuttle() {
    World2 world({.box = Box2{{0, 0}, {2, 2}}});
    world.add_ball({.position = {1, 1}, .velocity = {1, 0}, .radius = 0.5});
    return world;
}

TEST(Pacer, KeepsARecordShortEvenAfterLongSlices) {
    World2 world = shuttle();
    detail::Pacer pacer;
    while (world.time() < 200'000) pacer.advance(world, 200'000, {});
    std::size_t hits = 0;
    while (world.time() < 300'000) {
        pacer.advance(world, 300'000, {.record = EventType::hit});
        EXPECT_LE(world.events().size(), 16'384);
        hits += world.events().size();
    }
    EXPECT_EQ(hits, 100'000);

    World2 unsliced = shuttle();
    unsliced.advance_to(300'000);
    EXPECT_EQ(world.hash(), unsliced.hash());
}

// Otherwise the look at every ball that begins a slice would fill it, and slices would never grow.
TEST(Pacer, BeginsALargeWorldWithALongerSlice) {
    constexpr int side = 200;
    World2 world({.box = Box2{{0, 0}, {2 * side, 2 * side}, {true, true}}});
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        world.add_ball({.position = {2 * (i % side), 2 * row},
                        .velocity = {std::sin(i), std::cos(3.0 * i * i)},
                        .radius = 0.5});
    }
    world.advance(1);
    const std::uint64_t before = world.collision_counts().ball;
    detail::Pacer().advance(world, 1000, {});
    EXPECT_EQ(world.collision_counts().ball - before, side * side / 64);
}

} // namespace
} // namespace carom
