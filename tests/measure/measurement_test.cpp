#include "measure/theory.hpp"
#include "measured.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace carom::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Theory, GivesKolafasPublishedValues) {
    EXPECT_NEAR(measure::kolafa_compressibility(3, 0.10), 1.52165, 1e-4);
    EXPECT_NEAR(measure::kolafa_compressibility(3, 0.30), 3.9840, 1e-4);
    EXPECT_NEAR(measure::kolafa_compressibility(3, 0.45), 9.4041, 1e-4);
    EXPECT_NEAR(measure::kolafa_compressibility(2, 0.30), 2.0633, 1e-4);
    EXPECT_NEAR(measure::kolafa_compressibility(2, 0.50), 4.1064, 1e-4);
    EXPECT_NEAR(measure::kolafa_compressibility(2, 0.60), 6.4553, 1e-4);
}

// N balls have N - 1 partners, so the second virial term, 4 times the packing, falls short by 1 /
// N.
TEST(Theory, CorrectsADiluteGasForItsMissingPartner) {
    EXPECT_NEAR(measure::finite_size_correction(3, 1e-3, 100) / (4e-3 / 100), 1, 0.01);
}

// Both follow from Wertheim's solution: the value at contact, and the structure factor at zero.
TEST(Theory, SolvesPercusYevick) {
    const double packing = 0.3;
    std::vector<double> distances{1};
    for (int step = 0; step < 900; ++step) distances.push_back(1.005 + step * 0.01);
    const std::vector<double> pairs = measure::percus_yevick({3, packing}, distances);
    EXPECT_NEAR(pairs[0], (1 + packing / 2) / std::pow(1 - packing, 2), 1e-4);
    double structure = 1 - 8 * packing;
    for (std::size_t i = 1; i < pairs.size(); ++i)
        structure += 24 * packing * (pairs[i] - 1) * distances[i] * distances[i] * 0.01;
    EXPECT_NEAR(structure, std::pow(1 - packing, 4) / std::pow(1 + 2 * packing, 2), 2e-3);
}

// Two discs have Z = 1 + a / 2 (V - a), where a is the area that one denies the other. With kT from
// all four degrees of freedom, the excess would come out twice as large.
TEST(Compressibility, OfTwoDiscsIsExactWhateverTheirCommonDrift) {
    const TestScene<2> scene{{.box = Box2{{0, 0}, {3, 3}, {true, true}}},
                             {{.position = {0.5, 0.5}, .velocity = {4, 0.3}, .radius = 0.5},
                              {.position = {2, 1.7}, .velocity = {2, -0.3}, .radius = 0.5}}};
    const Averages averages = Measured(scene, {0, 5000}).averages();
    EXPECT_NEAR(given(averages.temperature).value, 1.09, 1e-9);
    EXPECT_NEAR(given(averages.compressibility).value, 1 + pi / (2 * (9 - pi)), 0.01);
    EXPECT_NEAR(given(averages.pressure).value,
                given(averages.compressibility).value * 2 * 1.09 / 9, 1e-9);
    EXPECT_FALSE(averages.wall_pressure);
}

TEST(Compressibility, HasAnErrorThatMatchesTheScatterOfRuns) {
    constexpr int runs = 24;
    World2 world = Running(lattice_gas<2>(4, 0.4, true)).world;
    double sum = 0;
    double squares = 0;
    double variance = 0;
    for (int run = 0; run < runs; ++run) {
        Measurement<2> measurement(world, {world.time() + 10, world.time() + 110});
        measurement.advance_to(world, measurement.plan().end);
        const std::optional<Estimate> z = measurement.averages(world).compressibility;
        sum += given(z).value;
        squares += std::pow(given(z).value, 2);
        variance += std::pow(error_of(z), 2) / runs;
    }
    EXPECT_NEAR(std::sqrt((squares - sum * sum / runs) / (runs - 1) / variance), 1, 0.45);
}

// The virial theorem, over the room that the centres have.
TEST(WallPressure, AgreesWithThePressureInside) {
    const TestScene<3> scene = lattice_gas<3>(3, 0.15, false);
    const double side = scene.world.box.value_or(Box3{}).max.x;
    const Averages averages = Measured(scene, {10, 400}).averages();
    const double on_walls = given(averages.wall_pressure).value;
    EXPECT_NEAR(on_walls * (side - 1) / side / given(averages.pressure).value, 1, 2e-3);
    for (const std::optional<Estimate>& wall : averages.walls)
        EXPECT_NEAR(given(wall).value, on_walls, 5 * error_of(wall));
}

TEST(WallPressure, OnTheFloorCarriesTheWeight) {
    const TestScene<2> scene{{.box = Box2{{0, 0}, {4, 9}}, .gravity = {0, -2}},
                             {{.position = {1, 1.5}, .radius = 0.5, .mass = 3}}};
    const Averages averages = Measured(scene, {0, 64}).averages();
    EXPECT_NEAR(given(averages.walls[2]).value, 3 * 2 / 4.0, 1e-12);
    EXPECT_EQ(given(averages.walls[3]).value, 0);
    EXPECT_FALSE(averages.compressibility);
}

TEST(WallPressure, OnTheFloorCarriesAPileAtRest) {
    TestScene<2> scene{{.box = Box2{{0, 0}, {4.3, 9}}, .gravity = {0, -g}, .restitution = 0.2}, {}};
    for (int i = 0; i < 12; ++i) {
        const int row = i / 4;
        scene.balls.push_back(
            {.position = {0.52 + 1.01 * (i % 4) + 0.2 * (row % 2), 0.6 + 1.1 * row},
             .radius = 0.5,
             .mass = 2});
    }
    for (const bool sleep : {true, false}) {
        scene.world.rest.sleep = sleep;
        const Averages averages = Measured(scene, {10, 12}).averages();
        EXPECT_NEAR(given(averages.walls[2]).value / (12 * 2 * g / 4.3), 1, 0.01) << sleep;
    }
}

TEST(Pressure, OfBallsThatLieStillIsKnownThoughTheyHaveNoCompressibility) {
    const TestScene<2> scene{{.box = Box2{{0, 0}, {4, 4}}}, {{.position = {1, 1}, .radius = 0.5}}};
    const Averages averages = Measured(scene, {0, 1}).averages();
    EXPECT_EQ(given(averages.pressure).value, 0);
    EXPECT_FALSE(averages.compressibility);
}

TEST(WarmUp, IsLeftOut) {
    const TestScene<2> scene{{.box = Box2{{-99, -99}, {99, 99}}, .restitution = 0},
                             {{.position = {0, 0}, .velocity = {2, 0}, .radius = 0.5},
                              {.position = {2, 0}, .radius = 0.5}}};
    const Averages averages = Measured(scene, {1, 2}).averages();
    EXPECT_DOUBLE_EQ(given(averages.temperature).value, 0.5);
    EXPECT_DOUBLE_EQ(given(averages.compressibility).value, 1);
    EXPECT_FALSE(Measured(scene, {1, 2}, 0.9).averages().temperature);
}

TEST(PairDistribution, OfAnIdealGasIsOneWithAnyWallsAndCells) {
    const auto expect_flat = [](const auto& scene, double range) {
        const Plan plan{20, 220, {Quantity::rdf}, 100, range, range / 2};
        EXPECT_THAT(
            Measured(scene, plan).column(Quantity::rdf, "g"),
            testing::ElementsAre(testing::DoubleNear(1, 0.04), testing::DoubleNear(1, 0.02)));
    };
    expect_flat(ideal_gas<2>({true, true}), 13);
    expect_flat(ideal_gas<2>({false, true}), 5);
    expect_flat(ideal_gas<3>({true, true, true}), 2.5);
    expect_flat(ideal_gas<3>({false, false, true}), 3.5);
}

TEST(DenseGas, MeetsTheoryInEveryTable) {
    const Measured gas(lattice_gas<3>(5, 0.2, true), {5, 105, all_tables(), 300});
    const double excess = measure::kolafa_compressibility(3, 0.2) - 1;
    EXPECT_NEAR(given(gas.averages().compressibility).value - 1, excess, 0.03 * excess);
    const std::vector<double> pairs = gas.column(Quantity::rdf, "g");
    EXPECT_EQ(pairs.at(49), 0);
    EXPECT_NEAR(pairs.at(50), excess / (4 * 0.2), 0.12);

    const std::vector<double> density = gas.column(Quantity::speeds, "density");
    const std::vector<double> maxwell = gas.column(Quantity::speeds, "maxwell");
    const double width = 2 * gas.column(Quantity::speeds, "speed").at(0);
    EXPECT_NEAR(std::reduce(density.begin(), density.end()) * width, 1, 1e-12);
    EXPECT_THAT(density, testing::Pointwise(testing::DoubleNear(0.05), maxwell));

    const std::vector<double> msd = gas.column(Quantity::msd, "msd");
    const std::vector<double> enskog = gas.column(Quantity::msd, "enskog");
    for (std::size_t i = 0; i < msd.size(); ++i) EXPECT_NEAR(msd[i] / enskog[i], 1, 0.25) << i;
}

TEST(Displacement, CountsEveryLapOfASmallBoxEvenPastThePlannedEnd) {
    const TestScene<2> scene{
        {.box = Box2{{0, 0}, {3, 2}, {true, true}}},
        {{.position = {1, 1}, .velocity = {30, -40}, .radius = 0.1, .mask = 0},
         {.position = {1, 1}, .velocity = {-30, 40}, .radius = 0.1, .mask = 0}}};
    const Measured pair(scene, {0, 64, {Quantity::msd}}, 256);
    const std::vector<double> lags = pair.column(Quantity::msd, "lag");
    const std::vector<double> msd = pair.column(Quantity::msd, "msd");
    ASSERT_EQ(lags.size(), 34);
    EXPECT_EQ(lags.back(), 256);
    for (std::size_t i = 0; i < lags.size(); ++i)
        EXPECT_NEAR(msd[i] / std::pow(50 * lags[i], 2), 1, 1e-9) << lags[i];
}

TEST(Displacement, FollowsBallsThatFallAndRiseEverFaster) {
    const TestScene<2> scene{{.box = Box2{{0, 0}, {2, 2}, {true, true}}, .gravity = {0, -2}},
                             {{.position = {0.5, 1}, .radius = 0.1},
                              {.position = {1.5, 1}, .radius = 0.1, .gravity_scale = -1}}};
    EXPECT_NEAR(Measured(scene, {0, 100, {Quantity::msd}}).column(Quantity::msd, "msd").back(), 1e8,
                1e-2);
}

TEST(SpeedDistribution, LosesNoBallThatOutgrowsItsBins) {
    const TestScene<2> scene{{.box = Box2{{-2, -1e4}, {2, 2}}, .gravity = {0, -1}},
                             {{.radius = 1}}};
    const Measured fall(scene, {0, 127, {Quantity::speeds}, 127});
    std::vector<double> expected(128, 1.0 / 127);
    expected[0] = 0;
    EXPECT_EQ(fall.column(Quantity::speeds, "density"), expected);
}

TEST(EnergyHistory, OfAnInelasticGasFollowsHaffsLaw) {
    TestScene<3> scene = lattice_gas<3>(8, 0.1, true);
    scene.world.restitution = 0.98;
    const Measured gas(scene, {5, 65, {Quantity::energy}, 6});
    const std::vector<double> temperature = gas.column(Quantity::energy, "temperature");
    ASSERT_EQ(temperature.size(), 7);
    EXPECT_LT(temperature.back(), 0.4);
    EXPECT_THAT(temperature, testing::Pointwise(testing::DoubleNear(0.02),
                                                gas.column(Quantity::energy, "haff_temperature")));
}

TEST(Measurement, ChangesNoBitAndIsChangedByNoSliceThreadOrSnapshot) {
    TestScene<2> scene = lattice_gas<2>(6, 0.4, true);
    scene.world.restitution = 0.99;
    const Plan plan{1, 9, all_tables()};
    const Measured whole(scene, plan);
    World2 unmeasured = Running(scene).world;
    unmeasured.advance_to(plan.end);
    EXPECT_EQ(whole.world.hash(), unmeasured.hash());

    World2 world = Running(scene).world;
    Measurement<2> pieced(world, plan);
    while (world.time() < plan.end) {
        pieced.advance_to(world, std::min(world.time() + 0.13, plan.end),
                          {.max_collisions = 9, .threads = 2});
        world = World2::load(world.save());
        pieced = Measurement<2>::load(pieced.save(), world);
    }
    EXPECT_EQ(pieced.save(), whole.measurement.save());
}

TEST(Measurement, RefusesWhatItCannotDo) {
    World2 world = Running(lattice_gas<2>(4, 0.4, true)).world;
    const auto refuses = [&](const Plan& plan, const char* cause) {
        EXPECT_THAT([&] { Measurement<2>(world, plan); }, ThrowsMessage<Error>(HasSubstr(cause)));
    };
    refuses({-1, 1}, "before the world's time");
    refuses({2, 1}, "end before");
    refuses({0, 1, {}, 0}, "samples");
    refuses({0, 1, {Quantity::rdf}, 1, 3}, "half the box");
    refuses({0, 1, {Quantity::rdf}, 1, 2, 0}, "bins");

    Measurement<2> measurement(world, {0, 1, all_tables()});
    measurement.advance_to(world, 0.5);
    const std::vector<std::uint8_t> bytes = measurement.save();
    EXPECT_THROW((void)Measurement<2>::load(std::span(bytes).first(bytes.size() - 1), world),
                 Error);
    world.remove_ball(world.balls()[0]);
    EXPECT_THROW((void)Measurement<2>::load(bytes, world), Error);
    EXPECT_THROW(measurement.advance_to(world, 1), Error);
}

} // namespace
} // namespace carom::test
