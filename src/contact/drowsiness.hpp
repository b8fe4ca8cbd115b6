#pragma once

#include "contact/islands.hpp"

namespace carom::detail {

/// The part of its spin that something slows. A ball may sleep with the rest.
template <int D> Vec3 stoppable_spin(const Matter<D>& matter, const Member<D>& member) {
    const Vec3 spin = matter.spins[member.ball];
    if (matter.cloth) return {spin.x, spin.y, matter.cloth->spinning > 0 ? spin.z : 0};
    return member.gripped ? felt_spin<D>(spin) : Vec3{};
}

/// Decides when an island falls asleep.
template <int D> class Drowsiness {
public:
    void make_room(Index balls) { calms_.resize(balls); }

    /// Notes one more tick of the island, and says whether it may sleep now. Touches only what
    /// belongs to its own balls.
    bool note_tick(const Matter<D>& matter, const Island<D>& island) {
        const double threshold = matter.motions.threshold_speed;
        const double gravity = length(matter.motions.gravity);
        const double needed =
            std::max(tolerance::calm_ticks,
                     gravity > 0 ? tolerance::calm_falls * threshold / (gravity * matter.tick) : 0);

        bool grows = false;
        double calm_for = never;
        double fastest = 0;
        double energy = 0;
        double recent_energy = 0;
        for (const Member<D>& member : island.members) {
            const Vec3 rim = stoppable_spin(matter, member) * member.radius;
            const double speed = std::max(squared(member.velocity), squared(rim));
            grows = grows || matter.motions.trait(member.ball).growth.rate != 0;
            Calm& calm = calms_[member.ball];
            // A ball that is being eased out of a crowd has no speed, but is not wedged.
            if (squared(member.position - calm.place) >
                squared(tolerance::calm_travel * member.radius))
                calm.ticks = 0;
            if (calm.ticks == 0) calm = {0, speed, member.position};
            calm.recent_speed += (speed - calm.recent_speed) * (2 / needed);
            calm.ticks = speed < squared(tolerance::calm_speed * threshold) ? calm.ticks + 1 : 0;
            calm_for = std::min(calm_for, calm.ticks);
            fastest = std::max(fastest, speed);
            energy += matter.bodies[member.ball].mass * speed;
            recent_energy += matter.bodies[member.ball].mass * calm.recent_speed;
        }
        if (calm_for < needed || grows) return false;

        bool elastic = true;
        bool deep = false;
        for (const Pair<D>& pair : island.pairs) {
            if (pair.driven) return false;
            elastic =
                elastic && matter.restitution_of(pair.contact->ball, pair.contact->partner) == 1;
            deep = deep || excess_depth(pair) >
                               (matter.cloth ? tolerance::slop_on_cloth : tolerance::sleep_depth) *
                                   pair.radius;
        }
        if (deep && calm_for < tolerance::wedged_calm * needed) return false;
        return fastest < squared(tolerance::still_speed * threshold) ||
               energy < recent_energy * (elastic ? tolerance::losing : tolerance::not_gaining);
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

    std::vector<Calm> calms_;
};

} // namespace carom::detail
