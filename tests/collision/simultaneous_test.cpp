#include "support/events.hpp"

namespace carom::test {
namespace {

constexpr double root3 = std::numbers::sqrt3;

/// The balls are given along the x axis, and run at a slant and in a shuffled order.
std::vector<BallDef2> run_at_a_slant(TestScene<2> scene, double time, int seed) {
    Random random(seed);
    const double angle = random.between(0, 7);
    const Vec2 offset = random.normal_vector<2>() * scene.balls[0].radius * 20;
    for (std::size_t i = 0; i < scene.balls.size(); ++i) {
        BallDef2& ball = scene.balls[i];
        ball.position = turned(ball.position, angle) + offset;
        ball.velocity = turned(ball.velocity, angle);
        ball.user = i;
    }
    scene.world.gravity = turned(scene.world.gravity, angle);
    for (ObstacleDef2& obstacle : scene.world.obstacles) {
        obstacle.position = turned(obstacle.position, angle) + offset;
        obstacle.normal = turned(obstacle.normal, angle);
    }
    random.shuffle(scene.balls);
    Running<2> run(scene);
    run.world.advance(time);
    for (const BallId id : run.ids) {
        BallDef2& ball = scene.balls[run.world.user(id)] = run.world.ball(id);
        ball.position = turned(ball.position - offset, -angle);
        ball.velocity = turned(ball.velocity, -angle);
    }
    return scene.balls;
}

std::vector<BallDef2> rack_and_cue(double radius, double speed, int rows = 5) {
    std::vector<BallDef2> balls{
        {.position = {-9 * radius, 0}, .velocity = {speed, 0}, .radius = radius}};
    for (int row = 0; row < rows; ++row) {
        for (int place = -row; place <= row; place += 2) {
            balls.push_back({.position = Vec2{row * root3, place} * radius, .radius = radius});
        }
    }
    return balls;
}

void expect_mirrored(const std::vector<BallDef2>& start, const std::vector<BallDef2>& end) {
    for (std::size_t i = 0; i < start.size(); ++i) {
        for (std::size_t j = 0; j < start.size(); ++j) {
            if (start[j].position != Vec2{start[i].position.x, -start[i].position.y}) continue;
            ASSERT_THAT(end[j].position, IsNear(Vec2{end[i].position.x, -end[i].position.y}, 1e-7));
        }
    }
}

TEST(BallIntoATouchingPair, ComesBackAtAFifth) {
    const TestScene<2> scene{{},
                             {{.position = {-5, 0}, .velocity = {5, 0}, .radius = 0.5},
                              {.position = {0, 0.5}, .radius = 0.5},
                              {.position = {0, -0.5}, .radius = 0.5}}};
    for (int seed = 0; seed < 100; ++seed) {
        const std::vector<BallDef2> end = run_at_a_slant(scene, 2, seed);
        ASSERT_THAT(end[0].velocity, IsNear(Vec2{-1, 0}, 1e-12));
        ASSERT_THAT(end[1].velocity, IsNear(turned({2 * root3, 0}, std::numbers::pi / 6), 1e-12));
        ASSERT_THAT(end[2].velocity, IsNear(turned({2 * root3, 0}, -std::numbers::pi / 6), 1e-12));
    }
}

// Each impulse is 2 v cos a / (1 + 3 cos^2 a), with cos^2 a = 2/3.
TEST(BallIntoATriangleInSpace, ComesBackAtAThird) {
    World3 world;
    const BallId cue =
        world.add_ball({.position = {0, 0, 4}, .velocity = {0, 0, -3}, .radius = 0.5});
    for (int i = 0; i < 3; ++i) {
        const Vec2 place = turned({1 / root3, 0}, 0.4 + i * 2 * std::numbers::pi / 3);
        world.add_ball({.position = {place.x, place.y, 0}, .radius = 0.5});
    }
    world.advance(2);
    EXPECT_THAT(world.velocity(cue), IsNear(Vec3{0, 0, 1}, 1e-12));
    EXPECT_NEAR(world.energy(), 4.5, 1e-13);
}

TEST(BallIntoAWedge, ComesStraightBack) {
    TestScene<2> scene{{.restitution = 0.8},
                       {{.position = {-5, 0}, .velocity = {5, 0}, .radius = 0.5}}};
    for (const double side : {-1.0, 1.0})
        scene.world.obstacles.push_back({.type = ObstacleType::plane, .normal = {-1, 3 * side}});
    for (int seed = 0; seed < 20; ++seed) {
        ASSERT_THAT(run_at_a_slant(scene, 1, seed)[0].velocity, IsNear(Vec2{-4, 0}, 1e-11));
    }
}

TEST(PerfectRack, HitDeadCentreKeepsItsEnergyAndMomentum) {
    const TestScene<2> scene{{}, rack_and_cue(0.5, 4, 12)};
    for (int seed = 0; seed < 10; ++seed) {
        const std::vector<BallDef2> end = run_at_a_slant(scene, 3, seed);
        expect_mirrored(scene.balls, end);
        Vec2 momentum;
        double squares = 0;
        for (const BallDef2& ball : end) {
            momentum += ball.velocity;
            squares += dot(ball.velocity, ball.velocity);
        }
        ASSERT_THAT(momentum, IsNear(Vec2{4, 0}, 1e-12));
        ASSERT_NEAR(squares, 16, 1e-11);
    }
}

TEST(PerfectRack, HitDeadCentreEndsMirroredInEveryKindOfScene) {
    const std::vector<WorldDef2> worlds{
        {.restitution = 0.9, .friction = 0.3},
        {.restitution = 0.6},
        {.gravity = {-1, 0}},
        {.restitution = 0.95, .deceleration = 0.5},
        {.cloth = ClothDef{}},
        {.restitution = 0.95, .cloth = ClothDef{.ball_throw = true}}};
    for (std::size_t kind = 0; kind < worlds.size(); ++kind) {
        for (int seed = 0; seed < 10; ++seed) {
            SCOPED_TRACE(testing::Message() << "kind " << kind << ", seed " << seed);
            const TestScene<2> scene{worlds[kind], rack_and_cue(0.028575, 3)};
            expect_mirrored(scene.balls, run_at_a_slant(scene, worlds[kind].cloth ? 40 : 2, seed));
        }
    }
}

TEST(PerfectRack, OfDeadBallsCollapsesInOneInstantAndStaysMirrored) {
    for (const double restitution : {0.0, 0.2}) {
        const TestScene<2> scene{{.restitution = restitution}, rack_and_cue(0.028575, 3)};
        for (int seed = 0; seed < 10; ++seed)
            expect_mirrored(scene.balls, run_at_a_slant(scene, 0.2, seed));
    }
}

TEST(Rack, HitAtBothEndsAtOnceStaysMirrored) {
    TestScene<2> scene;
    for (int i = -3; i <= 3; ++i)
        scene.balls.push_back({.position = {0, i}, .radius = 0.5, .mass = 1.0 + i * i});
    for (const double side : {-1.0, 1.0})
        scene.balls.push_back(
            {.position = {-0.3, 6 * side}, .velocity = {0, -side}, .radius = 0.5});
    for (int seed = 0; seed < 20; ++seed)
        expect_mirrored(scene.balls, run_at_a_slant(scene, 5, seed));
}

TEST(SimultaneousImpacts, AddNoEnergyWhateverTheMaterials) {
    Random random(3);
    for (int trial = 0; trial < 200; ++trial) {
        TestScene<2> scene{{}, rack_and_cue(0.5, 0, 4)};
        for (BallDef2& ball : scene.balls) {
            ball.velocity = random.normal_vector<2>();
            ball.angular_velocity.z = 5 * random.normal();
            ball.mass = random.log_between(1, 100);
            ball.restitution = random.chance(0.5) ? 1 : random.between(0, 1);
            ball.friction = random.between(0, 1);
        }
        Running<2> run(scene);
        for (double energy = run.world.energy();
             run.world.advance(0, {.max_collisions = 1}).stop == Stop::budget;) {
            ASSERT_LE(run.world.energy(), energy * (1 + 1e-6));
            energy = run.world.energy();
        }
    }
}

} // namespace
} // namespace carom::test
