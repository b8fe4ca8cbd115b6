#pragma once

#include "islands/island_tick.hpp"

namespace carom::detail {

/// The part of its spin that something slows. A ball may sleep with the rest.
template <int D> Vec3 stoppable_spin(const WorldState<D>& state, const Member<D>& member) {
    if (state.rules.full_spin) return state.slowed_spin(member.ball);
    if (state.has_twists && state.twist_of(member.ball).acts()) return state.spins[member.ball];
    return member.gripped ? felt_spin<D>(state.spins[member.ball]) : Vec3{};
}

enum class Rest : std::uint8_t {
    moving,
    partly, ///< The members that are marked asleep have stopped.
    stopped,
    wedged, ///< It has stopped, with overlaps that no shift removes.
};

/// Decides when an island has stopped. Being slow is not enough: so is a glide, a ball at the top
/// of its way, and a heavy one that a light one has begun to push.
template <int D> class SleepTracker {
public:
    void make_room(Index balls) { calms_.resize(balls); }

    /// Whether it is within a few ticks of being asked to sleep.
    [[nodiscard]] bool is_calm(const Island<D>& island) const {
        return std::all_of(island.members.begin(), island.members.end(),
                           [&](const Member<D>& member) {
                               return calms_[member.ball].ticks > tolerance::calm_ticks - 8;
                           });
    }

    /// Notes one more tick of the island. Touches only what belongs to its own balls. Where its
    /// props may be what keeps it from resting, it stirs them.
    Rest note_tick(const WorldState<D>& state, const Island<D>& island, IslandTick<D>& tick,
                   Team team);

    void reset(Index ball) {
        if (ball < calms_.size()) calms_[ball] = {};
    }

    void persist(auto& io) { io(calms_); }

private:
    struct Calm {
        double ticks = 0;
        double recent_speed = 0; ///< A running mean of the squared speed.
        Vec<D> place{};          ///< Where the calm began.

        void persist(auto& io) { io(ticks, recent_speed, place); }
    };

    struct Tally;

    Tally note_balls(const WorldState<D>& state, const Island<D>& island, const IslandTick<D>& tick,
                     IndexRange range);
    /// For an island that moves. Returns whether it has marked a part that can sleep all the same.
    bool find_still_part(const WorldState<D>& state, const Island<D>& island,
                         const IslandTick<D>& tick) const;

    std::vector<Calm> calms_;
};

extern template class SleepTracker<2>;
extern template class SleepTracker<3>;

} // namespace carom::detail
