#pragma once

#include "motion/tolerances.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace carom::detail {

/// A large clock loses digits, so paths are timed from an origin that moves up now and then. The
/// simulation alone decides when, never the caller's frames.
struct Clock {
    double origin = 0;
    double now = 0; ///< Since the origin.

    [[nodiscard]] double time() const { return origin + now; }
    [[nodiscard]] double local(double time) const { return std::max(time - origin, now); }

    /// Moves the origin as near to the present as a double allows, without passing it.
    void rebase() {
        double moved = origin + now;
        if (moved - origin > now) moved = std::nextafter(moved, origin);
        now = std::max(now - (moved - origin), 0.0);
        origin = moved;
    }
};

/// Collisions between two moves of the origin.
constexpr std::uint64_t epoch_length(std::uint64_t balls) {
    constexpr std::uint64_t fixed_cost_in_balls = 8;
    return tolerance::collisions_per_epoch * (balls + fixed_cost_in_balls);
}

} // namespace carom::detail
