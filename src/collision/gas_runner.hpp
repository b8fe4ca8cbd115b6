#pragma once

#include "collision/parallel_window.hpp"

namespace carom::detail {

/// How the work of threads has fared.
struct WindowCounts {
    std::uint64_t kept = 0;
    std::uint64_t taken_back = 0;
};

/// Carries out the plain collisions of a gas in a loop of its own, on several threads if it may.
template <int D> class GasRunner {
public:
    /// Does up to `most` collisions that are due by `limit`, and stops at any that is not
    /// plain. Otherwise the world must then go on towards `limit`, unless it did `most`.
    GasProgress run(WorldState<D>& state, double limit, std::uint64_t most);
    /// Whether it stopped at an event. That has left the queue, so the caller must take it next.
    [[nodiscard]] bool has_stopped() const { return other_.has_value(); }
    /// That event, or else `Scheduler::next`.
    [[gnu::flatten]] std::optional<Hit> next(WorldState<D>& state, double limit);

    [[nodiscard]] const WindowCounts& windows() const { return windows_; }

private:
    /// False if there is nothing more that it can do by `limit`.
    [[gnu::flatten, gnu::noinline]] bool run_alone(WorldState<D>& state, double limit,
                                                   std::uint64_t most, GasProgress& progress);
    /// Returns the time up to which one thread must go on.
    double run_together(WorldState<D>& state, double limit, std::uint64_t most,
                        GasProgress& progress);

    Scratch<ParallelWindow<D>> window_;
    std::optional<Hit> other_;
    WindowCounts windows_;
    double pause_ = 1; ///< In windows: how long threads are left out after they have clashed.
};

extern template class GasRunner<2>;
extern template class GasRunner<3>;

} // namespace carom::detail
