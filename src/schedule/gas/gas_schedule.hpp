#pragma once

#include "core/relaxed.hpp"
#include "schedule/gas/cells.hpp"
#include "schedule/gas/event_queue.hpp"
#include "schedule/gas/slabs.hpp"
#include "schedule/search/batch.hpp"

namespace carom::detail {

template <int D> class GasSchedule;

/// `GasSchedule::look`, as compiled for one kind of CPU and of box.
template <int D> struct GasSearches {
    using Look = GasEvent (*)(GasSchedule<D>&, const Motions<D>&, Index, double, int);
    Look all_round = nullptr;
    Look ahead = nullptr;
};

/// What the `Scheduler` is for a gas: balls of like size that fill a box evenly, with no gravity,
/// obstacle or lasting contact. It names the same collisions, with less work.
///
/// Each ball has one event: its earliest meeting, or its exit from its cell. A meeting holds
/// if the two paths still give its time. If it does not, nothing can happen to the ball before the
/// runner-up of its last search, and by then it has mostly been hit and has searched anyway.
template <int D> class GasSchedule {
public:
    /// None if the balls are no such gas.
    static std::optional<GasSchedule> build(const Motions<D>& motions, double now, bool simd);

    /// False if the gas has changed too much, and the schedule must be dropped.
    [[nodiscard]] bool is_fit() const { return is_fit_; }
    [[nodiscard]] bool is_lumpy() const { return is_lumpy_; }
    void add(const Motions<D>& motions, Index ball, double now);
    void remove(Index ball);
    void predict(const Motions<D>& motions, Index ball, double now);
    /// As in the `Scheduler`. It also gives none as soon as it is not fit.
    std::optional<Hit> next(const Motions<D>& motions, double now, double limit);

    [[nodiscard]] bool may_touch_more(Index ball, unsigned others) const {
        return predictions_[ball].touching > others;
    }
    [[nodiscard]] const Cells<D>& cells() const { return cells_; }

    // The parts of `next`, for loops that carry out the collisions too. See gas_steps.hpp.

    struct alignas(64) Prediction {
        /// The event that counts. Threads read its time for balls that are not theirs.
        Relaxed<double> due{never};
        Index due_partner = 0;
        Meeting first; ///< With no partner it is only a lower bound.
        double second = never;
        double exit_time = never;
        Cell<D> cell{};
        Relaxed<std::uint16_t> layer{}; ///< Of the cell, along the axis of the slabs.
        std::uint8_t exit_face = 0;
        std::uint8_t touching = 0; ///< At least what its last search found it to touch.
        std::uint32_t lent_in = 0; ///< The last window in which it was left to a border.

        [[nodiscard]] bool exits() const { return exit_time <= first.time; }
    };

    /// The events of the balls in one slab or border.
    struct alignas(64) Lane {
        EventQueue queue;
        double fastest = 0; ///< The highest squared speed that a search has seen.
    };

    [[nodiscard]] Prediction& prediction(Index ball) { return predictions_[ball]; }
    [[nodiscard]] std::span<Lane> lanes() { return lanes_; }
    [[nodiscard]] std::size_t page_size() const { return page_size_; }
    [[nodiscard]] const Slabs& slabs() const { return slabs_; }
    [[nodiscard]] Lane& lane_of(Index ball) {
        return lanes_[slabs_.lane_of(predictions_[ball].layer)];
    }
    /// Cuts the gas for up to this many threads, unless it has just been cut.
    void cut_for(const Motions<D>& motions, unsigned threads);

    /// The lane whose open page has the earliest event. Null if all are used up.
    Lane* earliest_lane();
    /// Whether a later page may hold something up to `limit`. Every lane must then turn its page.
    [[gnu::noinline]] bool needs_next_page(const Motions<D>& motions, double limit);
    [[gnu::noinline]] void turn_page(Lane& lane);

    [[nodiscard]] bool counts(const GasEvent& event) const;
    [[nodiscard]] bool holds(const Motions<D>& motions, const GasEvent& meeting) const;
    /// These three give the ball's next event, for the caller to enqueue.
    GasEvent search(const Motions<D>& motions, Index ball, double now, Lane& lane);
    GasEvent cross(const Motions<D>& motions, Index ball, double now);
    /// For an event that counts, but is no meeting that holds.
    GasEvent go_on(const Motions<D>& motions, const GasEvent& due, double now, Lane& lane);
    void move(Index ball, Cell<D> cell);
    /// `bodies` is any other record of a ball that its collision will read.
    template <class Body>
    void prefetch_for(const EventQueue& queue, const Motions<D>& motions, const Body* bodies) const;
    template <class Body>
    std::optional<Hit> take_next(const Motions<D>& motions, const Body* bodies, double now,
                                 double limit);

    /// At all neighbours, or at those beyond the face that the ball has just passed. See look.hpp.
    template <class Sieve, bool AllRound>
    GasEvent look(const Motions<D>& motions, Index ball, double now, int face);

private:
    struct Findings;

    explicit GasSchedule(Cells<D> cells) : cells_(std::move(cells)) {}

    /// Adds the walls, and the balls that have no slot.
    [[nodiscard, gnu::noinline]] Findings look_at_rare(const Motions<D>& motions, Index ball,
                                                       int face, bool spills, double now,
                                                       Findings findings) const;
    [[nodiscard, gnu::noinline]] unsigned count_touching(const Motions<D>& motions, Index ball,
                                                         double now) const;
    template <class Visit>
    void for_each_searcher(const Motions<D>& motions, const GasEvent& coming,
                           const Visit& visit) const;
    GasEvent next_event_of(Index ball);
    void file(const Motions<D>& motions, Index ball, double now);
    void repage(const Motions<D>& motions);
    void review(const Motions<D>& motions);

    Cells<D> cells_;
    LargeVector<Prediction> predictions_;
    std::vector<Lane> lanes_ = std::vector<Lane>(1);
    Slabs slabs_;
    const GasSearches<D>* searches_ = nullptr;
    std::size_t filed_ = 0;
    std::size_t planned_for_ = 0;
    bool is_fit_ = true;
    bool is_lumpy_ = false;
    bool prefetches_ = false;

    std::size_t page_size_ = 0;
    std::size_t most_stored_ = 0;
    std::size_t waste_ = 0; ///< Work that better pages would have saved.
    std::size_t work_since_review_ = 0;
    std::size_t work_before_cut_ = 0;
};

} // namespace carom::detail
