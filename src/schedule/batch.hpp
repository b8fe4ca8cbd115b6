// Finds which of many candidates a ball meets first.
#pragma once

#include "motion/motions.hpp"

#include <cstddef>

namespace carom::detail {

/// What a ball meets, and when.
struct Meeting {
    double time = never;
    Index partner = ~Index{0};

    void keep_earlier(Meeting other) {
        const bool earlier = other.time < time || (other.time == time && other.partner < partner);
        time = earlier ? other.time : time;
        partner = earlier ? other.partner : partner;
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
};

template <int D> using BatchFunction = Meeting (*)(const Motions<D>&, const Batch<D>&);

/// The fastest function that this CPU has for the present space and gravity. All give the bits of
/// `touch_time`.
template <int D> BatchFunction<D> choose_batch_function(const Motions<D>& motions, bool simd);

/// The instruction set that `choose_batch_function` uses with `simd`.
const char* simd_name();

} // namespace carom::detail
