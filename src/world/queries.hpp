// What is in a region, and what lies along a line. They change no bit, but may build the index.
#pragma once

#include "contact/matter.hpp"

namespace carom::detail {

/// What comes within `radius` of `region`.
template <int D>
std::vector<Thing> overlapping(Matter<D>& matter, Bounds<D> region, double radius,
                               const Filter& filter);

template <int D>
std::optional<CastHit<D>> first_along(Matter<D>& matter, const Cast<D>& cast, const Filter& filter);

} // namespace carom::detail
