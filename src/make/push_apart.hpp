#pragma once

#include "make/packing.hpp"

namespace carom::make {

/// Moves the balls, whose centres must be in the box, until none overlaps another or a wall.
/// Returns false if they jam first. Changes their order. It takes each radius `scale` times, which
/// is at most 1.
template <int D> bool push_apart(Packing<D>& packing, double scale = 1);

} // namespace carom::make
