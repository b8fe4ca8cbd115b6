#pragma once

#include "collision/bounce.hpp"
#include "contact/contacts.hpp"
#include "solver/linkage.hpp"

namespace carom::detail {

/// Whether an impulse on this ball or piece moves more than itself, or moves an obstacle.
template <int D> bool is_linked(const Motions<D>& motions, Index partner) {
    if (!is_ball(partner)) return motions.surfaces[partner].is_mounted;
    const std::span<const Index> own = motions.joints.of(partner);
    return std::any_of(own.begin(), own.end(),
                       [&](Index slot) { return motions.is_rigid(motions.joints[slot]); });
}

/// An impact that rods and taut ropes pass on at once, or that moves a mount. It finds what a unit
/// of impulse does to all of them, and scales that, so an elastic one keeps the energy.
template <int D> class LinkedImpact {
public:
    /// Wakes and anchors a ball, and all that rods and taut ropes link it to.
    void gather(WorldState<D>& state, Contacts<D>& contacts, Index ball);

    // Each of these five is for balls that have been gathered.
    Impact<D> hit(WorldState<D>& state, const Encounter<D>& pair, double restitution, bool kicks);
    Impact<D> snap(WorldState<D>& state, const Joint<D>& rope, double restitution);
    /// Takes from the velocities what the joints do not allow.
    void settle(WorldState<D>& state);
    /// Finds what a unit of impulse does, on `b` along `way` and on `a` against it.
    /// Returns how much faster they then part that way.
    double respond(const WorldState<D>& state, Index a, Index b, Vec<D> way, double slack);
    /// Gives them that impulse, so many times.
    void apply(WorldState<D>& state, double impulse);

    /// Lets go the ropes that have gone slack, and predicts the balls.
    void finish(WorldState<D>& state, Contacts<D>& contacts);

private:
    /// At a pair's point of touch, along `way`, until it parts by `change` more.
    struct Push {
        Vec3 way;
        double change = 0;
        double most = never;  ///< Of its impulse.
        double turning = 0;   ///< What the spins yield.
        double slack = never; ///< A rope whose ends close faster takes no part.
        bool is_unstoppable = false;
    };

    [[nodiscard]] Index place_of(Index ball) const { return is_ball(ball) ? places_[ball] : 0; }
    void load(const WorldState<D>& state, double slack = never);
    /// Returns the impulse.
    double push(WorldState<D>& state, const Encounter<D>& pair, const Push& push);
    void rub(WorldState<D>& state, const Encounter<D>& pair, Impact<D>& impact);
    /// Until none is above its `max_speed`. Slowing one alone would stretch its joints.
    void slow_together(WorldState<D>& state);

    std::vector<Index> balls_;
    std::vector<Index> joints_;
    std::vector<Index> places_; ///< For each ball of the world: from 1, or 0 if it takes no part.
    std::vector<SolverMotion> motions_;
    Linkage linkage_;
    double unit_mass_ = 1;
};

extern template class LinkedImpact<2>;
extern template class LinkedImpact<3>;

} // namespace carom::detail
