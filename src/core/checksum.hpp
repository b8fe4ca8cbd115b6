#pragma once

#include <cstdint>
#include <span>

namespace carom::detail {

/// CRC-32, as in zlib.
std::uint32_t checksum(std::span<const std::uint8_t> bytes);

} // namespace carom::detail
