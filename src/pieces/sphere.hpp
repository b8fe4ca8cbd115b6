#pragma once

#include "pieces/convex.hpp"

namespace carom::detail {

/// Round `origin`. As the seam of a chain it counts only where none of its segments does.
/// Otherwise a ball that has sunk in by round-off would meet it early, at a slant, and be caught.
struct SpherePiece : ConvexPiece<SpherePiece> {
    template <int D> static Vec<D> from_core(const Surface<D>& /*sphere*/, Vec<D> offset) {
        return offset;
    }

    template <int D> static bool faces(const Surface<D>& sphere, Vec<D> offset, double /*radius*/) {
        return std::all_of(sphere.arms.begin(), sphere.arms.end(),
                           [&](Vec<D> arm) { return dot(offset, arm) < 0; });
    }

    template <int D> static double wait_to_face(const Surface<D>& sphere, const Probe<D>& probe) {
        double wait = 0;
        for (const Vec<D>& arm : sphere.arms) {
            const double over = dot(probe.offset, arm);
            if (over >= 0) wait = std::max(wait, probe.time_to_come_back(arm, over + probe.floor));
        }
        return wait;
    }

    template <int D>
    static double first_touch(const Surface<D>& sphere, const RelativePath<D>& course, double depth,
                              double limit) {
        CurvedApproach<D> approach = approach_to(sphere, course);
        approach.reach = sphere.radius + course.radius - depth;
        if (approach.reach <= 0) return never;
        return approach.first_touch(
            limit, [&](double time) { return touch(sphere, approach.position(time), 0).facing; });
    }
};

} // namespace carom::detail
