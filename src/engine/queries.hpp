// What is in a region, and what lies along a line. They change no bit, but may build the index.
#pragma once

#include "state/world_state.hpp"

namespace carom::detail {

/// What comes within `radius` of `region`.
template <int D>
std::vector<Thing> overlapping(WorldState<D>& state, Bounds<D> region, double radius,
                               const Filter& filter);

template <int D>
std::optional<CastHit<D>> first_along(WorldState<D>& state, const Cast<D>& cast,
                                      const Filter& filter);

} // namespace carom::detail
