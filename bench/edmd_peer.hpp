#pragma once

#include <carom/carom.hpp>

#include <filesystem>
#include <vector>

namespace carom::bench {

/// Runs a built variant of FSmallenburg/EDMD from these spheres, and returns its collisions for
/// each CPU second between the two times. It draws its own velocities, at kT = 1.
double edmd_collision_rate(const std::filesystem::path& program, const Box3& box,
                           const std::vector<BallDef3>& balls, int from, int until);

} // namespace carom::bench
