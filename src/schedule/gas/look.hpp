// How a ball of a gas looks round for its next meeting.
#pragma once

#include "schedule/gas/gas_steps.hpp"
#include "schedule/search/tuning.hpp"

#include <bit>

namespace carom::detail {

/// A ball with no acceleration, as it looks round.
template <int D> struct Lookout {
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

    static Sifted sift(const Lookout<D>& lookout, const Index* candidates, std::size_t count) {
        const Path<D> own = lookout.own;
        Sifted sifted;
        for (std::size_t i = count; i-- > 0;) {
            const Path<D>& other = lookout.paths[candidates[i]];
            Vec<D> d = (other.position - own.position) + other.velocity * (own.time - other.time);
            if (Wraps) d -= lookout.space->nearest_shift(d);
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
    static void solve(const Lookout<D>& lookout, const Path<D>& own, const Index* candidates,
                      std::uint64_t kept, Index /*ball*/, auto& sighting) {
        for (; kept != 0; kept &= kept - 1) {
            const Index other = candidates[std::countr_zero(kept)];
            sighting.note(
                {gas_touch_time<Wraps>(*lookout.space, own, lookout.paths[other], lookout.own.time),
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
inline constexpr GasLooks<D> looks_with{Sieve::template look<true>, Sieve::template look<false>};

/// Null if the CPU has no vectors of doubles. Defined only in a build with Highway.
const GasLooks<2>* simd_looks(const Space<2>& space);
const GasLooks<3>* simd_looks(const Space<3>& space);

/// What a ball has seen so far.
template <int D> struct GasSchedule<D>::Sighting {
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
    Forecast& forecast = forecasts_[ball];
    const Cell<D> cell = forecast.cell;
    // NOLINTNEXTLINE(*-member-init): only what is collected is read.
    std::array<Index, Cells<D>::most_seated + 2 * batch_width> seated;
    bool spills = false;
    Index* end = cells_.template collect<AllRound>(cell, face, seated.data(), spills);
    std::fill_n(end, batch_width, ball);

    const Path<D>* paths = motions.paths.data();
    const Path<D>& own = paths[ball];
    const Lookout<D> lookout{
        paths, &motions.space, {straight_position(own, now), own.velocity, now, own.radius}};
    const Exit exit = cells_.template exit<Sieve::wraps>(cell, lookout.own.position, own.velocity);
    // An exit always takes some time, or a clock that has run out of digits would never move on.
    constexpr double next_double = 1 + 0x1p-52;
    forecast.exit_time = std::max(now + exit.wait, now * next_double);
    forecast.exit_face = static_cast<std::uint8_t>(exit.face);

    Sighting sighting;
    if (!AllRound) sighting = {forecast.first, forecast.second};
    constexpr std::ptrdiff_t most = 64;
    for (const Index* batch = seated.data(); batch < end; batch += most) {
        const auto count = static_cast<std::size_t>(std::min(end - batch, most));
        const Sifted sifted = Sieve::sift(lookout, batch, count);
        const std::uint64_t real = ~std::uint64_t{0} >> (most - count);
        if (AllRound) sighting.near += std::popcount(sifted.near & real);
        Sieve::template solve<AllRound>(lookout, own, batch, sifted.on_course & real, ball,
                                        sighting);
        if (seated.size() <= most || end - batch <= most) break;
    }
    if (spills || cells_.is_at_any_wall(cell)) [[unlikely]]
        sighting = look_at_rare(motions, ball, face, spills, now, sighting);
    if (AllRound) {
        forecast.touching = static_cast<std::uint8_t>(
            sighting.near <= 2 ? sighting.near / 2 : count_touching(motions, ball, now));
    }
    forecast.first = sighting.first;
    forecast.second = sighting.second;
    return appoint(ball);
}

} // namespace carom::detail
