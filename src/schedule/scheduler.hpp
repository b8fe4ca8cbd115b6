#pragma once

#include "core/relaxed.hpp"
#include "schedule/event_queue.hpp"
#include "schedule/grid/level.hpp"
#include "schedule/grid/nearby_pieces.hpp"
#include "schedule/grid/neighbour_list.hpp"
#include "schedule/grid/slabs.hpp"
#include "schedule/search/batch.hpp"
#include "schedule/search/tuning.hpp"

#include <optional>

namespace carom::detail {

/// The partner of a ball whose own motion changes: see `Motions::leg_ends`.
inline constexpr Index leg_end = no_index - 1;

/// Searches since the last review, which tell whether the cells still suit the balls.
struct SearchWork {
    std::uint64_t searches = 0;
    std::uint64_t crossings = 0; ///< Of the searches, those at an exit.
    std::uint64_t candidates = 0;

    [[nodiscard]] double cost() const {
        return static_cast<double>(candidates) +
               tuning::search_cost * static_cast<double>(searches);
    }
};

/// The events of the balls in one slab or border. Without threads there is one lane.
struct alignas(64) Lane {
    EventQueue queue;
    SearchWork work;
    double fastest = 0;            ///< The highest squared speed that a search has seen.
    Scratch<IndexList> candidates; ///< Empty between searches.
};

template <int D> class Scheduler;

/// `Scheduler::look` and its sieve, as compiled for one kind of CPU, of box and of gravity.
template <int D> struct Looks {
    using Look = BallEvent (*)(Scheduler<D>&, const Motions<D>&, Index, double, int, Lane&);
    Look all_round = nullptr;
    Look ahead = nullptr;
    Sieve<D> sieve = nullptr;
};

/// Says which collision is next: always the one that a search of all pairs would find.
///
/// Each ball has one event: its earliest meeting, or its exit from the region that its last search
/// covered. A meeting holds if the two paths still give its time. If it does not, nothing can
/// happen to the ball before the runner-up of its last search, and by then it has mostly been hit
/// and has searched anyway.
///
/// A ball is *regular* if it simply falls. A regular ball of the finest level, among others like
/// it, takes a quick `look`. What else a world holds costs only the balls in the cells beside it.
template <int D> class Scheduler {
public:
    explicit Scheduler(Tuning tuning) : tuning_(tuning) {}

    /// Every path has changed.
    void invalidate() { valid_ = false; }
    void prepare(const Motions<D>& motions, double now) {
        if (!valid_) rebuild(motions, now);
    }
    void add(const Motions<D>& motions, Index ball, double now);
    void remove(Index ball);
    /// The position of a ball has jumped. Mark all such balls before predicting any.
    void mark_shifted(const Motions<D>& motions, Index ball) {
        if (!valid_) return;
        has_shifted_ = true;
        const Prediction& prediction = predictions_[ball];
        const Vec<D> place = motions.paths[ball].position;
        if (!levels_[prediction.level].grid().surely_holds(prediction.cell, {place, place}))
            refile(place, ball);
    }
    /// For a ball whose path or contacts have changed.
    void predict(const Motions<D>& motions, Index ball, double now);
    /// The same, but once before the next event, however many obstacles change until then.
    void predict_later(Index ball);
    /// `predict` for a ball with no neighbour list whose path starts now and soon ends, with its
    /// centre within `path`, and that meets no ball before `first`. One ball of a pair may know for
    /// both. It needs `expire_lists`.
    void expect(const Motions<D>& motions, Index ball, double now, const Bounds<D>& path,
                Meeting first);
    void expire_lists() {
        for (NeighbourList<D>& list : neighbour_lists_) list.expire();
    }

    /// An obstacle has changed. The caller predicts the balls that are near it.
    void mark_obstacle_changed();
    /// A piece has been placed, and stays within `reach`. Like the next two, it needs `prepare`.
    void mark_placed(const Bounds<D>& reach);
    /// A plane or a bowl has been placed anywhere. The caller predicts every ball.
    void mark_endless_placed(const Motions<D>& motions, double now);
    /// A solid plane or bowl goes on from where it is with a new motion. Adds the balls that the
    /// caller must predict, among them all that are within `reach` of it.
    void mark_endless_moved(const Motions<D>& motions, double now, Index surface, double reach,
                            std::vector<Index>& out);

    /// The first collision from `now` on, if it is no later than `limit`. The world must then move
    /// on to its time, or to `limit` if there is none, and predict the balls of a collision. It
    /// needs `catch_up`, and scheduler_steps.hpp. `prefetch_ball` starts to load what else the
    /// collision of a ball will read.
    template <class PrefetchBall>
    std::optional<Hit> next(const Motions<D>& motions, double now, double limit,
                            const PrefetchBall& prefetch_ball);

    /// False only if a ball that has just been predicted touches no more than `others` things.
    [[nodiscard]] bool may_touch_more(Index ball, unsigned others) const {
        return is_general_ || saw_more(ball, others);
    }
    /// The same in any world, if nothing at all has changed since.
    [[nodiscard]] bool saw_more(Index ball, unsigned others) const {
        return !valid_ || predictions_[ball].touching > others;
    }
    [[nodiscard]] bool is_regular(Index ball) const {
        return valid_ && !predictions_[ball].irregular;
    }
    [[nodiscard]] Tuning tuning() const { return tuning_; }
    [[nodiscard]] bool is_valid() const { return valid_; }
    /// These four need `prepare`. The first is the radius of the coarsest level that is at most
    /// `ratio` times that of the finest, and below any ball with a neighbour list.
    [[nodiscard]] double largest_unlisted_up_to(double ratio) const;
    [[nodiscard]] const Level<D>& finest() const { return levels_[0]; }
    [[nodiscard]] double largest_radius() const { return levels_.back().grid().max_radius(); }
    [[nodiscard]] double finest_cell() const { return finest().grid().width(); }

    /// Adds at least each ball that comes within `reach` of `region`, perhaps more than once.
    void collect_near(const Motions<D>& motions, double now, const Bounds<D>& region, double reach,
                      std::vector<Index>& out);
    /// The same for a reach from the centre of `ball`.
    void collect_around(const Motions<D>& motions, double now, Index ball, double reach,
                        std::vector<Index>& out);

    // The parts of `next`, for loops that carry out the collisions too. See scheduler_steps.hpp.

    struct alignas(64) Prediction {
        /// The event that counts. Threads read its time for balls that are not theirs.
        Relaxed<double> due{never};
        double first_time = never; ///< With no partner it is only a lower bound.
        double second = never;
        double exit_time = never;
        Index due_partner = 0;
        Index first_partner = no_index;
        Cell<D> cell{};
        std::uint32_t obstacle_changes = 0; ///< Their count when it last searched all round.
        Relaxed<std::uint16_t> layer{};     ///< Of the cell, along the axis of the slabs.
        std::uint16_t lent_in = 0;          ///< The last window in which it was left to a border.
        std::uint8_t exit_face = 0;
        std::uint8_t touching = 0; ///< At least what its last search found it to touch.
        std::uint8_t level : 7 = 0;
        bool irregular : 1 = false;
        bool sees_beyond_exit = false; ///< So it need only look at the cells ahead there.

        [[nodiscard]] bool exits() const { return exit_time <= first_time; }
    };

    /// Prepares, and predicts the balls that were left for later.
    void catch_up(const Motions<D>& motions, double now) {
        prepare(motions, now);
        if (!unpredicted_.empty()) predict_unpredicted(motions, now);
    }
    /// Whether a collision of two regular balls is always between their nearest images.
    [[nodiscard]] bool has_simple_pairs() const { return has_simple_pairs_; }
    /// Whether threads can share it: like balls on straight paths, that meet only walls.
    [[nodiscard]] bool is_gas(const Motions<D>& motions) const;
    /// Cuts a gas for up to this many threads, unless it has just been cut.
    void cut_for(const Motions<D>& motions, unsigned threads);

    [[nodiscard]] Prediction& prediction(Index ball) { return predictions_[ball]; }
    [[nodiscard]] std::span<Lane> lanes() { return lanes_; }
    [[nodiscard]] std::size_t page_size() const { return page_size_; }
    [[nodiscard]] const Slabs& slabs() const { return slabs_; }
    [[nodiscard]] Lane& lane_of(Index ball) {
        return lanes_[slabs_.lane_of(predictions_[ball].layer)];
    }

    /// The lane whose open page has the earliest event. Null if all are used up.
    [[gnu::noinline]] Lane* earliest_lane();
    /// Whether a later page may hold something up to `limit`. Every lane must then turn its page.
    [[gnu::noinline]] bool needs_next_page(const Motions<D>& motions, double limit);
    [[gnu::noinline]] void turn_page(Lane& lane);

    [[nodiscard]] bool counts(const BallEvent& event) const;
    [[nodiscard]] bool holds(const Motions<D>& motions, const BallEvent& meeting) const;
    /// These three give the ball's next event, for the caller to enqueue. The ball must be as
    /// regular as it was.
    BallEvent search(const Motions<D>& motions, Index ball, double now, Lane& lane);
    BallEvent cross(const Motions<D>& motions, Index ball, double now, Lane& lane);
    /// For an event that counts, but is no meeting that holds.
    BallEvent go_on(const Motions<D>& motions, const BallEvent& due, double now, Lane& lane);
    void move(Index ball, Cell<D> cell);
    template <class PrefetchBall>
    void prefetch_for(const EventQueue& queue, const Motions<D>& motions,
                      const PrefetchBall& prefetch_ball) const;

    /// At all neighbours, or at those beyond the face that the ball has just passed. See look.hpp.
    template <class Sifter, bool AllRound>
    BallEvent look(const Motions<D>& motions, Index ball, double now, int face, Lane& lane);
    /// For any ball among any others. See scheduler_search.hpp.
    [[gnu::noinline]] BallEvent search_fully(const Motions<D>& motions, Index ball, double now,
                                             Lane& lane);

private:
    static constexpr unsigned touching_unknown = 254;
    /// In place of that, for a ball that is among the `unpredicted_`.
    static constexpr std::uint8_t touching_unpredicted = 255;

    /// What a ball has seen so far.
    struct Findings {
        Meeting first;
        double second = never;
        unsigned touching = 0;

        void note(Meeting meeting) {
            second = std::min(second, std::max(first.time, meeting.time));
            first.keep_earlier(meeting);
        }
        /// Others, of which nothing is known, may follow at once.
        void note_first_of_several(Meeting meeting) {
            note(meeting);
            second = std::min(second, meeting.time);
        }
    };

    /// One search by one ball.
    struct Search {
        Index ball = 0;
        double now = 0;
        Flight<D> flight;
        Exit exit;
        Findings found;
        Lane* lane = nullptr;
        /// Whether the ball's path has just begun, and it has to count what it touches.
        bool counts_touches = false;
        double limit = never; ///< A meeting after this time may be missed.
    };

    /// No plane or bowl moves further than `width` within the grid until then. A ball may so pass
    /// over those that are further from its cell.
    struct Sway {
        double width = 0;
        double until = never;
    };

    void rebuild(const Motions<D>& motions, double now);
    [[gnu::noinline]] void review(const Motions<D>& motions, double now);
    /// When no event is at hand: returns false if there is none by `limit`.
    [[gnu::noinline]] bool find_more(const Motions<D>& motions, double& now, double limit);
    void review_cells(const Motions<D>& motions, double now);
    void review_pages(const Motions<D>& motions);
    void repage(const Motions<D>& motions);
    void file(const Motions<D>& motions, Index ball, double now);
    void refile(Vec<D> place, Index ball);
    void set_regularity(Index ball, bool regular);
    [[gnu::noinline]] void expect_more(const Motions<D>& motions, Index ball, double now,
                                       Meeting first);
    void enqueue_outside_loop(const Motions<D>& motions, const BallEvent& event);
    [[gnu::noinline]] void predict_unpredicted(const Motions<D>& motions, double now);
    [[nodiscard]] NeighbourList<D>* list_of(Index giant);

    void plan_sway(const Motions<D>& motions, double now);
    [[gnu::noinline]] void renew_sway(const Motions<D>& motions, double now);
    void collect_within_sway(const Motions<D>& motions, double now, Index surface, double reach,
                             std::vector<Index>& out);

    template <class Visit>
    void for_each_searcher(const Motions<D>& motions, const BallEvent& coming,
                           const Visit& visit) const;
    [[nodiscard, gnu::noinline]] static bool holds_in_general(const Motions<D>& motions,
                                                              const BallEvent& meeting);
    BallEvent conclude(Index ball, double now, Exit exit, const Findings& found);
    BallEvent next_event_of(Index ball);

    /// Adds all that is not a ball of the searcher's own level.
    [[gnu::noinline]] void search_surroundings(const Motions<D>& motions, Search& search);
    /// Under shear, adds the balls beyond the sliding faces. See scheduler_shear.hpp.
    [[gnu::noinline]] void search_across(const Motions<D>& motions, Search& search);
    /// Adds the balls in its wells, which a shift may have taken beyond the cells round it.
    [[gnu::noinline]] void search_wells(const Motions<D>& motions, Search& search) const;
    void search_walls(const Motions<D>& motions, Search& search) const;
    void search_obstacles_near(const Motions<D>& motions, Search& search);
    void search_listed(const Motions<D>& motions, typename NearbyPieces<D>::List list,
                       Search& search) const;
    void search_giants(const Motions<D>& motions, Search& search);
    void search_other_levels(const Motions<D>& motions, Search& search);
    bool search_list(const Motions<D>& motions, NeighbourList<D>& list, const Bounds<D>& region,
                     Search& search);
    /// For the lane's candidates, which it uses up.
    void test_candidates(const Motions<D>& motions, Search& search);
    /// The same at once, in a periodic box, for candidates of `level`. Otherwise they can wait for
    /// those of the next level.
    void test_if_periodic(const Motions<D>& motions, std::size_t level, Search& search);
    /// How far a ball of the level can move along each axis before it searches again.
    [[nodiscard]] Vec<D> roam_of(std::size_t level) const;
    [[nodiscard]] double skin_of(double radius) const;
    /// Those of `near` that touch the ball. No number if one has been shifted into it.
    [[nodiscard, gnu::noinline]] static std::optional<unsigned>
    count_touching(const Motions<D>& motions, Index ball, double now, const Index* candidates,
                   std::uint64_t near);

    LargeVector<Prediction> predictions_;
    std::vector<Level<D>> levels_;
    std::vector<Lane> lanes_;
    Slabs slabs_;
    const Looks<D>* looks_ = nullptr;
    Sieve<D> sieve_ = nullptr;
    WellSieve<D> well_sieve_ = nullptr;
    NearbyPieces<D> nearby_;
    std::vector<NeighbourList<D>> neighbour_lists_; ///< Their members are all of the finest level.
    std::size_t unlisted_ = 0; ///< Balls above the finest level that have no such list.
    std::vector<Index> unpredicted_;
    Sway sway_;
    std::uint32_t obstacle_changes_ = 0;
    std::size_t filed_ = 0;
    Tuning tuning_;
    bool valid_ = false;
    bool is_general_ = false;
    bool has_shifted_ = false; ///< Whether any ball has ever been shifted.
    bool has_simple_pairs_ = false;
    bool lists_every_giant_ = false;

    std::size_t page_size_ = 0;
    std::size_t most_stored_ = 0;
    std::size_t waste_ = 0; ///< Work that better pages would have saved.
    std::size_t work_before_cut_ = 0;
    Scratch<std::vector<double>> sampled_times_;

    SearchWork work_;
    SearchWork build_work_;
    double review_cost_ = 0;
    double dilation_ = 1;
    double patience_ = 1;
};

} // namespace carom::detail
