#include "collision/gas_runner.hpp"

#include "schedule/scheduler_steps.hpp"

namespace carom::detail {

template <int D>
GasProgress GasRunner<D>::run(WorldState<D>& state, double limit, std::uint64_t most) {
    GasProgress progress;
    Scheduler<D>& gas = state.scheduler;
    gas.catch_up(state.motions, state.clock.now);
    // Events are written in the order of time, which threads do not keep.
    const auto may_share = [&] {
        return state.thread_pool.size() > 1 && !includes(state.journal.wanted, EventType::hit) &&
               gas.is_gas(state.motions);
    };
    // The constant keeps the code for threads out of a download that can't use it.
    while (most_threads > 1) {
        const bool shares = may_share();
        gas.cut_for(state.motions, shares ? state.thread_pool.size() : 1);
        if (!shares || gas.slabs().count() == 1) break;
        const double until = run_together(state, limit, most, progress);
        if (!run_alone(state, until, most, progress) || until == limit) return progress;
        state.clock.now = until;
    }
    run_alone(state, limit, most, progress);
    return progress;
}

template <int D> std::optional<Hit> GasRunner<D>::next(WorldState<D>& state, double limit) {
    if (other_) return std::exchange(other_, std::nullopt);
    state.scheduler.catch_up(state.motions, state.clock.now);
    return state.scheduler.next(state.motions, state.clock.now, limit, [&state](Index ball) {
        prefetch(&state.bodies[ball]);
        if (const Motions<D>& motions = state.motions; motions.is_general()) {
            motions.partners.prefetch_slot(ball);
            prefetch(&motions.thresholds[ball]);
            prefetch(&motions.leg_ends[ball]);
            prefetch(&state.steps[ball]);
        }
        if (ball >= state.attitudes.size()) return;
        prefetch(&state.spins[ball]);
        prefetch(&state.attitudes[ball]);
        prefetch(&state.attitudes[ball].angle);
    });
}

template <int D>
bool GasRunner<D>::run_alone(WorldState<D>& state, double limit, std::uint64_t most,
                             GasProgress& progress) {
    Scheduler<D>& gas = state.scheduler;
    const Motions<D>& motions = state.motions;
    double& now = state.clock.now;
    PlainHit<D> plain;
    for (; progress.collisions < most; ++progress.collisions) {
        const std::optional<Hit> hit =
            gas.next(motions, now, limit, BodyPrefetch{state.bodies.data()});
        if (!hit) return true;
        const auto search = [&](Index ball) {
            Lane& lane = gas.lane_of(ball);
            enqueue(lane.queue, gas.search(motions, ball, now, lane));
            return gas.saw_more(ball, 1);
        };
        const auto search_both = [&] {
            const bool crowded = search(hit->ball);
            return (is_ball(hit->partner) && search(hit->partner)) || crowded;
        };
        const bool on_time = hit->time >= now;
        now = std::max(now, hit->time);
        // A ball that could not count what it touches, as beside a mesh, would only be taken back.
        constexpr unsigned most_counted = 200;
        const bool done = on_time && gas.has_simple_pairs() &&
                          !gas.saw_more(hit->ball, most_counted) && plain.carry_out(state, *hit);
        if (!done || search_both()) {
            if (done) {
                for (const SavedBall<D>& saved : plain.saved_balls) saved.restore(state);
            }
            other_ = hit;
            return false;
        }
        if (is_ball(hit->partner) && !includes(state.journal.wanted, EventType::hit)) {
            ++state.journal.counts.ball;
            state.journal.virial.add(plain.virial(), plain.impact.normal);
        } else {
            state.report_hit(hit->ball, hit->partner, plain.impact);
        }
        progress.stalls += plain.stalls;
    }
    return false;
}

template <int D>
double GasRunner<D>::run_together(WorldState<D>& state, double limit, std::uint64_t most,
                                  GasProgress& progress) {
    Scheduler<D>& gas = state.scheduler;
    double& now = state.clock.now;
    for (;;) {
        const bool turns = gas.earliest_lane() == nullptr;
        if (now >= limit || (turns && !gas.needs_next_page(state.motions, limit))) return limit;

        const EventQueue& queue = gas.lanes()[0].queue;
        const Paging paging = queue.paging();
        if (paging.pages_per_time == 0) return limit;
        const std::int64_t page = queue.open_page() + (turns ? 1 : 0);
        const double page_time = 1 / paging.pages_per_time;
        const double page_end = paging.start + (static_cast<double>(page) + 0.999999) * page_time;
        // A collision uses up more than one event.
        const double rate = static_cast<double>(gas.page_size()) / page_time;
        const double affordable = static_cast<double>(most - progress.collisions) / rate;
        const double until =
            std::min({limit, page_end, now + affordable, now + ParallelWindow<D>::longest(gas)});
        const double worthwhile = tuning::collisions_per_thread * gas.slabs().count() / rate;
        if (!(until - now > worthwhile) || paging.page_of(until) > page) {
            const double onward = page_end > now ? page_end : now + 1e-5 * page_time;
            return std::min(limit, std::max(onward, std::nextafter(now, never)));
        }

        if (window_.run(state, until, turns, most, progress)) {
            ++windows_.kept;
            now = until;
            pause_ = 1;
            continue;
        }
        ++windows_.taken_back;
        const double resume = until + (pause_ - 1) * page_time;
        pause_ = std::min(2 * pause_, 1024.0);
        return std::min(limit, resume);
    }
}

template class GasRunner<2>;
template class GasRunner<3>;

} // namespace carom::detail
