// The steps that a `GasSchedule` takes for each event, for the loops that inline them.
#pragma once

#include "geometry/touch_time.hpp"
#include "schedule/gas/gas_schedule.hpp"
#include "schedule/gas/tuning.hpp"

namespace carom::detail {

template <int D> Vec<D> straight_position(const Path<D>& path, double time) {
    return path.position + path.velocity * (time - path.time);
}

/// `touch_time` without gravity, for the images that are nearest at `now`.
template <bool MayWrap = true, int D>
[[gnu::always_inline]] inline double gas_touch_time(const Space<D>& space, const Path<D>& a,
                                                    const Path<D>& b, double now) {
    const double start = std::max(a.time, b.time);
    Vec<D> d = straight_position(b, start) - straight_position(a, start);
    if (MayWrap && space.has_period)
        d -= space.nearest_shift(d + (b.velocity - a.velocity) * (now - start));
    return start + wait_for_touch(d, a.velocity, b.velocity, a.radius + b.radius);
}

inline Hit hit_of(const GasEvent& meeting) {
    const Index low = select(meeting.ball < meeting.partner, meeting.ball, meeting.partner);
    return {meeting.time, low, low ^ meeting.ball ^ meeting.partner};
}

template <int D> inline bool GasSchedule<D>::counts(const GasEvent& event) const {
    const Prediction& prediction = predictions_[event.ball];
    return prediction.due == event.time && prediction.due_partner == event.partner;
}

template <int D>
inline bool GasSchedule<D>::holds(const Motions<D>& motions, const GasEvent& meeting) const {
    if (!is_ball(meeting.partner)) return true;
    const Path<D>& other = motions.paths[meeting.partner];
    return other.radius > 0 && gas_touch_time(motions.space, motions.paths[meeting.ball], other,
                                              meeting.time) == meeting.time;
}

template <int D> inline GasEvent GasSchedule<D>::next_event_of(Index ball) {
    Prediction& prediction = predictions_[ball];
    const bool looks = prediction.exits() | (prediction.first.partner == no_index);
    const GasEvent next{std::min(prediction.exit_time, prediction.first.time), ball,
                        select(looks, ball, prediction.first.partner)};
    prediction.due = next.time;
    prediction.due_partner = next.partner;
    return next;
}

template <int D>
inline GasEvent GasSchedule<D>::search(const Motions<D>& motions, Index ball, double now,
                                       Lane& lane) {
    lane.fastest = std::max(lane.fastest, squared(motions.paths[ball].velocity));
    return searches_->all_round(*this, motions, ball, now, Cells<D>::all_round);
}

template <int D> inline void GasSchedule<D>::move(Index ball, Cell<D> cell) {
    Prediction& prediction = predictions_[ball];
    cells_.erase(prediction.cell, ball);
    cells_.insert(cell, ball);
    prediction.cell = cell;
    prediction.layer = cell[slabs_.axis()];
}

template <int D>
inline GasEvent GasSchedule<D>::cross(const Motions<D>& motions, Index ball, double now) {
    const int face = predictions_[ball].exit_face;
    Cell<D> cell = predictions_[ball].cell;
    const std::uint16_t beyond = cells_.beyond(cell, face);
    for (int axis = 0; axis < D; ++axis) cell[axis] = select(axis == face / 2, beyond, cell[axis]);
    move(ball, cell);
    return searches_->ahead(*this, motions, ball, now, face);
}

template <int D>
inline GasEvent GasSchedule<D>::go_on(const Motions<D>& motions, const GasEvent& due, double now,
                                      Lane& lane) {
    Prediction& prediction = predictions_[due.ball];
    if (due.is_meeting()) {
        prediction.first = {prediction.second, no_index};
        return next_event_of(due.ball);
    }
    return prediction.exits() ? cross(motions, due.ball, now)
                              : search(motions, due.ball, now, lane);
}

template <int D> [[gnu::always_inline]] inline void prefetch_path(const Path<D>& path) {
    prefetch(&path);
    if (D == 2) prefetch(&path.radius);
}

/// Visits the balls that an event will probably cause to search, with the cell and the face.
template <int D>
template <class Visit>
inline void GasSchedule<D>::for_each_searcher(const Motions<D>& motions, const GasEvent& coming,
                                              const Visit& visit) const {
    if (!counts(coming)) return;
    const Prediction& own = predictions_[coming.ball];
    if (!coming.is_meeting()) {
        Cell<D> cell = own.cell;
        const int face = own.exits() ? own.exit_face : Cells<D>::all_round;
        if (own.exits()) cell[face / 2] = cells_.beyond(cell, face);
        // Beyond a border, cells are another thread's.
        if (slabs_.lane_of(cell[slabs_.axis()]) % 2 == 0) visit(coming.ball, cell, face);
        return;
    }
    if (is_ball(coming.partner)) {
        const Prediction& other = predictions_[coming.partner];
        if (slabs_.lane_of(other.layer) != slabs_.lane_of(own.layer)) return;
        const Path<D>& a = motions.paths[coming.ball];
        const Path<D>& b = motions.paths[coming.partner];
        Vec<D> apart = straight_position(b, coming.time) - straight_position(a, coming.time);
        apart -= motions.space.nearest_shift(apart);
        if (squared(apart) > squared(a.radius + b.radius) * (1 + 1e-6)) return;
        visit(coming.partner, other.cell, Cells<D>::all_round);
    }
    visit(coming.ball, own.cell, Cells<D>::all_round);
}

// Each stage needs what the one before has loaded: the balls, their cells, and then the neighbours.
template <int D>
template <class Body>
[[gnu::flatten, gnu::noinline]] void GasSchedule<D>::prefetch_for(const EventQueue& queue,
                                                                  const Motions<D>& motions,
                                                                  const Body* bodies) const {
    const Path<D>* paths = motions.paths.data();
    const GasEvent& far = queue.ahead(tuning::gas_balls_ahead);
    prefetch(&predictions_[far.ball]);
    prefetch_path(paths[far.ball]);
    const Index partner = select(is_ball(far.partner), far.partner, far.ball);
    prefetch(&predictions_[partner]);
    prefetch_path(paths[partner]);

    // Mostly both balls of a meeting have enqueued it.
    const auto stage = [&](std::size_t distance, const auto& visit) {
        const GasEvent& coming = queue.ahead(distance);
        if (coming.time != queue.ahead(distance - 1).time)
            for_each_searcher(motions, coming, visit);
    };
    stage(tuning::gas_cells_ahead, [&](Index ball, Cell<D> cell, int face) {
        if (face == Cells<D>::all_round) prefetch(&bodies[ball]);
        cells_.prefetch_round(cell, face);
    });
    if (planned_for_ < tuning::gas_neighbours_in_cache<D>) return;
    stage(1, [&](Index /*ball*/, Cell<D> cell, int face) {
        cells_.for_each_ball(cell, face, [paths](Index other) { prefetch_path(paths[other]); });
    });
}

template <int D> inline auto GasSchedule<D>::earliest_lane() -> Lane* {
    if (lanes_.size() == 1) return lanes_[0].queue.first() != nullptr ? lanes_.data() : nullptr;
    Lane* earliest = nullptr;
    for (Lane& lane : lanes_) {
        const GasEvent* first = lane.queue.first();
        if (first != nullptr && (earliest == nullptr || *first < *earliest->queue.first()))
            earliest = &lane;
    }
    return earliest;
}

inline void enqueue(EventQueue& queue, const GasEvent& event) {
    if (event.time != never) queue.enqueue(event);
}

// The event of the collision is used up, so its balls must then search.
template <int D>
template <class Body>
inline std::optional<Hit> GasSchedule<D>::take_next(const Motions<D>& motions, const Body* bodies,
                                                    double now, double limit) {
    for (;;) {
        Lane* lane = earliest_lane();
        if (lane == nullptr) {
            if (!needs_next_page(motions, limit)) return std::nullopt;
            for (Lane& each : lanes_) turn_page(each);
            continue;
        }
        const GasEvent due = *lane->queue.first();
        if (due.time > limit) return std::nullopt;
        lane->queue.pop();
        if (prefetches_) prefetch_for(lane->queue, motions, bodies);
        if (!counts(due)) continue;
        now = std::max(now, due.time);
        if (due.is_meeting() && holds(motions, due)) return hit_of(due);
        const GasEvent next = go_on(motions, due, now, *lane);
        enqueue(lane_of(due.ball).queue, next);
    }
}

} // namespace carom::detail
