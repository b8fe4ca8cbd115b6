// Generated from api/fields.toml by api/generate.py. Do not edit.
// Which member of a C struct is which field in C++. `copy` is a `FromC` or a `ToC`.
// clang-format off
#pragma once

#include "c_api/boundary.hpp"

#include <carom/options.hpp>

namespace carom::c_api {

constexpr Choices choices_of(ObstacleType /*any*/) {
    return {CAROM_OBSTACLE_MESH, "one of CAROM_OBSTACLE_..."};
}

constexpr Choices choices_of(JointType /*any*/) {
    return {CAROM_JOINT_SPRING, "one of CAROM_JOINT_..."};
}

constexpr Choices choices_of(Wall /*any*/) {
    return {CAROM_WALL_ZMAX, "one of CAROM_WALL_..."};
}

constexpr Choices choices_of(Kind /*any*/) {
    return {CAROM_KIND_OBSTACLE, "one of CAROM_KIND_..."};
}

constexpr Choices choices_of(EventType /*any*/) {
    return {CAROM_EVENT_ALL, "a set of CAROM_EVENT_..."};
}

constexpr Choices choices_of(Stop /*any*/) {
    return {CAROM_STOP_EVENT, "one of CAROM_STOP_..."};
}

constexpr Choices choices_of(Billiards /*any*/) {
    return {CAROM_BILLIARDS_CAROM, "one of CAROM_BILLIARDS_..."};
}

void fields(auto& copy, Is<carom_box> auto& c, auto& cpp) {
    copy("min", c.min, cpp.min);
    copy("max", c.max, cpp.max);
    copy("periodic", c.periodic, cpp.periodic);
    copy("restitution", c.restitution, cpp.restitution);
    copy("friction", c.friction, cpp.friction);
    copy("material", c.material, cpp.material);
    copy("restitution_falloff", c.restitution_falloff, cpp.restitution_falloff);
    copy("tangential_restitution", c.tangential_restitution, cpp.tangential_restitution);
    copy("temperature", c.temperature, cpp.temperature);
    copy("shear_rate", c.shear_rate, cpp.shear_rate);
}

void fields(auto& copy, Is<carom_material_pair> auto& c, auto& cpp) {
    copy("a", c.a, cpp.a);
    copy("b", c.b, cpp.b);
    copy("restitution", c.restitution, cpp.restitution);
    copy("friction", c.friction, cpp.friction);
    copy("restitution_falloff", c.restitution_falloff, cpp.restitution_falloff);
    copy("tangential_restitution", c.tangential_restitution, cpp.tangential_restitution);
}

void fields(auto& copy, Is<carom_cloth_def> auto& c, auto& cpp) {
    copy("sliding", c.sliding, cpp.sliding);
    copy("rolling", c.rolling, cpp.rolling);
    copy("spinning", c.spinning, cpp.spinning);
    copy("gravity", c.gravity, cpp.gravity);
    copy("ball_throw", c.ball_throw, cpp.ball_throw);
    copy("cushion_height", c.cushion_height, cpp.cushion_height);
}

void fields(auto& copy, Is<carom_gravity_change> auto& c, auto& cpp) {
    copy("time", c.time, cpp.time);
    copy("gravity", c.gravity, cpp.gravity);
}

void fields(auto& copy, Is<carom_oscillation> auto& c, auto& cpp) {
    copy("amplitude", c.amplitude, cpp.amplitude);
    copy("period", c.period, cpp.period);
    copy("phase", c.phase, cpp.phase);
}

void fields(auto& copy, Is<carom_motion> auto& c, auto& cpp) {
    copy("velocity", c.velocity, cpp.velocity);
    copy("angular_velocity", c.angular_velocity, cpp.angular_velocity);
    copy.flagged("pivot", c.has_pivot, c.pivot, cpp.pivot);
    copy("duration", c.duration, cpp.duration);
    copy.flagged("oscillation", c.has_oscillation, c.oscillation, cpp.oscillation);
}

void fields(auto& copy, Is<carom_thermostat> auto& c, auto& cpp) {
    copy("temperature", c.temperature, cpp.temperature);
    copy("rate", c.rate, cpp.rate);
}

void fields(auto& copy, Is<carom_well> auto& c, auto& cpp) {
    copy("range", c.range, cpp.range);
    copy("depth", c.depth, cpp.depth);
}

void fields(auto& copy, Is<carom_attractor> auto& c, auto& cpp) {
    copy("position", c.position, cpp.position);
    copy("strength", c.strength, cpp.strength);
    copy("radius", c.radius, cpp.radius);
}

void fields(auto& copy, Is<carom_zone_def> auto& c, auto& cpp) {
    copy.flagged("gravity", c.has_gravity, c.gravity, cpp.gravity);
    copy("drag", c.drag, cpp.drag);
    copy("quadratic_drag", c.quadratic_drag, cpp.quadratic_drag);
    copy.flagged("wind", c.has_wind, c.wind, cpp.wind);
    copy("deceleration", c.deceleration, cpp.deceleration);
}

void fields(auto& copy, Is<carom_hinge_motor> auto& c, auto& cpp) {
    copy("speed", c.speed, cpp.speed);
    copy("torque", c.torque, cpp.torque);
}

void fields(auto& copy, Is<carom_hinge_def> auto& c, auto& cpp) {
    copy("inertia", c.inertia, cpp.inertia);
    copy("axis", c.axis, cpp.axis);
    copy("angle", c.angle, cpp.angle);
    copy.flagged("limits", c.has_limits, c.limits, cpp.limits);
    copy("stiffness", c.stiffness, cpp.stiffness);
    copy("damping", c.damping, cpp.damping);
    copy.flagged("motor", c.has_motor, c.motor, cpp.motor);
}

void fields(auto& copy, Is<carom_slider_motor> auto& c, auto& cpp) {
    copy("speed", c.speed, cpp.speed);
    copy("force", c.force, cpp.force);
}

void fields(auto& copy, Is<carom_slider_def> auto& c, auto& cpp) {
    copy("mass", c.mass, cpp.mass);
    copy("axis", c.axis, cpp.axis);
    copy("offset", c.offset, cpp.offset);
    copy.flagged("limits", c.has_limits, c.limits, cpp.limits);
    copy("stiffness", c.stiffness, cpp.stiffness);
    copy("damping", c.damping, cpp.damping);
    copy.flagged("motor", c.has_motor, c.motor, cpp.motor);
    copy("gravity_scale", c.gravity_scale, cpp.gravity_scale);
}

void fields(auto& copy, Is<carom_obstacle_def> auto& c, auto& cpp) {
    copy("type", c.type, cpp.type);
    copy("position", c.position, cpp.position);
    copy("radius", c.radius, cpp.radius);
    copy("normal", c.normal, cpp.normal);
    copy("axis", c.axis, cpp.axis);
    copy.list("points", c.points, c.point_count, cpp.points);
    copy("closed", c.closed, cpp.closed);
    copy("size", c.size, cpp.size);
    copy("angles", c.angles, cpp.angles);
    copy.list("vertices", c.vertices, c.vertex_count, cpp.vertices);
    copy.list("triangles", c.triangles, c.triangle_count, cpp.triangles);
    copy("orientation", c.orientation, cpp.orientation);
    copy("scale", c.scale, cpp.scale);
    copy("one_way", c.one_way, cpp.one_way);
    copy("capture_speed", c.capture_speed, cpp.capture_speed);
    copy("removes", c.removes, cpp.removes);
    copy("restitution", c.restitution, cpp.restitution);
    copy("friction", c.friction, cpp.friction);
    copy("motion", c.motion, cpp);
    copy("surface_velocity", c.surface_velocity, cpp.surface_velocity);
    copy("kick", c.kick, cpp.kick);
    copy("sensor", c.sensor, cpp.sensor);
    copy("group", c.group, cpp.group);
    copy("mask", c.mask, cpp.mask);
    copy("material", c.material, cpp.material);
    copy("restitution_falloff", c.restitution_falloff, cpp.restitution_falloff);
    copy("tangential_restitution", c.tangential_restitution, cpp.tangential_restitution);
    copy("temperature", c.temperature, cpp.temperature);
    copy.flagged("zone", c.has_zone, c.zone, cpp.zone);
    copy.flagged("hinge", c.has_hinge, c.hinge, cpp.hinge);
    copy.flagged("slider", c.has_slider, c.slider, cpp.slider);
    copy("user", c.user, cpp.user);
}

void fields(auto& copy, Is<carom_rest_def> auto& c, auto& cpp) {
    copy("tick", c.tick, cpp.tick);
    copy("speed", c.speed, cpp.speed);
    copy("sleep", c.sleep, cpp.sleep);
}

void fields(auto& copy, Is<carom_ball_def> auto& c, auto& cpp) {
    copy("position", c.position, cpp.position);
    copy("velocity", c.velocity, cpp.velocity);
    copy("radius", c.radius, cpp.radius);
    copy("mass", c.mass, cpp.mass);
    copy("restitution", c.restitution, cpp.restitution);
    copy("friction", c.friction, cpp.friction);
    copy("angular_velocity", c.angular_velocity, cpp.angular_velocity);
    copy("orientation", c.orientation, cpp.orientation);
    copy("inertia", c.inertia, cpp.inertia);
    copy("asleep", c.asleep, cpp.asleep);
    copy("pocketed", c.pocketed, cpp.pocketed);
    copy("group", c.group, cpp.group);
    copy("mask", c.mask, cpp.mask);
    copy("material", c.material, cpp.material);
    copy("gravity_scale", c.gravity_scale, cpp.gravity_scale);
    copy("growth", c.growth, cpp.growth);
    copy("final_radius", c.final_radius, cpp.final_radius);
    copy("restitution_falloff", c.restitution_falloff, cpp.restitution_falloff);
    copy("tangential_restitution", c.tangential_restitution, cpp.tangential_restitution);
    copy("drag", c.drag, cpp.drag);
    copy("quadratic_drag", c.quadratic_drag, cpp.quadratic_drag);
    copy("angular_drag", c.angular_drag, cpp.angular_drag);
    copy("deceleration", c.deceleration, cpp.deceleration);
    copy("force", c.force, cpp.force);
    copy("torque", c.torque, cpp.torque);
    copy("max_speed", c.max_speed, cpp.max_speed);
    copy("user", c.user, cpp.user);
}

void fields(auto& copy, Is<carom_source> auto& c, auto& cpp) {
    copy("ball", c.ball, cpp.ball);
    copy("min", c.min, cpp.min);
    copy("max", c.max, cpp.max);
    copy("rate", c.rate, cpp.rate);
    copy.flagged("count", c.has_count, c.count, cpp.count);
}

void fields(auto& copy, Is<carom_world_def> auto& c, auto& cpp) {
    copy("box", c.box, cpp.box);
    copy("gravity", c.gravity, cpp.gravity);
    copy.list("timeline", c.timeline, c.timeline_count, cpp.timeline);
    copy("time", c.time, cpp.time);
    copy("restitution", c.restitution, cpp.restitution);
    copy("friction", c.friction, cpp.friction);
    copy("rolling_resistance", c.rolling_resistance, cpp.rolling_resistance);
    copy("deceleration", c.deceleration, cpp.deceleration);
    copy("rest", c.rest, cpp.rest);
    copy.list("obstacles", c.obstacles, c.obstacle_count, cpp.obstacles);
    copy.list("materials", c.materials, c.material_count, cpp.materials);
    copy.flagged("cloth", c.has_cloth, c.cloth, cpp.cloth);
    copy("drag", c.drag, cpp.drag);
    copy("quadratic_drag", c.quadratic_drag, cpp.quadratic_drag);
    copy("angular_drag", c.angular_drag, cpp.angular_drag);
    copy("wind", c.wind, cpp.wind);
    copy.list("attractors", c.attractors, c.attractor_count, cpp.attractors);
    copy("path_tolerance", c.path_tolerance, cpp.path_tolerance);
    copy("restitution_falloff", c.restitution_falloff, cpp.restitution_falloff);
    copy("tangential_restitution", c.tangential_restitution, cpp.tangential_restitution);
    copy.flagged("thermostat", c.has_thermostat, c.thermostat, cpp.thermostat);
    copy.flagged("well", c.has_well, c.well, cpp.well);
    copy.list("sources", c.sources, c.source_count, cpp.sources);
    copy("seed", c.seed, cpp.seed);
}

void fields(auto& copy, Is<carom_ball_id> auto& c, auto& cpp) {
    copy("index", c.index, cpp.index);
    copy("generation", c.generation, cpp.generation);
}

void fields(auto& copy, Is<carom_obstacle_id> auto& c, auto& cpp) {
    copy("index", c.index, cpp.index);
    copy("generation", c.generation, cpp.generation);
}

void fields(auto& copy, Is<carom_joint_id> auto& c, auto& cpp) {
    copy("index", c.index, cpp.index);
    copy("generation", c.generation, cpp.generation);
}

void fields(auto& copy, Is<carom_joint_def> auto& c, auto& cpp) {
    copy("type", c.type, cpp.type);
    copy("a", c.a, cpp.a);
    copy("b", c.b, cpp.b);
    copy.flagged("anchor", c.has_anchor, c.anchor, cpp.anchor);
    copy("length", c.length, cpp.length);
    copy("stiffness", c.stiffness, cpp.stiffness);
    copy("damping", c.damping, cpp.damping);
    copy("restitution", c.restitution, cpp.restitution);
    copy("user", c.user, cpp.user);
}

void fields(auto& copy, Is<carom_steering> auto& c, auto& cpp) {
    copy("target", c.target, cpp.target);
    copy("max_force", c.max_force, cpp.max_force);
    copy("velocity", c.velocity, cpp.velocity);
    copy("duration", c.duration, cpp.duration);
    copy("lag", c.lag, cpp.lag);
}

void fields(auto& copy, Is<carom_thing> auto& c, auto& cpp) {
    copy("kind", c.kind, cpp.kind);
    copy("wall", c.wall, cpp.wall);
    copy("ball", c.ball, cpp.ball);
    copy("obstacle", c.obstacle, cpp.obstacle);
}

void fields(auto& copy, Is<carom_event> auto& c, auto& cpp) {
    copy("time", c.time, cpp.time);
    copy("type", c.type, cpp.type);
    copy("ball", c.ball, cpp.ball);
    copy("other", c.other, cpp.other);
    copy("point", c.point, cpp.point);
    copy("normal", c.normal, cpp.normal);
    copy("impulse", c.impulse, cpp.impulse);
    copy("closing_speed", c.closing_speed, cpp.closing_speed);
    copy("joint", c.joint, cpp.joint);
}

void fields(auto& copy, Is<carom_contact_force> auto& c, auto& cpp) {
    copy("ball", c.ball, cpp.ball);
    copy("other", c.other, cpp.other);
    copy("point", c.point, cpp.point);
    copy("normal", c.normal, cpp.normal);
    copy("force", c.force, cpp.force);
}

void fields(auto& copy, Is<carom_filter> auto& c, auto& cpp) {
    copy("mask", c.mask, cpp.mask);
    copy("ignore", c.ignore, cpp.ignore);
    copy("sensors", c.sensors, cpp.sensors);
}

void fields(auto& copy, Is<carom_cast> auto& c, auto& cpp) {
    copy("origin", c.origin, cpp.origin);
    copy("direction", c.direction, cpp.direction);
    copy("radius", c.radius, cpp.radius);
    copy("distance", c.distance, cpp.distance);
}

void fields(auto& copy, Is<carom_cast_hit> auto& c, auto& cpp) {
    copy("thing", c.thing, cpp.thing);
    copy("distance", c.distance, cpp.distance);
    copy("point", c.point, cpp.point);
    copy("normal", c.normal, cpp.normal);
}

void fields(auto& copy, Is<carom_leg> auto& c, auto& cpp) {
    copy("time", c.time, cpp.time);
    copy("position", c.position, cpp.position);
    copy("velocity", c.velocity, cpp.velocity);
    copy("acceleration", c.acceleration, cpp.acceleration);
    copy("hit", c.hit, cpp.hit);
}

void fields(auto& copy, Is<carom_collision_counts> auto& c, auto& cpp) {
    copy("ball", c.ball, cpp.ball);
    copy("wall", c.wall, cpp.wall);
    copy("obstacle", c.obstacle, cpp.obstacle);
    copy("well", c.well, cpp.well);
}

void fields(auto& copy, Is<carom_turnover> auto& c, auto& cpp) {
    copy("poured", c.poured, cpp.poured);
    copy("removed", c.removed, cpp.removed);
}

void fields(auto& copy, Is<carom_collision_sums> auto& c, auto& cpp) {
    copy("virial", c.virial, cpp.virial);
    copy("wall_impulse", c.wall_impulse, cpp.wall_impulse);
    copy("complete", c.complete, cpp.complete);
    copy("virial_tensor", c.virial_tensor, cpp.virial_tensor);
}

void fields(auto& copy, Is<carom_advance_options> auto& c, auto& cpp) {
    copy("max_collisions", c.max_collisions, cpp.max_collisions);
    copy("record", c.record, cpp.record);
    copy("stop_at", c.stop_at, cpp.stop_at);
    copy("until_rest", c.until_rest, cpp.until_rest);
    copy("threads", c.threads, cpp.threads);
    copy("max_work", c.max_work, cpp.max_work);
}

void fields(auto& copy, Is<carom_advance_result> auto& c, auto& cpp) {
    copy("time", c.time, cpp.time);
    copy("stop", c.stop, cpp.stop);
}

void fields(auto& copy, Is<carom_preview_options> auto& c, auto& cpp) {
    copy("hits", c.hits, cpp.hits);
    copy("duration", c.duration, cpp.duration);
    copy("max_steps", c.max_steps, cpp.max_steps);
    copy("others_still", c.others_still, cpp.others_still);
}

void fields(auto& copy, Is<carom_cue_strike> auto& c, auto& cpp) {
    copy("speed", c.speed, cpp.speed);
    copy("direction", c.direction, cpp.direction);
    copy("tip", c.tip, cpp.tip);
    copy("elevation", c.elevation, cpp.elevation);
    copy("cue_mass", c.cue_mass, cpp.cue_mass);
}

} // namespace carom::c_api
