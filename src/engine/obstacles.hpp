#pragma once

#include "contact/contacts.hpp"
#include "engine/deadlines.hpp"
#include "validate/world_rules.hpp"

namespace carom::detail {

/// How an obstacle has turned since it was added or set.
struct Turned {
    Vec3 rotation{}; ///< The sum of its turns.
    Quaternion orientation{};

    void persist(auto& io) { io(rotation, orientation); }
};

/// Gives a mesh its lists again. It takes how many obstacles come before it.
template <int D> using MeshSource = std::function<void(std::size_t, ObstacleDef<D>&)>;

/// The obstacles as their owner described them, and their edits. The index holds a box round
/// where a moving obstacle will be for a short interval, and an event at its end computes the next.
/// An edit costs as much as the pieces and the balls near them. A plane or a bowl that is added,
/// set or removed is near every ball.
template <int D> class Obstacles {
public:
    Index add(WorldState<D>& state, Contacts<D>& contacts, const ObstacleDef<D>& obstacle);
    void set(WorldState<D>& state, Contacts<D>& contacts, Index slot,
             const ObstacleDef<D>& obstacle);
    void set_motion(WorldState<D>& state, Contacts<D>& contacts, Index slot,
                    const Motion<D>& motion);
    void remove(WorldState<D>& state, Contacts<D>& contacts, Index slot);

    void set_motor(WorldState<D>& state, Index slot, double speed, double strength);
    /// Has an obstacle move on from where it is, at the rate that its mount now has.
    void follow_mount(WorldState<D>& state, Contacts<D>& contacts, Index slot);

    /// When the next interval ends.
    [[nodiscard]] double next_change() const { return next_change_; }
    void change_next(WorldState<D>& state, Contacts<D>& contacts);
    /// After the surfaces' clock has been shifted.
    void shift_clock(const Motions<D>& motions, double by);

    /// Whether one moves that can change a path.
    [[nodiscard]] bool any_moves() const { return moving_ > 0; }
    /// As it was last placed.
    [[nodiscard]] const ObstacleDef<D>& as_placed(Index slot) const {
        return entries_[slot].obstacle;
    }
    /// As it is at the present.
    [[nodiscard]] ObstacleDef<D> now(const WorldState<D>& state, Index slot) const;
    [[nodiscard]] Turned rotation(const WorldState<D>& state, Index slot) const;
    [[nodiscard]] Vec<D> displacement(const WorldState<D>& state, Index slot) const;
    void set_user(Index slot, std::uint64_t user) { entries_[slot].obstacle.user = user; }
    /// Of one that has just been added.
    void set_rotation(Index slot, const Turned& turned) { entries_[slot].rotation = turned; }
    [[nodiscard]] const std::vector<Index>& free_slots() const { return free_; }

    template <class Io>
    void persist(Io& io, WorldState<D>& state, const WorldRules<D>& rules,
                 const MeshSource<D>& meshes);

private:
    struct Entry {
        ObstacleDef<D> obstacle{};
        Turned rotation{}; ///< Until it was last placed.
        double stop = never;
        double stride = 0;    ///< How far it slides in this interval.
        bool counted = false; ///< In `moving_`.
    };

    enum class Change : std::uint8_t {
        motion,  ///< It goes on from where it is.
        surface, ///< It has been set, but stays where it is.
        place,   ///< It may have come to lie on balls.
    };

    /// Disturbs what is near the entry.
    void start(WorldState<D>& state, Contacts<D>& contacts, Index slot, Change change);
    [[nodiscard]] MountLaw law_of(Index slot) const;
    void set_up_mount(WorldState<D>& state, Index slot, Change change);
    /// Leaves it where its shaking has taken it, to be placed again.
    void stop_shaking(const WorldState<D>& state, Index slot);
    /// An obstacle that has stopped eases out the balls that it was passing through.
    void reclaim_balls(WorldState<D>& state, Contacts<D>& contacts, Index slot);
    /// Disturbs what is near where it was.
    void leave(WorldState<D>& state, Contacts<D>& contacts, Index slot);
    void take_away(WorldState<D>& state, Contacts<D>& contacts, Index slot);
    void place(Motions<D>& motions, Index slot, double time, double until, double phase);
    /// Whether an interval that was read could have been placed.
    [[nodiscard]] bool is_sound_interval(const WorldState<D>& state, Index slot,
                                         const RigidMotion<D>& read) const;
    void begin_interval(WorldState<D>& state, Index slot, Change change);
    void schedule(Index slot, double time, bool counts);
    /// Also tells the scheduler where the pieces are.
    void find_near(WorldState<D>& state, Index slot, Change change);
    void wake_touching(WorldState<D>& state, Contacts<D>& contacts, Index slot);
    void predict_near(WorldState<D>& state);

    std::vector<Entry> entries_;
    std::vector<Index> free_;
    Deadlines changes_;
    double next_change_ = never;
    std::size_t moving_ = 0;
    Scratch<std::vector<Index>> near_;
};

/// The pieces that an obstacle belongs with.
template <int D> auto& surfaces_for(auto& motions, const ObstacleDef<D>& obstacle) {
    return is_solid(obstacle) ? motions.surfaces : motions.sensors.zones;
}

extern template class Obstacles<2>;
extern template class Obstacles<3>;

} // namespace carom::detail
