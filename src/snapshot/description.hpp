// All that a user can see of a world, in terms that no revision of the physics changes.
#pragma once

#include "snapshot/snapshot.hpp"

namespace carom::detail {

template <int D> struct TurnedObstacle : ObstacleDef<D> {
    Vec3 rotation{};
    std::optional<Quaternion> turn{}; ///< If unset, the turn by `rotation`.
    Vec<D> impulse{};
};

template <int D> struct SteeredBall {
    Index ball = 0;
    Steering<D> steering{};
};

template <int D> struct TenseJoint : JointDef<D> { double tension = 0; };

struct Slots {
    std::vector<std::uint32_t> generations; ///< Odd where the slot is in use.
    std::vector<Index> free;                ///< The last is the next to be used.
};

/// A ball's slot, and that of a ball, or of an obstacle, or a `Wall`.
using SlotPairs = std::vector<std::pair<Index, Index>>;

template <int D> struct Description {
    WorldDef<D> settings; ///< Without the obstacles.
    double remainder = 0; ///< What the sum of the clock's steps has beyond `settings.time`.
    Slots ball_slots;
    Slots obstacle_slots;
    std::vector<BallDef<D>> balls; ///< In the order of their slots, like `obstacles`.
    std::vector<TurnedObstacle<D>> obstacles;

    CollisionCounts counts;
    CollisionSums sums;
    Vec<D> wound_mass; ///< As in `Engine`, with every ball wrapped into the box.
    std::vector<Event<D>> pending;

    SlotPairs ball_contacts; ///< The lower slot comes first.
    SlotPairs wall_contacts;
    SlotPairs obstacle_contacts;
    SlotPairs passages;
    SlotPairs in_sensors; ///< And in zones, and over pockets.
    SlotPairs in_wells;   ///< The lower slot comes first.

    Slots joint_slots;
    std::vector<TenseJoint<D>> joints;
    std::vector<SteeredBall<D>> steered;

    Turnover turnover;
    SlotPairs poured; ///< With the index of the source.
    /// By slot, what lies between the position and the unwrapped one. None if nothing does.
    std::vector<Vec<D>> windings;
};

/// Leaves out `balls`, since a copy of them may not fit in memory.
template <int D> Description<D> describe(const WorldImpl<D>& world);

/// A world that goes on from there. Throws if there can be no such world.
template <int D> WorldImpl<D> rebuild(Description<D> description);

} // namespace carom::detail
