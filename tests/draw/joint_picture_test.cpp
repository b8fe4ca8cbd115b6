// Joints, zones, attractors, hinges and sliders, in pictures and in the camera's frame.
#include "draw/wires.hpp"
#include "stages.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace carom::test {
namespace {

constexpr draw::Size large{640, 360};

/// In a box of 16 by 9, with a red ball at (10, 6) that gravity leaves alone.
draw::Stage room_with(const std::string& keys) {
    return stage_of(R"({"box": {"min": [0, 0], "max": [16, 9]}, "gravity": [0, -1], "balls":
        [{"position": [10, 6], "radius": 0.5, "color": "#ff0000", "gravity_scale": 0}], )" +
                    keys + "}");
}

bool shows_at(const Shot& shot, Vec3 point, draw::Rgba color) {
    return difference(shot.at(point), color) < 70;
}

/// Whether the first camera shows every ball at each of many times.
bool keeps_in_view(draw::Stage stage, double duration) {
    const draw::Projection view({stage.state(), false}, {{}, {400, 400}});
    for (int step = 0; step <= 100; ++step) {
        stage.advance_to(duration * step / 100);
        for (const draw::Ball& ball : stage.state().balls) {
            const draw::Projected seen = view.of(ball.position);
            if (!view.viewport().contains(seen.pixel, -ball.radius * seen.scale)) return false;
        }
    }
    return true;
}

TEST(JointPictures, ASlackRopeSagsAsAParabolaOfItsLength) {
    const double one_deep = 2 * (std::numbers::sqrt2 + std::asinh(1));
    const auto rope_of = [](double length) {
        return Shot(
            room_with(R"("joints": [{"type": "rope", "a": 0, "anchor": [6, 6], "length": )" +
                      std::to_string(length) + "}]"),
            {}, large);
    };
    const Shot slack = rope_of(one_deep);
    EXPECT_TRUE(shows_at(slack, {8, 5, 0}, draw::color::rope));
    EXPECT_FALSE(shows_at(slack, {8, 6, 0}, draw::color::rope));
    EXPECT_TRUE(shows_at(rope_of(4), {8, 6, 0}, draw::color::rope));
    EXPECT_EQ(slack.at({6, 6, 0}), draw::color::ink);
}

TEST(JointPictures, ASpringKeepsItsTurnsAsItStretches) {
    draw::Stage stage = room_with(
        R"("joints": [{"type": "spring", "a": 0, "anchor": [6, 6], "length": 3, "stiffness": 1}])");
    const auto coil = [&] {
        const Shot shot(stage);
        return draw::wires_of(shot.state, shot.view).at(0).path;
    };
    const draw::Path stretched = coil();
    stage.advance_to(std::numbers::pi);
    EXPECT_NEAR(stretched.front().x, 9.5, 1e-9);
    EXPECT_NEAR(coil().front().x, 7.5, 1e-2);
    EXPECT_EQ(coil().size(), stretched.size());
    EXPECT_NEAR(std::ranges::max(stretched, {}, &Vec3::y).y, 6.25, 1e-9);
}

TEST(JointPictures, InSpaceARodPassesBeforeAFarBallAndBehindANearOne) {
    for (const int side : {-1, 1}) {
        draw::Stage stage = stage_of(R"({"box": {"min": [-4, -4, -4], "max": [4, 4, 4]},
            "balls": [{"position": [3, 0, 0], "radius": 0.2}],
            "joints": [{"type": "rod", "a": 0, "anchor": [-3, 0, 0]}]})");
        const draw::Projection view = Shot(stage).view;
        const Vec3 place = draw::cross(view.right(), view.up()) * (2.0 * side);
        stage.set_color(stage.add_ball({.position = place, .radius = 1}), {255, 0, 0});
        const draw::Rgba middle = Shot(stage, {}, large).at({});
        EXPECT_EQ(middle.red > 2 * middle.green, side == 1);
    }
}

TEST(ZonePictures, AZoneIsTintedByWhatItDoesAndLiesUnderBallsAndObstacles) {
    const auto with_zone = [](const std::string& zone) {
        return Shot(
            room_with(R"("obstacles": [{"type": "block", "position": [6, 6], "size": [1, 1]},
            {"type": "block", "position": [8, 5], "size": [8, 5], "zone": {)" +
                      zone + "}}]"));
    };
    std::vector<Shot> shots;
    for (const std::string zone : {R"("deceleration": 5)", R"("drag": 1)", R"("gravity": [1, 0])",
                                   R"("wind": [1, 0], "drag": 1)"}) {
        const Shot shot = with_zone(zone);
        EXPECT_TRUE(is_red(shot.at({10, 6, 0}))) << zone;
        EXPECT_EQ(shot.at({6, 6, 0}), draw::color::solid) << zone;
        EXPECT_GT(difference(shot.at({4.3, 2.8, 0}), shot.at({3.3, 2.8, 0})), 20) << zone;
        for (const Shot& other : shots)
            EXPECT_GT(share_unlike(shot.image, other.image, 12), 0.15) << zone;
        shots.push_back(shot);
    }
}

TEST(ZonePictures, InSpaceABallShowsThroughAZone) {
    const Shot shot(stage_of(
        R"({"balls": [{"position": [0, 0, 0], "radius": 1, "color": "#ff0000"}], "obstacles":
        [{"type": "block", "position": [0, 0, 0], "size": [5, 5, 5], "zone": {"drag": 1}}]})"));
    const draw::Rgba ball = shot.at({0.3, 0.3, 0});
    EXPECT_GT(ball.red, ball.blue + 50);
    const draw::Rgba water = shot.at({2, 2, 0});
    EXPECT_GT(water.blue, water.red + 25);
}

TEST(MountPictures, TheStopsOfAHingeAndASliderStayWhereTheyAreAsTheyMove) {
    draw::Stage stage = room_with(R"("obstacles": [
        {"type": "chain", "points": [[2, 2], [5, 2]], "pivot": [2, 2], "angular_velocity": 1,
         "hinge": {"inertia": 1, "limits": [0, 1.5707963]}},
        {"type": "peg", "position": [9, 2], "radius": 0.5, "velocity": [1, 0],
         "slider": {"mass": 1, "axis": [1, 0], "limits": [-1, 3]}}])");
    for (const double time : {0.0, 0.8}) {
        stage.advance_to(time);
        const Shot shot(stage, {}, large);
        for (const Vec3 stop : {Vec3{2, 5, 0}, Vec3{7.5, 2, 0}, Vec3{12.5, 2, 0}})
            EXPECT_EQ(shot.at(stop), draw::color::obstacle) << time << ' ' << stop.x;
    }
}

TEST(Camera, TakesInTheWholeOfASwingABounceAndAnOrbit) {
    for (const char* scene : {"newtons-cradle", "double-pendulum", "hanging-chain", "orbits"})
        EXPECT_TRUE(keeps_in_view(draw::Stage(formats::load_scene(scene)), 6)) << scene;
    EXPECT_TRUE(keeps_in_view(stage_of(R"({"gravity": [0, -10, 0],
        "balls": [{"position": [2, 0, 1], "velocity": [0, 0, 2], "radius": 0.1}],
        "joints": [{"type": "rope", "a": 0, "anchor": [0, 0, 0]}]})"),
                              4));
}

TEST(Camera, FramesAnOrbitByItsEllipseAndShowsItsAttractor) {
    // From 1 at this speed the far end is at 3.
    const Shot shot(stage_of(R"({"attractors": [{"position": [0, 0], "strength": 6}],
        "balls": [{"position": [1, 0], "velocity": [0, 3], "radius": 0.1}]})"));
    const draw::Bounds extent = draw::extent_of(shot.state);
    EXPECT_NEAR(extent.min.x, -3.1, 1e-9);
    EXPECT_NEAR(extent.max.y, std::numbers::sqrt3 + 0.1, 1e-9);
    EXPECT_EQ(shot.at({}), draw::color::attractor);
}

} // namespace
} // namespace carom::test
