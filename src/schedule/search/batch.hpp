// Finds which of many candidates a ball meets first.
#pragma once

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

/// What a ball meets, and when.
struct Meeting {
    double time = never;
    Index partner = no_index;

    /// Returns whether `other` came first.
    bool keep_earlier(Meeting other) {
        // Times are not negative, so their bits have their order, and one comparison settles ties.
        const bool earlier =
            bits(other.time) < bits(time) + static_cast<std::uint64_t>(other.partner < partner);
        time = std::min(time, other.time);
        partner = select(earlier, other.partner, partner);
        return earlier;
    }

private:
    static std::uint64_t bits(double value) {
        std::uint64_t result = 0;
        std::memcpy(&result, &value, sizeof result);
        return result;
    }
};

/// A list of candidates is padded with the ball itself, which never meets itself, to a whole
/// number of this many.
inline constexpr std::size_t batch_width = 4;

template <int D> struct Batch {
    Index ball = 0;
    const Index* candidates = nullptr;
    std::size_t count = 0;
    /// In a periodic box, the image of a candidate that counts is the one nearest to
    /// `image_centre` at the time `now`.
    Vec<D> image_centre;
    double now = 0;
    double limit = never; ///< A meeting after this time may be missed.
    /// A sieve for balls that fall alike adds those that all but touch the ball, itself included.
    std::size_t touching = 0;
};

/// Gives a bit for each of up to 64 candidates, which is set if the ball may meet it.
template <int D> using Sieve = std::uint64_t (*)(const Motions<D>&, Batch<D>&);

/// The fastest sieve that this CPU has for the present space and kinds of path. Null if it has
/// none.
template <int D> Sieve<D> choose_sieve(const Motions<D>& motions);

/// The sieve, which may be null, changes the speed alone. Uses up the batch.
template <int D> Meeting first_meeting(const Motions<D>& motions, Batch<D>& batch, Sieve<D> sieve);

/// The instruction set of the sieve.
const char* simd_name();

} // namespace carom::detail
