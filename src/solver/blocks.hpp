// An island as the solver's sweeps read it.
#pragma once

#include "core/team.hpp"
#include "solver/impulses.hpp"

#include <algorithm>
#include <span>

namespace carom::detail {

inline constexpr std::size_t block_size = 16;
/// The fewest contacts that are solved at a time.
inline constexpr Index narrow_width = 4;

/// The balls of a contact, counted from 1. A surface is a ball of its own for each contact.
struct Ends {
    Index a = 0;
    Index b = 0;
};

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

/// For working memory, which keeps its size so that it is not cleared again at each use.
template <class Vector> void keep_room(Vector& vector, std::size_t size) {
    if (vector.size() < size) vector.resize(size);
}

enum class Grip : std::uint8_t { none, full };

/// The floats in a ball's row. In 2D its spin follows its velocity. In 3D the spins have rows of
/// their own, after all the others.
template <int D> constexpr std::size_t row_size(Grip grip) {
    return D == 2 && grip != Grip::full ? 2 : 4;
}

template <int D> struct Problem {
    ContactBlock<D>* blocks = nullptr;
    FrictionBlock<D>* rubs = nullptr;
    Index width = narrow_width; ///< Or `widest_sweep()`.
    /// Rows of four: the inverses of the mass, of the inertia over m r^2, and of the radius.
    const float* constants = nullptr;
    float* rows = nullptr;
    float* spin_rows = nullptr;
    float* earlier_rows = nullptr;
    Grip grip = Grip::none;
    float rolling_resistance = 0;
};

/// The squared changes of the impulses in a sweep.
struct Change {
    float weighted_sum = 0;
    float largest = 0;

    void add(const Change& other) {
        weighted_sum += other.weighted_sum;
        largest = std::max(largest, other.largest);
    }
};

/// The steps of a solve. Their ranges start and end at multiples of the width.
template <int D> struct SweepSteps {
    /// Derives the masses of these contacts, and applies their warm start.
    void (*prepare)(const Problem<D>& problem, IndexRange slots);
    /// From `first` on, through runs of contacts that share no ball.
    Change (*sweep)(const Problem<D>& problem, Index first, std::span<const Index> run_ends,
                    float beta);
    /// Takes these floats of the rows to where the next sweep starts.
    void (*leap)(const Problem<D>& problem, IndexRange floats, float beta);
};

SweepSteps<2> steps_for(const Problem<2>& problem);
SweepSteps<3> steps_for(const Problem<3>& problem);
/// The most contacts that this build can solve at a time on this CPU.
Index widest_sweep();

} // namespace carom::detail
