#pragma once

#include "pieces/edged.hpp"

namespace carom::detail {

/// The area within its `corners`, which count from `origin` and run anticlockwise.
struct PolygonPiece : EdgedPiece<PolygonPiece> {
    static void for_each_edge(const Surface<2>& polygon, const Bounds<2>& /*box*/,
                              const auto& visit) {
        Vec2 start = polygon.corners.back();
        for (const Vec2 end : polygon.corners) {
            visit(start, end - start);
            start = end;
        }
    }

    static bool holds(const Surface<2>& polygon, Vec2 offset) {
        bool inside = false;
        Vec2 start = polygon.corners.back();
        for (const Vec2 end : polygon.corners) {
            const bool rises = end.y > offset.y;
            if (rises != (start.y > offset.y) && (cross(end - start, offset - start) > 0) == rises)
                inside = !inside;
            start = end;
        }
        return inside;
    }

    static Nearest<2> nearest(const Surface<2>& polygon, Vec2 offset) {
        Vec2 away{never, never};
        Vec2 along;
        bool at_corner = false;
        for_each_edge(polygon, {}, [&](Vec2 start, Vec2 span) {
            const Vec2 own = from_line(offset - start, span);
            if (squared(own) >= squared(away)) return;
            away = own;
            along = span;
            at_corner = own == offset - start || own == offset - start - span;
        });
        const double side = holds(polygon, offset) ? -1 : 1;
        const bool has_way = at_corner && away != Vec2{};
        return {has_way ? unit(away) * side : unit(Vec2{along.y, -along.x}), side * length(away)};
    }

    static Touch<2> touch(const Surface<2>& polygon, Vec2 offset, double radius) {
        if (polygon.sides == Sides::inside && !holds(polygon, offset))
            return {.normal = {}, .gap = never, .facing = false};
        return nearest(polygon, offset).touch(polygon, radius);
    }

    static Bounds<2> bounds(const Surface<2>& polygon) {
        Bounds<2> box = bounds_of(polygon.origin, polygon.radius);
        for (const Vec2 corner : polygon.corners)
            box.include(bounds_of(polygon.origin + corner, polygon.radius));
        return box;
    }

    // The nearest edge bounds the gap until the point passes its end, or comes to another.
    static GapBound outward_bound(const Surface<2>& polygon, const Nearest<2>& nearest,
                                  const Probe<2>& probe) {
        GapBound bound = face_bound(nearest.outward, nearest.distance - polygon.radius, probe);
        const auto hold_within = [&](double distance, Vec2 away) {
            bound.holds_for = std::min(bound.holds_for, time_to_close(distance + probe.floor,
                                                                      dot(away, probe.velocity),
                                                                      -probe.pull_against(away)));
        };
        bool over_edge = false;
        for_each_edge(polygon, {}, [&](Vec2 start, Vec2 span) {
            const auto edge = Nearest<2>::edge_at(from_line(probe.offset - start, span));
            const Vec2 way = unit(span);
            const double along = dot(probe.offset - start, way);
            if (over_edge || edge.distance > std::abs(nearest.distance) || along <= 0 ||
                along >= length(span))
                return hold_within(edge.distance, edge.outward);
            over_edge = true;
            hold_within(along, way);
            hold_within(length(span) - along, -way);
        });
        if (over_edge || nearest.distance <= 0) return bound;
        return distance_bound(nearest.outward * nearest.distance, probe,
                              polygon.radius + probe.radius, 0, false);
    }

    // Each edge is convex. A ball that is on its way out is followed until it is clear.
    static GapBound inward_bound(const Surface<2>& polygon, const Nearest<2>& nearest,
                                 const Probe<2>& probe) {
        GapBound bound = tangent_bound(polygon, nearest, probe);
        if (bound.value <= 0) {
            if (bound.rate > 0) bound.holds_for = 2 * (probe.floor - bound.value) / bound.rate;
            return bound;
        }
        for_each_edge(polygon, {}, [&](Vec2 start, Vec2 span) {
            const auto edge = Nearest<2>::edge_at(from_line(probe.offset - start, span));
            bound.holds_for =
                std::min(bound.holds_for, time_kept_open(tangent_bound(polygon, edge, probe)));
        });
        return bound;
    }
};

} // namespace carom::detail
