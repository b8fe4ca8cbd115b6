#pragma once

#include "contact/impulses.hpp"
#include "contact/matter.hpp"

namespace carom::detail {

/// A latched pair.
template <int D> struct Contact {
    Index ball = 0;
    Index partner = 0; ///< Above `ball`.
    /// The overlap that the pair was given, which stays for as long as neither ball is shifted.
    double allowance = 0;
    double unit = 0; ///< The speed that `impulses` are measured in. Zero before the first tick.
    Impulses<D> impulses{};
    double shift = 0; ///< How hard the last tick pushed the pair out of an overlap, as a length.

    double shallowest = never; ///< Its least depth while its island has been driven into.

    [[nodiscard]] std::uint64_t key() const { return std::uint64_t{ball} << 32U | partner; }
};

/// Which pairs are latched, and which of them sleep.
template <int D> class Contacts {
public:
    /// Whether there is anything for a tick to do.
    [[nodiscard]] bool are_awake() const { return awake_count() > 0 || !loose_.empty(); }
    [[nodiscard]] std::size_t awake_count() const {
        return awake_.size() + fresh_.size() - dropped_.size();
    }

    /// Both balls must be awake.
    void latch(Matter<D>& matter, Index ball, Index partner);
    /// Wakes a ball with its whole island. No path changes.
    void wake(Matter<D>& matter, Index ball);
    /// Notes a ball that was added asleep, whose island is only found when it wakes.
    void note_stranger() { has_strangers_ = true; }
    /// Lets an awake ball go of all that it is latched to, or of one obstacle.
    void let_go(Matter<D>& matter, Index ball, Index obstacle = no_index);
    /// Latches a ball that has just been put down to what it lies deep in, so that the ticks ease
    /// them apart.
    void latch_intruder(Matter<D>& matter, Index ball);

    /// Before a tick: latches what holds up the balls that have joined, hands contacts on from one
    /// piece of an obstacle to the next, and lets go of the piece that was left.
    void update(Matter<D>& matter);
    /// The awake contacts, in the order of their keys.
    std::vector<Contact<D>>& sorted();
    /// Balls that the tick must visit although they may have no contact.
    std::vector<Index>& loose() { return loose_; }

    /// These two leave it to the caller to take the contacts out of `sorted()`.
    static void unlatch(Matter<D>& matter, const Contact<D>& contact);
    void put_to_sleep(Matter<D>& matter, std::vector<Contact<D>> island);

    /// In a world that has just been filled: latches these pairs, with no events. Balls that are
    /// latched to each other sleep on if all of them sleep.
    void adopt(Matter<D>& matter, std::span<const std::pair<Index, Index>> pairs);

    template <class Io> void persist(Io& io, Matter<D>& matter);

private:
    void latch_and_predict(Matter<D>& matter, Index ball, Index partner);
    void enlist(Matter<D>& matter, Index ball);
    void wake_alone(Matter<D>& matter, Index ball);
    void latch_supports(Matter<D>& matter, Index ball, bool was_asleep);
    void hand_on(Matter<D>& matter, const Contact<D>& contact);
    /// The partners within `gap` radii that the ball is not latched to, until the next call.
    const std::vector<Index>& unlatched_near(Matter<D>& matter, Index ball, double gap,
                                             bool with_balls);

    std::vector<Contact<D>> awake_;
    std::vector<Contact<D>> fresh_; ///< Not yet merged into `awake_`.
    /// Keys of contacts that are gone, but still in those two. Finding each at once would take
    /// long.
    std::vector<std::uint64_t> dropped_;
    Scratch<std::vector<Contact<D>>> merged_;
    Scratch<std::vector<Index>> near_;
    std::vector<Index> loose_;
    std::vector<Index> joined_;
    std::vector<Index> waking_;
    std::vector<std::vector<Contact<D>>> islands_;
    std::vector<Index> free_islands_;
    bool has_strangers_ = false;
};

extern template class Contacts<2>;
extern template class Contacts<3>;

} // namespace carom::detail
