// How long a ball stays where its last search is good.
#pragma once

#include "core/index.hpp"
#include "geometry/bounds.hpp"
#include "geometry/touch_time.hpp"

namespace carom::detail {

/// A ball at the moment of a search.
template <int D> struct Flight {
    Vec<D> position;
    Vec<D> velocity;
    Vec<D> acceleration;
};

/// Faces count like walls. This one is none of a cell's: the ball only has to search again.
inline constexpr int skin_face = 6;

struct Exit {
    double wait = never;
    int face = skin_face;

    void keep_earlier(double other_wait, int other_face) {
        face = select(other_wait < wait, other_face, face);
        wait = std::min(wait, other_wait);
    }
};

/// Along one axis, for a ball that is so far inside the lower and the upper face. As good as all
/// choices here are random, so none is a branch.
inline void exit_along(int axis, double below, double above, double velocity, double acceleration,
                       Exit& exit) {
    const std::array gaps{std::max(below, 0.0), std::max(above, 0.0)};
    if (acceleration == 0) {
        const int side = static_cast<int>(velocity > 0);
        if (velocity != 0) exit.keep_earlier(gaps[side] / std::abs(velocity), 2 * axis + side);
        return;
    }
    const int down = static_cast<int>(acceleration > 0);
    const double pull = std::abs(acceleration);
    const double rise = down == 0 ? velocity : -velocity;
    const bool rises = rise > 0;
    const bool clears = rises & (squared(rise) > 2 * pull * gaps[1 - down]);
    const int side = down ^ static_cast<int>(clears);
    const std::array gains{2 * pull, -2 * pull};
    const double speeds = std::abs(rise) + std::sqrt(squared(rise) + gains[clears] * gaps[side]);
    // The root that does not cancel. An open face gives infinity or no number, and is no exit.
    const std::array terms{2 * gaps[side], std::max(speeds, std::numeric_limits<double>::min()),
                           pull};
    const auto turns = static_cast<std::size_t>(rises & !clears);
    exit.keep_earlier(terms[turns] / terms[turns + 1], 2 * axis + side);
}

template <int D> inline Exit exit_from(const Bounds<D>& region, const Flight<D>& flight) {
    Exit exit;
    for (int axis = 0; axis < D; ++axis) {
        exit_along(axis, flight.position[axis] - region.min[axis],
                   region.max[axis] - flight.position[axis], flight.velocity[axis],
                   flight.acceleration[axis], exit);
    }
    return exit;
}

/// A cheap proof that there is no exit within `duration`.
template <int D> bool stays_in(const Bounds<D>& region, const Flight<D>& flight, double duration) {
    if (duration == never) return false;
    // The parabola lies within the triangle of its ends and the meeting of their tangents.
    const Vec<D> corner = flight.position + flight.velocity * (0.5 * duration);
    const Vec<D> end =
        corner + (flight.velocity + flight.acceleration * duration) * (0.5 * duration);
    return region.meets({end, end}) && region.meets({corner, corner});
}

/// A large ball would have to look at very many fine cells for all of its region, so it looks
/// within `skin` of where it is. Far outside `grid` there are no cells to tell apart, and no limit.
template <int D>
Bounds<D> within_skin(const Bounds<D>& region, Vec<D> position, double skin,
                      const Bounds<D>& grid) {
    Bounds<D> result = region;
    for (int axis = 0; axis < D; ++axis) {
        const double low = region.min[axis] == -never ? grid.min[axis] : -never;
        const double high = region.max[axis] == never ? grid.max[axis] : never;
        const double centre = std::clamp(position[axis], low, high);
        if (centre > low) result.min[axis] = std::max(region.min[axis], centre - skin);
        if (centre < high) result.max[axis] = std::min(region.max[axis], centre + skin);
    }
    return result;
}

} // namespace carom::detail
