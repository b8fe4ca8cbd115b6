#include "schedule/scheduler.hpp"

#include "motion/touch_time.hpp"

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

struct Exit {
    double wait = never;
    int face = 0;
};

template <int D>
inline Exit exit_from(const Bounds<D>& room, Vec<D> position, Vec<D> velocity,
                      Vec<D> acceleration) {
    Exit exit;
    const auto consider = [&exit](double wait, int face) {
        exit.face = select(wait < exit.wait, face, exit.face);
        exit.wait = std::min(exit.wait, wait);
    };
    for (int axis = 0; axis < D; ++axis) {
        const std::array gaps{position[axis] - room.min[axis], room.max[axis] - position[axis]};
        if (acceleration[axis] == 0) {
            const int side = static_cast<int>(velocity[axis] > 0);
            if (velocity[axis] == 0) continue;
            consider(gaps[side] / std::abs(velocity[axis]), 2 * axis + side);
            continue;
        }
        for (int side = 0; side < 2; ++side) {
            if (gaps[side] == never) continue;
            const double inward = -side_of_wall(side);
            consider(
                time_to_close(gaps[side], inward * velocity[axis], inward * acceleration[axis]),
                2 * axis + side);
        }
    }
    return exit;
}

} // namespace

template <int D>
std::optional<Hit> Scheduler<D>::next(const Motions<D>& motions, double now, double limit) {
    if (!valid_ || stamp_ > last_stamp) rebuild(motions, now);
    for (;;) {
        if (work_.cost() > review_cost_) review(motions, now);
        const Calendar::Entry* entry = calendar_.first();
        if (entry == nullptr || entry->time > limit) return std::nullopt;
        if (looks_ahead_) look_ahead(motions);
        const Index ball = entry->ball;
        const Forecast& forecast = forecasts_[ball];
        const Index partner = forecast.partner;
        now = std::max(now, entry->time);
        if (forecast.exit_time <= forecast.meeting_time) {
            cross(motions, ball, now);
        } else if (partner < first_wall && filings_[partner].changed_at > forecast.made_at) {
            predict(motions, ball, now);
        } else {
            const Index low = select(ball < partner, ball, partner);
            return Hit{forecast.meeting_time, low, low ^ ball ^ partner};
        }
    }
}

// Starts to load what the next events will read, in two stages, since the cells depend on the
// homes.
template <int D> void Scheduler<D>::look_ahead(const Motions<D>& motions) {
    const auto for_each_ball = [](const Calendar::Entry& entry, const auto& act) {
        act(entry.ball);
        const Index partner = partner_in(entry);
        if (partner != entry.ball && partner < first_wall) act(partner);
    };
    for (const Calendar::Entry& entry : calendar_.take_arrivals()) {
        for_each_ball(entry, [&](Index ball) {
            prefetch(&forecasts_[ball]);
            prefetch(&motions.paths[ball]);
            prefetch(&filings_[ball]);
            calendar_.prefetch_ball(ball);
        });
    }
    if (const Calendar::Entry* second = calendar_.second()) {
        for_each_ball(*second, [&](Index ball) {
            levels_[filings_[ball].level].prefetch_around(forecasts_[ball].home);
        });
    }
}

template <int D> void Scheduler<D>::added(const Motions<D>& motions, double now) {
    const Index ball = motions.size() - 1;
    valid_ = valid_ && ball < 2 * build_work_.searches && ball > 1 &&
             motions.paths[ball].radius <= levels_.back().max_radius();
    if (!valid_) return;
    forecasts_.emplace_back();
    filings_.emplace_back();
    calendar_.add_ball();
    file(motions, ball, now);
    predict(motions, ball, now);
}

template <int D> void Scheduler<D>::rebuild(const Motions<D>& motions, double now) {
    levels_.clear();
    for (const LevelPlan<D>& plan : plan_grid(motions, now, dilation_, tuning_.index)) {
        levels_.emplace_back(plan, motions.space);
    }
    const Index count = motions.size();
    forecasts_.assign(count, Forecast{});
    filings_.assign(count, Filing{});
    looks_ahead_ = count > tuning::balls_in_cache;
    calendar_.reset(count, looks_ahead_);
    sieve_ = tuning_.simd ? choose_sieve(motions) : nullptr;
    stamp_ = 0;
    valid_ = true;

    work_ = {};
    for (Index ball = 0; ball < count; ++ball) file(motions, ball, now);
    for (Index ball = 0; ball < count; ++ball) predict(motions, ball, now);
    build_work_ = work_;
    work_ = {};
    constexpr double cost_of_planning = 4096;
    review_cost_ = tuning::review_interval * (build_work_.cost() + cost_of_planning);
}

template <int D> void Scheduler<D>::review(const Motions<D>& motions, double now) {
    const auto per = [](std::uint64_t total, std::uint64_t count) {
        return static_cast<double>(total) / static_cast<double>(std::max<std::uint64_t>(count, 1));
    };
    const double expected = per(build_work_.candidates, build_work_.searches);
    const bool crowded = per(work_.candidates, work_.searches + work_.crossings) >
                         1.5 * expected + tuning::search_cost / 4;
    const bool restless =
        per(work_.candidates, work_.crossings) < tuning::fewest_candidates_per_crossing &&
        !levels_[0].is_single_cell();
    work_ = {};
    if (!crowded && !restless) return;
    dilation_ = crowded ? std::max(1.0, dilation_ / tuning::growth) : dilation_ * tuning::growth;
    rebuild(motions, now);
}

template <int D> void Scheduler<D>::file(const Motions<D>& motions, Index ball, double now) {
    std::uint8_t level = 0;
    while (levels_[level].max_radius() < motions.paths[ball].radius) ++level;
    filings_[ball].level = level;
    forecasts_[ball].home = levels_[level].home_of(motions.position(ball, now));
    levels_[level].insert(forecasts_[ball].home, ball);
}

template <int D> void Scheduler<D>::predict(const Motions<D>& motions, Index ball, double now) {
    Forecast& forecast = forecasts_[ball];
    const Level<D>& level = levels_[filings_[ball].level];
    ++work_.searches;
    Meeting meeting;
    if (level.is_narrow() || level.is_single_cell()) {
        meeting = search_level(motions, ball, level, level.room_of(forecast.home), now);
    } else {
        candidates_.clear();
        level.collect_around(forecast.home, candidates_);
        meeting = test_candidates(motions, ball, level.centre_of(forecast.home), now);
    }
    forecast.meeting_time = never;
    finish_search(motions, ball, now, meeting);
}

template <int D> void Scheduler<D>::cross(const Motions<D>& motions, Index ball, double now) {
    const int face = filings_[ball].exit_face;
    ++work_.crossings;
    if (face == leash_face) return finish_search(motions, ball, now, {});

    Home<D>& home = forecasts_[ball].home;
    Level<D>& level = levels_[filings_[ball].level];
    level.erase(home, ball);
    level.step(home, face);
    level.insert(home, ball);
    if (level.is_narrow()) {
        return finish_search(motions, ball, now,
                             search_level(motions, ball, level, level.room_of(home), now));
    }
    candidates_.clear();
    level.collect_ahead(home, face, candidates_);
    finish_search(motions, ball, now, test_candidates(motions, ball, level.centre_of(home), now));
}

// Adds the walls, the other levels and the exit to `meeting`, which comes from the ball's own
// level.
template <int D>
void Scheduler<D>::finish_search(const Motions<D>& motions, Index ball, double now,
                                 Meeting meeting) {
    Forecast& forecast = forecasts_[ball];
    Filing& filing = filings_[ball];
    const Level<D>& level = levels_[filing.level];
    const Path<D>& path = motions.paths[ball];

    for (int wall = 0; wall < 2 * D; ++wall) {
        if (!level.is_open(forecast.home, wall)) continue;
        if (!motions.space.has_walls(axis_of_wall(wall))) continue;
        meeting.keep_earlier({wall_touch_time(path, motions.gravity, motions.space, wall),
                              first_wall + static_cast<Index>(wall)});
    }

    const Vec<D> position = motions.position(ball, now);
    const Vec<D> velocity = motions.velocity(ball, now);
    Bounds<D> room = level.room_of(forecast.home);
    Exit exit = exit_from(room, position, velocity, motions.gravity);
    if (filing.level > 0) {
        room = leashed(room, position, path.radius);
        const double wait = exit_from(room, position, velocity, motions.gravity).wait;
        if (wait < exit.wait) exit = {wait, leash_face};
    }
    for (const Level<D>& other : levels_) {
        if (&other != &level) meeting.keep_earlier(search_level(motions, ball, other, room, now));
    }

    // An exit always takes some time, or a clock that has run out of digits would never move on.
    constexpr double next_double = 1 + 0x1p-52;
    forecast.exit_time = motions.size() > 1 ? std::max(now + exit.wait, now * next_double) : never;
    filing.exit_face = static_cast<std::uint8_t>(exit.face);

    Meeting first{forecast.meeting_time, forecast.partner};
    forecast.made_at = select(first.keep_earlier(meeting), stamp_, forecast.made_at);
    forecast.meeting_time = first.time;
    forecast.partner = first.partner;
    enqueue(ball);
}

template <int D> void Scheduler<D>::enqueue(Index ball) {
    const Forecast& forecast = forecasts_[ball];
    const bool exits = forecast.exit_time <= forecast.meeting_time;
    calendar_.set(ball, std::min(forecast.exit_time, forecast.meeting_time),
                  rank_of(exits, ball, forecast.partner));
}

template <int D>
Meeting Scheduler<D>::test_candidates(const Motions<D>& motions, Index ball, Vec<D> centre,
                                      double now) {
    work_.candidates += candidates_.size();
    candidates_.pad_with(ball);
    if (looks_ahead_) {
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            prefetch(&motions.paths[candidates_.data()[i]]);
        }
    }
    return first_meeting(motions, {ball, candidates_.data(), candidates_.size(), centre, now},
                         sieve_);
}

template <int D>
Meeting Scheduler<D>::search_level(const Motions<D>& motions, Index ball, const Level<D>& level,
                                   const Bounds<D>& room, double now) {
    const Path<D>& path = motions.paths[ball];
    const CellRange<D> range = level.range_near(room, path.radius);
    candidates_.clear();
    level.collect_near(range, room, path.radius, candidates_);
    if (candidates_.size() == 0) return {};
    if (!level.laps_itself(range))
        return test_candidates(motions, ball, level.centre_of(range), now);

    work_.candidates += candidates_.size();
    Meeting first;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        const Index other = candidates_.data()[i];
        if (other == ball) continue;
        const CellRange<D> periods = level.periods_into(range, forecasts_[other].home);
        for_each_shift(motions.space, periods.first, periods.last, [&](Vec<D> shift) {
            const double time = touch_time(path, motions.paths[other], motions.gravity, shift);
            first.keep_earlier({time, other});
        });
    }
    return first;
}

// A large ball would have to look at very many fine cells for all of its room, so it looks round
// where it is. Far outside the grid there are no fine cells to tell apart, and no leash.
template <int D>
Bounds<D> Scheduler<D>::leashed(const Bounds<D>& room, Vec<D> position, double radius) const {
    const Bounds<D>& grid = levels_[0].bounds();
    const double leash = std::max(levels_[0].cell_size(), tuning::leash * radius);
    Bounds<D> result = room;
    for (int axis = 0; axis < D; ++axis) {
        const bool open_below = room.min[axis] == -never;
        const bool open_above = room.max[axis] == never;
        const double low = open_below ? grid.min[axis] - radius : -never;
        const double high = open_above ? grid.max[axis] + radius : never;
        const double centre = std::clamp(position[axis], low, high);
        if (centre > low) result.min[axis] = std::max(room.min[axis], centre - leash);
        if (centre < high) result.max[axis] = std::min(room.max[axis], centre + leash);
    }
    return result;
}

template class Scheduler<2>;
template class Scheduler<3>;

} // namespace carom::detail
