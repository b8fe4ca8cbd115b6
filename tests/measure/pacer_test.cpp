#include "world/pacer.hpp"

#include <gtest/gtest.h>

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

} // namespace
} // namespace carom
