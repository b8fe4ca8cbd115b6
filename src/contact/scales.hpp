// The tick and the threshold speed of a pair or an island follow from its own size and from what
// acts on it now. So a scene behaves alike in metres and in pixels, whatever lies far away.
#pragma once

#include "contact/mechanism_scales.hpp"

namespace carom::detail {

/// The share of a bounce that counts as lost, up to 1. A pair stops bouncing by itself within a few
/// dozen ticks once it is slower than this share of the threshold speed.
inline double lossiness(double restitution, double friction = 0) {
    return std::min(tolerance::loss_weight * (1 - restitution) + friction, 1.0);
}

/// The friction that counts as a loss. A grip that reverses all of the slip loses nothing, and with
/// much friction few hits slide.
template <int D> double rubbing_of(const WorldState<D>& state, Index ball, Index partner) {
    const double friction = state.friction_of(ball, partner);
    if (!state.has_tangential || friction <= 1) return friction;
    return std::max(lossiness(state.tangential_of(ball, partner)), 1 / friction);
}

template <int D> double lossiness(const WorldState<D>& state, Index ball, Index partner) {
    return lossiness(state.restitution_of(ball, partner), rubbing_of(state, ball, partner));
}

/// The share of the threshold speed below which a free pair may enter a contact. A speed that is
/// set holds for every pair. On cloth the threshold is too low to matter.
template <int D> double contact_share(const WorldState<D>& state, double restitution) {
    return state.rest.speed || state.rules.avoids_contacts ? 1 : lossiness(restitution);
}

/// The same for the bounces that a pair in contact leaves to the solver.
template <int D> double absorbed_share(const WorldState<D>& state, double restitution) {
    return std::max(contact_share(state, restitution), tolerance::least_absorbed);
}

/// Whether a surface is so hot that a ball can't lie on it, under this acceleration.
template <int D>
bool throws_off(const WorldState<D>& state, Index ball, Index surface, double pressed) {
    const Motions<D>& motions = state.motions;
    const double speed = state.thermal_speed_off(ball, surface);
    return squared(speed) > 2 * pressed * tolerance::slop * motions.paths[ball].radius &&
           speed > (state.bodies[ball].ticks ? motions.thresholds[ball] : 0);
}

/// What sets the scales of some balls.
struct Forcing {
    double radius = never;           ///< The smallest.
    double weight = 0;               ///< The strongest acceleration by gravity and other forces.
    double turning_acceleration = 0; ///< The same by a surface that curves or turns.
    double pace = 0;             ///< A typical speed, which counts only where nothing has weight.
    bool eases = false;          ///< Whether there is an overlap to ease.
    double longest_tick = never; ///< That its mechanisms allow.
    double frequency = 0;        ///< Of the quickest shaking, in radians.
};

struct Scale {
    double tick = 0;
    double slow = 0; ///< The threshold speed.
};

/// Whatever `rest` says.
template <int D> Scale natural_scale(const WorldState<D>& state, const Forcing& forcing) {
    const double radius = forcing.radius;
    const double fall = std::sqrt(std::max(forcing.weight, forcing.turning_acceleration) * radius);
    Scale scale{fall > 0 ? tolerance::tick_under_gravity * radius / fall : never,
                tolerance::threshold_under_gravity * fall};
    if (state.rules.avoids_contacts) {
        scale.slow = std::max(tolerance::threshold_on_cloth * fall,
                              tolerance::threshold_under_gravity *
                                  std::sqrt(forcing.turning_acceleration * radius));
    } else if (forcing.weight == 0) {
        double pace = std::max(forcing.pace, std::sqrt(state.ambient.deceleration * radius));
        if (pace == 0 || forcing.eases) pace = std::max(pace, tolerance::idle_pace * radius);
        scale.tick = std::min(scale.tick, tolerance::tick_without_gravity * radius / pace);
        scale.slow = std::max(scale.slow, tolerance::threshold_without_gravity * pace);
    }
    // Shaking throws balls far less than a radius, and its bounces are as much slower.
    if (const double turn = scale.tick * forcing.frequency / tolerance::shake_turn; turn > 1)
        scale = {scale.tick / turn, scale.slow / turn};
    const auto in_range = [](double value) {
        return std::clamp(value, 1 / tolerance::largest_rest, tolerance::largest_rest);
    };
    return {in_range(scale.tick), in_range(scale.slow)};
}

template <int D>
Scale with_settings(const WorldState<D>& state, Scale natural, double longest_tick) {
    const double tick = std::min(natural.tick, std::max(longest_tick, finest_tick(natural.tick)));
    return {state.rest.tick.value_or(tick), state.rest.speed.value_or(natural.slow)};
}

template <int D> Scale scale_of(const WorldState<D>& state, const Forcing& forcing) {
    return with_settings(state, natural_scale(state, forcing), forcing.longest_tick);
}

/// A bound on the acceleration with which a surface bends the path of a ball that keeps to it.
template <int D>
double turning_acceleration_of(const Surfaces<D>& surfaces, Index surface, Vec<D> position,
                               Vec<D> velocity, double radius, double curvature, double now) {
    if (curvature == 0 && !surfaces[surface].moves) return 0;
    const RigidMotion<D>& mover = surfaces.mover_of(surfaces[surface].owner);
    const Vec<D> travel = mover.pivot_velocity(now);
    const Vec<D> carried = mover.turns ? surfaces.velocity_at(surface, position, now) : travel;
    const double speed = length(velocity - carried);
    const double bent = length(surfaces.bent_part(surface, position, velocity - carried, now));
    // A ball that all but fills a bowl would otherwise turn too far in a tick.
    return curvature * std::max(curvature * radius, 1.0) * squared(bent) +
           length(mover.shape_spin()) * (2 * speed + length(carried - travel)) +
           mover.shaking.most_acceleration();
}

template <int D> Forcing forcing_of(const WorldState<D>& state, Index ball) {
    const double weight = state.weight_of(ball);
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    const double radius = motions.radius(ball, now);
    return {.radius = radius,
            .weight = weight,
            .pace = weight > 0 ? 0
                               : state.pace_of(motions.position(ball, now),
                                               motions.velocity(ball, now), radius),
            .longest_tick = state.is_forced(ball) || state.motions.trait(ball).jointed
                                ? longest_tick_of(state, ball)
                                : never};
}

template <int D>
Forcing forcing_of(const WorldState<D>& state, Index ball, Index partner, const Touch<D>& touch) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    Forcing forcing = forcing_of(state, ball);
    if (is_ball(partner)) {
        const Forcing other = forcing_of(state, partner);
        forcing.radius = std::min(forcing.radius, other.radius);
        forcing.weight = std::max(forcing.weight, other.weight);
        forcing.pace = std::max(forcing.pace, other.pace);
        forcing.longest_tick = std::min(forcing.longest_tick, other.longest_tick);
    } else if (touch.curvature != 0 || motions.surfaces[partner].moves) {
        const Vec<D> position = motions.position(ball, now);
        forcing.turning_acceleration = turning_acceleration_of(
            motions.surfaces, partner, position, motions.velocity(ball, now), forcing.radius,
            touch.curvature, now);
        forcing.frequency = motions.surfaces.shaking_of(partner).frequency;
        forcing.pace =
            std::max(forcing.pace, length(motions.surfaces.velocity_at(partner, position, now)));
    }
    if (!is_ball(partner)) {
        forcing.longest_tick = std::min(forcing.longest_tick, longest_tick_on(state, partner));
        if (state.may_force())
            forcing.longest_tick = std::min(forcing.longest_tick, longest_damped_tick(state, ball));
    }
    forcing.pace = std::max(forcing.pace, motions.growth_rate(ball, partner));
    return forcing;
}

/// Whether a pair closes or parts so slowly that a lasting contact takes from it no more than its
/// bounces would.
template <int D>
bool is_settled(const WorldState<D>& state, Index ball, Index partner, const Touch<D>& touch) {
    const double restitution = state.restitution_of(ball, partner);
    const double share = restitution == 1 ? 0 : contact_share(state, restitution);
    const Forcing forcing = forcing_of(state, ball, partner, touch);
    return std::abs(state.motions.closing_speed(ball, partner, touch.normal, state.clock.now)) <=
           scale_of(state, forcing).slow * std::max(share, tolerance::still_speed);
}

} // namespace carom::detail
