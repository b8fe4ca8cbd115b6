// How short a tick must be to follow joints, mounts and forces.
#pragma once

#include "state/world_state.hpp"

namespace carom::detail {

/// The force of the ball's joints for a unit of its way. In a tick of this length, damping is as
/// stiff.
template <int D> double stiffness_on(const WorldState<D>& state, Index ball, double tick) {
    double sum = 0;
    for (const Index slot : state.motions.joints.of(ball)) {
        const Joint<D>& joint = state.motions.joints[slot];
        if (!state.motions.is_active(joint)) continue;
        sum += joint.is_spring() ? joint.given.stiffness + 2 * joint.given.damping / tick
                                 : std::abs(joint.tension) / joint.length();
    }
    return sum;
}

/// The inverse of the tick that a joint needs.
template <int D> double tick_rate_of(const WorldState<D>& state, const Joint<D>& joint) {
    const Motions<D>& motions = state.motions;
    const double yield = 1 / state.bodies[joint.a()].mass +
                         (joint.b() == no_index ? 0 : 1 / state.bodies[joint.b()].mass);
    if (joint.is_spring()) {
        return std::max(std::sqrt(joint.given.stiffness * yield) / state.step_turn(),
                        joint.given.damping * yield / tolerance::widest_turn);
    }
    // Its swing counts by its share of the way travelled, which is small for a link of a chain.
    const double across = motions.span_of(joint, state.clock.now).across();
    const double speed = std::max(across, length(motions.velocity(joint.a(), state.clock.now)));
    const double turning = across / joint.length();
    const double swing = across > 0 ? squared(turning) * across / speed : 0;
    const double falling =
        joint.b() == no_index ? length(state.pull_of(joint.a())) / joint.length() : 0;
    return std::max(std::sqrt(std::max(swing, falling)) / state.step_turn(),
                    turning / tolerance::widest_turn);
}

/// For a ball that is forced or jointed.
template <int D> [[gnu::noinline]] double longest_tick_of(const WorldState<D>& state, Index ball) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    double rate = 0;
    if (const Forces<D> forces = state.forces_of(ball); forces.steering != nullptr) {
        rate = 1 / (2 * tolerance::widest_turn * forces.steering->given.lag);
    } else if (!forces.attractors.empty()) {
        rate = std::sqrt(forces.rates(motions.position(ball, now), {}, now).stiffness) /
               state.step_turn();
    }
    for (const Index slot : motions.joints.of(ball)) {
        if (motions.is_active(motions.joints[slot]))
            rate = std::max(rate, tick_rate_of(state, motions.joints[slot]));
    }
    rate = std::max(rate, std::sqrt(stiffness_on(state, ball, never) /
                                    (tolerance::stiff_tick * state.bodies[ball].mass)));
    return rate > 0 ? 1 / rate : never;
}

/// What drag and deceleration need, by the jerk that they cause. It is for a ball that touches no
/// other: the path of one in a pile is far rougher than that anyway.
template <int D>
[[gnu::noinline]] double longest_damped_tick(const WorldState<D>& state, Index ball) {
    const Motions<D>& motions = state.motions;
    const Vec<D> velocity = motions.velocity(ball, state.clock.now);
    if (!state.is_forced(ball) || velocity == Vec<D>{} ||
        std::any_of(motions.partners[ball].begin(), motions.partners[ball].end(), is_ball))
        return never;
    const Forces<D> forces = state.forces_of(ball);
    const double damping = std::max(forces.drag_rate(velocity), state.angular_drag_of(ball));
    double rate = damping;
    if (state.is_steady(ball)) {
        const Vec<D> acceleration = state.trends[ball].acceleration;
        const double speed = length(velocity);
        // A ball that has less than its radius to go adds little to the way travelled.
        const double turning = length(cross(in_space(acceleration), in_space(velocity))) / speed /
                               (squared(speed) + forces.deceleration * forces.radius);
        rate = std::sqrt(damping * std::min(damping, length(acceleration) / speed) +
                         forces.deceleration * turning);
    }
    return rate > 0 ? state.step_turn() / rate : never;
}

template <int D> double longest_tick_on(const WorldState<D>& state, Index piece) {
    const Surface<D>& surface = state.motions.surfaces[piece];
    if (!surface.is_mounted) return never;
    const double frequency = state.mounts[surface.owner].frequency();
    return frequency > 0 ? state.step_turn() / frequency : never;
}

/// No mechanism takes a shorter tick than this, in an island that would otherwise take `natural`.
inline double finest_tick(double natural = never) {
    return tolerance::finest_tick *
           std::min(natural, tolerance::finest_tick * tolerance::tick_without_gravity /
                                 tolerance::idle_pace);
}

} // namespace carom::detail
