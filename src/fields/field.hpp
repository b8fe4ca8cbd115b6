// What the generated lists.hpp says of each field.
#pragma once

#include "core/tolerances.hpp"

#include <cstdint>
#include <string_view>

namespace carom::detail {

/// Of a number, or of each component of a vector. It includes both ends.
struct Range {
    double least = 0;
    double most = 0;
};

namespace allowed {
inline constexpr Range any_number{-tolerance::largest_number, tolerance::largest_number};
inline constexpr Range not_negative{0, tolerance::largest_number};
inline constexpr Range positive{1 / tolerance::largest_number, tolerance::largest_number};
inline constexpr Range positive_mass{1 / tolerance::largest_mass, tolerance::largest_mass};
inline constexpr Range positive_rest{1 / tolerance::largest_rest, tolerance::largest_rest};
} // namespace allowed

inline constexpr unsigned not_in_hash = 1;
inline constexpr unsigned in_hash_if_set = 2; ///< Only where it differs from its default.
inline constexpr unsigned not_in_resume = 4;

template <std::uint8_t Tag, unsigned Options = 0> struct Field {
    static constexpr std::uint8_t tag = Tag; ///< In the durable part of a snapshot.
    static constexpr bool is(unsigned option) { return (Options & option) != 0; }

    std::string_view name{};
    Range range = allowed::any_number;
};

/// `visit_fields(Of<T>{}, visit)` calls `visit(field, &T::member)` for each field of `T`.
template <class T> struct Of {};

template <class T>
concept Listed = requires {
    visit_fields(Of<T>{}, nullptr);
};

/// Of a value of an enumeration that is no set.
template <class Enum> std::string_view name_of(Enum value) {
    return names_of(Of<Enum>{}).at(static_cast<std::size_t>(value));
}

} // namespace carom::detail
