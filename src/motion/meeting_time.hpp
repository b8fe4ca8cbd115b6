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

/// `b` is moved back by `shift`. `limit` only saves work: an answer beyond it may be `never`.
template <int D>
double meeting_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift, double limit) {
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
