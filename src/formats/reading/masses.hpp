// A file may give a ball's mass and its velocity twice, or only by its element and its momentum.
#pragma once

#include "formats/reading/ball_rows.hpp"

namespace carom::formats {

/// `balls` have the values of the columns `mass`, `vx`, `vy` and `vz`. Warns of every choice made.
template <int D>
void fill_masses_and_velocities(const BallRows& rows, std::span<BallCore<D>> balls,
                                Problems& problems);

} // namespace carom::formats
