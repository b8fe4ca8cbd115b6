// The plain structs that describe a world and what is in it.
#pragma once

#include <carom/vec.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace carom {

/// An axis-aligned container. Each axis has two walls, or wraps round if it is periodic.
template <int D> struct Box {
    Vec<D> min{};
    Vec<D> max{};
    std::array<bool, static_cast<std::size_t>(D)> periodic{};
    std::optional<double> restitution{}; ///< Beats the world's, like `friction`.
    std::optional<double> friction{};
};

/// Gravity becomes `gravity` at exactly `time`.
template <int D> struct GravityChange {
    double time = 0;
    Vec<D> gravity{};
};

enum class ObstacleType : std::uint8_t {
    peg,   ///< A solid disc or sphere: `position` and `radius`.
    plane, ///< Through `position`, and solid behind its `normal`.
    chain, ///< Segments that join `points`, each thickened by `radius`.
    bowl,  ///< The inside of a circle or sphere: `position` and `radius`.
};

template <int D> struct ObstacleDef {
    ObstacleType type = ObstacleType::peg;
    Vec<D> position{};
    double radius = 0;
    Vec<D> normal{}; ///< Of any length.
    std::vector<Vec<D>> points{};
    bool closed = false;                 ///< Joins the last point to the first.
    std::optional<double> restitution{}; ///< Beats the world's, like `friction`.
    std::optional<double> friction{};
};

/// How balls come to rest. What is absent is derived when the clock first moves with balls in the
/// world, from the smallest radius and the strongest gravity, or with none from the RMS speed.
struct RestDef {
    std::optional<double> tick{};  ///< The step of the solver of lasting contacts.
    std::optional<double> speed{}; ///< Inelastic balls that keep meeting below it stop bouncing.
    bool sleep = true;             ///< Whether piles may sleep.

    bool operator==(const RestDef&) const = default;
};

template <int D> struct WorldDef {
    std::optional<Box<D>> box{}; ///< Open space if absent.
    Vec<D> gravity{};
    /// In any order. Changes at or before `time` have already happened.
    std::vector<GravityChange<D>> timeline{};
    double time = 0; ///< The clock at the start.
    double restitution = 1;
    double friction = 0;
    /// Where there is friction, rolling is slowed by a torque of up to this times the radius and
    /// the normal force.
    double rolling_resistance = 0.02;
    /// For a table seen from above: each ball slows at this rate until it stops. Not with gravity.
    double deceleration = 0;
    RestDef rest{};
    std::vector<ObstacleDef<D>> obstacles{};
};

template <int D> struct BallDef {
    Vec<D> position{};
    Vec<D> velocity{};
    double radius = 0; ///< Required.
    double mass = 1;
    /// Beats the world's. Where both sides of a collision have their own, the lower wins.
    std::optional<double> restitution{};
    /// Beats the world's. Where both sides have their own, the higher wins.
    std::optional<double> friction{};
    Vec3 angular_velocity{}; ///< In 2D, z is the anticlockwise spin.
    double inertia = 0.4;    ///< I / m r^2. The default is a solid sphere's, in 2D too.
    bool asleep = false;     ///< Lies still, whatever the gravity, until something wakes it.
};

// GCC 12 crashes on some designated initializers unless it has already worked these out.
static_assert(noexcept(ObstacleDef<2>{}) && noexcept(ObstacleDef<3>{}));
static_assert(noexcept(BallDef<2>{}) && noexcept(BallDef<3>{}));
static_assert(noexcept(WorldDef<2>{}) && noexcept(WorldDef<3>{}));

using Box2 = Box<2>;
using Box3 = Box<3>;
using WorldDef2 = WorldDef<2>;
using WorldDef3 = WorldDef<3>;
using ObstacleDef2 = ObstacleDef<2>;
using ObstacleDef3 = ObstacleDef<3>;
using BallDef2 = BallDef<2>;
using BallDef3 = BallDef<3>;

} // namespace carom
