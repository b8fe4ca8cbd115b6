// Polygons, blocks, arcs, lathes and meshes in pictures.
#include "stages.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace carom::test {
namespace {

namespace color = draw::color;
using enum ObstacleType;
using std::numbers::pi;

draw::Stage flat_with(const ObstacleDef2& obstacle) {
    formats::Scene<2> scene;
    scene.world = {.box = Box2{{0, 0}, {16, 9}}, .obstacles = {obstacle}};
    return draw::Stage(scene);
}

/// In a cube from -5 to 5. The balls are red.
draw::Stage space_with(std::vector<ObstacleDef3> obstacles, std::vector<BallDef3> balls = {}) {
    formats::Scene<3> scene;
    scene.world = {.box = Box3{{-5, -5, -5}, {5, 5, 5}}, .obstacles = std::move(obstacles)};
    scene.balls = std::move(balls);
    for (std::size_t i = 0; i < scene.balls.size(); ++i) {
        scene.labels.set(i, {.color = formats::Color{255, 0, 0}});
    }
    return draw::Stage(scene);
}

Shot shot_of(const draw::Stage& stage) { return Shot(stage, {}, {640, 360}); }

/// The middle of all that has a colour, in the scene.
Vec3 middle_of(const Shot& shot, draw::Rgba wanted) {
    Vec2 sum;
    int count = 0;
    for (int y = 0; y < shot.image.size.height; ++y) {
        for (int x = 0; x < shot.image.size.width; ++x) {
            if (difference(shot.image.at(x, y), wanted) > 30) continue;
            sum += Vec2{x + 0.5, y + 0.5};
            ++count;
        }
    }
    return shot.view.point_at(sum / count);
}

const std::vector<Vec2> notched{{3, 2}, {13, 2}, {13, 7}, {10, 7}, {8, 4}, {6, 7}, {3, 7}};
const ObstacleDef3 square{.type = mesh,
                          .vertices = {{-3, 0, -3}, {3, 0, -3}, {3, 0, 3}, {-3, 0, 3}},
                          .triangles = {{0, 2, 1}, {0, 3, 2}}};

TEST(FlatShapes, AConcavePolygonIsFilledInEitherWindingAndRoundedOutwards) {
    for (const auto& points : {notched, std::vector(notched.rbegin(), notched.rend())}) {
        const Shot shot = shot_of(flat_with({.type = polygon, .radius = 0.5, .points = points}));
        EXPECT_EQ(shot.at({4, 6, 0}), color::solid);
        EXPECT_EQ(shot.at({13.3, 4.5, 0}), color::solid);
        EXPECT_NE(shot.at({8.1, 6.5, 0}), color::solid) << "in the notch";
        EXPECT_NE(shot.at({13.45, 7.45, 0}), color::solid) << "beyond the round corner";
    }
}

TEST(FlatShapes, ASensorIsTintedEvenlyOverItsWholeArea) {
    const Shot plain = shot_of(flat_with({.type = peg, .position = {1, 1}, .radius = 0.1}));
    const Shot shot = shot_of(flat_with({.type = polygon, .points = notched, .sensor = true}));
    const draw::Rgba tint = shot.at({4.5, 2.5, 0});
    EXPECT_GT(tint.green, color::floor.green + 15);
    for (int step = 0; step < 200; ++step) {
        const Vec3 point{4.5, 2.5 + step / 50.0, 0};
        if (plain.at(point) != color::floor) continue;
        ASSERT_EQ(shot.at(point), tint) << point.y;
    }
    EXPECT_EQ(shot.at({8.3, 6.5, 0}), plain.at({8.3, 6.5, 0}));
}

TEST(FlatShapes, ABlockIsShownWhereItHasTurnedTo) {
    draw::Stage stage = flat_with(
        {.type = block, .position = {8, 4.5}, .size = {7, 1}, .angular_velocity = {0, 0, 1}});
    const draw::Rgba paint = shot_of(stage).at({11, 4.5, 0});
    stage.advance_to(pi / 4);
    EXPECT_EQ(shot_of(stage).at({10, 6.5, 0}), paint);
    EXPECT_NE(shot_of(stage).at({10, 2.5, 0}), paint);
}

TEST(FlatShapes, AnArcIsAThinLineFromOneAngleAnticlockwiseToTheOther) {
    const Shot shot =
        shot_of(flat_with({.type = arc, .position = {8, 4.5}, .radius = 3, .angles = {pi, 0}}));
    // The centroid of half a circle is 2 r / pi from its centre.
    EXPECT_LT(draw::length(middle_of(shot, color::obstacle) - Vec3{8, 4.5 - 6 / pi, 0}), 0.1);
    EXPECT_EQ(shot.at({8.5, 2.5, 0}), color::floor);
}

TEST(FlatShapes, OneWayMarksAreOnTheFront) {
    const auto height_of_marks = [](Vec2 from, Vec2 to) {
        const draw::Stage stage = flat_with({.type = chain, .points = {from, to}, .one_way = true});
        return middle_of(shot_of(stage), color::passage).y - from.y;
    };
    EXPECT_GT(height_of_marks({4, 4}, {12, 4}), 0.02);
    EXPECT_LT(height_of_marks({12, 4}, {4, 4}), -0.02);
}

TEST(FlatShapes, TheMarksOfABeltRunAtItsSpeed) {
    draw::Stage stage =
        flat_with({.type = chain, .points = {{4, 4}, {12, 4}}, .surface_velocity = {-2, 7}});
    const auto first_mark = [&] {
        const std::vector<draw::Flat> shapes = shot_of(stage).picture.behind;
        return std::ranges::find(shapes, color::machine, &draw::Flat::color)->corners[1][0];
    };
    stage.advance_to(0.05);
    const double before = first_mark();
    stage.advance_to(0.15);
    EXPECT_NEAR((first_mark() - before) / shot_of(stage).view.scale(), -0.2, 1e-4);
}

TEST(Solids, ABlockHidesTheBallBehindItAndNotTheOneBefore) {
    const ObstacleDef3 cube{.type = block, .size = {3, 3, 3}};
    const Shot empty = shot_of(space_with({cube}));
    const Vec3 nearer = draw::cross(empty.view.right(), empty.view.up()) * 4;
    EXPECT_TRUE(is_red(shot_of(space_with({cube}, {{.position = nearer, .radius = 0.7}})).at({})));
    EXPECT_EQ(shot_of(space_with({cube}, {{.position = -nearer, .radius = 0.7}})).at({}),
              empty.at({}));
}

TEST(Solids, HideEachOtherInEitherOrder) {
    const ObstacleDef3 floor{.type = block, .size = {8, 1, 8}};
    const ObstacleDef3 post{.type = block, .size = {1, 3, 1}, .kick = 1};
    const Shot shot = shot_of(space_with({floor, post}));
    EXPECT_LT(share_unlike(shot.image, shot_of(space_with({post, floor})).image, 0), 1e-3);
    EXPECT_GT(shot.at({0, 1, 0.5}).red, shot.at({0, 1, 0.5}).green + 40);
    EXPECT_LT(shot.at({0, -1, 0.5}).red, shot.at({0, -1, 0.5}).green) << "under the floor";
}

TEST(Solids, ABallInATubeShowsDimlyThroughIt) {
    const ObstacleDef3 tube{.type = lathe, .axis = {1, 0, 0}, .points = {{2, -4, 0}, {2, 4, 0}}};
    const std::vector<BallDef3> ball{{.radius = 1}};
    const int bare = shot_of(space_with({}, ball)).at({}).red;
    const int veiled = shot_of(space_with({tube}, ball)).at({}).red;
    EXPECT_GT(veiled, shot_of(space_with({tube})).at({}).red + 30);
    EXPECT_LT(veiled, bare - 30);
}

TEST(Solids, AMeshLooksTheSameHoweverItIsWoundScaledOrSplit) {
    const ObstacleDef3 soup{
        .type = mesh,
        .vertices = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
        .triangles = {{0, 1, 2}, {3, 5, 4}, {0, 0, 1}},
        .orientation = {{1, 0, 0}, pi / 2},
        .scale = 3};
    const draw::Image image = shot_of(space_with({square})).image;
    EXPECT_GT(share_unlike(image, shot_of(space_with({})).image, 12), 0.02);
    EXPECT_EQ(share_unlike(image, shot_of(space_with({soup})).image, 12), 0);
}

TEST(Solids, OnlySharpEdgesAndRimsAreCreases) {
    EXPECT_EQ(draw::facets_of(square).creases.size(), 2 * 4U);
    // Each of the twelve edges comes once for each of its faces.
    EXPECT_EQ(draw::facets_of({.type = block, .size = {1, 2, 3}}).creases.size(), 2 * 24U);
    EXPECT_TRUE(draw::facets_of({.type = block, .radius = 1, .size = {1, 2, 3}}).creases.empty());
}

TEST(Solids, ABeltRunsAndADrumTurnsInAFilm) {
    ObstacleDef3 belt = square;
    belt.surface_velocity = {1, 0, 0};
    const ObstacleDef3 drum{.type = lathe,
                            .axis = {0, 0, 1},
                            .points = {{3, -3, 0}, {3, 3, 0}},
                            .angular_velocity = {0, 0, 1}};
    for (const ObstacleDef3& shape : {belt, drum}) {
        draw::Stage stage = space_with({shape});
        const Shot before = shot_of(stage);
        stage.advance_to(0.4);
        const Shot after = shot_of(stage);
        EXPECT_GT(share_unlike(before.image, after.image, 10), 1e-3);
        draw::SolidLayer layer;
        draw::Image frame(after.image.size);
        for (const Shot* shot : {&before, &after}) draw::paint(shot->picture, frame, layer);
        EXPECT_EQ(share_unlike(frame, after.image, 0), 0);
    }
}

TEST(Solids, AMeshIsPreparedOnceForAllCopiesOfAStage) {
    ObstacleDef3 mover = square;
    mover.velocity = {0, 1, 0};
    const draw::Stage stage = space_with({mover});
    draw::Stage later = stage;
    later.advance_to(1);
    EXPECT_EQ(later.state().obstacles[0].facets, stage.state().obstacles[0].facets);
}

TEST(Camera, FramesASolidInOpenSpaceWhereverItTurns) {
    formats::Scene<3> scene;
    scene.world.obstacles = {
        {.type = block, .position = {100, 0, 0}, .size = {8, 1, 1}, .angular_velocity = {0, 0, 1}}};
    const draw::Projection view = shot_of(draw::Stage(scene)).view;
    const Vec2 top = view.of({100, 4, 0}).pixel;
    const Vec2 bottom = view.of({100, -4, 0}).pixel;
    EXPECT_TRUE(view.viewport().contains(top) && view.viewport().contains(bottom));
    EXPECT_GT(bottom.y - top.y, 0.6 * view.viewport().size.y);
}

TEST(Marks, ComeFromTheOrientationAlone) {
    const auto seen = [](Quaternion orientation, double spin, double time) {
        draw::Stage stage = space_with(
            {}, {{.radius = 3, .angular_velocity = {spin, 0, 0}, .orientation = orientation}});
        stage.advance_to(time);
        return Shot(stage).image;
    };
    const draw::Image turned = seen({{1, 0, 0}, 1}, 0, 0);
    EXPECT_EQ(share_unlike(turned, seen({}, 2, 0.5), 2), 0);
    EXPECT_GT(share_unlike(turned, seen({}, 2, 0), 30), 0.002);
}

} // namespace
} // namespace carom::test
