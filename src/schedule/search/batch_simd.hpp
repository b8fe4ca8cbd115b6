#pragma once

#include "schedule/search/batch.hpp"

namespace carom::detail {

/// Null if the CPU has no vectors of doubles. Defined only in a build with Highway.
Sieve<2> simd_sieve(const Motions<2>& motions);
Sieve<3> simd_sieve(const Motions<3>& motions);
WellSieve<2> simd_well_sieve(const Motions<2>& motions);
WellSieve<3> simd_well_sieve(const Motions<3>& motions);

} // namespace carom::detail
