#include "support/engines.hpp"
#include "support/levels.hpp"
#include "support/pile.hpp"
#include "support/rough_scenes.hpp"

namespace carom::test {
namespace {

// With lasting contacts, the oracle is the engine itself with a search of all pairs.
template <int D> void expect_same_at_any_frame_rate(const TestScene<D>& scene, int seconds) {
    Engine<D> plain = engine_of(scene, {.simd = false, .index = false});
    plain.advance_to(seconds);
    for (const int fps : {7, 60, 144}) {
        Engine<D> tuned = engine_of(scene);
        for (int frame = 1; frame <= fps * seconds; ++frame) {
            const double time = static_cast<double>(frame) / fps;
            while (tuned.advance_to(time, {.max_collisions = 5}).stop == Stop::budget) continue;
        }
        expect_same_bits(tuned, plain);
    }
}

TEST(Piles, MatchTheOracleAtAnyFrameRate) {
    expect_same_at_any_frame_rate(pile<2>({.balls = 120, .width = 8}), 4);
    expect_same_at_any_frame_rate(pile<3>({.balls = 100, .width = 5, .friction = 0}), 2);
}

template <int D> void check_forces_on(TestScene<D> scene, int seed) {
    SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
    BallDef<D>& first = scene.balls[0];
    if (seed % 2 == 0) scene.world.drag = 0.3;
    if (seed % 2 == 1) scene.world.quadratic_drag = 0.02 / first.radius;
    if (seed % 5 == 0) first.force[0] = first.mass * first.radius;
    expect_same_at_any_frame_rate(scene, 2);
}

TEST(BallsOnCurvedPaths, MatchTheOracleAtAnyFrameRate) {
    for (int seed = 0; seed < 12; ++seed) {
        check_forces_on(rough_scene<2>(seed), seed);
        check_forces_on(random_scene<3>(seed, 1, 40), seed);
    }
    // Rows of touching balls, along which a hit passes.
    TestScene<2> rows{{.box = Box2{{0, 0}, {12, 5}}}, {}};
    for (int row = 0; row < 3; ++row) {
        rows.balls.push_back({.position = {1, 1 + 1.5 * row}, .velocity = {9, 0}, .radius = 0.5});
        for (int i = 0; i < 5; ++i)
            rows.balls.push_back({.position = {4 + i, 1 + 1.5 * row}, .radius = 0.5});
    }
    for (const int seed : {1, 2}) check_forces_on(rows, seed);
    check_forces_on(pile<2>({.balls = 60, .width = 8}), 2);
}

TEST(BallsThatRollInAMesh, MatchTheOracleAtAnyFrameRate) {
    for (int seed = 0; seed < 4; ++seed) {
        Random random(seed);
        ObstacleDef3 bowl = sheet(14, 14, [](int column, int row) {
            const Vec2 place = Vec2{column - 7, row - 7} * 0.6;
            return Vec3{place.x, dot(place, place) / 9, place.y};
        });
        if (seed == 3) bowl.angular_velocity = {0.05, 0.3, 0};
        TestScene<3> scene{{.gravity = {0, -g, 0},
                            .restitution = 0.2,
                            .friction = seed * 0.2,
                            .obstacles = {seed == 2 ? as_exported(bowl, random) : bowl}},
                           {}};
        for (int i = 0; i < 36; ++i) {
            const int row = i / 6;
            scene.balls.push_back({.position = {i % 6 - 2.5, 1.8, row - 2.5},
                                   .velocity = random.normal_vector<3>() * 0.3,
                                   .radius = 0.15});
        }
        expect_same_at_any_frame_rate(scene, 3);
    }
}

template <int D> void check_rough_scene(int seed) {
    SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
    const TestScene<D> scene = rough_scene<D>(seed);
    Running<D> run(scene);
    for (int step = 0; step < 20; ++step) {
        run.world.advance(0.2);
        ASSERT_TRUE(std::isfinite(run.world.energy()));
        // A ball that left its box, or was passing through anything, would overlap by more.
        ASSERT_LT(run.world.max_overlap(), 0.1);
    }
    if (seed % 10 < 2) expect_same_at_any_frame_rate(scene, 2);
}

void check_rough_scenes(int first, int last) {
    for (int seed = first; seed < last && !testing::Test::HasFailure(); seed += 2) {
        check_rough_scene<2>(seed);
        check_rough_scene<3>(seed + 1);
    }
}

TEST(RoughScenes, NeverHangLoseABallOrGiveANaN) { check_rough_scenes(0, 100); }
TEST(SlowRoughScenes, NeverHangLoseABallOrGiveANaN) { check_rough_scenes(100, 10000); }

} // namespace
} // namespace carom::test
