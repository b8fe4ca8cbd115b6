#pragma once

#include "core/checksum.hpp"
#include "core/compensated_sum.hpp"
#include "engine/engine.hpp"

namespace carom::detail {

template <int D> struct WorldImpl {
    Engine<D> engine;
    CompensatedSum steps; ///< The time, with the digits that `advance` must not lose.
};

template <int D>
std::vector<std::uint8_t> save_snapshot(const WorldImpl<D>& world, std::string_view attachment);
template <int D>
WorldImpl<D> load_snapshot(std::span<const std::uint8_t> snapshot, std::string* attachment);

/// Of a snapshot that was just saved. The same world gives the same bytes in every revision.
std::span<const std::uint8_t> durable_part(std::span<const std::uint8_t> snapshot);

} // namespace carom::detail
