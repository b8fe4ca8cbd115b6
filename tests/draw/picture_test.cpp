#include "stages.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace carom::test {
namespace {

namespace color = draw::color;

formats::Scene<2> room(std::vector<BallDef2> balls, double size = 1) {
    formats::Scene<2> scene;
    scene.world.box = Box2{{0, 0}, {16 * size, 9 * size}};
    scene.balls = std::move(balls);
    scene.labels.set(0, {.color = formats::Color{0xe8, 0x40, 0x2a}});
    return scene;
}

const BallDef2 high_ball{.position = {4, 7}, .radius = 1.5};

TEST(Picture, HasYUpUnlessToldOtherwise) {
    const draw::Stage stage(room({high_ball}));
    EXPECT_TRUE(is_red(Shot(stage).image.at(85, 43)));
    EXPECT_FALSE(is_red(Shot(stage).image.at(85, 137)));
    EXPECT_TRUE(is_red(Shot(stage, {.y_down = true}).image.at(85, 137)));
}

TEST(Picture, ShadesTheHeavyBallFromRedToOrange) {
    const Shot shot(draw::Stage(formats::load_scene("turning-gravity")), {}, {960, 540});
    const draw::Rgba shaded = shot.at({2.2, 5.8, 0});
    const draw::Rgba lit = shot.at({1.85, 6.15, 0});
    EXPECT_TRUE(is_red(shaded) && shaded.green < 70);
    EXPECT_TRUE(is_red(lit) && lit.red > 240 && lit.green > 120 && lit.green < 190);
}

TEST(Picture, IsTheSameInAnyUnits) {
    const auto image_at = [](double size) {
        return Shot(draw::Stage(room({{.position = Vec2{4, 7} * size, .radius = size}}, size)))
            .image;
    };
    EXPECT_EQ(share_unlike(image_at(1), image_at(1e-9), 12), 0);
    EXPECT_EQ(share_unlike(image_at(1), image_at(1e12), 12), 0);
}

TEST(Picture, ShowsGravityAsAnArrowThatTurns) {
    draw::Stage stage(room({{.position = {4, 4}, .radius = 0.1}}));
    const auto arrow_under = [&](Vec3 gravity) {
        stage.set_gravity(gravity);
        const std::vector<draw::Flat> shapes = Shot(stage).picture.in_front;
        const auto is_accent = [](const draw::Flat& flat) { return flat.color == color::accent; };
        const auto shaft = std::find_if(shapes.begin(), shapes.end(), is_accent);
        if (shaft == shapes.end()) return Vec2{};
        const auto [tail, neck] = std::pair(shaft->corners[0], shaft->corners[1]);
        return draw::unit(Vec2{neck[0] - tail[0], neck[1] - tail[1]});
    };
    EXPECT_EQ(arrow_under({0, -9, 0}), Vec2(0, 1));
    EXPECT_EQ(arrow_under({-5, 0, 0}), Vec2(-1, 0));
    EXPECT_EQ(arrow_under({}), Vec2());
}

TEST(Picture, HidesAFarSphereBehindANearOneInEitherOrder) {
    for (const std::size_t red : {0, 1}) {
        formats::Scene<3> scene;
        scene.world.box = Box3{{0, 0, 0}, {10, 10, 10}};
        scene.balls.assign(2, {.position = {5, 5, 5}, .radius = 1.5});
        const draw::Projection view = Shot(draw::Stage(scene)).view;
        scene.balls[red].position += draw::cross(view.right(), view.up()) * 3.2;
        scene.labels.set(red, {.color = formats::Color{255, 0, 0}});
        EXPECT_TRUE(is_red(Shot(draw::Stage(scene)).at({5, 5, 5}))) << red;
    }
}

TEST(Picture, ShowsABallOnBothSidesOfAPeriodicEdge) {
    formats::Scene<2> scene = room({{.position = {0.2, 4}, .radius = 1.5}});
    scene.world.box = Box2{{0, 0}, {9, 9}, {true, true}};
    const Shot shot{draw::Stage(scene)};
    EXPECT_TRUE(is_red(shot.at({0.6, 4, 0})));
    EXPECT_TRUE(is_red(shot.at({8.7, 4, 0})));
    EXPECT_EQ(shot.at({-0.6, 4, 0}), color::backdrop);
}

TEST(Picture, ShowsEachKindOfObstacle) {
    formats::Scene<2> scene = room({high_ball});
    using enum ObstacleType;
    scene.world.obstacles = {{.type = peg, .position = {8, 6}, .radius = 0.5},
                             {.type = chain, .radius = 0.2, .points = {{10, 3}, {13, 4}}},
                             {.type = plane, .position = {0, 1}, .normal = {0, 1}},
                             {.type = bowl, .position = {4, 7}, .radius = 11}};
    const Shot shot{draw::Stage(scene)};
    EXPECT_EQ(shot.at({8.42, 6, 0}), color::obstacle);
    EXPECT_EQ(shot.at({11.5, 3.5, 0}), color::obstacle);
    EXPECT_EQ(shot.at({5, 0.5, 0}), color::solid);
    EXPECT_EQ(shot.at({15.08, 7, 0}), color::obstacle);
}

TEST(Picture, TurnsTheMarksOfASpinningBall) {
    BallDef2 ball = high_ball;
    ball.angular_velocity = {0, 0, 2 * std::numbers::pi};
    draw::Stage stage(room({ball}));
    const draw::Image first = Shot(stage).image;
    stage.advance_to(0.25);
    EXPECT_GT(share_unlike(first, Shot(stage).image, 30), 0.005);
    EXPECT_GT((stage.state().balls[0].orientation * Vec3{1, 0, 0}).y, 0.99) << "anticlockwise";
    stage.advance_to(1);
    EXPECT_EQ(share_unlike(first, Shot(stage).image, 2), 0);
}

TEST(Picture, ColoursBySpeedOrBySleep) {
    const draw::Stage stage(room({{.position = {4, 4}, .radius = 1, .asleep = true},
                                  {.position = {12, 4}, .velocity = {5, 0}, .radius = 1}}));
    for (const draw::Coloring coloring : {draw::Coloring::speed, draw::Coloring::sleep}) {
        const Shot shot(stage, {.coloring = coloring});
        EXPECT_TRUE(is_blue(shot.at({4, 4, 0})));
        EXPECT_GT(shot.at({12, 4, 0}).red, 220);
    }
}

TEST(Picture, PutsATrailBehindABallAndAnArrowAhead) {
    draw::Stage stage(room({{.position = {2, 4.5}, .velocity = {12, 0}, .radius = 0.6}}));
    draw::Trails trails;
    for (int frame = 0; frame <= 30; ++frame) {
        stage.advance_to(frame / 60.0);
        trails.follow(stage.state(), 1);
    }
    const Shot plain(stage);
    const Shot trailed(stage, {.trails = true}, {320, 180}, trails);
    const Shot arrowed(stage, {.arrows = true});
    const Vec3 behind{7, 4.5, 0};
    const Vec3 ahead{9.3, 4.5, 0};
    EXPECT_GT(trailed.at(behind).red, plain.at(behind).red + 50);
    EXPECT_EQ(trailed.at(ahead), plain.at(ahead));
    EXPECT_GT(arrowed.at(ahead).green, 120);
    EXPECT_EQ(arrowed.at(behind), plain.at(behind));
}

TEST(Paint, CoversADiscsAreaToAFractionOfAPixelWhereverItLies) {
    for (const float shift : {0.F, 0.3F, 0.5F}) {
        const draw::Point centre{16 + shift, 16};
        draw::Picture picture;
        picture.behind.push_back({{centre, centre, centre, centre}, 9, 1, 1, draw::rgb(0xffffff)});
        draw::Image image({32, 32});
        draw::paint(picture, image);
        double area = 0;
        for (const draw::Rgba pixel : image.pixels) {
            area += (pixel.red - color::backdrop.red) / (255.0 - color::backdrop.red);
        }
        EXPECT_NEAR(area, std::numbers::pi * 81, 0.7);
    }
}

TEST(Camera, KeepsThePointUnderThePointerWhileItZoomsAndPans) {
    for (const char* scene : {"cradle", "gas-3d"}) {
        draw::Camera camera(draw::Stage(formats::load_scene(scene)).state(), false);
        const draw::Viewport viewport{{0, 50}, {800, 500}};
        const Vec3 point = draw::Projection(camera, viewport).point_at({200, 300});
        camera.zoom_at({200, 300}, 7, viewport);
        camera.pan({30, -10}, viewport);
        const Vec2 pixel = draw::Projection(camera, viewport).of(point).pixel;
        EXPECT_NEAR(pixel.x, 230, 1e-9);
        EXPECT_NEAR(pixel.y, 290, 1e-9);
    }
}

TEST(Camera, ShowsEveryBallOfEveryBuiltInScene) {
    for (const formats::BuiltInScene& scene : formats::built_in_scenes()) {
        const Shot shot(draw::Stage(formats::load_scene(scene)), {}, {90, 160});
        for (const draw::Ball& ball : shot.state.balls) {
            ASSERT_TRUE(shot.view.viewport().contains(shot.view.of(ball.position).pixel))
                << scene.name;
        }
    }
}

TEST(Scales, SetAPaceOnlyForMotionThatCouldNotBeWatched) {
    const auto pace_at = [](double speed) {
        return draw::Stage(room({{.position = {4, 4}, .velocity = {speed, 0}, .radius = 1}}))
            .scales()
            .pace;
    };
    EXPECT_EQ(pace_at(0), 1);
    EXPECT_EQ(pace_at(300), 1);
    EXPECT_DOUBLE_EQ(pace_at(6e9), 1e-9);
}

} // namespace
} // namespace carom::test
