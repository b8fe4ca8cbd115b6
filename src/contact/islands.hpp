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
    bool loaded = false;
    /// Loaded with friction. Otherwise nothing can stop its spin, and it may sleep with it.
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
    double hollow = 0;
    double radius = 0; ///< The smaller one.
    bool driven = false;
    bool echo = false; ///< A further image in a small periodic box. Its contact lasts one solve.
};

/// How deep a pair is beyond the overlap that it was given.
template <int D> double excess_depth(const Pair<D>& pair) {
    return -pair.gap - pair.contact->allowance;
}

/// Balls that are latched to each other, directly or through other balls.
template <int D> struct Island {
    std::span<Member<D>> members;
    std::span<Pair<D>> pairs;
    bool driven = false; ///< Whether any of its pairs is.
};

/// Sorts the awake contacts into islands. The order of all follows from the balls' indices alone.
template <int D> class Islands {
public:
    /// Leaves out the contacts that have opened beyond the margin, and lists them in `opened`.
    void find(const Matter<D>& matter, std::span<Contact<D>> contacts,
              std::span<const Index> loose);

    [[nodiscard]] std::size_t size() const { return member_ends_.size(); }
    Island<D> operator[](std::size_t island);
    [[nodiscard]] const std::vector<Contact<D>*>& opened() const { return opened_; }

private:
    void list_members(const Matter<D>& matter, std::span<const Contact<D>> contacts,
                      std::span<const Index> loose);
    void unite(Index a, Index b);
    void add_pair(const Matter<D>& matter, Contact<D>& contact);
    void add_echoes(const Space<D>& space, Pair<D> nearest);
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
    std::list<Contact<D>> echoes_;
    bool any_driven_ = false;
};

extern template class Islands<2>;
extern template class Islands<3>;

} // namespace carom::detail
