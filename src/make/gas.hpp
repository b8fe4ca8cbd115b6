#pragma once

#include "make/lattice.hpp"
#include "scene/scene.hpp"

#include <cstddef>
#include <cstdint>

namespace carom::make {

struct GasOptions {
    std::size_t balls = 0;
    double packing = 0; ///< The share of the box that the balls fill.
    bool periodic = false;
    double min_radius = 0.5; ///< Radii are uniform between the two.
    double max_radius = 0.5;
    std::uint64_t seed = 1;
    /// For two sizes in place of a range: the share of the balls that have `max_radius`.
    std::optional<double> mixture{};
    std::optional<LatticeKind> lattice{};
    bool grow = false; ///< Grow the balls at any packing, and never put them on a lattice.
    std::optional<double> growth_rate{}; ///< Of the mean diameter.
    /// Of the balls with `min_radius` and with `max_radius`. Between them it is linear in the
    /// volume. With one radius, the masses themselves are the mixture, or are spread evenly.
    double small_mass = 1;
    double large_mass = 1;
    std::array<std::string, 2> names{}; ///< Of the small and the large balls of a mixture.
};

/// Balls at kT = 1, with no overlap and no net momentum, and with neighbours in space
/// near each other in the list. Unless told, they are pushed apart in a cube. If they jam there,
/// they are grown, or put on a lattice or in a longer box. The same options give the same bits on
/// every platform.
///
/// Throws `Error` for a bad option, or a packing that it cannot reach.
template <int D> formats::Scene<D> make_gas(const GasOptions& options);

} // namespace carom::make
