// Choices that change the speed and never a bit of the result.
#pragma once

#include <cmath>
#include <cstddef>

namespace carom::detail {

/// Tests and benchmarks turn these off to show that nothing depends on them.
struct Tuning {
    bool simd = true;
    bool index = true;     ///< Without it, every ball is a candidate for every other.
    bool shortcuts = true; ///< Without them, every search and every collision is the general one.
};

namespace tuning {

/// Up to this many balls, testing all pairs costs less than following them through cells.
inline constexpr std::size_t few_balls = 24;

/// Beyond this many balls, it pays to prefetch for the coming events.
inline constexpr std::size_t balls_in_cache = 6000;
/// And beyond this many, for the neighbours that they will look at.
template <int D> inline constexpr std::size_t neighbours_in_cache = D == 2 ? 20000 : 6000;
/// How many events ahead their balls are prefetched, and then their cells.
inline constexpr std::size_t balls_ahead = 8;
inline constexpr std::size_t cells_ahead = 4;

/// Balls in a cell, where their size leaves a choice.
template <int D> inline constexpr double occupancy = D == 2 ? 0.8 : 0.55;
/// Balls in a cell beyond which the smaller ones get a level of their own.
template <int D> inline constexpr double crowded_occupancy = D == 2 ? 3.0 : 1.6;

/// Cells. A ball leaves its cell only this far outside it, so round-off can't send it to and fro.
inline constexpr double cell_slack = 1.0 / 4096;
/// Diameters. Cells are at least this wide, so that threads may file balls a little out of turn.
inline constexpr double cell_margin = 1.02;

/// Of the cell table. A grid with more cells than this lets them share slots.
inline constexpr double slots_per_ball = 10;

/// A cell lists up to this many pieces of obstacles. With more, its balls search the tree.
inline constexpr std::size_t listed_pieces = 8;
/// Of the lengths involved: far more than the round-off of the distance to a piece.
inline constexpr double core_round_off = 0x1p-46;

/// A ball that is larger than all others gets a new level, for up to this many times its radius,
/// unless there are this many.
inline constexpr double headroom = 1.5;
inline constexpr std::size_t most_levels = 16;

/// Of its radius. How far a large ball may move before it looks at the finer levels again.
inline constexpr double skin = 1.0 / 32;

/// Cells. Under shear, a ball beside the sliding faces looks again when they have slid this far.
inline constexpr double slid_cells = 1;

/// Up to this many balls above the finest level get a neighbour list: all of them if they are no
/// more, and otherwise those that are this many fine cells in radius.
inline constexpr std::size_t most_giants = 8;
inline constexpr double giant_cells = 6;

/// The sieve widens the squared reach of a pair, and shortens its squared distance, by these shares
/// to stay clear of round-off. Under gravity it keeps a pair whose relative speed is mere noise.
inline constexpr double sieve_slack = 1.0 / 1024;
inline constexpr double sieve_distance_slack = 1e-12;
inline constexpr double sieve_speed_noise = 1e-9;

/// The fixed cost of a search, in candidates.
inline constexpr double search_cost = 32;
/// The grid is reviewed after this many times the work of building it.
inline constexpr double review_interval = 8;
/// It is rebuilt if searches have this many times the candidates that they had then. If that
/// changes them by less than `same_grid`, the next review waits twice as long.
inline constexpr double crowding = 1.3;
inline constexpr double same_grid = 0.05;
/// Cells grow by `growth` if there are fewer candidates than this for each cell crossing.
inline constexpr double fewest_candidates_per_crossing = 4;
inline constexpr double growth = 1.5;

/// The balls of a tick are predicted as one batch if they are this many. If they are this share of
/// all, it looks through all others for those that are near. Otherwise it asks the grid, but for no
/// more than so many cells for each.
inline constexpr std::size_t least_tick_batch = 32;
inline constexpr double large_tick_batch_share = 1.0 / 8;
inline constexpr double cells_round_member = 8;
/// For each of them, a batch takes in at most this many other balls, and cells.
inline constexpr std::size_t bystanders_per_member = 3;
inline constexpr double cells_per_member = 64;
/// It takes in the levels whose balls are up to this many times as large as those of the finest.
inline constexpr double sizes_in_tick_batch = 3;
/// Of the largest radius. A ball whose path takes more room than this searches for itself.
inline constexpr double widest_in_tick_batch = 1.25;

/// Contacts. Islands are handed to threads in chunks of about this many, and only if there are
/// `contacts_worth_threads` outside the largest island.
inline constexpr std::size_t contacts_in_a_chunk = 64;
inline constexpr std::size_t contacts_worth_threads = 512;

/// A cast looks along this many ever longer stretches, and then along all that is left.
inline constexpr int cast_stretches = 32;

/// Up to this many events are best kept in a heap, with no pages.
inline constexpr std::size_t few_events = 32;
/// A page of the queue holds this times N^(7/9) of N events. Threads clash as often as the area of
/// a border times the cube of a page's time, and that exponent keeps the product level.
inline constexpr double page_size = 0.25;
/// The ring of pages spans this many events for each ball.
inline constexpr double ring_span = 5;
/// Searches between two looks at whether the pages and the cells still suit the balls.
inline constexpr std::size_t searches_per_review = 256;

/// Each thread of a gas needs this many balls, and a slab of this many layers of cells.
inline constexpr std::size_t balls_per_thread = 8192;
inline constexpr int layers_per_slab = 10;
/// A window with fewer collisions than this for each thread is not worth sharing.
inline constexpr double collisions_per_thread = 32;

} // namespace tuning

/// Without `std::pow`, which is large in WebAssembly. `std::cbrt` may differ between C libraries.
/// That is harmless here, since no result depends on the size of a cell.
inline double side_of_cube(double volume, int dimensions) {
    return dimensions == 1 ? volume : dimensions == 2 ? std::sqrt(volume) : std::cbrt(volume);
}

} // namespace carom::detail
