// Force chains, shaking, heat, wells, shear, and balls that come and go.
#include "draw/film/palette.hpp"
#include "draw/stages.hpp"

#include <gtest/gtest.h>

namespace carom::test {
namespace {

draw::Stage box_with(const std::string& keys, const std::string& box_keys = "") {
    return stage_of(R"({"box": {"min": [0, 0], "max": [16, 9])" + box_keys + "}, " + keys + "}");
}

/// The widths of the force chains, from the lowest up.
std::vector<double> chain_widths(const draw::Stage& stage) {
    const Shot plain(stage);
    const Shot chained(stage, {.force_chains = true}, {1280, 720});
    std::vector<draw::Flat> lines = chained.picture.in_front;
    lines.resize(chained.state.loads.size());
    std::ranges::sort(lines, std::greater{}, [](const draw::Flat& line) {
        return line.corners[0][1] + line.corners[1][1];
    });
    EXPECT_TRUE(plain.state.loads.empty());
    std::vector<double> widths;
    widths.reserve(lines.size());
    for (const draw::Flat& line : lines) widths.push_back(line.outset);
    return widths;
}

TEST(ForceChains, AreAsWideAsTheWeightThatEachContactOfAStackBears) {
    draw::Stage stage = box_with(R"("gravity": [0, -10], "restitution": 0, "balls": [
        {"position": [8, 1], "radius": 1}, {"position": [8, 3], "radius": 1},
        {"position": [8, 5], "radius": 1}])");
    stage.advance_to(2);
    const std::vector<double> widths = chain_widths(stage);
    ASSERT_EQ(widths.size(), 3U);
    EXPECT_NEAR(widths[0] / widths[2], 3, 0.03);
    EXPECT_NEAR(widths[1] / widths[2], 2, 0.02);
    const Shot shot(stage, {.force_chains = true}, {640, 360});
    EXPECT_GT(shot.at({8, 2.5, 0}).red, 180);
    EXPECT_LT(shot.at({8.5, 2.5, 0}).red, 80);
}

TEST(ForceChains, ShowThroughTheSpheresOfAStackInSpace) {
    draw::Stage stage = stage_of(R"({"box": {"min": [0, 0, 0], "max": [4, 5, 4]},
        "gravity": [0, -10, 0], "restitution": 0, "balls": [
        {"position": [2, 1, 2], "radius": 1}, {"position": [2, 3, 2], "radius": 1}]})");
    stage.advance_to(2);
    EXPECT_LT(Shot(stage, {}, {640, 360}).at({2, 2.6, 2}).red, 120);
    EXPECT_GT(Shot(stage, {.force_chains = true}, {640, 360}).at({2, 2.6, 2}).red, 180);
}

TEST(ForceChains, CrossAPeriodicSideAndNotTheBox) {
    draw::Stage stage = box_with(R"("restitution": 0, "balls": [
        {"position": [0.8, 4], "radius": 1, "force": [-5, 0]},
        {"position": [14.8, 4], "radius": 1, "force": [5, 0]}])",
                                 R"(, "periodic": [true, false])");
    stage.advance_to(1);
    const Shot shot(stage, {.force_chains = true}, {640, 360});
    EXPECT_GT(shot.at({0.4, 4, 0}).red, 180);
    EXPECT_GT(shot.at({15.4, 4, 0}).red, 180);
    EXPECT_LT(shot.at({8.3, 4, 0}).red, 80);
}

TEST(Oscillation, IsDrawnWhereItIsAndStaysInViewWithNoBox) {
    draw::Stage stage = stage_of(R"({"balls": [], "obstacles": [{"type": "chain", "radius": 0.4,
        "points": [[0, 0], [2, 0]], "oscillation": {"amplitude": [0, 5], "period": 4}}]})");
    const draw::Projection first = Shot(stage).view;
    for (const double y : {5, -5})
        EXPECT_TRUE(first.viewport().contains(first.of({1, y, 0}).pixel));
    stage.advance_to(1);
    const Shot shot(stage);
    EXPECT_EQ(shot.at({1, 5, 0}), draw::color::machine);
    EXPECT_NE(shot.at({1, 0, 0}), draw::color::machine);
}

TEST(Heat, ColoursTheHottestSurfaceRedAndTheColdestBlue) {
    const Shot shot(box_with(R"("balls": [], "obstacles": [
        {"type": "chain", "points": [[2, 2], [2, 7]], "radius": 0.4, "temperature": 1},
        {"type": "chain", "points": [[9, 2], [9, 7]], "radius": 0.4, "temperature": 5}])",
                             R"(, "temperature": 5)"));
    EXPECT_EQ(shot.at({2, 4, 0}), draw::color::cold);
    EXPECT_EQ(shot.at({9, 4, 0}), draw::color::hot);
    EXPECT_TRUE(is_red(shot.at({16.07, 4, 0})));
}

TEST(Wells, HaveAHaloAsFarAsTheirRange) {
    const std::string ball = R"("balls": [{"position": [8, 4.5], "radius": 1}])";
    const Shot plain(box_with(ball));
    const Shot haloed(box_with(ball + R"(, "well": {"range": 2.5, "depth": 1})"));
    EXPECT_GT(haloed.at({10.35, 4.5, 0}).blue, plain.at({10.35, 4.5, 0}).blue + 10);
    EXPECT_EQ(haloed.at({10.65, 4.5, 0}), plain.at({10.65, 4.5, 0}));
}

TEST(Shear, ShowsABallThatCrossesTheTopWhereItComesInAtTheBottom) {
    draw::Stage stage = box_with(
        R"("balls": [{"position": [4, 8], "velocity": [0, 1], "radius": 0.5, "color": "#ff0000"}])",
        R"(, "periodic": [true, true], "shear_rate": 1)");
    stage.advance_to(0.999);
    const Shot before(stage);
    stage.advance_to(1.001);
    const Vec3 arrived = stage.state().balls.at(0).position;
    ASSERT_LT(arrived.y, 0.01);
    EXPECT_TRUE(is_red(before.at(arrived + Vec3{0, 0.25, 0})));
}

/// They take turns, and each ball is gone before the next comes.
const std::string two_sources = R"({"balls": [],
    "obstacles": [{"type": "pocket", "position": [0, 0], "radius": 1, "removes": true}],
    "sources": [
        {"ball": {"radius": 0.3, "velocity": [20, 0], "color": "#ff0000", "name": "red"},
         "min": [-4, 0], "max": [-4, 0], "rate": 1},
        {"ball": {"radius": 0.3, "velocity": [-20, 0], "color": "#0000ff"},
         "min": [4, 0], "max": [4, 0], "rate": 0.4}]})";

TEST(Sources, GiveTheirColoursToBallsThatTakeTheSameSlot) {
    draw::Stage stage = stage_of(two_sources);
    stage.advance_to(2.05);
    const Shot red(stage);
    stage.advance_to(2.55);
    const Shot blue(stage);
    EXPECT_TRUE(is_red(red.at({-3, 0, 0})));
    EXPECT_TRUE(is_blue(blue.at({3, 0, 0})));
    EXPECT_EQ(red.state.balls.at(0).id.index, blue.state.balls.at(0).id.index);
}

TEST(Sources, GiveAWorldWithNoBallsItsViewItsScalesAndItsPalette) {
    const draw::Stage stage = stage_of(two_sources);
    const Shot shot(stage);
    EXPECT_EQ(stage.scales().radius, 0.3);
    EXPECT_EQ(stage.scales().speed, 20);
    for (const double x : {-4.3, 4.3})
        EXPECT_TRUE(shot.view.viewport().contains(shot.view.of({x, 0, 0}).pixel));
    const auto is_pure_red = [](draw::Rgba color) { return is_red(color) && color.green < 60; };
    EXPECT_TRUE(
        std::ranges::any_of(draw::choose_palette(shot.image, shot.state, {}, 64), is_pure_red));
}

} // namespace
} // namespace carom::test
