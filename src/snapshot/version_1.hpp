#pragma once

#include "snapshot/description.hpp"

namespace carom::detail {

/// From what a snapshot of format version 1 has between its attachment and its checksum.
template <int D> Description<D> read_version_1(std::span<const std::uint8_t> contents);

} // namespace carom::detail
