#pragma once

#include "text/errors.hpp"
#include "text/plain_number.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace carom::cli {

/// CLI11 would round a decimal twice, by way of long double, and read 010 as eight.
template <class T>
T parse_number(std::string_view flag, std::string_view text, std::string_view alternative = "") {
    if constexpr (std::is_integral_v<T>) {
        T value{};
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, value);
        if (error == std::errc{} && stop == end) return value;
    } else if (const std::optional<double> value = formats::read_plain_number(text)) {
        return *value;
    }
    const char* wanted = std::is_integral_v<T> ? "a whole number, 0 or more" : "a finite number";
    throw formats::InputError(fmt::format("{} must be {}{}, not {}", flag, wanted, alternative,
                                          formats::in_quotes(text)));
}

} // namespace carom::cli
