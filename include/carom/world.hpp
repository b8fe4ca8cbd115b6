#pragma once

#include <carom/definitions.hpp>
#include <carom/error.hpp>
#include <carom/events.hpp>
#include <carom/options.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// The most balls that a world holds.
inline constexpr std::size_t max_balls = 100'000'000;
/// The most triangles, and the most vertices, that a mesh has.
inline constexpr std::size_t max_triangles = 20'000'000;

/// Goes up whenever a scene may come out differently. Snapshots, replays and hashes agree bit for
/// bit only between versions of carom that have the same.
inline constexpr std::uint32_t physics_revision = 5;

namespace detail {
template <int D> struct Steps;
} // namespace detail

/// Balls that move and collide exactly. Worlds at the same `time()`, with the same edits at the
/// same times, hold the same bits, however their time was sliced.
template <int D> class World {
public:
    World();
    explicit World(const WorldDef<D>& definition);
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    /// Takes any overlap. One deeper than 5% of a radius is eased apart, and gives no speed.
    BallId add_ball(const BallDef<D>& ball);
    /// Changes anything about a ball but `asleep`. It keeps its lasting contacts unless its
    /// position, size, `group` or `mask` changes. This and the edits below wake what they disturb.
    void set_ball(BallId ball, const BallDef<D>& definition);
    void set_position(BallId ball, Vec<D> position);
    void set_velocity(BallId ball, Vec<D> velocity);
    /// In 2D only z counts, here and in `twist`, unless there is a cloth.
    void set_angular_velocity(BallId ball, Vec3 angular_velocity);
    void push(BallId ball, Vec<D> impulse);
    /// Off the centre, a push also sets the ball spinning. `point` is in the world's coordinates.
    void push_at(BallId ball, Vec<D> impulse, Vec<D> point);
    void twist(BallId ball, Vec3 angular_impulse);
    /// These two act until they are changed.
    void set_force(BallId ball, Vec<D> force);
    void set_torque(BallId ball, Vec3 torque);
    /// Pulls the ball until it is steered anew, or until `stop_steering`.
    void steer(BallId ball, const Steering<D>& steering);
    void stop_steering(BallId ball);
    /// Its joints go with it.
    void remove_ball(BallId ball);

    /// A rope or a rod that does not fit its ends draws them to its length, and gives no speed.
    JointId add_joint(const JointDef<D>& joint);
    void set_joint(JointId joint, const JointDef<D>& definition);
    /// Cuts it.
    void remove_joint(JointId joint);

    ObstacleId add_obstacle(const ObstacleDef<D>& obstacle);
    /// Changes anything about an obstacle at once. To push balls with it, use `set_motion`.
    void set_obstacle(ObstacleId obstacle, const ObstacleDef<D>& definition);
    /// From where the obstacle is now, in place of all its motion. `{}` stops it.
    void set_motion(ObstacleId obstacle, const Motion<D>& motion);
    /// Of an obstacle on a hinge or a slider. `strength` is the most torque or force, and with zero
    /// the motor is off.
    void set_motor(ObstacleId obstacle, double speed, double strength);
    void remove_obstacle(ObstacleId obstacle);

    /// These two disturb nothing.
    void set_user(BallId ball, std::uint64_t user);
    void set_user(ObstacleId obstacle, std::uint64_t user);
    /// Changes of the timeline that are still to come remain.
    void set_gravity(Vec<D> gravity);
    void set_wind(Vec<D> wind);
    void set_attractors(const std::vector<Attractor<D>>& attractors);
    void set_sources(const std::vector<Source<D>>& sources);
    void set_thermostat(const std::optional<Thermostat>& thermostat);
    void set_restitution(double restitution);
    void set_friction(double friction);
    void set_rest(const RestDef& rest);

    /// Steps are summed with compensation, so 120 steps of 1/60 reach 2.0.
    AdvanceResult advance(double duration, const AdvanceOptions& options = {});
    /// Handles every collision up to and including `time`.
    AdvanceResult advance_to(double time, const AdvanceOptions& options = {});

    [[nodiscard]] double time() const;
    [[nodiscard]] Vec<D> gravity() const;
    [[nodiscard]] std::size_t ball_count() const;
    [[nodiscard]] std::size_t asleep_count() const;
    /// With `balls` and `joints`, it describes a world that goes on from the present.
    [[nodiscard]] WorldDef<D> definition() const;
    /// In the order of their indices, like `obstacles`.
    [[nodiscard]] std::vector<BallId> balls() const;
    /// In the order of `definition().obstacles`.
    [[nodiscard]] std::vector<ObstacleId> obstacles() const;
    [[nodiscard]] std::vector<JointId> joints() const;

    /// False once it has been removed.
    [[nodiscard]] bool contains(BallId ball) const;
    [[nodiscard]] bool contains(ObstacleId obstacle) const;
    [[nodiscard]] bool contains(JointId joint) const;
    [[nodiscard]] std::uint64_t user(BallId ball) const;
    [[nodiscard]] std::uint64_t user(ObstacleId obstacle) const;

    /// Along a periodic axis, positions lie inside the box.
    [[nodiscard]] Vec<D> position(BallId ball) const;
    /// With each lap of a periodic box that it has made since it was put down.
    [[nodiscard]] Vec<D> unwrapped_position(BallId ball) const;
    [[nodiscard]] Vec<D> velocity(BallId ball) const;
    [[nodiscard]] Vec3 angular_velocity(BallId ball) const;
    [[nodiscard]] Quaternion orientation(BallId ball) const;
    /// For 2D: its orientation as an angle, anticlockwise from -pi to pi.
    [[nodiscard]] double angle(BallId ball) const;
    /// The ball as it is now.
    [[nodiscard]] BallDef<D> ball(BallId ball) const;
    /// The index that its source had among the `sources`. Nothing if no source poured it.
    [[nodiscard]] std::optional<std::uint32_t> source(BallId ball) const;
    /// The obstacle where it is now but for its `oscillation`, with what is left of its `duration`.
    [[nodiscard]] ObstacleDef<D> obstacle(ObstacleId obstacle) const;
    /// How far its `oscillation` has moved it from there.
    [[nodiscard]] Vec<D> displacement(ObstacleId obstacle) const;
    /// With its `length`.
    [[nodiscard]] JointDef<D> joint(JointId joint) const;
    /// The force with which it pulls its ends together. Below zero it pushes them apart.
    [[nodiscard]] double tension(JointId joint) const;
    /// With its target where that is now. Nothing if the ball is not steered.
    [[nodiscard]] std::optional<Steering<D>> steering(BallId ball) const;
    /// Of a block or a mesh, its `orientation` now. Of any other, the turn that it has made since
    /// it was added or set.
    [[nodiscard]] Quaternion orientation(ObstacleId obstacle) const;
    /// Its angular velocity, summed since it was added or set. In 2D z is the angle, with whole
    /// turns. In 3D it is no orientation, unless the axis has stayed the same.
    [[nodiscard]] Vec3 rotation(ObstacleId obstacle) const;
    /// Fills the first `ball_count()` entries of `out`, in the order of `balls()`.
    void positions(std::span<Vec<D>> out) const;
    /// The same for the orientations, the angles and the handles, with no allocation.
    void orientations(std::span<Quaternion> out) const;
    void angles(std::span<double> out) const;
    void balls(std::span<BallId> out) const;

    /// What touches a disc or sphere, or holds a point: balls, walls, then obstacles, by index.
    [[nodiscard]] std::vector<Thing> overlapping(Vec<D> centre, double radius = 0,
                                                 const Filter& filter = {}) const;
    /// The same for an axis-aligned box.
    [[nodiscard]] std::vector<Thing> overlapping_box(Vec<D> min, Vec<D> max,
                                                     const Filter& filter = {}) const;
    /// The first thing that the cast runs into. One that it starts in counts if it heads deeper.
    [[nodiscard]] std::optional<CastHit<D>> cast(const Cast<D>& cast,
                                                 const Filter& filter = {}) const;
    /// The ball's path from now on, which is exactly what happens if the world is not edited,
    /// unless `others_still` is set. The last leg begins where the preview ends.
    [[nodiscard]] std::vector<Leg<D>> preview(BallId ball,
                                              const PreviewOptions& options = {}) const;
    /// The same for a ball that would be added awake, or that `in_place_of` would be set to.
    [[nodiscard]] std::vector<Leg<D>> preview_shot(const BallDef<D>& shot,
                                                   const PreviewOptions& options = {},
                                                   BallId in_place_of = {}) const;

    /// The energy of motion and spin, also of hinges and sliders, plus the potential energy of
    /// springs, attractors, wells and the world's gravity. That of gravity is zero at the origin.
    [[nodiscard]] double energy() const;
    /// The part of it that is in wells, of all pairs together.
    [[nodiscard]] double well_energy() const;
    /// The deepest overlap with a ball, a wall or an obstacle, over the smaller ball's radius.
    [[nodiscard]] double max_overlap() const;

    /// The lasting contacts, in the order of their balls' indices.
    [[nodiscard]] std::vector<ContactForce<D>> contacts() const;
    /// Of the balls that lie on it now.
    [[nodiscard]] Vec<D> force_on(ObstacleId obstacle) const;
    /// Of all hits and lasting contacts since it was added. Its gain over a time is the mean force.
    [[nodiscard]] Vec<D> impulse_on(ObstacleId obstacle) const;
    /// At 3 i + j, the momentum along axis i that crosses a unit of area across axis j in a unit of
    /// time, by flight and through lasting contacts, as a mean over the box. Pressure is positive.
    /// Under shear, flight counts against the flow. Hits take no time, so they count only in
    /// `collision_sums`. Throws if there is no box.
    [[nodiscard]] std::array<double, 9> stress() const;

    [[nodiscard]] Turnover turnover() const;
    /// Collisions since the world was made.
    [[nodiscard]] CollisionCounts collision_counts() const;
    [[nodiscard]] CollisionSums collision_sums() const;
    /// The events that the last advance was asked to record, in time order. Edits leave them as
    /// they are. Those that an edit causes come with the next advance.
    [[nodiscard]] std::span<const Event<D>> events() const;

    /// Of the settings, the balls, their contacts, and all obstacles but sensors. The same on every
    /// platform.
    [[nodiscard]] std::uint64_t hash() const;
    /// A snapshot, the contents of a `.carom` file. `attachment` is any bytes of yours.
    [[nodiscard]] std::vector<std::uint8_t> save(std::string_view attachment = {}) const;
    /// The world goes on from the same state, with the same handles, and bit for bit if the
    /// snapshot has this `physics_revision`. Throws if it is damaged, needs a newer carom, or has
    /// other dimensions.
    [[nodiscard]] static World load(std::span<const std::uint8_t> snapshot,
                                    std::string* attachment = nullptr);

private:
    friend struct detail::Steps<D>;

    struct State;
    std::unique_ptr<State> impl_;
};

/// 2 or 3, from the first 16 bytes of a snapshot. 0 if they are not a snapshot's.
[[nodiscard]] int snapshot_dimensions(std::span<const std::uint8_t> snapshot);
/// The `physics_revision` that saved it, from the first 20 bytes. 0 if they are not a snapshot's.
[[nodiscard]] std::uint32_t snapshot_revision(std::span<const std::uint8_t> snapshot);

extern template class World<2>;
extern template class World<3>;
using World2 = World<2>;
using World3 = World<3>;

} // namespace carom
