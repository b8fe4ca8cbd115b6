#pragma once

#include "pieces/edged.hpp"

namespace carom::detail {

/// With its corners at `origin` and at the ends of its `spans`. Its `direction` is its front, or
/// zero if it has no area.
struct TrianglePiece : EdgedPiece<TrianglePiece> {
    static Vec3 normal_of(const std::array<Vec3, 2>& spans) {
        const Vec3 normal = cross(spans[0], spans[1]);
        const double area = squared(normal);
        // A thinner sliver's normal is lost in round-off, and its edges are as good as its face.
        const double least = squared(tolerance::sliver * (squared(spans[0]) + squared(spans[1])));
        return area > least ? normal / std::sqrt(area) : Vec3{};
    }

    static Nearest<3> nearest_to(const std::array<Vec3, 2>& spans, Vec3 normal, Vec3 offset) {
        const double height = dot(offset, normal);
        const Vec3 third = spans[1] - spans[0];
        const bool flat = normal == Vec3{};
        Vec3 away{never, never, never};
        const auto try_edge = [&](Vec3 from_start, Vec3 span) {
            if (!flat && dot(cross(span, from_start), normal) >= 0) return;
            const Vec3 own = from_line(from_start, span);
            if (squared(own) < squared(away)) away = own;
        };
        try_edge(offset, spans[0]);
        try_edge(offset - spans[0], third);
        try_edge(offset - spans[1], -spans[1]);
        Nearest<3> nearest = away.x == never
                                 ? Nearest<3>{height < 0 ? -normal : normal, std::abs(height)}
                                 : Nearest<3>::edge_at(away);
        nearest.in_front = height > 0;
        return nearest;
    }

    static Nearest<3> nearest(const Surface<3>& triangle, Vec3 offset) {
        return nearest_to(triangle.spans, triangle.direction, offset);
    }

    // A ball that rolls towards it only grazes its edge, which would take many steps.
    static GapBound inward_bound(const Surface<3>& triangle, const Nearest<3>& nearest,
                                 const Probe<3>& probe) {
        GapBound bound = tangent_bound(triangle, nearest, probe);
        if (!nearest.on_edge) return bound;
        const Vec3 outward = nearest.in_front ? triangle.direction : -triangle.direction;
        const GapBound plane =
            tangent_bound(triangle, {outward, dot(probe.offset, outward)}, probe);
        if (plane.value > probe.floor) bound.wait_to_face = time_kept_open(plane);
        return bound;
    }

    static Bounds<3> bounds(const Surface<3>& triangle) {
        Bounds<3> box = bounds_of(triangle.origin, 0);
        for (const Vec3 span : triangle.spans) box.include(bounds_of(triangle.origin + span, 0));
        return box;
    }

    static void for_each_edge(const Surface<3>& triangle, const Bounds<3>& /*box*/,
                              const auto& visit) {
        const auto [first, second] = triangle.spans;
        visit(Vec3{}, first);
        visit(Vec3{}, second);
        visit(first, second - first);
    }
};

} // namespace carom::detail
