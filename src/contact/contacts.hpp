#pragma once

#include "contact/sleepers.hpp"
#include "contact/tick_groups.hpp"

namespace carom::detail {

template <int D> struct SmoothSeam;

/// Which pairs are in contact, and which of them sleep.
template <int D> class Contacts {
public:
    TickGroups<D>& groups() { return groups_; }
    [[nodiscard]] const TickGroups<D>& groups() const { return groups_; }
    Sleepers<D>& sleepers() { return sleepers_; }
    [[nodiscard]] const Sleepers<D>& sleepers() const { return sleepers_; }

    /// Both balls must be awake. The caller predicts them, and then calls `predict_disturbed`. A
    /// pair that is in contact already only has its tick checked. Returns the contact if it is new,
    /// until the next change.
    Contact<D>* begin_contact(WorldState<D>& state, Index ball, Index partner);
    /// Takes a ball over a seam, and predicts it.
    void roll_onto(WorldState<D>& state, Index ball, const SmoothSeam<D>& seam);
    /// After the tick of a steady ball whose one contact is with the face of a triangle, and before
    /// it is given its path. It may then have gone to another group.
    void begin_coasting(WorldState<D>& state, const Contact<D>& contact, Vec<D> normal,
                        Vec<D> velocity);
    /// For a coasting ball that has left its triangle. Like the next, it predicts the ball.
    void coast_on(WorldState<D>& state, Index ball);
    void end_coasting(WorldState<D>& state, Index ball);
    /// Takes an awake ball and its island to a group. The caller then calls the next.
    void move_island(WorldState<D>& state, Index ball, Index group);
    /// For the balls that have gone to another group.
    void predict_disturbed(WorldState<D>& state, Index unless_in = no_index);
    /// Shortens the tick of a ball's island, if its new motion needs that.
    void check_tick(WorldState<D>& state, Index ball);
    /// The same for every island, after a change of gravity or of `rest`. Leaves all paths to be
    /// given new legs and predictions.
    void check_ticks(WorldState<D>& state);

    /// Brings the next tick of a ball that is awake forward to the present. One that has no ticks
    /// gets them, as a ball needs that is tied by a joint.
    void tick_now(WorldState<D>& state, Index ball);
    /// The same, if the ball is tied and its new motion needs that.
    void check_mechanism(WorldState<D>& state, Index ball);
    /// Wakes the balls that lie on a mount, and returns whether there are any.
    bool wake_riders(WorldState<D>& state, Index obstacle);

    /// Wakes a ball with those around it, or ends its coasting. No ball changes course. `force` is
    /// as in `Sleepers::reach_from`.
    void wake(WorldState<D>& state, Index ball, double force = 0) {
        if (state.is_coasting(ball)) end_coasting(state, ball);
        if (state.bodies[ball].regime == Regime::asleep) wake_around(state, {&ball, 1}, force);
    }
    void wake_around(WorldState<D>& state, std::span<const Index> balls, double force);
    /// The caller sees to its path, and to its contacts.
    void add_to_group(WorldState<D>& state, Index ball, Index group);
    /// Notes a ball that was added asleep, whose island is only found when it wakes.
    void note_added_asleep() { has_added_asleep_ = has_unweighed_ = true; }
    /// Whether a ball has slept whose load on its supports was never found.
    [[nodiscard]] bool has_unweighed() const { return has_unweighed_; }
    void note_unweighed() { has_unweighed_ = true; }
    /// Lets an awake ball go of all that it is in contact with, or of one obstacle.
    void let_go(WorldState<D>& state, Index ball, Index obstacle = no_index);

    /// Ends the contact of two balls that are awake, if they have one.
    void part(WorldState<D>& state, Index ball, Index other) {
        if (state.motions.in_contact(ball, other)) drop(state, ball, other);
    }

    /// For a ball that has just been put down. Begins contacts with what it lies in, so that the
    /// ticks ease them apart. One that was put down asleep wakes if its support moves.
    void settle_new_ball(WorldState<D>& state, Index ball);
    /// The same for an obstacle that has come to lie on a ball.
    void ease_out_of(WorldState<D>& state, Index ball, Index obstacle);
    /// For balls that come from an earlier world: begins the contacts that they would have had
    /// there.
    void resume_contacts(WorldState<D>& state);

    /// Before a tick: finds the supports of the balls that have joined, hands contacts on from one
    /// piece of an obstacle to the next, and lets go of the piece that was left.
    void update(WorldState<D>& state, Index group);

    /// Leaves it to the caller to take the contact out of its group.
    static void end_contact(WorldState<D>& state, const Contact<D>& contact);
    /// Awake or asleep, in the order of their keys.
    [[nodiscard]] std::vector<Contact<D>> all(const WorldState<D>& state) const;

    /// In a world that has just been filled: begins these contacts, with no events.
    void adopt(WorldState<D>& state, std::span<const std::pair<Index, Index>> pairs);

    template <class Io> void persist(Io& io, WorldState<D>& state);

private:
    /// A ball that has just woken.
    struct Waking {
        Index ball = 0;
        bool had_contacts = false;
    };

    /// For balls that the caller will not predict.
    Contact<D>* begin_and_disturb(WorldState<D>& state, Index ball, Index partner);
    void drop(WorldState<D>& state, Index ball, Index partner);
    /// For a ball that has been turned along the seam. Returns whether it has changed its
    /// triangle, and has been predicted.
    bool coast_onto(WorldState<D>& state, Index ball, const SmoothSeam<D>& seam);
    /// Wakes what is known to sleep with the balls, and adds it to `waking_`.
    void wake_known(WorldState<D>& state, std::span<const Index> balls, double force);
    /// The group for balls that wake, to which it brings the awake balls that they touch.
    Index group_to_wake_in(WorldState<D>& state, std::span<const Index> balls);
    /// Before a tick: lets slack ropes go, and brings in all that joints and mounts link to the
    /// group.
    void gather_mechanisms(WorldState<D>& state, Index group);
    /// Returns whether the ball has come from elsewhere.
    bool bring_in(WorldState<D>& state, Index ball, Index group);
    void add_supports(WorldState<D>& state, Index ball, bool was_asleep, bool had_contacts = false);
    /// Before a tick: ends the contacts with surfaces that would throw their balls off.
    void leave_hot_surfaces(WorldState<D>& state, Index group);
    /// For a contact whose ball has left the face of its piece.
    void hand_over(WorldState<D>& state, const Contact<D>& old);
    /// The partners within `gap` radii that the ball is not in contact with, until the next call.
    const std::vector<Index>& free_partners_near(WorldState<D>& state, Index ball, double gap,
                                                 bool with_balls);

    TickGroups<D> groups_;
    Sleepers<D> sleepers_;
    bool has_added_asleep_ = false;
    bool has_unweighed_ = false;
    Scratch<std::vector<Index>> near_;
    Scratch<std::vector<Waking>> waking_;
    Scratch<std::vector<Index>> disturbed_;
    Scratch<std::vector<Contact<D>>> leaving_;
};

extern template class Contacts<2>;
extern template class Contacts<3>;

} // namespace carom::detail
