#pragma once

#include <carom/definitions.hpp>

#include <span>

namespace carom::detail {

/// Scenes of version 1 hold the values of `rest` that their world had derived, as if they had been
/// set, and snapshots of such scenes inherit them. This unsets those that can be told. `rest` must
/// be valid.
template <int D> void unset_derived_rest(WorldDef<D>& world, std::span<const BallDef<D>> balls);

} // namespace carom::detail
