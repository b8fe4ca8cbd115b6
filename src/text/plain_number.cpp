#include "text/plain_number.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

namespace carom::formats {

// libc++ has `std::from_chars` for doubles only since version 20.
std::optional<double> read_plain_number(std::string_view text) {
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
    // Out of range, the value is infinite or 0. Only some versions call that an error.
    if (error == std::errc::invalid_argument || stop != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

} // namespace carom::formats
