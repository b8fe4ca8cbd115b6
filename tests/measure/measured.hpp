// Runs a scene under a measurement.
#pragma once

#include "measure/measurement.hpp"
#include "support/scenes.hpp"

#include <stdexcept>

namespace carom::test {

using measure::Averages;
using measure::Estimate;
using measure::Measurement;
using measure::Plan;
using measure::Quantity;

inline std::vector<Quantity> all_tables() {
    return {Quantity::rdf, Quantity::msd, Quantity::speeds, Quantity::energy};
}

inline Estimate given(const std::optional<Estimate>& estimate) {
    return estimate.value_or(Estimate{-1});
}
inline double error_of(const std::optional<Estimate>& estimate) {
    return given(estimate).error.value_or(-1);
}

/// Of the stress, or of the forces on the obstacles.
inline Estimate entry_of(const std::optional<std::vector<std::vector<Estimate>>>& rows,
                         std::size_t row, std::size_t column) {
    return rows ? rows->at(row).at(column) : Estimate{-1};
}

template <int D> struct Measured {
    World<D> world;
    Measurement<D> measurement;

    Measured(const TestScene<D>& scene, const Plan& plan, std::optional<double> until = {})
        : world(Running<D>(scene).world), measurement(world, plan) {
        measurement.advance_to(world, until.value_or(plan.end));
    }

    [[nodiscard]] Averages averages() const { return measurement.averages(world); }
    [[nodiscard]] std::vector<double> column(Quantity quantity, std::string_view name) const {
        for (const measure::Column& column : measurement.table(world, quantity)) {
            if (column.name == name) return column.values;
        }
        throw std::out_of_range(std::string(name));
    }
};

/// Balls that pass through each other.
template <int D> TestScene<D> ideal_gas(std::array<bool, D> periodic) {
    TestScene<D> scene = lattice_gas<D>(D == 2 ? 14 : 6, 0.2, true);
    Box<D> box = scene.world.box.value_or(Box<D>{});
    box.periodic = periodic;
    scene.world.box = box;
    for (BallDef<D>& ball : scene.balls) ball.mask = 0;
    return scene;
}

} // namespace carom::test
