#pragma once

#include "make/packing.hpp"

namespace carom::make {

/// Moves the balls, whose centres must be in the box, until none overlaps another or a wall.
/// Returns false if they jam first. Changes their order.
template <int D> bool push_apart(Packing<D>& packing);

} // namespace carom::make
