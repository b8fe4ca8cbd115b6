#pragma once

#include "make/packing.hpp"
#include "make/portable_math.hpp"

namespace carom::make {

/// Lubachevsky and Stillinger: starts the balls small and at random, and lets them collide while
/// they grow to their radii. `rate` is that of the mean diameter, at kT = 1 and mass 1.
///
/// Returns the share of their volume that they reached, which is 1 unless they jammed first.
template <int D> double grow(Packing<D>& packing, double rate, Random& random);

} // namespace carom::make
