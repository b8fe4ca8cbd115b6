#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace carom::formats {

/// Appends the shortest text that reads back to the same double, in any locale.
inline void append_number(std::string& out, double value) {
    // Readers take "-0" for a whole number, which has no sign to keep.
    if (value == 0 && std::signbit(value)) {
        out += "-0.0";
        return;
    }
    std::array<char, 32> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    out.append(digits.data(), end);
}

} // namespace carom::formats
