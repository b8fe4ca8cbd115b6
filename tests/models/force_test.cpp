#include "support/guarantees.hpp"

namespace carom::test {
namespace {

template <int D> void expect_throw_with_drag(double tolerance) {
    constexpr double drag = 0.7;
    Vec<D> gravity;
    Vec<D> wind;
    Vec<D> start;
    gravity.y = -g;
    wind[D - 1] = 2;
    start.x = 12;
    start.y = 9;
    World<D> world({.gravity = gravity, .drag = drag, .wind = wind, .path_tolerance = tolerance});
    const BallId ball = world.add_ball({.velocity = start, .radius = 0.1});
    const Vec<D> terminal = wind + gravity / drag;
    for (int reading = 0; reading < 97; ++reading) {
        const double time = 0.003 * std::pow(1.1, reading);
        world.advance_to(time);
        const double left = std::exp(-drag * time);
        const Vec<D> place = terminal * time + (start - terminal) * ((1 - left) / drag);
        const Vec<D> velocity = terminal + (start - terminal) * left;
        EXPECT_THAT(world.position(ball), IsNear(place, tolerance * norm(place))) << time;
        EXPECT_THAT(world.velocity(ball), IsNear(velocity, tolerance * norm(velocity))) << time;
    }
}

TEST(Drag, BendsAThrowAsTheClosedFormSaysWithinThePathTolerance) {
    expect_throw_with_drag<2>(1e-4);
    expect_throw_with_drag<3>(1e-4);
    expect_throw_with_drag<2>(1e-8);
}

TEST(QuadraticDrag, GivesAFallItsTerminalSpeed) {
    constexpr double drag = 0.05;
    World3 world({.gravity = {0, 0, -g}});
    const BallId ball = world.add_ball({.radius = 0.1, .quadratic_drag = drag});
    const double terminal = std::sqrt(g / drag);
    for (const double time : {0.1, 1.0, 3.0, 100.0}) {
        world.advance_to(time);
        const double fallen = std::log(std::cosh(g * time / terminal)) / drag;
        EXPECT_NEAR(-world.position(ball).z, fallen, 1e-4 * fallen);
    }
    EXPECT_NEAR(-world.velocity(ball).z, terminal, 1e-6);
    EXPECT_EQ(world.advance(1e9, {.max_work = 10}).stop, Stop::reached);
}

TEST(Drag, BringsABallToRestWhereTheClosedFormEnds) {
    World2 world({.drag = 0.5});
    const BallId ball = world.add_ball({.velocity = {3, 4}, .radius = 0.1});
    EXPECT_EQ(world.advance(100, {.until_rest = true}).stop, Stop::rest);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{6, 8}, 1e-5));
    EXPECT_TRUE(world.ball(ball).asleep);

    world.set_wind({-1, 0});
    world.advance(2);
    EXPECT_NEAR(world.velocity(ball).x, std::exp(-1) - 1, 1e-5);
}

TEST(Drag, TakesItsFullShareFromABallThatIsHitOrEditedWithinEveryLeg) {
    World2 world({.box = Box2{{-1.01, -2}, {1.01, 2}}, .drag = 0.5});
    const BallId ball = world.add_ball({.velocity = {10, 0}, .radius = 1});
    for (int frame = 0; frame < 120; ++frame) {
        world.advance(1.0 / 60);
        world.set_force(ball, {0, frame % 2 * 1e-9});
    }
    EXPECT_NEAR(norm(world.velocity(ball)), 10 * std::exp(-1), 1e-4 * 10 * std::exp(-1));
}

TEST(Drag, LimitsABallThatSlidesDownASlope) {
    World2 world({.gravity = {0, -g}, .restitution = 0, .drag = 2});
    world.add_obstacle({.type = ObstacleType::plane, .normal = {0.6, 0.8}});
    const BallId ball = world.add_ball({.position = {0.3, 0.4}, .radius = 0.5});
    world.advance(1);
    EXPECT_NEAR(norm(world.velocity(ball)), g * 0.6 / 2 * (1 - std::exp(-2)), 1e-3);
}

TEST(Force, AcceleratesABallUntilItIsChanged) {
    World2 world({.gravity = {0, -1}});
    const BallId ball = world.add_ball({.radius = 0.1, .mass = 2, .force = {4, 2}});
    world.advance(3);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{9, 0}, 1e-12));
    world.set_force(ball, {});
    world.advance(2);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{21, -2}, 1e-12));
}

TEST(Force, WakesABallOnTheFloorAndHoldsItAgainstAWall) {
    World2 world({.box = Box2{{0, 0}, {4, 4}}, .gravity = {0, -g}, .restitution = 0.2});
    const BallId ball = world.add_ball({.position = {1, 0.5}, .radius = 0.5});
    ASSERT_EQ(world.advance(5, {.until_rest = true}).stop, Stop::rest);
    world.set_force(ball, {2, 0});
    world.advance(1);
    EXPECT_NEAR(world.position(ball).x, 2, 1e-4);
    EXPECT_EQ(world.advance(9, {.until_rest = true}).stop, Stop::rest);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{3.5, 0.5}, 1e-6));
}

TEST(Force, BringsTwoStillBallsTogetherAtOneInstantWhicheverPredictsIt) {
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
        World2 world;
        const Vec2 apart{random.between(0.8, 1), random.between(0.8, 1)};
        world.add_ball({.radius = 0.5, .gravity_scale = 2});
        const BallId pushed = world.add_ball({.position = apart, .radius = 0.5});
        world.advance(0.1);
        world.set_force(pushed, {-1, -random.between(0.8, 1)});
        World2 loaded = World2::load(world.save());
        const AdvanceResult hit = world.advance(9, {.stop_at = EventType::hit});
        ASSERT_EQ(hit.stop, Stop::event);
        ASSERT_EQ(loaded.advance(9, {.stop_at = EventType::hit}).time, hit.time) << trial;
    }
}

TEST(Torque, SpinsABallUpAgainstAngularDrag) {
    World2 world({.angular_drag = 2});
    const BallId ball = world.add_ball({.radius = 0.5, .mass = 10, .torque = {0, 0, 3}});
    world.advance(1);
    EXPECT_NEAR(world.angular_velocity(ball).z, 1.5 * (1 - std::exp(-2)), 1e-12);
    EXPECT_NEAR(world.angle(ball), 1.5 * (1 - (1 - std::exp(-2)) / 2), 1e-12);
    world.set_torque(ball, {});
    world.advance(1);
    EXPECT_NEAR(world.angular_velocity(ball).z, 1.5 * (1 - std::exp(-2)) * std::exp(-2), 1e-12);
}

TEST(Torque, RollsABallAlongTheFloor) {
    World3 world({.gravity = {0, 0, -g}, .restitution = 0, .friction = 1, .rolling_resistance = 0});
    world.add_obstacle({.type = ObstacleType::plane, .normal = {0, 0, 1}});
    const BallId ball =
        world.add_ball({.position = {0, 0, 0.5}, .radius = 0.5, .torque = {0, 0.7, 0}});
    world.advance(2);
    EXPECT_NEAR(world.velocity(ball).x, 2 * 0.7 / (0.5 * 1.4), 1e-3);
    EXPECT_NEAR(world.angular_velocity(ball).y * 0.5, world.velocity(ball).x, 1e-3);
}

TEST(Attractor, KeepsKeplersEllipseForTenLaps) {
    for (const double eccentricity : {0.0, 0.6, 0.9}) {
        World3 world({.attractors = {{.position = {}, .strength = 4}}});
        const Vec3 start{1 + eccentricity, 0, 0};
        const double speed = 2 * std::sqrt((1 - eccentricity) / (1 + eccentricity));
        const BallId ball = world.add_ball(
            {.position = start, .velocity = Vec3{0, 0.6, 0.8} * speed, .radius = 0.01});
        // The major half-axis is 1, so a lap takes pi and is longer than 4.
        world.advance(10 * std::numbers::pi);
        EXPECT_THAT(world.position(ball), IsNear(start, 1e-4 * 40)) << eccentricity;
        EXPECT_NEAR(world.energy(), -2, 2e-4) << eccentricity;
    }
}

TEST(Attractor, IsASpringWithinItsRadius) {
    World2 world({.attractors = {{.position = {1, 1}, .strength = 32, .radius = 2}}});
    const BallId ball = world.add_ball({.position = {2, 1}, .radius = 0.1});
    world.advance(10);
    EXPECT_NEAR(world.position(ball).x, 1 + std::cos(2 * 10), 1e-4);
}

TEST(Attractor, GathersAPileThatSleepsAndLetsItGo) {
    World2 world({.restitution = 0.3, .friction = 0.4, .drag = 0.5});
    world.add_obstacle({.radius = 1});
    for (int i = 0; i < 5; ++i)
        world.add_ball({.position = turned({3.0 + i, 0}, i), .radius = 0.3});
    world.advance(1);
    world.set_attractors({{.position = {}, .strength = 20}});
    EXPECT_EQ(world.advance(60, {.until_rest = true}).stop, Stop::rest);
    for (const BallId ball : world.balls()) EXPECT_NEAR(norm(world.position(ball)), 1.3, 1e-3);
    world.set_attractors({{.position = {}, .strength = -20}});
    world.advance(1);
    for (const BallId ball : world.balls()) EXPECT_GT(norm(world.position(ball)), 2);
}

TEST(Deceleration, HoldsABallOnASlopeThatIsTooWeak) {
    World2 world({.gravity = {-1, 0}, .deceleration = 5});
    const BallId held = world.add_ball({.velocity = {6, 0}, .radius = 0.1, .deceleration = 2});
    const BallId free = world.add_ball(
        {.position = {0, 1}, .velocity = {3, 0}, .radius = 0.1, .deceleration = 0.5});
    world.advance(4);
    EXPECT_NEAR(world.position(held).x, 6, 1e-12);
    EXPECT_TRUE(world.ball(held).asleep);
    EXPECT_NEAR(world.position(free).x, 3 - 0.5 * 2 * 2 / 2, 1e-12);
    world.set_gravity({-3, 0});
    world.advance(2);
    EXPECT_NEAR(world.position(held).x, 4, 1e-12);
}

// Along the path, d(v + v_y f / m) / dt = -(m^2 - f^2) / m for the slope f and the deceleration m.
TEST(Deceleration, StopsAPuttAcrossASlopeWhenAndWhereTheClosedFormSays) {
    constexpr double slope = 0.6;
    constexpr double braking = 1;
    World2 world({.gravity = {0, slope}, .deceleration = braking});
    const BallId ball = world.add_ball({.velocity = {3, 0}, .radius = 0.02});
    EXPECT_NEAR(world.advance(20, {.until_rest = true}).time, 3 * braking / (1 - slope * slope),
                5e-3);
    const Vec2 end{2 * braking * 9 / (4 - slope * slope), slope * 9 / (4 * (1 - slope * slope))};
    EXPECT_THAT(world.position(ball), IsNear(end, 1e-4 * norm(end)));
}

TEST(Deceleration, HoldsABallThatLiesOnAGentleRamp) {
    World3 world({.gravity = {0, 0, -g}, .restitution = 0});
    world.add_obstacle({.type = ObstacleType::plane, .normal = {0.1, 0, 1}});
    const Vec3 start = Vec3{0.1, 0, 1} * (0.5 / std::sqrt(1.01));
    const BallId ball = world.add_ball({.position = start, .radius = 0.5, .deceleration = 2});
    EXPECT_EQ(world.advance(5, {.until_rest = true}).stop, Stop::rest);
    EXPECT_THAT(world.position(ball), IsNear(start, 1e-3));
}

TEST(Forces, KeepEveryGuarantee) {
    World2 world({.box = Box2{{-5, -5}, {5, 5}},
                  .gravity = {0, -3},
                  .restitution = 0.8,
                  .friction = 0.2,
                  .drag = 0.2,
                  .quadratic_drag = 0.02,
                  .angular_drag = 0.3,
                  .wind = {2, 0},
                  .attractors = {{{1, 1}, 6, 1}}});
    world.add_ball({.position = {-3, 2}, .velocity = {9, 1}, .radius = 0.4, .torque = {0, 0, 0.1}});
    expect_guarantees(world, 3);
    world.add_ball({.position = {3, 2}, .radius = 0.6, .deceleration = 1, .force = {-1, 2}});
    expect_guarantees(world, 3);
}

TEST(Forces, OfAnySizeLeaveTheWorldFinite) {
    for (const double size : {1e-40, 1e9, 1e40}) {
        World2 world({.gravity = {0, -g}, .time = 5, .drag = size, .quadratic_drag = size});
        const BallId ball = world.add_ball({.velocity = {3, 1}, .radius = 1});
        EXPECT_EQ(world.advance(1, {.max_work = 100'000}).stop, Stop::reached) << size;
        EXPECT_LT(norm(world.position(ball)), size > 1 ? 1e-3 : 6) << size;
    }
}

TEST(Cloth, RefusesForcesByName) {
    EXPECT_EQ(refused_field([] { World2({.cloth = ClothDef{}, .drag = 1}); }), "drag");
    World2 world({.cloth = ClothDef{}});
    const BallId ball = world.add_ball({.radius = 1});
    EXPECT_EQ(refused_field([&] { world.set_force(ball, {1, 0}); }), "force");
    EXPECT_EQ(refused_field([&] { world.add_obstacle({.radius = 1, .zone = ZoneDef2{}}); }),
              "zone");
}

} // namespace
} // namespace carom::test
