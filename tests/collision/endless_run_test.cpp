#include "support/matchers.hpp"

namespace carom::test {
namespace {

TestScene<2> wedged_row(int count, bool periodic) {
    TestScene<2> scene{{.box = Box2{{0, 0}, {count, 9}, {periodic, false}}}, {}};
    for (int i = 0; i < count; ++i)
        scene.balls.push_back({.position = {i + 0.5, 4}, .radius = 0.5});
    scene.balls[0].velocity = {1, 0};
    return scene;
}

TEST(WedgedRow, JamsBetweenWalls) {
    for (const int count : {1, 2, 5, 300}) {
        Running<2> run(wedged_row(count, false));
        run.world.advance(10);
        for (int i = 0; i < count; ++i) {
            EXPECT_THAT(run.position(i), IsNear(Vec2{i + 0.5, 4}, 0.005)) << count << " balls";
            // Elastic balls may go on rattling in the slack, but with next to none of the speed.
            ASSERT_THAT(run.velocity(i), IsNear(Vec2{}, 0.005)) << count << " balls";
        }
    }
}

TEST(WedgedRow, MovesAsOneRoundAPeriodicBox) {
    Running<2> run(wedged_row(5, true));
    run.world.advance(1);
    for (int i = 0; i < 5; ++i) EXPECT_THAT(run.velocity(i), IsNear(Vec2{0.2, 0}, 1e-5));
}

TEST(BallOfAnyMass, ComesToRestOnALightOne) {
    Running<2> run({{.box = Box2{{0, 0}, {9, 9}}, .gravity = {0, -g}, .restitution = 0.5},
                    {{.position = {5, 0.5}, .radius = 0.5},
                     {.position = {5, 3}, .radius = 0.5, .mass = 1e12}}});
    ASSERT_EQ(run.world.advance(10, {.max_collisions = 100'000, .until_rest = true}).stop,
              Stop::rest);
    EXPECT_NEAR(run.position(1).y, 1.5, 0.01);
}

TEST(ElasticStack, DoesNotRattleWithoutEndWhenABallDropsOnIt) {
    TestScene<2> scene{{.box = Box2{{0, 0}, {20, 20}}, .gravity = {0, -g}}, {}};
    for (int row = 0; row < 5; ++row) {
        for (int i = 0; i < 20; ++i)
            scene.balls.push_back({.position = {i + 0.5, row + 0.5}, .radius = 0.5});
    }
    scene.balls.push_back({.position = {10.2, 12}, .velocity = {0, -5}, .radius = 0.5});
    Running<2> run(scene);
    EXPECT_EQ(run.world.advance(5, {.max_collisions = 1'000'000}).stop, Stop::reached);
}

TEST(BallInASmallPeriodicBox, RestsInTheGrooveBetweenTwoImagesOfAnother) {
    Running<2> run(
        {{.box = Box2{{0, 0}, {1.6, 9}, {true, false}}, .gravity = {0, -g}, .restitution = 0},
         {{.position = {0, 0.5}, .radius = 0.5}, {.position = {0.75, 1.3}, .radius = 0.5}}});
    run.world.advance(5);
    EXPECT_NEAR(run.position(1).y, 0.5 + 0.6, 0.005);
}

TEST(BallsInAVeryLongPeriodicTube, MeetWithoutVisitingItsImagesOneByOne) {
    for (const double length : {1e3, 1e9, 1e13}) {
        Running<3> run({{.box = Box3{{0, 0, 0}, {4, length, 4}, {true, false, true}}},
                        {{.position = {1, 1, 1}, .velocity = {-1, 0, 0}, .radius = 0.5},
                         {.position = {2, 1, 1}, .radius = 0.5},
                         {.position = {1, length - 1, 1}, .radius = 0.5}}});
        run.world.advance(2.5);
        EXPECT_THAT(run.position(1), IsNear(Vec3{1.5, 1, 1}, 1e-12)) << length;
    }
}

TEST(BallInAChannelOfItsOwnWidth, MovesAlongIt) {
    Running<2> run({{.box = Box2{{0, 0}, {9, 1}}},
                    {{.position = {1, 0.5}, .velocity = {1, 1e-17}, .radius = 0.5}}});
    EXPECT_EQ(run.world.advance(2).stop, Stop::reached);
    EXPECT_EQ(run.position(0).x, 3);
}

TEST(BallsThatFlyOff, ReachAnyTime) {
    TestScene<3> scene = lattice_gas<3>(5, 0.3, false);
    scene.world = {.gravity = {0, 0, -1}};
    scene.balls.push_back({.position = {-30, 0, 0}, .velocity = {-20, 0, 0}, .radius = 9});
    Running<3> run(scene);
    EXPECT_EQ(run.world.advance_to(1e15).stop, Stop::reached);
    EXPECT_DOUBLE_EQ(run.position(125).x, -30 - 2e16);
}

TEST(LoneBallInAPeriodicBox, StillMeetsTheWallsOfItsOtherAxis) {
    Running<2> run({{.box = Box2{{0, 0}, {8, 100}, {true, false}}},
                    {{.position = {1, 50}, .velocity = {0, 1}, .radius = 0.5}}});
    run.world.advance_to(99);
    EXPECT_EQ(run.position(0), (Vec2{1, 50}));
}

TEST(LoneBallInAPeriodicBox, ReachesAnyTime) {
    Running<2> run({{.box = Box2{{0, 0}, {8, 8}, {true, true}}},
                    {{.position = {1, 1}, .velocity = {1, 0}, .radius = 0.5}}});
    run.world.advance_to(0x1p40 + 2);
    EXPECT_EQ(run.position(0), (Vec2{3, 1}));
}

TEST(Underflow, OfAPressOnAWallOrAChainStopsNoBallThatFallsAlongIt) {
    for (const double press : {5e-324, 1e-320, 1e-310, 1e-160}) {
        World2 world({.box = Box2{{0, 0}, {3, 100}}, .gravity = {press, -10}});
        world.add_obstacle({.type = ObstacleType::chain, .points = {{1.5, 0}, {1.5, 100}}});
        const std::array balls{world.add_ball({.position = {1, 50}, .radius = 0.5}),
                               world.add_ball({.position = {2.5, 50}, .radius = 0.5})};
        ASSERT_EQ(world.advance(1).stop, Stop::reached);
        for (const BallId ball : balls) EXPECT_NEAR(world.position(ball).y, 45, 0.05) << press;
    }
}

TEST(Underflow, OfAnObstaclesMotionLeavesItStandingInAPeriodicBox) {
    const std::array<std::pair<double, double>, 5> rates{
        {{5e-324, 0}, {1e-200, 0}, {1e-161, 0}, {0, 1e-200}, {1e-99, 1e-99}}};
    for (const auto& [speed, spin] : rates) {
        World2 world({.box = Box2{{0, 0}, {20, 10}, {true, false}}});
        world.add_obstacle({.type = ObstacleType::chain,
                            .points = {{1, 1}, {1, 9}},
                            .velocity = {speed, 0},
                            .angular_velocity = {0, 0, spin}});
        const BallId ball = world.add_ball({.position = {3, 5}, .velocity = {-1, 0}, .radius = 1});
        world.advance(3);
        EXPECT_THAT(world.position(ball), IsNear(Vec2{4, 5}, 1e-9)) << speed << ' ' << spin;
    }
}

} // namespace
} // namespace carom::test
