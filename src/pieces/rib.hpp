#pragma once

#include "pieces/capsule.hpp"

namespace carom::detail {

/// One of three straight lines of a band. A ball that plugs a funnel touches it all round, which
/// one nearest point can't hold. So ribs count for a ball near the axis, and for no other. The
/// `spans` are the axis, and the way to it from `origin`.
struct RibPiece : ConvexPiece<RibPiece> {
    static constexpr bool stepped = true;

    static Vec3 from_core(const Surface<3>& rib, Vec3 offset) {
        return CapsulePiece::from_core(rib, offset);
    }

    static Vec3 from_axis(const Surface<3>& rib, Vec3 offset) {
        offset -= rib.spans[1];
        return offset - rib.spans[0] * dot(offset, rib.spans[0]);
    }

    static bool faces(const Surface<3>& rib, Vec3 offset, double radius) {
        return length(from_axis(rib, offset)) <= tolerance::margin * radius;
    }

    static Touch<3> touch(const Surface<3>& rib, Vec3 offset, double radius) {
        Touch<3> result = ConvexPiece::touch(rib, offset, radius);
        result.on_edge = true;
        return result;
    }

    // It waits for half the distance at which it faces, so that round-off can't undo that.
    static double wait_to_face(const Surface<3>& rib, const Probe<3>& probe) {
        const double near = tolerance::margin * probe.course->radius_at(probe.time) / 2;
        const Touch<3> axis = touch_between(from_axis(rib, probe.offset), near);
        if (axis.gap <= near / 2) return 0;
        return time_to_close(axis.gap, dot(probe.velocity, axis.normal),
                             -probe.pull_against(axis.normal));
    }
};

} // namespace carom::detail
