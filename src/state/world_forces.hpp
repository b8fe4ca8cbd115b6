// What `WorldState` knows of the forces on its balls. Only world_state.cpp includes this.
#pragma once

#include "state/world_state.hpp"

namespace carom::detail {

/// A ball at the edge of a zone, and how each side pushes it towards the other.
template <int D> struct ZoneEdge {
    Touch<D> touch;
    double drift = 0; ///< Of the ball over the edge, along the touch's normal.
    Forces<D> own;
    Forces<D> other;
    double own_push = 0;
    double other_push = 0;

    ZoneEdge(const WorldState<D>& state, Index ball, Index zone)
        : own(state.forces_in_zones(ball)), other(state.forces_in_zones(ball, zone)) {
        const Sensors<D>& sensors = state.motions.sensors;
        const double now = state.clock.now;
        const Vec<D> position = state.motions.position(ball, now);
        const Vec<D> velocity = state.motions.velocity(ball, now);
        touch = sensors.zones.touch(zone, position, 0, now);
        drift = dot(velocity - sensors.zones.velocity_at(zone, position, now), touch.normal);
        const Vec<D> across = sensors.holds(zone, ball) ? -touch.normal : touch.normal;
        own_push = dot(own.pull(position, velocity, now), across);
        other_push = -dot(other.pull(position, velocity, now), across);
    }

    [[nodiscard]] bool holds() const { return own_push > 0 && other_push > 0; }

    /// It spends so much of its time on each side that the two pushes cancel.
    [[nodiscard]] Forces<D> blended() const {
        const double share = own_push / (own_push + other_push);
        const auto blend = [share](auto a, auto b) { return a + (b - a) * share; };
        Forces<D> mean = own;
        mean.constant = blend(own.constant, other.constant);
        mean.drag = blend(own.drag, other.drag);
        mean.quadratic_drag = blend(own.quadratic_drag, other.quadratic_drag);
        mean.deceleration = blend(own.deceleration, other.deceleration);
        if (const double drags = mean.drag + mean.quadratic_drag; drags > 0) {
            mean.wind = blend(own.wind * (own.drag + own.quadratic_drag),
                              other.wind * (other.drag + other.quadratic_drag)) /
                        drags;
        }
        mean.level = touch.normal;
        return mean;
    }
};

template <int D> void apply_zone(const ZoneDef<D>& zone, Vec<D>& gravity, Forces<D>& forces) {
    gravity = zone.gravity.value_or(gravity);
    forces.drag = zone.drag.value_or(forces.drag);
    forces.quadratic_drag = zone.quadratic_drag.value_or(forces.quadratic_drag);
    forces.wind = zone.wind.value_or(forces.wind);
    forces.deceleration = zone.deceleration.value_or(forces.deceleration);
}

template <int D> double WorldState<D>::falloff_of(Index ball, Index partner) const {
    const OwnValue other =
        is_ball(partner) ? drive(partner).falloff : motions.surfaces[partner].falloff;
    const double own = higher_of(drive(ball).falloff, other, ambient.falloff);
    return materials.pairs().empty() ? own
                                     : pair_of(ball, partner).restitution_falloff.value_or(own);
}

template <int D> double WorldState<D>::tangential_of(Index ball, Index partner) const {
    const OwnValue other =
        is_ball(partner) ? drive(partner).tangential : motions.surfaces[partner].tangential;
    const double own = lower_of(drive(ball).tangential, other, ambient.tangential);
    return materials.pairs().empty() ? own
                                     : pair_of(ball, partner).tangential_restitution.value_or(own);
}

template <int D> void WorldState<D>::set_drive(Index ball, const Drive<D>& drive) {
    if (ball >= drives.size() && drive != Drive<D>{}) drives.resize(ball + 1);
    if (ball < drives.size()) drives[ball] = drive;
    has_twists = has_twists || drive.torque != Vec3{} || drive.angular_drag.value_or(0) > 0;
    has_falloff = has_falloff || drive.falloff.value_or(0) > 0;
    has_tangential = has_tangential || drive.tangential.value_or(0) > 0;
    mark(ball);
}

template <int D> void WorldState<D>::mark(Index ball) {
    const Sensors<D>& sensors = motions.sensors;
    const std::span<const Index> around = sensors.around(ball);
    const bool forced = drive(ball) != Drive<D>{} || motions.trait(ball).afloat_on != no_index ||
                        std::any_of(around.begin(), around.end(),
                                    [&](Index zone) { return sensors.zones[zone].has_forces; });
    const bool jointed = !motions.joints.of(ball).empty();
    if ((forced || is_all_forced) && ball >= curves.size()) curves.resize(ball + 1);
    if (has_twists && ball >= attitudes.size()) set_orientation(ball, {});
    if (!forced && !jointed && motions.traits.empty()) return;
    make_general();
    motions.traits.resize(motions.size());
    motions.traits[ball].forced = forced;
    motions.traits[ball].jointed = jointed;
}

template <int D> Forces<D> WorldState<D>::forces_in_zones(Index ball, Index crossed) const {
    const Trait& trait = motions.trait(ball);
    Forces<D> forces{motions.gravity * trait.gravity_scale,
                     ambient.drag,
                     ambient.quadratic_drag,
                     ambient.wind,
                     ambient.deceleration,
                     never,
                     motions.radius(ball, clock.now),
                     ambient.attractors,
                     &motions.space};
    if (!trait.forced && crossed == no_index) return forces;
    const Drive<D>& own = drive(ball);
    forces.drag = own.drag.value_or(forces.drag);
    forces.quadratic_drag = own.quadratic_drag.value_or(forces.quadratic_drag);
    forces.deceleration = own.deceleration.value_or(forces.deceleration);
    forces.max_speed = own.max_speed;
    if (own.steering && own.steering->given.max_force > 0) {
        forces.steering = &*own.steering;
        forces.strongest_steering = own.steering->given.max_force / bodies[ball].mass;
    }

    // The zones in the order of their obstacles. A ball is in few.
    const Sensors<D>& sensors = motions.sensors;
    Vec<D> gravity = motions.gravity;
    for (Index from = 0;;) {
        Index next = no_index;
        const auto offer = [&](Index zone) {
            const Surface<D>& piece = sensors.zones[zone];
            if (piece.has_forces && piece.owner >= from) next = std::min(next, piece.owner);
        };
        for (const Index zone : sensors.around(ball)) {
            if (zone != crossed) offer(zone);
        }
        if (crossed != no_index && !sensors.holds(crossed, ball)) offer(crossed);
        if (next == no_index) break;
        apply_zone(sensors.forces[next], gravity, forces);
        from = next + 1;
    }
    forces.constant = gravity * trait.gravity_scale + own.force / bodies[ball].mass;
    return forces;
}

template <int D> Forces<D> WorldState<D>::forces_of(Index ball) const {
    const Index zone = motions.trait(ball).afloat_on;
    if (zone == no_index) return forces_in_zones(ball);
    const ZoneEdge<D> edge(*this, ball, zone);
    return edge.holds() ? edge.blended() : edge.own;
}

template <int D> bool WorldState<D>::floats_on(Index ball, Index zone) const {
    if (!motions.sensors.zones[zone].has_forces || !motions.may_meet(ball, zone)) return false;
    const ZoneEdge<D> edge(*this, ball, zone);
    const double way = tolerance::afloat * edge.own.radius;
    return edge.holds() && std::abs(edge.touch.gap) <= way &&
           squared(edge.drift) <= std::min(edge.own_push, edge.other_push) * way;
}

template <int D> Vec<D> WorldState<D>::forced_pull_of(Index ball) const {
    return forces_of(ball).pull(motions.position(ball, clock.now), {}, clock.now);
}

template <int D> Vec<D> WorldState<D>::pull_along(Index ball, Vec<D> normal) const {
    const auto along = [normal](Vec<D> way) { return way - normal * dot(way, normal); };
    const double step = steps[ball].end - clock.now;
    if (!is_forced(ball) || !(step > 0)) return along(gravity_of(ball));
    const Forces<D> forces = forces_of(ball);
    const Vec<D> velocity = motions.velocity(ball, clock.now);
    const Vec<D> kick = along(
        forces.kick(motions.position(ball, clock.now), velocity, {}, clock.now, step).velocity);
    return (kick + forces.braking(along(velocity) + kick, {}, step)) / step;
}

// A spring at its length counts as if it were stretched by the slop, so that it has a scale.
template <int D> double WorldState<D>::spring_weight_of(Index ball) const {
    double force = 0;
    for (const Index slot : motions.joints.of(ball)) {
        const Joint<D>& joint = motions.joints[slot];
        if (!joint.is_spring() || !motions.is_in_play(joint)) continue;
        const double stretch = motions.span_of(joint, clock.now).distance - joint.length();
        force += joint.given.stiffness *
                 (std::abs(stretch) + tolerance::slop * motions.paths[ball].radius);
    }
    return force / bodies[ball].mass;
}

template <int D> bool WorldState<D>::rests_by_itself(Index ball) const {
    if (!is_forced(ball)) return gravity_of(ball) == Vec<D>{};
    const double way =
        tolerance::last_way * ambient.path_tolerance * motions.radius(ball, clock.now);
    return forces_of(ball).hold_still(motions.position(ball, clock.now), clock.now, way);
}

template <int D> Twist WorldState<D>::twist_of(Index ball) const {
    const Body& body = bodies[ball];
    return {
        felt_spin<D>(drive(ball).torque) /
            (body.mass * body.inertia * squared(motions.radius(ball, motions.paths[ball].time))),
        angular_drag_of(ball)};
}

template <int D> bool WorldState<D>::twists_freely(Index ball) const {
    if (!is_forced(ball) || motions.trait(ball).pocketed || ball >= attitudes.size()) return false;
    const Regime regime = bodies[ball].regime;
    const bool is_alone =
        regime == Regime::asleep && motions.partners[ball].empty() && !motions.is_tied(ball);
    return (is_free(regime) || is_alone) && twist_of(ball).acts();
}

template <int D> void WorldState<D>::anchor_forced(Index ball) {
    if (has_twists) turn_to_now(ball);
    motions.anchor(ball, clock.now);
    motions.paths[ball].velocity += curves[ball].lacking(clock.now);
    curves[ball].early = curves[ball].late = {};
    curves[ball].has_second = false;
}

template <int D> Vec<D> WorldState<D>::start_curve(Index ball) {
    Path<D>& path = motions.paths[ball];
    if (const Index zone = motions.trait(ball).afloat_on; zone != no_index && !bodies[ball].ticks) {
        const ZoneEdge<D> edge(*this, ball, zone);
        path.velocity -= edge.touch.normal * edge.drift;
    }
    const double until = bodies[ball].ticks ? steps[ball].end : never;
    return plan_curve<D>(forces_of(ball), {path.position, path.velocity, path.time, until},
                         ambient.path_tolerance, curves[ball]);
}

template <int D> Vec<D> WorldState<D>::lever_of(Index piece, Vec<D> point) const {
    const Surfaces<D>& surfaces = motions.surfaces;
    const Index owner = surfaces[piece].owner;
    const MountLaw& law = mounts[owner].law;
    if (!law.turns) return from_space<D>(law.axis);
    return turning(law.axis, point + surfaces.nearest_shift(piece, point, clock.now) -
                                 surfaces.mover_of(owner).pivot);
}

} // namespace carom::detail
