#pragma once

#include "shapes/overlap.hpp"

#include <vector>

namespace carom::make {

/// Balls are placed as if they were this many times their size, so that round-off in their
/// coordinates leaves no overlap.
constexpr double clearance = 1 + 1e-7;

/// Balls in a box with a corner at the origin.
template <int D> struct Packing {
    Vec<D> size{};
    bool periodic = false;
    std::vector<detail::Sphere<D>> balls{};
};

} // namespace carom::make
