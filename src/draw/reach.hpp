// Where joints and attractors will keep balls, for the camera to take in. These are estimates.
#pragma once

#include "draw/state.hpp"

namespace carom::draw {

/// Calls `visit` with each anchor, and with spheres along the swing of the balls that hang from it.
void for_each_swing(const State& state, const std::function<void(Vec3, double)>& visit);

/// The same for each attractor, and the ellipses of the balls that it holds.
void for_each_orbit(const State& state, const std::function<void(Vec3, double)>& visit);

} // namespace carom::draw
