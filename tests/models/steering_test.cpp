#include "support/guarantees.hpp"

namespace carom::test {
namespace {

TEST(Steering, ClosesAShortDistanceAsACriticallyDampedSpring) {
    World3 world({.gravity = {0, 0, -g}});
    const BallId ball = world.add_ball({.radius = 0.1, .mass = 2});
    world.steer(ball, {.target = {0.1, 0, 0}, .max_force = 1e4, .lag = 0.1});
    world.advance(0.2);
    EXPECT_THAT(world.position(ball), IsNear(Vec3{0.1 * (1 - 3 * std::exp(-2)), 0, 0}, 1e-5));
    EXPECT_EQ(world.advance(5, {.until_rest = true}).stop, Stop::rest);
    world.stop_steering(ball);
    world.advance(1);
    EXPECT_NEAR(world.position(ball).z, -g / 2, 1e-9);
}

TEST(Steering, PullsNoHarderThanItsBoundAndDoesNotOvershoot) {
    World2 world;
    const BallId ball = world.add_ball({.radius = 0.1, .mass = 2});
    world.steer(ball, {.target = {10, 0}, .max_force = 20});
    world.advance(0.5);
    EXPECT_NEAR(world.velocity(ball).x, 5, 1e-6);
    for (int frame = 0; frame < 200; ++frame) {
        world.advance(1.0 / 60);
        ASSERT_LT(world.position(ball).x, 10 + 1e-4);
    }
    EXPECT_NEAR(world.position(ball).x, 10, 1e-4);
}

TEST(Steering, FollowsAMovingPointUntilThatStops) {
    for (const WorldDef2& definition : {WorldDef2{}, WorldDef2{.cloth = ClothDef{}}}) {
        World2 world(definition);
        const BallId ball = world.add_ball({.radius = 0.1});
        world.steer(ball, {.target = {}, .max_force = 500, .velocity = {2, 1}, .duration = 1.5});
        expect_guarantees(world, 2);
        world.advance(1);
        EXPECT_THAT(world.position(ball), IsNear(Vec2{2, 1}, 1e-5));
        EXPECT_EQ(world.steering(ball)->duration, 0.5);
        world.advance(2);
        EXPECT_THAT(world.position(ball), IsNear(Vec2{3, 1.5}, 1e-5));
    }
}

TEST(Steering, PressesAPuckAgainstAWallWithItsBoundAndCrushesNothing) {
    World2 world({.box = Box2{{0, 0}, {5, 2}}, .restitution = 0.3});
    const BallId mallet = world.add_ball({.position = {1, 1}, .radius = 0.5});
    world.add_ball({.position = {3, 1}, .radius = 0.25});
    world.steer(mallet, {.target = {9, 1}, .max_force = 100});
    EXPECT_TRUE(events_in(world, 3, EventType::jam).empty());
    EXPECT_NEAR(world.position(mallet).x, 4, 2e-3);
    const double before = world.collision_sums().wall_impulse[1];
    world.advance(1);
    EXPECT_NEAR(world.collision_sums().wall_impulse[1] - before, 100, 0.1);
}

} // namespace
} // namespace carom::test
