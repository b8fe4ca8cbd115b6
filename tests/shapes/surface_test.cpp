// Surfaces are hard, and their seams can't be felt.
#include "support/events.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

ObstacleDef2 loop(std::vector<Vec2> points) {
    return {.type = ObstacleType::chain, .points = std::move(points), .closed = true};
}

TEST(Drum, HoldsAPileAtAnySpeed) {
    for (const auto& [corners, rate] :
         {std::pair(3, 5.0), std::pair(4, 40.0), std::pair(12, 300.0)}) {
        ObstacleDef2 drum = loop({});
        for (int i = 0; i < corners; ++i)
            drum.points.push_back(turned({4, 0}, 2 * std::numbers::pi * i / corners));
        drum.pivot = Vec2{};
        drum.angular_velocity.z = rate;
        World2 world(
            {.gravity = {0, -g}, .restitution = 0.3, .friction = 0.4, .obstacles = {drum}});
        for (int i = 0; i < 25; ++i) {
            const int row = i / 5;
            world.add_ball({.position = {i % 5 * 0.45 - 0.9, row * 0.45 - 0.9}, .radius = 0.2});
        }
        for (int frame = 0; frame < 240; ++frame) {
            ASSERT_THAT(events_in(world, 1.0 / 120, EventType::jam), IsEmpty()) << rate;
            ASSERT_LT(world.max_overlap(), 0.05) << rate << " at " << world.time();
        }
        for (const BallId ball : world.balls()) EXPECT_LT(norm(world.position(ball)), 3.81);
    }
}

TEST(ObstacleThatIsAddedOverABall, GivesWayAndDoesNotPressItThroughTheFloor) {
    for (const double height : {0.55, 0.9, 1.45}) {
        World2 world(
            {.gravity = {0, -g}, .restitution = 0.3, .obstacles = {bar<2>({-9, 0}, {9, 0})}});
        const BallId ball = world.add_ball({.position = {0, 0.5}, .radius = 0.5});
        world.advance(1);
        world.add_obstacle(bar<2>({-5, height}, {5, height}, height > 1 ? 0.5 : 0));
        EXPECT_EQ(events_in(world, 20, EventType::jam).size(), 1) << height;
        EXPECT_THAT(world.position(ball), IsNear(Vec2{0, 0.5}, 0.0025)) << height;
        EXPECT_EQ(world.asleep_count(), 1);
    }
}

TEST(ObstacleThatIsAddedOverABall, EasesItOutWhereThereIsRoom) {
    World2 world;
    const BallId ball = world.add_ball({.position = {0.3, 0}, .radius = 0.5});
    world.advance(1);
    world.add_obstacle({.radius = 1});
    world.advance(2);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{1.5, 0}, 1e-6));
}

TEST(PaddleOfAClosedChain, NeverTrapsABallThatItPinned) {
    for (int pin = 1; pin <= 10; ++pin) {
        World2 world({.box = Box2{{0, -9}, {20, 9}}, .restitution = 0.5});
        const BallId ball = world.add_ball({.position = {0.5, 0}, .radius = 0.5});
        const ObstacleId paddle = world.add_obstacle(loop({{2, -2}, {5, -2}, {5, 2}, {2, 2}}));
        const double way = 1 + 0.25 * pin;
        for (const double speed : {-3.0, 3.0}) {
            world.set_motion(paddle, {.velocity = {speed, 0}, .duration = way / 3});
            world.advance(2);
        }
        EXPECT_LT(world.position(ball).x, 1.51) << pin;
        EXPECT_GT(world.position(ball).x, 0.497) << pin;
    }
}

TEST(FlatFloor, HasNoSeamThatCanBeFelt) {
    const std::vector<std::vector<ObstacleDef2>> floors{
        {bar<2>({-9, 0}, {0, 0}), bar<2>({0, 0}, {40, 0})},
        {bar<2>({-9, 0}, {0.3, 0}), bar<2>({0, 0}, {40, 0})},
        {bar<2>({-9, 0}, {40, 0}), bar<2>({0, -1}, {0, 0}), bar<2>({1, -1}, {2, 0})},
        {bar<2>({-9, -0.2}, {0.3, -0.2}, 0.2), bar<2>({0, -0.1}, {40, -0.1}, 0.1)}};
    for (const std::vector<ObstacleDef2>& tiles : floors) {
        for (const Vec2 drift : {Vec2{}, Vec2{0.7, 0.3}}) {
            for (const double speed : {0.2, 3.0, 12.0}) {
                WorldDef2 definition{.gravity = {0, -g}, .restitution = 0.7, .obstacles = tiles};
                for (ObstacleDef2& tile : definition.obstacles) tile.velocity = drift;
                World2 world(definition);
                const BallId ball = world.add_ball(
                    {.position = {-0.25, 0.1}, .velocity = drift + Vec2{speed, 0}, .radius = 0.1});
                EXPECT_THAT(events_in(world, 3, EventType::hit), IsEmpty()) << speed;
                EXPECT_THAT(world.position(ball),
                            IsNear(Vec2{3 * speed - 0.25, 0.1} + drift * 3, 1e-7));
            }
        }
    }
}

/// A peg so wide that it meets its own image, at x = 2.
WorldDef2 row_of_humps(double restitution) {
    return {.box = Box2{{-2, -9}, {2, 9}, {true, false}},
            .gravity = {0, -g},
            .restitution = restitution,
            .friction = 0.3 * (1 - restitution),
            .obstacles = {{.radius = 2.5}}};
}

TEST(CreaseBetweenAPegAndItsImage, HoldsABall) {
    for (const double x : {0.3, 1.0, 2.0}) {
        World2 world(row_of_humps(0.2));
        const BallId ball = world.add_ball({.position = {x, 3.2}, .radius = 0.5});
        ASSERT_EQ(world.advance(20, {.until_rest = true, .max_work = 20'000}).stop, Stop::rest)
            << x;
        EXPECT_NEAR(std::abs(world.position(ball).x), 2, 1e-3);
        EXPECT_NEAR(world.position(ball).y, std::sqrt(3 * 3 - 2 * 2), 1e-3);
    }
}

TEST(CreaseBetweenAPegAndItsImage, ThrowsAnElasticBallBack) {
    World2 world(row_of_humps(1));
    world.add_ball({.position = {2, 5}, .radius = 0.5});
    const double energy = world.energy();
    world.advance(3);
    EXPECT_NEAR(world.energy(), energy, 1e-9);
}

TEST(BoulderThatIsEasedOut, DoesNotSwallowASpeck) {
    World2 world({.restitution = 0.5});
    world.add_ball({.radius = 10, .mass = 1e3});
    const BallId speck = world.add_ball({.position = {10.06, 0}, .radius = 0.05});
    world.add_obstacle({.position = {-10, 0}, .radius = 1});
    for (int step = 0; step < 6000; ++step) {
        world.advance(1e-3);
        const double gap = norm(world.position(speck) - world.position(world.balls()[0])) - 10.05;
        ASSERT_GT(gap, -0.05 * 0.05) << world.time();
    }
    EXPECT_LT(world.max_overlap(), 0.05);
}

TEST(SensorInTheFloor, IsEnteredAndLeftOnce) {
    ObstacleDef2 strip = bar<2>({3, 0}, {5, 0});
    strip.sensor = true;
    for (const double friction : {0.0, 0.3}) {
        World2 world({.box = Box2{{-1, 0}, {30, 9}},
                      .gravity = {0, -g},
                      .restitution = 0.5,
                      .friction = friction,
                      .obstacles = {strip}});
        world.add_ball({.position = {0, 0.3}, .velocity = {2, 0}, .radius = 0.3});
        EXPECT_THAT(types_of(events_in(world, 5, EventType::sensor_enter | EventType::sensor_exit)),
                    ElementsAre(EventType::sensor_enter, EventType::sensor_exit));
    }
}

TEST(RollingBall, HasNoEventWhenItsSpinIsChanged) {
    World2 world(
        {.box = Box2{{0, 0}, {90, 9}}, .gravity = {0, -g}, .restitution = 0.5, .friction = 0.5});
    const BallId id = world.add_ball({.position = {1, 0.5}, .velocity = {1, 0}, .radius = 0.5});
    world.advance(0.5);
    for (int frame = 0; frame < 100; ++frame) {
        BallDef2 ball = world.ball(id);
        ball.angular_velocity.z -= 0.1;
        world.set_ball(id, ball);
        ASSERT_THAT(events_in(world, 1.0 / 60, EventType::all), IsEmpty());
    }
    EXPECT_GT(world.velocity(id).x, 1.5);
}

TEST(BallsPutDownOverlapping, BeginAContactWithoutGravity) {
    World2 world;
    world.add_ball({.radius = 0.5});
    world.add_ball({.position = {0.98, 0}, .radius = 0.5});
    EXPECT_THAT(types_of(events_in(world, 0.1, EventType::all)),
                ElementsAre(EventType::contact_begin));
}

TEST(GnatInsideABoulder, IsEasedOutAndLeavesItInPlace) {
    World2 world;
    const BallId boulder = world.add_ball({.radius = 2, .mass = 1e6});
    const BallId gnat = world.add_ball({.position = {1, 0}, .radius = 0.1});
    world.advance(10);
    EXPECT_NEAR(world.position(gnat).x, 2.1, 1e-3);
    EXPECT_NEAR(world.position(boulder).x, -1.1e-6, 1e-8);
}

} // namespace
} // namespace carom::test
