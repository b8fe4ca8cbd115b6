#pragma once

#include "formats/scene.hpp"

#include <cstddef>
#include <cstdint>

namespace carom::make {

constexpr std::size_t most_gas_balls = 100'000'000;

struct GasOptions {
    std::size_t balls = 0;
    double packing = 0; ///< The share of the box that the balls fill.
    bool periodic = false;
    double min_radius = 0.5; ///< Radii are uniform between the two.
    double max_radius = 0.5;
    std::uint64_t seed = 1;
};

/// Balls of mass 1 at kT = 1, with no overlap and no net momentum, and with neighbours in space
/// near each other in the list. They lie at random in a cube; if they jam there, on a lattice or
/// in a longer box. The same options give the same bits on every platform.
///
/// Throws `Error` for a bad option, or a packing that it cannot reach.
template <int D> formats::Scene<D> make_gas(const GasOptions& options);

} // namespace carom::make
