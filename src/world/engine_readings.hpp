// What `Engine` tells of its state. Only engine.cpp includes this.
#pragma once

#include "motion/compensated_sum.hpp"
#include "world/engine.hpp"
#include "world/state_hash.hpp"

namespace carom::detail {

template <int D> BallDef<D> Engine<D>::ball(Index ball) const {
    const Body& body = matter_.bodies[ball];
    const Trait& trait = matter_.motions.trait(ball);
    const Growth& growth = trait.growth;
    const bool ends = growth.rate != 0 && growth.final_radius < tolerance::largest_number;
    const double radius = matter_.motions.radius(ball, matter_.clock.now);
    return {.position = position(ball),
            .velocity = velocity(ball),
            .radius = radius,
            .mass = body.mass,
            .restitution = body.material.restitution.get(),
            .friction = body.material.friction.get(),
            .angular_velocity = matter_.spin(ball),
            .inertia = body.inertia,
            .asleep = body.phase == Phase::asleep,
            .pocketed = trait.pocketed,
            .group = trait.kin.group,
            .mask = trait.kin.mask,
            .material = trait.kin.material,
            .gravity_scale = trait.gravity_scale,
            .growth = growth.rate,
            .final_radius = ends ? std::optional(growth.final_radius) : std::nullopt,
            .user = user(ball)};
}

template <int D> WorldDef<D> Engine<D>::settings() const {
    const Motions<D>& motions = matter_.motions;
    WorldDef<D> world{.box = box_,
                      .gravity = motions.gravity,
                      .timeline = {timeline_.rbegin(), timeline_.rend()},
                      .time = time_,
                      .restitution = matter_.restitution,
                      .friction = matter_.friction,
                      .rolling_resistance = matter_.rolling_resistance,
                      .deceleration = matter_.deceleration,
                      .rest = requested_rest_,
                      .materials = matter_.materials.pairs(),
                      .cloth = matter_.cloth};
    if (rest_is_fixed_) world.rest = {matter_.tick, motions.threshold_speed, matter_.may_sleep};
    return world;
}

template <int D> WorldDef<D> Engine<D>::definition() const {
    WorldDef<D> world = settings();
    for (const ObstacleId id : journal().obstacles.all())
        world.obstacles.push_back(obstacle(id.index));
    return world;
}

template <int D> double Engine<D>::energy() const {
    const Motions<D>& motions = matter_.motions;
    CompensatedSum energy{-dot(motions.gravity, wound_mass_)};
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball)) continue;
        const Body& body = matter_.bodies[ball];
        const double rim =
            body.inertia * squared(matter_.spin(ball) * motions.radius(ball, matter_.clock.now));
        const double potential =
            -dot(matter_.gravity_of(ball), motions.position(ball, matter_.clock.now));
        energy.add(body.mass * (0.5 * (squared(velocity(ball)) + rim) + potential));
    }
    return energy.value();
}

template <int D> std::uint64_t Engine<D>::hash() const {
    StateHash hash;
    hash.add(time_, matter_.motions.gravity);
    for (Index index = 0; index < size(); ++index) {
        if (!matter_.motions.exists(index)) continue;
        const BallDef<D> own = ball(index);
        hash.add(index, own.position, own.velocity, own.angular_velocity, own.radius, own.mass,
                 own.asleep, own.pocketed);
    }
    for (Index slot = 0; slot < journal().obstacles.slots(); ++slot) {
        if (!journal().obstacles.is_used(slot) || obstacles_.laid(slot).sensor) continue;
        const ObstacleDef<D> own = obstacle(slot);
        hash.add(own.position, own.radius, own.normal, own.velocity, own.angular_velocity);
        for (const Vec<D>& point : own.points) hash.add(point);
    }
    return hash.value();
}

} // namespace carom::detail
