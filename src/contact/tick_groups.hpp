#pragma once

#include "contact/contact.hpp"
#include "state/world_state.hpp"

namespace carom::detail {

/// Awake islands that need much the same tick, and take it together.
template <int D> struct TickGroup {
    double tick = 0; ///< Zero while the slot is free.
    double next = never;
    std::uint64_t size = 0; ///< Its contacts at its last tick, and those that have woken since.
    double storm_collisions = 0;   ///< Since its last solve.
    std::vector<Contact<D>> awake; ///< In the order of their keys.
    std::vector<Contact<D>> fresh; ///< Not yet merged into `awake`.
    /// Keys of contacts that are gone, but still in those two. Finding each at once would take
    /// long.
    std::vector<std::uint64_t> dropped;
    std::vector<Index> loose; ///< Balls that the tick must visit although they may have no contact.
    bool has_strays = false;  ///< Some of its balls have gone to other groups.

    [[nodiscard]] std::size_t count() const { return awake.size() + fresh.size() - dropped.size(); }
};

/// Of a contact that is awake: one of its balls that is.
template <int D> Index awake_end(const WorldState<D>& state, const Contact<D>& contact) {
    return state.bodies[contact.ball].ticks || !is_ball(contact.partner) ? contact.ball
                                                                         : contact.partner;
}

/// The awake contacts, and when each is next solved. `Step::home` names a ball's group.
template <int D> class TickGroups {
public:
    TickGroup<D>& operator[](Index group) { return groups_[group]; }
    const TickGroup<D>& operator[](Index group) const { return groups_[group]; }

    [[nodiscard]] double next_tick() const { return next_tick_; }
    /// The group whose tick is next.
    [[nodiscard]] Index due() const;
    /// Plans its next tick, or ends a group that has nothing left to do.
    void plan_next(const WorldState<D>& state, Index group);
    /// Brings a tick forward to `time`, if that is sooner. Its balls' steps are for the caller.
    void hasten(Index group, double time);
    void shift_clock(double by);

    [[nodiscard]] bool is_fine_enough(const WorldState<D>& state, Index group, double tick) const {
        return groups_[group].tick <= (state.rest.tick ? 1 : tolerance::tick_above) * tick;
    }
    /// The busiest group that suits an island that needs `tick`, or else a new one.
    Index group_for(const WorldState<D>& state, double tick);
    /// A new group, whose first tick is at this instant.
    Index due_now(const WorldState<D>& state, double tick) { return add(tick, state.clock.now); }
    /// The same, unless there is one already.
    Index due_now_or_new(const WorldState<D>& state, double tick) {
        return next_tick_ <= state.clock.now ? due() : due_now(state, tick);
    }

    /// Takes the contacts of balls that have changed their group to the new one.
    void gather_strays(const WorldState<D>& state);
    std::vector<Contact<D>>& sorted(Index group);

    template <class Io> void persist(Io& io, WorldState<D>& state);
    [[nodiscard]] std::span<const TickGroup<D>> all() const { return groups_; }

private:
    Index add(double tick, double next);
    void find_next_tick();

    std::vector<TickGroup<D>> groups_;
    double next_tick_ = never;
};

extern template class TickGroups<2>;
extern template class TickGroups<3>;

} // namespace carom::detail
