#include "engine/engine.hpp"

#include "engine/crush.hpp"
#include "engine/engine_edits.hpp"
#include "engine/engine_readings.hpp"
#include "engine/invariants.hpp"

namespace carom::detail {

template <int D>
Engine<D>::Engine(const WorldDef<D>& definition, Tuning tuning)
    : box_(definition.box), timeline_(definition.timeline),
      time_(definition.time), state_{.clock = {definition.time},
                                     .motions = {Space<D>(box_), Surfaces<D>(box_),
                                                 Sensors<D>(box_), definition.gravity},
                                     .scheduler = Scheduler<D>(tuning),
                                     .restitution = definition.restitution,
                                     .friction = definition.friction,
                                     .rolling_resistance = definition.rolling_resistance,
                                     .materials = MaterialTable(definition.materials),
                                     .deceleration = definition.deceleration,
                                     .cloth = definition.cloth,
                                     .rest = definition.rest} {
    std::stable_sort(timeline_.begin(), timeline_.end(),
                     [](const auto& a, const auto& b) { return a.time < b.time; });
    std::reverse(timeline_.begin(), timeline_.end());
    for (; !timeline_.empty() && timeline_.back().time <= time_; timeline_.pop_back()) {
        state_.motions.gravity = timeline_.back().gravity;
    }
    if (definition.cloth) state_.motions.slop = tolerance::slop_on_cloth;
    for (const ObstacleDef<D>& obstacle : definition.obstacles) add_obstacle(obstacle);
}

template <int D> AdvanceResult Engine<D>::advance_to(double time, const AdvanceOptions& options) {
    Journal<D>& journal = state_.journal;
    const std::uint64_t before = collision_total();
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
        const std::uint64_t done = collision_total() - before;
        if (done >= options.max_collisions || done + work_ >= options.max_work)
            return stop(Stop::budget, state_.clock.time());
        const std::uint64_t left =
            std::min(options.max_collisions, options.max_work - work_) - done;
        const double goal = lap_limit_.time();
        if (!step(goal, hit_by_hit ? 1 : left))
            return stop(goal == time ? Stop::reached : Stop::budget, goal);
        // A step that is no collision costs as much.
        work_ += static_cast<std::uint64_t>(collision_total() - before == done);
    }
}

template <int D> AdvanceResult Engine<D>::play_frame(double duration) {
    state_.last_time = time_ + duration;
    state_.journal.wanted = EventType::none;
    state_.scheduler.prepare(state_.motions, state_.clock.now);
    newcomers_.clear();
    if (duration > 0) contacts_.take_over(state_);
    return advance_to(state_.last_time);
}

template <int D> void Engine<D>::begin_advance(EventType wanted) {
    events_.clear();
    state_.journal.wanted = wanted;
    if (newcomers_.empty()) return;

    state_.scheduler.prepare(state_.motions, state_.clock.now);
    std::erase_if(newcomers_, [&](Index ball) {
        return !state_.motions.exists(ball) || !state_.scheduler.may_touch_more(ball, 0);
    });
    for (const Index ball : newcomers_) contacts_.welcome(state_, ball);
    newcomers_.clear();
    if (newcomers_.capacity() > tuning::balls_in_cache) newcomers_.shrink_to_fit();
}

// An epoch that a step makes due begins with it, so that a stop at that step sees it too.
template <int D> inline bool Engine<D>::step(double time, std::uint64_t most) {
    start_epoch_if_due();
    if (!take_next(time, most)) return false;
    start_epoch_if_due();
#ifdef CAROM_VALIDATE
    // A large world is looked over less often, so that a step costs the same.
    if (epoch_work_ % (1 + size() / 8) == 0 && !collider_.is_in_cascade())
        check_invariants(state_, contacts_);
#endif
    return true;
}

template <int D> inline void Engine<D>::start_epoch_if_due() {
    if (epoch_work_ >= epoch_length(size()) && !collider_.is_in_cascade()) start_epoch();
}

template <int D> inline double Engine<D>::deadline_of(double time) {
    const Clock& clock = state_.clock;
    if (deadline_.time != time || deadline_.origin != clock.origin)
        deadline_ = {time, clock.origin, clock.last_reading(time)};
    return std::max(deadline_.local, clock.now);
}

template <int D> inline bool Engine<D>::take_next(double time, std::uint64_t most) {
    if (collider_.is_in_cascade()) {
        collider_.step_cascade(state_, contacts_);
        return true;
    }
    Clock& clock = state_.clock;
    const bool turns = !timeline_.empty() && timeline_.back().time <= time;
    if (turns) time = timeline_.back().time;
    const double next_tick = contacts_.groups().next_tick();
    const double planned = std::min({obstacles_.next_change(), next_tick, state_.next_review});
    const double until = std::clamp(planned, clock.now, deadline_of(time));
    if (state_.scheduler.gas() != nullptr && run_gas(std::min(until, clock.local(time)), most))
        return true;
    if (const std::optional<Hit> hit = state_.scheduler.next(state_.motions, clock.now, until)) {
        clock.now = std::max(clock.now, hit->time);
        handle(*hit);
    } else if (planned <= until) {
        clock.now = until;
        if (obstacles_.next_change() == planned) {
            obstacles_.change_next(state_, contacts_);
        } else if (next_tick == planned) {
            tick();
        } else {
            review_passages(state_);
        }
    } else {
        clock.move_to(time, deadline_of(time));
        if (!turns) return false;
        set_gravity(timeline_.back().gravity);
        timeline_.pop_back();
        lap_limit_.note_all(state_);
    }
    return true;
}

template <int D> bool Engine<D>::run_gas(double limit, std::uint64_t most) {
    if (state_.restitution != 1 || state_.friction > 0) return false;
    // Recorded events wait in the journal meanwhile.
    constexpr std::uint64_t most_waiting = 1024;
    if (includes(journal().wanted, EventType::hit)) most = std::min(most, most_waiting);
    const GasProgress progress =
        gas_runner_.run(state_, limit, std::min(most, epoch_length(size()) - epoch_work_));
    epoch_work_ += progress.collisions;
    collider_.add_stalls(progress.stalls);
    return progress.collisions > 0;
}

template <int D> std::vector<Leg<D>> Engine<D>::trace(Index ball, const PreviewOptions& options) {
    const double end = time_ + options.duration;
    const BallId id = journal().balls.of(ball);
    const Motions<D>& motions = state_.motions;
    std::vector<Leg<D>> legs;
    const auto add_leg = [&](double time, const Thing& hit) {
        legs.push_back({time, position(ball), velocity(ball), motions.acceleration(ball), hit});
    };
    state_.journal.drop_pending();
    begin_advance(EventType::hit | EventType::pocket);
    lap_limit_ = {};
    add_leg(time_, {});

    std::uint64_t hits = 0;
    std::uint64_t steps = 0;
    const auto goes_on = [&] {
        return hits < options.hits && !motions.trait(ball).pocketed && steps++ < options.max_steps;
    };
    for (Path<D> path = motions.paths[ball]; goes_on(); path = motions.paths[ball]) {
        if (!step(end, 1)) {
            add_leg(end, {});
            return legs;
        }
        const std::size_t known = legs.size();
        events_.clear();
        state_.journal.deliver(EventType::none, events_);
        for (const Event<D>& event : events_) {
            if (event.ball != id && event.other.ball != id) continue;
            ++hits;
            add_leg(event.time,
                    event.ball == id ? event.other : Thing{.kind = Kind::ball, .ball = event.ball});
        }
        const Path<D>& now = motions.paths[ball];
        const bool changed = now.time != path.time || now.velocity != path.velocity;
        if (changed && legs.size() == known && !collider_.is_in_cascade())
            add_leg(state_.clock.time(), {});
        // Between the rounds of a cascade, accelerations are still those from before it.
        if (legs.back().time == state_.clock.time())
            legs.back().acceleration = motions.acceleration(ball);
    }
    collider_.finish_cascade(state_);
    if (legs.back().time < state_.clock.time()) add_leg(state_.clock.time(), {});
    legs.back().acceleration = motions.acceleration(ball);
    return legs;
}

template <int D> void Engine<D>::handle(const Hit& hit) {
    if (is_zone(hit.partner) && hit.partner != phase_end) return cross_zone(hit.ball, hit.partner);
    ++epoch_work_;
    if (hit.partner == phase_end) return end_phase(hit.ball);
    collider_.collide(state_, contacts_, hit);
    if (collider_.is_in_cascade()) collider_.step_cascade(state_, contacts_);
    if (const Index group = collider_.take_storm(); group != no_index)
        after_solve(ticker_.calm_storm(state_, contacts_, group));
    lap_limit_.note(state_, hit.ball);
    lap_limit_.note(state_, hit.partner);
}

template <int D> void Engine<D>::end_phase(Index ball) {
    Motions<D>& motions = state_.motions;
    const double now = state_.clock.now;
    state_.anchor_at_phase_end(ball);
    if (motions.trait(ball).growth.end() > now) return state_.repredict(ball);

    Growth& growth = motions.traits[ball].growth;
    growth.radius = growth.radius_at_end();
    growth.time = now;
    if (growth.radius == growth.final_radius)
        motions.marks[ball].grown = std::exchange(growth.rate, 0) > 0;
    motions.paths[ball].radius = growth.largest_radius();
    state_.drive(ball);
    state_.scheduler.remove(ball);
    state_.scheduler.add(motions, ball, now);
}

template <int D> void Engine<D>::cross_zone(Index ball, Index zone) {
    Motions<D>& motions = state_.motions;
    Sensors<D>& sensors = motions.sensors;
    const double now = state_.clock.now;
    if (sensors.zones[zone].is_pocket) {
        state_.report(EventType::pocket, ball, zone);
        const BallDef<D> taken =
            pocketed_at(sensors.zones.posed(zone, now).origin, this->ball(ball));
        take_out(ball);
        return place(ball, taken);
    }
    const Index sensor = sensors.zones[zone].owner;
    const bool was_in = sensors.is_in_sensor(ball, sensor);
    sensors.cross(ball, zone, now);
    if (was_in && !sensors.is_in_sensor(ball, sensor)) {
        // A ball or a sensor that has jumped may be in another piece, and any ball in another
        // image.
        const Bounds<D> own = bounds_of(motions.position(ball, now), motions.paths[ball].radius);
        sensors.zones.for_each_near(own, [&](Index other) {
            if (sensors.zones[other].owner != sensor || sensors.holds(other, ball)) return;
            const bool overlaps = motions.may_meet(ball, other) &&
                                  motions.touch(ball, other, now).gap <
                                      -tolerance::touch_gap * motions.paths[ball].radius;
            if (overlaps) sensors.cross(ball, other, now);
        });
    }
    if (was_in != sensors.is_in_sensor(ball, sensor)) {
        state_.report(was_in ? EventType::sensor_exit : EventType::sensor_enter, ball, zone);
    }
    state_.scheduler.predict(motions, ball, now);
}

template <int D> void Engine<D>::tick() {
    const double length = contacts_.groups()[contacts_.groups().due()].tick;
    const std::size_t balls = ticker_.tick(state_, contacts_);
    epoch_work_ += balls;
    after_solve(balls);
    if (state_.clock.now > tolerance::longest_clock_ticks * length) start_epoch();
}

template <int D> void Engine<D>::after_solve(std::size_t balls) {
    work_ += balls;
    for (const Crush& crush : ticker_.crushed()) release(state_, contacts_, crush);
}

// Starts from the ball that moved last time, so that asking after every event costs little.
template <int D> bool Engine<D>::is_at_rest() {
    if (!timeline_.empty() || obstacles_.any_moves() || collider_.is_in_cascade()) return false;
    const Motions<D>& motions = state_.motions;
    const auto rests = [&](Index ball) {
        const Phase phase = state_.bodies[ball].phase;
        if (!motions.exists(ball) || phase == Phase::asleep) return true;
        if (motions.paths[ball].velocity != Vec<D>{} || state_.gravity_of(ball) != Vec<D>{})
            return false;
        if (motions.is_mixed() && motions.phase_ends[ball] != never) return false;
        if (!state_.cloth) return true;
        // A push lets go once it has left no overlap. One that can't ends in sleep.
        if (state_.bodies[ball].ticks && state_.rest.sleep) return false;
        return phase == Phase::free || state_.spins[ball] == Vec3{};
    };
    for (Index tried = 0; tried < size(); ++tried) {
        const Index ball = last_seen_moving_;
        if (!rests(ball)) return false;
        last_seen_moving_ = ball + 1 == size() ? 0 : ball + 1;
    }
    return true;
}

// Anchors every path at the present, inside the box, and restarts the local clock.
template <int D> void Engine<D>::start_epoch() {
    Motions<D>& motions = state_.motions;
    const double before = state_.clock.now;
    for (Index ball = 0; ball < size(); ++ball) {
        if (motions.exists(ball)) state_.anchor(ball);
    }
    state_.clock.rebase();
    const double now = state_.clock.now;
    contacts_.groups().shift_clock(now - before);
    state_.next_review += now - before;
    for (Step& step : state_.steps) {
        step.lead += now - before;
        step.end += now - before;
    }
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball)) continue;
        Body& body = state_.bodies[ball];
        Path<D>& path = motions.paths[ball];

        const Vec<D> inside = motions.space.wrapped(path.position);
        wound_mass_ += (path.position - inside) * (body.mass * motions.trait(ball).gravity_scale);
        path.position = inside;
        path.time = now;
        body.last_bounce += now - before;
        if (!motions.traits.empty()) motions.traits[ball].growth.time += now - before;
        state_.drive(ball);
    }
    motions.surfaces.shift_clock(now - before);
    motions.sensors.shift_clock(now - before);
    obstacles_.shift_clock(motions, now - before);
    epoch_work_ = 0;
    state_.scheduler.invalidate();
}

template class Engine<2>;
template class Engine<3>;

} // namespace carom::detail
