#pragma once

#include <carom/world.hpp>

#include <algorithm>
#include <chrono>

namespace carom::detail {

/// Advances a world in slices short enough to keep Ctrl-C and the progress bar alive. Slicing
/// changes no bit of the result.
class Pacer {
public:
    /// Takes one slice towards `goal`.
    template <int D> AdvanceResult advance(World<D>& world, double goal, AdvanceOptions options) {
        if (options.record != EventType::none) budget_ = std::min(budget_, most_recorded);
        // An advance may begin with a look at every ball, which a slice must be worth.
        const std::uint64_t least = world.ball_count() / looks_in_a_unit_of_work;
        options.max_work = std::min(options.max_work, std::max(budget_, least));
        const auto began = std::chrono::steady_clock::now();
        const AdvanceResult result = world.advance_to(goal, options);
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        seconds_ += took.count();
        if (took.count() > slice_seconds) {
            budget_ = std::max(budget_ / 4, least_budget);
        } else if (result.stop == Stop::budget && 2 * took.count() < slice_seconds) {
            budget_ = std::min(2 * budget_, most_budget);
        }
        return result;
    }

    /// Wall-clock time spent inside the world.
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    static constexpr double slice_seconds = 0.2;
    static constexpr std::uint64_t least_budget = 256;
    static constexpr std::uint64_t looks_in_a_unit_of_work = 64;
    /// Threads need long slices, but work may at any time become ten times as dear.
    static constexpr std::uint64_t most_budget = 1U << 18U;
    /// Bounds the memory of a record.
    static constexpr std::uint64_t most_recorded = 1U << 14U;

    std::uint64_t budget_ = least_budget;
    double seconds_ = 0;
};

} // namespace carom::detail
