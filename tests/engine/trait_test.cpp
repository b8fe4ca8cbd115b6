#include "support/events.hpp"

namespace carom::test {
namespace {

TEST(Groups, CollideOnlyWhereEachIsInTheMaskOfTheOther) {
    World2 world({.box = Box2{{-1, -5}, {20, 5}}});
    const BallId ghost = world.add_ball({.velocity = {1, 0}, .radius = 0.5, .group = 2, .mask = 4});
    world.add_ball({.position = {3, 0}, .radius = 0.5});
    world.add_ball({.position = {6, 0}, .radius = 0.5, .group = 4, .mask = 1});
    world.add_obstacle({.position = {9, 0}, .radius = 1});
    const ObstacleId peg = world.add_obstacle({.position = {15, 0}, .radius = 1, .group = 4});
    world.advance(3);
    EXPECT_EQ(world.max_overlap(), 0);
    const auto hits = events_in(world, 25, EventType::hit);
    ASSERT_EQ(hits.size(), 2);
    EXPECT_EQ(hits[0].ball, ghost);
    EXPECT_EQ(hits[0].other.obstacle, peg);
    EXPECT_EQ(hits[1].other.kind, Kind::wall);
}

TEST(MaterialPairs, BeatEveryOtherValue) {
    World2 world({.box = Box2{.min = {0, 0}, .max = {9, 9}, .restitution = 0.1, .material = 5},
                  .materials = {{.a = 5, .b = 2, .restitution = 0.75, .friction = 1}}});
    const BallId rubber =
        world.add_ball({.position = {2, 1.5}, .velocity = {0.7, -1}, .radius = 0.5, .material = 2});
    const BallId clay =
        world.add_ball({.position = {6, 1.5}, .velocity = {0.7, -1}, .radius = 0.5, .material = 3});
    world.advance(1.5);
    EXPECT_THAT(world.velocity(rubber), IsNear(Vec2{0.5, 0.75}, 1e-15));
    EXPECT_THAT(world.velocity(clay), IsNear(Vec2{0.7, 0.1}, 1e-15));
}

TEST(GravityScale, LetsABalloonMeetAStone) {
    World2 world({.gravity = {0, -2}});
    world.add_ball({.position = {0, 7}, .radius = 0.5});
    world.add_ball({.radius = 0.5, .gravity_scale = -0.5});
    const double energy = world.energy();
    EXPECT_NEAR(world.advance(5, {.stop_at = EventType::hit}).time, 2, 1e-14);
    world.advance(3);
    EXPECT_NEAR(world.energy(), energy, 1e-12);
}

TEST(Growth, PushesANeighbourAwayAndEndsAtTheFinalRadius) {
    World2 world;
    const BallId seed = world.add_ball({.radius = 0.01, .growth = 0.5, .final_radius = 3});
    const BallId other = world.add_ball({.position = {2.01, 0}, .radius = 1});
    EXPECT_NEAR(world.advance(5, {.stop_at = EventType::hit}).time, 2, 1e-13);
    EXPECT_THAT(world.velocity(other), IsNear(Vec2{0.5, 0}, 1e-14));
    EXPECT_NEAR(world.ball(seed).radius, 1.01, 1e-13);
    world.advance(10);
    EXPECT_EQ(world.ball(seed).radius, 3);
    EXPECT_EQ(world.ball(seed).growth, 0);
}

TEST(Growth, BelowZeroLetsABallThroughAGap) {
    World2 world(
        {.gravity = {0, -g},
         .restitution = 0.2,
         .obstacles = {{.position = {-1.5, 0}, .radius = 1}, {.position = {1.5, 0}, .radius = 1}}});
    const BallId ball =
        world.add_ball({.position = {0, 1.4}, .radius = 1, .growth = -0.1, .final_radius = 0.4});
    world.advance(4.5);
    EXPECT_NEAR(world.position(ball).y, std::sqrt(1.55 * 1.55 - 1.5 * 1.5), 0.02);
    world.advance(3);
    EXPECT_LT(world.position(ball).y, -5);
    EXPECT_EQ(world.ball(ball).radius, 0.4);
}

TEST(Growth, LiftsWhatLiesOnIt) {
    World2 world({.box = Box2{{-1.01, 0}, {1.01, 20}}, .gravity = {0, -g}, .restitution = 0.2});
    world.add_ball({.position = {0, 0.5}, .radius = 0.5, .growth = 0.2, .final_radius = 1});
    const BallId top = world.add_ball({.position = {0, 2}, .radius = 1});
    for (int frame = 0; frame < 100; ++frame) {
        world.advance(0.05);
        ASSERT_LT(world.max_overlap(), 0.02);
    }
    EXPECT_NEAR(world.position(top).y, 3, 0.01);
    EXPECT_EQ(world.asleep_count(), 2);
}

TEST(Growth, StopsWhereThereIsNoRoom) {
    for (const double restitution : {0.0, 1.0}) {
        World3 world({.box = Box3{{0, 0, 0}, {2, 3, 4}}, .restitution = restitution});
        const BallId ball =
            world.add_ball({.position = {0.7, 1, 1}, .radius = 0.5, .growth = 0.25});
        const auto jams = events_in(world, 10, EventType::jam);
        ASSERT_EQ(jams.size(), 1);
        EXPECT_NEAR(world.ball(ball).radius, 1, 0.03);
        EXPECT_EQ(world.ball(ball).growth, 0);
    }
}

template <int D> void expect_to_part_gently(int count, double gravity) {
    WorldDef<D> definition;
    definition.gravity[1] = gravity;
    World<D> world(definition);
    for (int i = 0; i < count; ++i) world.add_ball({.radius = 0.5});
    world.advance(3);
    EXPECT_LT(world.max_overlap(), 0.01);
    for (const BallId ball : world.balls()) {
        EXPECT_THAT(world.velocity(ball), IsNear(definition.gravity * 3, 0.05));
    }
}

TEST(BallsSpawnedOnOneSpot, PartWithoutFlyingOff) {
    expect_to_part_gently<2>(2, 0);
    expect_to_part_gently<2>(30, 0);
    expect_to_part_gently<3>(30, -g);
}

TEST(BallsSpawnedOnOneSpot, DoNotFallAsleepBeforeTheyHaveParted) {
    World2 world;
    for (int i = 0; i < 150; ++i) world.add_ball({.radius = 0.5});
    world.advance(30);
    EXPECT_LT(world.max_overlap(), 0.01);
    EXPECT_EQ(world.asleep_count(), 150);
}

TEST(BallSpawnedInAPeg, IsEasedOut) {
    World2 world({.obstacles = {{.radius = 1}}});
    const BallId ball = world.add_ball({.radius = 0.5});
    world.advance(3);
    EXPECT_NEAR(norm(world.position(ball)), 1.5, 0.01);
    EXPECT_EQ(world.velocity(ball), Vec2{});
}

} // namespace
} // namespace carom::test
