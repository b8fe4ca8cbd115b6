// Finds overlaps from positions alone. It shares nothing with the engine's grid, so it can
// judge the engine.
#pragma once

#include <carom/world.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

namespace carom::detail {

template <int D> struct Sphere {
    Vec<D> centre;
    double radius = 0;
};

struct Overlap {
    Kind kind = Kind::ball;
    std::uint32_t ball = 0;
    std::uint32_t other = 0; ///< A ball with a higher index, a `Wall`, or a place in `obstacles`.
    double depth = 0;        ///< Over the smaller radius.
};

/// Calls `visit` for each overlap until it returns false.
template <int D>
void for_each_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                      const std::function<bool(const Overlap&)>& visit,
                      std::span<const ObstacleDef<D>> obstacles = {});

template <int D>
double max_overlap(std::span<const Sphere<D>> balls, const std::optional<Box<D>>& box,
                   std::span<const ObstacleDef<D>> obstacles = {});

} // namespace carom::detail
