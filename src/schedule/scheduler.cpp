// How the `Scheduler` is built, and follows the balls' edits.
#include "schedule/scheduler.hpp"

#include "motion/fast_paths.hpp"
#include "schedule/look.hpp"
#include "schedule/scheduler_obstacles.hpp"
#include "schedule/scheduler_pages.hpp"
#include "schedule/scheduler_search.hpp"
#include "schedule/scheduler_shear.hpp"

namespace carom::detail {
namespace {

template <int D>
const Looks<D>* quickest_looks(const Motions<D>& motions, bool wraps, [[maybe_unused]] bool simd) {
#if defined(CAROM_HIGHWAY) && defined(__wasm_simd128__)
    // A download is spared the code that it would never run.
    return simd_looks(motions, wraps);
#else
#ifdef CAROM_HIGHWAY
    if (const Looks<D>* looks = simd ? simd_looks(motions, wraps) : nullptr) return looks;
#endif
    return choose_looks<PlainSifter>(motions, wraps);
#endif
}

template <int D>
BallEvent look_fully(Scheduler<D>& scheduler, const Motions<D>& motions, Index ball, double now,
                     int /*face*/, Lane& lane) {
    return scheduler.search_fully(motions, ball, now, lane);
}

template <int D> constexpr Looks<D> full_looks{look_fully<D>, look_fully<D>};

} // namespace

template <int D> void Scheduler<D>::rebuild(const Motions<D>& motions, double now) {
    levels_.clear();
    std::size_t coarse = 0;
    for (const LevelPlan<D>& plan : plan_grid(motions, now, dilation_, tuning_.index)) {
        coarse += levels_.empty() ? 0 : plan.balls;
        levels_.emplace_back(plan, motions.space);
    }
    lists_every_giant_ = coarse <= tuning::most_giants;
    is_general_ = motions.is_general();
    has_shifted_ = std::any_of(motions.flags.begin(), motions.flags.end(),
                               [](Flags flags) { return flags.shifted; });
    const bool has_shortcuts = tuning_.shortcuts && motions.has_usual_pairs();
    has_simple_pairs_ = has_shortcuts && !spans_box(motions.space, 2 * largest_radius());
    const Looks<D>* quickest = quickest_looks(motions, finest().grid().may_wrap(), tuning_.simd);
    looks_ = has_shortcuts && !finest().grid().is_narrow() ? quickest : &full_looks<D>;
    const bool has_wells = motions.wells.exist();
    sieve_ = !tuning_.simd || has_wells ? nullptr
             : is_general_              ? general_sieve(motions)
                                        : quickest->sieve;
    well_sieve_ = tuning_.simd && has_wells && !is_general_ && !finest().grid().is_narrow()
                      ? well_sieve(motions)
                      : nullptr;

    const Index count = motions.size();
    predictions_.assign(count, Prediction{});
    levels_[0].make_room(count);
    neighbour_lists_.clear();
    unpredicted_.clear();
    slabs_ = {};
    lanes_.resize(1);
    lanes_[0].work = {};
    filed_ = unlisted_ = work_before_cut_ = 0;
    valid_ = true;
    nearby_.reset();
    sway_ = {};
    if (motions.surfaces.has_obstacles() || motions.sensors.zones.has_obstacles())
        mark_endless_placed(motions, now);

    for (Index ball = 0; ball < count; ++ball) {
        if (motions.exists(ball)) file(motions, ball, now);
    }
    // Giants first, so that the others know whether they are near. Then cell by cell, so that the
    // neighbours of one ball are still at hand for the next.
    for (std::size_t level = levels_.size(); level-- > 0;) {
        for (std::size_t slot = 0; slot < levels_[level].grid().slots(); ++slot)
            levels_[level].for_each_in(slot,
                                       [&](Index ball) { search(motions, ball, now, lanes_[0]); });
    }
    repage(motions);
    build_work_ = std::exchange(lanes_[0].work, {});
    work_ = {};
    constexpr double cost_of_planning = 4096;
    review_cost_ = tuning::review_interval * (build_work_.cost() + cost_of_planning);
}

template <int D> void Scheduler<D>::file(const Motions<D>& motions, Index ball, double now) {
    const double radius = motions.reach(ball);
    std::uint8_t level = 0;
    while (levels_[level].grid().max_radius() < radius) ++level;
    Prediction& prediction = predictions_[ball];
    prediction.level = level;
    prediction.cell = levels_[level].grid().cell_of(motions.position(ball, now));
    prediction.layer = static_cast<std::uint16_t>(level == 0 ? prediction.cell[slabs_.axis()] : 0);
    levels_[level].insert(prediction.cell, ball);
    set_regularity(ball, detail::is_regular(motions, ball));
    ++filed_;
    if (level == 0) return;

    const bool wants_list = motions.has_usual_pairs() &&
                            (lists_every_giant_ || radius > tuning::giant_cells * finest_cell());
    if (NeighbourList<D>* unused = wants_list ? list_of(no_index) : nullptr) {
        *unused = NeighbourList<D>(ball);
    } else if (wants_list && neighbour_lists_.size() < tuning::most_giants) {
        neighbour_lists_.emplace_back(ball);
    } else {
        ++unlisted_;
    }
}

template <int D> NeighbourList<D>* Scheduler<D>::list_of(Index giant) {
    for (NeighbourList<D>& list : neighbour_lists_) {
        if (list.giant() == giant) return &list;
    }
    return nullptr;
}

template <int D> void Scheduler<D>::set_regularity(Index ball, bool regular) {
    Prediction& prediction = predictions_[ball];
    prediction.irregular = !regular;
    if (!regular) levels_[prediction.level].mark_irregular(prediction.cell);
}

template <int D> void Scheduler<D>::add(const Motions<D>& motions, Index ball, double now) {
    valid_ = valid_ && filed_ < 2 * build_work_.searches && filed_ > 1;
    if (!valid_) return;
    if (const double radius = motions.reach(ball); radius > largest_radius()) {
        valid_ = !finest().grid().is_single_cell() && levels_.size() < tuning::most_levels;
        if (!valid_) return;
        const double largest = tuning::headroom * radius;
        levels_.emplace_back(LevelPlan<D>{finest().grid().bounds(), 0, largest}, motions.space);
        has_simple_pairs_ = has_simple_pairs_ && !spans_box(motions.space, 2 * largest);
        plan_sway(motions, now);
    }
    if (ball == predictions_.size()) {
        predictions_.emplace_back();
        levels_[0].make_room(ball + 1);
    }
    file(motions, ball, now);
    predict(motions, ball, now);
}

template <int D> void Scheduler<D>::remove(Index ball) {
    if (!valid_) return;
    Prediction& prediction = predictions_[ball];
    levels_[prediction.level].erase(prediction.cell, ball);
    prediction.due = never;
    if (prediction.level != 0) {
        NeighbourList<D>* own = list_of(ball);
        own != nullptr ? own->retire() : void(--unlisted_);
    }
    expire_lists();
    // A ball that is left alone gets a grid of one cell.
    valid_ = --filed_ > 1;
}

template <int D> void Scheduler<D>::refile(Vec<D> place, Index ball) {
    const Prediction& prediction = predictions_[ball];
    const Grid<D>& grid = levels_[prediction.level].grid();
    if (!grid.room_of(prediction.cell, place).meets({place, place}))
        move(ball, grid.cell_of(place));
}

template <int D> double Scheduler<D>::largest_unlisted_up_to(double ratio) const {
    const double finest_radius = finest().grid().max_radius();
    std::size_t end = levels_.size();
    for (const NeighbourList<D>& list : neighbour_lists_) {
        if (list.giant() != no_index)
            end = std::min<std::size_t>(end, predictions_[list.giant()].level);
    }
    while (levels_[end - 1].grid().max_radius() > ratio * finest_radius) --end;
    return levels_[end - 1].grid().max_radius();
}

template <int D> void Scheduler<D>::predict(const Motions<D>& motions, Index ball, double now) {
    if (!valid_) return;
    if (is_general_) set_regularity(ball, detail::is_regular(motions, ball));
    enqueue_outside_loop(motions, search(motions, ball, now, lane_of(ball)));
}

// Edits can pile up obsolete events while no page is turned.
template <int D>
void Scheduler<D>::enqueue_outside_loop(const Motions<D>& motions, const BallEvent& event) {
    EventQueue& queue = lane_of(event.ball).queue;
    enqueue(queue, event);
    if (queue.stored() + queue.late().size() > most_stored_) repage(motions);
}

template <int D> void Scheduler<D>::predict_later(Index ball) {
    if (valid_ &&
        std::exchange(predictions_[ball].touching, touching_unpredicted) != touching_unpredicted)
        unpredicted_.push_back(ball);
}

template <int D> void Scheduler<D>::predict_unpredicted(const Motions<D>& motions, double now) {
    for (const Index ball : unpredicted_) {
        if (motions.exists(ball) && predictions_[ball].touching == touching_unpredicted)
            predict(motions, ball, now);
    }
    unpredicted_.clear();
}

template <int D>
void Scheduler<D>::expect_more(const Motions<D>& motions, Index ball, double now, Meeting first) {
    const Path<D>& path = motions.paths[ball];
    const PathLeg<D>& leg = motions.legs[ball];
    const Flight<D> flight{path.position, path.velocity, leg.acceleration};
    Prediction& prediction = predictions_[ball];
    set_regularity(ball, false);
    const Grid<D>& grid = levels_[prediction.level].grid();
    const Bounds<D> room = grid.room_of(prediction.cell, path.position);
    first.keep_earlier({motions.leg_ends[ball], leg_end});
    Search search{ball, now, flight, {}, {first, first.time}, lanes_.data()};
    if (!stays_in(room, flight, leg.until - now)) search.exit = exit_from(room, flight);
    if (leg.until < now + search.exit.wait) search.exit = {};
    search.limit = std::min(now + search.exit.wait, leg.until);
    if (grid.is_at_rim(prediction.cell)) search_walls(motions, search);
    if (nearby_.is_on()) search_obstacles_near(motions, search);
    search.found.second = search.found.first.time;
    prediction.touching = touching_unknown;
    prediction.obstacle_changes = obstacle_changes_;
    prediction.sees_beyond_exit = false;
    const BallEvent event = conclude(ball, now, search.exit, search.found);
    if (event.time != never) enqueue_outside_loop(motions, event);
}

template <int D>
void Scheduler<D>::collect_near(const Motions<D>& motions, double now, const Bounds<D>& region,
                                double reach, std::vector<Index>& out) {
    prepare(motions, now);
    IndexList& near = lanes_[0].candidates;
    motions.space.for_each_lap(region.widened(reach + 2 * largest_radius()), now, [&](Vec<D> lap) {
        for (const Level<D>& level : levels_)
            level.collect_near({region.min - lap, region.max - lap}, reach, near);
    });
    out.insert(out.end(), near.data(), near.data() + near.size());
    near.clear();
}

// A giant covers thousands of cells, and its neighbour list knows the few balls in them that can
// touch it.
template <int D>
void Scheduler<D>::collect_around(const Motions<D>& motions, double now, Index ball, double reach,
                                  std::vector<Index>& out) {
    prepare(motions, now);
    const Vec<D> centre = motions.position(ball, now);
    const Bounds<D> point{centre, centre};
    // On general paths a ball may have been shifted, and not yet have told the neighbour lists.
    const NeighbourList<D>* list = is_general_ ? nullptr : list_of(ball);
    if (list == nullptr || !list->holds(centre, now) ||
        reach > motions.paths[ball].radius + 0.5 * finest().grid().least_slack()) {
        return collect_near(motions, now, point, reach, out);
    }
    out.insert(out.end(), list->neighbours().begin(), list->neighbours().end());
    IndexList& near = lanes_[0].candidates;
    for (const Level<D>& level : std::span(levels_).subspan(1))
        level.collect_near(point, reach, near);
    out.insert(out.end(), near.data(), near.data() + near.size());
    near.clear();
}

template class Scheduler<2>;
template class Scheduler<3>;

} // namespace carom::detail
