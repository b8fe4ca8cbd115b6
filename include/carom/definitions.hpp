// Generated from api/fields.toml by api/generate.py. Do not edit.
// The plain structs that describe a world and what is in it.
// clang-format off
#pragma once

#include <carom/quaternion.hpp>
#include <carom/shared_list.hpp>
#include <carom/vec.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace carom {

/// The `mask` that collides with every `group`.
inline constexpr std::uint32_t all_groups = 0xffffffff;

/// Indices into the `vertices` of a mesh.
using Triangle = std::array<std::uint32_t, 3>;

enum class ObstacleType : std::uint8_t {
    peg,     ///< A solid disc or sphere. It has `position`, `radius`.
    plane,   ///< It is solid behind its normal. It has `position`, `normal`.
    /// Segments that join points. It has `points`, `closed` (optional), `radius` (optional),
    /// `one_way` (optional).
    chain,
    bowl,    ///< The inside of a circle or sphere. It has `position`, `radius`.
    /// A hole, which takes a ball whose centre enters it. It has `position`, `radius`,
    /// `capture_speed` (optional), `removes` (optional).
    pocket,
    polygon, ///< In 2D, the solid area within points. It has `points`, `radius` (optional).
    /// A solid rectangle or cuboid. It has `position`, `size`, `orientation` (optional), `radius`
    /// (optional).
    block,
    /// In 2D, a part of a circle. It has `position`, `radius`, `angles`, `one_way` (optional).
    arc,
    /// In 3D, a chain turned about an axis. It has `position`, `axis`, `points`, `closed`
    /// (optional), `radius` (optional).
    lathe,
    /// In 3D, a shell of triangles. It has `vertices`, `triangles`, `position` (optional),
    /// `orientation` (optional), `scale` (optional), `one_way` (optional).
    mesh,
};

enum class JointType : std::uint8_t {
    rope,   ///< It keeps its ends no further apart than its length.
    rod,    ///< It keeps its ends exactly its length apart.
    spring, ///< It pulls and pushes its ends towards its length.
};

/// An axis-aligned container. Each axis has two walls, or wraps round if it is periodic.
template <int D> struct Box {
    Vec<D> min{};                                   ///< The lower corner. Required.
    Vec<D> max{};                                   ///< The upper corner. Required.
    /// For each axis, whether it wraps round.
    std::array<bool, static_cast<std::size_t>(D)> periodic{};
    std::optional<double> restitution{};            ///< Beats the world's.
    std::optional<double> friction{};               ///< Beats the world's.
    std::uint32_t material = 0;                     ///< For the world's `materials`.
    std::optional<double> restitution_falloff{};    ///< Beats the world's.
    std::optional<double> tangential_restitution{}; ///< Beats the world's.
    /// A ball leaves a wall with a velocity drawn at this kT.
    std::optional<double> temperature{};
    /// Lees-Edwards shear, for a box that wraps along x and y. The flow is along x, and rises along
    /// y at this rate.
    double shear_rate = 0;

    bool operator==(const Box&) const = default;
};

/// What two materials do when they meet. It beats the values of both sides and of the world.
struct MaterialPair {
    std::uint32_t a = 0;                            ///< One material. Required.
    /// The other. The order does not matter. Required.
    std::uint32_t b = 0;
    /// The share of the closing speed that a bounce keeps.
    std::optional<double> restitution{};
    std::optional<double> friction{};               ///< Coulomb's coefficient.
    std::optional<double> restitution_falloff{};    ///< As the world's.
    std::optional<double> tangential_restitution{}; ///< As the world's.

    bool operator==(const MaterialPair&) const = default;
};

/// A billiard cloth under a 2D world. Balls slide, roll and spin on it, and never leave it.
struct ClothDef {
    double sliding = 0.2;      ///< The friction of a ball that slides.
    double rolling = 0.01;     ///< The friction of a ball that rolls.
    double spinning = 0.0127;  ///< The friction that slows spin about the vertical.
    double gravity = 9.81;     ///< Presses the balls on the table.
    /// Between balls, friction falls with the speed of their slip, in place of `friction`. The
    /// curve is for metres and seconds.
    bool ball_throw = false;
    /// The height at which walls and obstacles meet a ball, in its radii. A cushion's is 1.28.
    double cushion_height = 1;

    bool operator==(const ClothDef&) const = default;
};

/// Gravity becomes `gravity` at exactly `time`.
template <int D> struct GravityChange {
    double time = 0;  ///< On the world's clock. Required.
    Vec<D> gravity{}; ///< From then on. Required.

    bool operator==(const GravityChange&) const = default;
};

/// Displaces an obstacle by `amplitude` sin(2 pi t / `period` + `phase`), for the time t on the
/// world's clock.
template <int D> struct Oscillation {
    Vec<D> amplitude{}; ///< The greatest displacement. Required.
    double period = 0;  ///< The time of one cycle. Required.
    double phase = 0;   ///< In radians.

    bool operator==(const Oscillation&) const = default;
};

/// How an obstacle moves, whatever hits it.
template <int D> struct Motion {
    Vec<D> velocity{};                           ///< Of its pivot.
    Vec3 angular_velocity{};                     ///< In 2D only z counts, and is anticlockwise.
    /// The point that it turns about. If unset it stays as it was: at first `position`, or the
    /// first point of a chain or a polygon.
    std::optional<Vec<D>> pivot{};
    /// It stops after exactly this long. If unset, never.
    std::optional<double> duration{};
    /// It shakes about the place that the other fields give.
    std::optional<Oscillation<D>> oscillation{};

    bool operator==(const Motion&) const = default;
};

/// Andersen's thermostat. At random times, a ball takes a velocity from Maxwell's distribution.
struct Thermostat {
    double temperature = 0; ///< kT. Required.
    double rate = 0;        ///< Of the draws for each ball, in a unit of time. Required.

    bool operator==(const Thermostat&) const = default;
};

/// Two balls have less potential energy while they are near each other.
struct Well {
    /// The distance of the centres at its edge, in sums of the two radii. It is above 1. Required.
    double range = 0;
    /// The energy that it takes to leave. Below zero the well is a shoulder, which repels.
    /// Required.
    double depth = 0;

    bool operator==(const Well&) const = default;
};

/// A point that pulls all balls, as a sun or a magnet does.
template <int D> struct Attractor {
    Vec<D> position{};              ///< Where it pulls to. Required.
    /// The acceleration is this over the squared distance. Below zero it repels. Required.
    double strength = 0;
    /// Within it the pull falls linearly to zero. If unset, each ball's own.
    std::optional<double> radius{};

    bool operator==(const Attractor&) const = default;
};

/// What acts on a ball while its centre is inside. What is set beats the world's values and the
/// ball's own.
template <int D> struct ZoneDef {
    std::optional<Vec<D>> gravity{};        ///< An acceleration.
    std::optional<double> drag{};           ///< As the world's.
    std::optional<double> quadratic_drag{}; ///< As the world's.
    std::optional<Vec<D>> wind{};           ///< The velocity that drag pulls towards.
    std::optional<double> deceleration{};   ///< As the world's.

    bool operator==(const ZoneDef&) const = default;
};

/// Drives a hinge.
struct HingeMotor {
    double speed = 0;  ///< That it tries to keep, in radians for a unit of time. Required.
    double torque = 0; ///< The most that it gives. Required.

    bool operator==(const HingeMotor&) const = default;
};

/// Lets balls turn an obstacle about its `pivot`. Gravity does not turn it.
struct HingeDef {
    double inertia = 0;                ///< The moment of inertia about the axis. Required.
    Vec3 axis{};                       ///< In 3D, with any length. In 2D it is z.
    /// How far it is turned as it stands, anticlockwise in radians.
    double angle = 0;
    /// The least and the greatest `angle`. It stops dead at them.
    std::optional<Vec2> limits{};
    /// A spring turns it back with a torque of this times `angle`.
    double stiffness = 0;
    double damping = 0;                ///< A torque of this times its angular velocity slows it.
    std::optional<HingeMotor> motor{}; ///< With a speed of zero it is a brake.

    bool operator==(const HingeDef&) const = default;
};

/// Drives a slider.
struct SliderMotor {
    double speed = 0; ///< That it tries to keep, along the axis. Required.
    double force = 0; ///< The most that it gives. Required.

    bool operator==(const SliderMotor&) const = default;
};

/// Lets balls push an obstacle along a line.
template <int D> struct SliderDef {
    double mass = 0;                    ///< Of the obstacle. Required.
    Vec<D> axis{};                      ///< With any length. Required.
    double offset = 0;                  ///< How far along the axis it is as it stands.
    /// The least and the greatest `offset`. It stops dead at them.
    std::optional<Vec2> limits{};
    /// A spring pulls it back with a force of this times `offset`.
    double stiffness = 0;
    double damping = 0;                 ///< A force of this times its speed slows it.
    std::optional<SliderMotor> motor{}; ///< With a speed of zero it is a brake.
    double gravity_scale = 1;           ///< Multiplies the gravity that it feels.

    bool operator==(const SliderDef&) const = default;
};

/// Something that balls hit. They can move it only on a `hinge` or a `slider`.
template <int D> struct ObstacleDef {
    /// Its shape, which decides the other keys that count. Required.
    ObstacleType type = ObstacleType::peg;
    /// Its centre, any point of a plane, or where the origin of a lathe or a mesh lies.
    Vec<D> position{};
    /// Of a chain or a lathe, half its thickness. It rounds a polygon or a block outwards.
    double radius = 0;
    Vec<D> normal{};                                ///< Points to the free side, with any length.
    Vec<D> axis{};                                  ///< Of a lathe, with any length.
    /// The ends of its segments. Of a lathe, each is a distance from the axis and a height along
    /// it.
    std::vector<Vec<D>> points{};
    bool closed = false;                            ///< Joins the last point to the first.
    Vec<D> size{};                                  ///< Of a block, along each of its axes.
    /// Of an arc: from and to, in radians anticlockwise from +x.
    Vec2 angles{};
    /// The corners of a mesh, before `scale`, `orientation` and `position`.
    SharedList<Vec<D>> vertices{};
    /// Three indices into `vertices` for each, which count from 0.
    SharedList<Triangle> triangles{};
    Quaternion orientation{};                       ///< Turns a block or a mesh about `position`.
    double scale = 1;                               ///< Multiplies the `vertices`.
    /// It stops only balls that come from its front: the left of a chain, the inside of an arc, or
    /// where a triangle's corners run anticlockwise.
    bool one_way = false;
    /// A faster ball passes over a pocket. If unset, it takes every ball.
    std::optional<double> capture_speed{};
    /// A ball that drops into this pocket is removed from the world.
    bool removes = false;
    std::optional<double> restitution{};            ///< Beats the world's.
    std::optional<double> friction{};               ///< Beats the world's.
    Vec<D> velocity{};                              ///< Of its pivot.
    Vec3 angular_velocity{};                        ///< In 2D only z counts, and is anticlockwise.
    /// The point that it turns about. If unset it stays as it was: at first `position`, or the
    /// first point of a chain or a polygon.
    std::optional<Vec<D>> pivot{};
    /// It stops after exactly this long. If unset, never.
    std::optional<double> duration{};
    /// It shakes about the place that the other fields give.
    std::optional<Oscillation<D>> oscillation{};
    /// Its part along the surface drags what touches, as a belt does. The obstacle stays.
    Vec<D> surface_velocity{};
    /// A bumper adds this speed to each bounce, up to a bounce of 16 times this speed.
    double kick = 0;
    /// It only reports the balls that come to overlap it and that leave it, and changes no bit.
    bool sensor = false;
    std::uint32_t group = 1;                        ///< As for a ball.
    std::uint32_t mask = all_groups;                ///< The groups that it stops.
    std::uint32_t material = 0;                     ///< For the world's `materials`.
    std::optional<double> restitution_falloff{};    ///< Beats the world's.
    std::optional<double> tangential_restitution{}; ///< Beats the world's.
    /// A ball leaves it with a velocity drawn at this kT.
    std::optional<double> temperature{};
    /// It stops no ball, but changes what acts on those inside it. Of two zones, the later wins.
    std::optional<ZoneDef<D>> zone{};
    /// Balls turn it about its `pivot`. Its `angular_velocity` is how it turns now.
    std::optional<HingeDef> hinge{};
    /// Balls push it along a line. Its `velocity` is how it moves now.
    std::optional<SliderDef<D>> slider{};
    std::uint64_t user = 0;                         ///< A number of yours, which snapshots keep.

    bool operator==(const ObstacleDef&) const = default;
};

/// How balls come to rest. What is unset follows, for each pile and at each moment, from its own
/// smallest radius and what accelerates it, or with no gravity from its speed.
struct RestDef {
    std::optional<double> tick{};  ///< The step of the solver of lasting contacts.
    std::optional<double> speed{}; ///< Inelastic balls that keep meeting below it stop bouncing.
    bool sleep = true;             ///< Whether piles may sleep.

    bool operator==(const RestDef&) const = default;
};

/// A disc or a sphere.
template <int D> struct BallDef {
    Vec<D> position{};                              ///< Of its centre.
    Vec<D> velocity{};                              ///< Of its centre.
    double radius = 0;                              ///< In the unit of the positions. Required.
    double mass = 1;                                ///< In any unit.
    /// Beats the world's. Where both sides have their own, the lower wins.
    std::optional<double> restitution{};
    /// Beats the world's. Where both sides have their own, the higher wins.
    std::optional<double> friction{};
    Vec3 angular_velocity{};                        ///< In 2D, z is the anticlockwise spin.
    /// It turns with the spin, and changes no motion.
    Quaternion orientation{};
    /// I / m r^2. A solid sphere has 0.4, and a disc 0.5.
    double inertia = 0.4;
    /// It lies still, whatever the gravity, until something wakes it.
    bool asleep = false;
    /// Out of play: it lies still and meets nothing.
    bool pocketed = false;
    /// Two things collide only if the `group` of each has a bit in the `mask` of the other.
    std::uint32_t group = 1;
    /// The groups that it collides with. Walls stop every ball.
    std::uint32_t mask = all_groups;
    std::uint32_t material = 0;                     ///< For the world's `materials`.
    double gravity_scale = 1;                       ///< Multiplies the gravity that it feels.
    /// The radius changes at this rate, and the mass stays. A ball with no room left stops growing.
    double growth = 0;
    /// Where growth ends. A ball that shrinks needs one.
    std::optional<double> final_radius{};
    /// Beats the world's. Where both sides have their own, the higher wins.
    std::optional<double> restitution_falloff{};
    /// Beats the world's. Where both sides have their own, the lower wins.
    std::optional<double> tangential_restitution{};
    std::optional<double> drag{};                   ///< Beats the world's.
    std::optional<double> quadratic_drag{};         ///< Beats the world's.
    std::optional<double> angular_drag{};           ///< Beats the world's.
    std::optional<double> deceleration{};           ///< Beats the world's.
    Vec<D> force{};                                 ///< It acts on the centre until it is changed.
    /// It acts until it is changed. In 2D only z counts.
    Vec3 torque{};
    /// No bounce or force leaves it faster, except to keep clear of a moving surface.
    std::optional<double> max_speed{};
    std::uint64_t user = 0;                         ///< A number of yours, which snapshots keep.

    bool operator==(const BallDef&) const = default;
};

/// Pours copies of a ball into a region, each at a free place.
template <int D> struct Source {
    BallDef<D> ball{};                    ///< Its `position` does not count. Required.
    /// The lower corner of the region in which the centres lie. Required.
    Vec<D> min{};
    Vec<D> max{};                         ///< The upper corner. Required.
    /// A ball comes at each multiple of 1 / this on the world's clock, if there is room. Required.
    double rate = 0;
    std::optional<std::uint32_t> count{}; ///< How many are still to come. If unset, it never ends.

    bool operator==(const Source&) const = default;
};

/// All of a world but its balls.
template <int D> struct WorldDef {
    std::optional<Box<D>> box{};              ///< Without it, space is open.
    Vec<D> gravity{};                         ///< An acceleration.
    /// Changes of gravity, in any order. Those at or before `time` have already happened.
    std::vector<GravityChange<D>> timeline{};
    double time = 0;                          ///< The clock at the start.
    /// The share of the closing speed that a bounce keeps.
    double restitution = 1;
    double friction = 0;                      ///< Coulomb's coefficient.
    /// Where there is friction, rolling is slowed by a torque of up to this times the radius and
    /// the normal force.
    double rolling_resistance = 0.02;
    /// For a table seen from above: each ball slows at this rate, and stays where its forces are
    /// weaker.
    double deceleration = 0;
    RestDef rest{};                           ///< How balls come to rest.
    /// What the balls hit, beside each other and the box.
    std::vector<ObstacleDef<D>> obstacles{};
    std::vector<MaterialPair> materials{};    ///< What pairs of materials do when they meet.
    /// In 2D, and not with gravity, `deceleration`, other forces or zones.
    std::optional<ClothDef> cloth{};
    /// An acceleration of this times a ball's velocity through the air, against it.
    double drag = 0;
    double quadratic_drag = 0;                ///< The same, times its speed through the air.
    double angular_drag = 0;                  ///< Spin dies away at this rate.
    Vec<D> wind{};                            ///< The velocity of the air. It acts through drag.
    std::vector<Attractor<D>> attractors{};   ///< Points that pull all balls.
    /// The error of curved paths, over the way travelled.
    double path_tolerance = 0.0001;
    /// The restitution is divided by 1 + this times the closing speed.
    double restitution_falloff = 0;
    /// The share of the slip that an impact reverses, if friction is enough to grip.
    double tangential_restitution = 0;
    std::optional<Thermostat> thermostat{};   ///< Holds the balls at a temperature.
    std::optional<Well> well{};               ///< A square well between all balls.
    std::vector<Source<D>> sources{};         ///< They pour balls in.
    /// Of the draws of thermal walls, the thermostat and sources.
    std::uint32_t seed = 0;

    bool operator==(const WorldDef&) const = default;
};

// GCC 12 crashes on some designated initializers unless it has worked these out.
static_assert(noexcept(Box<2>{}) && noexcept(Box<3>{}));
static_assert(noexcept(GravityChange<2>{}) && noexcept(GravityChange<3>{}));
static_assert(noexcept(Oscillation<2>{}) && noexcept(Oscillation<3>{}));
static_assert(noexcept(Motion<2>{}) && noexcept(Motion<3>{}));
static_assert(noexcept(Attractor<2>{}) && noexcept(Attractor<3>{}));
static_assert(noexcept(ZoneDef<2>{}) && noexcept(ZoneDef<3>{}));
static_assert(noexcept(SliderDef<2>{}) && noexcept(SliderDef<3>{}));
static_assert(noexcept(ObstacleDef<2>{}) && noexcept(ObstacleDef<3>{}));
static_assert(noexcept(BallDef<2>{}) && noexcept(BallDef<3>{}));
static_assert(noexcept(Source<2>{}) && noexcept(Source<3>{}));
static_assert(noexcept(WorldDef<2>{}) && noexcept(WorldDef<3>{}));

using Box2 = Box<2>;
using Box3 = Box<3>;
using GravityChange2 = GravityChange<2>;
using GravityChange3 = GravityChange<3>;
using Oscillation2 = Oscillation<2>;
using Oscillation3 = Oscillation<3>;
using Motion2 = Motion<2>;
using Motion3 = Motion<3>;
using Attractor2 = Attractor<2>;
using Attractor3 = Attractor<3>;
using ZoneDef2 = ZoneDef<2>;
using ZoneDef3 = ZoneDef<3>;
using SliderDef2 = SliderDef<2>;
using SliderDef3 = SliderDef<3>;
using ObstacleDef2 = ObstacleDef<2>;
using ObstacleDef3 = ObstacleDef<3>;
using BallDef2 = BallDef<2>;
using BallDef3 = BallDef<3>;
using Source2 = Source<2>;
using Source3 = Source<3>;
using WorldDef2 = WorldDef<2>;
using WorldDef3 = WorldDef<3>;

} // namespace carom
