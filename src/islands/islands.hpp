#pragma once

#include "contact/contacts.hpp"

#include <list>

namespace carom::detail {

/// A ball during a solve.
template <int D> struct Member {
    Vec<D> position;
    Vec<D> velocity;
    double radius = 0;
    Index ball = 0;
    bool held = false;
    /// Held by a contact with friction. Otherwise nothing can stop its spin, and it may sleep with
    /// it.
    bool gripped = false;
    bool shifted = false;
};

/// A contact during a solve.
template <int D> struct Pair {
    Contact<D>* contact = nullptr;
    Index a = 0; ///< Counts the island's members from 1. A surface is 0.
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

/// Balls that are in contact with each other, directly or through other balls.
template <int D> struct Island {
    std::span<Member<D>> members;
    std::span<Pair<D>> pairs;
    bool pressed = false; ///< Whether any of its pairs is driven, or came late.
};

/// How fast a moving obstacle or growth can push a pair.
template <int D>
double driving_speed(const WorldState<D>& state, const Island<D>& island, const Pair<D>& pair) {
    const Motions<D>& motions = state.motions;
    const Contact<D>& contact = *pair.contact;
    const double growth_rate = std::max(motions.growth_rate(contact.ball, contact.partner), 0.0);
    if (pair.b != 0) return growth_rate;
    const Member<D>& member = island.members[pair.a - 1];
    const Vec<D> point = member.position + pair.normal * member.radius;
    return growth_rate + length(motions.surfaces[contact.partner].belt) +
           length(motions.surfaces.velocity_at(contact.partner, point, state.clock.now));
}

/// Sorts the awake contacts into islands. The order of all follows from the balls' indices alone.
template <int D> class Islands {
public:
    /// Leaves out the contacts that have opened beyond the margin, and lists them in `opened`.
    void find(const WorldState<D>& state, std::span<Contact<D>> contacts,
              std::span<const Index> loose, Index group);

    [[nodiscard]] std::size_t size() const { return member_ends_.size(); }
    Island<D> operator[](std::size_t island);
    [[nodiscard]] const std::vector<Contact<D>*>& opened() const { return opened_; }

private:
    void list_members(const WorldState<D>& state, std::span<const Contact<D>> contacts,
                      std::span<const Index> loose, Index group);
    void unite(Index a, Index b);
    void add_pair(const WorldState<D>& state, Contact<D>& contact);
    void add_images(const WorldState<D>& state, Pair<D> nearest);
    void group_members();
    void group_pairs();

    std::vector<Index> member_of_ball_;
    std::vector<Index> balls_; ///< Of the members, in the order in which they were found.
    std::vector<Member<D>> members_;
    std::vector<Pair<D>> pairs_;
    std::size_t pair_count_ = 0;
    std::vector<Index> parents_;
    std::vector<Index> places_;
    std::vector<Member<D>> later_members_; ///< Those of all islands but the first, while sorting.
    std::vector<Pair<D>> later_pairs_;
    std::vector<Index> member_ends_;
    std::vector<Index> pair_ends_;
    std::vector<Contact<D>*> opened_;
    std::list<Contact<D>> images_;
    bool any_pressed_ = false;
};

extern template class Islands<2>;
extern template class Islands<3>;

} // namespace carom::detail
