// When a ball next collides with a partner. No pair is ever exempt: one in contact
// still collides if it closes fast, so a hit crosses a pile as ordinary events.
#pragma once

#include "geometry/touch_time.hpp"
#include "motion/meeting.hpp"
#include "motion/motions.hpp"

namespace carom::detail {

template <int D>
double general_meeting_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift,
                            double limit);

/// When two balls next come to the edge of their well, or touch within it.
template <int D>
double well_meeting_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift, double limit);

/// The same for a straight approach.
template <int D>
inline double wait_in_well(const Wells& wells, bool inside, Vec<D> d, Vec<D> velocity_a,
                           Vec<D> velocity_b, double reach) {
    const double edge = reach * wells.range();
    const double wait = wait_for_touch(d, velocity_a, velocity_b, inside ? reach : edge);
    return inside && wait == never ? wait_to_leave(d, velocity_b - velocity_a, edge) : wait;
}

/// The same in a world that is not general, if the pair is outside its well or in its nearest
/// image.
template <int D>
inline double plain_well_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift) {
    const double start = std::max(motions.paths[a].time, motions.paths[b].time);
    const Path<D> from_a = anchored_at(motions.paths[a], motions.gravity, start);
    const Path<D> from_b = anchored_at(motions.paths[b], motions.gravity, start);
    return start + wait_in_well(motions.wells, motions.wells.holds(a, b),
                                (from_b.position - from_a.position) - shift, from_a.velocity,
                                from_b.velocity, from_a.radius + from_b.radius);
}

/// `b` is moved back by `shift`. `limit` only saves work: an answer beyond it may be `never`.
template <int D>
double meeting_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift, double limit) {
    if (motions.wells.exist()) return well_meeting_time(motions, a, b, shift, limit);
    if (motions.is_general()) return general_meeting_time(motions, a, b, shift, limit);
    return touch_time(motions.paths[a], motions.paths[b], motions.gravity, shift);
}

template <int D>
double surface_meeting_time(const Motions<D>& motions, Index ball, Index surface, Vec<D> shift,
                            double limit);

/// When the ball next enters or leaves a zone or a piece of a sensor, or drops into a pocket.
/// `shift` counts only while the ball is outside.
template <int D>
double zone_crossing_time(const Motions<D>& motions, Index ball, Index zone, Vec<D> shift,
                          double limit);

/// The time that a search covers.
struct SearchSpan {
    double now = 0;
    double limit = never;
    bool use_index = true;
};

/// The first of those two times among the triangles of a mesh. Of a sensor, among those that the
/// ball is outside.
Meeting mesh_meeting(const Motions<3>& motions, Index ball, Index mesh, Vec3 shift,
                     SearchSpan search);

/// The triangle of the same mesh as `last` whose face the ball is nearest to, within a quarter of
/// the margin, or `no_index`.
Index facet_under(const Motions<3>& motions, Index ball, Index last, double now);

/// For any solid piece.
template <int D>
inline Meeting surface_meeting(const Motions<D>& motions, Index ball, Index surface, Vec<D> shift,
                               SearchSpan span) {
    if constexpr (D == 3) {
        if (motions.surfaces[surface].type == PieceType::mesh)
            return mesh_meeting(motions, ball, surface, shift, span);
    }
    return {surface_meeting_time(motions, ball, surface, shift, span.limit), surface};
}

/// When a slack rope next reaches its length.
template <int D> double taut_time(const Motions<D>& motions, const Joint<D>& rope);

/// The shift of the image of `b` that `a` meets at `time`.
template <int D> Vec<D> meeting_shift(const Motions<D>& motions, Index a, Index b, double time);

} // namespace carom::detail
