// An island as the solver's sweeps read it.
#pragma once

#include "core/index.hpp"
#include "solver/impulses.hpp"

#include <algorithm>
#include <span>

namespace carom::detail {

inline constexpr std::size_t block_size = 8;
/// The fewest contacts that are solved at a time.
inline constexpr Index narrow_width = 4;

/// A value for each contact of a block.
using Column = std::array<float, block_size>;

template <int D> struct alignas(sizeof(Column)) ContactBlock {
    std::array<Index, block_size> a; ///< Twice the number of the ball, like `b`.
    std::array<Index, block_size> b;
    PerAxis<Column, D> normal;
    Column least_opening; ///< The pair must part at least this fast. Negative across a gap.
    Column push;
    Column earlier_push; ///< One sweep ago. The sweeps fill in this and what follows.
    Column share_a, share_b, weight;
};

template <int D> struct alignas(sizeof(Column)) FrictionBlock {
    Column friction;
    PerAxis<Column, spin_axes<D>> slip, roll;
    PerAxis<Column, spin_axes<D>> earlier_slip, earlier_roll; ///< As in `ContactBlock`.
    Column spin_a, spin_b, slip_mass;
    Column rolling, lever_a, lever_b, roll_mass;
};

enum class Grip : std::uint8_t { none, full };

/// The floats in a ball's row. In 2D its spin follows its velocity. In 3D the spins have rows of
/// their own, after all the others.
template <int D> constexpr std::size_t row_size(Grip grip) {
    return D == 2 && grip != Grip::full ? 2 : 4;
}

struct SolverLimits {
    int sweeps = 0;
    float change = 0; ///< It stops when a sweep changes no velocity by more.
    /// It goes on up to this many sweeps while one changes a velocity by more than `rough_change`.
    int rough_sweeps = 0;
    float rough_change = 0;
};

template <int D> struct Problem {
    ContactBlock<D>* blocks = nullptr;
    FrictionBlock<D>* rubs = nullptr;
    /// The ends of the runs of contacts that share no ball, each padded to `width`.
    std::span<const Index> run_ends;
    Index width = narrow_width; ///< Or `widest_sweep()`.
    /// Rows of four: the inverses of the mass, of the inertia over m r^2, and of the radius.
    const float* constants = nullptr;
    float* rows = nullptr;
    float* spin_rows = nullptr;
    float* earlier_rows = nullptr;
    std::size_t floats = 0; ///< In the rows and the spin rows: a whole number of times the lanes.
    Grip grip = Grip::none;
    float rolling_resistance = 0;
    SolverLimits limits{};
};

/// Update the rows and the impulses.
void run_sweeps(const Problem<2>& problem);
void run_sweeps(const Problem<3>& problem);
/// The most contacts that this build can solve at a time on this CPU.
Index widest_sweep();

} // namespace carom::detail
