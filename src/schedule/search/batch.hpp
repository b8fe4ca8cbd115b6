// Finds which of many candidates a ball meets first.
#pragma once

#include "motion/meeting.hpp"
#include "motion/motions.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace carom::detail {

/// Collisions happen in the order of `time`, then `ball`, then `partner`.
struct Hit {
    double time = 0;
    Index ball = 0;
    Index partner = 0; ///< Above `ball`.
};

/// A list of candidates is padded with the ball itself, which never meets itself, to a whole
/// number of this many.
inline constexpr std::size_t batch_width = 4;

template <int D> struct Batch {
    Index ball = 0;
    const Index* candidates = nullptr;
    std::size_t count = 0;
    double now = 0; ///< In a periodic box, the image of a candidate that is nearest then counts.
    double limit = never; ///< A meeting after this time may be missed.
    /// Only with a sieve: whether to count the others that the ball touches.
    bool counts_touches = false;
    unsigned touching = 0;
    std::uint64_t near = 0; ///< That sieve sets a bit for each candidate that may touch.
};

/// Twice as wide as a cascade takes in, to stay clear of round-off.
template <int D>
bool all_but_touch(const Motions<D>& motions, Index ball, Index other, double now) {
    const Touch<D> touch = motions.touch(ball, other, now);
    return touch.facing && touch.gap <= 2 * tolerance::touch_gap * motions.paths[ball].radius;
}

/// Gives a bit for each of up to 64 candidates, which is set if the ball may meet it.
template <int D> using Sieve = std::uint64_t (*)(const Motions<D>&, Batch<D>&);

/// The fastest that this CPU has for balls with accelerations of their own. Null if it has none.
template <int D> Sieve<D> general_sieve(const Motions<D>& motions);

/// The first meeting of a ball among wells, unless it is not sure, and a time before any other.
struct WellFindings {
    Meeting first;
    double second = never;
    bool is_sure = false;
};

/// Most of the pairs in a well are on course for something, so this bounds the times of all, and
/// works out only the earliest. It counts the touches.
template <int D> using WellSieve = WellFindings (*)(const Motions<D>&, Batch<D>&);

/// For a world that is not general. Null if this CPU has none.
template <int D> WellSieve<D> well_sieve(const Motions<D>& motions);

/// The sieve, which may be null, changes the speed alone. Uses up the batch.
template <int D> Meeting first_meeting(const Motions<D>& motions, Batch<D>& batch, Sieve<D> sieve);

/// The instruction set of the sieve.
const char* simd_name();

} // namespace carom::detail
