#pragma once

#include "world/collision_total.hpp"

#include <carom/world.hpp>

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>
#include <vector>

namespace carom::detail {

/// Advances a world in slices short enough to keep Ctrl-C and the progress bar alive. Slicing
/// changes no bit of the result.
///
/// Slices grow while they are cheap, as in free flight or sleep. A pile then pays for every tick,
/// with few collisions to end the slice. So they start short again at what can begin a pile: a
/// burst of collisions, or a change of gravity.
class Pacer {
public:
    /// Takes one slice towards `goal`.
    template <int D> AdvanceResult advance(World<D>& world, double goal, AdvanceOptions options) {
        if (!tick_) read_definition(world.definition());
        while (next_change() < world.time()) changes_.pop_back();
        if (options.record != EventType::none) budget_ = std::min(budget_, usual_collisions);
        options.max_collisions = std::min(options.max_collisions, budget_);
        const double target = std::min({goal, world.time() + span_, next_change()});
        const std::uint64_t collisions_before = total(world.collision_counts());
        const auto began = std::chrono::steady_clock::now();
        const AdvanceResult result = world.advance_to(target, options);
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        seconds_ += took.count();
        adapt_span(result, took.count(), target < goal);
        const std::uint64_t collisions = total(world.collision_counts()) - collisions_before;
        adapt_budget(collisions, took.count(), result.time == goal);
        return result;
    }

    /// For after an edit, which can begin a pile too.
    void slow_down() {
        constexpr double ticks = 8;
        span_ = std::min(span_, std::max(ticks * tick_.value_or(0), first_span));
    }

    /// Wall-clock time spent inside the world.
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    /// Bounds the memory of a record. Other slices take more, at a pace that has been seen,
    /// because threads need long ones.
    static constexpr std::uint64_t usual_collisions = 1U << 14U;
    /// A burst is this many collisions, plus this many times those of the slice before.
    static constexpr std::uint64_t least_burst = 16;
    static constexpr std::uint64_t burst_ratio = 4;
    /// Balls also cost time while they miss each other, so the span of a slice adapts.
    static constexpr double slice_seconds = 0.1;
    /// Short in any units. Doubling from here takes a few dozen empty slices.
    static constexpr double first_span = 0x1p-60;

    template <int D> void read_definition(const WorldDef<D>& definition) {
        tick_ = definition.rest.tick;
        changes_.clear();
        for (const GravityChange<D>& change : definition.timeline) changes_.push_back(change.time);
        std::sort(changes_.rbegin(), changes_.rend());
    }

    [[nodiscard]] double next_change() const {
        return changes_.empty() ? std::numeric_limits<double>::infinity() : changes_.back();
    }

    void adapt_span(AdvanceResult result, double seconds, bool cut_short) {
        const bool reached = result.stop == Stop::reached;
        const bool gravity_changed = reached && result.time >= next_change();
        const bool burst = result.stop == Stop::budget && budget_ < usual_collisions;
        if (gravity_changed) changes_.pop_back();
        if (seconds > slice_seconds) {
            span_ = std::max(span_ * std::min(0.5, slice_seconds / seconds), first_span);
        } else if (reached && cut_short) {
            span_ *= 2;
        }
        if (gravity_changed || burst) span_ = std::min(span_, tick_.value_or(first_span));
    }

    void adapt_budget(std::uint64_t collisions, double seconds, bool met_goal) {
        // The last slice before a sample may be a sliver, which says nothing of the pace.
        if (met_goal && budget_ > usual_collisions && seconds < slice_seconds) return;
        const double in_time = collisions * slice_seconds / std::max(seconds, slice_seconds / 1e3);
        budget_ = std::min(least_burst + burst_ratio * collisions,
                           std::max(usual_collisions, static_cast<std::uint64_t>(in_time)));
    }

    std::optional<double> tick_;  ///< Known once the clock has moved.
    std::vector<double> changes_; ///< The times at which gravity will change, the last first.
    double span_ = first_span;
    std::uint64_t budget_ = least_burst;
    double seconds_ = 0;
};

} // namespace carom::detail
