#pragma once

#include "measure/room.hpp"

#include <cmath>

namespace carom::measure {

/// The size of the box that the centres of balls of this radius can reach.
template <int D> Vec<D> reach_in(const Box<D>& box, double radius) {
    Vec<D> reach = box.max - box.min;
    for (int axis = 0; axis < D; ++axis) reach[axis] -= box.periodic[axis] ? 0 : 2 * radius;
    return reach;
}

/// Between walls, only this share of the box has room for a pair that is so far apart.
template <int D>
double share_of_box(Vec<D> apart, Vec<D> reach, const std::array<bool, std::size_t{D}>& periodic) {
    double share = 1;
    for (int axis = 0; axis < D; ++axis) {
        if (!periodic[axis]) share *= 1 - std::abs(apart[axis]) / reach[axis];
    }
    return share;
}

/// How many times as many pairs an ideal gas has at each of these rising distances as it would in
/// a bare box of `bare_reach`, when each counts 1 / `share_of_box`. It ends where too few pairs fit
/// in the room.
template <int D>
std::vector<double> crowding(const Room<D>& room, const Box<D>& box, Vec<D> bare_reach,
                             double radius, const std::vector<double>& distances);

} // namespace carom::measure
