#pragma once

#include "geometry/bounds.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// The shape of a world, axis by axis: two walls, a period, or neither.
template <int D> struct Space {
    Vec<D> min; ///< Infinite in open space, like `max`.
    Vec<D> max;
    Vec<D> period; ///< Zero on an axis that does not wrap, like `inverse_period`.
    Vec<D> inverse_period;
    bool has_period = false;

    explicit Space(const std::optional<Box<D>>& box = {}) {
        for (int axis = 0; axis < D; ++axis) {
            min[axis] = box ? box->min[axis] : -never;
            max[axis] = box ? box->max[axis] : never;
            if (!box || !box->periodic[axis]) continue;
            period[axis] = max[axis] - min[axis];
            inverse_period[axis] = 1 / period[axis];
            has_period = true;
        }
    }

    [[nodiscard]] bool wraps(int axis) const { return period[axis] != 0; }
    [[nodiscard]] bool has_walls(int axis) const { return !wraps(axis) && max[axis] != never; }

    /// No more than the shortest period. Infinite without one.
    [[nodiscard]] double narrowest() const {
        return has_period ? 1 / length(inverse_period) : never;
    }

    /// The whole number of periods nearest to `separation`, as a length.
    [[nodiscard]] Vec<D> nearest_shift(Vec<D> separation) const {
        Vec<D> periods = scale(separation, inverse_period);
        for (int axis = 0; axis < D; ++axis) periods[axis] = nearest_whole(periods[axis]);
        return scale(periods, period);
    }

    /// The image of `point` in [min, max). A point that is already there keeps its bits.
    [[nodiscard]] Vec<D> wrapped(Vec<D> point) const {
        if (!has_period) return point;
        for (int axis = 0; axis < D; ++axis) {
            double& x = point[axis];
            if (!wraps(axis) || (x >= min[axis] && x < max[axis])) continue;
            x -= std::floor((x - min[axis]) / period[axis]) * period[axis];
            if (x < min[axis] || x >= max[axis]) x = min[axis];
        }
        return point;
    }
};

/// Whether two balls of this reach span so much of the box that they may touch in two images.
template <int D> bool spans_box(const Space<D>& space, double reach) {
    return squared(space.inverse_period * (3 * reach)) >= 1;
}

/// Calls `visit` with the shift of each whole number of periods from `first` to `last`.
template <int D, class Visit>
void for_each_shift(const Space<D>& space, Vec<D> first, Vec<D> last, const Visit& visit) {
    for (int axis = 0; axis < D; ++axis) {
        if (first[axis] > last[axis]) return;
    }
    for (Vec<D> periods = first;;) {
        visit(scale(periods, space.period));
        int axis = 0;
        // Beyond 2^53, adding one changes nothing.
        const auto is_done = [&] {
            return !(periods[axis] < periods[axis] + 1 && periods[axis] + 1 <= last[axis]);
        };
        for (; axis < D && is_done(); ++axis) periods[axis] = first[axis];
        if (axis == D) return;
        periods[axis] += 1;
    }
}

/// Calls `visit` with each shift that brings `region` to meet `target`. Without a period, with
/// zero.
template <int D, class Visit>
void for_each_image(const Space<D>& space, const Bounds<D>& region, const Bounds<D>& target,
                    const Visit& visit) {
    Vec<D> first;
    Vec<D> last;
    for (int axis = 0; axis < D && space.has_period; ++axis) {
        if (!space.wraps(axis) && region.gap_along(axis, target) > 0) return;
        if (!space.wraps(axis)) continue;
        first[axis] = std::ceil((target.min[axis] - region.max[axis]) / space.period[axis]);
        last[axis] = std::floor((target.max[axis] - region.min[axis]) / space.period[axis]);
    }
    for_each_shift(space, first, last, visit);
}

/// Calls `visit` with the shift nearest to `separation`, and with those a period from it.
template <int D, class Visit>
void for_each_nearby_shift(const Space<D>& space, Vec<D> separation, const Visit& visit) {
    Vec<D> first;
    Vec<D> last;
    for (int axis = 0; axis < D; ++axis) {
        if (!space.wraps(axis)) continue;
        first[axis] = nearest_whole(separation[axis] * space.inverse_period[axis]) - 1;
        last[axis] = first[axis] + 2;
    }
    for_each_shift(space, first, last, visit);
}

} // namespace carom::detail
