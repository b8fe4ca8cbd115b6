#pragma once

#include "core/memory.hpp"
#include "solver/blocks.hpp"

#include <span>

namespace carom::detail {

template <int D> struct SolverBall {
    Vec<D> velocity{};
    PerAxis<double, spin_axes<D>> rim_velocity{}; ///< Spin times radius.
    double inverse_mass = 0;
    double inverse_inertia = 0; ///< m r^2 / I.
    double inverse_radius = 0;
};

template <int D> struct SolverContact {
    Index a = 0;
    Index b = 0; ///< Ball 0 stands for everything fixed.
    Vec<D> normal{};
};

/// The `Solver` in floats. Contacts that share no ball are solved several at a time, in
/// an order that follows from their own order alone.
template <int D> class LaneSolver {
public:
    void arrange(std::size_t balls, std::span<const SolverContact<D>> contacts, bool may_widen);

    void begin(Grip grip, std::span<const SolverBall<D>> balls);
    void set(std::size_t contact, float least_opening, float friction, const Impulses<D>& start) {
        set_slot(slots_[contact], least_opening, friction, start);
    }
    void solve(SolverLimits limits, float rolling_resistance = 0);

    [[nodiscard]] Vec<D> velocity(std::size_t ball) const {
        Vec<D> result;
        for (int axis = 0; axis < D; ++axis) result[axis] = rows_[ball * row_size<D>(grip_) + axis];
        return result;
    }
    /// Only with full grip.
    [[nodiscard]] float rim_velocity(std::size_t ball, int axis) const {
        return rows_[first_spin() + 4 * ball + axis];
    }
    [[nodiscard]] double impulse(std::size_t contact) const {
        const ContactBlock<D>& block = blocks_[slots_[contact] / block_size];
        const std::size_t lane = slots_[contact] % block_size;
        return double{block.push[lane]} * block.weight[lane];
    }
    [[nodiscard]] Impulses<D> impulses(std::size_t contact) const {
        const Index slot = slots_[contact];
        Impulses<D> result{blocks_[slot / block_size].push[slot % block_size]};
        for (int axis = 0; axis < spin_axes<D> && grip_ != Grip::none; ++axis) {
            const FrictionBlock<D>& rub = rubs_[slot / block_size];
            result.slip[axis] = rub.slip[axis][slot % block_size];
            result.roll[axis] = rub.roll[axis][slot % block_size];
        }
        return result;
    }

private:
    static constexpr Index colours = 64;
    using Counts = std::array<Index, colours + 1>;

    /// Leaves each contact's colour in `slots_`, and returns how many there are.
    Index colour(std::size_t balls, std::span<const SolverContact<D>> contacts, Counts& counts);
    void place(Index slot, const SolverContact<D>& contact);
    void set_slot(Index slot, float least_opening, float friction, const Impulses<D>& start) {
        const std::size_t lane = slot % block_size;
        blocks_[slot / block_size].least_opening[lane] = least_opening;
        blocks_[slot / block_size].push[lane] = start.normal;
        if (grip_ == Grip::none) return;
        FrictionBlock<D>& rub = rubs_[slot / block_size];
        rub.friction[lane] = friction;
        for (int axis = 0; axis < spin_axes<D>; ++axis) {
            rub.slip[axis][lane] = start.slip[axis];
            rub.roll[axis][lane] = start.roll[axis];
        }
    }
    [[nodiscard]] std::size_t first_spin() const { return D == 2 ? 2 : 4 * row_count_; }

    std::vector<Index> slots_; ///< For each contact, its block times `block_size` plus its lane.
    std::vector<Index> padding_;
    std::vector<std::uint64_t> colours_of_ball_;
    std::vector<Index> run_ends_;
    std::size_t row_count_ = 0;
    Index width_ = narrow_width;
    Grip grip_ = Grip::none;
    std::vector<ContactBlock<D>> blocks_;
    std::vector<FrictionBlock<D>> rubs_;
    LargeVector<float> constants_;
    LargeVector<float> rows_;
    LargeVector<float> earlier_rows_;
};

extern template class LaneSolver<2>;
extern template class LaneSolver<3>;

} // namespace carom::detail
