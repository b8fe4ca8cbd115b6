#pragma once

#include "islands/crush_watch.hpp"
#include "islands/sleep_tracker.hpp"

#include <memory>

namespace carom::detail {

/// Solves the lasting contacts, and gives their balls new paths.
template <int D> class Ticker {
public:
    /// Of the group that is due. Like the next, it returns how many balls it visited.
    std::size_t tick(WorldState<D>& state, Contacts<D>& contacts);
    /// Between ticks: ends a storm of collisions by solving its islands at once.
    std::size_t solve_storm(WorldState<D>& state, Contacts<D>& contacts, Index group);
    void forget(Index ball) { sleep_tracker_.reset(ball); }
    /// The pairs that the last of those two found crushed.
    [[nodiscard]] const std::vector<Crush>& crushed() const { return crushed_; }

    void persist(auto& io) { io(sleep_tracker_); }

private:
    struct Workspace;

    Workspace& workspace();
    /// Finds the island's scales, and sends it to the group that suits them.
    IslandTick<D> plan(WorldState<D>& state, TickGroups<D>& groups, const Island<D>& island,
                       Index group);
    void solve_islands(WorldState<D>& state, const Sleepers<D>& sleepers);
    /// Returns the tick that the island now needs.
    double absorb_storm(WorldState<D>& state, const Island<D>& island, double length);
    /// Acts on what the solve of an island has found, and gives its members their paths.
    void conclude(WorldState<D>& state, Contacts<D>& contacts, std::size_t index, Index group);
    /// For the members that are marked asleep.
    void fall_asleep(WorldState<D>& state, Contacts<D>& contacts, const Island<D>& island,
                     const IslandTick<D>& tick);
    void wake_props(WorldState<D>& state, Contacts<D>& contacts, const Island<D>& island,
                    double overload);
    void launch(WorldState<D>& state, const Member<D>& member);
    std::size_t predict_launched(WorldState<D>& state, double until);

    /// Made by the first tick. It has one owner, which need not know how to delete it.
    Scratch<std::shared_ptr<Workspace>> workspace_;
    SleepTracker<D> sleep_tracker_;
    std::vector<Index> launched_;
    std::vector<Crush> crushed_;
};

extern template class Ticker<2>;
extern template class Ticker<3>;

} // namespace carom::detail
