// Checks of single values. Each throws an `Error` whose message starts with its field.
#pragma once

#include "core/six_digits.hpp"
#include "fields/field.hpp"

#include <carom/error.hpp>
#include <carom/vec.hpp>

#include <concepts>
#include <string>

namespace carom::detail {

// Without streams, whose locales would be a tenth of the engine in WebAssembly.
inline void append_part(std::string& message, std::string_view text) { message += text; }
inline void append_part(std::string& message, char letter) { message += letter; }
inline void append_part(std::string& message, double number) { message += in_six_digits(number); }
void append_part(std::string& message, std::integral auto count) {
    message += std::to_string(count);
}

/// The message is the field, a space, and the parts.
template <class... Parts>
[[noreturn, gnu::noinline]] void refuse(std::string_view field, Parts... parts) {
    std::string message(field);
    message += ' ';
    (append_part(message, parts), ...);
    throw Error(message, std::string(field));
}

/// The same error, for a field that is inside another. `way` is such as "box.".
inline Error within(const std::string& way, const Error& error) {
    return {way + error.what(), way + error.field()};
}

/// Such as "obstacles[2]".
inline std::string item_name(std::string_view list, std::size_t index) {
    return std::string(list) + "[" + std::to_string(index) + "]";
}

/// Tells of the limits of arithmetic only to a value that has passed them.
[[noreturn, gnu::noinline]] inline void refuse_number(std::string_view name, double value,
                                                      Range range) {
    const bool is_open = range.most >= tolerance::largest_number;
    if (is_open && range.least > 0 && !(value > 0 && std::isfinite(value)))
        refuse(name, "must be positive and finite, but is ", value);
    if (is_open && range.least <= 0) {
        if (!std::isfinite(value)) refuse(name, "must be finite, but has the value ", value);
        if (std::abs(value) > range.most)
            refuse(name, "must stay within ", range.most, ", but has the value ", value);
        if (range.least == 0) refuse(name, "must not be negative, but is ", value);
    }
    refuse(name, "must lie between ", range.least, " and ", range.most, ", but is ", value);
}

inline void validate_number(std::string_view name, double value,
                            const Range& range = allowed::any_number) {
    if (!(value >= range.least && value <= range.most)) refuse_number(name, value, range);
}

template <int D>
void validate_vector(std::string_view name, Vec<D> vector,
                     const Range& range = allowed::any_number) {
    for (int axis = 0; axis < D; ++axis) validate_number(name, vector[axis], range);
}

inline void validate_positive(std::string_view name, double value) {
    validate_number(name, value, allowed::positive);
}

inline void validate_not_negative(std::string_view name, double value) {
    validate_number(name, value, allowed::not_negative);
}

inline void validate_restitution(std::string_view name, double value) {
    validate_number(name, value, {0, 1});
}

} // namespace carom::detail
