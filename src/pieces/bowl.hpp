#pragma once

#include "pieces/convex.hpp"

namespace carom::detail {

/// The inside of a sphere round `origin`.
struct BowlPiece {
    static constexpr bool endless = true;
    static constexpr bool concave = true;
    static constexpr bool stepped = false;

    template <int D> static Vec<D> from_core(const Surface<D>& /*bowl*/, Vec<D> offset) {
        return offset;
    }

    template <int D> static Touch<D> touch(const Surface<D>& bowl, Vec<D> offset, double radius) {
        const Touch<D> outward = touch_between(offset, bowl.radius - radius);
        return {outward.normal, -outward.gap,
                1 / std::max(bowl.radius - radius, tolerance::slop * radius)};
    }

    template <int D>
    static double first_touch(const Surface<D>& bowl, const RelativePath<D>& course, double depth,
                              double limit) {
        CurvedApproach<D> inside = approach_to(bowl, course);
        inside.reach = std::max(bowl.radius - course.radius + depth, 0.0);
        inside.side = -1;
        return inside.first_touch(limit);
    }

    template <int D>
    static GapBound gap_bound(const Surface<D>& bowl, const Probe<D>& probe, Crossing crossing) {
        return distance_bound(probe.offset, probe, bowl.radius - probe.radius,
                              -probe.course->growth, crossing == Crossing::outward);
    }

    template <int D> static double gap_to(const Surface<D>& bowl, const Bounds<D>& box) {
        Vec<D> farthest;
        for (int axis = 0; axis < D; ++axis) {
            const double middle = (box.min[axis] + box.max[axis]) / 2;
            farthest[axis] = middle < bowl.origin[axis] ? box.min[axis] : box.max[axis];
        }
        return bowl.touch(farthest, 0).gap;
    }
};

} // namespace carom::detail
