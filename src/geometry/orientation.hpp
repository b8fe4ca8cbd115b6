#pragma once

#include "core/vector_math.hpp"

#include <carom/quaternion.hpp>

namespace carom::detail {

inline double squared(Quaternion turn) {
    return squared(Vec3{turn.x, turn.y, turn.z}) + squared(turn.w);
}

/// One that has unit length but for round-off keeps its bits.
Quaternion normalised(Quaternion turn);

/// The turn about `rotation`, through its length in radians.
Quaternion turn_by(Vec3 rotation);

/// After `duration` of a spin that changes evenly from `first` to `last`.
Quaternion spun(Quaternion start, Vec3 first, Vec3 last, double duration);

} // namespace carom::detail
