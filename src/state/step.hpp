#pragma once

#include "core/index.hpp"
#include "core/tolerances.hpp"
#include "core/vector_math.hpp"

namespace carom::detail {

/// What a ball in lasting contacts carries from tick to tick.
struct Step {
    /// A held ball's next tick starts from its velocity at this time, and adds gravity from here
    /// on. So steps may be of any length.
    double lead = 0;
    double end = 0;        ///< Its next tick.
    double pace = 0;       ///< As in `Forcing`, and kept so that a slowing island can come to rest.
    Index home = no_index; ///< Its group of ticks, or the island that it sleeps in.
    float absorbed = 0;    ///< The greatest `absorbed_share` in its island.
    Index facet = no_index; ///< The triangle that it coasts on.
    float haste = 1;        ///< How many times shorter a storm has made its ticks.
    /// Since then gravity has pressed it down by more than the bends that it has followed took.
    double pressed_since = 0;

    /// Radii. It lets go at the height of the slowest bounce that is left to collisions.
    [[nodiscard]] double margin() const {
        return std::max(tolerance::margin * absorbed * absorbed, tolerance::slop);
    }
    void persist(auto& io) { io(lead, end, pace, home, absorbed, facet, haste, pressed_since); }
};

/// How a steady ball's velocity and spin changed in its last tick, for a unit of time. It keeps
/// to that between two ticks, so that its energy is right at every instant.
template <int D> struct Trend {
    Vec<D> acceleration{};
    Vec3 spin{};

    void persist(auto& io) { io(acceleration, spin); }
};

/// The rate, or none if it would turn the value round within `time`: friction does not do that.
template <int D> Vec<D> unless_it_turns(Vec<D> value, Vec<D> rate, double time) {
    return dot(value + rate * time, value) > 0 ? rate : Vec<D>{};
}

} // namespace carom::detail
