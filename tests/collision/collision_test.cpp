#include "support/matchers.hpp"

namespace carom::test {
namespace {

TEST(HeadOnHit, OfMassEightIntoMassFourGivesSpeedsOneAndFour) {
    Running<2> run({{},
                    {{.position = {0, 0}, .velocity = {3, 0}, .radius = 0.5, .mass = 8},
                     {.position = {4, 0}, .radius = 0.5, .mass = 4}}});
    run.world.advance_to(2, {.record = EventType::hit});
    EXPECT_THAT(run.velocity(0), IsNear(Vec2{1, 0}, 1e-15));
    EXPECT_THAT(run.velocity(1), IsNear(Vec2{4, 0}, 1e-15));
    EXPECT_THAT(run.position(1), IsNear(Vec2{8, 0}, 1e-14));
    ASSERT_EQ(run.world.events().size(), 1);
    const Event<2> hit = run.world.events()[0];
    EXPECT_DOUBLE_EQ(hit.time, 1);
    EXPECT_DOUBLE_EQ(hit.impulse, 16);
    EXPECT_EQ(hit.point, (Vec2{3.5, 0}));
    EXPECT_EQ(hit.normal, (Vec2{1, 0}));
    EXPECT_EQ(hit.other.ball, run.ids[1]);
}

// Built backwards from the contact, so the normal is known without solving for the time.
template <int D> void check_oblique_hits() {
    Random random(D);
    for (int trial = 0; trial < 200; ++trial) {
        const Vec<D> normal = random.direction<D>();
        BallDef<D> a{.velocity = random.normal_vector<D>(), .radius = random.log_between(0.1, 2)};
        BallDef<D> b{.velocity = random.normal_vector<D>(), .radius = random.log_between(0.1, 2)};
        b.mass = random.log_between(0.01, 100);
        const double closing = dot(a.velocity - b.velocity, normal);
        if (closing < 0.1) continue;
        a.position = -a.velocity;
        b.position = normal * (a.radius + b.radius) - b.velocity;
        const double restitution = trial % 2 == 0 ? 1 : random.between(0, 1);
        Running<D> run({{.restitution = restitution}, {a, b}});
        run.world.advance_to(2);
        const double impulse = (1 + restitution) * closing / (1 / a.mass + 1 / b.mass);
        EXPECT_THAT(run.velocity(0), IsNear(a.velocity - normal * (impulse / a.mass), 1e-11));
        EXPECT_THAT(run.velocity(1), IsNear(b.velocity + normal * (impulse / b.mass), 1e-11));
    }
}

TEST(ObliqueHit, MatchesTheClosedFormIn2D) { check_oblique_hits<2>(); }
TEST(ObliqueHit, MatchesTheClosedFormIn3D) { check_oblique_hits<3>(); }

TEST(FastSmallBall, HitsAnotherFarAway) {
    Running<3> run({{},
                    {{.position = {-1e3, 0, 0}, .velocity = {1e6, 0, 0}, .radius = 1e-6},
                     {.position = {0, 1e-6, 0}, .radius = 1e-6}}});
    run.world.advance(1.0 / 7);
    // A half-ball hit sends the other off at 30 degrees.
    EXPECT_THAT(run.velocity(1), IsNear(Vec3{0.75e6, std::sqrt(3) / 4 * 1e6, 0}, 1));
}

void check_line(int incoming, double speed, Vec2 direction, Random& random) {
    const int count = incoming + 5;
    std::vector<int> places(count);
    for (int i = 0; i < count; ++i) places[i] = i;
    random.shuffle(places);
    TestScene<2> scene;
    for (const int place : places) {
        const bool moves = place < incoming;
        scene.balls.push_back({.position = Vec2{0.3, 0.7} + direction * (moves ? place - 1 : place),
                               .velocity = direction * (moves ? speed : 0),
                               .radius = 0.5});
    }
    Running<2> run(scene);
    ASSERT_EQ(run.world.advance(3 / speed).stop, Stop::reached);
    for (int i = 0; i < count; ++i) {
        const Vec2 expected = direction * (places[i] >= 5 ? speed : 0);
        EXPECT_THAT(run.velocity(i), IsNear(expected, 1e-12 * speed)) << "place " << places[i];
    }
}

TEST(LineOfTouchingBalls, PassesTheHitToTheFarEnd) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Vec2 direction = trial < 10 ? Vec2{1, 0} : random.direction<2>();
        for (const int incoming : {1, 2}) {
            for (const double speed : {0.01, 1000.0})
                check_line(incoming, speed, direction, random);
        }
    }
}

TEST(LineOfTouchingBalls, OfTwentyThousandPassesTheHitAtOneInstant) {
    constexpr int count = 20000;
    TestScene<2> scene{{}, {{.position = {-2, 0}, .velocity = {1, 0}, .radius = 0.5}}};
    for (int i = 0; i < count; ++i) scene.balls.push_back({.position = {i, 0}, .radius = 0.5});
    Running<2> run(scene);
    EXPECT_EQ(run.world.advance_to(1).stop, Stop::reached);
    EXPECT_EQ(run.velocity(count), (Vec2{1, 0}));
    EXPECT_EQ(run.world.collision_counts().ball, count);
}

std::uint64_t galperin_collisions(double mass_ratio, double gap) {
    Running<2> run({{.box = Box2{{0, -5}, {1e9, 5}}},
                    {{.position = {0.5 + gap, 0}, .radius = 0.5},
                     {.position = {1.5 + 2 * gap, 0},
                      .velocity = {-1, 0},
                      .radius = 0.5,
                      .mass = mass_ratio}}});
    EXPECT_EQ(run.world.advance_to(1e6).stop, Stop::reached);
    return run.world.collision_counts().ball + run.world.collision_counts().wall;
}

TEST(GalperinsBalls, CountTheDigitsOfPi) {
    EXPECT_EQ(galperin_collisions(1, 1), 3);
    EXPECT_EQ(galperin_collisions(100, 1), 31);
    EXPECT_EQ(galperin_collisions(1e4, 1), 314);
    EXPECT_EQ(galperin_collisions(1e6, 1), 3141);
    EXPECT_EQ(galperin_collisions(1e10, 1), 314159);
}

TEST(GalperinsBalls, FinishEvenIfEveryCollisionFallsOnOneInstant) {
    EXPECT_EQ(galperin_collisions(1e10, 0), 314159);
}

TEST(GlancingBall, TouchesTheFloorAtTheExactTime) {
    Running<2> run({{.box = Box2{{0, 0}, {100, 10}}},
                    {{.position = {1, 0.6}, .velocity = {1, -0.01}, .radius = 0.5}}});
    run.world.advance_to(20, {.record = EventType::hit});
    ASSERT_EQ(run.world.events().size(), 1);
    EXPECT_NEAR(run.world.events()[0].time, 10, 1e-12);
    EXPECT_EQ(run.world.events()[0].other.wall, Wall::ymin);
    EXPECT_EQ(run.velocity(0), (Vec2{1, 0.01}));
}

TEST(Corner, IsOneCollisionForEachWall) {
    Running<3> run({{.box = Box3{{0, 0, 0}, {4, 4, 4}}},
                    {{.position = {2, 2, 2}, .velocity = {1, 1, 1}, .radius = 1}}});
    run.world.advance_to(2);
    EXPECT_EQ(run.world.collision_counts().wall, 3);
    EXPECT_EQ(run.position(0), (Vec3{2, 2, 2}));
    EXPECT_EQ(run.velocity(0), (Vec3{-1, -1, -1}));
}

TEST(DroppedBall, IsBackAtItsHeightAfterAThousandBounces) {
    Running<2> run({{.box = Box2{{0, 0}, {4, 9}}, .gravity = {0, -9.81}},
                    {{.position = {2, 5.5}, .radius = 0.5}}});
    run.world.advance_to(1000 * 2 * std::sqrt(2 * 5 / 9.81));
    EXPECT_EQ(run.world.collision_counts().wall, 1000);
    EXPECT_NEAR(run.position(0).y, 5.5, 1e-9);
}

TEST(Gravity, ChangesAtItsExactTimesInWhateverOrderTheyAreGiven) {
    Running<2> run({{.gravity = {0, -2}, .timeline = {{3, {0, 0}}, {1, {4, 0}}}}, {{.radius = 1}}});
    run.world.advance_to(4);
    EXPECT_EQ(run.position(0), (Vec2{8 + 8, -1 - 6}));
    EXPECT_EQ(run.velocity(0), (Vec2{8, -2}));
    EXPECT_EQ(run.world.gravity(), (Vec2{0, 0}));
}

TEST(PeriodicBox, LetsBallsMeetAcrossItsEdge) {
    Running<2> run({{.box = Box2{{0, 0}, {10, 10}, {true, false}}},
                    {{.position = {8, 5}, .velocity = {1, 0}, .radius = 0.5},
                     {.position = {2, 5}, .radius = 0.5}}});
    run.world.advance_to(4);
    EXPECT_THAT(run.position(0), IsNear(Vec2{1, 5}, 1e-14));
    EXPECT_THAT(run.position(1), IsNear(Vec2{3, 5}, 1e-14));
}

TEST(Restitution, OfABallOrTheBoxBeatsTheWorldsAndTheLowerWins) {
    const auto rebound = [](std::optional<double> ball, std::optional<double> box) {
        Running<2> run(
            {{.box = Box2{.max = {9, 9}, .restitution = box}, .restitution = 0.25},
             {{.position = {2, 2}, .velocity = {-1, 0}, .radius = 1, .restitution = ball}}});
        run.world.advance_to(2);
        return run.velocity(0).x;
    };
    EXPECT_EQ(rebound({}, {}), 0.25);
    EXPECT_EQ(rebound(0.75, {}), 0.75);
    EXPECT_EQ(rebound({}, 0.5), 0.5);
    EXPECT_EQ(rebound(0.75, 0.5), 0.5);
}

TEST(OverlappingBalls, NeverSinkDeeperAndGainNoEnergy) {
    Running<2> run({{},
                    {{.position = {0, 0}, .velocity = {1, 0}, .radius = 0.5},
                     {.position = {0.4, 0}, .radius = 0.5}}});
    run.world.advance(0.1);
    EXPECT_EQ(run.velocity(0), (Vec2{0, 0}));
    EXPECT_EQ(run.velocity(1), (Vec2{1, 0}));
    EXPECT_LE(run.world.max_overlap(), 1.0);
}

TEST(FlatScene, MovesAsItsCopyInSpaceDoes) {
    const TestScene<2> flat = lattice_gas<2>(8, 0.4, false);
    const Vec2 corner = flat.world.box->max;
    TestScene<3> solid{{.box = Box3{{0, 0, -1}, {corner.x, corner.y, 1}}}, {}};
    for (const BallDef2& ball : flat.balls) {
        solid.balls.push_back({.position = {ball.position.x, ball.position.y, 0},
                               .velocity = {ball.velocity.x, ball.velocity.y, 0},
                               .radius = ball.radius});
    }
    Running<2> plane(flat);
    Running<3> space(solid);
    plane.world.advance(20);
    space.world.advance(20);
    for (std::size_t i = 0; i < flat.balls.size(); ++i) {
        EXPECT_EQ(space.position(i), (Vec3{plane.position(i).x, plane.position(i).y, 0}));
    }
}

} // namespace
} // namespace carom::test
