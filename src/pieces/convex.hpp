// What the pieces share that are a point or a line, thickened by `radius`.
#pragma once

#include "geometry/curved_approach.hpp"
#include "geometry/touch_time.hpp"
#include "pieces/stepped_touch.hpp"

namespace carom::detail {

template <int D>
CurvedApproach<D> approach_to(const Surface<D>& piece, const RelativePath<D>& course) {
    return {
        course.position - piece.origin, course.velocity, course.acceleration, 0, 1, course.fastest};
}

/// Bounds the gap between a point, which is `away` from a convex core, and the distance `reach`
/// from that core. The distance lies above its tangent, so from outside only the acceleration bends
/// the gap. From inside, the speed does too.
template <int D>
inline GapBound distance_bound(Vec<D> away, const Probe<D>& probe, double reach, double growth_rate,
                               bool from_outside) {
    const double bend = probe.most_acceleration;
    const double distance = length(away);
    const double receding = dot(away, probe.velocity);
    if (from_outside && distance == 0) return {-reach, -growth_rate, bend};
    if (from_outside) {
        return {distance - reach, receding / distance - growth_rate,
                probe.pull_against(away / distance)};
    }
    reach = std::max(reach, tolerance::slop * std::abs(probe.radius));
    const double speed = length(probe.velocity) + std::sqrt(bend * reach);
    return {(reach - distance) * (reach + distance) / (2 * reach), growth_rate - receding / reach,
            (squared(speed) + bend * distance) / reach,
            bend > 0 ? 2 * std::sqrt(reach / bend) : never};
}

/// From a box to the line along `span`. The distance is convex along it, so thirds close in on its
/// least value.
template <int D> double distance_to_line(const Bounds<D>& box, Vec<D> start, Vec<D> span) {
    const auto at = [&](double share) { return squared(box.way_to(start + span * share)); };
    double from = 0;
    double to = 1;
    constexpr int to_round_off = 96;
    for (int step = 0; step < to_round_off && from < to; ++step) {
        const double third = (to - from) / 3;
        at(from + third) <= at(to - third) ? to -= third : from += third;
    }
    return std::sqrt(std::min(at(from), at(to)));
}

/// `Piece` gives `from_core`. One that a ball can touch only from some sides gives `faces`, and
/// `wait_to_face`: a time before which the ball can't come to face it, which is zero if it does.
template <class Piece> struct ConvexPiece {
    static constexpr bool endless = false;
    static constexpr bool concave = false;
    static constexpr bool stepped = false;

    /// A piece that is not endless gives its box, and how far its core reaches from a point.
    template <int D> static Bounds<D> bounds(const Surface<D>& piece) {
        Bounds<D> both_ends = bounds_of(piece.origin, piece.radius);
        both_ends.include(bounds_of(piece.end(), piece.radius));
        return both_ends;
    }
    template <int D> static double reach_from(const Surface<D>& piece, Vec<D> point) {
        return std::max(length(piece.origin - point), length(piece.end() - point));
    }

    template <int D>
    static bool faces(const Surface<D>& /*piece*/, Vec<D> /*offset*/, double /*radius*/) {
        return true;
    }
    template <int D>
    static double wait_to_face(const Surface<D>& /*piece*/, const Probe<D>& /*probe*/) {
        return 0;
    }

    template <int D> static Touch<D> touch(const Surface<D>& piece, Vec<D> offset, double radius) {
        Touch<D> result = touch_between(-Piece::from_core(piece, offset), piece.radius + radius);
        result.facing = Piece::faces(piece, offset, radius) &&
                        (piece.sides == Sides::both || dot(offset, piece.front) > 0);
        result.on_edge = piece.is_seam;
        return result;
    }

    template <int D>
    static double first_touch(const Surface<D>& piece, const RelativePath<D>& course, double depth,
                              double limit) {
        return stepped_touch(piece, course, depth, Crossing::inward, limit);
    }

    template <int D>
    static GapBound gap_bound(const Surface<D>& piece, const Probe<D>& probe, Crossing crossing) {
        GapBound bound = distance_bound(Piece::from_core(piece, probe.offset), probe,
                                        piece.radius + probe.radius, probe.course->growth,
                                        crossing == Crossing::inward);
        if (crossing == Crossing::outward) return bound;
        bound.wait_to_face = Piece::wait_to_face(piece, probe);
        if (const double ahead = dot(probe.offset, piece.front);
            piece.sides == Sides::front && ahead <= 0) {
            bound.wait_to_face = std::max(
                bound.wait_to_face, probe.time_to_come_back(-piece.front, probe.floor - ahead));
        }
        return bound;
    }

    template <int D> static double gap_to(const Surface<D>& piece, const Bounds<D>& box) {
        if (box.min == box.max) return piece.touch(box.min, 0).gap;
        return distance_to_line(box, piece.origin, piece.direction * piece.length) - piece.radius;
    }
};

} // namespace carom::detail
