// The same bits everywhere need each operation to be rounded by itself, in the order written. Our
// CMake files see to that. This finds out about any other build.
#pragma once

namespace carom::detail {

/// (1 + this) (1 − this) rounds to 1. A fused multiply-add keeps the rest, as a wider register
/// does.
inline constexpr double rounding_probe = 0x1p-30;

/// Throws an `Error` that names the flags to compile with, if this build rounds otherwise.
void require_plain_rounding();

#ifdef CAROM_HIGHWAY
/// Vector code is compiled for newer instruction sets, so it may be fused where the rest is not.
bool vector_code_rounds_each_step();
#endif

} // namespace carom::detail
