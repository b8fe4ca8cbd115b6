#pragma once

#include "motion/tolerances.hpp"
#include "motion/vector_math.hpp"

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

    /// The last local time that reads as no later than `time`.
    [[nodiscard]] double last_reading(double time) const {
        double last = (time - origin) + (std::nextafter(time, never) - time) / 2;
        while (origin + last > time) last = std::nextafter(last, -never);
        while (origin + std::nextafter(last, never) <= time) last = std::nextafter(last, never);
        return last;
    }
    /// Once all is done that reads as no later than `time`. Where something happened at that
    /// reading the clock stays on it, as that of a world does which was stopped there.
    void move_to(double time) {
        if (this->time() < time) now = std::max(std::min(local(time), last_reading(time)), now);
    }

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
