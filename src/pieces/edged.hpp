// What the pieces share that have faces, with edges and corners of their own.
#pragma once

#include "pieces/convex.hpp"

namespace carom::detail {

/// How a point stands to the nearest point of a piece's core.
template <int D> struct Nearest {
    Vec<D> outward;      ///< Of unit length, or zero where there is no direction.
    double distance = 0; ///< Below zero inside.
    bool on_edge = false;
    bool in_front = true;
    double inner_radius = never; ///< Of the point's way along a face that curves towards it.

    static Nearest edge_at(Vec<D> away) {
        const Touch<D> touch = touch_between(away, 0);
        return {touch.normal, touch.gap, true};
    }

    [[nodiscard]] Touch<D> touch(const Surface<D>& piece, double radius) const {
        const double gap = distance - piece.radius - radius;
        return {-outward, gap, 1 / std::max(inner_radius, tolerance::slop * radius),
                piece.sides == Sides::inside ? distance < 0
                                             : in_front || piece.sides == Sides::both,
                on_edge};
    }
};

/// To a point at `offset` from its start, from the nearest point of a line.
template <int D> Vec<D> from_line(Vec<D> offset, Vec<D> span) {
    const double along = dot(offset, span);
    if (along <= 0) return offset;
    return along >= squared(span) ? offset - span : offset - span * (along / squared(span));
}

/// A convex piece lies behind the plane through its nearest point.
template <int D>
GapBound tangent_bound(const Surface<D>& piece, const Nearest<D>& nearest, const Probe<D>& probe) {
    return {nearest.distance - piece.radius - probe.radius,
            dot(nearest.outward, probe.velocity) - probe.course->growth,
            probe.pull_against(nearest.outward)};
}

/// For a point that is `distance` beyond a face, and has left once that is its radius.
template <int D> GapBound face_bound(Vec<D> outward, double distance, const Probe<D>& probe) {
    return {probe.radius - distance, -dot(outward, probe.velocity), probe.pull_against(-outward)};
}

/// Before then, the gap stays open.
inline double time_kept_open(const GapBound& gap) {
    return gap.value <= 0 ? 0
                          : std::min(time_to_close(gap.value, gap.rate, -gap.bend), gap.holds_for);
}

/// `Piece` gives `nearest` and `bounds`. `for_each_edge` gives lines of its core, of which one
/// meets any box that the piece meets between the box's own edges. One that is not convex gives
/// `inward_bound` too, and one that can be a zone `outward_bound`, for a point that leaves it.
template <class Piece> struct EdgedPiece {
    static constexpr bool endless = false;
    static constexpr bool concave = false;
    static constexpr bool stepped = true;

    template <int D> static Vec<D> from_core(const Surface<D>& piece, Vec<D> offset) {
        const Nearest<D> nearest = Piece::nearest(piece, offset);
        return nearest.outward * std::max(nearest.distance, 0.0);
    }

    template <int D> static double reach_from(const Surface<D>& piece, Vec<D> point) {
        const Bounds<D> box = Piece::bounds(piece);
        return length((box.min + box.max) / 2 - point) + length(box.max - box.min) / 2;
    }

    template <int D> static Touch<D> touch(const Surface<D>& piece, Vec<D> offset, double radius) {
        return Piece::nearest(piece, offset).touch(piece, radius);
    }

    template <int D>
    static double first_touch(const Surface<D>& piece, const RelativePath<D>& course, double depth,
                              double limit) {
        return stepped_touch(piece, course, depth, Crossing::inward, limit);
    }

    template <int D>
    static GapBound inward_bound(const Surface<D>& piece, const Nearest<D>& nearest,
                                 const Probe<D>& probe) {
        return tangent_bound(piece, nearest, probe);
    }

    // A ball has not left while it holds the point that is now the nearest.
    template <int D>
    static GapBound gap_bound(const Surface<D>& piece, const Probe<D>& probe, Crossing crossing) {
        const Nearest<D> nearest = Piece::nearest(piece, probe.offset);
        if (crossing == Crossing::inward) return Piece::inward_bound(piece, nearest, probe);
        const double reach = piece.radius + probe.radius;
        const double growth = probe.course->growth;
        if constexpr (requires { Piece::outward_bound(piece, nearest, probe); }) {
            // A centre that runs along a face would take very many of the steps below.
            if (reach < tolerance::slop * probe.course->radius)
                return Piece::outward_bound(piece, nearest, probe);
        }
        if (nearest.distance < 0)
            return {reach - nearest.distance, growth - length(probe.velocity),
                    probe.most_acceleration};
        return distance_bound(nearest.outward * nearest.distance, probe, reach, growth, false);
    }

    /// Of a box that is no point, it only tells whether they meet.
    template <int D> static double gap_to(const Surface<D>& piece, const Bounds<D>& box) {
        if (box.min == box.max) return piece.touch(box.min, 0).gap;
        const Bounds<D> own = Piece::bounds(piece);
        if (!own.meets(box)) return never;
        const double hair = tolerance::ray_width * (length(own.min) + length(own.max));
        const Bounds<D> near = own.widened(length(own.max - own.min));
        const Bounds<D> part{box.min - near.way_to(box.min), box.max - near.way_to(box.max)};
        bool meets = false;
        Piece::for_each_edge(piece, part, [&](Vec<D> start, Vec<D> span) {
            meets =
                meets || distance_to_line(part, piece.origin + start, span) <= piece.radius + hair;
        });
        for (int corner = 0; corner < 1 << D && !meets; ++corner) {
            Vec<D> start = part.min;
            for (int axis = 0; axis < D; ++axis) {
                if ((corner >> axis & 1) != 0) start[axis] = part.max[axis];
            }
            meets = piece.touch(start, 0).gap <= 0;
            for (int axis = 0; axis < D && !meets; ++axis) {
                Vec<D> span;
                span[axis] = part.max[axis] - start[axis];
                meets = first_touch(piece, {start, span, {}, hair, 0, squared(span)}, 0, 1) <= 1;
            }
        }
        return meets ? 0 : never;
    }
};

} // namespace carom::detail
