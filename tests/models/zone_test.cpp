#include "support/guarantees.hpp"

namespace carom::test {
namespace {

std::vector<ObstacleDef2> shapes_from_2_to_4() {
    return {
        {.position = {3, 0}, .radius = 1},
        {.type = ObstacleType::block, .position = {3, 0}, .size = {2, 1}},
        {.type = ObstacleType::block, .position = {3, 0}, .radius = 0.25, .size = {1.5, 1}},
        {.type = ObstacleType::polygon, .points = {{2, -1}, {4, -1}, {4, 1}, {3, 1e-7}, {2, 1}}}};
}

TEST(Sand, StopsAPuttWhereTheClosedFormSaysAtAnyFrameRate) {
    for (ObstacleDef2 sand : shapes_from_2_to_4()) {
        sand.zone = ZoneDef2{.deceleration = 3};
        World2 world({.deceleration = 0.5, .obstacles = {sand}});
        const BallId ball = world.add_ball({.velocity = {std::sqrt(20), 0}, .radius = 0.1});
        expect_guarantees(world, 8, 1e-9);
        world.advance(8);
        // The grass takes 1 of the squared speed for a unit of way, and the sand 12 in all.
        EXPECT_NEAR(world.position(ball).x, 2 + (20 - 12), 1e-9);
    }
}

TEST(Sand, SlowsABallThatRollsOnAFloorInSpace) {
    World3 world({.gravity = {0, 0, -g}, .restitution = 0});
    world.add_obstacle({.type = ObstacleType::plane, .normal = {0, 0, 1}});
    world.add_obstacle({.type = ObstacleType::block,
                        .position = {6, 0, 0},
                        .size = {8, 2, 2},
                        .zone = ZoneDef3{.deceleration = 2}});
    const BallId ball =
        world.add_ball({.position = {0, 0, 0.1}, .velocity = {4, 0, 0}, .radius = 0.1});
    EXPECT_EQ(world.advance(8, {.until_rest = true}).stop, Stop::rest);
    EXPECT_NEAR(world.position(ball).x, 2 + 4, 4e-4 * 6);
}

TEST(Zone, BeatsTheBallAndAnEarlierZoneInWhatItSets) {
    World2 world({.gravity = {0, -1}});
    world.add_obstacle({.radius = 100, .zone = ZoneDef2{.gravity = Vec2{1, 0}, .drag = 0}});
    const ObstacleId later = world.add_obstacle({.type = ObstacleType::plane,
                                                 .position = {50, 0},
                                                 .normal = {1, 0},
                                                 .zone = ZoneDef2{.gravity = Vec2{0, 2}}});
    const BallId ball = world.add_ball({.radius = 0.1, .drag = 5});
    world.advance(1);
    EXPECT_THAT(world.velocity(ball), IsNear(Vec2{0, 2}, 1e-12));
    world.remove_obstacle(later);
    world.advance(1);
    EXPECT_THAT(world.velocity(ball), IsNear(Vec2{1, 2}, 1e-12));
}

TEST(Zone, WakesABallThatItIsPutOnOrMovesOver) {
    World2 world({.deceleration = 1});
    const BallId covered = world.add_ball({.radius = 0.1});
    const BallId reached = world.add_ball({.position = {5, 0}, .radius = 0.1});
    world.add_obstacle({.type = ObstacleType::block,
                        .size = {2, 100},
                        .velocity = {1, 0},
                        .zone = ZoneDef2{.gravity = Vec2{0, 3}}});
    EXPECT_EQ(world.advance(5, {.until_rest = true}).stop, Stop::reached);
    EXPECT_NEAR(world.position(covered).y, 1 + 2, 1e-9);
    EXPECT_NEAR(world.position(reached).y, 1, 1e-9);
}

TEST(Zone, ThatIsASensorReportsTheCentre) {
    World2 world;
    world.add_obstacle({.position = {3, 0}, .radius = 1, .sensor = true, .zone = ZoneDef2{}});
    world.add_ball({.velocity = {1, 0}, .radius = 0.5});
    const auto events = events_in(world, 9, EventType::all);
    ASSERT_THAT(types_of(events),
                testing::ElementsAre(EventType::sensor_enter, EventType::sensor_exit));
    EXPECT_NEAR(events[0].time, 2, 1e-12);
    EXPECT_NEAR(events[1].time, 4, 1e-12);
}

TEST(Water, LetsABallComeToRestAtItsSurface) {
    const ZoneDef2 water{.gravity = Vec2{0, 4}, .drag = 2};
    for (const ObstacleDef2& pond : std::vector<ObstacleDef2>{
             {.type = ObstacleType::plane, .normal = {0, 1}, .zone = water},
             {.type = ObstacleType::block, .position = {0, -5}, .size = {40, 10}, .zone = water},
             {.type = ObstacleType::polygon,
             .points = {{-20, 0}, {0, -9}, {20, 0}},
             .zone = water}}) {
        World2 world({.gravity = {0, -g}, .obstacles = {pond}});
        const BallId ball = world.add_ball({.position = {0, 2}, .velocity = {1, 0}, .radius = 0.3});
        expect_guarantees(world, 12);
        EXPECT_EQ(world.advance(60, {.until_rest = true, .max_work = 20'000}).stop, Stop::rest);
        EXPECT_NEAR(world.position(ball).y, 0, 1e-4);
        // It goes on in the air, and in the water as far as its drag allows.
        EXPECT_GT(world.position(ball).x, std::sqrt(4 / g) + 0.5);

        world.remove_obstacle(world.obstacles()[0]);
        world.advance(1);
        EXPECT_NEAR(world.position(ball).y, -g / 2, 1e-4);
    }
}

TEST(Slopes, ThatMeetInAValleyOrAPitLetTimeMoveOn) {
    World2 world({.deceleration = 0.3});
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
        world.add_obstacle({.type = ObstacleType::block,
                            .position = corner * 5,
                            .size = {10, 10},
                            .zone = ZoneDef2{.gravity = -corner}});
    }
    const BallId ball = world.add_ball({.position = {3, 0.2}, .radius = 0.1});
    EXPECT_EQ(world.advance(40, {.max_work = 200'000}).stop, Stop::reached);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{}, 1e-3));
}

TEST(Zone, NeedsAnInside) {
    World2 world;
    ObstacleDef2 line = bar<2>({0, 0}, {1, 0});
    line.zone.emplace();
    EXPECT_EQ(refused_field([&] { world.add_obstacle(line); }), "zone");
}

TEST(Zones, CountInAPreviewAmongStillBalls) {
    World2 world({.deceleration = 0.5});
    world.add_obstacle({.position = {30, 0}, .radius = 1, .zone = ZoneDef2{.deceleration = 3}});
    const auto legs = world.preview_shot({.velocity = {std::sqrt(50), 0}, .radius = 0.1},
                                         {.duration = 30, .others_still = true});
    EXPECT_NEAR(legs.back().position.x, 2 + (50 - 12), 1e-9);
}

} // namespace
} // namespace carom::test
