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

template <int D> double lossiness(const WorldState<D>& state, Index ball, Index partner) {
    return lossiness(state.restitution_of(ball, partner), state.friction_of(ball, partner));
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

/// What sets the scales of some balls.
struct Forcing {
    double radius = never;           ///< The smallest.
    double weight = 0;               ///< The strongest acceleration by gravity and other forces.
    double turning_acceleration = 0; ///< The same by a surface that curves or turns.
    double pace = 0;             ///< A typical speed, which counts only where nothing has weight.
    bool eases = false;          ///< Whether there is an overlap to ease.
    double longest_tick = never; ///< That its mechanisms allow.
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
    const Vec<D> carried =
        mover.turns ? surfaces.velocity_at(surface, position, now) : mover.velocity;
    const double speed = length(velocity - carried);
    const double bent = length(surfaces.bent_part(surface, position, velocity - carried, now));
    // A ball that all but fills a bowl would otherwise turn too far in a tick.
    return curvature * std::max(curvature * radius, 1.0) * squared(bent) +
           length(mover.shape_spin()) * (2 * speed + length(carried - mover.velocity));
}

template <int D> Forcing forcing_of(const WorldState<D>& state, Index ball) {
    const double weight = state.weight_of(ball);
    return {.radius = state.motions.radius(ball, state.clock.now),
            .weight = weight,
            .pace = weight > 0 ? 0 : length(state.motions.velocity(ball, state.clock.now)),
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

} // namespace carom::detail
