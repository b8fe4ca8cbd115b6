// How a ball of the `Scheduler` searches. Only scheduler.cpp includes this.
#pragma once

#include "schedule/scheduler.hpp"
#include "schedule/search/obstacle_search.hpp"

namespace carom::detail {

/// In place of a face: the ball is on a new path, and has to look all round.
inline constexpr int no_face = -1;

template <int D>
void Scheduler<D>::search(const Motions<D>& motions, Index ball, double now, int entered_through) {
    const Home<D>& home = predictions_[ball].home;
    const Level<D>& level = levels_[filings_[ball].level];
    const Flight<D> flight{motions.position(ball, now), motions.velocity(ball, now),
                           motions.acceleration(ball)};
    Bounds<D> region = level.bounds_of_cell(home);
    const bool stays = filed_ <= 1 || (motions.is_general() &&
                                       stays_in(region, flight, motions.until(ball) - now));
    Exit exit = stays ? Exit{} : exit_from(region, flight);
    if (&level != levels_.data()) {
        const double radius = motions.paths[ball].radius;
        const double skin = std::max(levels_[0].cell_size(), tuning::skin * radius);
        region = within_skin(region, flight.position, skin, levels_[0].bounds().widened(radius));
        exit.keep_earlier(exit_from(region, flight).wait, skin_face);
    }

    Search search{ball, now};
    if (motions.is_general()) {
        if (motions.until(ball) < now + exit.wait) exit = {};
        search.limit = std::min(now + std::max(exit.wait, 0.0), motions.until(ball));
        search.meeting = {motions.leg_ends[ball], leg_end};
    }
    if (motions.is_general() || sieve_ == nullptr) search.touching = touching_unknown;
    for (Index wall = 0; wall < 2 * D; ++wall) {
        if (!level.is_open(home, wall) || !motions.space.has_walls(wall / 2)) continue;
        const Index surface = first_surface + wall;
        search.meeting.keep_earlier(
            {surface_meeting_time(motions, ball, surface, {}, never), surface});
        const Surface<D>& plane = motions.surfaces[surface];
        const double clear = motions.paths[ball].radius * (1 + tuning::sieve_slack);
        search.touching +=
            static_cast<std::size_t>(dot(flight.position - plane.origin, plane.direction) < clear);
    }
    if (entered_through != skin_face) search_home(motions, entered_through, search);
    if (levels_.size() > 1) search_other_levels(motions, region, flight, search, exit);
    if (motions.surfaces.has_obstacles()) {
        search_obstacles(motions, ball, flight, now, tuning_.index, search.meeting, exit);
        search.touching = touching_unknown;
    }
    if (motions.sensors.zones.has_obstacles()) {
        search_zones(motions, ball, flight, now, tuning_.index, search.meeting, exit);
    }
    enqueue(search, exit);
}

template <int D>
void Scheduler<D>::search_home(const Motions<D>& motions, int entered_through, Search& search) {
    const Home<D>& home = predictions_[search.ball].home;
    const Level<D>& level = levels_[filings_[search.ball].level];
    if (level.is_narrow() || level.is_single_cell()) {
        return search_level(motions, level, level.bounds_of_cell(home), search);
    }
    candidates_.clear();
    if (entered_through == no_face) {
        level.collect_around(home, candidates_);
    } else {
        level.collect_ahead(home, entered_through, candidates_);
    }
    test_candidates(motions, level.centre_of(home), search);
}

template <int D>
void Scheduler<D>::search_other_levels(const Motions<D>& motions, const Bounds<D>& region,
                                       const Flight<D>& flight, Search& search, Exit& exit) {
    const Filing& filing = filings_[search.ball];
    if (filing.level == 0) {
        for (NeighbourList<D>& list : neighbour_lists_)
            list.consider(motions, search.ball, search.now);
    }
    const bool listed = filing.list != 0 && search_list(motions, region, flight, search, exit);
    for (std::size_t other = listed ? 1 : 0; other < levels_.size(); ++other) {
        if (other != filing.level) search_level(motions, levels_[other], region, search);
    }
}

// Returns false where a neighbour list won't do: outside the grid, or so large as to meet its own
// image.
template <int D>
bool Scheduler<D>::search_list(const Motions<D>& motions, const Bounds<D>& region,
                               const Flight<D>& flight, Search& search, Exit& exit) {
    NeighbourList<D>& list = neighbour_lists_[filings_[search.ball].list - 1];
    const Level<D>& fine = levels_[0];
    if (!list.holds(flight.position, search.now)) {
        const double radius = motions.paths[search.ball].radius;
        const CellRange<D> range = fine.range_near(region, radius + fine.cell_size());
        if (fine.laps_itself(range) || !(squared(region.max - region.min) < never)) return false;
        candidates_.clear();
        fine.collect_near(fine.range_near(region, radius), region, radius, candidates_);
        list.build(motions, search.ball, region, fine.max_radius(),
                   {candidates_.data(), candidates_.size()}, search.now);
        if (!list.holds(flight.position, search.now)) return false;
    }
    const double wait = std::min(exit_from(list.region(), flight).wait, list.expiry() - search.now);
    exit.keep_earlier(wait, skin_face);
    candidates_.clear();
    const std::vector<Index>& neighbours = list.neighbours();
    candidates_.keep_until(
        std::copy(neighbours.begin(), neighbours.end(), candidates_.make_room(neighbours.size())));
    test_candidates(motions, list.centre(), search);
    return true;
}

template <int D>
void Scheduler<D>::search_level(const Motions<D>& motions, const Level<D>& level,
                                const Bounds<D>& region, Search& search) {
    const double radius = motions.paths[search.ball].radius;
    const CellRange<D> range = level.range_near(region, radius);
    candidates_.clear();
    level.collect_near(range, region, radius, candidates_);
    if (candidates_.size() == 0) return;
    if (!level.laps_itself(range)) return test_candidates(motions, level.centre_of(range), search);

    work_.candidates += candidates_.size();
    search.touching = touching_unknown;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        const Index other = candidates_.data()[i];
        if (other == search.ball) continue;
        const CellRange<D> periods = level.periods_into(range, predictions_[other].home);
        for_each_shift(motions.space, periods.first, periods.last, [&](Vec<D> shift) {
            search.meeting.keep_earlier(
                {meeting_time(motions, search.ball, other, shift, search.limit), other});
        });
    }
}

template <int D>
void Scheduler<D>::test_candidates(const Motions<D>& motions, Vec<D> centre, Search& search) {
    work_.candidates += candidates_.size();
    candidates_.pad(batch_width, search.ball);
    if (calendar_.looks_ahead()) {
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            prefetch(&motions.paths[candidates_.data()[i]]);
        }
    }
    Batch<D> batch{search.ball, candidates_.data(), candidates_.size(),
                   centre,      search.now,         search.limit};
    search.meeting.keep_earlier(first_meeting(motions, batch, sieve_));
    search.touching += batch.touching;
}

} // namespace carom::detail
