// What counts as the gas, and as its heat.
#include "measured.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

/// Dropped from a height of 1, it is back at the top every 2, with a mean squared speed of 4 / 3.
TestScene<2> bouncing_ball() {
    return {{.box = Box2{{0, 0}, {4, 9}}, .gravity = {0, -2}},
            {{.position = {1, 1.5}, .radius = 0.5}}};
}

TEST(Temperature, IsAMeanOverTimeWhateverTheRhythmOfTheScene) {
    for (const double end : {64.0, 4096.0}) {
        const std::optional<Estimate> kT =
            Measured(bouncing_ball(), {0, end}).averages().temperature;
        EXPECT_NEAR(given(kT).value, 2.0 / 3, 0.04) << end;
    }
}

TEST(Temperature, HasAnErrorThatMatchesItsMisses) {
    constexpr int runs = 24;
    double squares = 0;
    for (int run = 0; run < runs; ++run) {
        const Plan plan{0, 20000 + 222.0 * run};
        const std::optional<Estimate> kT = Measured(bouncing_ball(), plan).averages().temperature;
        squares += std::pow((given(kT).value - 2.0 / 3) / error_of(kT), 2) / runs;
    }
    EXPECT_NEAR(std::sqrt(squares), 1, 0.45);
}

TEST(Temperature, LeavesOutADriftOnlyWhereNothingHoldsItBack) {
    TestScene<2> scene{{},
                       {{.position = {1, 4}, .velocity = {4, 0}, .radius = 0.1},
                        {.position = {1, 6}, .velocity = {2, 0}, .radius = 0.1}}};
    const auto temperature = [&] {
        return given(Measured(scene, {0, 0}).averages().temperature).value;
    };
    EXPECT_DOUBLE_EQ(temperature(), 2.0 / 2);
    scene.world = {.box = Box2{{0, 0}, {9, 9}, {true, false}}, .gravity = {0, -1}};
    EXPECT_DOUBLE_EQ(temperature(), 2.0 / 3);
    scene.world.gravity = {};
    scene.world.friction = 0.1;
    EXPECT_DOUBLE_EQ(temperature(), 20.0 / 4);
}

TEST(Temperature, OfOneFreeBallIsNotDefined) {
    const TestScene<2> scene{{.box = Box2{{0, 0}, {9, 9}, {true, true}}},
                             {{.velocity = {4, 0}, .radius = 0.1}}};
    EXPECT_FALSE(Measured(scene, {0, 1}).averages().temperature);
}

void expect_same_measurements(const TestScene<2>& a, const TestScene<2>& b) {
    const Plan plan{0, 2, all_tables(), 10};
    const Measured first(a, plan);
    const Measured second(b, plan);
    for (const auto figure :
         {&Averages::temperature, &Averages::compressibility, &Averages::pressure})
        EXPECT_NEAR(given(first.averages().*figure).value, given(second.averages().*figure).value,
                    1e-6);
    EXPECT_NEAR(given(first.averages().collision_rate).value,
                second.averages().collision_rate.value_or(Estimate{}).value, 1e-6);
    for (const auto& [table, name] : {std::pair{Quantity::rdf, "g"},
                                      {Quantity::msd, "msd"},
                                      {Quantity::msd, "enskog"},
                                      {Quantity::speeds, "density"},
                                      {Quantity::speeds, "maxwell"},
                                      {Quantity::energy, "temperature"}}) {
        EXPECT_THAT(first.column(table, name),
                    Pointwise(DoubleNear(1e-6), second.column(table, name)))
            << name;
    }
}

TEST(Drift, OfAWholeGasChangesNoMeasurement) {
    TestScene<2> gas = lattice_gas<2>(5, 0.3, true);
    for (std::size_t i = 0; i < gas.balls.size(); ++i)
        gas.balls[i].position.x += 0.003 * (i * i % 17);
    TestScene<2> wind = gas;
    for (BallDef2& ball : wind.balls) ball.velocity += Vec2{3, -1};
    expect_same_measurements(wind, gas);
}

// Two balls that move apart at 2 have a variance of (2 t)^2 / 2, however they fall.
TEST(Drift, BetweenWallsIsNoDiffusion) {
    const TestScene<2> scene{{.box = Box2{{-99, -99}, {99, 99}}, .gravity = {0, -2}},
                             {{.position = {1, 0}, .velocity = {1, 0}, .radius = 0.1},
                              {.position = {-1, 0}, .velocity = {-1, 0}, .radius = 0.1}}};
    EXPECT_NEAR(Measured(scene, {0, 4, {Quantity::msd}}).column(Quantity::msd, "msd").back(), 32,
                1e-9);
}

TEST(PocketedBalls, ChangeNoMeasurement) {
    const TestScene<2> gas = lattice_gas<2>(5, 0.3, true);
    TestScene<2> with_more = gas;
    with_more.balls.resize(40, {.position = {1, 1}, .radius = 0.2, .mass = 7, .pocketed = true});
    expect_same_measurements(with_more, gas);
}

// The first ball drops at time 4 of 10.
TEST(PocketedBalls, CountUntilTheyDrop) {
    const TestScene<2> scene{
        {.obstacles = {{.type = ObstacleType::pocket, .position = {9, 0}, .radius = 1}}},
        {{.velocity = {2, 0}, .radius = 0.1},
         {.position = {0, 5}, .velocity = {0, 1}, .radius = 0.1}}};
    const Measured run(scene, {0, 10, {Quantity::msd, Quantity::speeds}});
    EXPECT_NEAR(given(run.averages().temperature).value, (4 * 2 + 10 * 0.5) / (4 + 10), 1e-3);
    EXPECT_NEAR(run.column(Quantity::msd, "msd").back(), 100, 1e-9);
    EXPECT_EQ(run.column(Quantity::speeds, "density").front(), 0);
}

} // namespace
} // namespace carom::test
