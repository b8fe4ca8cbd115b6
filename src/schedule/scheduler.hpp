#pragma once

#include "schedule/calendar.hpp"
#include "schedule/gas/gas_schedule.hpp"
#include "schedule/grid/level.hpp"
#include "schedule/grid/neighbour_list.hpp"
#include "schedule/search/batch.hpp"
#include "schedule/search/search_region.hpp"
#include "schedule/search/tuning.hpp"

#include <optional>

namespace carom::detail {

/// The partner of a ball whose own motion changes: see `Motions::leg_ends`.
inline constexpr Index leg_end = no_index - 1;

/// Says which collision is next: always the one that a search of all pairs would find.
///
/// Each ball has one pending event: the earliest meeting that its last search found, or its exit
/// from the region that this search covered. A meeting whose partner has changed course since is
/// still a lower bound, so the ball simply searches again when it comes up. It leaves a plain
/// gas to a `GasSchedule`, and is then not valid itself.
template <int D> class Scheduler {
public:
    explicit Scheduler(Tuning tuning) : tuning_(tuning) {}

    /// Every path has changed.
    void invalidate() {
        valid_ = false;
        gas_.reset();
    }
    void add(const Motions<D>& motions, Index ball, double now);
    void remove(Index ball);
    /// The path of a ball changed at `now`. Mark all such balls before predicting any.
    void mark_changed(Index ball) {
        if (valid_) filings_[ball].changed_at = ++stamp_;
    }
    /// The same for a ball whose position jumped.
    void mark_shifted(const Motions<D>& motions, Index ball);
    /// An obstacle changed. Predict the balls that are near it later; the others notice in time.
    void mark_obstacle_changed() {
        obstacles_changed_at_ = ++stamp_;
        gas_.reset();
    }
    void predict(const Motions<D>& motions, Index ball, double now);
    /// The same, but once before the next event, however many obstacles change until then.
    void predict_later(Index ball);
    /// `predict` for a ball of the finest level whose path starts now and soon ends, and that meets
    /// no surface and no ball of that level before `first`. One ball of a pair may know for both.
    void expect(const Motions<D>& motions, Index ball, double now, Meeting first);
    void prepare(const Motions<D>& motions, double now) {
        if (!valid_ && gas() == nullptr) choose_and_build(motions, now);
    }
    /// False only if a ball that has just been predicted touches no more than `others` things.
    [[nodiscard]] bool may_touch_more(Index ball, unsigned others) const {
        if (gas_) return !gas_->is_fit() || gas_->may_touch_more(ball, others);
        return !valid_ || filings_[ball].touching > others + 1;
    }
    [[nodiscard]] Tuning tuning() const { return tuning_; }
    /// Of the finest level. Zero while there are no levels.
    [[nodiscard]] double finest_radius() const { return valid_ ? levels_[0].max_radius() : 0; }
    /// These two need `prepare`.
    [[nodiscard]] double largest_radius() const {
        return gas_ ? gas_->cells().largest_radius() : levels_.back().max_radius();
    }
    [[nodiscard]] double finest_cell() const {
        return gas_ ? gas_->cells().width() : levels_[0].cell_size();
    }
    /// Null unless the balls are scheduled as a gas.
    [[nodiscard]] GasSchedule<D>* gas() { return gas_ && gas_->is_fit() ? &*gas_ : nullptr; }

    /// The first collision from `now` on, if it is no later than `limit`. The world must then move
    /// on to its time, or to `limit` if there is none.
    std::optional<Hit> next(const Motions<D>& motions, double now, double limit);

    /// Adds at least each ball that comes within `reach` of `region`, perhaps more than once.
    void collect_near(const Motions<D>& motions, double now, const Bounds<D>& region, double reach,
                      std::vector<Index>& out);
    /// The same for a reach from the centre of `ball`.
    void collect_around(const Motions<D>& motions, double now, Index ball, double reach,
                        std::vector<Index>& out);

private:
    struct alignas(D == 3 ? 64 : 8) Prediction {
        double meeting_time = never;
        double exit_time = never;
        Index partner = 0;
        std::uint32_t made_at = 0;
        Home<D> home;
    };

    struct Filing {
        std::uint32_t changed_at = 0;
        std::uint8_t level = 0;
        std::uint8_t exit_face = 0;
        std::uint8_t list = 0;     ///< Counts from 1. Only a giant has one.
        std::uint8_t touching = 0; ///< At least what its last search found it to touch, and itself.
    };

    static constexpr std::size_t touching_unknown = 254;
    /// In place of that, for a ball that is among the `unpredicted_`.
    static constexpr std::uint8_t touching_unpredicted = 255;

    /// One search by one ball.
    struct Search {
        Index ball = 0;
        double now = 0;
        double limit = never;
        Meeting meeting{};
        std::size_t touching = 0;
    };

    /// Work since the last review, which tells whether the cells still suit the balls.
    struct Work {
        std::uint64_t searches = 0;
        std::uint64_t crossings = 0;
        std::uint64_t candidates = 0;

        [[nodiscard]] double cost() const {
            return static_cast<double>(candidates) +
                   tuning::search_cost * static_cast<double>(searches + crossings);
        }
    };

    void choose_and_build(const Motions<D>& motions, double now);
    void rebuild(const Motions<D>& motions, double now);
    void review(const Motions<D>& motions, double now);
    void look_ahead(const Motions<D>& motions);
    void file(const Motions<D>& motions, Index ball, double now);
    void cross(const Motions<D>& motions, Index ball, double now);

    // The common search is one flat function, and the rare ones stay out of it.
    [[gnu::flatten]] void search(const Motions<D>& motions, Index ball, double now,
                                 int entered_through);
    void search_home(const Motions<D>& motions, int entered_through, Search& search);
    [[gnu::noinline]] void search_level(const Motions<D>& motions, const Level<D>& level,
                                        const Bounds<D>& region, Search& search);
    [[gnu::noinline]] void search_other_levels(const Motions<D>& motions, const Bounds<D>& region,
                                               const Flight<D>& flight, Search& search, Exit& exit);
    bool search_list(const Motions<D>& motions, const Bounds<D>& region, const Flight<D>& flight,
                     Search& search, Exit& exit);
    void test_candidates(const Motions<D>& motions, Vec<D> centre, Search& search);
    void enqueue(const Search& search, Exit exit);

    Tuning tuning_;
    std::optional<GasSchedule<D>> gas_;
    Sieve<D> sieve_ = nullptr;
    std::vector<Level<D>> levels_;
    LargeVector<Prediction> predictions_;
    LargeVector<Filing> filings_;
    std::vector<NeighbourList<D>> neighbour_lists_; ///< Their members are all of the finest level.
    Calendar calendar_;
    IndexList candidates_;
    std::vector<Index> unpredicted_;
    std::uint32_t stamp_ = 0;
    std::uint32_t obstacles_changed_at_ = 0;
    std::size_t filed_ = 0;
    bool valid_ = false;

    Work work_;
    Work build_work_;
    double review_cost_ = 0;
    double dilation_ = 1;
    double patience_ = 1;
};

extern template class Scheduler<2>;
extern template class Scheduler<3>;

} // namespace carom::detail
