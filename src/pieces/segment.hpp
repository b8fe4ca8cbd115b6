#pragma once

#include "pieces/convex.hpp"

namespace carom::detail {

/// From `origin` along `direction` for `length`, with no ends of its own: seams cover those.
struct SegmentPiece : ConvexPiece<SegmentPiece> {
    template <int D> static Vec<D> from_core(const Surface<D>& segment, Vec<D> offset) {
        return offset - segment.direction * dot(offset, segment.direction);
    }

    template <int D> static bool faces(const Surface<D>& segment, Vec<D> offset, double radius) {
        const double along = dot(offset, segment.direction);
        const double overhang = tolerance::touch_gap * radius;
        return along >= -overhang && along <= segment.length + overhang;
    }

    template <int D> static double wait_to_face(const Surface<D>& segment, const Probe<D>& probe) {
        if (faces(segment, probe.offset, std::abs(probe.radius))) return 0;
        const double along = dot(probe.offset, segment.direction);
        return along < 0 ? probe.time_to_come_back(-segment.direction, -along)
                         : probe.time_to_come_back(segment.direction, along - segment.length);
    }

    template <int D>
    static double first_touch(const Surface<D>& segment, const RelativePath<D>& course,
                              double depth, double limit) {
        const double reach = segment.radius + course.radius - depth;
        if (reach <= 0) return never;
        const CurvedApproach<D> whole = approach_to(segment, course);
        const CurvedApproach<D> across{from_core(segment, whole.d),
                                       from_core(segment, whole.u),
                                       from_core(segment, whole.a),
                                       reach,
                                       1,
                                       course.fastest};
        const auto is_in_front = [&](double time) {
            return segment.sides == Sides::both || dot(whole.position(time), segment.front) > 0;
        };
        double first = across.first_touch(limit, [&](double time) {
            return faces(segment, whole.position(time), course.radius) && is_in_front(time);
        });

        // A ball that already overlaps the segment's line meets the segment as it comes over an
        // end.
        const double along = dot(whole.d, segment.direction);
        for (const double outward : {-1.0, 1.0}) {
            const double beyond = outward < 0 ? -along : along - segment.length;
            if (beyond <= 0) continue;
            const double time = time_to_close(beyond, outward * dot(whole.u, segment.direction),
                                              outward * dot(whole.a, segment.direction));
            if (!(time < first) || across.gap(time) > 0 || !is_in_front(time)) continue;
            const double noise = 2 * reach * tolerance::round_off_speed * std::sqrt(course.fastest);
            if (across.slope(time) < -noise) first = time;
        }
        return first;
    }
};

} // namespace carom::detail
