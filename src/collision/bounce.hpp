// Carries out impacts on the balls of a world, with the model that suits the pair.
#pragma once

#include "models/cushion.hpp"
#include "state/world_state.hpp"

namespace carom::detail {

/// A pair that touches now.
template <int D> struct Encounter {
    Index ball = 0;
    Index partner = 0;
    Vec<D> separation{}; ///< To the other centre, or the unit normal of a surface.
    Vec<D>
        drift{}; ///< The velocity of a surface where it is touched, or what shear adds to a ball's.
    Vec<D> growth_rate{}; ///< What growth adds to the ball's velocity, as the partner feels it.

    [[nodiscard]] Vec<D> normal() const {
        return is_ball(partner) ? touch_between(separation, 0).normal : separation;
    }
};

template <int D>
Encounter<D> encounter_of(const Motions<D>& motions, Index ball, Index partner, Vec<D> separation,
                          double now) {
    Encounter<D> encounter{ball, partner, separation};
    if (!is_ball(partner) && motions.surfaces[partner].moves) {
        const Vec<D> point = motions.position(ball, now) + separation * motions.radius(ball, now);
        encounter.drift = motions.surfaces.velocity_at(partner, point, now) +
                          motions.surfaces.drag_at(partner, separation, now);
    }
    if (motions.space.shears() && is_ball(partner))
        encounter.drift = motions.drift_of(ball, partner, now);
    if (const double rate = motions.growth_rate(ball, partner); rate != 0) {
        encounter.growth_rate = encounter.normal() * rate;
    }
    return encounter;
}

/// Zero unless it is above round-off.
template <int D> double closing_speed(const WorldState<D>& state, const Encounter<D>& encounter) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    const Vec<D> own =
        motions.velocity(encounter.ball, now) + (encounter.growth_rate - encounter.drift);
    const Vec<D> other =
        is_ball(encounter.partner) ? motions.velocity(encounter.partner, now) : Vec<D>{};
    return approaching(encounter.separation, own, other) ? dot(own - other, encounter.normal()) : 0;
}

/// The two sides of an encounter as friction sees them. The balls must be anchored at the present.
template <int D> class FrictionPair {
public:
    FrictionPair(WorldState<D>& state, const Encounter<D>& encounter)
        : state_(&state), encounter_(&encounter), a_(side_of(encounter.ball)),
          b_(is_ball(encounter.partner) ? side_of(encounter.partner)
                                        : FrictionSide{in_space(encounter.drift)}) {}

    static bool is_felt(const WorldState<D>& state, const Encounter<D>& encounter) {
        return throws(state, encounter) || state.friction_of(encounter.ball, encounter.partner) > 0;
    }

    /// The impulse on the ball. It does at most `share` of what a grip would.
    [[nodiscard]] Vec3 impulse(const Impact<D>& impact, double share = 1) const {
        FrictionSide other = b_;
        if (state_->motions.space.shears()) other.velocity += in_space(encounter_->drift);
        const Vec3 slip = slip_between(in_space(impact.normal), a_, other);
        const double coefficient =
            throws(*state_, *encounter_) ? throw_friction(length(slip)) : friction();
        return grip(slip, coefficient * impact.impulse, share * grip_share(), a_, b_);
    }

    void apply(Impact<D>& impact, Vec3 on_ball) {
        rub(in_space(impact.normal), on_ball, a_, b_);
        impact.grip = from_space<D>(-on_ball);
        store(encounter_->ball, a_);
        if (is_ball(encounter_->partner)) store(encounter_->partner, b_);
    }

    /// The whole impact, along the normal too.
    void hit_cushion(double height, double restitution) {
        const Vec3 frame = in_space(encounter_->drift - encounter_->growth_rate);
        a_.velocity -= frame;
        bounce_off_cushion(in_space(encounter_->separation), height, restitution, friction(),
                           grip_share() - 1, a_);
        a_.velocity += frame;
        store(encounter_->ball, a_);
    }

private:
    static bool throws(const WorldState<D>& state, const Encounter<D>& encounter) {
        return state.rules.ball_throw && is_ball(encounter.partner);
    }
    [[nodiscard]] double friction() const {
        return state_->friction_of(encounter_->ball, encounter_->partner);
    }
    [[nodiscard]] double grip_share() const {
        return state_->grip_share(encounter_->ball, encounter_->partner);
    }
    [[nodiscard]] Vec3 felt(Vec3 spin) const {
        return state_->rules.full_spin ? spin : felt_spin<D>(spin);
    }

    [[nodiscard]] FrictionSide side_of(Index ball) const {
        const Path<D>& path = state_->motions.paths[ball];
        const Body& body = state_->bodies[ball];
        return {in_space(path.velocity), felt(state_->spins[ball]),
                state_->motions.radius(ball, path.time), 1 / body.mass, body.inertia};
    }
    void store(Index ball, const FrictionSide& side) {
        state_->turn_to_now(ball);
        state_->motions.paths[ball].velocity = from_space<D>(side.velocity);
        Vec3& spin = state_->spins[ball];
        spin = (spin - felt(spin)) + side.spin;
    }

    WorldState<D>* state_;
    const Encounter<D>* encounter_;
    FrictionSide a_;
    FrictionSide b_;
};

template <int D>
[[gnu::noinline]] void apply_friction(WorldState<D>& state, const Encounter<D>& encounter,
                                      Impact<D>& impact) {
    FrictionPair<D> sides(state, encounter);
    sides.apply(impact, sides.impulse(impact));
}

template <int D>
[[gnu::noinline]] Impact<D> hit_cushion(WorldState<D>& state, const Encounter<D>& encounter,
                                        double height, double restitution) {
    Impact<D> impact{encounter.separation, closing_speed(state, encounter)};
    if (impact.closing_speed == 0) return impact;
    const Vec<D>& velocity = state.motions.paths[encounter.ball].velocity;
    const Vec<D> before = velocity;
    FrictionPair<D>(state, encounter).hit_cushion(height, restitution);
    impact.impulse = std::max(dot(before - velocity, impact.normal), impact.closing_speed) *
                     state.bodies[encounter.ball].mass;
    impact.grip =
        (before - velocity) * state.bodies[encounter.ball].mass - impact.normal * impact.impulse;
    return impact;
}

/// Changes the velocities and spins of a pair whose balls are anchored at the present.
template <int D>
Impact<D> bounce(WorldState<D>& state, const Encounter<D>& encounter, double restitution) {
    const bool two_balls = is_ball(encounter.partner);
    if (!two_balls && state.rules.cushion_height != 1) {
        return hit_cushion(state, encounter, state.rules.cushion_height, restitution);
    }
    Vec<D>& velocity = state.motions.paths[encounter.ball].velocity;
    const double mass = state.bodies[encounter.ball].mass;
    const Vec<D> frame = encounter.drift - encounter.growth_rate;
    Vec<D> own = velocity - frame;
    Impact<D> impact = two_balls
                           ? collide(encounter.separation, own, mass,
                                     state.motions.paths[encounter.partner].velocity,
                                     state.bodies[encounter.partner].mass, restitution)
                           : collide_with_surface(encounter.separation, own, mass, restitution);
    if (impact.impulse == 0) return impact;
    velocity = own + frame;
    if (FrictionPair<D>::is_felt(state, encounter)) apply_friction(state, encounter, impact);
    return impact;
}

/// The speed that a bumper adds to a ball that is already `leaving` it so fast.
inline double added_by_kick(double kick, double leaving) {
    return std::clamp(tolerance::kick_ceiling * kick - leaving, 0.0, kick);
}

/// After a bounce: what a bumper adds, or `share` of it.
template <int D>
void add_kick(WorldState<D>& state, const Encounter<D>& encounter, Impact<D>& impact,
              double share = 1) {
    if (is_ball(encounter.partner) || impact.impulse == 0) return;
    const double kick = state.motions.surfaces[encounter.partner].kick;
    if (kick == 0) return;
    Vec<D>& velocity = state.motions.paths[encounter.ball].velocity;
    const double leaving = dot(encounter.drift - velocity, impact.normal);
    const double added = share * added_by_kick(kick, leaving);
    velocity -= impact.normal * added;
    impact.impulse += added * state.bodies[encounter.ball].mass;
}

} // namespace carom::detail
