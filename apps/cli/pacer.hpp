#pragma once

#include <carom/world.hpp>

#include <algorithm>
#include <chrono>

namespace carom::cli {

/// Advances a world in slices short enough to keep Ctrl-C and the progress bar alive. Slicing
/// changes no bit of the result.
class Pacer {
public:
    /// Takes one slice towards `goal`.
    template <int D> AdvanceResult advance(World<D>& world, double goal, bool record) {
        const double target = std::min(goal, world.time() + span_);
        const auto began = std::chrono::steady_clock::now();
        const AdvanceResult result =
            world.advance_to(target, {.max_collisions = most_collisions, .record = record});
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        seconds_ += took.count();
        if (took.count() > slice_seconds) {
            span_ = std::max(span_ / 2, first_span);
        } else if (result.stop == Stop::reached && target < goal) {
            span_ *= 2;
        }
        return result;
    }

    /// Wall-clock time spent inside the world.
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    /// Bounds a slice in which collisions come thick and fast, and the memory of their record.
    static constexpr std::uint64_t most_collisions = 1U << 14U;
    /// Balls also cost time while they miss each other, so the span of a slice adapts.
    static constexpr double slice_seconds = 0.05;
    /// Short in any units. Doubling from here takes a few dozen empty slices.
    static constexpr double first_span = 0x1p-60;

    double span_ = first_span;
    double seconds_ = 0;
};

} // namespace carom::cli
