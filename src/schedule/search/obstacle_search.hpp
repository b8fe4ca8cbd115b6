#pragma once

#include "motion/meeting_time.hpp"
#include "schedule/search/batch.hpp"
#include "schedule/search/search_region.hpp"
#include "schedule/search/tuning.hpp"

namespace carom::detail {

/// How long a ball may fly before it has to look at the pieces again. Never, if it has left them.
template <int D>
double time_to_next_search(const Surfaces<D>& surfaces, const Space<D>& space,
                           const Flight<D>& flight, double radius) {
    const Bounds<D> pieces = surfaces.pieces().bounds().widened(2 * radius);
    const Bounds<D> future = swept(flight.position, flight.velocity, flight.acceleration, never);
    double skin = std::max(std::min(surfaces.spacing(), space.narrowest()), radius);
    for (int axis = 0; axis < D; ++axis) {
        if (space.wraps(axis)) continue;
        if (future.gap_along(axis, pieces) > 0) return never;
        skin = std::max(skin, pieces.gap_along(axis, {flight.position, flight.position}));
    }
    return time_to_close(skin, -length(flight.velocity), -length(flight.acceleration));
}

/// Brings `meeting` forward to the first piece, or `exit` to where the search ended. `meeting_of`
/// takes a piece, a shift and a `SearchSpan`.
template <int D, class MeetingOf>
void search_pieces(const Motions<D>& motions, const Surfaces<D>& surfaces, Index ball,
                   const Flight<D>& flight, double now, bool use_index, Meeting& meeting,
                   Exit& exit, const MeetingOf& meeting_of) {
    double horizon = std::min({exit.wait, motions.until(ball) - now, meeting.time - now});
    const auto test = [&](Index surface, Vec<D> shift) {
        meeting.keep_earlier(meeting_of(surface, shift, SearchSpan{now, now + horizon, use_index}));
    };
    for (const Index surface : surfaces.endless()) test(surface, {});

    const DynamicTree<D>& pieces = surfaces.pieces();
    if (pieces.empty()) return;
    if (!use_index && !motions.space.has_period) {
        return pieces.for_each_near(pieces.bounds(), motions.space, test);
    }
    const double radius = motions.paths[ball].radius;
    const double wait = time_to_next_search(surfaces, motions.space, flight, radius);
    const bool moves = flight.velocity != Vec<D>{} || flight.acceleration != Vec<D>{};
    if (wait == never && moves) return;
    if (wait <= horizon) exit.keep_earlier(wait, skin_face);
    horizon = std::clamp(horizon, 0.0, wait);
    const Bounds<D> path = swept(flight.position, flight.velocity, flight.acceleration, horizon);
    pieces.for_each_near(path.widened(radius * (1 + tuning::sieve_slack)), motions.space, test);
}

template <int D>
[[gnu::noinline]] void search_zones(const Motions<D>& motions, Index ball, const Flight<D>& flight,
                                    double now, bool use_index, Meeting& meeting, Exit& exit) {
    const Sensors<D>& sensors = motions.sensors;
    // A ball that has been put elsewhere is far from the zones that it has yet to leave.
    for (const Index zone : sensors.around(ball)) {
        const double limit = std::min(now + std::max(exit.wait, 0.0), meeting.time);
        meeting.keep_earlier({zone_crossing_time(motions, ball, zone, {}, limit), zone});
    }
    search_pieces(motions, sensors.zones, ball, flight, now, use_index, meeting, exit,
                  [&](Index zone, Vec<D> shift, SearchSpan span) -> Meeting {
                      if constexpr (D == 3) {
                          if (sensors.zones[zone].type == PieceType::mesh)
                              return mesh_meeting(motions, ball, zone, shift, span);
                      }
                      if (sensors.holds(zone, ball)) return {};
                      return {zone_crossing_time(motions, ball, zone, shift, span.limit), zone};
                  });
}

} // namespace carom::detail
