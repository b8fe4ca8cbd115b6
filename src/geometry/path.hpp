#pragma once

#include "core/vector_math.hpp"

namespace carom::detail {

/// A ball's parabola, anchored at its last change of motion. Only physics moves an anchor, never a
/// frame, a query or the index. In 3D it fills one cache line, which is all that prediction reads.
template <int D> struct alignas(D == 3 ? 64 : 16) Path {
    Vec<D> position;
    Vec<D> velocity;
    double time = 0;
    double radius = 0;
};

template <int D> Vec<D> position_at(const Path<D>& path, Vec<D> acceleration, double time) {
    const double elapsed = time - path.time;
    return path.position + (path.velocity + acceleration * (0.5 * elapsed)) * elapsed;
}

template <int D> Vec<D> velocity_at(const Path<D>& path, Vec<D> acceleration, double time) {
    return path.velocity + acceleration * (time - path.time);
}

/// The same motion, anchored at `time`.
template <int D> Path<D> anchored_at(const Path<D>& path, Vec<D> acceleration, double time) {
    return {position_at(path, acceleration, time), velocity_at(path, acceleration, time), time,
            path.radius};
}

} // namespace carom::detail
