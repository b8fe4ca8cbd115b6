// A standard error is right if it matches the scatter of runs that are independent.
#include "measured.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace carom::test {
namespace {

TEST(StandardErrors, MatchTheScatterOfIndependentRuns) {
    constexpr int runs = 40;
    std::map<std::string, std::vector<Estimate>> found;
    World2 world = Running(lattice_gas<2>(8, 0.3, true)).world;
    world.advance(50);
    std::vector<Quantity> tables = all_tables();
    tables.push_back(Quantity::profile);
    for (int run = 0; run < runs; ++run) {
        Measurement<2> measurement(
            world,
            {.start = world.time(), .end = world.time() + 300, .tables = tables, .rdf_bin = 0.2});
        measurement.advance_to(world, measurement.plan().end);
        const auto note = [&](Quantity quantity, const std::string& name, std::size_t row) {
            Estimate& estimate = found[name].emplace_back();
            for (const measure::Column& column : measurement.table(world, quantity)) {
                if (column.name == name) estimate.value = column.values.at(row);
                if (column.name == name + "_error") estimate.error = column.values.at(row);
            }
        };
        note(Quantity::rdf, "g", 5);
        note(Quantity::msd, "msd", 18);
        const double width = 2 * measurement.table(world, Quantity::speeds)[0].values.at(0);
        note(Quantity::speeds, "density", static_cast<std::size_t>(1 / width));
        for (const char* name : {"packing", "vx", "temperature"}) note(Quantity::profile, name, 3);
        const Averages averages = measurement.averages(world);
        found["rate"].push_back(given(averages.collision_rate));
        found["stress"].push_back(entry_of(averages.stress, 0, 1));
    }
    for (const auto& [name, estimates] : found) {
        double mean = 0;
        for (const Estimate& estimate : estimates) mean += estimate.value / runs;
        double scatter = 0;
        double claimed = 0;
        for (const Estimate& estimate : estimates) {
            scatter += std::pow(estimate.value - mean, 2) / (runs - 1);
            claimed += std::pow(estimate.error.value_or(0), 2) / runs;
        }
        // The scatter of 40 is itself uncertain by 11%.
        EXPECT_NEAR(std::log(claimed / scatter) / 2, 0, 0.35) << name;
    }
}

} // namespace
} // namespace carom::test
