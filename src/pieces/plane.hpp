#pragma once

#include "geometry/touch_time.hpp"
#include "pieces/stepped_touch.hpp"

namespace carom::detail {

/// Through `origin`, and solid behind its `direction`. Offsets count from `origin`.
struct PlanePiece {
    /// Whether it is near everything, and so is kept out of the tree of boxes.
    static constexpr bool endless = true;
    /// Whether it curves towards a ball that rolls on it.
    static constexpr bool concave = false;
    /// Whether even `first_touch` goes in steps.
    static constexpr bool stepped = false;

    /// To a point, from the nearest point of the core. The piece is that core, thickened by
    /// `radius`.
    template <int D> static Vec<D> from_core(const Surface<D>& plane, Vec<D> offset) {
        return plane.direction * dot(offset, plane.direction);
    }

    template <int D> static Touch<D> touch(const Surface<D>& plane, Vec<D> offset, double radius) {
        return {-plane.direction, dot(offset, plane.direction) - radius};
    }

    /// `Surface::time_to_touch`, for a course that is a parabola.
    template <int D>
    static double first_touch(const Surface<D>& plane, const RelativePath<D>& course, double depth,
                              double /*limit*/) {
        double rate = dot(course.velocity, plane.direction);
        if (squared(rate) <= squared(tolerance::round_off_speed) * course.fastest) rate = 0;
        const double gap = dot(course.position - plane.origin, plane.direction) - course.radius;
        return time_to_close(gap + depth, rate, dot(course.acceleration, plane.direction));
    }

    /// For `stepped_touch`, which takes every other course.
    template <int D>
    static GapBound gap_bound(const Surface<D>& plane, const Probe<D>& probe, Crossing crossing) {
        const double side = crossing == Crossing::inward ? 1 : -1;
        const bool exact = probe.course->is_parabola();
        return {.value = side * (dot(probe.offset, plane.direction) - probe.radius),
                .rate = side * (dot(probe.velocity, plane.direction) - probe.course->growth),
                .bend = probe.course->turns() ? probe.most_acceleration
                                              : probe.pull_against(plane.direction * side),
                .exact = exact};
    }

    /// For queries: the distance to a box, which is not above zero if they meet.
    template <int D> static double gap_to(const Surface<D>& plane, const Bounds<D>& box) {
        Vec<D> deepest;
        for (int axis = 0; axis < D; ++axis)
            deepest[axis] = plane.direction[axis] > 0 ? box.min[axis] : box.max[axis];
        return plane.touch(deepest, 0).gap;
    }
};

} // namespace carom::detail
