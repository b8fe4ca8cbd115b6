// Walls, volume and g(r) among obstacles.
#include "measured.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

template <int D> ObstacleDef<D> plane(Vec<D> position, Vec<D> normal) {
    return {.type = ObstacleType::plane, .position = position, .normal = normal};
}

ObstacleDef2 chain(std::vector<Vec2> points, double radius = 0) {
    return {.type = ObstacleType::chain, .radius = radius, .points = std::move(points)};
}

/// In a box of 10 by 4, it pushes the floor and the ceiling with a mean force of 1 / 3 each.
Averages one_bouncer(std::vector<ObstacleDef2> obstacles, const Plan& plan = {0, 6}) {
    const TestScene<2> scene{{.box = Box2{{0, 0}, {10, 4}}, .obstacles = std::move(obstacles)},
                             {{.position = {1, 2}, .velocity = {0, 1}, .radius = 0.5}}};
    return Measured(scene, plan).averages();
}

TEST(Piston, HidesWhatIsBehindItWhateverItIsMadeOf) {
    ObstacleDef2 block = chain({{5, -1}, {7, -1}, {7, 5}, {5, 5}});
    block.closed = true;
    const ObstacleDef2 polygon{.type = ObstacleType::polygon, .points = block.points};
    const ObstacleDef2 rounded{
        .type = ObstacleType::block, .position = {6, 2}, .radius = 0.5, .size = {1, 6}};
    for (const ObstacleDef2& piston :
         {plane<2>({5, 0}, {-3, 0}), chain({{5.25, 0}, {5.25, 4}}, 0.25), block, polygon,
          rounded}) {
        const Averages averages = one_bouncer({piston});
        EXPECT_NEAR(given(averages.walls[2]).value, 1.0 / 3 / 5, 1e-12);
        EXPECT_FALSE(averages.walls[1]);
        EXPECT_NEAR(given(averages.wall_pressure).value, 2.0 / 3 / (5 + 5 + 4), 1e-12);
        EXPECT_NEAR(given(averages.pressure).value, 0.5 / (5 * 4), 1e-12);
    }
}

// It goes from 9 to 3 in the first 6.
TEST(Piston, ThatMovesLeavesTheWallsTheirMeanSizeAndTheGasNoVolume) {
    ObstacleDef2 piston = plane<2>({9, 0}, {-1, 0});
    piston.velocity = {-1, 0};
    piston.duration = 6;
    const Averages moving = one_bouncer({piston});
    EXPECT_NEAR(given(moving.walls[2]).value, 1.0 / 3 / 6, 1e-12);
    EXPECT_FALSE(moving.pressure);
    EXPECT_NEAR(given(one_bouncer({piston}, {6, 12}).pressure).value, 0.5 / (3 * 4), 1e-12);
}

TEST(Piston, ThatLetsTheBallsThroughHidesNothing) {
    ObstacleDef2 ghost = plane<2>({5, 0}, {-1, 0});
    ghost.mask = 0;
    EXPECT_NEAR(given(one_bouncer({ghost}).pressure).value, 0.5 / 40, 1e-12);
}

// The room is the corner x + y + z < 6 of a cube, cut twice over.
TEST(SlantingPlane, LeavesATriangleOfTheFloorAndATetrahedronOfTheBox) {
    const ObstacleDef3 slant = plane<3>({2, 2, 2}, {-1, -1, -1});
    const TestScene<3> scene{{.box = Box3{{0, 0, 0}, {9, 9, 9}}, .obstacles = {slant, slant}},
                             {{.position = {1, 1, 1}, .velocity = {0, 0, -1}, .radius = 0.5}}};
    const Averages averages = Measured(scene, {0, 1}).averages();
    EXPECT_NEAR(given(averages.walls[4]).value, 2.0 / 18, 1e-12);
    EXPECT_NEAR(given(averages.pressure).value, 1.0 / 3 / 36, 1e-12);
}

TEST(WallPressure, IsNotKnownOnAWallThatAnObstacleMayPartlyShutOff) {
    const Averages averages = one_bouncer({chain({{5, 0}, {5, 1}, {10, 1}})});
    EXPECT_FALSE(averages.walls[2]);
    EXPECT_FALSE(averages.wall_pressure);
    EXPECT_NEAR(given(averages.walls[3]).value, 1.0 / 3 / 10, 1e-12);
    const ObstacleDef2 bowl{.type = ObstacleType::bowl, .position = {1, 2}, .radius = 4};
    EXPECT_FALSE(one_bouncer({bowl}).walls[2]);
}

TEST(OneWayGate, IsNoPiston) {
    ObstacleDef2 gate = chain({{5, 4}, {5, 0}});
    gate.one_way = true;
    EXPECT_FALSE(one_bouncer({gate}).pressure);
}

TEST(Mesh, LeavesTheVolumeUnknownAndAFarWallWholeUnlessItIsOutsideTheBox) {
    const auto beside_mesh_at = [](double height) {
        const ObstacleDef3 mesh{.type = ObstacleType::mesh,
                                .position = {5, 5, height},
                                .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                .triangles = {{0, 1, 2}}};
        const TestScene<3> scene{{.box = Box3{{0, 0, 0}, {9, 9, 9}}, .obstacles = {mesh}},
                                 {{.position = {1, 1, 1}, .velocity = {0, 0, -1}, .radius = 0.5}}};
        return Measured(scene, {0, 1}).averages();
    };
    EXPECT_NEAR(given(beside_mesh_at(4).walls[4]).value, 2.0 / 81, 1e-12);
    EXPECT_FALSE(beside_mesh_at(4).pressure);
    EXPECT_FALSE(beside_mesh_at(0.5).walls[4]);
    EXPECT_NEAR(given(beside_mesh_at(-1).pressure).value, 1.0 / 3 / 729, 1e-12);
}

/// Balls that pass through each other, spread evenly over the places of a cube of 20 that suit.
template <int D> TestScene<D> ideal_gas_beside(ObstacleDef<D> obstacle, const auto& suits) {
    obstacle.group = 2;
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) box.max[axis] = 20;
    TestScene<D> scene{{.box = box, .obstacles = {obstacle}}, {}};
    Random random(1);
    while (scene.balls.size() < 200) {
        BallDef<D> ball{.velocity = random.normal_vector<D>(), .radius = 0.5, .mask = 2};
        for (int axis = 0; axis < D; ++axis) ball.position[axis] = random.between(0.5, 19.5);
        if (suits(ball.position)) scene.balls.push_back(ball);
    }
    return scene;
}

template <int D> std::vector<double> pairs_of(const TestScene<D>& scene) {
    return Measured(scene, {1, 201, {Quantity::rdf}, 100, 6, 0.5}).column(Quantity::rdf, "g");
}

TEST(PairDistribution, OfAnIdealGasIsOneInTheRoomThatObstaclesLeave) {
    const auto expect_flat = [](const auto& scene) {
        const std::vector<double> pairs = pairs_of(scene);
        ASSERT_EQ(pairs.size(), 12);
        for (std::size_t bin = 3; bin < 12; ++bin) EXPECT_NEAR(pairs[bin], 1, 0.03) << bin;
    };
    expect_flat(ideal_gas_beside(plane<2>({10, 0}, {-1, 0}), [](Vec2 at) { return at.x < 9.5; }));
    expect_flat(
        ideal_gas_beside(plane<3>({0, 0, 10}, {0, 0, 1}), [](Vec3 at) { return at.z > 10.5; }));
    const Vec2 middle{10, 10};
    expect_flat(ideal_gas_beside<2>({.position = middle, .radius = 6},
                                    [&](Vec2 at) { return norm(at - middle) > 6.5; }));
    expect_flat(ideal_gas_beside<2>({.type = ObstacleType::bowl,
                                     .position = middle,
                                     .radius = 8,
                                     .angular_velocity = {0, 0, 1}},
                                    [&](Vec2 at) { return norm(at - middle) < 7.5; }));
}

TEST(PairDistribution, AllowsForBallsThatGrewInTheWarmUp) {
    TestScene<2> scene = ideal_gas_beside<2>({.radius = 1, .sensor = true}, [](Vec2 at) {
        return std::max(std::abs(at.x - 10), std::abs(at.y - 10)) < 8;
    });
    for (BallDef2& ball : scene.balls) {
        ball.growth = 30;
        ball.final_radius = 2;
    }
    EXPECT_NEAR(pairs_of(scene).back(), 1, 0.03);
}

TEST(PairDistribution, IsEmptyInARoomThatChangesOrMayBeDivided) {
    const auto on_the_left = [](Vec2 at) { return at.x < 2; };
    ObstacleDef2 piston = plane<2>({10, 0}, {-1, 0});
    piston.velocity = {0.01, 0};
    EXPECT_THAT(pairs_of(ideal_gas_beside(piston, on_the_left)), testing::IsEmpty());
    const ObstacleDef2 plug{.position = {13, 10}, .radius = 10};
    EXPECT_THAT(pairs_of(ideal_gas_beside(plug, on_the_left)), testing::IsEmpty());
    const ObstacleDef2 arc{
        .type = ObstacleType::arc, .position = {10, 10}, .radius = 3, .angles = {0, 6}};
    EXPECT_THAT(pairs_of(ideal_gas_beside(arc, on_the_left)), testing::IsEmpty());
}

} // namespace
} // namespace carom::test
