#include "measured.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace carom::test {
namespace {

/// Every other ball is of the second.
measure::Species alternating(std::size_t balls) {
    measure::Species species{{"a", "b"}};
    for (std::uint32_t ball = 0; ball < balls; ++ball) species.of_balls.push_back({1, ball % 2});
    return species;
}

TEST(Species, OfAnyMassShareOneTemperatureThoughTheyAreFew) {
    TestScene<2> scene = lattice_gas<2>(4, 0.2, true);
    for (std::size_t ball = 1; ball < scene.balls.size(); ball += 2) scene.balls[ball].mass = 9;
    const Averages averages =
        Measured(scene, {.start = 100, .end = 20000, .species = alternating(16)}).averages();
    ASSERT_EQ(averages.species.size(), 2);
    // With no share of the drift for each, they would be 5% off.
    for (const auto& [name, temperature] : averages.species)
        EXPECT_NEAR(given(temperature).value / given(averages.temperature).value, 1, 0.025) << name;
}

TEST(Species, HaveTablesOfTheirOwn) {
    // Two of `a` fly side by side, 1.5 apart. Two of `b`, 3.5 apart, fly against them.
    const TestScene<2> scene{
        {.box = Box2{{0, 0}, {20, 20}, {true, true}}},
        {{.position = {1, 1}, .velocity = {3, 0}, .radius = 0.5},
         {.position = {1, 10}, .velocity = {-1, 0}, .radius = 0.5, .mass = 3},
         {.position = {1, 2.5}, .velocity = {3, 0}, .radius = 0.5},
         {.position = {1, 13.5}, .velocity = {-1, 0}, .radius = 0.5, .mass = 3}}};
    const Measured run(scene, {.end = 16,
                               .tables = all_tables(),
                               .rdf_range = 4,
                               .rdf_bin = 1,
                               .species = alternating(4)});
    const auto one_pair_in = [](int bin) {
        std::vector<double> g(4);
        g[bin] = 400 / (std::numbers::pi * (2 * bin + 1));
        return testing::Pointwise(testing::DoubleNear(1e-9), g);
    };
    EXPECT_THAT(run.column(Quantity::rdf, "g[a][a]"), one_pair_in(1));
    EXPECT_THAT(run.column(Quantity::rdf, "g[b][b]"), one_pair_in(3));
    EXPECT_THAT(run.column(Quantity::rdf, "g[a][b]"), testing::Each(0));
    EXPECT_NEAR(run.column(Quantity::msd, "msd[a]").back(), 48 * 48, 1e-9);
    EXPECT_NEAR(run.column(Quantity::msd, "msd[b]").back(), 16 * 16, 1e-9);
    const double width = 2 * run.column(Quantity::speeds, "speed").front();
    EXPECT_EQ(run.column(Quantity::speeds, "density[b]").at(std::size_t(1 / width)), 1 / width);
    EXPECT_EQ(run.column(Quantity::speeds, "density[a]").back(), 1 / width);
    // The drift takes a quarter of the freedom of the whole mass from `a`.
    EXPECT_DOUBLE_EQ(run.column(Quantity::energy, "temperature[a]").back(), 18 / (4 - 2 * 0.25));
}

} // namespace
} // namespace carom::test
