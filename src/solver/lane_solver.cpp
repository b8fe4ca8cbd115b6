#include "solver/lane_solver.hpp"

#ifndef CAROM_HIGHWAY
#include "solver/lanes.hpp"
#include "solver/sweeps.hpp"
#endif

#include <bit>
#include <utility>

namespace carom::detail {
namespace {

template <class Whole> constexpr Whole rounded_up(Whole count, std::size_t power_of_two) {
    return static_cast<Whole>((count + power_of_two - 1) & ~(power_of_two - 1));
}

} // namespace

#ifndef CAROM_HIGHWAY
using HWY_NAMESPACE::in_solver::steps_with;
SweepSteps<2> steps_for(const Problem<2>& problem) { return steps_with<PlainLanes>(problem); }
SweepSteps<3> steps_for(const Problem<3>& problem) { return steps_with<PlainLanes>(problem); }
Index widest_sweep() { return narrow_width; }
#endif

// Colours the contacts greedily, so that no two of a colour share a ball. Those of a ball that has
// used up the colours get the last, and are solved one at a time.
template <int D>
void LaneSolver<D>::arrange(std::size_t balls, std::span<const Ends> contacts, bool may_widen) {
    colours_of_ball_.assign(balls, 0);
    keep_room(colours_, contacts.size());
    slots_.resize(contacts.size());
    std::array<Index, colours + 1> counts{};
    std::uint64_t* const taken_by = colours_of_ball_.data();
    std::uint8_t* colour_of = colours_.data();
    Index* rank = slots_.data();
    for (const auto [a, b] : contacts) {
        const std::uint64_t taken = taken_by[a] | taken_by[b];
        const std::uint64_t lowest_free = ~taken & (taken + 1);
        taken_by[a] |= lowest_free;
        taken_by[b] |= lowest_free;
        const int own = std::countr_one(taken);
        *rank++ = counts[own]++;
        *colour_of++ = static_cast<std::uint8_t>(own);
    }
    const Index widest = may_widen && counts[0] > narrow_width ? widest_sweep() : narrow_width;
    width_ = 2 * counts[0] > widest ? widest : narrow_width;

    run_lengths_.clear();
    run_ends_.clear();
    Index end = 0;
    for (Index colour = 0; colour <= colours && counts[colour] > 0; ++colour) {
        run_starts_[colour] = end;
        const Index length = colour < colours ? counts[colour] : 1;
        for (Index listed = 0; listed < counts[colour]; listed += length) {
            run_lengths_.push_back(length);
            run_ends_.push_back(end += rounded_up(length, width_));
        }
    }
    for (std::size_t i = 0; counts[colours] > 0 && i < contacts.size(); ++i)
        slots_[i] *= colours_[i] == colours ? width_ : 1;

    row_count_ = rounded_up(balls, block_size / 2);
    keep_room(blocks_, rounded_up(end, block_size) / block_size);
    keep_room(constants_, 4 * row_count_);
    for (LargeVector<float>* rows : {&given_, &rows_, &earlier_rows_})
        keep_room(*rows, 4 * row_count_ * (D - 1));
}

// The padding joins ball 0 to itself.
template <int D> void LaneSolver<D>::begin(Grip grip) {
    grip_ = grip;
    std::fill_n(rows_.begin(), floats(), 0.0F);
    std::fill_n(constants_.begin(), 4, 0.0F);
    if (grip != Grip::none) keep_room(rubs_, blocks_.size());
    Index start = 0;
    for (std::size_t run = 0; run < run_ends_.size(); start = run_ends_[run++]) {
        for (Index slot = start + run_lengths_[run]; slot < run_ends_[run]; ++slot) {
            place_slot(slot, {}, {});
            set_slot(slot, 0, 0, {});
        }
    }
}

template <int D>
template <class Step>
Change LaneSolver<D>::through_runs(Team team, const Step& step) const {
    if (slots_.size() < tolerance::shared_contacts) return step(0, run_ends_);
    Change change;
    Index start = 0;
    for (std::size_t run = 0; run < run_ends_.size(); start = run_ends_[run++]) {
        change.add(team.sum(run_lengths_[run], [&](IndexRange part) {
            const std::array end{start + rounded_up(part.end, width_)};
            return step(start + part.begin, end);
        }));
    }
    return change;
}

// The momentum starts again when the residual grows.
template <int D>
void LaneSolver<D>::solve(SolverLimits limits, float rolling_resistance, Team team) {
    const Problem<D> problem{.blocks = blocks_.data(),
                             .rubs = rubs_.data(),
                             .width = width_,
                             .constants = constants_.data(),
                             .rows = rows_.data(),
                             .spin_rows = rows_.data() + first_spin(),
                             .earlier_rows = earlier_rows_.data(),
                             .grip = grip_,
                             .rolling_resistance = rolling_resistance};
    const SweepSteps<D> steps = steps_for(problem);
    through_runs(team, [&](Index first, std::span<const Index> ends) {
        steps.prepare(problem, {first, ends.back()});
        return Change{};
    });
    team.each(floats(), [&](IndexRange part) {
        std::copy_n(&rows_[part.begin], part.end - part.begin, &earlier_rows_[part.begin]);
    });

    float beta = 0;
    float previous = 0;
    float gains = 0; // Sweeps in a row that have lowered the residual.
    for (int sweeps = 1;; ++sweeps) {
        const auto [residual, change] =
            through_runs(team, [&](Index first, std::span<const Index> ends) {
                return steps.sweep(problem, first, ends, beta);
            });
        const float enough = sweeps < limits.sweeps ? limits.change : limits.rough_change;
        if (sweeps >= std::max(limits.sweeps, limits.rough_sweeps) || change <= enough * enough)
            return;
        gains = residual < previous ? gains + 1 : 0;
        beta = gains / (gains + 3);
        previous = residual;
        team.each(floats(), [&](IndexRange part) { steps.leap(problem, part, beta); });
    }
}

template class LaneSolver<2>;
template class LaneSolver<3>;

} // namespace carom::detail
