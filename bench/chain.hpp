// A chain of 100 links with a bob 1,000 times as heavy, which hangs from the origin.
#pragma once

#include "contender.hpp"

namespace carom::bench {

inline constexpr double link_length = 0.1;

/// Each ball of the scene is joined to the one before it by a rod.
std::unique_ptr<Stepper<2>> chain_in_box2d_3(const Scene<2>& scene, int steps);

} // namespace carom::bench
