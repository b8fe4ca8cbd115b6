#pragma once

#include "make/packing.hpp"

namespace carom::make {

/// Puts the balls on a simple or a close-packed lattice. The box keeps its volume, and becomes
/// the one nearest to a cube that holds such a lattice. Returns false, and changes nothing, if
/// there is none.
template <int D> bool place_on_lattice(Packing<D>& packing);

} // namespace carom::make
