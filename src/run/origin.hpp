// Tells whether a checkpoint is of a run that started from a given world, whichever revision of
// the physics wrote it.
#pragma once

#include <carom/world.hpp>

namespace carom::run {

/// Two hashes of the world at the start of a run.
using Origin = std::array<std::uint64_t, 2>;

template <int D> Origin origin_of(const World<D>& world);

/// A hash of the settings and properties that no run changes.
template <int D> std::uint64_t constants_of(const World<D>& world);

/// A hash of what the flags for reading a scene can set.
template <int D> std::uint64_t flagged_values_of(const World<D>& world);

/// Half of an origin from revision 1 is the checksum of a snapshot that can no longer be written,
/// so the constants stand in for that half.
bool is_same_start(const Origin& one, const Origin& other, bool have_same_constants);

} // namespace carom::run
