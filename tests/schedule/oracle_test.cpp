#include "engine/queries.hpp"
#include "support/engines.hpp"
#include "support/levels.hpp"
#include "support/oracle.hpp"

namespace carom::test {
namespace {

template <int D> std::uint64_t check_against_oracle(const TestScene<D>& scene, int seconds) {
    Oracle<D> oracle(scene);
    oracle.advance_to(seconds);
    for (const bool simd : {true, false}) {
        for (const int fps : {7, 60, 144}) {
            SCOPED_TRACE(testing::Message() << fps << " frames a second, simd " << simd);
            Engine<D> engine = engine_of(scene, {.simd = simd});
            for (int frame = 1; frame <= fps * seconds; ++frame) {
                engine.advance_to(static_cast<double>(frame) / fps);
            }
            EXPECT_EQ(detail::total(engine.counts()), oracle.collisions);
            expect_same_bits(engine, oracle);
        }
    }
    return oracle.collisions;
}

template <int D> void check_random_scenes(int first, int last, int most_balls) {
    std::uint64_t collisions = 0;
    for (int seed = first; seed < last && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        collisions += check_against_oracle(random_scene<D>(seed, 1, most_balls), 2);
    }
    EXPECT_GT(collisions, 20 * (last - first));
}

TEST(Oracle, IsMatchedOnRandomScenesIn2D) { check_random_scenes<2>(0, 40, 80); }
TEST(Oracle, IsMatchedOnRandomScenesIn3D) { check_random_scenes<3>(0, 30, 80); }

template <int D> void check_levels() {
    std::uint64_t hits = 0;
    for (int seed = 0; seed < 18 && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Random random(seed);
        TestScene<D> scene{{.box = Box<D>{}, .gravity = random.normal_vector<D>() * (seed % 2)},
                           {}};
        for (int axis = 0; axis < D; ++axis)
            scene.world.box->min[axis] = -(scene.world.box->max[axis] = 3);
        for (int kind = 0; kind < 3; ++kind)
            scene.world.obstacles.push_back(
                random_shape<D>(kind, random.direction<D>() * 1.7, 1.3, random));
        World<D> placed(scene.world);
        while (scene.balls.size() < 30) {
            const BallDef<D> ball{.position = random.direction<D>() * random.between(0, 3),
                                  .velocity = random.normal_vector<D>() * 3,
                                  .radius = random.log_between(0.02, 0.2)};
            if (!placed.overlapping(ball.position, ball.radius).empty()) continue;
            placed.add_ball(scene.balls.emplace_back(ball));
        }
        placed.advance(2);
        hits += placed.collision_counts().obstacle;
        check_against_oracle(scene, 2);
    }
    EXPECT_GT(hits, 300);
}

TEST(Oracle, IsMatchedAmongPolygonsBlocksAndArcs) { check_levels<2>(); }
TEST(Oracle, IsMatchedAmongBlocksLathesAndMeshes) { check_levels<3>(); }

TEST(Oracle, IsMatchedAcrossSeveralResetsOfTheClock) {
    TestScene<2> scene = lattice_gas<2>(3, 0.4, true);
    scene.world.gravity = {0.01, 0};
    for (BallDef2& ball : scene.balls) ball.velocity = ball.velocity * 10;
    EXPECT_GT(check_against_oracle(scene, 90), 3 * detail::epoch_length(scene.balls.size()));
}

TEST(Oracle, IsMatchedWhenManyCollisionsFallOnOneInstant) {
    TestScene<2> scene{{.box = Box2{{0, 0}, {16, 16}}}, {}};
    for (int i = 0; i < 64; ++i) {
        const int column = i % 8;
        const int row = i / 8;
        scene.balls.push_back({.position = {2 * column + 1, 2 * row + 1},
                               .velocity = {i * 7 % 3 - 1, i * i % 3 - 1},
                               .radius = 0.5});
    }
    EXPECT_GT(check_against_oracle(scene, 4), 50);
}

TEST(Oracle, IsMatchedWhenBallsAreAddedOnTheWay) {
    for (int seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const TestScene<2> scene = random_scene<2>(seed, 1, 80);
        Oracle<2> oracle({scene.world, {}});
        Engine<2> engine(scene.world);
        double time = 0;
        for (const BallDef2& ball : scene.balls) {
            // A deep overlap would start a lasting contact, which this oracle does not know.
            const auto near = detail::overlapping<2>(engine.state(), {ball.position, ball.position},
                                                     ball.radius, {});
            if (!near.empty()) continue;
            oracle.add_ball(ball);
            engine.add_ball(ball);
            time += 0.01;
            oracle.advance_to(time);
            engine.advance_to(time);
        }
        expect_same_bits(engine, oracle);
    }
}

// The oracle is too slow for scenes that have deep grids, so these use the engine without its
// index.
template <int D> void expect_no_effect_of_the_index(const TestScene<D>& scene, double time) {
    Engine<D> tuned = engine_of(scene);
    Engine<D> plain = engine_of(scene, {.index = false});
    ASSERT_EQ(tuned.advance_to(time).stop, Stop::reached);
    plain.advance_to(time);
    EXPECT_EQ(tuned.counts().ball, plain.counts().ball);
    expect_same_bits(tuned, plain);
}

void check_larger_scenes(int first, int last) {
    for (int seed = first; seed < last; ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        expect_no_effect_of_the_index(random_scene<2>(seed, 1, 600), 2);
        expect_no_effect_of_the_index(random_scene<3>(seed, 1, 300), 1);
    }
}

TEST(Index, ChangesNoBitOfLargerScenes) { check_larger_scenes(1000, 1002); }
TEST(SlowIndex, ChangesNoBitOfLargerScenes) { check_larger_scenes(1002, 1040); }

TEST(Index, ChangesNoBitWhileAGasExplodesIntoOpenSpace) {
    TestScene<2> scene = lattice_gas<2>(25, 0.6, false);
    scene.world = {.gravity = {0, -0.5}};
    scene.balls.push_back({.position = {-300, 10}, .velocity = {8, 0}, .radius = 12, .mass = 500});
    expect_no_effect_of_the_index(scene, 1e4);
}

TEST(Index, ChangesNoBitOfAGiantAmongSmallBalls) {
    for (int variant = 0; variant < 4; ++variant) {
        TestScene<2> scene = lattice_gas<2>(28, 0.4, variant == 1);
        const Vec2 centre = scene.world.box->max / 2;
        if (variant == 2) scene.world.gravity = {0.5, -2};
        if (variant == 3)
            scene.world = {.box = scene.world.box, .gravity = {0, -9}, .restitution = 0.6};
        std::erase_if(scene.balls,
                      [&](const BallDef2& ball) { return norm(ball.position - centre) < 13; });
        for (BallDef2& ball : scene.balls) ball.radius = 0.4;
        scene.balls.push_back(
            {.position = centre, .velocity = {3, 1}, .radius = 12, .mass = 1.0 + 20 * variant});
        expect_no_effect_of_the_index(scene, variant == 3 ? 1.5 : 6);
    }
}

TEST(Index, LetsAGiantMeetTwoBallsAtOnce) {
    TestScene<2> scene = lattice_gas<2>(70, 0.4, false);
    const Vec2 centre = scene.world.box->max / 2;
    std::erase_if(scene.balls,
                  [&](const BallDef2& ball) { return norm(ball.position - centre) < 23; });
    for (BallDef2& ball : scene.balls) ball.radius = 0.4;
    for (const Vec2 side : {Vec2{0.6, 0.8}, Vec2{-0.6, -0.8}}) {
        scene.balls.push_back(
            {.position = centre + side * 20.5, .velocity = side * -10, .radius = 0.4});
    }
    scene.balls.push_back({.position = centre, .radius = 20, .mass = 3});
    World2 world(scene.world);
    BallId giant;
    for (const BallDef2& ball : scene.balls) giant = world.add_ball(ball);
    ASSERT_EQ(world.advance(0.02, {.record = EventType::hit}).stop, Stop::reached);
    const auto is_on_giant = [&](const Event2& hit) { return hit.other.ball == giant; };
    EXPECT_EQ(std::ranges::count_if(world.events(), is_on_giant), 2);
    EXPECT_LT(norm(world.velocity(giant)), 1e-9);
}

TEST(Index, ChangesNoBitOfTwoClustersFarApart) {
    TestScene<3> scene = lattice_gas<3>(6, 0.4, false);
    scene.world = {};
    for (BallDef3 ball : std::vector(scene.balls)) {
        ball.position += Vec3{1e6, 1e6, 0};
        scene.balls.push_back(ball);
    }
    expect_no_effect_of_the_index(scene, 20);
}

TEST(Budget, ChangesNoBit) {
    const TestScene<3> scene = lattice_gas<3>(4, 0.3, false);
    Engine<3> whole = engine_of(scene);
    whole.advance_to(5);
    Engine<3> sliced = engine_of(scene);
    std::uint64_t stops = 0;
    while (sliced.advance_to(5, {.max_collisions = 7}).stop == Stop::budget) ++stops;
    EXPECT_EQ(stops, (whole.counts().ball + whole.counts().wall) / 7);
    expect_same_bits(sliced, whole);
}

TEST(SlowOracle, IsMatchedOnManyMoreScenes) {
    check_random_scenes<2>(40, 600, 150);
    check_random_scenes<3>(30, 400, 150);
}

} // namespace
} // namespace carom::test
