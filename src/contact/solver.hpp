#pragma once

#include "contact/lanes.hpp"
#include "motion/index.hpp"
#include "motion/vector_math.hpp"

#include <span>
#include <vector>

namespace carom::detail {

/// The components of a spin, and of a slip, that contacts feel.
template <int D> inline constexpr int spin_axes = D == 2 ? 1 : 3;

/// What a contact did in a tick, as changes of its pair's relative velocity. The next tick starts
/// from it.
template <int D> struct Impulses {
    float normal = 0;
    PerAxis<float, spin_axes<D>> slip{};
    PerAxis<float, spin_axes<D>> roll{};
};

template <int D> struct SolverBall {
    PerAxis<float, D> velocity{};
    PerAxis<float, spin_axes<D>> rim_velocity{}; ///< Spin times radius.
    float inverse_mass = 0;
    float inverse_inertia = 0; ///< m r^2 / I.
    float inverse_radius = 0;
};

template <int D> struct SolverContact {
    Index a = 0; ///< Ball 0 stands for everything fixed.
    Index b = 0;
    PerAxis<float, D> normal{};
    float least_opening = 0; ///< The pair must part at least this fast. Negative across a gap.
    float friction = 0;
    Impulses<D> impulses{};
};

struct SolverLimits {
    int sweeps = 0;
    float change = 0; ///< It stops when a sweep changes no velocity by more.
    /// It goes on up to this many sweeps while one changes a velocity by more than `rough_change`.
    int rough_sweeps = 0;
    float rough_change = 0;
};

/// Finds the impulses of one island: projected Gauss-Seidel with Nesterov's momentum, which
/// restarts when the residual grows. Contacts that share no ball are solved four at a
/// time, in an order that follows from their own order alone.
template <int D> class Solver {
public:
    /// Fixes the order for the two calls below.
    void arrange(std::size_t balls, std::span<const SolverContact<D>> contacts);

    /// Updates the velocities and the impulses.
    void solve(std::span<SolverBall<D>> balls, std::span<SolverContact<D>> contacts,
               SolverLimits limits);
    void solve_with_friction(std::span<SolverBall<D>> balls, std::span<SolverContact<D>> contacts,
                             float rolling_resistance, SolverLimits limits);

private:
    static constexpr int spins = spin_axes<D>;
    /// A ball's velocity and spin fill one `Lanes` in 2D, and two in 3D.
    static constexpr std::size_t rows_per_ball = D == 2 ? 1 : 2;

    /// An unknown, with its value one sweep earlier.
    template <class Value> struct Unknown {
        Value value;
        Value earlier;

        /// Where the next sweep starts.
        Value leap(Lanes beta) {
            const Value next = value + (value - earlier) * beta;
            earlier = value;
            return next;
        }
    };

    struct Block {
        std::array<Index, lane_count> a{};
        std::array<Index, lane_count> b{};
        Pack<D> normal;
        Lanes share_a, share_b, least_opening, weight;
        Unknown<Lanes> push;
    };

    struct FrictionBlock {
        Lanes friction, spin_a, spin_b, slip_mass;
        Lanes rolling, lever_a, lever_b, roll_mass;
        Unknown<Pack<spins>> slip, roll;
    };

    /// One side of the contacts of a block.
    struct Side {
        Pack<D> velocity;
        Pack<spins> spin;
    };

    struct Change {
        Lanes weighted;
        Lanes largest;
    };

    template <bool Rubs>
    void run(std::span<SolverBall<D>> balls, std::span<SolverContact<D>> contacts,
             float rolling_resistance, SolverLimits limits);
    template <bool Rubs>
    void load(std::span<const SolverBall<D>> balls, std::span<const SolverContact<D>> contacts);
    template <bool Rubs> void prepare(std::size_t index, float rolling_resistance);
    template <bool Rubs> Change sweep(Lanes beta);
    template <bool Rubs>
    void store(std::span<SolverBall<D>> balls, std::span<SolverContact<D>> contacts) const;

    template <bool Rubs>
    [[nodiscard]] Side gather(const std::array<Index, lane_count>& balls) const;
    template <bool Rubs> void scatter(const std::array<Index, lane_count>& balls, const Side& side);
    static void apply_push(const Block& block, Lanes push, Side& a, Side& b);
    static void apply_roll(const FrictionBlock& rub, const Pack<spins>& roll, Side& a, Side& b);
    static void apply_slip(const Block& block, const FrictionBlock& rub, const Pack<spins>& slip,
                           Side& a, Side& b);

    std::vector<Index> slots_; ///< For each contact, its block times the lanes plus its lane.
    std::vector<std::uint64_t> colours_of_ball_;
    std::size_t block_count_ = 0;
    std::vector<Block> blocks_;
    std::vector<FrictionBlock> rubs_;
    std::vector<Lanes> constants_;
    std::vector<Lanes> rows_;
    std::vector<Lanes> earlier_rows_;
};

extern template class Solver<2>;
extern template class Solver<3>;

} // namespace carom::detail
