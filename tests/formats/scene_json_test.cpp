#include "formats/scene_json.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>
#include <sstream>

namespace carom::formats {
namespace {

template <int D> Scene<D> read(const std::string& text) {
    std::istringstream in(text);
    return std::get<Scene<D>>(read_scene_json(in, "scene.json"));
}

std::string written(const auto& scene) {
    std::ostringstream out;
    write_scene_json(out, scene);
    return out.str();
}

const char* const every_key = R"({
  "version": 1,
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

} // namespace
} // namespace carom::formats
