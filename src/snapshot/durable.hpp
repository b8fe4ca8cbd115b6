// The part of a snapshot that every revision of the physics reads.
#pragma once

#include "snapshot/description.hpp"
#include "world/archive.hpp"

namespace carom::detail {

template <int D> void write_durable(Archive<false>& io, const WorldState<D>& state);
template <int D> Description<D> read_durable(std::span<const std::uint8_t> bytes);

} // namespace carom::detail
