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
    std::uint32_t material = 0; ///< For `WorldDef::materials`.
};

/// Two things collide only if the `group` of each has a bit in the `mask` of the other. Walls stop
/// every ball.
inline constexpr std::uint32_t all_groups = 0xffffffff;

/// What two materials do when they meet. It beats the values of both sides and of the world.
struct MaterialPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0; ///< The order does not matter.
    std::optional<double> restitution{};
    std::optional<double> friction{};
};

/// A billiard cloth under a 2D world. Balls slide, roll and spin on it, and never leave it.
struct ClothDef {
    double sliding = 0.2; ///< A coefficient of friction, like the next two.
    double rolling = 0.01;
    double spinning = 0.0127;
    double gravity = 9.81; ///< Presses the balls on the table.
    /// Between balls, friction falls with the speed of their slip, in place of `friction`. The
    /// curve is for metres and seconds.
    bool ball_throw = false;
    /// The height at which walls and obstacles meet a ball, in its radii. A cushion's is 1.28.
    double cushion_height = 1;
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
    /// A hole: `position` and `radius`. A ball whose centre enters it is `pocketed`.
    pocket,
};

/// How an obstacle moves, whatever hits it.
template <int D> struct Motion {
    Vec<D> velocity{};
    Vec3 angular_velocity{}; ///< In 2D only z counts, and is anticlockwise.
    /// The point that it turns about, which moves with `velocity`. If absent it stays as it was.
    std::optional<Vec<D>> pivot{};
    std::optional<double> duration{}; ///< It stops after exactly this long. If absent, never.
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

    Vec<D> velocity{}; ///< This and the next three are as in `Motion`.
    Vec3 angular_velocity{};
    std::optional<Vec<D>> pivot{}; ///< If absent, `position`, or a chain's first point.
    std::optional<double> duration{};

    /// A bumper adds this speed to each bounce, up to a bounce of 16 times this speed.
    double kick = 0;
    /// Only reports the balls that come to overlap it and that leave it, and changes no bit.
    bool sensor = false;
    std::uint32_t group = 1;
    std::uint32_t mask = all_groups;
    std::uint32_t material = 0;
    std::uint64_t user = 0; ///< Yours: a number, or a pointer.
};

/// How balls come to rest. What is absent follows, for each pile and at each moment, from its own
/// smallest radius and what accelerates it, or with no gravity from its speed.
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
    std::vector<MaterialPair> materials{};
    std::optional<ClothDef> cloth{}; ///< In 2D, and not with gravity or `deceleration`.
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
    bool pocketed = false;   ///< Out of play: it lies still and meets nothing.
    std::uint32_t group = 1;
    std::uint32_t mask = all_groups;
    std::uint32_t material = 0;
    double gravity_scale = 1;
    /// The radius changes at this rate, and the mass stays. A ball with no room left stops growing.
    double growth = 0;
    std::optional<double> final_radius{}; ///< Where growth ends. A ball that shrinks needs one.
    std::uint64_t user = 0;               ///< Yours: a number, or a pointer.
};

// GCC 12 crashes on some designated initializers unless it has already worked these out.
static_assert(noexcept(ObstacleDef<2>{}) && noexcept(ObstacleDef<3>{}));
static_assert(noexcept(Motion<2>{}) && noexcept(Motion<3>{}));
static_assert(noexcept(BallDef<2>{}) && noexcept(BallDef<3>{}));
static_assert(noexcept(WorldDef<2>{}) && noexcept(WorldDef<3>{}));

using Box2 = Box<2>;
using Box3 = Box<3>;
using WorldDef2 = WorldDef<2>;
using WorldDef3 = WorldDef<3>;
using ObstacleDef2 = ObstacleDef<2>;
using ObstacleDef3 = ObstacleDef<3>;
using Motion2 = Motion<2>;
using Motion3 = Motion<3>;
using BallDef2 = BallDef<2>;
using BallDef3 = BallDef<3>;

} // namespace carom
