#pragma once

#include "core/tolerances.hpp"
#include "core/vector_math.hpp"

#include <optional>
#include <span>

namespace carom::detail {

/// The points whose part along `normal`, a unit vector, is at most `limit`.
template <int D> struct HalfSpace {
    Vec<D> normal;
    double limit = 0;
};

/// The point nearest to `start` that lies within `slack` of every half-space, if there is one. It
/// moves only across the first `held` of `axes`, which are orthonormal. After Seidel, 1991.
template <int D, int held = 0>
std::optional<Vec<D>> nearest_within(std::span<const HalfSpace<D>> bounds, Vec<D> start,
                                     double slack, PerAxis<Vec<D>, D> axes = {}) {
    std::optional<Vec<D>> point = start;
    for (std::size_t i = 0; i < bounds.size() && point; ++i) {
        const HalfSpace<D>& bound = bounds[i];
        if (dot(bound.normal, *point) <= bound.limit + slack) continue;
        point.reset();
        if constexpr (held < D) {
            Vec<D> across = bound.normal;
            for (int axis = 0; axis < held; ++axis) across -= axes[axis] * dot(across, axes[axis]);
            const double size = length(across);
            if (size < tolerance::same_normal) break;
            axes[held] = across / size;
            const Vec<D> on_bound =
                start + axes[held] * ((bound.limit - dot(bound.normal, start)) / size);
            point = nearest_within<D, held + 1>(bounds.first(i), on_bound, slack, axes);
        }
    }
    return point;
}

} // namespace carom::detail
