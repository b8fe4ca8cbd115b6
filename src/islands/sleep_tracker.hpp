#pragma once

#include "islands/island_tick.hpp"

namespace carom::detail {

/// The part of its spin that something slows. A ball may sleep with the rest.
template <int D> Vec3 stoppable_spin(const WorldState<D>& state, const Member<D>& member) {
    if (state.rules.full_spin) return state.slowed_spin(member.ball);
    return member.gripped ? felt_spin<D>(state.spins[member.ball]) : Vec3{};
}

enum class Rest : std::uint8_t {
    moving,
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

    /// Notes one more tick of the island. Touches only what belongs to its own balls.
    Rest note_tick(const WorldState<D>& state, const Island<D>& island, const IslandTick<D>& tick) {
        const bool falls = tick.forcing.weight > 0 && state.rules.table_gravity == 0;
        const double needed =
            tolerance::calm_ticks * std::max(falls ? tick.natural.tick / tick.length : 0, 1.0);
        const double calm_speed = squared(tolerance::calm_speed * tick.slow);
        const double memory = 2 / needed;

        double calm_for = never;
        double fastest = 0;
        double energy = 0;
        double recent_energy = 0;
        double fastest_gaining = 0;
        for (const Member<D>& member : island.members) {
            const Vec3 rim = stoppable_spin(state, member) * member.radius;
            const double speed = std::max(squared(member.velocity), squared(rim));
            Calm& calm = calms_[member.ball];
            // A ball that is being eased out of a crowd has no speed, but is not wedged.
            if (squared(member.position - calm.place) > squared(member.radius)) calm.ticks = 0;
            if (calm.ticks == 0) calm = {0, speed, member.position};
            calm.recent_speed += (speed - calm.recent_speed) * memory;
            const bool grows = state.motions.trait(member.ball).growth.rate != 0;
            calm.ticks = speed < calm_speed && !grows ? calm.ticks + 1 : 0;
            calm_for = std::min(calm_for, calm.ticks);
            fastest = std::max(fastest, speed);
            fastest_gaining = std::max(fastest_gaining, speed > calm.recent_speed ? speed : 0);
            energy += state.bodies[member.ball].mass * speed;
            recent_energy += state.bodies[member.ball].mass * calm.recent_speed;
        }
        // The rest of a pile may be dying down while one ball starts to roll off.
        if (calm_for < needed || fastest_gaining > squared(tolerance::rough_change * tick.slow))
            return Rest::moving;

        bool deep = false;
        for (const Pair<D>& pair : island.pairs) {
            if (pair.driven) return Rest::moving;
            deep = deep || excess_depth(pair) > state.rules.sleep_depth * pair.radius;
        }
        if (deep && calm_for < tolerance::wedged_calm * needed) return Rest::moving;
        const auto is_below = [&](double share) { return fastest <= squared(share * tick.slow); };
        // Floats leave a tremor, which tells from a true motion in that it dies down.
        const bool stopped =
            tick.exact ? is_below(tolerance::long_round_off) ||
                             (is_below(tolerance::exact_speed) && energy <= recent_energy)
                       : !drifts(state, island, tick) &&
                             (is_below(tolerance::still_speed) ||
                              energy < recent_energy * (tick.rough ? 1 : tolerance::losing));
        return !stopped ? Rest::moving : deep ? Rest::wedged : Rest::stopped;
    }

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

    /// Whether the island has a momentum that nothing takes from it.
    static bool drifts(const WorldState<D>& state, const Island<D>& island,
                       const IslandTick<D>& tick) {
        if (tick.grounded || state.is_table()) return false;
        Vec<D> momentum;
        double mass = 0;
        for (const Member<D>& member : island.members) {
            momentum += member.velocity * state.bodies[member.ball].mass;
            mass += state.bodies[member.ball].mass;
        }
        return length(momentum / mass) > tolerance::exact_speed * tick.slow;
    }

    std::vector<Calm> calms_;
};

} // namespace carom::detail
