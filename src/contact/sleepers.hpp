#pragma once

#include "contact/contact.hpp"
#include "contact/footing.hpp"
#include "state/world_state.hpp"

namespace carom::detail {

/// Without weight no ball bears a load against which a disturbance could be small.
template <int D> bool may_sleep_in_parts(const WorldState<D>& state) {
    return state.motions.gravity != Vec<D>{} && !state.is_table();
}

/// The balls that sleep in contact, the contacts among them, and the loads that they bear.
///
/// They lie in parts, each of which fell asleep in one tick. `Step::home` names a ball's part, and
/// a contact lies in that of its ball that fell asleep last. Balls wake one by one.
///
/// Sleeping contacts keep their forces. Whatever those leave out of balance on a ball is passed
/// straight on to the surfaces that hold its pile, so they bear the whole weight at all times.
template <int D> class Sleepers {
public:
    /// `balls` have just fallen asleep, and `contacts` are all of their island. Takes those that
    /// now sleep too, and marks each as gone by removing its ball. `since` is on the world's clock.
    void add(WorldState<D>& state, std::span<const Index> balls,
             std::span<Contact<D>* const> contacts, double tick, double since);
    /// For a ball that still counts as asleep, and has borne its load `until` then. Moves its
    /// sleeping contacts to `awake`.
    void remove(WorldState<D>& state, Index ball, double until, std::vector<Contact<D>>& awake);

    /// The balls that wake with these, in order and until the next call: whole rings of contacts
    /// round them, until they are many and weigh more than the `force` that wakes them, and then
    /// what is left of their pile in parts too small to sleep.
    std::span<const Index> reach_from(const WorldState<D>& state, std::span<const Index> balls,
                                      double force);
    /// Of the island that the ball fell asleep in.
    [[nodiscard]] double tick_of(const WorldState<D>& state, Index ball) const {
        return parts_[state.steps[ball].home].tick;
    }

    /// How far a ball is out of balance under this force from awake balls, if that must wake it.
    [[nodiscard]] double overload(Index ball, Vec<D> force) const {
        const double excess = length(burdens_[ball].force + force);
        return excess > tolerance::bearable_change * burdens_[ball].load ? excess : 0;
    }
    /// What reaches the walls of a force or an impulse on a ball.
    [[nodiscard]] Loads<D> passed_on(const WorldState<D>& state, Index ball, Vec<D> force) const;
    void add_loads(double time, auto& sums) const {
        for (const Part& part : parts_)
            part.forces.times(std::max(time - part.since, 0.0)).add_to(sums);
    }

    /// Books for the obstacles an impulse that awake balls have given a sleeping one.
    void pass_on(const WorldState<D>& state, Index ball, Vec<D> impulse) {
        parts_[state.steps[ball].home].footing.passed += impulse;
    }
    /// What the journal lacks at that time.
    [[nodiscard]] Vec<D> impulse_on(Index obstacle, double time) const;
    /// The forces that are being passed on to each wall and obstacle, given all `contacts`.
    [[nodiscard]] Footing<D> passing(const WorldState<D>& state,
                                     std::span<const Contact<D>> contacts) const;
    void list(std::vector<Contact<D>>& out) const {
        for (const Part& part : parts_) {
            for (const Contact<D>& contact : part.contacts) {
                if (!contact.has_woken) out.push_back(contact);
            }
        }
    }

    template <class Io> void persist(Io& io, WorldState<D>& state);

private:
    struct Part {
        std::vector<Contact<D>> contacts; ///< In the order of their keys.
        double tick = 0;
        Loads<D> forces{}; ///< Its loads in a unit of time.
        double since = 0;  ///< Up to then they are in the journal.
        Loads<D> shares{}; ///< What each wall takes of a force along its axis.
        Index balls = 0;   ///< None while the slot is free.
        Index woken_contacts = 0;
        Footing<D> footing{};

        void drop_woken_contacts() {
            std::erase_if(contacts, [](const Contact<D>& contact) { return contact.has_woken; });
            woken_contacts = 0;
        }
        void persist(auto& io) {
            if (woken_contacts == 0)
                return io(contacts, tick, forces, since, shares.walls, footing);
            Part tidy = *this;
            tidy.drop_woken_contacts();
            tidy.persist(io);
        }
    };

    struct Burden {
        Vec<D> force{};  ///< Its weight and the forces of its sleeping contacts.
        double load = 0; ///< Half the sum of the sizes of all forces on it, when it fell asleep.

        void persist(auto& io) { io(force, load); }
    };

    /// For a force on a surface, or on a ball of an older part. `taken` if the contact sleeps.
    void share_footing(const WorldState<D>& state, Footing<D>& footing, Index support, Vec<D> force,
                       bool taken) const;
    /// Changes a part's loads from `time` on.
    void change_loads(WorldState<D>& state, Index place, const Loads<D>& change, double time);
    void add_force(WorldState<D>& state, Index ball, Vec<D> force, double time);
    void reach_remnants(const WorldState<D>& state);
    /// Null unless that part holds the contact.
    Contact<D>* find(Index place, std::uint64_t key);

    std::vector<Part> parts_;
    std::vector<Index> free_parts_;
    std::vector<Burden> burdens_; ///< As far as the last ball that has slept in contact.
    Scratch<std::vector<Index>> reached_;
    enum class Mark : std::uint8_t { none, reached, sleeps_on };
    Scratch<std::vector<Mark>> marks_;
    Scratch<std::vector<Index>> sleeping_on_;
    Scratch<std::vector<Index>> partners_;
};

extern template class Sleepers<2>;
extern template class Sleepers<3>;

} // namespace carom::detail
