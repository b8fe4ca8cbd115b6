#pragma once

#include "collision/bounce.hpp"
#include "collision/watchdog.hpp"
#include "contact/contacts.hpp"
#include "models/shared_impulses.hpp"

namespace carom::detail {

/// The collisions of one instant among balls that touch, by generalised reflections (Smith,
/// Kaufman, Vouga, Tamstorf and Grinspun, 2012). Each round resolves together the pairs that
/// approach, and only those. So a symmetric set-up stays symmetric, and a line passes a hit to its
/// far end.
///
/// A ball that is in contact with other balls takes part, but its own neighbours do not: a pile is
/// the solver's business, and would be gathered anew at every hit.
template <int D> class Cascade {
public:
    /// Gathers all that touches a colliding pair. Returns false if that is nothing.
    bool gather(WorldState<D>& state, Index ball, Index partner);
    /// The balls of the pair must have the velocities from before their collision.
    void start(WorldState<D>& state);
    [[nodiscard]] bool is_running() const { return !members_.empty(); }
    /// One round.
    void step(WorldState<D>& state, Contacts<D>& contacts, Watchdog<D>& watchdog);
    /// Also for an edit between two rounds. What still approaches then starts a new cascade.
    void finish(WorldState<D>& state);

    template <class Io> void persist(Io& io, WorldState<D>& state);

private:
    struct Member {
        Index ball = 0;
        bool struck = false;

        double waited = 0; ///< Since its last collision, in the round that first strikes it.
        Index load = 0;    ///< Its links in this round.
        Index place = 0;   ///< In the shared solve.
        Index first_end = no_index;
    };

    struct Link {
        std::array<Index, 2> members{}; ///< The second is `no_index` for a surface.
        Encounter<D> encounter{};
        /// For each member, its next link times two, plus its side there.
        std::array<Index, 2> next_ends{no_index, no_index};
        bool waiting = true;
        Impact<D> impact{};
    };

    Index member_of(Index ball);
    void search(WorldState<D>& state, Index member);
    void add_link(const WorldState<D>& state, Index ball, Index partner);
    void choose_round(const WorldState<D>& state);
    void resolve_together(WorldState<D>& state);
    void put_links_to_wait(const Member& member);
    [[nodiscard]] Index load_of(const Link& link) const;
    template <class Visit> void for_each_member(const Link& link, const Visit& visit) {
        for (const Index member : link.members) {
            if (member != no_index) visit(members_[member]);
        }
    }

    std::vector<Member> members_;
    std::vector<Link> links_;
    std::vector<Index> waiting_; ///< Links that may approach.
    std::vector<Index> round_;
    bool collapsing_ = false; ///< This round is the last, and stops every approach.

    Scratch<std::vector<Index>> member_of_ball_;
    Scratch<std::vector<Index>> touching_;
    Scratch<std::vector<Index>> shared_;
    Scratch<std::vector<SharedContact<D>>> shared_contacts_;
    Scratch<std::vector<double>> inverse_masses_;
    Scratch<std::vector<Vec3>> grips_;
    Scratch<SharedImpulses<D>> impulses_;
};

extern template class Cascade<2>;
extern template class Cascade<3>;

} // namespace carom::detail
