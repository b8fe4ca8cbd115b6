#pragma once

#include "core/vector_math.hpp"

namespace carom::detail {

/// The components of a spin, and of a slip, that contacts feel.
template <int D> inline constexpr int spin_axes = D == 2 ? 1 : 3;

/// What a contact did in a tick, as changes of its pair's relative velocity. The next tick starts
/// from it.
template <int D> struct Impulses {
    float normal = 0;
    PerAxis<float, spin_axes<D>> slip{};
    PerAxis<float, spin_axes<D>> roll{};
};

} // namespace carom::detail
