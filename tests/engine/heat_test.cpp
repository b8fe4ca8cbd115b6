#include "support/gases.hpp"
#include "support/guarantees.hpp"

namespace carom::test {
namespace {

/// The mean over time and balls of `value(ball)`.
template <int D> double mean_of(World<D>& world, int looks, double wait, const auto& value) {
    double sum = 0;
    for (int look = 0; look < looks; ++look) {
        world.advance(wait);
        for (const BallId id : world.balls()) sum += value(world.ball(id));
    }
    return sum / looks / static_cast<double>(world.ball_count());
}

template <int D> double temperature_of(const BallDef<D>& ball) {
    return ball.mass * dot(ball.velocity, ball.velocity) / D;
}

TEST(ThermalWall, SendsABallOffWithRayleighsSpeedAndMaxwellsSlip) {
    World3 world({.box = Box3{.max = {3, 3, 3},
                              .periodic = {true, false, true},
                              .restitution = 0.1,
                              .temperature = 8}});
    const BallId ball =
        world.add_ball({.position = {1, 1, 1}, .velocity = {0, 1, 0}, .radius = 0.5, .mass = 2});
    const int draws = 20000;
    double away = 0;
    double away_squared = 0;
    double along = 0;
    double along_fourth = 0;
    for (int draw = 0; draw < draws; ++draw) {
        world.advance(1e9, {.stop_at = EventType::hit});
        const Vec3 velocity = world.velocity(ball) / 2; // In thermal speeds.
        const double leaving = -dot(velocity, world.events().back().normal);
        ASSERT_GT(leaving, 0);
        away += leaving / draws;
        away_squared += leaving * leaving / draws;
        along += velocity.x * velocity.x / draws;
        along_fourth += std::pow(velocity.z, 4) / draws;
    }
    EXPECT_NEAR(away, std::sqrt(std::numbers::pi / 2), 0.02);
    EXPECT_NEAR(away_squared, 2, 0.06);
    EXPECT_NEAR(along, 1, 0.04);
    EXPECT_NEAR(along_fourth, 3, 0.3);
}

TEST(ThermalWalls, BringAColdGasToTheirTemperature) {
    TestScene<2> scene = lattice_gas<2>(8, 0.1, false);
    scene.world.box->temperature = 5;
    World2 world = Running<2>(scene).world;
    world.advance(200);
    EXPECT_NEAR(mean_of(world, 400, 10, temperature_of<2>), 5, 0.15);
}

TEST(ThermalFloor, LiftsABallFromRestToTheBarometricHeight) {
    for (const double temperature : {10.0, 0.1}) {
        World2 world(
            {.gravity = {0, -g},
             .restitution = 0.3,
             .friction = 0.5,
             .obstacles = {
                 {.type = ObstacleType::plane, .normal = {0, 1}, .temperature = temperature}}});
        world.add_ball({.position = {0, 0.25}, .radius = 0.25});
        const double wait = std::sqrt(temperature) / 3;
        EXPECT_NEAR(mean_of(world, 10000, wait,
                            [](const BallDef2& ball) { return g * (ball.position.y - 0.25); }),
                    temperature, 0.05 * temperature);
        EXPECT_NEAR(mean_of(world, 10000, wait,
                            [](const BallDef2& ball) {
                                return 0.4 * std::pow(0.25 * ball.angular_velocity.z, 2);
                            }),
                    temperature, 0.07 * temperature);
    }
}

TEST(ThermalFloor, LetsABallSleepIfItIsTooColdToLiftIt) {
    World2 world(
        {.box = Box2{.max = {4, 4}, .temperature = 1e-9}, .gravity = {0, -g}, .friction = 0.5});
    world.add_ball({.position = {2, 2}, .radius = 0.25});
    EXPECT_EQ(world.advance(5, {.until_rest = true, .max_work = 5000}).stop, Stop::rest);
}

TEST(ThermalFloor, GoesOnHeatingTheBottomOfADeepBed) {
    TestScene<2> scene{
        {.box = Box2{{0, -1}, {6, 100}},
         .gravity = {0, -g},
         .restitution = 0.6,
         .friction = 0.3,
         .obstacles = {{.type = ObstacleType::plane, .normal = {0, 1}, .temperature = 20}}},
        {}};
    for (int i = 0; i < 100; ++i) {
        const int row = i / 5;
        scene.balls.push_back(
            {.position = {0.7 + 1.1 * (i % 5) + 0.1 * (row % 2), 0.6 + 1.05 * row}, .radius = 0.5});
    }
    World2 world = Running<2>(scene).world;
    world.advance(8);
    const Vec2 before = world.impulse_on(world.obstacles()[0]);
    double by_hits = 0;
    for (const Event2& hit : events_in(world, 4, EventType::hit))
        by_hits += hit.other.kind == Kind::obstacle ? hit.impulse : 0;
    EXPECT_GT(by_hits, 0.9 * (before - world.impulse_on(world.obstacles()[0])).y);
    EXPECT_LT(world.max_overlap(), 0.05);
}

TEST(Thermostat, DrawsAtItsRateAndTemperatureWhateverTheMass) {
    World3 world({.thermostat = Thermostat{3, 2}});
    for (int i = 0; i < 40; ++i)
        world.add_ball({.position = {1e6 * i, 0, 0}, .radius = 1e-3, .mass = 1.0 + i});
    world.remove_ball(world.balls()[7]);
    world.advance(5);
    EXPECT_NEAR(mean_of(world, 300, 1, temperature_of<3>), 3, 0.1);

    // A velocity outlasts the time t with the chance exp(-rate t).
    double kept = 0;
    for (int look = 0; look < 200; ++look) {
        const World3 before = world;
        world.advance(0.5);
        for (const BallId id : world.balls())
            kept += static_cast<double>(world.velocity(id) == before.velocity(id));
    }
    EXPECT_NEAR(kept / (200 * 39), std::exp(-1), 0.02);
}

TEST(Thermostat, CanBeChangedAndSwitchedOff) {
    TestScene<2> scene = lattice_gas<2>(10, 0.3, true);
    World2 world = Running<2>(scene).world;
    world.set_thermostat(Thermostat{4, 5});
    world.advance(5);
    EXPECT_NEAR(mean_of(world, 100, 0.5, temperature_of<2>), 4, 0.2);
    world.set_thermostat(std::nullopt);
    const double energy = world.energy();
    world.advance(5);
    EXPECT_NEAR(world.energy(), energy, 1e-9);
}

TEST(Draws, FollowTheSeedAndNothingElse) {
    TestScene<2> scene = lattice_gas<2>(6, 0.2, false);
    scene.world.box->temperature = 2;
    scene.world.thermostat = Thermostat{1, 0.2};
    World2 world = Running<2>(scene).world;
    World2 sensed = world;
    sensed.add_obstacle({.position = {5, 5}, .radius = 2, .sensor = true});
    scene.world.seed = 1;
    World2 other = Running<2>(scene).world;
    expect_guarantees(world, 60, 1e9);
    for (World2* each : {&world, &sensed, &other}) each->advance(5);
    EXPECT_EQ(sensed.hash(), world.hash());
    EXPECT_NE(other.position(other.balls()[0]), world.position(world.balls()[0]));
}

TEST(Draws, AreTheSameOnSeveralThreads) {
    TestScene<2> scene = lattice_gas<2>(140, 0.3, false);
    scene.world.box->periodic[0] = true;
    scene.world.box->temperature = 2;
    scene.world.thermostat = Thermostat{1, 1e-3};
    Engine<2> alone = engine_of(scene);
    Engine<2> shared = alone;
    alone.advance_to(1);
    shared.advance_to(1, {.threads = 2});
    EXPECT_EQ(shared.hash(), alone.hash());
    EXPECT_EQ(shared.sums(), alone.sums());
}

TEST(ThermalWall, IsForeseenByThePreviewOfALoneBall) {
    World2 world({.box = Box2{.max = {4, 4}, .temperature = 1}});
    world.add_ball({.position = {9, 9}, .radius = 0.1, .pocketed = true});
    const BallId ball = world.add_ball({.position = {2, 2}, .velocity = {1, 0.3}, .radius = 0.25});
    const auto legs = world.preview(ball, {.hits = 100, .duration = 30});
    world.advance(30);
    EXPECT_THAT(world.position(ball), IsNear(legs.back().position, 1e-12));
}

TEST(Temperature, IsRefusedWhereNoBallBounces) {
    EXPECT_EQ(refused_field(
                  [] { World2().add_obstacle({.radius = 1, .sensor = true, .temperature = 1}); }),
              "temperature");
    EXPECT_EQ(refused_field([] {
                  World2().set_thermostat(Thermostat{0, 1});
              }),
              "thermostat.temperature");
}

} // namespace
} // namespace carom::test
