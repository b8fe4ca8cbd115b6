// Choices that change the speed of a gas, and never a bit of the result.
#pragma once

#include <cstddef>

namespace carom::detail::tuning {

/// Fewer balls are left to the general scheduler, which is quicker to build.
inline constexpr std::size_t gas_fewest_balls = 64;

/// Balls in a cell, where their size leaves a choice.
template <int D> inline constexpr double gas_occupancy = D == 2 ? 0.8 : 0.55;
/// Diameters. Cells are at least this wide, so that threads may file balls a little out of turn.
inline constexpr double gas_cell_margin = 1.02;
/// Beyond these, the sizes or the box are too uneven for one table of cells.
inline constexpr double gas_crowded_occupancy = 2;
inline constexpr double gas_slots_per_ball = 6;
/// Of the balls. A gas of which more find no slot in their cell is too lumpy. It is not taken on at
/// half of that.
inline constexpr double gas_spilled_share = 0.2;

/// A page of the queue holds this times N^(7/9) events of N balls. Threads clash as often as
/// the area of a border times the cube of a page's time, and that exponent keeps the product level.
inline constexpr double gas_page_size = 0.25;
/// The ring of pages spans this many events for each ball.
inline constexpr double gas_ring_span = 5;
/// Beyond this many balls, it pays to prefetch for the coming events.
inline constexpr std::size_t gas_balls_in_cache = 6000;
/// And beyond this many, for the neighbours that they will look at.
template <int D> inline constexpr std::size_t gas_neighbours_in_cache = D == 2 ? 20000 : 6000;
/// How many events ahead their balls are prefetched, and then their cells.
inline constexpr std::size_t gas_balls_ahead = 8;
inline constexpr std::size_t gas_cells_ahead = 4;

/// Each thread needs this many balls, and a slab of this many layers of cells.
inline constexpr std::size_t gas_balls_per_thread = 8192;
inline constexpr int gas_layers_per_slab = 10;
/// A window with fewer collisions than this for each thread is not worth sharing.
inline constexpr double gas_collisions_per_thread = 32;

} // namespace carom::detail::tuning
