// A preview in which the other balls stand still. It plays the ball in a world of its own, which is
// given each thing only when the ball comes near it, so its cost does not depend on what is far.
#pragma once

#include "engine/engine.hpp"

namespace carom::detail {

/// The path that `ball` would take in `world`, if that had a peg in place of each of its balls but
/// `ignored`. It is a query, and so may build the index.
template <int D>
std::vector<Leg<D>> trace_among_still(Engine<D>& world, const BallDef<D>& ball, BallId ignored,
                                      const PreviewOptions& options);

} // namespace carom::detail
