#pragma once

#include "core/compensated_sum.hpp"

#include <carom/world.hpp>

namespace carom::detail {

/// The sum that `World::advance` adds to, for a caller that carries out one advance in slices.
template <int D> struct Steps { static CompensatedSum& of(World<D>& world); };

} // namespace carom::detail
