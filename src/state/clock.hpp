#pragma once

#include "core/tolerances.hpp"
#include "core/vector_math.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace carom::detail {

/// So many doubles further up. `std::nextafter` would cost as much as all
/// the rest of an idle frame.
inline double stepped(double finite, std::int64_t steps) {
    if (finite == 0) return static_cast<double>(steps) * std::numeric_limits<double>::denorm_min();
    std::int64_t bits = 0;
    std::memcpy(&bits, &finite, sizeof bits);
    bits += bits < 0 ? -steps : steps;
    std::memcpy(&finite, &bits, sizeof bits);
    return finite;
}

/// A large clock loses digits, so paths are timed from an origin that moves up now and then. The
/// simulation alone decides when, never the caller's frames.
struct Clock {
    double origin = 0;
    double now = 0; ///< Since the origin.

    [[nodiscard]] double time() const { return origin + now; }
    [[nodiscard]] double local(double time) const { return std::max(time - origin, now); }

    /// The last local time that reads as no later than `time`.
    [[nodiscard]] double last_reading(double time) const {
        double last = (time - origin) + (stepped(time, 1) - time) / 2;
        // That is a tie, which rounds up half of the time. A branch could not foresee it.
        last = stepped(last, -static_cast<std::int64_t>(origin + last > time));
        while (origin + last > time) last = stepped(last, -1);
        while (origin + stepped(last, 1) <= time) last = stepped(last, 1);
        return last;
    }
    /// Once all is done that reads as no later than `time`, up to its last reading. Where something
    /// happened at that reading the clock stays on it, as that of a world does which was stopped
    /// there.
    void move_to(double time, double last) {
        if (this->time() < time) now = std::max(std::min(local(time), last), now);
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
