#include "support/events.hpp"
#include "support/rough_scenes.hpp"

namespace carom::test {
namespace {

constexpr EventType crossings = EventType::sensor_enter | EventType::sensor_exit;
using testing::ElementsAre;

template <int D> ObstacleDef<D> as_sensor(ObstacleDef<D> obstacle) {
    obstacle.sensor = true;
    return obstacle;
}

TEST(Sensor, GivesOneEntryAndOneExitForABallAtAMillion) {
    for (const double start : {0.0, 100.0}) {
        World2 world;
        const ObstacleId sensor = world.add_obstacle(as_sensor(bar<2>({0, -1}, {0, 1})));
        const BallId ball = world.add_ball(
            {.position = {-5 - 1e6 * start, 0}, .velocity = {1e6, 0}, .radius = 0.5});
        const auto events = events_in(world, start + 1, EventType::all);
        ASSERT_THAT(types_of(events), ElementsAre(EventType::sensor_enter, EventType::sensor_exit));
        EXPECT_NEAR(events[0].time, start + 4.5e-6, 1e-18 + 1e-14 * start);
        EXPECT_NEAR(events[1].time, start + 5.5e-6, 1e-18 + 1e-14 * start);
        EXPECT_EQ(events[0].other.obstacle, sensor);
        EXPECT_EQ(events[1].ball, ball);
    }
}

TEST(Sensor, OfEachShapeIsCrossedByAFallingBallWhenTheFormulaSays) {
    const auto fall = [](double height) { return std::sqrt(2 * height / g); };
    World3 world({.gravity = {0, 0, -g}});
    world.add_obstacle({.position = {0, 0, -3}, .radius = 1, .sensor = true});
    world.add_obstacle({.type = ObstacleType::bowl, .radius = 6, .sensor = true});
    world.add_obstacle(
        {.type = ObstacleType::plane, .position = {0, 0, -9}, .normal = {0, 0, 1}, .sensor = true});
    world.add_ball({.radius = 0.5});
    const auto events = events_in(world, 10, crossings);
    ASSERT_EQ(events.size(), 4);
    const std::array heights{1.5, 4.5, 5.5, 8.5};
    for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(events[i].time, fall(heights[i]), 1e-13);
}

TEST(Sensor, ThatIsAChainCountsAsOneThing) {
    World2 world({.obstacles = {{.type = ObstacleType::chain,
                                 .points = {{0, 0}, {1, 0}, {2, 0.1}, {3, 0}},
                                 .sensor = true}}});
    world.add_ball({.position = {-2, 0}, .velocity = {1, 0}, .radius = 0.5});
    const auto events = events_in(world, 10, crossings);
    ASSERT_EQ(events.size(), 2);
    EXPECT_NEAR(events[1].time, 5.5, 1e-13);
}

TEST(Sensor, NoticesBallsThatStartInItOrArePutElsewhere) {
    World2 world;
    const ObstacleId sensor = world.add_obstacle(
        as_sensor<2>({.type = ObstacleType::chain, .points = {{0, 0}, {9, 0}, {9, 9}}}));
    const BallId ball = world.add_ball({.position = {9, 5}, .radius = 0.5});
    EXPECT_THAT(types_of(events_in(world, 1, crossings)), ElementsAre(EventType::sensor_enter));
    world.set_position(ball, {2, 0});
    EXPECT_THAT(events_in(world, 1, crossings), testing::IsEmpty());
    world.set_position(ball, {9, 5});
    EXPECT_THAT(events_in(world, 1, crossings), testing::IsEmpty());
    world.set_obstacle(sensor, {.position = {50, 0}, .radius = 1, .sensor = true});
    EXPECT_THAT(types_of(events_in(world, 1, crossings)), ElementsAre(EventType::sensor_exit));
}

TEST(Sensor, ThatTurnsSweepsOverABallOnceATurn) {
    World2 world({.obstacles = {{.type = ObstacleType::chain,
                                 .points = {{0, 0}, {3, 0}},
                                 .angular_velocity = {0, 0, 1},
                                 .sensor = true}}});
    world.add_ball({.position = {0, 2}, .radius = 1});
    const auto events = events_in(world, 19, crossings);
    ASSERT_EQ(events.size(), 6);
    EXPECT_NEAR(events[4].time, std::numbers::pi * (4 + 1.0 / 3), 1e-12);
    EXPECT_NEAR(events[5].time, std::numbers::pi * (4 + 2.0 / 3), 1e-12);
}

TEST(Sensors, ChangeNoBitAndAgreeWithWhereTheBallsAre) {
    std::size_t seen = 0;
    for (int seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const TestScene<2> scene = rough_scene<2>(seed, 30);
        if (scene.balls.empty()) continue;
        Running<2> bare(scene);
        Running<2> watched(scene);
        Random random(seed);
        const ObstacleId sensor = watched.world.add_obstacle(as_sensor(
            random_obstacle(random, scene.world.box.value_or(Box2{}), scene.balls[0].radius * 9)));
        if (random.chance(0.5))
            watched.world.set_motion(sensor, {.velocity = scene.balls[0].velocity});
        std::vector<bool> inside(scene.balls.size());
        for (const Event2& event : events_in(watched.world, 1.5, crossings)) {
            ASSERT_EQ(inside[event.ball.index], event.type == EventType::sensor_exit);
            inside[event.ball.index] = !inside[event.ball.index];
            ++seen;
        }
        bare.world.advance(1.5);
        ASSERT_EQ(watched.world.hash(), bare.world.hash());
        for (const BallId ball : watched.ids) {
            const auto found = watched.world.overlapping(
                watched.world.position(ball), watched.world.ball(ball).radius, {.sensors = true});
            ASSERT_EQ(std::count(found.begin(), found.end(),
                                 Thing{.kind = Kind::obstacle, .obstacle = sensor}),
                      inside[ball.index]);
        }
    }
    EXPECT_GT(seen, 100);
}

TEST(Pocket, TakesABallWhoseCentreEntersIt) {
    World2 world({.obstacles = {{.type = ObstacleType::pocket, .position = {5, 0}, .radius = 1}}});
    const BallId first = world.add_ball({.velocity = {1, 0}, .radius = 0.5});
    world.add_ball({.position = {-2, 0}, .velocity = {1, 0}, .radius = 0.5});
    const BallId grazing =
        world.add_ball({.position = {0, 1.1}, .velocity = {1, 0}, .radius = 0.5});
    const auto events = events_in(world, 10, EventType::all);
    ASSERT_THAT(types_of(events), ElementsAre(EventType::pocket, EventType::pocket));
    EXPECT_NEAR(events[1].time, 6, 1e-14);
    EXPECT_TRUE(world.ball(first).pocketed);
    EXPECT_FALSE(world.ball(grazing).pocketed);
    EXPECT_EQ(world.position(first), (Vec2{5, 0}));
    EXPECT_EQ(world.max_overlap(), 0);
    EXPECT_THROW(world.push(first, {1, 0}), Error);
    world.set_ball(first, {.position = {0, 5}, .velocity = {0, 1}, .radius = 0.5});
    world.advance(1);
    EXPECT_EQ(world.position(first), (Vec2{0, 6}));
}

} // namespace
} // namespace carom::test
