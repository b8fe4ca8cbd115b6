#include "support/guarantees.hpp"

namespace carom::test {
namespace {

/// The slip of a ball that has hit the floor with a slip of 1.
double slip_after(WorldDef2 definition, BallDef2 ball = {}) {
    if (!definition.box) definition.box = Box2{};
    definition.box->min = {-50, 0};
    definition.box->max = {50, 50};
    World2 world(definition);
    ball.position = {0, 1};
    ball.velocity = {1, -2};
    ball.radius = 0.5;
    const BallId id = world.add_ball(ball);
    world.advance(1);
    return world.velocity(id).x + 0.5 * world.angular_velocity(id).z;
}

TEST(TangentialRestitution, ReversesThatShareOfTheSlip) {
    EXPECT_NEAR(slip_after({.friction = 1}), 0, 1e-14);
    EXPECT_NEAR(slip_after({.friction = 1, .tangential_restitution = 0.4}), -0.4, 1e-14);
}

TEST(TangentialRestitution, ChangesNothingWhileTheBallSlides) {
    // Friction takes (1 + 1 / inertia) times its impulse from the slip.
    EXPECT_NEAR(slip_after({.friction = 0.05, .tangential_restitution = 1}), 1 - 3.5 * 0.05 * 4,
                1e-14);
}

TEST(TangentialRestitution, IsChosenAsRestitutionIs) {
    WorldDef2 world{
        .box = Box2{.tangential_restitution = 0.6}, .friction = 1, .tangential_restitution = 0.1};
    EXPECT_NEAR(slip_after(world), -0.6, 1e-14);
    EXPECT_NEAR(slip_after(world, {.tangential_restitution = 0.3}), -0.3, 1e-14);
    EXPECT_NEAR(slip_after({.friction = 1}, {.tangential_restitution = 0.3}), -0.3, 1e-14);
    world.materials = {{.tangential_restitution = 0.9}};
    EXPECT_NEAR(slip_after(world, {.tangential_restitution = 0.3}), -0.9, 1e-14);
}

TEST(TangentialRestitution, HoldsOnAHinge) {
    World2 world({.friction = 1,
                  .obstacles = {{.position = {0, -5},
                                 .radius = 5,
                                 .tangential_restitution = 0.5,
                                 .hinge = HingeDef{100}}}});
    const BallId ball =
        world.add_ball({.position = {-0.5, 1.5}, .velocity = {1, -2}, .radius = 0.5});
    world.advance(1);
    const double rim = -5 * world.obstacle(world.obstacles()[0]).angular_velocity.z;
    EXPECT_NEAR(world.velocity(ball).x + 0.5 * world.angular_velocity(ball).z - rim, -0.5, 0.02);
}

TEST(PerfectlyRoughSpheres, KeepTheirEnergyAndShareItWithTheirSpin) {
    TestScene<3> scene = lattice_gas<3>(6, 0.4, true);
    scene.world.friction = 1e12;
    scene.world.tangential_restitution = 1;
    World3 world = Running<3>(scene).world;
    const double energy = world.energy();
    world.advance(5);
    double spinning = 0;
    for (int look = 0; look < 50; ++look) {
        world.advance(0.5);
        for (const BallId id : world.balls())
            spinning += 0.05 * std::pow(norm(world.angular_velocity(id)), 2) / 50;
    }
    EXPECT_NEAR(world.energy(), energy, 1e-9 * energy);
    EXPECT_NEAR(spinning / energy, 0.5, 0.02);
}

} // namespace
} // namespace carom::test
