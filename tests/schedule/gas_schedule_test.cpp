// A plain gas has a schedule and a loop of its own. They must change no bit.
#include "engine/queries.hpp"
#include "support/gases.hpp"
#include "support/oracle.hpp"

namespace carom::test {
namespace {

/// The same scene as a gas and in the general scheduler.
template <int D> struct Twins {
    Engine<D> gas;
    Engine<D> general;

    explicit Twins(const TestScene<D>& scene, bool simd = true)
        : gas(engine_of(scene, {.simd = simd})), general(engine_of(scene, {.gas = false})) {}

    void both(const auto& act) {
        act(gas);
        act(general);
    }
    [[nodiscard]] bool agree_at(double time, const AdvanceOptions& options = {}) {
        both([&](Engine<D>& engine) { engine.advance_to(time, options); });
        return state_of(gas) == state_of(general);
    }
};

template <int D> TestScene<D> small_gas(std::uint64_t seed) {
    Random random(seed);
    detail::PerAxis<int, D> sides{};
    for (int& side : sides) side = static_cast<int>(random.between(8, D == 2 ? 24 : 10));
    return random_gas<D>(seed, sides, random.log_between(1.06, 3));
}

template <int D> void check_random_gases(int first, int last) {
    for (int seed = first; seed < last; ++seed) {
        Twins<D> twins(small_gas<D>(seed), seed % 3 != 0);
        for (const double time : {0.01, 0.4, 3.0})
            ASSERT_TRUE(twins.agree_at(time)) << "seed " << seed << " at " << time;
        EXPECT_TRUE(runs_as_gas(twins.gas)) << "seed " << seed;
        EXPECT_FALSE(runs_as_gas(twins.general));
    }
}

TEST(GasSchedule, ChangesNoBitIn2D) { check_random_gases<2>(0, 12); }
TEST(GasSchedule, ChangesNoBitIn3D) { check_random_gases<3>(0, 6); }
TEST(SlowGasSchedule, ChangesNoBit) {
    check_random_gases<2>(12, 400);
    check_random_gases<3>(6, 100);
}

TEST(GasSchedule, MatchesTheOracle) {
    const TestScene<2> scene = random_gas<2>(3, {9, 9}, 1.5);
    Oracle<2> oracle(scene);
    Engine<2> engine = engine_of(scene);
    oracle.advance_to(1);
    engine.advance_to(1);
    ASSERT_TRUE(runs_as_gas(engine));
    EXPECT_EQ(engine.counts().ball + engine.counts().wall, oracle.collisions);
    expect_same_bits(engine, oracle);
}

TEST(GasSchedule, ChangesNoBitAcrossResetsOfTheClock) {
    Twins<2> twins(lattice_gas<2>(9, 0.6, true));
    EXPECT_TRUE(twins.agree_at(400));
    EXPECT_GT(twins.gas.counts().ball, 2 * detail::epoch_length(81));
}

TEST(GasSchedule, ChangesNoBitOfSimultaneousImpacts) {
    for (const bool periodic : {false, true}) {
        Twins<2> twins(gas_of_ties(12, periodic));
        for (const double time : {0.5, 1.0, 6.0}) EXPECT_TRUE(twins.agree_at(time)) << time;
        EXPECT_TRUE(runs_as_gas(twins.gas));
    }
}

TEST(GasSchedule, ChangesNoBitOfAGasThatCoolsAndClumps) {
    for (int seed = 0; seed < 4; ++seed) {
        TestScene<2> scene = small_gas<2>(seed);
        if (seed == 0) scene.world.friction = 0.3;
        if (seed > 1) scene.world.restitution = 0.3 * seed;
        if (seed == 1) scene.world.box->restitution = scene.balls[7].restitution = 0.5;
        Twins<2> twins(scene);
        for (const double time : {1.0, 20.0}) EXPECT_TRUE(twins.agree_at(time)) << seed;
    }
}

TEST(GasSchedule, ChangesNoBitOfABreakIntoBallsAtRest) {
    TestScene<2> scene = lattice_gas<2>(14, 0.5, false);
    for (BallDef2& ball : scene.balls) ball.velocity = {};
    Twins<2> twins(scene);
    ASSERT_TRUE(twins.agree_at(1));
    double time = 1;
    for (const double speed : {1e-3, 1.0, 1e4}) {
        twins.both([&](Engine<2>& engine) { engine.set_velocity(30, Vec2{3, 1} * speed); });
        EXPECT_TRUE(twins.agree_at(time += 40 / speed)) << speed;
    }
}

TEST(GasSchedule, StopsAndRecordsAsTheGeneralOneDoes) {
    Twins<2> twins(small_gas<2>(5));
    for (int stop = 0; stop < 30; ++stop) {
        ASSERT_TRUE(twins.agree_at(50, {.max_collisions = 1 + 13U * stop}));
        ASSERT_TRUE(twins.agree_at(50, {.stop_at = EventType::hit}));
    }
    ASSERT_TRUE(twins.agree_at(50, {.max_collisions = 3000, .record = EventType::hit}));
    ASSERT_EQ(twins.gas.events().size(), 3000);
    for (std::size_t i = 0; i < 3000; ++i) {
        const Event<2>& ours = twins.gas.events()[i];
        const Event<2>& theirs = twins.general.events()[i];
        ASSERT_EQ(std::tie(ours.time, ours.ball, ours.point, ours.normal, ours.impulse),
                  std::tie(theirs.time, theirs.ball, theirs.point, theirs.normal, theirs.impulse));
    }
}

template <int D> void edit_at_random(Twins<D>& twins, Random& random) {
    const Box<D> box = *twins.gas.box();
    const auto ball = static_cast<detail::Index>(random.between(0, twins.gas.size()));
    BallDef<D> other{.velocity = random.normal_vector<D>(),
                     .radius = random.between(0.05, random.chance(0.05) ? 0.7 : 0.3)};
    for (int axis = 0; axis < D; ++axis)
        other.position[axis] = random.between(box.min[axis] + 1, box.max[axis] - 1);
    const auto near = [&](Engine<D>& engine) {
        return detail::overlapping<D>(engine.state(), {other.position, other.position},
                                      other.radius, {});
    };
    ASSERT_EQ(near(twins.gas), near(twins.general));
    const bool has_room = near(twins.gas).empty();
    const double choice = random.between(0, 4);
    twins.both([&](Engine<D>& engine) {
        const bool exists = engine.state().motions.exists(ball);
        if (has_room && choice < 2) engine.add_ball(other);
        if (has_room && exists && choice > 3) engine.set_ball(ball, other);
        if (!has_room && exists && choice < 1) engine.remove_ball(ball);
        if (!has_room && exists && choice > 2) engine.set_velocity(ball, other.velocity * 3);
    });
}

template <int D> void check_edits(int seed) {
    Twins<D> twins(small_gas<D>(seed));
    Random random(seed);
    for (int frame = 1; frame <= 60; ++frame) {
        for (int edit = 0; edit < 5; ++edit) edit_at_random(twins, random);
        if (frame % 20 == 0) twins.gas = Engine<D>(twins.gas);
        ASSERT_TRUE(twins.agree_at(frame / 30.0)) << "seed " << seed << ", frame " << frame;
    }
    EXPECT_TRUE(runs_as_gas(twins.gas)) << "seed " << seed;
}

TEST(GasSchedule, ChangesNoBitOfEditsAndQueries) {
    for (int seed = 0; seed < 4; ++seed) check_edits<2>(seed);
    check_edits<3>(0);
}

TEST(GasSchedule, GivesWayToAnObstacleAndToGravity) {
    TestScene<2> scene = lattice_gas<2>(12, 0.2, false);
    scene.world.timeline = {{2, {0, -1}}, {3, {}}};
    Twins<2> twins(scene);
    for (const double time : {1.0, 2.5, 4.0}) {
        ASSERT_TRUE(twins.agree_at(time));
        EXPECT_EQ(runs_as_gas(twins.gas), time != 2.5);
    }
    twins.both([](Engine<2>& engine) {
        engine.add_obstacle({.type = ObstacleType::peg, .position = {8, 8}, .radius = 0.01});
    });
    EXPECT_TRUE(twins.agree_at(12));
    EXPECT_FALSE(runs_as_gas(twins.gas));
}

} // namespace
} // namespace carom::test
