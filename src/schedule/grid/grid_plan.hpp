// Chooses the levels of the grid and the size of their cells, from where the balls are.
#pragma once

#include "motion/motions.hpp"

#include <vector>

namespace carom::detail {

template <int D> struct LevelPlan {
    Bounds<D> bounds;
    double cell_size = 0; ///< Unless the balls need more.
    double max_radius = 0;
    std::size_t balls = 0;
    bool single_cell = false; ///< In a periodic box, only for a lone ball.
};

/// The levels, from the smallest balls to the largest. `dilation` widens the cells.
template <int D>
std::vector<LevelPlan<D>> plan_grid(const Motions<D>& motions, double now, double dilation,
                                    bool use_index);

} // namespace carom::detail
