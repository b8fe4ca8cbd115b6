// The part of a snapshot that every revision of the physics reads.
#pragma once

#include "core/archive.hpp"
#include "snapshot/description.hpp"

namespace carom::detail {

template <int D> void write_durable(Archive<false>& io, const WorldImpl<D>& world);
template <int D> Description<D> read_durable(std::span<const std::uint8_t> bytes);

} // namespace carom::detail
