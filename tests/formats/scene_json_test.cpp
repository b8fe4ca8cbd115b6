#include "scene_text.hpp"

#include <bit>
#include <cmath>
#include <random>

namespace carom::formats {
namespace {

const char* const every_key = R"({
  "version": 2,
  "description": "All \"keys\"",
  "dimensions": 2,
  "time": 1.5,
  "duration": 4,
  "box": {"min": [0, -1], "max": [16, 9], "periodic": [true, false], "restitution": 0.75},
  "gravity": [0, -9.81],
  "timeline": [{"time": 5, "gravity": [-9.81, 0]}],
  "restitution": 0.5,
  "balls": [
    {"position": [2, 5], "velocity": [3, 0], "radius": 0.5, "mass": 8, "restitution": 0.25},
    {"position": [6, 5], "velocity": [0, 0], "radius": 1, "mass": 4, "color": "#e8402a", "name": "球\n"}
  ]
}
)";

TEST(SceneJson, ReadsEveryKey) {
    const Scene<2> scene = read<2>(every_key);
    const Box2 box = scene.world.box.value_or(Box2{});
    EXPECT_EQ(scene.description, "All \"keys\"");
    EXPECT_EQ(scene.world.time, 1.5);
    EXPECT_EQ(scene.duration, 4);
    EXPECT_EQ(box.min, Vec2(0, -1));
    EXPECT_EQ(box.max, Vec2(16, 9));
    EXPECT_EQ(box.periodic, (std::array{true, false}));
    EXPECT_EQ(box.restitution, 0.75);
    EXPECT_EQ(scene.world.gravity, Vec2(0, -9.81));
    EXPECT_EQ(scene.world.timeline.at(0).time, 5);
    EXPECT_EQ(scene.world.timeline.at(0).gravity, Vec2(-9.81, 0));
    EXPECT_EQ(scene.world.restitution, 0.5);
    ASSERT_EQ(scene.balls.size(), 2U);
    EXPECT_EQ(scene.balls[0].position, Vec2(2, 5));
    EXPECT_EQ(scene.balls[0].velocity, Vec2(3, 0));
    EXPECT_EQ(scene.balls[0].radius, 0.5);
    EXPECT_EQ(scene.balls[0].mass, 8);
    EXPECT_EQ(scene.balls[0].restitution, 0.25);
    EXPECT_EQ(scene.labels.get(0).color, std::nullopt);
    EXPECT_EQ(scene.labels.get(1).color, (Color{0xe8, 0x40, 0x2a}));
    EXPECT_EQ(scene.labels.get(1).name, "球\n");
}

TEST(SceneJson, WritesEveryKeyBack) { EXPECT_EQ(written(read<2>(every_key)), every_key); }

const char* const contact_keys = R"({
  "version": 2,
  "dimensions": 2,
  "time": 0,
  "duration": 10,
  "box": {"min": [0, 0], "max": [16, 9], "periodic": [false, false], "friction": 0.125},
  "gravity": [0, 0],
  "restitution": 1,
  "friction": 0.25,
  "rolling_resistance": 0,
  "deceleration": 2,
  "rest": {"tick": 0.01, "speed": 0.5, "sleep": false},
  "obstacles": [
    {"type": "peg", "position": [9, 2], "radius": 0.5, "restitution": 0.75, "friction": 0},
    {"type": "plane", "position": [0, 1], "normal": [0, 2]},
    {"type": "chain", "points": [[12, 2], [14, 2], [13, 3]], "closed": true, "radius": 0.25},
    {"type": "bowl", "position": [8, 4], "radius": 30}
  ],
  "balls": [
    {"position": [2, 5], "velocity": [0, 0], "radius": 1, "mass": 1, "friction": 0.5, "angular_velocity": -3},
    {"position": [5, 5], "velocity": [0, 0], "radius": 1, "mass": 1, "angular_velocity": [1, 2, 3]},
    {"position": [8, 5], "velocity": [0, 0], "radius": 1, "mass": 1, "inertia": 0.5, "asleep": true}
  ]
}
)";

TEST(SceneJson, ReadsFrictionSpinAndRest) {
    const Scene<2> scene = read<2>(contact_keys);
    EXPECT_EQ(scene.world.box.value_or(Box2{}).friction, 0.125);
    EXPECT_EQ(scene.world.friction, 0.25);
    EXPECT_EQ(scene.world.rolling_resistance, 0);
    EXPECT_EQ(scene.world.deceleration, 2);
    EXPECT_EQ(scene.world.rest, (RestDef{.tick = 0.01, .speed = 0.5, .sleep = false}));
    EXPECT_EQ(scene.balls.at(0).friction, 0.5);
    EXPECT_EQ(scene.balls.at(0).angular_velocity, Vec3(0, 0, -3));
    EXPECT_EQ(scene.balls.at(1).angular_velocity, Vec3(1, 2, 3));
    EXPECT_EQ(scene.balls.at(2).inertia, 0.5);
    EXPECT_TRUE(scene.balls.at(2).asleep);
}

TEST(SceneJson, ReadsEachTypeOfObstacle) {
    const std::vector<ObstacleDef2> obstacles = read<2>(contact_keys).world.obstacles;
    ASSERT_EQ(obstacles.size(), 4U);
    EXPECT_EQ(obstacles[0].type, ObstacleType::peg);
    EXPECT_EQ(obstacles[0].position, Vec2(9, 2));
    EXPECT_EQ(obstacles[0].restitution, 0.75);
    EXPECT_EQ(obstacles[0].friction, 0);
    EXPECT_EQ(obstacles[1].type, ObstacleType::plane);
    EXPECT_EQ(obstacles[1].normal, Vec2(0, 2));
    EXPECT_EQ(obstacles[2].type, ObstacleType::chain);
    EXPECT_EQ(obstacles[2].points, (std::vector<Vec2>{{12, 2}, {14, 2}, {13, 3}}));
    EXPECT_TRUE(obstacles[2].closed);
    EXPECT_EQ(obstacles[3].type, ObstacleType::bowl);
    EXPECT_EQ(obstacles[3].radius, 30);
}

TEST(SceneJson, WritesContactKeysBackOnlyWhereTheyAreNotDefaults) {
    EXPECT_EQ(written(read<2>(contact_keys)), contact_keys);
}

TEST(SceneJson, NeedsOnlyPositionsAndRadii) {
    const Scene<3> scene = read<3>(R"({"balls": [{"position": [1, 2, 3], "radius": 2}]})");
    EXPECT_FALSE(scene.world.box.has_value());
    EXPECT_EQ(scene.world.gravity, Vec3());
    EXPECT_EQ(scene.world.restitution, 1);
    EXPECT_EQ(scene.world.time, 0);
    EXPECT_EQ(scene.duration, 10);
    EXPECT_EQ(scene.balls.at(0).velocity, Vec3());
    EXPECT_EQ(scene.balls.at(0).mass, 1);
}

TEST(SceneJson, TakesKeysInAnyOrder) {
    const Scene<3> scene = read<3>(R"({"balls": [{"radius": 1, "color": "#F80",
        "position": [1, 1, 1]}], "dimensions": 3, "box": {"max": [4, 4, 4], "min": [0, 0, 0]}})");
    EXPECT_TRUE(scene.world.box.has_value());
    EXPECT_EQ(scene.labels.get(0).color, (Color{0xff, 0x88, 0x00}));
}

TEST(SceneJson, KnowsItsDimensionsWithoutBalls) {
    EXPECT_NO_THROW(read<2>(R"({"balls": []})"));
    EXPECT_NO_THROW(read<3>(R"({"balls": [], "gravity": [0, 0, -1]})"));
    EXPECT_NO_THROW(read<3>(written(Scene<3>{})));
    EXPECT_NO_THROW(read<3>(R"({"balls": [], "obstacles": [
        {"type": "chain", "points": [[0, 0, 0], [1, 1, 1]]}]})"));
}

TEST(SceneJson, TakesAnOverlapOfFivePercentAsTouching) {
    EXPECT_NO_THROW(read<2>(R"({"box": {"min": [-0.475, -9], "max": [9, 9]}, "balls": [
        {"position": [0, 0], "radius": 0.5}, {"position": [0.975, 0], "radius": 0.5}]})"));
}

TEST(SceneJson, ReadsBackTheSameDoubles) {
    std::vector<double> numbers{-0.0, 0.1, 1e22, 9007199254740994.0, -1.8446744073709552e19};
    std::mt19937_64 bits(1);
    for (int exponent = -130; exponent < 20; ++exponent) {
        numbers.push_back(std::ldexp(static_cast<double>(bits() >> 11U), exponent));
    }
    Scene<2> scene;
    for (const double number : numbers) {
        scene.balls.push_back({{3 * scene.balls.size(), 0}, {number, 0}, 1});
    }
    const Scene<2> copy = read<2>(written(scene));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        EXPECT_EQ(std::bit_cast<std::uint64_t>(copy.balls.at(i).velocity.x),
                  std::bit_cast<std::uint64_t>(numbers[i]));
    }
}

TEST(LiveScene, IsWrittenWithThePresentGravityAndTheChangesToCome) {
    LiveScene<2> live(read<2>(R"({"gravity": [0, -2], "timeline": [
        {"time": 3, "gravity": [3, 0]}, {"time": 1, "gravity": [4, 0]}],
        "balls": [{"position": [0, 0], "radius": 1, "restitution": 0.5, "name": "a"}]})"));
    live.world().advance_to(2);
    const Scene<2> later = read<2>(written(live));
    EXPECT_EQ(later.world.time, 2);
    EXPECT_EQ(later.world.gravity, Vec2(4, 0));
    ASSERT_EQ(later.world.timeline.size(), 1U);
    EXPECT_EQ(later.world.timeline[0].time, 3);
    EXPECT_EQ(later.balls.at(0).position, Vec2(2, -3));
    EXPECT_EQ(later.balls.at(0).velocity, Vec2(4, -2));
    EXPECT_EQ(later.balls.at(0).restitution, 0.5);
    EXPECT_EQ(later.labels.get(0).name, "a");
}

TEST(LiveScene, IsWrittenWithItsEditsAndEachLabelOnItsBall) {
    LiveScene<2> live(read<2>(R"({"obstacles": [{"type": "peg", "position": [0, 9], "radius": 1}],
        "balls": [{"position": [0, 0], "radius": 1, "name": "gone"},
                  {"position": [3, 0], "radius": 1, "name": "replaced"},
                  {"position": [6, 0], "radius": 1, "name": "kept"}]})"));
    World2& world = live.world();
    const std::vector<BallId> balls = world.balls();
    world.remove_ball(balls[1]);
    live.add_ball({.position = {9, 0}, .radius = 2});
    world.remove_ball(balls[0]);
    world.remove_obstacle(world.obstacles().at(0));
    world.add_obstacle({.type = ObstacleType::bowl, .radius = 50});
    world.set_friction(0.5);

    const Scene<2> saved = read<2>(written(live));
    ASSERT_EQ(saved.balls.size(), 2U);
    EXPECT_EQ(saved.balls[0].radius, 2);
    EXPECT_EQ(saved.labels.get(0).name, "");
    EXPECT_EQ(saved.labels.get(1).name, "kept");
    ASSERT_EQ(saved.world.obstacles.size(), 1U);
    EXPECT_EQ(saved.world.obstacles[0].type, ObstacleType::bowl);
    EXPECT_EQ(saved.world.friction, 0.5);
}

TEST(LiveScene, IsWrittenWithOnlyTheRestValuesThatWereSet) {
    LiveScene<2> live(read<2>(
        R"({"gravity": [0, -2], "rest": {"speed": 3}, "balls": [{"position": [0, 0], "radius": 1}]})"));
    live.world().advance_to(1);
    EXPECT_EQ(read<2>(written(live)).world.rest, RestDef{.speed = 3});
}

TEST(LiveScene, AllowsOverlapInItsFileOnlyWhileOneIsTooDeepToRead) {
    LiveScene<2> live(read<2>(R"({"balls": [{"position": [0, 0], "radius": 1}]})"));
    live.add_ball({.position = {1, 0}, .velocity = {1, 0}, .radius = 1});
    LiveScene<2> crushed(read<2>(written(live)));
    EXPECT_EQ(crushed.world().max_overlap(), 1);
    crushed.world().advance_to(2);
    EXPECT_FALSE(read<2>(written(crushed)).allow_overlap);
}

} // namespace
} // namespace carom::formats
