#include "support/matchers.hpp"

namespace carom::test {
namespace {

const Box2 room{{0, 0}, {40, 40}};

TestScene<2> column(int count, double restitution, double gap) {
    TestScene<2> scene{{.box = room, .gravity = {0, -g}, .restitution = restitution}, {}};
    for (int i = 0; i < count; ++i) {
        scene.balls.push_back({.position = {5, 0.5 + i + gap * (i + 1)}, .radius = 0.5});
    }
    return scene;
}

Stop run_to_rest(World2& world, double limit = 60) {
    return world.advance(limit, {.until_rest = true}).stop;
}

TEST(InelasticBall, ReachesEachApexExactlyAndThenRests) {
    constexpr double height = 5;
    constexpr double e = 0.8;
    Running<2> run(column(1, e, height));
    double speed = std::sqrt(2 * g * height);
    double landing = speed / g;
    run.world.advance_to(landing / 2);
    // Its last bounces would be over within 30 ticks.
    const double threshold = 0.32 * std::sqrt(0.5 * g) * 2 * (1 - e);
    int apex = 1;
    for (; speed > threshold; ++apex) {
        speed *= e;
        run.world.advance_to(landing + speed / g);
        EXPECT_NEAR(run.position(0).y - 0.5, height * std::pow(e, 2 * apex), 1e-9) << apex;
        landing += 2 * speed / g;
    }
    EXPECT_GT(apex, 10);
    EXPECT_EQ(run_to_rest(run.world), Stop::rest);
    EXPECT_NEAR(run.position(0).y, 0.5, 1e-3);
    EXPECT_TRUE(run.world.ball(run.ids[0]).asleep);
}

TEST(ElasticBall, LiesOnTheFloorAndSlidesAlongItForEver) {
    Running<2> run({{.box = room, .gravity = {0, -g}},
                    {{.position = {5, 0.1 + 0.2}, .velocity = {0.01, 0}, .radius = 0.3}}});
    EXPECT_EQ(run_to_rest(run.world, 100), Stop::reached);
    EXPECT_NEAR(run.position(0).x, 6, 1e-9);
    EXPECT_NEAR(run.position(0).y, 0.3, 0.0015 * 0.3);
}

TEST(ColumnOfTen, RestsAtItsHeight) {
    for (const double gap : {0.0, 0.01, 0.3}) {
        Running<2> run(column(10, 0.9, gap));
        EXPECT_EQ(run_to_rest(run.world), Stop::rest);
        EXPECT_THAT(run.position(9), IsNear(Vec2{5, 9.5}, 0.02 * 0.5)) << "gap " << gap;
    }
}

TEST(HeavyBall, RestsOnAColumnOfLightOnesWithoutSinkingIn) {
    for (const double gap : {0.0, 0.02, 0.3}) {
        TestScene<2> scene = column(11, 0.5, gap);
        scene.balls.back().mass = 1000;
        Running<2> run(scene);
        while (run_to_rest(run.world, 1.0 / 240) != Stop::rest) {
            ASSERT_LT(run.world.max_overlap(), 0.05)
                << "gap " << gap << ", time " << run.world.time();
            ASSERT_LT(run.world.time(), 20);
        }
        EXPECT_NEAR(run.position(10).y, 10.5, 0.05 * 0.5);
    }
}

TEST(StackWithRoundedCoordinates, NeitherSinksNorRises) {
    Running<2> run(column(4, 0.5, -0.02));
    const double energy = run.world.energy();
    EXPECT_EQ(run_to_rest(run.world), Stop::rest);
    EXPECT_NEAR(run.world.max_overlap(), 0.04, 1e-4);
    EXPECT_NEAR(run.world.energy(), energy, 1e-5 * energy);
}

TEST(LineOfTouchingBallsOnTheFloor, PassesTheHitToTheFarEnd) {
    for (const double speed : {0.02, 5.0}) {
        TestScene<2> scene{{.box = room, .gravity = {0, -g}},
                           {{.position = {9 - speed, 0.5}, .velocity = {speed, 0}, .radius = 0.5}}};
        for (int i = 0; i < 5; ++i)
            scene.balls.push_back({.position = {10 + i, 0.5}, .radius = 0.5});
        Running<2> run(scene);
        run.world.advance(1.5);
        for (int i = 0; i <= 5; ++i) {
            EXPECT_THAT(run.velocity(i), IsNear(Vec2{i == 5 ? speed : 0, 0}, 1e-5)) << "ball " << i;
        }
    }
}

template <int D> Running<D> on_slope(double angle, double friction) {
    Vec<D> normal;
    normal.x = std::sin(angle);
    normal.y = std::cos(angle);
    WorldDef<D> world{.restitution = 0.5, .friction = friction, .rolling_resistance = 0};
    world.gravity.y = -g;
    world.obstacles = {{.type = ObstacleType::plane, .normal = normal}};
    return Running<D>({world, {{.position = normal * 0.5, .radius = 0.5}}});
}

template <int D> void check_slopes() {
    constexpr double angle = 0.4;
    constexpr double time = 2;
    Running<D> rolls = on_slope<D>(angle, 0.5);
    const Vec<D> start = rolls.position(0);
    rolls.world.advance(time);
    const double rolling = 5.0 / 7 * g * std::sin(angle);
    EXPECT_NEAR(norm(rolls.velocity(0)) / time, rolling, 0.01 * rolling);
    EXPECT_NEAR(2 * norm(rolls.position(0) - start) / time / time, rolling, 0.01 * rolling);
    EXPECT_NEAR(rolls.world.ball(rolls.ids[0]).angular_velocity.z * 0.5, -norm(rolls.velocity(0)),
                1e-3);

    constexpr double too_little = 0.05;
    Running<D> slides = on_slope<D>(angle, too_little);
    slides.world.advance(time);
    const double sliding = g * (std::sin(angle) - too_little * std::cos(angle));
    EXPECT_NEAR(norm(slides.velocity(0)) / time, sliding, 0.01 * sliding);
}

TEST(BallOnASlope, RollsAtFiveSeventhsOrSlidesIn2D) { check_slopes<2>(); }
TEST(BallOnASlope, RollsAtFiveSeventhsOrSlidesIn3D) { check_slopes<3>(); }

TEST(RollingBall, IsStoppedByRollingResistance) {
    Running<2> run({{.box = room, .gravity = {0, -g}, .friction = 0.5, .rolling_resistance = 0.05},
                    {{.position = {5, 0.5},
                      .velocity = {2, 0},
                      .radius = 0.5,
                      .angular_velocity = {0, 0, -4}}}});
    EXPECT_EQ(run_to_rest(run.world), Stop::rest);
    const double distance = 2 * 2 / (2 * 5.0 / 7 * 0.05 * g);
    EXPECT_NEAR(run.position(0).x - 5, distance, 0.01 * distance);
}

TEST(SpinningBall, SleepsWithItsSpinIfNothingGripsIt) {
    TestScene<2> scene = column(2, 0.5, 0);
    scene.world.box->friction = 0.5;
    scene.balls[1].angular_velocity = {0, 0, 30};
    Running<2> run(scene);
    EXPECT_EQ(run_to_rest(run.world), Stop::rest);
    EXPECT_EQ(run.world.ball(run.ids[1]).angular_velocity.z, 30);
}

TEST(BallOnASmoothDome, LeavesItWhereTheCosineIsTwoThirds) {
    constexpr double angle = 1e-3;
    Running<2> run({{.gravity = {0, -g}, .restitution = 0, .obstacles = {{.radius = 4.5}}},
                    {{.position = Vec2{std::sin(angle), std::cos(angle)} * 5, .radius = 0.5}}});
    run.world.advance(10);
    // It keeps the horizontal speed that it left with: sqrt(g R cos) cos.
    const double cosine = std::cbrt(std::pow(run.velocity(0).x, 2) / (g * 5));
    EXPECT_NEAR(cosine, 2.0 / 3, 0.005);
}

template <int D> void check_rough_bounce() {
    WorldDef<D> world{.restitution = 0.5, .friction = 1};
    world.obstacles = {{.type = ObstacleType::plane}};
    world.obstacles[0].normal.y = 1;
    BallDef<D> ball{.radius = 0.5};
    ball.position.y = 1;
    ball.velocity.x = 7;
    ball.velocity.y = -10;
    Running<D> grips({world, {ball}});
    grips.world.advance(1);
    EXPECT_NEAR(grips.velocity(0).x, 5, 1e-12);
    EXPECT_THAT(grips.world.ball(grips.ids[0]).angular_velocity, IsNear(Vec3{0, 0, -10}, 1e-12));

    world.friction = 0.1;
    Running<D> skids({world, {ball}});
    skids.world.advance(1);
    EXPECT_NEAR(skids.velocity(0).x, 7 - 0.1 * 15, 1e-12);
}

TEST(RoughBounce, LeavesRollingAtFiveSeventhsOrSkids) {
    check_rough_bounce<2>();
    check_rough_bounce<3>();
}

TEST(RoughHit, KeepsTheAngularMomentumOfThePair) {
    const auto angular_momentum = [](const Running<3>& run) {
        Vec3 sum;
        for (const BallId id : run.ids) {
            const BallDef3 ball = run.world.ball(id);
            const Vec3 r = ball.position;
            const Vec3 v = ball.velocity;
            const Vec3 orbit{r.y * v.z - r.z * v.y, r.z * v.x - r.x * v.z, r.x * v.y - r.y * v.x};
            sum += (orbit + ball.angular_velocity * (ball.inertia * ball.radius * ball.radius)) *
                   ball.mass;
        }
        return sum;
    };
    Running<3> run(
        {{.restitution = 0.7},
         {{.velocity = {3, 0, 0}, .radius = 0.5, .friction = 0.4, .angular_velocity = {1, 9, -4}},
          {.position = {2, 0.4, 0.3}, .radius = 0.8, .mass = 3, .inertia = 0.6}}});
    const Vec3 before = angular_momentum(run);
    run.world.advance(2);
    EXPECT_GT(norm(run.world.ball(run.ids[1]).angular_velocity), 0.1);
    EXPECT_THAT(angular_momentum(run), IsNear(before, 1e-13));
}

TEST(Deceleration, StopsABallAtTheExactTimeAndPlace) {
    Running<2> run({{.deceleration = 2}, {{.velocity = {3, 4}, .radius = 0.5}}});
    const AdvanceResult result = run.world.advance(10, {.until_rest = true});
    EXPECT_EQ(result.stop, Stop::rest);
    EXPECT_DOUBLE_EQ(result.time, 2.5);
    EXPECT_THAT(run.position(0), IsNear(Vec2{3.75, 5}, 1e-14));
    EXPECT_EQ(run.world.asleep_count(), 1);
}

TEST(Deceleration, HandsTheRestOfTheWayToAStruckBall) {
    Running<2> run({{.deceleration = 2},
                    {{.velocity = {6, 0}, .radius = 0.5}, {.position = {6, 0}, .radius = 0.5}}});
    EXPECT_NEAR(run.world.advance(10, {.until_rest = true}).time, 3, 1e-12);
    EXPECT_THAT(run.position(0), IsNear(Vec2{5, 0}, 1e-12));
    EXPECT_THAT(run.position(1), IsNear(Vec2{10, 0}, 1e-12));
}

} // namespace
} // namespace carom::test
