#pragma once

#include "pieces/edged.hpp"

#include <numbers>

namespace carom::detail {

/// On the circle of radius `length` round `origin`. Its `spans` point to its ends, anticlockwise
/// from the first to the second, and the first of its `sizes` is the angle between them.
struct ArcPiece : EdgedPiece<ArcPiece> {
    static constexpr bool concave = true;

    static bool is_wide(const Surface<2>& arc) { return arc.sizes[0] > std::numbers::pi; }

    static bool is_over(const Surface<2>& arc, Vec2 offset) {
        const bool after_first = cross(arc.spans[0], offset) >= 0;
        const bool before_last = cross(offset, arc.spans[1]) >= 0;
        return is_wide(arc) ? after_first || before_last : after_first && before_last;
    }

    static Nearest<2> nearest_of_end(const Surface<2>& arc, Vec2 offset, int end) {
        Nearest<2> tip = Nearest<2>::edge_at(offset - arc.spans[end] * arc.length);
        tip.in_front = dot(tip.outward, arc.spans[end]) < 0;
        return tip;
    }

    static Nearest<2> nearest(const Surface<2>& arc, Vec2 offset) {
        if (!is_over(arc, offset) || offset == Vec2{})
            return nearest_of_end(arc, offset,
                                  dot(offset, arc.spans[1] - arc.spans[0]) > 0 ? 1 : 0);
        const double distance = length(offset);
        if (distance > arc.length) return {offset / distance, distance - arc.length, false, false};
        return {offset / -distance, arc.length - distance, false, true, distance};
    }

    static Bounds<2> bounds(const Surface<2>& arc) {
        Bounds<2> box = bounds_of(arc.origin + arc.spans[0] * arc.length, 0);
        for (const Vec2 way : {arc.spans[1], {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            if (is_over(arc, way) || way == arc.spans[1])
                box.include(bounds_of(arc.origin + way * arc.length, 0));
        }
        return box.widened(tolerance::long_round_off * arc.length);
    }

    static void for_each_edge(const Surface<2>& arc, const Bounds<2>& /*box*/, const auto& visit) {
        visit(arc.spans[0] * arc.length, Vec2{});
    }

    // Beyond its ends, the ball can't touch its face before it has come both over the arc and to
    // the circle.
    static GapBound inward_bound(const Surface<2>& arc, const Nearest<2>& nearest,
                                 const Probe<2>& probe) {
        const bool outside = squared(probe.offset) > squared(arc.length);
        const double side = outside ? 1 : -1;
        const GapBound circle =
            distance_bound(probe.offset, probe, arc.length + side * probe.radius,
                           side * probe.course->growth, outside);
        if (!nearest.on_edge) return circle;

        const auto wait_to_pass = [&](Vec2 outward) {
            const double beyond = dot(probe.offset, outward);
            return beyond > 0 ? probe.time_to_come_back(outward, beyond + probe.floor) : 0;
        };
        const double first = wait_to_pass({arc.spans[0].y, -arc.spans[0].x});
        const double last = wait_to_pass({-arc.spans[1].y, arc.spans[1].x});
        GapBound bound = tangent_bound(arc, nearest, probe);
        bound.holds_for = std::max(is_wide(arc) ? std::min(first, last) : std::max(first, last),
                                   time_kept_open(circle));
        for (const int end : {0, 1}) {
            const GapBound tip = tangent_bound(arc, nearest_of_end(arc, probe.offset, end), probe);
            if (tip.value > std::max(bound.value, 0.0))
                bound.holds_for = std::min(bound.holds_for, time_kept_open(tip));
        }
        return bound;
    }
};

} // namespace carom::detail
