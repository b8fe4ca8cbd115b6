// Generated from api/fields.toml by api/generate.py. Do not edit.
// A ball as a row of single values, for tables and XYZ files.
// clang-format off
#pragma once

#include "scene/scene_objects.hpp"

#include <array>
#include <string_view>

namespace carom::formats {

using Components = std::array<std::string_view, 3>;
using QuaternionParts = std::array<std::string_view, 4>;
inline constexpr Components position_fields{"x", "y", "z"};
inline constexpr Components velocity_fields{"vx", "vy", "vz"};
inline constexpr Components angular_velocity_fields{"wx", "wy", "wz"};
inline constexpr QuaternionParts orientation_fields{"qx", "qy", "qz", "qw"};
inline constexpr Components force_fields{"lasting_force_x", "lasting_force_y", "lasting_force_z"};
inline constexpr Components torque_fields{"lasting_torque_x", "lasting_torque_y", "lasting_torque_z"};

/// Calls `visit(name, field)` with each number, flag, colour and text.
template <int D> void for_each_field(BallObject<D>& object, auto&& visit) {
    const auto visit_vector = [&]<int N>(const Components& names, Vec<N>& vector) {
        for (int axis = 0; axis < N; ++axis) visit(names[axis], vector[axis]);
    };
    visit_vector(position_fields, object.ball.position);
    visit_vector(velocity_fields, object.ball.velocity);
    visit("radius", object.ball.radius);
    visit("mass", object.ball.mass);
    visit("restitution", object.ball.restitution);
    visit("friction", object.ball.friction);
    visit_vector(angular_velocity_fields, object.ball.angular_velocity);
    visit("qx", object.ball.orientation.x);
    visit("qy", object.ball.orientation.y);
    visit("qz", object.ball.orientation.z);
    visit("qw", object.ball.orientation.w);
    visit("inertia", object.ball.inertia);
    visit("asleep", object.ball.asleep);
    visit("pocketed", object.ball.pocketed);
    visit("group", object.ball.group);
    visit("mask", object.ball.mask);
    visit("material", object.ball.material);
    visit("gravity_scale", object.ball.gravity_scale);
    visit("growth", object.ball.growth);
    visit("final_radius", object.ball.final_radius);
    visit("restitution_falloff", object.ball.restitution_falloff);
    visit("tangential_restitution", object.ball.tangential_restitution);
    visit("drag", object.ball.drag);
    visit("quadratic_drag", object.ball.quadratic_drag);
    visit("angular_drag", object.ball.angular_drag);
    visit("deceleration", object.ball.deceleration);
    visit_vector(force_fields, object.ball.force);
    visit_vector(torque_fields, object.ball.torque);
    visit("max_speed", object.ball.max_speed);
    visit("color", object.label.color);
    visit("name", object.label.name);
}

} // namespace carom::formats
