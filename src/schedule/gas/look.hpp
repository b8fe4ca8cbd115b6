// How a ball of a gas searches for its next meeting.
#pragma once

#include "schedule/gas/gas_steps.hpp"
#include "schedule/search/tuning.hpp"

#include <bit>

namespace carom::detail {

/// A ball with no acceleration, as it searches.
template <int D> struct Searcher {
    const Path<D>* paths = nullptr;
    const Space<D>* space = nullptr;
    Path<D> own; ///< Anchored at the moment of looking.
};

/// A bit for each candidate. Those beyond the last mean nothing.
struct Sifted {
    std::uint64_t on_course = 0;
    std::uint64_t near = 0; ///< They all but touch the ball.
};

/// A sieve rules out the neighbours that the ball will clearly miss. It takes up to 64, and may
/// read those that pad them to a multiple of `batch_width`. This one is for CPUs without SIMD.
template <int D, bool Wraps> struct PlainSieve {
    static constexpr bool wraps = Wraps;

    static Sifted sift(const Searcher<D>& searcher, const Index* candidates, std::size_t count) {
        const Path<D> own = searcher.own;
        Sifted sifted;
        for (std::size_t i = count; i-- > 0;) {
            const Path<D>& other = searcher.paths[candidates[i]];
            Vec<D> d = (other.position - own.position) + other.velocity * (own.time - other.time);
            if (Wraps) d -= searcher.space->nearest_shift(d);
            const Vec<D> u = other.velocity - own.velocity;
            const double clearance = squared(d) * (1 - tuning::sieve_distance_slack) -
                                     squared(own.radius + other.radius) * (1 + tuning::sieve_slack);
            const double opening = dot(d, u);
            const bool on_course = squared(u) * clearance + opening * std::abs(opening) < 0;
            sifted.on_course = 2 * sifted.on_course + static_cast<std::uint64_t>(on_course);
            sifted.near = 2 * sifted.near + static_cast<std::uint64_t>(clearance < 0);
        }
        return sifted;
    }

    /// Notes the exact meeting with each candidate that has a bit in `kept`.
    template <bool AllRound>
    static void solve(const Searcher<D>& searcher, const Path<D>& own, const Index* candidates,
                      std::uint64_t kept, Index /*ball*/, auto& findings) {
        for (; kept != 0; kept &= kept - 1) {
            const Index other = candidates[std::countr_zero(kept)];
            findings.note({gas_touch_time<Wraps>(*searcher.space, own, searcher.paths[other],
                                                 searcher.own.time),
                           other});
        }
    }

    template <bool AllRound>
    [[gnu::flatten]] static GasEvent look(GasSchedule<D>& gas, const Motions<D>& motions,
                                          Index ball, double now, int face) {
        return gas.template look<PlainSieve, AllRound>(motions, ball, now, face);
    }
};

template <int D, class Sieve>
inline constexpr GasSearches<D> searches_with{Sieve::template look<true>,
                                              Sieve::template look<false>};

/// Null if the CPU has no vectors of doubles. Defined only in a build with Highway.
const GasSearches<2>* simd_searches(const Space<2>& space);
const GasSearches<3>* simd_searches(const Space<3>& space);

/// What a ball has seen so far.
template <int D> struct GasSchedule<D>::Findings {
    Meeting first;
    double second = never;
    unsigned near = 0; ///< Itself included.

    void note(Meeting meeting) {
        second = std::min(second, std::max(first.time, meeting.time));
        first.keep_earlier(meeting);
    }
};

template <int D>
template <class Sieve, bool AllRound>
[[gnu::always_inline]] inline GasEvent GasSchedule<D>::look(const Motions<D>& motions, Index ball,
                                                            double now, int face) {
    if (AllRound) face = Cells<D>::all_round;
    Prediction& prediction = predictions_[ball];
    const Cell<D> cell = prediction.cell;
    // NOLINTNEXTLINE(*-member-init): only what is collected is read.
    std::array<Index, Cells<D>::most_slotted + 2 * batch_width> slotted;
    bool spills = false;
    Index* end = cells_.template collect<AllRound>(cell, face, slotted.data(), spills);
    std::fill_n(end, batch_width, ball);

    const Path<D>* paths = motions.paths.data();
    const Path<D>& own = paths[ball];
    const Searcher<D> searcher{
        paths, &motions.space, {straight_position(own, now), own.velocity, now, own.radius}};
    const Exit exit = cells_.template exit<Sieve::wraps>(cell, searcher.own.position, own.velocity);
    // An exit always takes some time, or a clock that has run out of digits would never move on.
    constexpr double next_double = 1 + 0x1p-52;
    prediction.exit_time = std::max(now + exit.wait, now * next_double);
    prediction.exit_face = static_cast<std::uint8_t>(exit.face);

    Findings findings;
    if (!AllRound) findings = {prediction.first, prediction.second};
    constexpr std::ptrdiff_t most = 64;
    for (const Index* batch = slotted.data(); batch < end; batch += most) {
        const auto count = static_cast<std::size_t>(std::min(end - batch, most));
        const Sifted sifted = Sieve::sift(searcher, batch, count);
        const std::uint64_t real = ~std::uint64_t{0} >> (most - count);
        if (AllRound) findings.near += std::popcount(sifted.near & real);
        Sieve::template solve<AllRound>(searcher, own, batch, sifted.on_course & real, ball,
                                        findings);
        if (slotted.size() <= most || end - batch <= most) break;
    }
    if (spills || cells_.is_at_any_wall(cell)) [[unlikely]]
        findings = look_at_rare(motions, ball, face, spills, now, findings);
    if (AllRound) {
        prediction.touching = static_cast<std::uint8_t>(
            findings.near <= 2 ? findings.near / 2 : count_touching(motions, ball, now));
    }
    prediction.first = findings.first;
    prediction.second = findings.second;
    return next_event_of(ball);
}

} // namespace carom::detail
