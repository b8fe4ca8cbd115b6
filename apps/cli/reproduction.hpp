// The parts of `carom reproduce`. Each prints a table. docs/research.md has the methods.
#pragma once

#include "commands.hpp"

namespace carom::cli {

class Reproduction {
public:
    explicit Reproduction(const ReproduceCommand& command)
        : collisions(command.collisions), seed(command.seed) {}

    /// The word that ends a row.
    const char* judge(bool agrees) {
        disagreements_ += agrees ? 0 : 1;
        return agrees ? "agrees" : "DISAGREES";
    }
    [[nodiscard]] std::size_t disagreements() const { return disagreements_; }

    std::uint64_t collisions;
    std::uint64_t seed;
    std::vector<plot::Plot> plots;

private:
    std::size_t disagreements_ = 0;
};

void compare_pressures(Reproduction& reproduction);
void compare_cooling(Reproduction& reproduction);
void compare_wells(Reproduction& reproduction);
void compare_shear(Reproduction& reproduction);
void compare_hoppers(Reproduction& reproduction);
void compare_take_offs(Reproduction& reproduction);

/// Advances the world.
template <int D>
measure::Measurement<D> measured(World<D>& world, double duration,
                                 std::vector<measure::Quantity> tables = {}) {
    measure::Measurement<D> measurement(world,
                                        {world.time(), world.time() + duration, std::move(tables)});
    measurement.advance_to(world, measurement.plan().end);
    return measurement;
}

/// A theory's line.
inline plot::Series curve(const char* name, double start, double end, const auto& function) {
    constexpr int steps = 100;
    plot::Series series{name};
    for (int step = 0; step <= steps; ++step) {
        series.x.push_back(start + (end - start) * step / steps);
        series.y.push_back(function(series.x.back()));
    }
    return series;
}

} // namespace carom::cli
