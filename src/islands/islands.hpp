#pragma once

#include "contact/contacts.hpp"
#include "core/disjoint_sets.hpp"
#include "core/index_sorter.hpp"
#include "solver/blocks.hpp"

#include <list>

namespace carom::detail {

/// A ball during a solve.
template <int D> struct Member {
    Vec<D> position;
    Vec<D> velocity;
    double radius = 0;
    double mass = 0;
    double inertia = 0;
    Index ball = 0;
    float margin = 0; ///< As in its `Step`.
    bool is_hasty = false;
    bool has_material = false;
    bool asleep = false;  ///< It is a prop, or falls asleep in this tick.
    bool stirred = false; ///< It is a prop, and must wake.
    bool held = false;
    /// Held by a contact with friction. Otherwise nothing can stop its spin, and it may sleep with
    /// it.
    bool gripped = false;
    bool shifted = false;
};

/// A contact during a solve.
template <int D> struct Pair {
    Contact<D>* contact = nullptr;
    Index a = 0; ///< Counts the island's members, and then its props, from 1. A surface is 0.
    Index b = 0;
    Vec<D> normal;
    double gap = 0;
    double curvature = 0;
    double radius = 0; ///< The smaller one.
    /// For a surface: how fast the ball may move along the normal in this step.
    double most_closing = 0;
    double impulse = 0;  ///< Along the normal, in this solve.
    bool driven = false; ///< By growth, or by a surface that moves or spins.
    bool image = false;  ///< A further image in a small periodic box. Its contact lasts one solve.
    bool on_edge = false;
    bool slides = false; ///< It touches across the sliding faces of a sheared box.
    /// The sign of `Motions::holding_range`, if it is the edge of a well that holds the pair.
    std::int8_t well_side = 0;
};

/// How deep a pair is beyond the overlap that it was given.
template <int D> double excess_depth(const Pair<D>& pair) {
    return -pair.gap - pair.contact->allowance;
}

/// Whether a pair's surface has the ball within it, as a drum has.
template <int D> bool confines(const WorldState<D>& state, const Pair<D>& pair) {
    const Motions<D>& motions = state.motions;
    const Surface<D>& piece = motions.surfaces[pair.contact->partner];
    const double now = state.clock.now;
    return is_endless(piece) ||
           motions.surfaces.encloses(piece.owner, motions.position(pair.contact->ball, now), now);
}

/// An active joint during a solve.
struct Tie {
    Index joint = 0;
    Index a = 0; ///< As in a `Pair`. An anchor is 0.
    Index b = 0;
};

/// A mount that some of an island's balls lie on.
struct Carriage {
    Index obstacle = 0;
    double rate = 0; ///< After the solve.
    double arm = 0;  ///< The greatest speed that a unit of that gives a ball.
};

/// What an island's pairs have in common.
struct PairSurvey {
    Index cold = 0; ///< How many are new.
    /// The greatest radius of one that is deeper than the slop. Zero if there is none.
    double deep_radius = 0;
    bool intruded = false;
    bool pressed = false; ///< Whether any is driven, or came late.
    bool slides = false;

    void add(const PairSurvey& other) {
        cold += other.cold;
        deep_radius = std::max(deep_radius, other.deep_radius);
        intruded = intruded || other.intruded;
        pressed = pressed || other.pressed;
        slides = slides || other.slides;
    }
};

/// Awake balls that contacts, joints or mounts link, directly or through other balls.
template <int D> struct Island : PairSurvey {
    std::span<Member<D>> members;
    /// The sleeping balls that they are in contact with, which stand still as surfaces do. They
    /// follow the members in memory.
    std::span<Member<D>> props;
    /// First those with a surface, of which each ball's lie together, and then those with a prop.
    std::span<Pair<D>> pairs;
    float haste = 1; ///< The greatest of its members.
    Index on_surfaces = 0;
    Index on_props = 0;
    std::span<const Ends> ends; ///< Of the pairs, for the solver.
    std::span<Tie> ties;
    std::span<Carriage> carriages;
    /// If there are obstacles: the impulse of a solve on the surface of each pair that has one, and
    /// then on each prop.
    std::span<Vec<D>> pushes;

    [[nodiscard]] bool has_mechanism() const { return !ties.empty() || !carriages.empty(); }
    /// Whether there is anything to solve.
    [[nodiscard]] bool is_bound() const { return !pairs.empty() || !ties.empty(); }

    [[nodiscard]] std::span<Member<D>> balls() const {
        return {members.data(), members.size() + props.size()};
    }
    [[nodiscard]] Member<D>& at(Index place) const { return balls()[place - 1]; }
    [[nodiscard]] std::span<Pair<D>> surface_pairs() const { return pairs.first(on_surfaces); }
};

/// Threads pay only for many contacts.
template <int D> Team team_for(WorldState<D>& state, std::size_t contacts) {
    const bool pays = contacts >= tolerance::shared_contacts && state.thread_pool.size() > 1;
    return Team(pays ? &state.thread_pool : nullptr);
}

/// What shear adds to the velocity of the second ball of a pair.
template <int D>
Vec<D> drift_of(const WorldState<D>& state, const Island<D>& island, const Pair<D>& pair) {
    return state.motions.space.drift_of(island.at(pair.b).position - island.at(pair.a).position);
}

/// How fast a moving obstacle or growth can push a pair.
template <int D>
double driving_speed(const WorldState<D>& state, const Island<D>& island, const Pair<D>& pair) {
    const Motions<D>& motions = state.motions;
    const Contact<D>& contact = *pair.contact;
    const double growth_rate = std::max(motions.growth_rate(contact.ball, contact.partner), 0.0);
    if (pair.b != 0) return growth_rate;
    const Member<D>& member = island.at(pair.a);
    const Vec<D> point = member.position + pair.normal * member.radius;
    return growth_rate + length(motions.surfaces[contact.partner].belt) +
           motions.surfaces.shaking_of(contact.partner).most_speed() +
           length(motions.surfaces.velocity_at(contact.partner, point, state.clock.now));
}

/// Sorts the awake contacts into islands. The order of all follows from the balls' indices alone.
template <int D> class Islands {
public:
    /// Leaves out the contacts that have opened beyond the margin, and lists them in `opened`.
    void find(WorldState<D>& state, std::span<Contact<D>> contacts, std::span<const Index> loose,
              Index group);

    [[nodiscard]] std::size_t size() const { return islands_.size(); }
    const Island<D>& operator[](std::size_t island) const { return islands_[island]; }
    [[nodiscard]] const std::vector<Contact<D>*>& opened() const { return opened_; }

private:
    enum PairKind : Index { on_surface, on_prop, between_members, pair_kinds };

    /// A pair before it has its place.
    struct Link {
        Index a = 0; ///< Counts `found_` from 0.
        Index b = 0;
        Index source = 0; ///< Its contact, or from `first_rare` on its place in `rare_pairs_`.
        Index kind = between_members;
    };
    static constexpr Index first_rare = 1U << 31U;

    void list_balls(const WorldState<D>& state, std::span<const Index> loose, Index group);
    void read_balls(const WorldState<D>& state, IndexRange range);
    void link(const WorldState<D>& state);
    /// For any pair but two balls that plainly touch.
    void link_rare(const WorldState<D>& state, Contact<D>& contact);
    void add_rare(const Pair<D>& pair);
    void add_images(const WorldState<D>& state, const Pair<D>& nearest);
    void place_balls(const WorldState<D>& state);
    void place_pairs();
    void place_pushes();
    void link_mechanisms(const WorldState<D>& state);
    void place_mechanisms(const WorldState<D>& state);
    PairSurvey make_pairs(const WorldState<D>& state, const Island<D>& island, IndexRange range);

    std::span<Contact<D>> contacts_;
    IndexSorter listed_;
    std::vector<Index> found_of_ball_;
    IndexList balls_; ///< In the order of their indices, like `found_`.
    std::vector<Member<D>> found_;
    DisjointSets sets_;
    std::vector<Index> island_of_; ///< For each of `found_`.
    std::vector<Index> places_;    ///< For each of `found_`, in its island and from 1.
    std::vector<Link> links_;
    std::size_t link_count_ = 0;
    std::vector<Pair<D>> rare_pairs_;
    std::vector<Index> starts_; ///< While sorting.
    std::vector<Index> sources_;
    std::vector<Ends> ends_;
    std::vector<Member<D>> members_;
    std::vector<Pair<D>> pairs_;
    std::vector<Island<D>> islands_;
    std::vector<Contact<D>*> opened_;
    std::list<Contact<D>> images_;
    /// One of `found_`, and later its island, above the slot of a joint or of a mount.
    std::vector<std::uint64_t> joint_keys_;
    std::vector<std::uint64_t> mount_keys_;
    std::vector<Tie> ties_;
    std::vector<Carriage> carriages_;
    std::vector<Vec<D>> pushes_;
};

extern template class Islands<2>;
extern template class Islands<3>;

} // namespace carom::detail
