// The numbers behind the live plots.
#pragma once

#include "draw/stage.hpp"

#include <deque>

namespace carom::view {

class EnergyChart {
public:
    struct Sample {
        double time = 0;
        double kinetic = 0; ///< Without spin.
        double total = 0;
    };

    /// In seconds of watching at full speed.
    static constexpr double span_seconds = 10;

    /// Samples that lie in the future, after a rewind, are dropped.
    void follow(const draw::Stage& stage, const draw::State& state);
    [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }

private:
    std::deque<Sample> samples_;
};

/// Shares of the balls in equal ranges of speed, from zero to `top_speed`.
struct SpeedChart {
    static constexpr std::size_t bins = 24;

    /// `weight` is how much the present counts against what was there, from 0 to 1.
    void follow(const draw::State& state, double weight);

    double top_speed = 0;
    std::array<double, bins> measured{};
    /// What Maxwell's law gives for these masses at this kinetic energy.
    std::array<double, bins> maxwell{};
};

} // namespace carom::view
