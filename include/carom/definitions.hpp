// The plain structs that describe a world and what is in it.
#pragma once

#include <carom/vec.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace carom {

/// An axis-aligned container. Each axis has two walls, or wraps round if it is periodic.
template <int D> struct Box {
    Vec<D> min{};
    Vec<D> max{};
    std::array<bool, static_cast<std::size_t>(D)> periodic{};
    std::optional<double> restitution{}; ///< Beats the world's.
};

/// Gravity becomes `gravity` at exactly `time`.
template <int D> struct GravityChange {
    double time = 0;
    Vec<D> gravity{};
};

template <int D> struct WorldDef {
    std::optional<Box<D>> box{}; ///< Open space if absent.
    Vec<D> gravity{};
    /// In any order. Changes at or before `time` have already happened.
    std::vector<GravityChange<D>> timeline{};
    double time = 0; ///< The clock at the start.
    double restitution = 1;
};

template <int D> struct BallDef {
    Vec<D> position{};
    Vec<D> velocity{};
    double radius = 0; ///< Required.
    double mass = 1;
    /// Beats the world's. Where both sides of a collision have their own, the lower wins.
    std::optional<double> restitution{};
};

using Box2 = Box<2>;
using Box3 = Box<3>;
using WorldDef2 = WorldDef<2>;
using WorldDef3 = WorldDef<3>;
using BallDef2 = BallDef<2>;
using BallDef3 = BallDef<3>;

} // namespace carom
