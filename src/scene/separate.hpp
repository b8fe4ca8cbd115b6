#pragma once

#include "scene/scene.hpp"

namespace carom::formats {

struct Separation {
    std::size_t moved = 0;
    double total = 0; ///< Of the distances.
    double farthest = 0;
    std::size_t farthest_ball = 0;
};

/// If any overlap is `deeper_than` this many radii, moves the balls out of each other, the walls
/// and the obstacles, as little as it can. Throws `Error` if they do not fit.
template <int D> Separation separate(PackedScene<D>& scene, double deeper_than);

} // namespace carom::formats
