#pragma once

#include "pieces/convex.hpp"

namespace carom::detail {

/// A segment with its two round ends, for sensors and queries.
struct CapsulePiece : ConvexPiece<CapsulePiece> {
    template <int D> static Vec<D> from_core(const Surface<D>& capsule, Vec<D> offset) {
        const double along = std::clamp(dot(offset, capsule.direction), 0.0, capsule.length);
        return offset - capsule.direction * along;
    }
};

} // namespace carom::detail
