#include "schedule/scheduler.hpp"

#include "schedule/scheduler_search.hpp"

namespace carom::detail {
namespace {

/// Stamps start again from zero, with a rebuild, well before they could overflow.
constexpr std::uint32_t last_stamp = 1U << 31U;

/// Exits rank below all collisions, so every ball is in its cell before any of them.
std::uint64_t rank_of(bool exits, Index ball, Index partner) {
    const std::uint64_t low = select(ball < partner, ball, partner);
    return select<std::uint64_t>(exits, ball, (low + 1) << 32U | (low ^ ball ^ partner));
}

/// The ball itself for an exit.
Index partner_in(const Calendar::Entry& entry) {
    const auto low = static_cast<Index>(entry.rank >> 32U);
    return select(low == 0, entry.ball, (low - 1) ^ static_cast<Index>(entry.rank) ^ entry.ball);
}

} // namespace

template <int D>
std::optional<Hit> Scheduler<D>::next(const Motions<D>& motions, double now, double limit) {
    for (prepare(motions, now); gas_; prepare(motions, now)) {
        const std::optional<Hit> hit = gas_->next(motions, now, limit);
        if (gas_->is_fit()) return hit;
    }
    if (stamp_ > last_stamp) rebuild(motions, now);
    for (const Index ball : unpredicted_) {
        if (motions.exists(ball) && filings_[ball].touching == touching_unpredicted)
            predict(motions, ball, now);
    }
    unpredicted_.clear();
    for (;;) {
        if (work_.cost() > review_cost_) review(motions, now);
        const Calendar::Entry* entry = calendar_.first();
        if (entry == nullptr || entry->time > limit) return std::nullopt;
        if (calendar_.looks_ahead()) look_ahead(motions);
        const Index ball = entry->ball;
        const Prediction& prediction = predictions_[ball];
        const Index partner = prediction.partner;
        now = std::max(now, entry->time);
        if (prediction.exit_time <= prediction.meeting_time) {
            cross(motions, ball, now);
        } else if ((is_ball(partner) ? filings_[partner].changed_at : obstacles_changed_at_) >
                   prediction.made_at) {
            predict(motions, ball, now);
        } else {
            const Index low = select(ball < partner, ball, partner);
            return Hit{prediction.meeting_time, low, low ^ ball ^ partner};
        }
    }
}

// Starts to load what the next events will read, in two stages, since the cells depend on the
// homes.
template <int D> void Scheduler<D>::look_ahead(const Motions<D>& motions) {
    const auto for_each_ball = [](const Calendar::Entry& entry, const auto& act) {
        act(entry.ball);
        const Index partner = partner_in(entry);
        if (partner != entry.ball && is_ball(partner)) act(partner);
    };
    for (const Calendar::Entry& entry : calendar_.take_arrivals()) {
        for_each_ball(entry, [&](Index ball) {
            prefetch(&predictions_[ball]);
            prefetch(&motions.paths[ball]);
            prefetch(&filings_[ball]);
            calendar_.prefetch_ball(ball);
        });
    }
    if (const Calendar::Entry* second = calendar_.second()) {
        for_each_ball(*second, [&](Index ball) {
            levels_[filings_[ball].level].prefetch_around(predictions_[ball].home);
        });
    }
}

template <int D> void Scheduler<D>::add(const Motions<D>& motions, Index ball, double now) {
    if (gas() != nullptr) return gas_->add(motions, ball, now);
    valid_ = valid_ && filed_ < 2 * build_work_.searches && filed_ > 1;
    if (!valid_) return;
    if (const double radius = motions.paths[ball].radius; radius > levels_.back().max_radius()) {
        valid_ = !levels_[0].is_single_cell() && levels_.size() < tuning::most_levels;
        if (!valid_) return;
        const double largest = tuning::headroom * radius;
        levels_.emplace_back(LevelPlan<D>{levels_[0].bounds(), 2 * largest, largest},
                             motions.space);
    }
    if (ball == predictions_.size()) {
        predictions_.emplace_back();
        filings_.emplace_back();
        calendar_.add_ball();
    }
    file(motions, ball, now);
    predict(motions, ball, now);
}

template <int D> void Scheduler<D>::remove(Index ball) {
    if (gas() != nullptr) return gas_->remove(ball);
    if (!valid_) return;
    mark_changed(ball);
    levels_[filings_[ball].level].erase(predictions_[ball].home, ball);
    calendar_.set(ball, never, 0);
    for (NeighbourList<D>& list : neighbour_lists_) list.expire();
    // A ball that is left alone gets a grid of one cell.
    valid_ = --filed_ > 1;
}

template <int D> void Scheduler<D>::mark_shifted(const Motions<D>& motions, Index ball) {
    if (!valid_) return;
    mark_changed(ball);
    Level<D>& level = levels_[filings_[ball].level];
    Home<D>& home = predictions_[ball].home;
    const Vec<D> position = motions.paths[ball].position;
    if (level.bounds_of_cell(home).meets({position, position})) return;
    level.erase(home, ball);
    home = level.home_of(position);
    level.insert(home, ball);
}

template <int D>
void Scheduler<D>::collect_near(const Motions<D>& motions, double now, const Bounds<D>& region,
                                double reach, std::vector<Index>& out) {
    prepare(motions, now);
    if (gas_) return gas_->cells().collect_near(region, reach, out);
    candidates_.clear();
    for (const Level<D>& level : levels_) {
        level.collect_near(level.range_near(region, reach), region, reach, candidates_);
    }
    out.insert(out.end(), candidates_.data(), candidates_.data() + candidates_.size());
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
    const std::size_t list = gas_ || motions.is_general() ? 0 : filings_[ball].list;
    if (list == 0 || !neighbour_lists_[list - 1].holds(centre, now) ||
        reach > motions.paths[ball].radius + 0.5 * levels_[0].least_slack()) {
        return collect_near(motions, now, point, reach, out);
    }
    const std::vector<Index>& neighbours = neighbour_lists_[list - 1].neighbours();
    out.insert(out.end(), neighbours.begin(), neighbours.end());
    candidates_.clear();
    for (const Level<D>& level : std::span(levels_).subspan(1)) {
        level.collect_near(level.range_near(point, reach), point, reach, candidates_);
    }
    out.insert(out.end(), candidates_.data(), candidates_.data() + candidates_.size());
}

template <int D> void Scheduler<D>::choose_and_build(const Motions<D>& motions, double now) {
    // A gas that has grown lumpy would be taken on again as it stood at the last collision.
    const bool was_lumpy = gas_ && gas_->is_lumpy();
    gas_.reset();
    if (tuning_.index && tuning_.gas && !was_lumpy)
        gas_ = GasSchedule<D>::build(motions, now, tuning_.simd);
    if (!gas_) return rebuild(motions, now);
    std::optional<GasSchedule<D>> gas = std::move(gas_);
    *this = Scheduler(tuning_);
    gas_ = std::move(gas);
}

template <int D> void Scheduler<D>::rebuild(const Motions<D>& motions, double now) {
    levels_.clear();
    neighbour_lists_.clear();
    unpredicted_.clear();
    for (const LevelPlan<D>& plan : plan_grid(motions, now, dilation_, tuning_.index)) {
        levels_.emplace_back(plan, motions.space);
    }
    const Index count = motions.size();
    predictions_.assign(count, Prediction{});
    filings_.assign(count, Filing{});
    calendar_.reset(count);
    sieve_ = tuning_.simd ? choose_sieve(motions) : nullptr;
    stamp_ = obstacles_changed_at_ = 0;
    valid_ = true;

    work_ = {};
    filed_ = 0;
    for (Index ball = 0; ball < count; ++ball) {
        if (motions.exists(ball)) file(motions, ball, now);
    }
    for (Index ball = 0; ball < count; ++ball) {
        if (motions.exists(ball)) predict(motions, ball, now);
    }
    build_work_ = work_;
    work_ = {};
    constexpr double cost_of_planning = 4096;
    review_cost_ = tuning::review_interval * (build_work_.cost() + cost_of_planning);
}

template <int D> void Scheduler<D>::review(const Motions<D>& motions, double now) {
    const auto per = [](std::uint64_t total, std::uint64_t count) {
        return static_cast<double>(total) / static_cast<double>(std::max<std::uint64_t>(count, 1));
    };
    const double seen = per(work_.candidates, work_.searches + work_.crossings);
    const double planned = per(build_work_.candidates, build_work_.searches);
    const bool crowded = seen > tuning::crowding * (planned + 1);
    const bool restless =
        per(work_.candidates, work_.crossings) < tuning::fewest_candidates_per_crossing &&
        !levels_[0].is_single_cell();
    work_ = {};
    if (!crowded && !restless) return;
    dilation_ = crowded ? std::max(1.0, dilation_ / tuning::growth) : dilation_ * tuning::growth;
    rebuild(motions, now);
    // Busy balls may simply have more neighbours than most, and then a new grid is no different.
    const double change = per(build_work_.candidates, build_work_.searches) / planned;
    patience_ = crowded && std::abs(change - 1) < tuning::same_grid ? 2 * patience_ : 1;
    review_cost_ *= patience_;
}

template <int D> void Scheduler<D>::file(const Motions<D>& motions, Index ball, double now) {
    std::uint8_t level = 0;
    while (levels_[level].max_radius() < motions.paths[ball].radius) ++level;
    filings_[ball].level = level;
    ++filed_;
    const bool giant = motions.paths[ball].radius > tuning::giant_cells * levels_[0].cell_size();
    const bool has_list = level > 0 && giant && neighbour_lists_.size() < tuning::most_giants;
    if (has_list) neighbour_lists_.emplace_back();
    filings_[ball].list = has_list ? static_cast<std::uint8_t>(neighbour_lists_.size()) : 0;
    predictions_[ball].home = levels_[level].home_of(motions.position(ball, now));
    levels_[level].insert(predictions_[ball].home, ball);
}

template <int D> void Scheduler<D>::predict(const Motions<D>& motions, Index ball, double now) {
    if (gas() != nullptr) return gas_->predict(motions, ball, now);
    if (!valid_) return;
    ++work_.searches;
    predictions_[ball].meeting_time = never;
    search(motions, ball, now, no_face);
}

template <int D> void Scheduler<D>::predict_later(Index ball) {
    if (valid_ &&
        std::exchange(filings_[ball].touching, touching_unpredicted) != touching_unpredicted)
        unpredicted_.push_back(ball);
}

template <int D>
void Scheduler<D>::expect(const Motions<D>& motions, Index ball, double now, Meeting first) {
    const Path<D>& path = motions.paths[ball];
    const PathLeg<D>& leg = motions.legs[ball];
    const Flight<D> flight{path.position, path.velocity, leg.acceleration};
    Prediction& prediction = predictions_[ball];
    const Bounds<D> region = levels_[0].bounds_of_cell(prediction.home);
    const bool stays = stays_in(region, flight, leg.until - now);
    const bool is_all = levels_.size() == 1 && !motions.sensors.zones.has_obstacles();
    prediction.meeting_time = never;
    if (stays && is_all && std::min(first.time, motions.leg_ends[ball]) == never) {
        prediction.exit_time = never;
        filings_[ball].touching = touching_unknown;
        return calendar_.set(ball, never, 0);
    }

    Exit exit = stays ? Exit{} : exit_from(region, flight);
    if (leg.until < now + exit.wait) exit = {};
    first.keep_earlier({motions.leg_ends[ball], leg_end});
    const double limit = std::min(now + std::max(exit.wait, 0.0), leg.until);
    Search search{ball, now, limit, first, touching_unknown};
    if (levels_.size() > 1) search_other_levels(motions, region, flight, search, exit);
    if (motions.sensors.zones.has_obstacles()) {
        search_zones(motions, ball, flight, now, tuning_.index, search.meeting, exit);
    }
    enqueue(search, exit);
}

template <int D> void Scheduler<D>::cross(const Motions<D>& motions, Index ball, double now) {
    const int face = filings_[ball].exit_face;
    ++work_.crossings;
    if (filings_[ball].list != 0) neighbour_lists_[filings_[ball].list - 1].expire();
    if (face != skin_face) {
        Home<D>& home = predictions_[ball].home;
        Level<D>& level = levels_[filings_[ball].level];
        level.erase(home, ball);
        level.step(home, face);
        level.insert(home, ball);
    }
    // On general paths a search looks only as far as the exit, so the next one starts afresh.
    search(motions, ball, now, motions.is_general() ? no_face : face);
}

template <int D> void Scheduler<D>::enqueue(const Search& search, Exit exit) {
    Prediction& prediction = predictions_[search.ball];
    // An exit always takes some time, or a clock that has run out of digits would never move on.
    constexpr double next_double = 1 + 0x1p-52;
    prediction.exit_time = std::max(search.now + exit.wait, search.now * next_double);
    filings_[search.ball].touching =
        static_cast<std::uint8_t>(std::min(search.touching, touching_unknown));
    filings_[search.ball].exit_face = static_cast<std::uint8_t>(exit.face);

    Meeting first{prediction.meeting_time, prediction.partner};
    prediction.made_at = select(first.keep_earlier(search.meeting), stamp_, prediction.made_at);
    prediction.meeting_time = first.time;
    prediction.partner = first.partner;
    const bool exits = prediction.exit_time <= first.time;
    calendar_.set(search.ball, std::min(prediction.exit_time, first.time),
                  rank_of(exits, search.ball, first.partner));
}

template class Scheduler<2>;
template class Scheduler<3>;

} // namespace carom::detail
