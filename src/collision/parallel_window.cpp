#include "collision/parallel_window.hpp"

#include "schedule/scheduler_steps.hpp"

namespace carom::detail {
namespace {

/// The fastest ball may become this many times as fast within a window.
constexpr double headroom = 1.25;

template <int D> double top_speed(Scheduler<D>& gas) {
    double fastest = 0;
    for (const auto& lane : gas.lanes()) fastest = std::max(fastest, lane.fastest);
    return std::sqrt(fastest);
}

} // namespace

template <int D> void ParallelWindow<D>::Log::clear() {
    changes.clear();
    visited.clear();
    passed_on.clear();
    borders.clear();
    if (counts.wall > 0) wall_impulse = {};
    virial = {};
    counts = {};
    stalls = 0;
    failed = false;
}

template <int D> double ParallelWindow<D>::longest(Scheduler<D>& gas) {
    const Grid<D>& grid = gas.finest().grid();
    return std::min(grid.spare(), grid.spare() / 2 + grid.max_radius()) /
           (2 * headroom * top_speed(gas));
}

template <int D>
bool ParallelWindow<D>::run(WorldState<D>& state, double until, bool turns, std::uint64_t most,
                            GasProgress& progress) {
    state_ = &state;
    gas_ = &state.scheduler;
    until_ = until;
    // No ball has been lent in window zero. One that seems lent from long ago only costs a window.
    number_ = static_cast<std::uint16_t>(number_ % 0xffff + 1);
    const double speed_limit = headroom * top_speed(*gas_);
    drift_ = 2 * speed_limit * (until - state.clock.now);
    logs_.resize(gas_->lanes().size());

    const auto in_each_slab = [&](const auto& work) {
        state.thread_pool.run(gas_->slabs().count(), [&](std::size_t slab, unsigned /*worker*/) {
            work(2 * static_cast<unsigned>(slab));
        });
        return std::none_of(logs_.begin(), logs_.end(), [](const Log& log) { return log.failed; });
    };
    in_each_slab([&](unsigned slab) {
        for (const unsigned lane : {slab, slab + 1}) {
            logs_[lane].clear();
            if (turns) gas_->turn_page(gas_->lanes()[lane]);
        }
        claim_partners(slab + 1);
    });
    const bool consistent = in_each_slab([&](unsigned slab) { run_slab(slab); }) &&
                            in_each_slab([&](unsigned slab) { run_border(slab + 1); });

    std::uint64_t collisions = progress.collisions;
    for (const Log& log : logs_) collisions += log.counts.ball + log.counts.wall;
    const bool kept = consistent && collisions < most && top_speed(*gas_) <= speed_limit;
    if (kept) {
        commit(progress);
    } else {
        take_back();
    }
    return kept;
}

// A slab must not run ahead with a ball that one of the border is known to hit.
template <int D> void ParallelWindow<D>::claim_partners(unsigned border) {
    const Motions<D>& motions = state_->motions;
    auto& lane = gas_->lanes()[border];
    std::vector<Index>& balls = logs_[border].visited;
    for (const auto events : {lane.queue.on_time(), lane.queue.late()}) {
        for (const BallEvent& due : events) {
            if (due.time <= until_ && gas_->counts(due) && &gas_->lane_of(due.ball) == &lane)
                balls.push_back(due.ball);
        }
    }
    for (const Index ball : balls) {
        const auto& own = gas_->prediction(ball);
        const Meeting first{own.first_time, own.first_partner};
        if (first.time > until_) continue;
        if (first.partner == no_index || !gas_->holds(motions, {first.time, ball, first.partner}))
            enqueue(lane.queue, gas_->search(motions, ball, state_->clock.now, lane));
        lend_partner_of(ball);
    }
}

template <int D> void ParallelWindow<D>::lend_partner_of(Index ball) {
    const auto& own = gas_->prediction(ball);
    if (own.first_time > until_ || !is_ball(own.first_partner)) return;
    auto& other = gas_->prediction(own.first_partner);
    const Slabs& slabs = gas_->slabs();
    if (slabs.are_near(own.layer, other.layer) && slabs.lane_of(other.layer) % 2 == 0)
        other.lent_in = number_;
}

// A partner that is further away has changed course, and may be in another thread's hands.
template <int D> inline bool ParallelWindow<D>::is_meeting(const BallEvent& due) const {
    if (!due.is_meeting()) return false;
    if (!is_ball(due.partner)) return true;
    return gas_->slabs().are_near(gas_->prediction(due.ball).layer,
                                  gas_->prediction(due.partner).layer) &&
           gas_->holds(state_->motions, due);
}

template <int D>
template <class Search>
inline bool ParallelWindow<D>::collide(const BallEvent& due, Log& log, const Search& search) {
    const Hit hit = hit_of(due);
    PlainHit<D>& plain = log.hit;
    if (!plain.carry_out(*state_, hit)) return false;
    log.stalls += plain.stalls;
    log.changes.push_back({plain.saved_balls[0], hit.time});
    if (!is_ball(hit.partner)) {
        ++log.counts.wall;
        log.wall_impulse[hit.partner - first_surface].add(plain.impact.impulse);
        return search(hit.ball) && !gas_->may_touch_more(hit.ball, 1);
    }
    log.changes.push_back({plain.saved_balls[1], hit.time});
    ++log.counts.ball;
    log.virial.add(plain.virial(), plain.impact.normal);
    return search(hit.ball) && search(hit.partner) && !gas_->may_touch_more(hit.ball, 1) &&
           !gas_->may_touch_more(hit.partner, 1);
}

template <int D> void ParallelWindow<D>::run_slab(unsigned slab) {
    Scheduler<D>& gas = *gas_;
    const Motions<D>& motions = state_->motions;
    const Slabs& slabs = gas.slabs();
    auto& lane = gas.lanes()[slab];
    Log& log = logs_[slab];
    const auto is_own = [&](Index ball) {
        const auto& prediction = gas.prediction(ball);
        return slabs.lane_of(prediction.layer) == slab && prediction.lent_in != number_;
    };
    const auto stays = [&](const auto& prediction) {
        return prediction.exit_face / 2 != slabs.axis() ||
               slabs.lane_of(gas.finest().grid().beyond(prediction.cell, prediction.exit_face)) ==
                   slab;
    };
    double now = state_->clock.now;
    const auto search = [&](Index ball) {
        enqueue(lane.queue, gas.search(motions, ball, now, lane));
        return true;
    };
    for (BallEvent due; !log.failed && lane.queue.take(until_, due);) {
        gas.prefetch_for(lane.queue, motions, BodyPrefetch{state_->bodies.data()});
        if (!gas.counts(due)) continue;
        log.visited.push_back(due.ball);
        now = std::max(now, due.time);
        const auto& prediction = gas.prediction(due.ball);
        const bool meets = is_meeting(due);
        const bool shared = meets ? is_ball(due.partner) && !is_own(due.partner)
                                  : prediction.exits() && !stays(prediction);
        if (shared || !is_own(due.ball)) {
            log.failed = !hand_to_border(due, log);
        } else if (meets) {
            log.failed = due.time < now || !collide(due, log, search);
        } else {
            enqueue(lane.queue, gas.go_on(motions, due, now, lane));
        }
    }
}

template <int D> bool ParallelWindow<D>::hand_to_border(const BallEvent& due, Log& log) {
    auto& prediction = gas_->prediction(due.ball);
    prediction.lent_in = number_;
    lend_partner_of(due.ball);
    log.passed_on.push_back(due);
    // The border's thread can't look this up, while another may be moving the ball.
    log.borders.push_back(gas_->slabs().border_of(prediction.layer));
    return log.borders.back() != Slabs::nobody;
}

template <int D> void ParallelWindow<D>::run_border(unsigned border) {
    Scheduler<D>& gas = *gas_;
    const Motions<D>& motions = state_->motions;
    auto& lane = gas.lanes()[border];
    Log& log = logs_[border];
    for (const std::size_t slab : {std::size_t{border} - 1, (border + 1) % logs_.size()}) {
        const Log& from = logs_[slab];
        for (std::size_t i = 0; i < from.passed_on.size(); ++i) {
            if (from.borders[i] == border) lane.queue.enqueue(from.passed_on[i]);
        }
    }
    const auto is_own = [&](Index ball) {
        return !is_ball(ball) || gas.slabs().border_of(gas.prediction(ball).layer) == border;
    };
    double now = state_->clock.now;
    const auto go_on = [&](const BallEvent& next) {
        if (next.time <= until_ || &gas.lane_of(next.ball) == &lane) {
            enqueue(lane.queue, next);
        } else {
            log.passed_on.push_back(next);
        }
        return !missed_a_meeting(border, next.ball, now);
    };
    const auto search = [&](Index ball) {
        refile(ball, now);
        return go_on(gas.search(motions, ball, now, lane));
    };
    for (BallEvent due; !log.failed && lane.queue.take(until_, due);) {
        if (!gas.counts(due)) continue;
        log.visited.push_back(due.ball);
        log.failed = due.time < now || !is_own(due.ball);
        if (log.failed) return;
        now = due.time;
        if (is_meeting(due)) {
            log.failed = !is_own(due.partner) || !collide(due, log, search);
        } else if (gas.prediction(due.ball).exits()) {
            log.failed = !go_on(gas.cross(motions, due.ball, now, lane));
        } else {
            log.failed = !search(due.ball);
        }
    }
}

// A slab may have moved the ball on to a cell that it now never reaches.
template <int D> void ParallelWindow<D>::refile(Index ball, double now) {
    const Grid<D>& grid = gas_->finest().grid();
    const Vec<D> position = straight_position(state_->motions.paths[ball], now);
    const Cell<D> filed = gas_->prediction(ball).cell;
    Cell<D> cell = filed;
    const Bounds<D> room = grid.room_of(filed, position);
    for (int axis = 0; axis < D; ++axis) {
        if (position[axis] < room.min[axis]) cell[axis] = grid.beyond(filed, 2 * axis);
        if (position[axis] > room.max[axis]) cell[axis] = grid.beyond(filed, 2 * axis + 1);
    }
    if (cell != filed) gas_->move(ball, cell);
}

template <int D>
bool ParallelWindow<D>::missed_a_meeting(unsigned border, Index ball, double now) const {
    bool missed = false;
    gas_->finest().for_each_round(gas_->prediction(ball).cell, [&](Index other) {
        missed = missed || (state_->motions.paths[other].time > now &&
                            meets_saved_path(border, ball, other, now));
    });
    return missed;
}

// A near miss counts too, because the slab did not see that it would have begun a cascade.
template <int D>
bool ParallelWindow<D>::meets_saved_path(unsigned border, Index ball, Index other,
                                         double now) const {
    constexpr double near_miss = 1 + 1e-6;
    const Motions<D>& motions = state_->motions;
    const Path<D>& own = motions.paths[ball];
    const double reach = (own.radius + motions.paths[other].radius) * near_miss;
    const auto apart_at = [&](const Path<D>& path, double time) {
        const Vec<D> apart = straight_position(path, time) - straight_position(own, time);
        return apart - motions.space.nearest_shift(apart);
    };
    const Path<D>& latest = motions.paths[other];
    if (squared(apart_at(latest, latest.time)) > squared(reach + drift_)) return false;

    const auto meets = [&](const Change& change) {
        if (change.saved.ball != other || change.time < now) return false;
        const Path<D>& path = change.saved.path;
        const double start = std::max(now, path.time);
        const Vec<D> d = apart_at(path, start);
        const Vec<D> u = path.velocity - own.velocity;
        const double closest =
            dot(d, u) < 0 ? std::min(-dot(d, u) / squared(u), change.time - start) : 0;
        return squared(d + u * closest) <= squared(reach);
    };
    const auto meets_in = [&](std::size_t slab) {
        return std::any_of(logs_[slab].changes.begin(), logs_[slab].changes.end(), meets);
    };
    return meets_in(border - 1) || meets_in((border + 1) % logs_.size());
}

template <int D> void ParallelWindow<D>::commit(GasProgress& progress) {
    Journal<D>& journal = state_->journal;
    for (std::size_t lane = 0; lane < logs_.size(); ++lane) {
        const Log& log = logs_[lane];
        progress.collisions += log.counts.ball + log.counts.wall;
        progress.stalls += log.stalls;
        journal.counts.ball += log.counts.ball;
        journal.counts.wall += log.counts.wall;
        journal.virial.add(log.virial);
        for (std::size_t wall = 0; wall < log.wall_impulse.size() && log.counts.wall > 0; ++wall)
            journal.wall_impulse[wall].add(log.wall_impulse[wall]);
        if (lane % 2 == 0) continue;
        for (const BallEvent& next : log.passed_on) {
            if (gas_->counts(next)) enqueue(gas_->lane_of(next.ball).queue, next);
        }
    }
}

// What the other balls foresee holds again, once the paths are back.
template <int D> void ParallelWindow<D>::take_back() {
    const Motions<D>& motions = state_->motions;
    const double now = state_->clock.now;
    std::vector<Index> balls;
    for (const std::size_t first_lane : {1, 0}) {
        for (std::size_t lane = first_lane; lane < logs_.size(); lane += 2) {
            const Log& log = logs_[lane];
            balls.insert(balls.end(), log.visited.begin(), log.visited.end());
            std::for_each(log.changes.rbegin(), log.changes.rend(), [&](const Change& change) {
                change.saved.restore(*state_);
                balls.push_back(change.saved.ball);
            });
        }
    }
    std::sort(balls.begin(), balls.end());
    balls.erase(std::unique(balls.begin(), balls.end()), balls.end());
    for (const Index ball : balls)
        gas_->move(ball, gas_->finest().grid().cell_of(motions.position(ball, now)));
    for (const Index ball : balls) {
        auto& lane = gas_->lane_of(ball);
        enqueue(lane.queue, gas_->search(motions, ball, now, lane));
    }
}

template class ParallelWindow<2>;
template class ParallelWindow<3>;

} // namespace carom::detail
