#pragma once

#include "make/packing.hpp"

#include <cstdint>
#include <string_view>

namespace carom::make {

/// Square or cubic, and hexagonal or face-centred cubic.
enum class LatticeKind : std::uint8_t { simple, close_packed };

/// Throws `Error` unless the name is one of the two for these dimensions.
LatticeKind lattice_named(std::string_view name, int dimensions);

/// Puts the balls on a simple or a close-packed lattice. The box keeps its volume, and becomes
/// the one nearest to a cube that holds such a lattice. Returns false, and changes nothing, if
/// there is none.
template <int D> bool place_on_lattice(Packing<D>& packing);

/// Puts the balls on a lattice of this kind that is not strained, in a box of the same volume that
/// is near a cube and leaves the fewest sites empty. Returns the share of their volume that the
/// balls could have there, at most 1.
template <int D> double place_on_lattice(Packing<D>& packing, LatticeKind kind);

} // namespace carom::make
