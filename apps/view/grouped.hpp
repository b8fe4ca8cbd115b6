#pragma once

#include <cstdint>
#include <string>

namespace carom::view {

/// `1234567` as `1,234,567`.
inline std::string grouped(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

} // namespace carom::view
