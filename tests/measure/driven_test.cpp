// Worlds that are heated, sheared, shaken or fed.
#include "measure/theory.hpp"
#include "measured.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

namespace carom::test {
namespace {

template <int D> TestScene<D> sheared(TestScene<D> scene, double rate) {
    Box<D> box = scene.world.box.value_or(Box<D>{});
    box.shear_rate = rate;
    scene.world.box = box;
    for (BallDef<D>& ball : scene.balls)
        ball.velocity.x += rate * (ball.position.y - (box.min.y + box.max.y) / 2);
    return scene;
}

TEST(Stress, OfTwoDiscsIsTheirFlightAndTheirHits) {
    // They meet at times 1 and 3, each time with an impulse of 2 at a distance of 1.
    const TestScene<2> scene{{.box = Box2{{0, 0}, {6, 5}, {true, true}}},
                             {{.position = {1, 1}, .velocity = {1, 0}, .radius = 0.5},
                              {.position = {4, 1}, .velocity = {-1, 0}, .radius = 0.5}}};
    const Averages averages = Measured(scene, {0, 4}).averages();
    // Their flight carries 2, which counts twice, since the drift takes half their freedom.
    EXPECT_NEAR(entry_of(averages.stress, 0, 0).value, (2 * 2 + 2 * 2 / 4.0) / 30, 1e-12);
    EXPECT_NEAR(entry_of(averages.stress, 0, 0).value / 2, given(averages.pressure).value, 1e-12);
    EXPECT_EQ(entry_of(averages.stress, 0, 1).value, 0);
    EXPECT_EQ(entry_of(averages.stress, 1, 1).value, 0);
    EXPECT_FALSE(averages.viscosity);
    EXPECT_FALSE(averages.well_energy);
}

TEST(Shear, GivesEnskogsViscosityAndALinearFlow) {
    using std::numbers::pi;
    constexpr double packing = 0.2;
    constexpr double rate = 0.2;
    TestScene<3> scene = sheared(lattice_gas<3>(7, packing, true), rate);
    scene.world.restitution = 0.993;
    std::vector<Quantity> tables = all_tables();
    tables.push_back(Quantity::profile);
    const Measured gas(scene, {.start = 50, .end = 450, .tables = tables});
    const Averages averages = gas.averages();

    // Chapman and Cowling's formula for a dense gas of spheres.
    const double b_rho = 4 * packing;
    const double excess = measure::kolafa_compressibility(3, packing) - 1;
    const double dilute = 1.016 * 5 / 16 * std::sqrt(given(averages.temperature).value / pi);
    EXPECT_NEAR(given(averages.viscosity).value /
                    (dilute * b_rho * (1 / excess + 0.8 + 0.7614 * excess)),
                1, 0.08);
    EXPECT_NEAR(given(averages.compressibility).value - 1, excess, 0.03 * excess);

    const std::vector<double> y = gas.column(Quantity::profile, "y");
    const std::vector<double> vx = gas.column(Quantity::profile, "vx");
    for (std::size_t i = 0; i < y.size(); ++i)
        EXPECT_NEAR(vx[i], rate * (y[i] - (y.front() + y.back()) / 2), 0.08) << i;
    // Pairs across the sliding sides are no closer than others.
    const std::vector<double> g = gas.column(Quantity::rdf, "g");
    EXPECT_THAT(std::vector(g.begin(), g.begin() + 50), testing::Each(0));
    EXPECT_NEAR(g.back(), 1, 0.01);
    EXPECT_THROW((void)gas.column(Quantity::rdf, "percus_yevick"), std::out_of_range);
    EXPECT_THROW((void)gas.column(Quantity::energy, "haff_temperature"), std::out_of_range);
}

TEST(Shear, IsNoHeat) {
    TestScene<2> scene = ideal_gas<2>({true, true});
    for (BallDef2& ball : scene.balls) ball.velocity = {};
    const Measured flow(sheared(scene, 3), {0, 5, {Quantity::msd}});
    EXPECT_NEAR(given(flow.averages().temperature).value, 0, 1e-12);
    EXPECT_NEAR(flow.column(Quantity::msd, "msd").back(), 0, 1e-12);
}

TEST(Thermostat, SetsTheMeasuredTemperatureAndLeavesThePressureDefined) {
    TestScene<3> scene = lattice_gas<3>(5, 0.2, true);
    scene.world.thermostat = Thermostat{.temperature = 4, .rate = 2};
    const Averages averages = Measured(scene, {0, 100}).averages();
    EXPECT_NEAR(given(averages.temperature).value, 4, 0.1);
    EXPECT_GT(error_of(averages.temperature), 0);
    EXPECT_NEAR(given(averages.compressibility).value, measure::kolafa_compressibility(3, 0.2),
                0.05);
}

TEST(WellEnergy, OfABoundPairIsHalfTheDepthForEach) {
    const TestScene<2> scene{{.well = Well{.range = 2, .depth = 6}},
                             {{.position = {0, 0}, .velocity = {-1, 0}, .radius = 0.5},
                              {.position = {1.5, 0}, .velocity = {1, 0}, .radius = 0.5}}};
    EXPECT_NEAR(given(Measured(scene, {0, 10}).averages().well_energy).value, -3, 1e-12);
}

TEST(ObstacleForces, OnAShakenFloorAreTheWeightOfWhatBouncesOnIt) {
    const TestScene<2> scene{
        {.gravity = {0, -10},
         .restitution = 0.5,
         .obstacles = {{.type = ObstacleType::peg, .position = {9, 9}, .radius = 1},
                       {.type = ObstacleType::plane,
                        .normal = {0, 1},
                        .oscillation = Oscillation2{{0, 0.1}, 0.4}}}},
        {{.position = {0, 1}, .radius = 0.5, .mass = 3}}};
    const Averages averages = Measured(scene, {5, 205}).averages();
    EXPECT_EQ(entry_of(averages.obstacle_forces, 0, 1).value, 0);
    EXPECT_NEAR(entry_of(averages.obstacle_forces, 1, 1).value, -30, 0.15);
}

/// Two streams cross a box, at speeds of 1 and 3, and are removed at its far side.
TestScene<2> streams() {
    const auto stream = [](double y, double speed) {
        return Source2{.ball = {.velocity = {speed, 0}, .radius = 0.1},
                       .min = {1, y},
                       .max = {1, y},
                       .rate = speed};
    };
    return {{.box = Box2{{0, 0}, {14, 4}},
             .obstacles = {{.type = ObstacleType::pocket,
                            .position = {1011, 2},
                            .radius = 1000,
                            .removes = true}},
             .sources = {stream(1, 1), stream(3, 3)}},
            {}};
}

Plan plan_for_streams() {
    return {.start = 0,
            .end = 1024,
            .tables = {Quantity::msd, Quantity::speeds, Quantity::profile},
            .profile_bin = 2,
            .species = {.names = {"slow", "fast"}, .of_sources = {0, 1}}};
}

TEST(Turnover, IsMeasuredFromAnEmptyWorldAndFollowsNoBallIntoItsSuccessor) {
    const Measured run(streams(), plan_for_streams());
    const Averages averages = run.averages();
    EXPECT_NEAR(given(averages.temperature).value, (1 + 9) / 4.0, 0.03);
    EXPECT_NEAR(given(averages.species.at(1).temperature).value, 9 / 2.0, 1e-9);
    EXPECT_THAT(run.column(Quantity::profile, "packing"),
                testing::Each(testing::DoubleNear(10 * std::numbers::pi * 0.01 / 28, 3e-4)));
    // No ball lasts more than 10.
    EXPECT_LE(run.column(Quantity::msd, "lag").back(), 10);
}

TEST(Turnover, IsMeasuredTheSameThroughSnapshots) {
    const Plan plan = plan_for_streams();
    World2 world = Running(streams()).world;
    Measurement<2> pieced(world, plan);
    while (world.time() < 100) {
        pieced.advance_to(world, world.time() + 2.5);
        world = World2::load(world.save());
        pieced = Measurement<2>::load(pieced.save(), world);
    }
    EXPECT_EQ(pieced.save(), Measured(streams(), plan, 100).measurement.save());
}

} // namespace
} // namespace carom::test
