#pragma once

#include "core/memory.hpp"
#include "core/tolerances.hpp"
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

struct SolverLimits {
    int sweeps = 0;
    float change = 0; ///< It stops when a sweep changes no velocity by more.
    /// It goes on up to this many sweeps while one changes a velocity by more than `rough_change`.
    int rough_sweeps = 0;
    float rough_change = 0;
};

/// The `Solver` in floats. Contacts that share no ball are solved several at a time, in
/// an order that follows from their own order alone.
template <int D> class LaneSolver {
public:
    void arrange(std::size_t balls, std::span<const Ends> contacts, bool may_widen);
    void place(std::size_t contact, Ends ends, Vec<D> normal) {
        const Index slot = slots_[contact] += run_starts_[colours_[contact]];
        place_slot(slot, ends, normal);
    }

    void begin(Grip grip);
    void set_ball(std::size_t index, const SolverBall<D>& ball) {
        std::array<float, 4> row{};
        std::array<float, 4> spin_row{};
        for (int axis = 0; axis < D; ++axis) row[axis] = static_cast<float>(ball.velocity[axis]);
        for (int axis = 0; axis < spin_axes<D>; ++axis)
            (D == 2 ? row[2] : spin_row[axis]) = static_cast<float>(ball.rim_velocity[axis]);
        write_row(4 * index, row);
        if (D == 3) write_row(first_spin() + 4 * index, spin_row);
        float* constants = &constants_[4 * index];
        constants[0] = in_range(ball.inverse_mass);
        constants[1] = static_cast<float>(ball.inverse_inertia);
        constants[2] = in_range(ball.inverse_radius);
    }
    void set_mass(std::size_t index, double inverse_mass) {
        constants_[4 * index] = in_range(inverse_mass);
    }
    void set(std::size_t contact, float least_opening, float friction, const Impulses<D>& start) {
        set_slot(slots_[contact], least_opening, friction, start);
    }
    void solve(SolverLimits limits, float rolling_resistance, Team team);

    [[nodiscard]] Vec<D> velocity_change(std::size_t ball) const {
        const float* row = &rows_[ball * row_size<D>(grip_)];
        Vec<D> change;
        for (int axis = 0; axis < D; ++axis) change[axis] = row[axis] - given_[4 * ball + axis];
        return change;
    }
    [[nodiscard]] Vec<D> velocity(std::size_t ball) const {
        Vec<D> result;
        for (int axis = 0; axis < D; ++axis) result[axis] = rows_[ball * row_size<D>(grip_) + axis];
        return result;
    }
    /// Only with full grip.
    [[nodiscard]] float rim_change(std::size_t ball, int axis) const {
        const std::size_t place = first_spin() + 4 * ball + axis;
        return rows_[place] - given_[place];
    }
    [[nodiscard]] float least_opening(std::size_t contact) const {
        return blocks_[slots_[contact] / block_size].least_opening[slots_[contact] % block_size];
    }
    [[nodiscard]] float push(std::size_t contact) const {
        return blocks_[slots_[contact] / block_size].push[slots_[contact] % block_size];
    }
    [[nodiscard]] double impulse(std::size_t contact) const {
        const ContactBlock<D>& block = blocks_[slots_[contact] / block_size];
        const std::size_t lane = slots_[contact] % block_size;
        return double{block.push[lane]} * block.weight[lane];
    }
    [[nodiscard]] float weight(std::size_t contact) const {
        return blocks_[slots_[contact] / block_size].weight[slots_[contact] % block_size];
    }
    [[nodiscard]] Impulses<D> impulses(std::size_t contact) const {
        const Index slot = slots_[contact];
        Impulses<D> result{push(contact)};
        for (int axis = 0; axis < spin_axes<D> && grip_ != Grip::none; ++axis) {
            const FrictionBlock<D>& rub = rubs_[slot / block_size];
            result.slip[axis] = rub.slip[axis][slot % block_size];
            result.roll[axis] = rub.roll[axis][slot % block_size];
        }
        return result;
    }

private:
    static constexpr Index colours = 64;

    static float in_range(double ratio) {
        constexpr double most = tolerance::solver_ratio;
        return ratio == 0 ? 0 : static_cast<float>(std::min(std::max(ratio, 1 / most), most));
    }

    void place_slot(Index slot, Ends ends, Vec<D> normal) {
        ContactBlock<D>& block = blocks_[slot / block_size];
        const std::size_t lane = slot % block_size;
        block.a[lane] = 2 * ends.a;
        block.b[lane] = 2 * ends.b;
        for (int axis = 0; axis < D; ++axis)
            block.normal[axis][lane] = static_cast<float>(normal[axis]);
    }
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
    /// `place` is as with full grip.
    void write_row(std::size_t place, const std::array<float, 4>& row) {
        std::copy_n(row.begin(), 4, &given_[place]);
        if (grip_ == Grip::full || D == 3) {
            std::copy_n(row.begin(), 4, &rows_[place]);
        } else {
            std::copy_n(row.begin(), 2, &rows_[place / 2]);
        }
    }
    [[nodiscard]] std::size_t first_spin() const { return D == 2 ? 2 : 4 * row_count_; }
    /// In the rows and the spin rows: a whole number of times the lanes.
    [[nodiscard]] std::size_t floats() const {
        return row_count_ * row_size<D>(grip_) * (D == 3 && grip_ == Grip::full ? 2 : 1);
    }
    /// Calls `step(first, run_ends)` for all contacts, in as few stretches as the team allows.
    template <class Step> Change through_runs(Team team, const Step& step) const;

    std::vector<Index> slots_; ///< For each contact, its block times `block_size` plus its lane.
    std::vector<std::uint8_t> colours_;
    std::vector<std::uint64_t> colours_of_ball_;
    std::array<Index, colours + 1> run_starts_{};
    /// Of the runs of contacts that share no ball, without their padding and with it.
    std::vector<Index> run_lengths_;
    std::vector<Index> run_ends_;
    std::size_t row_count_ = 0;
    Index width_ = narrow_width;
    Grip grip_ = Grip::none;
    std::vector<ContactBlock<D>> blocks_;
    std::vector<FrictionBlock<D>> rubs_;
    LargeVector<float> constants_;
    LargeVector<float> given_; ///< The rows before the solve, as with full grip.
    LargeVector<float> rows_;
    LargeVector<float> earlier_rows_;
};

extern template class LaneSolver<2>;
extern template class LaneSolver<3>;

} // namespace carom::detail
