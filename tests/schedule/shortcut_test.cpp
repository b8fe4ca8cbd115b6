// Balls that simply fall have a quick search and a loop of their own. Those must change no bit.
#include "engine/queries.hpp"
#include "support/gases.hpp"
#include "support/oracle.hpp"

namespace carom::test {
namespace {

/// The same scene with the shortcuts and without.
template <int D> struct Twins {
    Engine<D> gas;
    Engine<D> general;

    explicit Twins(const TestScene<D>& scene, bool simd = true, bool index = true)
        : gas(engine_of(scene, {.simd = simd})),
          general(engine_of(scene, {.index = index, .shortcuts = false})) {}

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
    }
}

TEST(Shortcuts, ChangeNoBitIn2D) { check_random_gases<2>(0, 12); }
TEST(Shortcuts, ChangeNoBitIn3D) { check_random_gases<3>(0, 6); }
TEST(SlowShortcuts, ChangeNoBit) {
    check_random_gases<2>(12, 400);
    check_random_gases<3>(6, 100);
}

TEST(Shortcuts, MatchTheOracle) {
    const TestScene<2> scene = random_gas<2>(3, {9, 9}, 1.5);
    Oracle<2> oracle(scene);
    Engine<2> engine = engine_of(scene);
    oracle.advance_to(1);
    engine.advance_to(1);
    ASSERT_TRUE(runs_as_gas(engine));
    EXPECT_EQ(engine.counts().ball + engine.counts().wall, oracle.collisions);
    expect_same_bits(engine, oracle);
}

TEST(Shortcuts, ChangeNoBitAcrossResetsOfTheClock) {
    Twins<2> twins(lattice_gas<2>(9, 0.6, true));
    EXPECT_TRUE(twins.agree_at(400));
    EXPECT_GT(twins.gas.counts().ball, 2 * detail::epoch_length(81));
}

TEST(Shortcuts, ChangeNoBitOfSimultaneousImpacts) {
    for (const bool periodic : {false, true}) {
        Twins<2> twins(gas_of_ties(12, periodic));
        for (const double time : {0.5, 1.0, 6.0}) EXPECT_TRUE(twins.agree_at(time)) << time;
        EXPECT_TRUE(runs_as_gas(twins.gas));
    }
}

TEST(Shortcuts, ChangeNoBitOfAGasThatCoolsAndClumps) {
    for (int seed = 0; seed < 4; ++seed) {
        TestScene<2> scene = small_gas<2>(seed);
        if (seed == 0) scene.world.friction = 0.3;
        if (seed > 1) scene.world.restitution = 0.3 * seed;
        if (seed == 1) scene.world.box->restitution = scene.balls[7].restitution = 0.5;
        Twins<2> twins(scene);
        for (const double time : {1.0, 20.0}) EXPECT_TRUE(twins.agree_at(time)) << seed;
    }
}

TEST(Shortcuts, ChangeNoBitOfABreakIntoBallsAtRest) {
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

TEST(Shortcuts, StopAndRecordAsTheGeneralLoopDoes) {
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
}

TEST(Shortcuts, ChangeNoBitOfEditsAndQueries) {
    for (int seed = 0; seed < 4; ++seed) check_edits<2>(seed);
    check_edits<3>(0);
}

template <int D> Vec<D> point_in(const Box<D>& box, Random& random) {
    Vec<D> point;
    for (int axis = 0; axis < D; ++axis) point[axis] = random.between(box.min[axis], box.max[axis]);
    return point;
}

template <int D> void add_obstacles(TestScene<D>& scene, Random& random) {
    const Box<D>& box = *scene.world.box;
    for (int count = static_cast<int>(random.log_between(1, 60)); count > 0; --count) {
        const Vec<D> place = point_in(box, random);
        ObstacleDef<D> obstacle{.position = place, .radius = random.between(0.1, 1)};
        if (random.chance(0.5)) {
            obstacle = {.type = ObstacleType::chain,
                        .points = {place, place + random.normal_vector<D>()}};
        }
        obstacle.sensor = random.chance(0.05);
        if (random.chance(0.05)) obstacle.velocity = random.normal_vector<D>() * 0.2;
        scene.world.obstacles.push_back(obstacle);
    }
    const World<D> empty(scene.world);
    std::erase_if(scene.balls, [&](const BallDef<D>& ball) {
        return !empty.overlapping(ball.position, ball.radius).empty();
    });
}

/// Any mix of what a game adds to a gas.
template <int D> TestScene<D> furnished_gas(int seed) {
    TestScene<D> scene = small_gas<D>(seed);
    Random random(seed + 1000);
    const Box<D>& box = *scene.world.box;
    for (int giants = random.chance(0.4) ? 1 + seed % 2 : 0; giants > 0; --giants) {
        const BallDef<D> giant{.position = (box.min + box.max) / 2 + random.normal_vector<D>(),
                               .radius = random.between(0.1, 0.2) * (box.max.x - box.min.x),
                               .mass = random.log_between(1, 1000)};
        std::erase_if(scene.balls,
                      [&](const BallDef<D>& ball) { return !has_room({giant}, ball); });
        scene.balls.push_back(giant);
    }
    if (random.chance(0.6)) add_obstacles(scene, random);
    if (random.chance(0.5)) scene.world.gravity = random.normal_vector<D>() * 0.3;
    if (random.chance(0.3)) scene.world.gravity = detail::from_space<D>({0, -0.5, 0});
    if (random.chance(0.3)) scene.world.restitution = random.chance(0.5) ? 0.99 : 0.7;
    if (random.chance(0.3)) scene.world.friction = 0.1;
    const double odd_share = random.chance(0.5) ? 0.03 : 0;
    for (BallDef<D>& ball : scene.balls) {
        if (random.chance(odd_share)) ball.gravity_scale = random.between(-1, 1);
        if (random.chance(odd_share)) ball.group = ball.mask = 2;
        if (random.chance(odd_share)) ball.restitution = 0.3;
    }
    return scene;
}

template <int D> void check_furnished_gases(int first, int last) {
    for (int seed = first; seed < last; ++seed) {
        Twins<D> twins(furnished_gas<D>(seed), seed % 4 != 0);
        for (const double time : {0.3, 3.0})
            ASSERT_TRUE(twins.agree_at(time, {.max_collisions = 20'000})) << "seed " << seed;
    }
}

TEST(Shortcuts, ChangeNoBitAmongObstaclesGiantsAndOddBalls) {
    check_furnished_gases<2>(0, 40);
    check_furnished_gases<3>(0, 8);
}
TEST(SlowShortcuts, ChangeNoBitAmongObstaclesGiantsAndOddBalls) {
    check_furnished_gases<2>(40, 600);
    check_furnished_gases<3>(8, 100);
}

// With three or four cells in a period, a ball looks at nearest images only, but more often.
TEST(Index, ChangesNoBitOfASmallPeriodicGas) {
    for (const double spacing : {1.03, 1.1, 1.2, 1.6}) {
        for (const int side : {3, 4}) {
            TestScene<3> scene = random_gas<3>(side, {side, side, side}, spacing);
            scene.world.box->periodic = {true, true, true};
            scene.balls.resize(scene.balls.size() / (spacing < 1.15 ? 6 : 1));
            Twins<3> twins(scene, true, false);
            EXPECT_TRUE(twins.agree_at(60)) << side << " at " << spacing;
        }
    }
}

TEST(Shortcuts, FollowObstaclesThatComeAndGo) {
    Twins<2> twins(lattice_gas<2>(12, 0.2, false), true, false);
    Random random(1);
    for (int frame = 1; frame <= 100; ++frame) {
        const ObstacleDef2 peg{.position = point_in(*twins.gas.box(), random), .radius = 0.3};
        twins.both([&](Engine<2>& engine) {
            if (frame > 5) engine.remove_obstacle(frame % 5);
            engine.add_obstacle(peg);
        });
        ASSERT_TRUE(twins.agree_at(frame * 0.2)) << frame;
    }
    EXPECT_GT(twins.gas.counts().obstacle, 20);
}

// Only the balls near a plane hear of its new motion, and the others as it comes their way.
TEST(Index, ChangesNoBitUnderAPlaneOrABowlThatIsSteered) {
    for (int seed = 0; seed < 6; ++seed) {
        TestScene<2> scene = lattice_gas<2>(14, 0.1, false);
        const Box2 box = *scene.world.box;
        if (seed % 2 == 1) scene.world.box.reset();
        const Vec2 middle = (box.min + box.max) / 2;
        scene.world.obstacles = {seed < 4 ? ObstacleDef2{.type = ObstacleType::plane,
                                                         .position = {middle.x, box.min.y},
                                                         .normal = {0, 1}}
                                          : ObstacleDef2{.type = ObstacleType::bowl,
                                                         .position = middle,
                                                         .radius = 0.75 * (box.max.x - box.min.x)}};
        for (BallDef2& ball : scene.balls) ball.velocity = ball.velocity * 0.02;
        Twins<2> twins(scene, true, false);
        Random random(seed);
        double time = 0;
        for (int move = 0; move < 6; ++move) {
            const Motion<2> motion{
                .velocity = {0, move % 2 == 0 ? 2.0 : -1.0},
                .angular_velocity = {0, 0, seed < 2 ? 0 : random.between(-0.03, 0.03)}};
            twins.both([&](Engine<2>& engine) { engine.set_motion(0, motion); });
            ASSERT_TRUE(twins.agree_at(time += move % 2 == 0 ? 5 : 2)) << seed << ", " << move;
        }
        EXPECT_GT(twins.gas.counts().obstacle, 30) << seed;
    }
}

} // namespace
} // namespace carom::test
