#pragma once

#include "schedule/batch.hpp"

namespace carom::detail {

/// Null if the CPU has no vectors of doubles. Defined only in a build with Highway.
BatchFunction<2> simd_batch_function(const Motions<2>& motions);
BatchFunction<3> simd_batch_function(const Motions<3>& motions);

} // namespace carom::detail
