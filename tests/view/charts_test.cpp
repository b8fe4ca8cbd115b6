#include "draw/stages.hpp"
#include "make/gas.hpp"
#include "view/charts.hpp"

#include <gtest/gtest.h>

namespace carom::test {
namespace {

/// The share of balls that would have to change their bin to match the curve.
double misfit(const formats::AnyScene& scene) {
    view::SpeedChart chart;
    chart.follow(draw::Stage(scene).state(), 1);
    double sum = 0;
    for (std::size_t bin = 0; bin < view::SpeedChart::bins; ++bin) {
        sum += std::abs(chart.measured[bin] - chart.maxwell[bin]) / 2;
    }
    return sum;
}

TEST(SpeedChart, MatchesMaxwellsCurveOnlyForAThermalGas) {
    formats::Scene<2> flat = make::make_gas<2>({.balls = 5000, .packing = 0.05});
    EXPECT_LT(misfit(flat), 0.04);
    EXPECT_LT(misfit(make::make_gas<3>({.balls = 5000, .packing = 0.05})), 0.04);
    for (std::size_t i = 0; i < 2500; ++i) {
        flat.balls[i].mass = 25;
        flat.balls[i].velocity = flat.balls[i].velocity / 5;
    }
    EXPECT_LT(misfit(flat), 0.04) << "a mixture at one temperature";
    for (BallDef2& ball : flat.balls) ball.velocity = {1, 0};
    EXPECT_GT(misfit(flat), 0.8);
}

TEST(EnergyChart, ShowsAFallAsKineticEnergyAndDropsTheFutureAfterARewind) {
    const draw::Stage start =
        stage_of(R"({"gravity": [0, -10], "balls": [{"position": [0, 7], "radius": 1}]})");
    draw::Stage stage = start;
    view::EnergyChart chart;
    for (int frame = 0; frame <= 3000; ++frame) {
        stage.advance_to(frame / 100.0);
        chart.follow(stage, stage.state());
    }
    EXPECT_LT(chart.samples().size(), 400U);
    EXPECT_NEAR(chart.samples().front().time, 20, 0.1);
    EXPECT_NEAR(chart.samples().back().kinetic, 45'000, 1e-6);
    EXPECT_NEAR(chart.samples().back().total, 70, 1e-6);
    chart.follow(start, start.state());
    EXPECT_EQ(chart.samples().size(), 1U);
}

} // namespace
} // namespace carom::test
