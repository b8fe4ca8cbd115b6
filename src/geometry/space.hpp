#pragma once

#include "geometry/bounds.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// The shape of a world, axis by axis: two walls, a period, or neither.
///
/// Under shear, y has neither. A ball that comes to a face there is brought round by an event, and
/// only the calls that take a time know of the images that slide by above and below.
template <int D> struct Space {
    Vec<D> min; ///< Infinite in open space, like `max`.
    Vec<D> max;
    Vec<D> period; ///< Zero on an axis that does not wrap, like `inverse_period`.
    Vec<D> inverse_period;
    bool has_period = false;
    double slide = 0;  ///< The speed of the image above, along x.
    double offset = 0; ///< How far it has slid at the local time zero.

    explicit Space(const std::optional<Box<D>>& box = {}) {
        if (box) slide = box->shear_rate * (box->max.y - box->min.y);
        for (int axis = 0; axis < D; ++axis) {
            min[axis] = box ? box->min[axis] : -never;
            max[axis] = box ? box->max[axis] : never;
            if (!box || !box->periodic[axis] || slides_at(axis)) continue;
            period[axis] = max[axis] - min[axis];
            inverse_period[axis] = 1 / period[axis];
            has_period = true;
        }
    }

    [[nodiscard]] bool wraps(int axis) const { return period[axis] != 0; }
    [[nodiscard]] bool has_walls(int axis) const {
        return !wraps(axis) && max[axis] != never && !slides_at(axis);
    }
    [[nodiscard]] bool shears() const { return slide != 0; }
    [[nodiscard]] bool slides_at(int axis) const { return axis == 1 && shears(); }
    [[nodiscard]] double height() const { return max.y - min.y; }
    /// For a local clock that starts at this time of the world's.
    void start_clock(double origin) { offset = shears() ? std::fmod(slide * origin, period.x) : 0; }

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

    // Under shear a shift holds whole heights along y, but not how far those images have slid.

    [[nodiscard]] Vec<D> shift_of_laps(double laps) const {
        Vec<D> shift;
        shift.y = laps * height();
        return shift;
    }
    /// The same as `nearest_shift`, with or without shear.
    [[nodiscard]] Vec<D> shift_at(Vec<D> separation, double time) const {
        return shears() ? sheared_shift(separation, time) : nearest_shift(separation);
    }
    /// The length that a shift stands for at that time.
    [[nodiscard]] Vec<D> slid(Vec<D> shift, double time) const {
        if (shears()) shift.x += nearest_whole(shift.y / height()) * (offset + slide * time);
        return shift;
    }
    /// What a ball's velocity gains in the image that is moved back by a shift, or by about that.
    [[nodiscard]] Vec<D> drift_of(Vec<D> shift) const {
        Vec<D> drift;
        if (shears()) drift.x = -nearest_whole(shift.y / height()) * slide;
        return drift;
    }
    /// To the nearest image.
    [[nodiscard]] Vec<D> nearest(Vec<D> separation, double time) const {
        return separation - slid(shift_at(separation, time), time);
    }
    /// The mean velocity that shear gives this place.
    [[nodiscard]] Vec<D> flow_at(Vec<D> point) const {
        Vec<D> flow;
        if (shears()) flow.x = slide * ((point.y - min.y) / height() - 0.5);
        return flow;
    }
    /// The whole heights by which a point lies above the box.
    [[nodiscard]] Vec<D> shift_beyond(Vec<D> point) const {
        return shears() ? shift_of_laps(std::floor((point.y - min.y) / height())) : Vec<D>{};
    }
    /// `wrapped`, for any point.
    [[nodiscard]] Vec<D> inside(Vec<D> point, double time) const {
        return shown(shears() ? point - slid(shift_beyond(point), time) : point);
    }
    /// `wrapped`, for a point that only round-off may have taken beyond a sliding face.
    [[nodiscard]] Vec<D> shown(Vec<D> point) const {
        if (shears()) point.y = std::clamp(point.y, min.y, std::nextafter(max.y, min.y));
        return wrapped(point);
    }
    /// Calls `visit` with each length that takes a part of `region` back into the sheared box, or
    /// without shear with zero.
    void for_each_lap(const Bounds<D>& region, double time, const auto& visit) const {
        constexpr int most = 4;
        const Vec<D> last = shift_beyond(region.max);
        Vec<D> shift = shift_beyond(region.min);
        for (int lap = 0; lap < most; ++lap, shift.y += height()) {
            visit(slid(shift, time));
            if (!shears() || shift.y > last.y - height() / 2) return;
        }
    }

private:
    [[nodiscard, gnu::noinline]] Vec<D> sheared_shift(Vec<D> separation, double time) const {
        const Vec<D> laps = shift_of_laps(nearest_whole(separation.y / height()));
        return laps + nearest_shift(separation - slid(laps, time));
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
