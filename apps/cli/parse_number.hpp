#pragma once

#include "text/errors.hpp"
#include "text/text.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace carom::cli {

/// CLI11 would round a decimal twice, by way of long double, and read 010 as eight.
template <class T>
T parse_number(std::string_view flag, std::string_view text, std::string_view alternative = "") {
    T value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error == std::errc{} && stop == end && std::isfinite(value)) return value;
    const char* wanted = std::is_integral_v<T> ? "a whole number, 0 or more" : "a finite number";
    throw formats::InputError(fmt::format("{} must be {}{}, not {}", flag, wanted, alternative,
                                          formats::in_quotes(text)));
}

} // namespace carom::cli
