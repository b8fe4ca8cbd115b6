#pragma once

#include "core/small_sets.hpp"
#include "core/vector_math.hpp"

namespace carom::detail {

/// The columns of a `SortedBalls` go on for this many places after the last ball.
inline constexpr std::size_t sorted_padding = 8;

/// Balls in the order of their cells, which have an empty rim. The unit of length is a cell, and
/// that of time is what the paths last. Balls that can touch are in cells that touch.
template <int D> struct SortedBalls {
    std::size_t count = 0;
    PerAxis<std::vector<float>, D> starts;
    PerAxis<std::vector<float>, D> steps;
    std::vector<float> radii; ///< Large enough for the bend of the path, and for round-off.
    /// Squared. A pair in contact that closes more slowly than both of these does not collide. It
    /// is far below zero for a ball of which that can't be said.
    std::vector<float> closing_limits;
    std::vector<Index> balls;
    std::vector<Index> cells;

    std::vector<Index> cell_starts;
    PerAxis<Index, D> strides{};
    float speed_limit = 0; ///< Squared. No pair in contact that is slower collides.
    float round_off = 0;   ///< Bounds the error of a separation times a relative velocity.

    std::vector<std::array<Index, 2>> pairs; ///< The places of those that may collide.
};

#ifdef CAROM_HIGHWAY
/// These fill in `pairs`.
void sift_sorted(SortedBalls<2>& sorted, const SmallSets& partners);
void sift_sorted(SortedBalls<3>& sorted, const SmallSets& partners);
#endif

} // namespace carom::detail
