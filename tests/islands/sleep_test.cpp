#include "support/matchers.hpp"
#include "support/pile.hpp"

namespace carom::test {
namespace {

/// Three balls on a shelf that is 5 above the floor.
Running<2> stack(bool given_asleep) {
    TestScene<2> scene{{.box = Box2{{0, 0}, {10, 20}}, .gravity = {0, -g}, .restitution = 0.3}, {}};
    scene.world.obstacles = {{.type = ObstacleType::chain, .points = {{0, 5}, {10, 5}}}};
    for (int i = 0; i < 3; ++i) {
        scene.balls.push_back({.position = {5, 5.5 + i}, .radius = 0.5, .asleep = given_asleep});
    }
    Running<2> run(scene);
    run.world.advance(2);
    EXPECT_EQ(run.world.asleep_count(), 3);
    return run;
}

/// Each test runs on a stack that fell asleep by itself, and on one that was given asleep.
class SleepingStack : public testing::TestWithParam<bool> {
protected:
    double top_after_settling() {
        EXPECT_EQ(run.world.advance(30, {.until_rest = true}).stop, Stop::rest);
        return run.position(2).y;
    }
    Running<2> run = stack(GetParam());
};

INSTANTIATE_TEST_SUITE_P(GivenAsleep, SleepingStack, testing::Bool());

TEST_P(SleepingStack, ReachesAnyTimeWithoutMoving) {
    const Vec2 top = run.position(2);
    run.world.advance_to(1e15);
    EXPECT_EQ(run.position(2), top);
}

TEST_P(SleepingStack, WakesWholeWhenHit) {
    run.world.add_ball({.position = {3, 5.5}, .velocity = {20, 0}, .radius = 0.5});
    run.world.advance(0.2);
    EXPECT_EQ(run.world.asleep_count(), 0);
    EXPECT_GT(run.position(0).x, 6);
}

TEST_P(SleepingStack, WakesWhenGravityTurns) {
    run.world.set_gravity({0, g});
    EXPECT_NEAR(top_after_settling(), 19.5, 0.01);
}

TEST_P(SleepingStack, FallsWhenTheBallBeneathGoes) {
    run.world.remove_ball(run.ids[0]);
    EXPECT_NEAR(top_after_settling(), 6.5, 0.01);
}

TEST_P(SleepingStack, FallsWhenTheBallBeneathIsMovedAway) {
    run.world.set_ball(run.ids[0], {.position = {1, 1}, .radius = 0.7});
    EXPECT_NEAR(top_after_settling(), 6.5, 0.01);
    EXPECT_NEAR(run.position(0).y, 0.7, 0.01);
}

TEST_P(SleepingStack, FallsWhenItsShelfGoes) {
    run.world.remove_obstacle(run.world.obstacles()[0]);
    EXPECT_NEAR(top_after_settling(), 2.5, 0.01);
}

TEST_P(SleepingStack, StandsAwakeWhenSleepIsTurnedOff) {
    run.world.set_rest({.sleep = false});
    run.world.advance(5);
    EXPECT_EQ(run.world.asleep_count(), 0);
    EXPECT_NEAR(run.position(2).y, 7.5, 0.01);
}

TEST(RemovedBall, HasAStaleHandleEvenWhenItsIndexIsUsedAgain) {
    World2 world;
    const BallId old = world.add_ball({.radius = 1});
    const BallId other = world.add_ball({.position = {5, 0}, .radius = 1});
    world.remove_ball(old);
    EXPECT_THAT(world.balls(), testing::ElementsAre(other));
    std::vector<Vec2> positions(1);
    world.positions(positions);
    EXPECT_EQ(positions[0], (Vec2{5, 0}));
    const BallId fresh = world.add_ball({.radius = 2});
    EXPECT_EQ(fresh.index, old.index);
    EXPECT_THROW(world.remove_ball(old), Error);
    EXPECT_EQ(world.ball(fresh).radius, 2);
}

TEST(SavedPile, GoesOnFromItsDefinitionAndWakesWithoutSagging) {
    Running<2> run(pile<2>({.balls = 150, .width = 8}));
    ASSERT_EQ(run.world.advance(20, {.until_rest = true}).stop, Stop::rest);
    TestScene<2> saved{run.world.definition(), {}};
    for (const BallId id : run.ids) saved.balls.push_back(run.world.ball(id));
    Running<2> loaded(saved);
    EXPECT_EQ(loaded.world.asleep_count(), 150);
    loaded.world.set_gravity({0, -1.001 * g});
    EXPECT_EQ(loaded.world.asleep_count(), 0);
    ASSERT_EQ(loaded.world.advance(20, {.until_rest = true}).stop, Stop::rest);
    EXPECT_LT(loaded.world.max_overlap(), 0.005);
}

TEST(OwnBalls, PileUpAndStayPiled) {
    TestScene<2> scene = pile<2>({.balls = 40, .width = 5});
    for (int frame = 0; frame < 600; ++frame) carom::advance(scene.balls, 1.0 / 60, scene.world);
    EXPECT_LT(Running<2>(scene).world.max_overlap(), 0.07);
    for (const BallDef2& ball : scene.balls) EXPECT_LT(norm(ball.velocity), 0.5);
}

} // namespace
} // namespace carom::test
