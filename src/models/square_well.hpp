// What the edge of a square well does to a pair.
#pragma once

#include <cmath>

namespace carom::detail {

struct StepCrossing {
    bool passes = false;
    double speed = 0; ///< Afterwards, in the same direction as before.
};

/// For a pair that comes at `speed` to a step of this much energy. `yield` is the inverse of its
/// reduced mass.
inline StepCrossing cross_step(double speed, double rise, double yield) {
    const double left = speed * speed - 2 * rise * yield;
    return left > 0 ? StepCrossing{true, std::sqrt(left)} : StepCrossing{false, -std::abs(speed)};
}

} // namespace carom::detail
