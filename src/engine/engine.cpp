// The loop.
#include "engine/engine.hpp"

#include "core/arithmetic.hpp"
#include "engine/engine_draws.hpp"
#include "engine/engine_edits.hpp"
#include "engine/engine_epochs.hpp"
#include "engine/engine_forces.hpp"
#include "engine/engine_handlers.hpp"
#include "engine/engine_loads.hpp"
#include "engine/engine_mechanisms.hpp"
#include "engine/engine_preview.hpp"
#include "engine/engine_readings.hpp"
#include "engine/invariants.hpp"

#include <map>

namespace carom::detail {

template <int D> inline bool Engine<D>::take_next(double goal, std::uint64_t most) {
    if (collider_.is_in_cascade()) {
        handle(due::ImpactRound{});
        return true;
    }
    if (!jolted_.empty()) {
        handle(due::Jolt{});
        return true;
    }
    // The earliest of what is planned bounds the search for collisions.
    Clock& clock = state_.clock;
    const bool gravity_changes = !timeline_.empty() && timeline_.back().time <= goal;
    if (gravity_changes) goal = timeline_.back().time;
    Due next{deadline_of(goal)};
    next.offer(next_draw_, due::Draw{});
    next.offer(sources_.next_time(), due::Pour{});
    next.offer(state_.next_review, due::PassageReview{});
    if (has_mechanisms()) [[unlikely]] {
        follow_mounts();
        follow_ropes();
        next.offer(mount_steps_.first_time(), due::MountStep{});
        next.offer(taut_times_.first_time(), due::Taut{});
    }
    next.offer(contacts_.groups().next_tick(), due::Tick{});
    next.offer(obstacles_.next_change(), due::ObstacleUpdate{});
    const double limit = std::max(next.time, clock.now);

    const bool has_run = !state_.cloth && run_gas(std::min(limit, clock.local(goal)), most);
    if (has_run && !gas_runner_.has_stopped()) return true;
    if (const auto hit = gas_runner_.next(state_, limit)) next = Due::of(*hit);

    if (next.event) {
        const std::uint64_t before = has_run ? total(counts()) : 0;
        clock.now = std::max(clock.now, next.time);
        std::visit([this](auto event) { this->handle(event); }, *next.event);
        // It is a step of its own.
        work_ += static_cast<std::uint64_t>(has_run && total(counts()) == before);
        return true;
    }
    clock.move_to(goal, limit);
    if (gravity_changes) handle(due::GravityChange{});
    return gravity_changes;
}

// An epoch that a step makes due begins with it, so that a stop at that step sees it too.
template <int D> inline bool Engine<D>::step(double goal, std::uint64_t most) {
    start_epoch_if_due();
    if (!take_next(goal, most)) return false;
    if (!state_.changed_mounts.empty()) follow_mounts();
    start_epoch_if_due();
#ifdef CAROM_VALIDATE
    // A large world is looked over less often, so that a step costs the same.
    if (epoch_work_ % (1 + size() / 8) == 0 && !collider_.is_in_cascade())
        check_invariants(state_, contacts_);
#endif
    return true;
}

template <int D> AdvanceResult Engine<D>::advance_to(double time, const AdvanceOptions& options) {
    Journal<D>& journal = state_.journal;
    const std::uint64_t before = total(counts());
    begin_advance(options.record | options.stop_at);
    state_.thread_pool.allow(options.threads);
    lap_limit_.start(state_, ball_count(), options.max_work, time);
    work_ = 0;
    const auto stop = [&](Stop why, double when) {
        state_.thread_pool.allow(1);
        journal.wanted = EventType::all;
        time_ = std::clamp(when, time_, time);
        return AdvanceResult{time_, why};
    };
    const bool hit_by_hit = includes(options.stop_at, EventType::hit);
    for (;;) {
        if (journal.has_pending() && journal.deliver(options.stop_at, events_))
            return stop(Stop::event, state_.clock.time());
        if (options.until_rest && is_at_rest()) return stop(Stop::rest, state_.clock.time());
        const std::uint64_t done = total(counts()) - before;
        if (done >= options.max_collisions || done + work_ >= options.max_work)
            return stop(Stop::budget, state_.clock.time());
        const std::uint64_t left =
            std::min(options.max_collisions, options.max_work - work_) - done;
        const double goal = lap_limit_.time();
        if (!step(goal, hit_by_hit ? 1 : left))
            return stop(goal == time ? Stop::reached : Stop::budget, goal);
        // A step that is no collision costs as much.
        work_ += static_cast<std::uint64_t>(total(counts()) - before == done);
    }
}

template <int D> AdvanceResult Engine<D>::play_frame(double duration) {
    state_.last_time = time_ + duration;
    state_.journal.wanted = EventType::none;
    state_.scheduler.prepare(state_.motions, state_.clock.now);
    new_balls_.clear();
    if (duration > 0) contacts_.resume_contacts(state_);
    return advance_to(state_.last_time);
}

template <int D> void Engine<D>::begin_advance(EventType wanted) {
    events_.clear();
    state_.journal.wanted = wanted;
    if (new_balls_.empty()) return;

    state_.scheduler.prepare(state_.motions, state_.clock.now);
    std::erase_if(new_balls_, [&](Index ball) {
        return !state_.motions.exists(ball) || !state_.scheduler.may_touch_more(ball, 0);
    });
    for (const Index ball : new_balls_) contacts_.settle_new_ball(state_, ball);
    new_balls_.clear();
    if (new_balls_.capacity() > tuning::balls_in_cache) new_balls_.shrink_to_fit();
}

template <int D>
Engine<D>::Engine(const WorldDef<D>& definition, Tuning tuning)
    : box_(definition.box),
      time_(definition.time), state_{.clock = {definition.time},
                                     .motions = {Space<D>(box_), Surfaces<D>(box_),
                                                 Sensors<D>(box_), definition.gravity,
                                                 Wells(definition.well)},
                                     .scheduler = Scheduler<D>(tuning),
                                     .restitution = definition.restitution,
                                     .friction = definition.friction,
                                     .rolling_resistance = definition.rolling_resistance,
                                     .materials = MaterialTable(definition.materials),
                                     .ambient = Ambient<D>::of(definition),
                                     .cloth = definition.cloth,
                                     .rest = definition.rest,
                                     .seed = definition.seed},
      thermostat_(definition.thermostat) {
    require_plain_rounding();
    // In the order of time, and then as given: `std::stable_sort` is larger in WebAssembly. The
    // next change is the last of `timeline_`.
    std::multimap<double, Vec<D>> changes;
    for (const auto& change : definition.timeline) changes.emplace(change.time, change.gravity);
    for (const auto& [time, gravity] : changes) {
        if (time <= time_)
            state_.motions.gravity = gravity;
        else
            timeline_.push_back({time, gravity});
    }
    std::reverse(timeline_.begin(), timeline_.end());
    const auto falls_off = [](const auto& thing) { return thing.restitution_falloff > 0; };
    state_.has_falloff =
        falls_off(definition) || (box_ && falls_off(*box_)) ||
        std::any_of(definition.materials.begin(), definition.materials.end(), falls_off);
    const auto reverses = [](const auto& thing) { return thing.tangential_restitution > 0; };
    state_.has_tangential =
        reverses(definition) || (box_ && reverses(*box_)) ||
        std::any_of(definition.materials.begin(), definition.materials.end(), reverses);
    state_.motions.space.start_clock(time_);
    set_sources(definition.sources);
    plain_settings_ = is_plain(settings()) && !state_.has_falloff;
    state_.motions.slop = state_.rules.slop;
    for (const ObstacleDef<D>& obstacle : definition.obstacles) add_obstacle(obstacle);
}

template class Engine<2>;
template class Engine<3>;

} // namespace carom::detail
