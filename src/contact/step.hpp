#pragma once

#include "motion/index.hpp"
#include "motion/tolerances.hpp"
#include "motion/vector_math.hpp"

namespace carom::detail {

/// What a ball in lasting contacts carries from tick to tick.
struct Step {
    /// A loaded ball moves straight, with the velocity that belongs to this time. The next tick
    /// adds gravity from here on, so steps may be of any length.
    double lead = 0;
    double end = 0;        ///< Its next tick.
    double pace = 0;       ///< As in `Forcing`, and kept so that a slowing island can come to rest.
    Index home = no_index; ///< Its group of ticks, or the island that it sleeps in.
    float absorbed = 0;    ///< The greatest `absorbed_share` in its island.

    /// Radii. It lets go at the height of the slowest bounce that is left to collisions.
    [[nodiscard]] double margin() const {
        return std::max(tolerance::margin * absorbed * absorbed, tolerance::slop);
    }
    void persist(auto& io) { io(lead, end, pace, home, absorbed); }
};

/// How a steady ball's velocity and spin changed in its last tick, for a unit of time. It gives
/// their values between two ticks.
template <int D> struct Trend {
    Vec<D> velocity{};
    Vec3 spin{};

    void persist(auto& io) { io(velocity, spin); }
};

/// Friction stops a motion, and does not turn it round.
template <int D> Vec<D> extrapolated(Vec<D> value, Vec<D> rate, double time) {
    const Vec<D> later = value + rate * time;
    return dot(later, value) < 0 ? Vec<D>{} : later;
}

} // namespace carom::detail
