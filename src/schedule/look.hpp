// How a regular ball among others like it searches for its next meeting.
#pragma once

#include "schedule/scheduler_steps.hpp"

#include <bit>

namespace carom::detail {

/// A regular ball, as it searches.
template <int D> struct Searcher {
    Path<D> own; ///< Anchored at the moment of looking.
    const Motions<D>* motions = nullptr;
    const Path<D>* paths = nullptr;
    double noise = 0; ///< Squared. Under gravity, a lower relative speed may be mere round-off.
    Index ball = 0;

    template <bool Falls> static Searcher of(const Motions<D>& motions, Index ball, double now) {
        const Path<D>& path = motions.paths[ball];
        if (!Falls) {
            const Path<D> own{straight_position(path, now), path.velocity, now, path.radius};
            return {own, &motions, motions.paths.data(), 0, ball};
        }
        const Path<D> own = anchored_at(path, motions.gravity, now);
        const double fastest = squared(path.velocity) + squared(own.velocity);
        const double noise = squared(tuning::sieve_speed_noise) * fastest;
        return {own, &motions, motions.paths.data(), noise, ball};
    }
};

/// A bit for each candidate. Those beyond the last mean nothing.
struct Sifted {
    std::uint64_t on_course = 0;
    std::uint64_t near = 0; ///< They all but touch the ball.
};

/// A sifter rules out the neighbours that the ball will clearly miss. It takes up to 64, and may
/// read those that pad them to a multiple of `batch_width`. This one is for CPUs without SIMD.
template <int D, bool Falls, bool Wraps> struct PlainSifter {
    static constexpr bool falls = Falls;
    static constexpr bool wraps = Wraps;

    /// If it is `Timed`, it also rules out those that are further off in time than `horizon`.
    template <bool Timed = false>
    static Sifted sift(const Searcher<D>& searcher, const Index* candidates, std::size_t count,
                       double horizon = never) {
        const Path<D> own = searcher.own;
        Sifted sifted;
        for (std::size_t i = count; i-- > 0;) {
            const Path<D>& path = searcher.paths[candidates[i]];
            const Path<D> other =
                Falls ? anchored_at(path, searcher.motions->gravity, own.time) : path;
            Vec<D> d = (other.position - own.position) + other.velocity * (own.time - other.time);
            if (Wraps) d -= searcher.motions->space.nearest_shift(d);
            const Vec<D> u = other.velocity - own.velocity;
            const double clearance = squared(d) * (1 - tuning::sieve_distance_slack) -
                                     squared(own.radius + other.radius) * (1 + tuning::sieve_slack);
            const double opening = dot(d, u);
            const bool on_course = (squared(u) * clearance + opening * std::abs(opening) < 0 &&
                                    (!Timed || clearance + 2 * opening * horizon <= 0)) ||
                                   (Falls && squared(u) <= searcher.noise);
            sifted.on_course = 2 * sifted.on_course + static_cast<std::uint64_t>(on_course);
            sifted.near = 2 * sifted.near + static_cast<std::uint64_t>(clearance < 0);
        }
        return sifted;
    }

    /// Notes the exact meeting with each candidate that has a bit in `kept`.
    template <bool AllRound>
    static void solve(const Searcher<D>& searcher, const Index* candidates, std::uint64_t kept,
                      auto& findings) {
        for (; kept != 0; kept &= kept - 1) {
            const Index other = candidates[std::countr_zero(kept)];
            findings.note(
                {nearest_touch_time<Falls, Wraps>(*searcher.motions, searcher.paths[searcher.ball],
                                                  searcher.paths[other], searcher.own.time),
                 other});
        }
    }

    template <bool AllRound>
    [[gnu::flatten]] static BallEvent look(Scheduler<D>& scheduler, const Motions<D>& motions,
                                           Index ball, double now, int face, Lane& lane) {
        return scheduler.template look<PlainSifter, AllRound>(motions, ball, now, face, lane);
    }
    static std::uint64_t sieve(const Motions<D>& motions, Batch<D>& batch) {
        return sieve_with<PlainSifter>(motions, batch);
    }

    /// A sifter as a `Sieve`.
    template <class Sifter>
    [[gnu::always_inline]] static std::uint64_t sieve_with(const Motions<D>& motions,
                                                           Batch<D>& batch) {
        const double horizon =
            std::min(batch.limit * (1 + 0x1p-50) - batch.now, tolerance::largest_rest);
        const Sifted sifted = Sifter::template sift<true>(
            Searcher<D>::template of<Falls>(motions, batch.ball, batch.now), batch.candidates,
            batch.count, horizon * (1 + tuning::sieve_slack));
        batch.near = sifted.near;
        return sifted.on_course;
    }
};

template <int D, class Sifter>
inline constexpr Looks<D> looks_with{Sifter::template look<true>, Sifter::template look<false>,
                                     Sifter::sieve};

template <template <int, bool, bool> class Sifter, int D>
const Looks<D>* choose_looks(const Motions<D>& motions, bool wraps) {
    if (motions.gravity == Vec<D>{})
        return wraps ? &looks_with<D, Sifter<D, false, true>>
                     : &looks_with<D, Sifter<D, false, false>>;
    return wraps ? &looks_with<D, Sifter<D, true, true>> : &looks_with<D, Sifter<D, true, false>>;
}

/// Null if the CPU has no vectors of doubles. Defined only in a build with Highway.
const Looks<2>* simd_looks(const Motions<2>& motions, bool wraps);
const Looks<3>* simd_looks(const Motions<3>& motions, bool wraps);

/// From a cell that is not open.
template <bool Falls, bool Wraps, int D>
[[gnu::always_inline]] inline Exit exit_from_cell(const Grid<D>& grid, Cell<D> cell,
                                                  const Searcher<D>& searcher) {
    const Vec<D> offset = grid.template from_centre<Wraps>(cell, searcher.own.position);
    const Vec<D> half = grid.half_room();
    Exit exit;
    for (int axis = 0; axis < D; ++axis) {
        const double velocity = searcher.own.velocity[axis];
        if (const double gravity = searcher.motions->gravity[axis]; Falls && gravity != 0) {
            exit_along(axis, half[axis] + offset[axis], half[axis] - offset[axis], velocity,
                       gravity, exit);
            continue;
        }
        // By the sign bit, so that a ball at rest waits for ever, and not for minus that.
        exit.keep_earlier((std::copysign(half[axis], velocity) - offset[axis]) / velocity,
                          2 * axis + static_cast<int>(!std::signbit(velocity)));
    }
    return exit;
}

template <int D>
template <class Sifter, bool AllRound>
[[gnu::always_inline]] inline BallEvent Scheduler<D>::look(const Motions<D>& motions, Index ball,
                                                           double now, int face, Lane& lane) {
    if (AllRound) face = all_round;
    Prediction& prediction = predictions_[ball];
    const Level<D>& level = finest();
    const Grid<D>& grid = level.grid();
    const Cell<D> cell = prediction.cell;
    constexpr std::ptrdiff_t most = 64;
    // NOLINTNEXTLINE(*-member-init): only what is collected is read.
    std::array<Index, std::max<std::size_t>(Level<D>::most_slotted, most) + batch_width> nearby;
    Index* const start = nearby.data();
    std::uint32_t states = 0;
    Index* end = level.template collect_slotted<AllRound, Sifter::wraps>(cell, face, start, states);
    if (states > CellTable::capacity || (D == 3 && AllRound && end - start > most)) [[unlikely]] {
        const bool suits = (states & CellTable::irregular) == 0 && end - start <= most;
        end = suits ? level.collect_spilled(cell, face, end, start + most) : nullptr;
        if (end == nullptr) return search_fully(motions, ball, now, lane);
    }
    std::fill_n(end, batch_width, ball);
    const auto count = static_cast<std::size_t>(end - start);
    ++lane.work.searches;
    lane.work.candidates += AllRound ? count : 3 * count + 1;

    const auto searcher = Searcher<D>::template of<Sifter::falls>(motions, ball, now);
    Exit exit = exit_from_cell<Sifter::falls, Sifter::wraps>(grid, cell, searcher);
    Findings found;
    if (!AllRound) found = {{prediction.first_time, prediction.first_partner}, prediction.second};
    if (AllRound || count > 0) {
        const Sifted sifted = Sifter::sift(searcher, start, count);
        const std::uint64_t real = ~std::uint64_t{0} >> (most - count);
        Sifter::template solve<AllRound>(searcher, start, sifted.on_course & real, found);
        // The ball is near itself, and mostly its last partner.
        found.touching = AllRound ? std::popcount(sifted.near & real) - 1 : 0;
        if (AllRound && (found.touching > 1 || has_shifted_)) [[unlikely]] {
            const auto touching = count_touching(motions, ball, now, start, sifted.near & real);
            if (!touching) return search_fully(motions, ball, now, lane);
            found.touching = *touching;
        }
    }

    bool is_beside_more = grid.is_at_rim(cell);
    if (levels_.size() > 1 || nearby_.is_on()) {
        is_beside_more |=
            unlisted_ > 0 || (nearby_.is_on() && (nearby_.list_of(motions, grid, cell, sway_.width,
                                                                  now) != NearbyPieces<D>::none ||
                                                  !motions.sensors.around(ball).empty()));
        for (const NeighbourList<D>& list : neighbour_lists_)
            is_beside_more |=
                list.template is_near<Sifter::wraps>(motions.space, searcher.own.position);
    }
    if (is_beside_more) [[unlikely]] {
        const Flight<D> flight{searcher.own.position, searcher.own.velocity, motions.gravity};
        if (grid.is_open(cell)) exit = exit_from(grid.room_of(cell, flight.position), flight);
        Search search{ball, now, flight, exit, found, &lane, AllRound};
        search_surroundings(motions, search);
        exit = search.exit;
        found = search.found;
    }
    if (AllRound) {
        prediction.touching = static_cast<std::uint8_t>(std::min(found.touching, touching_unknown));
        prediction.obstacle_changes = obstacle_changes_;
        prediction.sees_beyond_exit = true;
    }
    return conclude(ball, now, exit, found);
}

} // namespace carom::detail
