// Holds each field of a struct to its range in the table.
#pragma once

#include "fields/checks.hpp"
#include "fields/lists.hpp"

namespace carom::detail {

template <Listed T> void validate_ranges(const T& thing);

template <class Enum> void validate_choice(std::string_view name, Enum choice) {
    const auto& names = names_of(Of<Enum>{});
    if (static_cast<std::size_t>(choice) < names.size()) return;
    std::string all(names[0]);
    for (std::size_t i = 1; i < names.size(); ++i)
        all.append(i + 1 < names.size() ? ", " : " or ").append(names[i]);
    refuse(name, "must be ", std::string_view(all));
}

/// Flags and whole numbers take any value.
template <class T> void validate_range(std::string_view name, const T& value, const Range& range) {
    if constexpr (std::is_same_v<T, double>) {
        validate_number(name, value, range);
    } else if constexpr (std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3>) {
        validate_vector(name, value, range);
    } else if constexpr (std::is_same_v<T, Quaternion>) {
        const double size =
            std::sqrt(dot(Vec3{value.x, value.y, value.z}, Vec3{value.x, value.y, value.z}) +
                      value.w * value.w);
        if (!(std::abs(size - 1) <= tolerance::quaternion_slack))
            refuse(name, "must be a quaternion x, y, z, w of length 1, but has the length ", size);
    } else if constexpr (std::is_enum_v<T>) {
        validate_choice(name, value);
    } else if constexpr (Listed<T>) {
        try {
            validate_ranges(value);
        } catch (const Error& error) {
            throw within(std::string(name) + ".", error);
        }
    } else if constexpr (requires { value.has_value(); }) {
        if (value) validate_range(name, *value, range);
    } else if constexpr (requires { requires Listed<typename T::value_type>; }) {
        for (std::size_t i = 0; i < value.size(); ++i)
            validate_range(item_name(name, i), value[i], range);
    } else if constexpr (requires { value.capacity(); }) {
        for (const auto& item : value) validate_range(name, item, range);
    }
}

template <Listed T> void validate_ranges(const T& thing) {
    const auto check = [&](const auto& field, auto member) {
        validate_range(field.name, thing.*member, field.range);
    };
    if constexpr (requires { visit_ranges(thing, check); }) visit_ranges(thing, check);
    visit_fields(Of<T>{}, check);
}

} // namespace carom::detail
