#include "scene/separate.hpp"
#include "support/file_text.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace carom::formats {
namespace {

PackedScene<2> discs_at(const std::vector<Vec2>& centres, std::optional<Box2> box = {}) {
    PackedScene<2> scene;
    scene.world.box = box;
    for (const Vec2 centre : centres) scene.balls.push_back({.position = centre, .radius = 1});
    return scene;
}

/// Over all pairs and walls, by its own arithmetic.
double deepest_overlap(const PackedScene<2>& scene) {
    double deepest = 0;
    const std::optional<Box2>& box = scene.world.box;
    for (std::size_t a = 0; a < scene.balls.size(); ++a) {
        const Vec2 centre = scene.balls[a].position;
        for (int axis = 0; box && !box->periodic[0] && axis < 2; ++axis) {
            deepest = std::max(
                {deepest, box->min[axis] + 1 - centre[axis], centre[axis] + 1 - box->max[axis]});
        }
        for (std::size_t b = 0; b < a; ++b) {
            Vec2 apart = scene.balls[b].position - centre;
            for (int axis = 0; box && box->periodic[0] && axis < 2; ++axis) {
                apart[axis] = std::remainder(apart[axis], box->max[axis]);
            }
            deepest = std::max(deepest, 2 - std::hypot(apart.x, apart.y));
        }
    }
    return deepest;
}

PackedScene<2> thrown(int count, double packing, bool periodic) {
    const double side = std::sqrt(count * std::numbers::pi / packing);
    std::mt19937 random(1);
    std::vector<Vec2> centres(count);
    for (Vec2& centre : centres) centre = Vec2{random(), random()} * (side / std::mt19937::max());
    return discs_at(centres, Box2{{0, 0}, {side, side}, {periodic, periodic}});
}

std::string refusal_of(PackedScene<2> scene) {
    try {
        separate(scene, 0);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(Separate, MovesEachOfAPairByHalfTheOverlapAndNoOtherBall) {
    PackedScene<2> scene = discs_at({{0, 0}, {0.6, 0.8}, {9.1, 9}});
    const Separation done = separate(scene, 0);
    EXPECT_EQ(done.moved, 2U);
    EXPECT_NEAR(done.farthest, 0.5, 1e-11);
    EXPECT_NEAR(scene.balls[0].position.y, -0.4, 1e-11);
    EXPECT_EQ(scene.balls[2].position, Vec2(9.1, 9));
}

TEST(Separate, TakesABallOutOfASolidByTheNearestSideAndLeavesOneInAGate) {
    const ObstacleDef2 block{.type = ObstacleType::block, .size = {20, 10}};
    const ObstacleDef2 polygon{.type = ObstacleType::polygon,
                               .points = {{-10, -5}, {-10, 5}, {10, 5}, {10, -5}}};
    const ObstacleDef2 gate{
        .type = ObstacleType::chain, .points = {{20, 0}, {30, 0}}, .one_way = true};
    for (const ObstacleDef2& solid : {block, polygon}) {
        PackedScene<2> scene = discs_at({{1, 2}, {25, 0.5}});
        scene.world.obstacles = {solid, gate};
        EXPECT_EQ(separate(scene, 0).moved, 1U);
        EXPECT_NEAR(scene.balls[0].position.x, 1, 1e-9);
        EXPECT_NEAR(scene.balls[0].position.y, 6, 1e-9);
    }
}

TEST(Separate, LiftsABallOffTheSeamOfAMesh) {
    PackedScene<3> scene;
    scene.world.obstacles = {{.type = ObstacleType::mesh,
                              .vertices = {{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}},
                              .triangles = {{0, 1, 2}, {0, 2, 3}}}};
    scene.balls.push_back({.position = {0.1, 0, 0.25}, .radius = 1});
    separate(scene, 0);
    EXPECT_NEAR(scene.balls[0].position.x, 0.1, 1e-6);
    EXPECT_NEAR(scene.balls[0].position.z, 1, 1e-9);
}

TEST(Separate, SpreadsARowEvenlyAboutItsMiddleOrFromItsWall) {
    const std::vector<Vec2> row{{0.5, 5}, {2, 5}, {3.5, 5}, {5, 5}, {6.5, 5}};
    PackedScene<2> open = discs_at(row);
    PackedScene<2> snug = discs_at(row, Box2{{0, 0}, {10, 10}});
    separate(open, 0);
    separate(snug, 0);
    for (int ball = 0; ball < 5; ++ball) {
        EXPECT_NEAR(open.balls[ball].position.x, 2 * ball - 0.5, 1e-9);
        EXPECT_NEAR(snug.balls[ball].position.x, 2 * ball + 1, 1e-9);
    }
}

TEST(Separate, PutsThreeOnOneSpotIntoATriangle) {
    PackedScene<2> scene = discs_at({{0, 0.01}, {0.01, 0}, {0, 0}});
    EXPECT_NEAR(separate(scene, 0).total / 3, 2 / std::sqrt(3), 0.02);
}

TEST(Separate, TakesABallOutOfASolidObstacleButNotOutOfASensor) {
    PackedScene<2> scene = discs_at({{0.5, 0}, {20, 0}, {40, -7}});
    scene.world.obstacles = {{.radius = 2},
                             {.position = {20, 0}, .radius = 2, .sensor = true},
                             {.type = ObstacleType::plane, .position = {0, -5}, .normal = {0, 1}}};
    EXPECT_EQ(separate(scene, 0).moved, 2U);
    EXPECT_NEAR(scene.balls[0].position.x, 3, 1e-9);
    EXPECT_NEAR(scene.balls[2].position.y, -4, 1e-9);
}

TEST(Separate, ClearsDenseCrowdsHeapsAndRowsThatMustBuckle) {
    std::vector<Vec2> row(12);
    for (std::size_t ball = 0; ball < row.size(); ++ball) row[ball] = {2 + ball, 8};
    for (PackedScene<2> scene :
         {thrown(300, 0.75, false), thrown(300, 0.78, true), discs_at(std::vector<Vec2>(300)),
          discs_at(row, Box2{{0, 0}, {16, 16}})}) {
        separate(scene, 0);
        EXPECT_LT(deepest_overlap(scene), 1e-8) << scene.balls.size();
    }
}

TEST(Separate, RefusesBallsThatCannotFit) {
    EXPECT_THAT(refusal_of(discs_at({{0, 0}}, Box2{{0, 0}, {9, 1}})),
                HasSubstr("ball 0 is wider than the box along y"));
    EXPECT_THAT(refusal_of(thrown(50, 1.2, false)), HasSubstr("would fill 120% of the box"));
    EXPECT_THAT(refusal_of(discs_at({{1, 1}, {2, 2}}, Box2{{0, 0}, {3, 3}})),
                HasSubstr("they jam"));
}

TEST(Separate, SaysHowManyBallsMovedAndHowFar) {
    EXPECT_THAT((File{"t.csv", "x,y,r\n0,0,2\n3,0,2\n9,9,1", {.separate = true}}.warnings()),
                ElementsAre(HasSubstr("moved 2 of 3 balls to clear overlaps, by 0.5 on average and "
                                      "0.5 at most, which is 0.25 radii")));
}

} // namespace
} // namespace carom::formats
