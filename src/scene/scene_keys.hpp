// Generated from api/fields.toml by api/generate.py. Do not edit.
// The keys of a JSON scene, in the order in which they are written.
// clang-format off
#pragma once

#include "scene/scene_objects.hpp"

namespace carom::formats {

template <int D> void for_each_key(JointDef<D>& joint, auto&& key) {
    key("type", joint.type, Need::required);
    key("a", joint.a, Need::required);
    key("b", Defaulted{joint.b}, Need::optional);
    key("anchor", joint.anchor, Need::optional);
    key("length", joint.length, Need::optional);
    key("stiffness", Defaulted{joint.stiffness}, Need::optional);
    key("damping", Defaulted{joint.damping}, Need::optional);
    key("restitution", Defaulted{joint.restitution}, Need::optional);
}

template <int D> void for_each_key(Box<D>& box, auto&& key) {
    key("min", box.min, Need::required);
    key("max", box.max, Need::required);
    key("periodic", box.periodic, Need::shown);
    key("restitution", box.restitution, Need::optional);
    key("friction", box.friction, Need::optional);
    key("material", Defaulted{box.material}, Need::optional);
    key("restitution_falloff", box.restitution_falloff, Need::optional);
    key("tangential_restitution", box.tangential_restitution, Need::optional);
    key("temperature", box.temperature, Need::optional);
    key("shear_rate", Defaulted{box.shear_rate}, Need::optional);
}

void for_each_key(MaterialPair& material_pair, auto&& key) {
    key("a", material_pair.a, Need::required);
    key("b", material_pair.b, Need::required);
    key("restitution", material_pair.restitution, Need::optional);
    key("friction", material_pair.friction, Need::optional);
    key("restitution_falloff", material_pair.restitution_falloff, Need::optional);
    key("tangential_restitution", material_pair.tangential_restitution, Need::optional);
}

void for_each_key(ClothDef& cloth, auto&& key) {
    key("sliding", Defaulted{cloth.sliding, 0.2}, Need::shown);
    key("rolling", Defaulted{cloth.rolling, 0.01}, Need::shown);
    key("spinning", Defaulted{cloth.spinning, 0.0127}, Need::shown);
    key("gravity", Defaulted{cloth.gravity, 9.81}, Need::shown);
    key("ball_throw", Defaulted{cloth.ball_throw}, Need::optional);
    key("cushion_height", Defaulted{cloth.cushion_height, 1}, Need::optional);
}

template <int D> void for_each_key(GravityChange<D>& gravity_change, auto&& key) {
    key("time", gravity_change.time, Need::required);
    key("gravity", gravity_change.gravity, Need::required);
}

template <int D> void for_each_key(Oscillation<D>& oscillation, auto&& key) {
    key("amplitude", oscillation.amplitude, Need::required);
    key("period", oscillation.period, Need::required);
    key("phase", Defaulted{oscillation.phase}, Need::optional);
}

template <int D> void for_each_key(Motion<D>& motion, auto&& key) {
    key("velocity", Defaulted{motion.velocity}, Need::optional);
    key("angular_velocity", Spin<D>{motion.angular_velocity}, Need::optional);
    key("pivot", motion.pivot, Need::optional);
    key("duration", motion.duration, Need::optional);
    key("oscillation", motion.oscillation, Need::optional);
}

void for_each_key(Thermostat& thermostat, auto&& key) {
    key("temperature", thermostat.temperature, Need::required);
    key("rate", thermostat.rate, Need::required);
}

void for_each_key(Well& well, auto&& key) {
    key("range", well.range, Need::required);
    key("depth", well.depth, Need::required);
}

template <int D> void for_each_key(Attractor<D>& attractor, auto&& key) {
    key("position", attractor.position, Need::required);
    key("strength", attractor.strength, Need::required);
    key("radius", attractor.radius, Need::optional);
}

template <int D> void for_each_key(ZoneDef<D>& zone, auto&& key) {
    key("gravity", zone.gravity, Need::optional);
    key("drag", zone.drag, Need::optional);
    key("quadratic_drag", zone.quadratic_drag, Need::optional);
    key("wind", zone.wind, Need::optional);
    key("deceleration", zone.deceleration, Need::optional);
}

void for_each_key(HingeMotor& hinge_motor, auto&& key) {
    key("speed", hinge_motor.speed, Need::required);
    key("torque", hinge_motor.torque, Need::required);
}

void for_each_key(HingeDef& hinge, auto&& key) {
    key("inertia", hinge.inertia, Need::required);
    key("axis", Spin<3>{hinge.axis}, Need::optional);
    key("angle", Defaulted{hinge.angle}, Need::optional);
    key("limits", OptionalPair{hinge.limits}, Need::optional);
    key("stiffness", Defaulted{hinge.stiffness}, Need::optional);
    key("damping", Defaulted{hinge.damping}, Need::optional);
    key("motor", hinge.motor, Need::optional);
}

void for_each_key(SliderMotor& slider_motor, auto&& key) {
    key("speed", slider_motor.speed, Need::required);
    key("force", slider_motor.force, Need::required);
}

template <int D> void for_each_key(SliderDef<D>& slider, auto&& key) {
    key("mass", slider.mass, Need::required);
    key("axis", slider.axis, Need::required);
    key("offset", Defaulted{slider.offset}, Need::optional);
    key("limits", OptionalPair{slider.limits}, Need::optional);
    key("stiffness", Defaulted{slider.stiffness}, Need::optional);
    key("damping", Defaulted{slider.damping}, Need::optional);
    key("motor", slider.motor, Need::optional);
    key("gravity_scale", Defaulted{slider.gravity_scale, 1}, Need::optional);
}

template <int D> void for_each_key(ObstacleDef<D>& obstacle, auto&& key) {
    key("type", obstacle.type, Need::required);
    if (obstacle.type == ObstacleType::peg) {
        key("position", obstacle.position, Need::required);
        key("radius", obstacle.radius, Need::required);
    }
    if (obstacle.type == ObstacleType::plane) {
        key("position", obstacle.position, Need::required);
        key("normal", obstacle.normal, Need::required);
    }
    if (obstacle.type == ObstacleType::chain) {
        key("points", obstacle.points, Need::required);
        key("closed", Defaulted{obstacle.closed}, Need::optional);
        key("radius", Defaulted{obstacle.radius}, Need::optional);
        key("one_way", Defaulted{obstacle.one_way}, Need::optional);
    }
    if (obstacle.type == ObstacleType::bowl) {
        key("position", obstacle.position, Need::required);
        key("radius", obstacle.radius, Need::required);
    }
    if (obstacle.type == ObstacleType::pocket) {
        key("position", obstacle.position, Need::required);
        key("radius", obstacle.radius, Need::required);
        key("capture_speed", obstacle.capture_speed, Need::optional);
        key("removes", Defaulted{obstacle.removes}, Need::optional);
    }
    if (obstacle.type == ObstacleType::polygon) {
        key("points", obstacle.points, Need::required);
        key("radius", Defaulted{obstacle.radius}, Need::optional);
    }
    if (obstacle.type == ObstacleType::block) {
        key("position", obstacle.position, Need::required);
        key("size", obstacle.size, Need::required);
        key("orientation", Orientation<D>{obstacle.orientation}, Need::optional);
        key("radius", Defaulted{obstacle.radius}, Need::optional);
    }
    if (obstacle.type == ObstacleType::arc) {
        key("position", obstacle.position, Need::required);
        key("radius", obstacle.radius, Need::required);
        key("angles", Pair{obstacle.angles}, Need::required);
        key("one_way", Defaulted{obstacle.one_way}, Need::optional);
    }
    if (obstacle.type == ObstacleType::lathe) {
        key("position", obstacle.position, Need::required);
        key("axis", obstacle.axis, Need::required);
        key("points", Profile<D>{obstacle.points}, Need::required);
        key("closed", Defaulted{obstacle.closed}, Need::optional);
        key("radius", Defaulted{obstacle.radius}, Need::optional);
    }
    if (obstacle.type == ObstacleType::mesh) {
        key("vertices", obstacle.vertices, Need::required);
        key("triangles", obstacle.triangles, Need::required);
        key("position", Defaulted{obstacle.position}, Need::optional);
        key("orientation", Orientation<D>{obstacle.orientation}, Need::optional);
        key("scale", Defaulted{obstacle.scale, 1}, Need::optional);
        key("one_way", Defaulted{obstacle.one_way}, Need::optional);
    }
    key("restitution", obstacle.restitution, Need::optional);
    key("friction", obstacle.friction, Need::optional);
    key("velocity", Defaulted{obstacle.velocity}, Need::optional);
    key("angular_velocity", Spin<D>{obstacle.angular_velocity}, Need::optional);
    key("pivot", obstacle.pivot, Need::optional);
    key("duration", obstacle.duration, Need::optional);
    key("oscillation", obstacle.oscillation, Need::optional);
    key("surface_velocity", Defaulted{obstacle.surface_velocity}, Need::optional);
    key("kick", Defaulted{obstacle.kick}, Need::optional);
    key("sensor", Defaulted{obstacle.sensor}, Need::optional);
    key("group", Defaulted{obstacle.group, 1}, Need::optional);
    key("mask", Defaulted{obstacle.mask, all_groups}, Need::optional);
    key("material", Defaulted{obstacle.material}, Need::optional);
    key("restitution_falloff", obstacle.restitution_falloff, Need::optional);
    key("tangential_restitution", obstacle.tangential_restitution, Need::optional);
    key("temperature", obstacle.temperature, Need::optional);
    key("zone", obstacle.zone, Need::optional);
    key("hinge", obstacle.hinge, Need::optional);
    key("slider", obstacle.slider, Need::optional);
}

void for_each_key(RestDef& rest, auto&& key) {
    key("tick", rest.tick, Need::optional);
    key("speed", rest.speed, Need::optional);
    key("sleep", Defaulted{rest.sleep, true}, Need::optional);
}

template <int D> void for_each_key(BallObject<D>& object, auto&& key) {
    key("position", object.ball.position, Need::required);
    key("velocity", object.ball.velocity, Need::shown);
    key("radius", object.ball.radius, Need::required);
    key("mass", Defaulted{object.ball.mass, 1}, Need::shown);
    key("restitution", object.ball.restitution, Need::optional);
    key("friction", object.ball.friction, Need::optional);
    key("angular_velocity", Spin<D>{object.ball.angular_velocity}, Need::optional);
    key("orientation", Orientation<D>{object.ball.orientation}, Need::optional);
    key("inertia", Defaulted{object.ball.inertia, 0.4}, Need::optional);
    key("asleep", Defaulted{object.ball.asleep}, Need::optional);
    key("pocketed", Defaulted{object.ball.pocketed}, Need::optional);
    key("group", Defaulted{object.ball.group, 1}, Need::optional);
    key("mask", Defaulted{object.ball.mask, all_groups}, Need::optional);
    key("material", Defaulted{object.ball.material}, Need::optional);
    key("gravity_scale", Defaulted{object.ball.gravity_scale, 1}, Need::optional);
    key("growth", Defaulted{object.ball.growth}, Need::optional);
    key("final_radius", object.ball.final_radius, Need::optional);
    key("restitution_falloff", object.ball.restitution_falloff, Need::optional);
    key("tangential_restitution", object.ball.tangential_restitution, Need::optional);
    key("drag", object.ball.drag, Need::optional);
    key("quadratic_drag", object.ball.quadratic_drag, Need::optional);
    key("angular_drag", object.ball.angular_drag, Need::optional);
    key("deceleration", object.ball.deceleration, Need::optional);
    key("force", Defaulted{object.ball.force}, Need::optional);
    key("torque", Spin<D>{object.ball.torque}, Need::optional);
    key("max_speed", object.ball.max_speed, Need::optional);
    key("color", object.label.color, Need::optional);
    key("name", object.label.name, Need::optional);
}

template <int D> void for_each_key(PouredBall<D>& poured, auto&& key) {
    key("position", Defaulted{poured.ball.position}, Need::optional);
    for_each_key(static_cast<BallObject<D>&>(poured), [&](auto name, auto&& field, Need need) {
        if (std::string_view(name) != "position") key(name, field, need);
    });
}

template <int D> void for_each_key(SourceObject<D>& object, auto&& key) {
    key("ball", object.ball, Need::required);
    key("min", object.source.min, Need::required);
    key("max", object.source.max, Need::required);
    key("rate", object.source.rate, Need::required);
    key("count", object.source.count, Need::optional);
}

template <int D> void for_each_key(SceneObject<D>& scene, auto&& key) {
    key("$schema", scene.schema, Need::optional);
    key("version", scene.version, Need::shown);
    key("description", scene.settings.description, Need::optional);
    key("dimensions", scene.dimensions, Need::shown);
    key("time", scene.settings.world.time, Need::shown);
    key("duration", Defaulted{scene.settings.duration, 10}, Need::shown);
    key("box", scene.settings.world.box, Need::optional);
    key("gravity", scene.settings.world.gravity, Need::shown);
    key("timeline", scene.settings.world.timeline, Need::optional);
    key("restitution", Defaulted{scene.settings.world.restitution, 1}, Need::shown);
    key("friction", Defaulted{scene.settings.world.friction}, Need::optional);
    key("rolling_resistance", Defaulted{scene.settings.world.rolling_resistance, 0.02},
        Need::optional);
    key("deceleration", Defaulted{scene.settings.world.deceleration}, Need::optional);
    key("cloth", scene.settings.world.cloth, Need::optional);
    key("materials", scene.settings.world.materials, Need::optional);
    key("rest", Defaulted{scene.settings.world.rest}, Need::optional);
    key("drag", Defaulted{scene.settings.world.drag}, Need::optional);
    key("quadratic_drag", Defaulted{scene.settings.world.quadratic_drag}, Need::optional);
    key("angular_drag", Defaulted{scene.settings.world.angular_drag}, Need::optional);
    key("wind", Defaulted{scene.settings.world.wind}, Need::optional);
    key("attractors", scene.settings.world.attractors, Need::optional);
    key("path_tolerance", Defaulted{scene.settings.world.path_tolerance, 0.0001}, Need::optional);
    key("restitution_falloff", Defaulted{scene.settings.world.restitution_falloff}, Need::optional);
    key("tangential_restitution", Defaulted{scene.settings.world.tangential_restitution},
        Need::optional);
    key("thermostat", scene.settings.world.thermostat, Need::optional);
    key("well", scene.settings.world.well, Need::optional);
    key("sources", scene.sources, Need::optional);
    key("seed", Defaulted{scene.settings.world.seed}, Need::optional);
    key("allow_overlap", Defaulted{scene.settings.allow_overlap}, Need::optional);
    key("obstacles", scene.settings.world.obstacles, Need::optional);
    key("joints", scene.settings.joints, Need::optional);
    key("balls", scene.balls, Need::required);
}

} // namespace carom::formats
