#include "draw/table.hpp"
#include "stages.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace carom::test {
namespace {

namespace color = draw::color;

/// In a box of 16 by 9, with a red ball that has the given keys.
draw::Stage stage_with(const std::string& obstacles, const std::string& ball) {
    return stage_of(R"({"box": {"min": [0, 0], "max": [16, 9]}, "obstacles": [)" + obstacles +
                    R"(], "balls": [{"color": "#ff0000", "radius": 0.5, )" + ball + "}]}");
}

draw::Rgba seen_at(draw::Stage& stage, double time, Vec3 point) {
    stage.advance_to(time);
    return Shot(stage).at(point);
}

const std::string aside = R"("position": [1, 1])";
const std::string heading_right = R"("position": [4, 4.5], "velocity": [2, 0])";

TEST(ObstaclePictures, AChainIsShownWhereItHasTurnedTo) {
    draw::Stage stage = stage_with(
        R"({"type": "chain", "points": [[8, 4], [12, 4]], "radius": 0.3, "angular_velocity": 1})",
        aside);
    EXPECT_EQ(seen_at(stage, 0, {11, 4, 0}), color::machine);
    EXPECT_NE(seen_at(stage, std::numbers::pi / 2, {11, 4, 0}), color::machine);
    EXPECT_EQ(Shot(stage).at({8, 7, 0}), color::machine);
}

TEST(ObstaclePictures, InSpaceARodMovesAndStaysInView) {
    draw::Stage stage = stage_of(R"({"balls": [{"position": [0, 0, 1], "radius": 0.1}], "obstacles":
        [{"type": "chain", "points": [[0, 0, 0], [4, 0, 0]], "radius": 0.3,
          "angular_velocity": [0, 0, 1]}]})");
    EXPECT_LT(draw::bounds_of(stage.state()).min.x, -4.3);
    const auto is_yellow = [](draw::Rgba pixel) { return pixel.red > pixel.blue + 40; };
    EXPECT_FALSE(is_yellow(seen_at(stage, 0, {-3, 0, 0})));
    EXPECT_TRUE(is_yellow(seen_at(stage, std::numbers::pi, {-3, 0, 0})));
}

TEST(ObstaclePictures, ABumperAndASensorLightUpForAMomentWhenABallComes) {
    for (const std::string key : {R"("kick": 0.1)", R"("sensor": true)"}) {
        draw::Stage stage = stage_with(
            R"({"type": "peg", "position": [8, 4.5], "radius": 1.5, )" + key + "}", heading_right);
        const Vec3 inside{8, 5.1, 0};
        const draw::Rgba before = seen_at(stage, 0.99, inside);
        EXPECT_GT(seen_at(stage, 1.01, inside).green, before.green + 50) << key;
        EXPECT_EQ(seen_at(stage, 1.5, inside), before) << key;
    }
}

TEST(ObstaclePictures, APocketedBallSinksOutOfSight) {
    draw::Stage stage =
        stage_with(R"({"type": "pocket", "position": [8, 4.5], "radius": 1})", heading_right);
    EXPECT_TRUE(is_red(seen_at(stage, 1.51, {7.2, 4.5, 0})));
    EXPECT_EQ(seen_at(stage, 2, {7.2, 4.5, 0}), color::hole);
    EXPECT_EQ(Shot(stage).at({8, 4.5, 0}), color::hole);
}

TEST(ObstaclePictures, ABallIsShownAtTheSizeThatItHasGrownTo) {
    draw::Stage stage = stage_with("", R"("position": [8, 4.5], "growth": 1, "final_radius": 2)");
    EXPECT_FALSE(is_red(seen_at(stage, 0, {7, 4.5, 0})));
    EXPECT_TRUE(is_red(seen_at(stage, 1, {7, 4.5, 0})));
}

TEST(ObstaclePictures, AClosedChainIsSolidUnlessItHoldsABall) {
    const std::string hook = R"({"type": "chain", "closed": true,
        "points": [[3, 2], [13, 2], [13, 8], [10, 8], [10, 6], [3, 6]]})";
    const Shot solid(stage_with(hook, aside));
    EXPECT_EQ(solid.at({12, 7, 0}), color::solid);
    EXPECT_EQ(solid.at({4, 3, 0}), color::solid);
    EXPECT_NE(solid.at({9, 6.5, 0}), color::solid);
    EXPECT_NE(Shot(stage_with(hook, heading_right)).at({12, 7, 0}), color::solid);
}

draw::Stage table_with(const std::string& ball) {
    return stage_of(R"({"box": {"min": [0, 0], "max": [2, 1]}, "cloth": {}, "obstacles":
        [{"type": "pocket", "position": [2, 1], "radius": 0.08}], "balls":
        [{"position": [1, 0.5], "radius": 0.04, "color": "#ff0000", )" +
                    ball + "}]}");
}

TEST(TablePictures, ShowClothCushionsRailsPocketsAndTheBallsThatTheyTook) {
    const Shot shot(table_with(R"("pocketed": true)"), {}, {640, 360});
    EXPECT_EQ(shot.at({1, 0.5, 0}), color::cloth);
    EXPECT_EQ(shot.at({0.6, -0.03, 0}), color::cushion);
    EXPECT_EQ(shot.at({0.6, -0.12, 0}), color::wood);
    EXPECT_EQ(shot.at({2, 1, 0}), color::hole);
    const draw::Table table = draw::table_of(shot.state).value_or(draw::Table{});
    EXPECT_TRUE(is_red(shot.at(table.place_in_tray(0, 1) + Vec3{-0.025, 0, 0})));
}

TEST(TablePictures, SpinShowsOnEveryKindOfBall) {
    std::vector<draw::Image> kinds;
    for (const std::string name : {"cue", "3", "11"}) {
        draw::Stage stage = table_with(R"("angular_velocity": 10, "name": ")" + name + '"');
        const draw::Image before = Shot(stage, {}, {640, 360}).image;
        stage.advance_to(0.1);
        EXPECT_GT(share_unlike(before, Shot(stage, {}, {640, 360}).image, 40), 2e-5) << name;
        for (const draw::Image& other : kinds) EXPECT_GT(share_unlike(before, other, 40), 2e-5);
        kinds.push_back(before);
    }
}

} // namespace
} // namespace carom::test
