#pragma once

#include "motion/touch_time.hpp"

namespace carom::detail {

/// The shift of the image of `b` that `a` touches at `time`.
template <int D>
Vec<D> touching_shift(const Path<D>& a, const Path<D>& b, Vec<D> gravity, const Space<D>& space,
                      double time) {
    if (!space.has_period) return {};
    const Vec<D> apart = position_at(b, gravity, time) - position_at(a, gravity, time);
    Vec<D> shift = space.nearest_shift(apart);
    // A pair that spans more than a third of the box may touch through two images at once.
    const double reach = 3 * (a.radius + b.radius);
    Vec<D> first;
    Vec<D> last;
    for (int axis = 0; axis < D; ++axis) {
        const double others = reach * space.inverse_period[axis] > 1 ? 1 : 0;
        const double nearest = nearest_whole(apart[axis] * space.inverse_period[axis]);
        first[axis] = nearest - others;
        last[axis] = nearest + others;
    }
    if (first == last) return shift;
    for_each_shift(space, first, last, [&](Vec<D> image) {
        if (touch_time(a, b, gravity, image) == time) shift = image;
    });
    return shift;
}

} // namespace carom::detail
