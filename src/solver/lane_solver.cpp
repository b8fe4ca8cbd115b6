#include "solver/lane_solver.hpp"

#include "core/tolerances.hpp"

#ifndef CAROM_HIGHWAY
#include "solver/lanes.hpp"
#include "solver/sweeps.hpp"
#endif

#include <bit>
#include <utility>

namespace carom::detail {
namespace {

/// Rows after the balls' that stand for ball 0 in turn. With only one, each block that has a
/// contact with a surface would have to wait for the last such block.
constexpr std::size_t fixed_rows = 8;

constexpr std::size_t rounded_up(std::size_t count, std::size_t power_of_two) {
    return (count + power_of_two - 1) & ~(power_of_two - 1);
}

float in_range(double ratio) {
    constexpr double most = tolerance::solver_ratio;
    return ratio == 0 ? 0 : static_cast<float>(std::clamp(ratio, 1 / most, most));
}

/// Keeps what is there, since the islands of a tick take turns in one solver.
template <class Vector> void make_room(Vector& vector, std::size_t size) {
    if (vector.size() < size) vector.resize(size);
}

} // namespace

#ifndef CAROM_HIGHWAY
using HWY_NAMESPACE::in_solver::sweep_with;
void run_sweeps(const Problem<2>& problem) { sweep_with<PlainLanes>(problem); }
void run_sweeps(const Problem<3>& problem) { sweep_with<PlainLanes>(problem); }
Index widest_sweep() { return narrow_width; }
#endif

// Greedily, so that no two contacts of a colour share a ball. Those of a ball that has used up the
// colours get the last, and are solved one at a time.
template <int D>
Index LaneSolver<D>::colour(std::size_t balls, std::span<const SolverContact<D>> contacts,
                            Counts& counts) {
    colours_of_ball_.assign(balls, 0);
    slots_.resize(contacts.size());
    Index last = 0;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        std::uint64_t& a = colours_of_ball_[contacts[i].a];
        std::uint64_t& b = colours_of_ball_[contacts[i].b];
        const std::uint64_t taken = a | b;
        const std::uint64_t lowest_free = ~taken & (taken + 1);
        a |= lowest_free;
        b |= select<std::uint64_t>(contacts[i].b != 0, lowest_free, 0);
        const auto own = static_cast<Index>(std::countr_one(taken));
        slots_[i] = own;
        last = std::max(last, own);
        ++counts[own];
    }
    return last + 1;
}

template <int D>
void LaneSolver<D>::arrange(std::size_t balls, std::span<const SolverContact<D>> contacts,
                            bool may_widen) {
    Counts counts{};
    const Index used = colour(balls, contacts, counts);
    width_ = may_widen && counts[0] > narrow_width ? widest_sweep() : narrow_width;
    const Index width = width_;
    row_count_ = rounded_up(balls + fixed_rows, block_size / 2);

    padding_.clear();
    run_ends_.clear();
    Index end = 0;
    const auto add_run = [&](Index length) {
        for (end += length; (end & (width - 1)) != 0; ++end) padding_.push_back(end);
        run_ends_.push_back(end);
    };
    for (Index colour = 0; colour < used; ++colour) {
        const Index count = std::exchange(counts[colour], end);
        if (colour < colours) add_run(count);
        for (Index i = 0; colour == colours && i < count; ++i) add_run(1);
    }

    make_room(blocks_, rounded_up(end, block_size) / block_size);
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Index colour = slots_[i];
        slots_[i] = counts[colour];
        counts[colour] += colour == colours ? width : 1;
        place(slots_[i], contacts[i]);
    }
    for (const Index slot : padding_) place(slot, {});
}

template <int D> inline void LaneSolver<D>::place(Index slot, const SolverContact<D>& contact) {
    ContactBlock<D>& block = blocks_[slot / block_size];
    const std::size_t lane = slot % block_size;
    const auto fixed = static_cast<Index>(row_count_ - 1 - slot / narrow_width % fixed_rows);
    block.a[lane] = 2 * select(contact.a == 0, fixed, contact.a);
    block.b[lane] = 2 * select(contact.b == 0, fixed, contact.b);
    for (int axis = 0; axis < D; ++axis)
        block.normal[axis][lane] = static_cast<float>(contact.normal[axis]);
}

template <int D> void LaneSolver<D>::begin(Grip grip, std::span<const SolverBall<D>> balls) {
    grip_ = grip;
    const std::size_t size = row_size<D>(grip);
    rows_.assign(row_count_ * size * (D == 3 && grip == Grip::full ? 2 : 1), 0);
    make_room(earlier_rows_, rows_.size());
    constants_.assign(row_count_ * 4, 0);
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const SolverBall<D>& ball = balls[i];
        for (int axis = 0; axis < D; ++axis)
            rows_[i * size + axis] = static_cast<float>(ball.velocity[axis]);
        for (int axis = 0; axis < spin_axes<D> && grip == Grip::full; ++axis)
            rows_[first_spin() + 4 * i + axis] = static_cast<float>(ball.rim_velocity[axis]);
        constants_[4 * i] = in_range(ball.inverse_mass);
        constants_[4 * i + 1] = static_cast<float>(ball.inverse_inertia);
        constants_[4 * i + 2] = in_range(ball.inverse_radius);
    }
    if (grip != Grip::none) make_room(rubs_, blocks_.size());
    for (const Index slot : padding_) set_slot(slot, 0, 0, {});
}

template <int D> void LaneSolver<D>::solve(SolverLimits limits, float rolling_resistance) {
    const Problem<D> problem{.blocks = blocks_.data(),
                             .rubs = rubs_.data(),
                             .run_ends = run_ends_,
                             .width = width_,
                             .constants = constants_.data(),
                             .rows = rows_.data(),
                             .spin_rows = rows_.data() + first_spin(),
                             .earlier_rows = earlier_rows_.data(),
                             .floats = rows_.size(),
                             .grip = grip_,
                             .rolling_resistance = rolling_resistance,
                             .limits = limits};
    run_sweeps(problem);
}

template class LaneSolver<2>;
template class LaneSolver<3>;

} // namespace carom::detail
