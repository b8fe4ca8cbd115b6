// A ball as a row of single values. It follows the JSON keys, so a new key is also a new column.
#pragma once

#include "scene/scene_keys.hpp"

#include <array>
#include <string_view>
#include <type_traits>

namespace carom::formats {

using Components = std::array<std::string_view, 3>;
inline constexpr Components position_fields{"x", "y", "z"};
inline constexpr Components velocity_fields{"vx", "vy", "vz"};
inline constexpr Components spin_fields{"wx", "wy", "wz"};

/// Calls `visit(name, field)` with each number, whole number, flag, colour and text of the ball.
template <int D> void for_each_field(BallObject<D>& object, auto&& visit) {
    const auto visit_vector = [&]<int N>(const Components& names, Vec<N>& vector) {
        for (int axis = 0; axis < N; ++axis) visit(names[axis], vector[axis]);
    };
    for_each_key(object, [&](std::string_view key, auto&& field, Need) {
        using Field = std::remove_cvref_t<decltype(field)>;
        if constexpr (std::is_same_v<Field, Vec<D>>) {
            visit_vector(&field == &object.ball.position ? position_fields : velocity_fields,
                         field);
        } else if constexpr (std::is_same_v<Field, Spin<D>>) {
            visit_vector(spin_fields, field.value);
        } else if constexpr (is_unless_default<Field>) {
            visit(key, field.value);
        } else {
            visit(key, field);
        }
    });
}

} // namespace carom::formats
