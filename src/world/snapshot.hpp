#pragma once

#include "motion/compensated_sum.hpp"
#include "snapshot/checksum.hpp"
#include "world/engine.hpp"

namespace carom::detail {

template <int D> struct WorldState {
    Engine<D> engine;
    CompensatedSum steps; ///< The time, with the digits that `advance` must not lose.
};

template <int D>
std::vector<std::uint8_t> save_snapshot(const WorldState<D>& state, std::string_view attachment);
template <int D>
WorldState<D> load_snapshot(std::span<const std::uint8_t> snapshot, std::string* attachment);

/// Of a snapshot that was just saved. The same world gives the same bytes in every revision.
std::span<const std::uint8_t> durable_part(std::span<const std::uint8_t> snapshot);

} // namespace carom::detail
