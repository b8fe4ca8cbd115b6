#pragma once

#include "pieces/edged.hpp"

namespace carom::detail {

/// The axes of a block or a mesh: its `direction`, and then its `spans`.
template <int D> Vec<D> axis_of(const Surface<D>& piece, int axis) {
    return axis == 0 ? piece.direction : piece.spans[axis - 1];
}

/// Encloses a box that has the piece's axes.
template <int D> Bounds<D> turned_box(const Surface<D>& piece, Vec<D> centre, Vec<D> half) {
    Vec<D> reach;
    for (int own = 0; own < D; ++own) {
        for (int axis = 0; axis < D; ++axis)
            reach[axis] += std::abs(axis_of(piece, own)[axis]) * half[own];
    }
    return {centre - reach, centre + reach};
}

/// Solid, and round `origin`. Its `sizes` are half its lengths along its axes.
struct BlockPiece : EdgedPiece<BlockPiece> {
    template <int D> static Nearest<D> nearest(const Surface<D>& block, Vec<D> offset) {
        Nearest<D> face{{}, -never};
        Vec<D> away;
        int outside = 0;
        for (int axis = 0; axis < D; ++axis) {
            const double along = dot(offset, axis_of(block, axis));
            const Vec<D> outward = axis_of(block, axis) * (along < 0 ? -1 : 1);
            const double beyond = std::abs(along) - block.sizes[axis];
            if (beyond > face.distance) face = {outward, beyond};
            if (beyond <= 0) continue;
            away += outward * beyond;
            ++outside;
        }
        return outside > 1 ? Nearest<D>::edge_at(away) : face;
    }

    template <int D>
    static GapBound outward_bound(const Surface<D>& block, const Nearest<D>& /*nearest*/,
                                  const Probe<D>& probe) {
        GapBound first;
        double soonest = never;
        for (int face = 0; face < 2 * D; ++face) {
            const Vec<D> outward = axis_of(block, face / 2) * (face % 2 == 0 ? -1 : 1);
            const GapBound own = face_bound(
                outward, dot(probe.offset, outward) - block.sizes[face / 2] - block.radius, probe);
            const double time = time_to_close(own.value, own.rate, -own.bend);
            if (face == 0 || time < soonest) first = own;
            soonest = std::min(soonest, time);
        }
        return first;
    }

    template <int D> static Bounds<D> bounds(const Surface<D>& block) {
        const Vec<D> half = from_space<D>({block.sizes[0], block.sizes[1], block.sizes[2]});
        return turned_box(block, block.origin, half).widened(block.radius);
    }

    template <int D>
    static void for_each_edge(const Surface<D>& block, const Bounds<D>& /*box*/,
                              const auto& visit) {
        const auto half = [&](int axis) { return axis_of(block, axis) * block.sizes[axis]; };
        for (int corner = 0; corner < 1 << D; ++corner) {
            Vec<D> start;
            for (int axis = 0; axis < D; ++axis)
                start += (corner >> axis & 1) != 0 ? half(axis) : -half(axis);
            for (int axis = 0; axis < D; ++axis) {
                if ((corner >> axis & 1) == 0) visit(start, half(axis) * 2);
            }
        }
    }
};

} // namespace carom::detail
