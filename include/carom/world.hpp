#pragma once

#include <carom/definitions.hpp>
#include <carom/error.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace carom {

/// Names a ball of one world, until it is removed. A default one names none.
struct BallId {
    /// Counts from 0 in the order in which balls were added. A removed ball's is used again.
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    bool operator==(const BallId&) const = default;
};

/// Names an obstacle, as `BallId` does a ball. Those of the `WorldDef` come first.
struct ObstacleId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    bool operator==(const ObstacleId&) const = default;
};

enum class Wall : std::uint8_t { xmin, xmax, ymin, ymax, zmin, zmax };

enum class CollisionKind : std::uint8_t { ball, wall, obstacle };

template <int D> struct Collision {
    double time = 0;
    CollisionKind kind = CollisionKind::ball;
    BallId a{};
    BallId b{};             ///< The other ball, if `kind` is `ball`. Its index is above a's.
    Wall wall = Wall::xmin; ///< The wall, if `kind` is `wall`.
    ObstacleId obstacle{};  ///< The obstacle, if `kind` is `obstacle`.
    Vec<D> point{};         ///< Where the two touch.
    Vec<D> normal{};        ///< Of unit length, from `a` towards what it hit.
    double impulse = 0;     ///< The momentum exchanged along the normal.
};

struct CollisionCounts {
    std::uint64_t ball = 0;
    std::uint64_t wall = 0;
    std::uint64_t obstacle = 0;
};

struct AdvanceOptions {
    /// Stop after this many collisions. Stopping and going on changes no bit.
    std::uint64_t max_collisions = std::numeric_limits<std::uint64_t>::max();
    /// Keep the collisions of this advance for `World::collisions`.
    bool record = false;
    /// Stop at the instant at which the last ball stops.
    bool until_rest = false;
};

enum class Stop : std::uint8_t {
    reached, ///< The world is at the time that was asked for.
    budget,  ///< `max_collisions` ran out.
    rest,    ///< With `until_rest`: nothing moves, and no change of gravity is to come.
};

struct AdvanceResult {
    double time = 0;
    Stop stop = Stop::reached;
};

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

    /// Takes any overlap. An overlap never deepens and gives no energy.
    BallId add_ball(const BallDef<D>& ball);
    /// Moves, pushes or changes a ball. This and the edits below wake what they disturb.
    void set_ball(BallId ball, const BallDef<D>& definition);
    void remove_ball(BallId ball);
    ObstacleId add_obstacle(const ObstacleDef<D>& obstacle);
    void remove_obstacle(ObstacleId obstacle);
    /// Changes of the timeline that are still to come remain.
    void set_gravity(Vec<D> gravity);
    void set_restitution(double restitution);
    void set_friction(double friction);
    /// What is absent is derived anew when the clock next moves.
    void set_rest(const RestDef& rest);

    /// Steps are summed with compensation, so 120 steps of 1/60 reach 2.0.
    AdvanceResult advance(double duration, const AdvanceOptions& options = {});
    /// Handles every collision up to and including `time`.
    AdvanceResult advance_to(double time, const AdvanceOptions& options = {});

    [[nodiscard]] double time() const;
    [[nodiscard]] Vec<D> gravity() const;
    [[nodiscard]] std::size_t ball_count() const;
    [[nodiscard]] std::size_t asleep_count() const;
    /// With `balls`, it describes a world that goes on from the present.
    [[nodiscard]] WorldDef<D> definition() const;
    /// In the order of their indices, like `obstacles`.
    [[nodiscard]] std::vector<BallId> balls() const;
    /// In the order of `definition().obstacles`.
    [[nodiscard]] std::vector<ObstacleId> obstacles() const;

    /// Along a periodic axis, positions lie inside the box.
    [[nodiscard]] Vec<D> position(BallId ball) const;
    [[nodiscard]] Vec<D> velocity(BallId ball) const;
    /// The ball as it is now.
    [[nodiscard]] BallDef<D> ball(BallId ball) const;
    /// Fills `out`, which must hold `ball_count()` entries, in the order of `balls()`.
    void positions(std::span<Vec<D>> out) const;

    /// The energy of motion and spin, plus the potential energy, which is zero at the origin.
    [[nodiscard]] double energy() const;
    /// The deepest overlap with a ball, a wall or an obstacle, over the smaller ball's radius.
    [[nodiscard]] double max_overlap() const;

    /// Collisions since the world was made.
    [[nodiscard]] CollisionCounts collision_counts() const;
    /// The collisions of the last advance in time order, if it was asked to record them.
    [[nodiscard]] std::span<const Collision<D>> collisions() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

extern template class World<2>;
extern template class World<3>;
using World2 = World<2>;
using World3 = World<3>;

} // namespace carom
