#pragma once

#include "motion/meeting_time.hpp"
#include "schedule/batch.hpp"
#include "schedule/room.hpp"
#include "schedule/tuning.hpp"

namespace carom::detail {

/// How long a ball may fly before it has to look at the pieces again. Never, if it has left them.
template <int D>
double obstacle_leash(const Motions<D>& motions, const Flight<D>& flight, double radius) {
    const Bounds<D> pieces = motions.surfaces.pieces().bounds().widened(2 * radius);
    const Bounds<D> future = swept(flight.position, flight.velocity, flight.acceleration, never);
    double leash = std::max(motions.surfaces.spacing(), radius);
    for (int axis = 0; axis < D; ++axis) {
        if (motions.space.wraps(axis)) continue;
        if (future.gap_along(axis, pieces) > 0) return never;
        leash = std::max(leash, pieces.gap_along(axis, {flight.position, flight.position}));
    }
    return time_to_close(leash, -length(flight.velocity), -length(flight.acceleration));
}

/// Brings `meeting` forward to the first obstacle, or `exit` to where the search ended.
template <int D>
[[gnu::noinline]] void search_obstacles(const Motions<D>& motions, Index ball,
                                        const Flight<D>& flight, double now, bool use_index,
                                        Meeting& meeting, Exit& exit) {
    double horizon = std::min({exit.wait, motions.until(ball) - now, meeting.time - now});
    const auto test = [&](Index surface, Vec<D> shift) {
        meeting.keep_earlier(
            {surface_meeting_time(motions, ball, surface, shift, now + horizon), surface});
    };
    for (const Index surface : motions.surfaces.endless()) test(surface, {});

    const BoxTree<D>& pieces = motions.surfaces.pieces();
    if (pieces.empty()) return;
    if (!use_index && !motions.space.has_period) {
        return pieces.for_each_near(pieces.bounds(), motions.space, test);
    }
    const double radius = motions.paths[ball].radius;
    const double leash = obstacle_leash(motions, flight, radius);
    const bool moves = flight.velocity != Vec<D>{} || flight.acceleration != Vec<D>{};
    if (leash == never && moves) return;
    if (leash <= horizon) exit.keep_earlier(leash, leash_face);
    horizon = std::clamp(horizon, 0.0, leash);
    const Bounds<D> path = swept(flight.position, flight.velocity, flight.acceleration, horizon);
    pieces.for_each_near(path.widened(radius * (1 + tuning::sieve_slack)), motions.space, test);
}

} // namespace carom::detail
