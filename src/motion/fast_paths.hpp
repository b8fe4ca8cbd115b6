// The one list of what the fast paths accept. It names the fields that they honour, so any other
// field that is set, and any that is added later, sends a world down the general path.
#pragma once

#include "motion/motions.hpp"

namespace carom::detail {

/// While the settings and all balls are plain, and nothing sleeps, grows or is in a lasting
/// contact, every ball simply falls. The world then keeps no state for anything else.
template <int D> bool is_plain(const BallDef<D>& ball) {
    return ball == BallDef<D>{.position = ball.position,
                              .velocity = ball.velocity,
                              .radius = ball.radius,
                              .mass = ball.mass,
                              .restitution = ball.restitution,
                              .friction = ball.friction,
                              .angular_velocity = ball.angular_velocity,
                              .orientation = ball.orientation,
                              .inertia = ball.inertia,
                              .asleep = ball.asleep,
                              .material = ball.material,
                              .growth = ball.growth,
                              .final_radius = ball.final_radius,
                              .user = ball.user};
}

template <int D> bool is_plain(const Box<D>& box) {
    return box == Box<D>{.min = box.min,
                         .max = box.max,
                         .periodic = box.periodic,
                         .restitution = box.restitution,
                         .friction = box.friction,
                         .material = box.material,
                         .tangential_restitution = box.tangential_restitution,
                         .temperature = box.temperature};
}

/// For the settings, without the obstacles.
template <int D> bool is_plain(const WorldDef<D>& world) {
    return (!world.box || is_plain(*world.box)) &&
           world == WorldDef<D>{.box = world.box,
                                .gravity = world.gravity,
                                .timeline = world.timeline,
                                .time = world.time,
                                .restitution = world.restitution,
                                .friction = world.friction,
                                .rolling_resistance = world.rolling_resistance,
                                .rest = world.rest,
                                .materials = world.materials,
                                .tangential_restitution = world.tangential_restitution,
                                .thermostat = world.thermostat,
                                .well = world.well,
                                .sources = world.sources,
                                .seed = world.seed};
}

/// A regular ball simply falls, and meets every other such ball by the formula for that. The
/// scheduler gives those a quicker search.
template <int D> bool is_regular(const Motions<D>& motions, Index ball) {
    if (!motions.is_general()) return true;
    const PathLeg<D>& leg = motions.legs[ball];
    if (motions.space.shears() || leg.until != never || leg.acceleration != motions.gravity)
        return false;
    Trait trait = motions.trait(ball);
    trait.filter.material = 0;
    trait.gravity_scale = 1;
    if (trait.growth.rate == 0) trait.growth = {};
    const Flags flags = motions.flags[ball];
    return trait == Trait{} && motions.partners[ball].empty() && !flags.pinched && !flags.stuck &&
           !flags.passing;
}

/// Between regular balls, such an impact skips the general collider too.
inline bool is_plain_impact(double restitution, double friction) {
    return restitution == 1 && friction == 0;
}

} // namespace carom::detail
