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

/// The push and the slip together, as they act on the second of the pair.
template <int D> Vec<D> along(Vec<D> normal, const Impulses<D>& impulses) {
    const auto& slip = impulses.slip;
    if constexpr (D == 2) {
        return normal * double{impulses.normal} + Vec2{-normal.y, normal.x} * double{slip[0]};
    } else {
        return normal * double{impulses.normal} + Vec3{slip[0], slip[1], slip[2]};
    }
}

} // namespace carom::detail
