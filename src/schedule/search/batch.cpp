#include "schedule/search/batch.hpp"

#include "motion/meeting_time.hpp"
#include "schedule/search/batch_simd.hpp"

#include <bit>

namespace carom::detail {

namespace {

template <int D, class TimeOf>
inline Meeting first_of_kept(const Motions<D>& motions, Batch<D>& batch, Sieve<D> sieve,
                             const TimeOf& time_of) {
    constexpr std::size_t most = 64;
    Meeting first;
    Index last_touched = batch.ball;
    for (std::size_t left = batch.count; left > 0; left -= batch.count) {
        batch.count = std::min(left, most);
        std::uint64_t kept = ~std::uint64_t{0} >> (most - batch.count);
        if (sieve != nullptr) kept &= sieve(motions, batch);
        for (; kept != 0; kept &= kept - 1) {
            const Index other = batch.candidates[std::countr_zero(kept)];
            first.keep_earlier({time_of(other), other});
        }
        const std::uint64_t near = batch.near & (~std::uint64_t{0} >> (most - batch.count));
        for (kept = batch.counts_touches ? near : 0; kept != 0; kept &= kept - 1) {
            // A neighbour list may hold the last partner twice.
            const Index other = batch.candidates[std::countr_zero(kept)];
            if (other == batch.ball || other == last_touched ||
                !all_but_touch(motions, batch.ball, other, batch.now))
                continue;
            last_touched = other;
            ++batch.touching;
        }
        batch.candidates += batch.count;
        // The general formulas may miss a meeting at the very limit, which could win a tie.
        if (!motions.is_general())
            batch.limit = std::min(batch.limit, std::max(first.time, batch.now));
    }
    return first;
}

template <int D>
[[gnu::flatten, gnu::noinline]] Meeting first_of_any(const Motions<D>& motions, Batch<D>& batch,
                                                     Sieve<D> sieve) {
    return first_of_kept(motions, batch, sieve, [&](Index other) {
        if (other == batch.ball) return never;
        Vec<D> shift;
        if (motions.space.has_period) {
            shift = motions.space.nearest_shift(motions.position(other, batch.now) -
                                                motions.position(batch.ball, batch.now));
        }
        return meeting_time(motions, batch.ball, other, shift, batch.limit);
    });
}

} // namespace

template <int D> Meeting first_meeting(const Motions<D>& motions, Batch<D>& batch, Sieve<D> sieve) {
    if (motions.is_general() || motions.space.has_period || motions.gravity != Vec<D>{} ||
        motions.wells.exist()) {
        return first_of_any(motions, batch, sieve);
    }
    const Path<D>* paths = motions.paths.data();
    return first_of_kept(motions, batch, sieve, [paths, own = paths + batch.ball](Index other) {
        return straight_touch_time(*own, paths[other]);
    });
}

#ifdef CAROM_HIGHWAY
template <int D> Sieve<D> general_sieve(const Motions<D>& motions) { return simd_sieve(motions); }
#else
template <int D> Sieve<D> general_sieve(const Motions<D>& /*motions*/) { return nullptr; }
const char* simd_name() { return "none"; }
#endif

// A download is spared it.
#if defined(CAROM_HIGHWAY) && !defined(__wasm__)
template <int D> WellSieve<D> well_sieve(const Motions<D>& motions) {
    return simd_well_sieve(motions);
}
#else
template <int D> WellSieve<D> well_sieve(const Motions<D>& /*motions*/) { return nullptr; }
#endif

template WellSieve<2> well_sieve(const Motions<2>&);
template WellSieve<3> well_sieve(const Motions<3>&);
template Meeting first_meeting(const Motions<2>&, Batch<2>&, Sieve<2>);
template Meeting first_meeting(const Motions<3>&, Batch<3>&, Sieve<3>);
template Sieve<2> general_sieve(const Motions<2>&);
template Sieve<3> general_sieve(const Motions<3>&);

} // namespace carom::detail
