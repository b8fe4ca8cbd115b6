#pragma once

#include <cmath>
#include <string>

namespace carom::detail {

/// For messages: what `%g` prints in the C locale, but that a tie may round either way. `printf`
/// would add a fiftieth to the engine in WebAssembly.
inline std::string in_six_digits(double number) {
    if (std::isnan(number)) return "nan";
    const std::string sign = std::signbit(number) ? "-" : "";
    double scaled = std::abs(number);
    if (scaled == 0 || std::isinf(scaled)) return sign + (scaled == 0 ? "0" : "inf");
    int exponent = 5;
    for (; scaled < 99'999.95; --exponent) scaled *= 10;
    for (; scaled >= 999'999.5; ++exponent) scaled /= 10;
    std::string digits = std::to_string(static_cast<int>(std::nearbyint(scaled)));

    const bool is_plain = exponent >= -4 && exponent < 6;
    if (is_plain && exponent < 0) digits.insert(0, static_cast<std::size_t>(-exponent), '0');
    digits.insert(is_plain && exponent > 0 ? static_cast<std::size_t>(exponent) + 1 : 1, 1, '.');
    while (digits.back() == '0') digits.pop_back();
    if (digits.back() == '.') digits.pop_back();
    if (is_plain) return sign + digits;
    return sign + digits + (exponent < 0 ? "e-" : "e+") + (std::abs(exponent) < 10 ? "0" : "") +
           std::to_string(std::abs(exponent));
}

} // namespace carom::detail
