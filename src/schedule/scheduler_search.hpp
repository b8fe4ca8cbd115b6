// The general search of the `Scheduler`, and the parts of it that a quick look leaves out. Only
// scheduler.cpp includes this.
#pragma once

#include "schedule/scheduler_steps.hpp"
#include "schedule/search/obstacle_search.hpp"

#include <bit>

namespace carom::detail {

/// Among the images that are now `within` reach along each periodic axis. `laps` is their shift
/// across the sliding faces.
template <int D>
Meeting first_of_images(const Motions<D>& motions, Index ball, Index other, Vec<D> within,
                        double now, double limit, Vec<D> laps = {}) {
    const Space<D>& space = motions.space;
    const Vec<D> apart =
        motions.position(other, now) - motions.position(ball, now) - space.slid(laps, now);
    Vec<D> first;
    Vec<D> last;
    for (int axis = 0; axis < D; ++axis) {
        if (!space.wraps(axis)) continue;
        first[axis] = -round_down((within[axis] - apart[axis]) * space.inverse_period[axis]);
        last[axis] = round_down((within[axis] + apart[axis]) * space.inverse_period[axis]);
    }
    Meeting meeting;
    for_each_shift(space, first, last, [&](Vec<D> shift) {
        meeting.keep_earlier({meeting_time(motions, ball, other, shift + laps, limit), other});
    });
    return meeting;
}

/// In a narrow grid, where a ball must search again if it looks only at nearest images: before it
/// and another image, half a period away, could have met in the middle.
template <int D>
Bounds<D> within_half_period(const Grid<D>& grid, const Space<D>& space, Vec<D> position) {
    Bounds<D> region = bounds_of(Vec<D>{}, never);
    for (int axis = 0; axis < D; ++axis) {
        if (!grid.wraps(axis)) continue;
        const double way = (space.period[axis] / 4 - grid.max_radius()) * (1 - tuning::sieve_slack);
        region.min[axis] = position[axis] - way;
        region.max[axis] = position[axis] + way;
    }
    return region;
}

/// Whether a search in a general world should count what the ball touches: it is on a new leg of
/// its own, as after a bounce, and has no contact.
template <int D> bool has_just_bounced(const Motions<D>& motions, Index ball, double now) {
    return motions.paths[ball].time == now && motions.leg_ends[ball] != never &&
           motions.partners[ball].empty();
}

/// Whether its cells are narrower than its balls, which may then meet in any nearby image.
template <int D> bool is_cramped(const Grid<D>& grid) {
    return grid.is_narrow() && grid.spare() <= 0;
}

template <int D> Vec<D> widened(Vec<D> lengths, double by) {
    for (int axis = 0; axis < D; ++axis) lengths[axis] += by;
    return lengths * (1 + tuning::sieve_slack);
}

template <int D>
bool Scheduler<D>::holds_in_general(const Motions<D>& motions, const BallEvent& meeting) {
    const auto [time, ball, partner] = meeting;
    const Space<D>& space = motions.space;
    const double reach = motions.paths[ball].radius + motions.paths[partner].radius;
    const Vec<D> laps = space.inverse_period * (reach * (1 + tuning::sieve_slack));
    Vec<D> shift;
    if (std::max({laps[0], laps[1], laps[D - 1]}) >= 0.5) {
        shift = meeting_shift(motions, ball, partner, time);
    } else if (space.has_period) {
        shift =
            space.shift_at(motions.position(partner, time) - motions.position(ball, time), time);
    }
    return meeting_time(motions, ball, partner, shift, never) == time;
}

template <int D>
std::optional<unsigned> Scheduler<D>::count_touching(const Motions<D>& motions, Index ball,
                                                     double now, const Index* candidates,
                                                     std::uint64_t near) {
    const bool is_crowd = std::popcount(near) > 2;
    unsigned count = 0;
    for (; near != 0; near &= near - 1) {
        const Index other = candidates[std::countr_zero(near)];
        if (other == ball) continue;
        if (motions.was_shifted(ball, other) &&
            motions.touch(ball, other, now).gap <
                -0.5 * motions.slop * motions.pair_radius(ball, other))
            return std::nullopt;
        count += static_cast<unsigned>(!is_crowd || all_but_touch(motions, ball, other, now));
    }
    return count;
}

template <int D>
BallEvent Scheduler<D>::search_fully(const Motions<D>& motions, Index ball, double now,
                                     Lane& lane) {
    Prediction& prediction = predictions_[ball];
    const Level<D>& level = levels_[prediction.level];
    const Flight<D> flight{motions.position(ball, now), motions.velocity(ball, now),
                           motions.acceleration(ball)};
    const Bounds<D> room = level.grid().room_of(prediction.cell, flight.position);
    Search search{.ball = ball,
                  .now = now,
                  .flight = flight,
                  .exit = {},
                  .found = {},
                  .lane = &lane,
                  .counts_touches = !is_general_ || has_just_bounced(motions, ball, now)};
    const double until = motions.until(ball);
    if (!stays_in(room, flight, until - now)) search.exit = exit_from(room, flight);
    if (level.grid().is_narrow() && !is_cramped(level.grid())) {
        const Bounds<D> region = within_half_period(level.grid(), motions.space, flight.position);
        search.exit.keep_earlier(exit_from(region, flight).wait, skin_face);
    }
    if (is_general_) {
        if (until < now + search.exit.wait) search.exit = {};
        search.limit = std::min(now + search.exit.wait, until);
        search.found.first = {motions.leg_ends[ball], leg_end};
    }
    ++lane.work.searches;
    if (is_cramped(level.grid())) {
        level.collect_near(room, motions.reach(ball), lane.candidates);
    } else {
        level.collect_round(prediction.cell, lane.candidates);
    }
    test_if_periodic(motions, prediction.level, search);
    if (levels_.size() == 1) test_candidates(motions, search);
    if (well_sieve_ == nullptr) search.found.second = search.found.first.time;
    search_surroundings(motions, search);
    if (motions.space.shears()) search_across(motions, search);
    if (motions.wells.exist() && (has_shifted_ || motions.joints.slots() > 0))
        search_wells(motions, search);

    prediction.touching = static_cast<std::uint8_t>(
        search.counts_touches ? std::min(search.found.touching, touching_unknown)
                              : touching_unknown);
    prediction.obstacle_changes = obstacle_changes_;
    prediction.sees_beyond_exit = false;
    return conclude(ball, now, search.exit, search.found);
}

template <int D> void Scheduler<D>::search_surroundings(const Motions<D>& motions, Search& search) {
    const Prediction& prediction = predictions_[search.ball];
    if (levels_[prediction.level].grid().is_at_rim(prediction.cell)) search_walls(motions, search);
    if (levels_.size() > 1) {
        search.limit = std::min(search.limit, search.now + std::max(search.exit.wait, 0.0));
        if (prediction.level == 0) search_giants(motions, search);
        if (prediction.level != 0 || unlisted_ > 0) search_other_levels(motions, search);
        test_candidates(motions, search);
    }
    if (nearby_.is_on()) search_obstacles_near(motions, search);
}

template <int D> void Scheduler<D>::search_wells(const Motions<D>& motions, Search& search) const {
    for (const Index other : motions.wells.around(search.ball)) {
        const Vec<D> apart = motions.position(other, search.now) - search.flight.position;
        const Vec<D> shift = motions.space.shift_at(apart, search.now);
        if (squared(apart - motions.space.slid(shift, search.now)) >=
            squared(motions.reach(search.ball) + motions.reach(other)))
            search.found.note_first_of_several(
                {meeting_time(motions, search.ball, other, shift, search.limit), other});
    }
}

template <int D> void Scheduler<D>::search_walls(const Motions<D>& motions, Search& search) const {
    const Prediction& prediction = predictions_[search.ball];
    const Grid<D>& grid = levels_[prediction.level].grid();
    const Path<D>& path = motions.paths[search.ball];
    // The ball looks again at its exit.
    const double horizon = std::max(std::min(search.limit - search.now, search.exit.wait), 0.0);
    for (int wall = 0; wall < 2 * D; ++wall) {
        const int axis = wall / 2;
        if (!grid.is_at_rim(prediction.cell, wall) || !motions.space.has_walls(axis)) continue;
        const Index surface = first_surface + static_cast<Index>(wall);
        const double inwards = wall % 2 == 0 ? 1 : -1;
        const double place = wall % 2 == 0 ? motions.space.min[axis] : motions.space.max[axis];
        const double gap = (search.flight.position[axis] - place) * inwards -
                           path.radius * (1 + tuning::sieve_slack);
        const bool is_near = gap < 0;
        const double way = (std::abs(search.flight.velocity[axis]) +
                            std::abs(search.flight.acceleration[axis]) * horizon) *
                           horizon;
        if (gap > way * (1 + tuning::sieve_slack)) continue;
        if (search.counts_touches && is_near)
            search.found.touching += all_but_touch(motions, search.ball, surface, search.now);
        const bool leaves = path.velocity[axis] * inwards >= 0 &&
                            motions.gravity[axis] * inwards >= 0 && !prediction.irregular;
        if (leaves && !(is_general_ && is_near)) continue;
        search.found.note(
            {surface_meeting_time(motions, search.ball, surface, {}, never), surface});
    }
}

template <int D>
void Scheduler<D>::search_obstacles_near(const Motions<D>& motions, Search& search) {
    const Prediction& prediction = predictions_[search.ball];
    const bool has_list =
        prediction.level == 0 && tuning_.shortcuts && motions.sensors.around(search.ball).empty();
    const auto list =
        has_list && tuning_.index
            ? nearby_.list_of(motions, finest().grid(), prediction.cell, sway_.width, search.now)
            : NearbyPieces<D>::many;
    if (list == NearbyPieces<D>::none) return;
    if (list != NearbyPieces<D>::many) return search_listed(motions, list, search);

    // These two look no further than the first meeting.
    Meeting& first = search.found.first;
    if (motions.surfaces.has_obstacles()) {
        const Bounds<D> own = bounds_of(search.flight.position, motions.paths[search.ball].radius *
                                                                    (1 + tuning::sieve_slack));
        const auto meeting_of = [&](Index surface, Vec<D> shift, SearchSpan span) {
            const Surface<D>& piece = motions.surfaces[surface];
            const bool counts = search.counts_touches &&
                                (is_endless(piece) || motions.surfaces.reach_of(surface).meets(
                                                          {own.min + shift, own.max + shift}));
            if (counts) {
                search.found.touching += piece.type == PieceType::mesh
                                             ? touching_unknown
                                             : static_cast<unsigned>(all_but_touch(
                                                   motions, search.ball, surface, search.now));
            }
            return surface_meeting(motions, search.ball, surface, shift, span);
        };
        search_pieces(motions, motions.surfaces, search.ball, search.flight, search.now,
                      tuning_.index, first, search.exit, meeting_of);
    }
    if (motions.sensors.zones.has_obstacles()) {
        search_zones(motions, search.ball, search.flight, search.now, tuning_.index, first,
                     search.exit);
    }
    search.found.second = first.time;
}

template <int D>
void Scheduler<D>::search_listed(const Motions<D>& motions, typename NearbyPieces<D>::List list,
                                 Search& search) const {
    const Index ball = search.ball;
    const double now = search.now;
    const Flight<D>& flight = search.flight;
    const double horizon = std::max(
        std::min({search.exit.wait, motions.until(ball) - now, search.found.second - now}), 0.0);
    const double radius = motions.paths[ball].radius * (1 + tuning::sieve_slack);
    const Bounds<D> path =
        swept(flight.position, flight.velocity, flight.acceleration, horizon).widened(radius);
    const Surfaces<D>& surfaces = motions.surfaces;
    const Bounds<D> own = bounds_of(flight.position, radius);
    for (const auto& listed : nearby_[list]) {
        const Index surface = listed.surface;
        const auto test = [&](Vec<D> shift) {
            // A mesh is only here if it has taken the index of a piece that has gone.
            const Surface<D>& piece = surfaces[surface];
            if (!piece.exists() || piece.type == PieceType::mesh) return;
            const double time = surface_meeting_time(motions, ball, surface, shift, now + horizon);
            search.found.note({time, surface});
            if (search.counts_touches && listed.reach.meets({own.min + shift, own.max + shift}))
                search.found.touching += all_but_touch(motions, ball, surface, now);
        };
        if (!motions.space.has_period || listed.reach.max[0] == never) {
            if (path.meets(listed.reach)) test({});
        } else if (!is_endless(surfaces[surface])) {
            for_each_image(motions.space, path, listed.reach, test);
        }
    }
}

template <int D> double Scheduler<D>::skin_of(double radius) const {
    return std::max(finest_cell(), tuning::skin * radius);
}

template <int D> Vec<D> Scheduler<D>::roam_of(std::size_t level) const {
    const Grid<D>& grid = levels_[level].grid();
    Vec<D> roam = grid.half_room() * 2;
    for (int axis = 0; axis < D && level > 0; ++axis)
        roam[axis] = std::min(roam[axis], 2 * skin_of(grid.max_radius()));
    return roam;
}

template <int D> void Scheduler<D>::search_giants(const Motions<D>& motions, Search& search) {
    const Index ball = search.ball;
    const bool is_open = finest().grid().is_open(predictions_[ball].cell);
    for (NeighbourList<D>& list : neighbour_lists_) {
        const Index giant = list.giant();
        if (giant == no_index || !(is_open || list.is_near(motions.space, search.flight.position)))
            continue;
        list.consider(motions, ball, search.now);
        // Otherwise the search of the levels finds it.
        if (unlisted_ > 0) continue;
        const double reach = motions.paths[ball].radius + motions.paths[giant].radius;
        const Vec<D> within = widened(roam_of(0) + roam_of(predictions_[giant].level), reach);
        search.found.note_first_of_several(
            first_of_images(motions, ball, giant, within, search.now, search.limit));
        if (search.counts_touches)
            search.found.touching += all_but_touch(motions, ball, giant, search.now);
    }
}

template <int D> void Scheduler<D>::search_other_levels(const Motions<D>& motions, Search& search) {
    const Prediction& prediction = predictions_[search.ball];
    const double radius = motions.reach(search.ball);
    const Vec<D> position = search.flight.position;
    const Grid<D>& grid = levels_[prediction.level].grid();
    const double duration = motions.until(search.ball) - search.now;
    bool is_listed = false;
    if (prediction.level != 0) {
        const Bounds<D> region =
            within_skin(grid.room_of(prediction.cell, position), position, skin_of(radius),
                        finest().grid().bounds().widened(radius + finest_cell()));
        const double wait = exit_from(region, search.flight).wait;
        if (wait <= duration * (1 + tuning::sieve_slack)) search.exit.keep_earlier(wait, skin_face);
        if (NeighbourList<D>* list = list_of(search.ball)) {
            // A list would not outlast the tick.
            is_listed = duration == never && search_list(motions, *list, region, search);
            if (!is_listed) list->give_up(region, radius, finest().grid());
        }
    }
    const Bounds<D> path = swept(position, search.flight.velocity, search.flight.acceleration,
                                 std::max(std::min(search.exit.wait, duration), 0.0));
    for (std::size_t other = is_listed ? 1 : 0; other < levels_.size(); ++other) {
        if (other == prediction.level) continue;
        levels_[other].collect_near(path, radius, search.lane->candidates);
        test_if_periodic(motions, other, search);
    }
}

// Returns false where a neighbour list won't do, as outside the grid.
template <int D>
bool Scheduler<D>::search_list(const Motions<D>& motions, NeighbourList<D>& list,
                               const Bounds<D>& region, Search& search) {
    IndexList& candidates = search.lane->candidates;
    const Vec<D> position = search.flight.position;
    if (!list.holds(position, search.now)) {
        if (!(squared(region.max - region.min) < never)) return false;
        test_candidates(motions, search);
        finest().collect_near(region, motions.paths[search.ball].radius, candidates);
        list.build(motions, finest().grid(), region, {candidates.data(), candidates.size()},
                   search.now);
        candidates.clear();
        if (!list.holds(position, search.now)) return false;
    }
    const double wait =
        std::min(exit_from(list.region(), search.flight).wait, list.expiry() - search.now);
    search.exit.keep_earlier(wait, skin_face);
    search.limit = std::min(search.limit, search.now + search.exit.wait);
    const std::vector<Index>& neighbours = list.neighbours();
    candidates.keep_until(
        std::copy(neighbours.begin(), neighbours.end(), candidates.make_room(neighbours.size())));
    test_if_periodic(motions, 0, search);
    return true;
}

template <int D>
void Scheduler<D>::test_if_periodic(const Motions<D>& motions, std::size_t level, Search& search) {
    if (!motions.space.has_period) return;
    const std::size_t own = predictions_[search.ball].level;
    const Grid<D>& grid = levels_[level].grid();
    const Vec<D> roam = own == level ? grid.half_room() * 4 : roam_of(own) + roam_of(level);
    const double radius = motions.reach(search.ball);
    const Vec<D> laps =
        scale(widened(roam, radius + grid.max_radius()), motions.space.inverse_period);
    const bool has_images =
        own == level ? is_cramped(grid) : std::max({laps[0], laps[1], laps[D - 1]}) >= 0.5;
    if (!has_images) return test_candidates(motions, search);

    IndexList& candidates = search.lane->candidates;
    search.lane->work.candidates += candidates.size();
    for (const Index other : std::span(candidates.data(), candidates.size())) {
        const Vec<D> within = widened(roam, radius + motions.reach(other));
        if (other == search.ball) continue;
        search.found.note_first_of_several(
            first_of_images(motions, search.ball, other, within, search.now, search.limit));
        if (search.counts_touches)
            search.found.touching += all_but_touch(motions, search.ball, other, search.now);
    }
    candidates.clear();
}

template <int D> void Scheduler<D>::test_candidates(const Motions<D>& motions, Search& search) {
    IndexList& candidates = search.lane->candidates;
    if (candidates.size() == 0) return;
    search.lane->work.candidates += candidates.size();
    candidates.pad(batch_width, search.ball);
    if (filed_ > tuning::neighbours_in_cache<D>) {
        for (const Index other : std::span(candidates.data(), candidates.size()))
            prefetch_path(motions.paths[other]);
    }
    Batch<D> batch{search.ball, candidates.data(), candidates.size(),
                   search.now,  search.limit,      search.counts_touches && sieve_ != nullptr};
    if (well_sieve_ != nullptr) {
        if (const WellFindings found = well_sieve_(motions, batch); found.is_sure) {
            search.found.note(found.first);
            search.found.second = std::min(search.found.second, found.second);
            search.found.touching += batch.touching;
            return candidates.clear();
        }
    }
    search.found.note_first_of_several(first_meeting(motions, batch, sieve_));
    search.found.touching += batch.counts_touches ? batch.touching : touching_unknown;
    candidates.clear();
}

} // namespace carom::detail
