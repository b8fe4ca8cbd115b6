#pragma once

#include "core/vector_math.hpp"

#include <algorithm>

namespace carom::detail {

template <int D> struct Bounds {
    Vec<D> min;
    Vec<D> max;

    [[nodiscard]] Bounds widened(double by) const {
        Bounds wider = *this;
        for (int axis = 0; axis < D; ++axis) {
            wider.min[axis] -= by;
            wider.max[axis] += by;
        }
        return wider;
    }

    void include(const Bounds& other) {
        for (int axis = 0; axis < D; ++axis) {
            min[axis] = std::min(min[axis], other.min[axis]);
            max[axis] = std::max(max[axis], other.max[axis]);
        }
    }

    /// Not above zero if the two overlap along the axis.
    [[nodiscard]] double gap_along(int axis, const Bounds& other) const {
        return std::max(other.min[axis] - max[axis], min[axis] - other.max[axis]);
    }

    /// To a point, from the nearest point of the box.
    [[nodiscard]] Vec<D> way_to(Vec<D> point) const {
        for (int axis = 0; axis < D; ++axis)
            point[axis] -= std::max(std::min(point[axis], max[axis]), min[axis]);
        return point;
    }

    [[nodiscard]] bool meets(const Bounds& other) const {
        for (int axis = 0; axis < D; ++axis) {
            if (other.min[axis] > max[axis] || other.max[axis] < min[axis]) return false;
        }
        return true;
    }
};

template <int D> Bounds<D> bounds_of(Vec<D> centre, double radius) {
    return Bounds<D>{centre, centre}.widened(radius);
}

/// Encloses a parabola for `duration`, which may be infinite.
template <int D>
Bounds<D> swept(Vec<D> position, Vec<D> velocity, Vec<D> acceleration, double duration) {
    Bounds<D> bounds{position, position};
    for (int axis = 0; axis < D; ++axis) {
        const double v = velocity[axis];
        const double a = acceleration[axis];
        if (v == 0 && a == 0) continue;
        const double end = a == 0 ? v * duration : (v + 0.5 * a * duration) * duration;
        const bool turns = v * a < 0 && -v / a < duration;
        const double turn = turns ? -0.5 * v * v / a : 0;
        bounds.min[axis] += std::min({end, turn, 0.0});
        bounds.max[axis] += std::max({end, turn, 0.0});
    }
    return bounds;
}

} // namespace carom::detail
