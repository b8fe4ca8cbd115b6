#include "world/engine.hpp"

#include "world/crush.hpp"
#include "world/engine_edits.hpp"
#include "world/engine_readings.hpp"
#include "world/rest_defaults.hpp"

namespace carom::detail {

template <int D>
Engine<D>::Engine(const WorldDef<D>& definition, Tuning tuning)
    : box_(definition.box), timeline_(definition.timeline),

      requested_rest_(definition.rest),
      time_(definition.time), matter_{.clock = {definition.time},
                                      .motions = {Space<D>(box_), Surfaces<D>(box_),
                                                  Sensors<D>(box_), definition.gravity},
                                      .scheduler = Scheduler<D>(tuning),
                                      .restitution = definition.restitution,
                                      .friction = definition.friction,
                                      .rolling_resistance = definition.rolling_resistance,
                                      .materials = MaterialTable(definition.materials),
                                      .deceleration = definition.deceleration,
                                      .cloth = definition.cloth,
                                      .may_sleep = definition.rest.sleep} {
    std::stable_sort(timeline_.begin(), timeline_.end(),
                     [](const auto& a, const auto& b) { return a.time < b.time; });
    std::reverse(timeline_.begin(), timeline_.end());
    for (; !timeline_.empty() && timeline_.back().time <= time_; timeline_.pop_back()) {
        matter_.motions.gravity = timeline_.back().gravity;
    }
    if (definition.cloth) matter_.motions.slop = tolerance::slop_on_cloth;
    for (const ObstacleDef<D>& obstacle : definition.obstacles) add_obstacle(obstacle);
}

template <int D> AdvanceResult Engine<D>::advance_to(double time, const AdvanceOptions& options) {
    Journal<D>& journal = matter_.journal;
    const std::uint64_t before = collision_total();
    begin_advance(time, options.record | options.stop_at);
    matter_.crew.allow(options.threads);
    const auto stop = [&](Stop why) {
        matter_.crew.allow(1);
        journal.wanted = EventType::all;
        time_ = why == Stop::reached ? time : std::clamp(matter_.clock.time(), time_, time);
        return AdvanceResult{time_, why};
    };
    const bool hit_by_hit = includes(options.stop_at, EventType::hit);
    std::uint64_t done = 0;
    do {
        if (journal.has_pending() && journal.deliver(options.stop_at, events_))
            return stop(Stop::event);
        if (options.until_rest && is_at_rest()) return stop(Stop::rest);
        done = collision_total() - before;
        if (done >= std::min(options.max_collisions, options.max_work)) return stop(Stop::budget);
    } while (
        step(time, hit_by_hit ? 1 : std::min(options.max_collisions, options.max_work) - done));
    return stop(Stop::reached);
}

template <int D> void Engine<D>::begin_advance(double time, EventType wanted) {
    events_.clear();
    matter_.journal.wanted = wanted;
    if (!rest_is_derived_ && ball_count() > 0) derive_rest();
    if (!rest_is_fixed_ && rest_is_derived_ && time > time_) {
        rest_is_fixed_ = true;
        // The next tick may have been planned with a longer one.
        matter_.next_tick = std::min(matter_.next_tick, matter_.clock.now + matter_.tick);
    }
    if (newcomers_.empty()) return;

    matter_.scheduler.prepare(matter_.motions, matter_.clock.now);
    std::erase_if(newcomers_, [&](Index ball) {
        return !matter_.motions.exists(ball) || !matter_.scheduler.may_touch_more(ball, 0);
    });
    for (const Index ball : newcomers_) contacts_.latch_intruder(matter_, ball);
    newcomers_.clear();
    if (newcomers_.capacity() > tuning::balls_in_cache) newcomers_.shrink_to_fit();
}

template <int D> inline bool Engine<D>::step(double time, std::uint64_t most) {
    if (collider_.is_in_cascade()) {
        collider_.step_cascade(matter_, contacts_);
        return true;
    }
    if (epoch_work_ >= epoch_length(size())) start_epoch();
    Clock& clock = matter_.clock;
    const bool turns = !timeline_.empty() && timeline_.back().time <= time;
    const double end = clock.local(turns ? timeline_.back().time : time);
    const bool changes = obstacles_.next_change() <= end;
    const double limit = changes ? std::max(obstacles_.next_change(), clock.now) : end;
    // A tick belongs to the time after it, so it waits until the clock moves on.
    const bool ticks =
        (contacts_.are_awake() || !matter_.motions.passages.empty()) && matter_.next_tick < limit;
    const double until = ticks ? std::max(matter_.next_tick, clock.now) : limit;
    if (matter_.scheduler.gas() != nullptr && run_gas(until, most)) return true;
    const std::optional<Hit> hit = matter_.scheduler.next(matter_.motions, clock.now, until);
    clock.now = hit ? std::max(clock.now, hit->time) : until;
    if (hit) {
        handle(*hit);
    } else if (ticks) {
        tick();
    } else if (changes) {
        obstacles_.change_next(matter_);
    } else if (turns) {
        set_gravity(timeline_.back().gravity);
        timeline_.pop_back();
    } else {
        return false;
    }
    return true;
}

template <int D> bool Engine<D>::run_gas(double limit, std::uint64_t most) {
    if (matter_.restitution != 1 || matter_.friction > 0) return false;
    // Recorded events wait in the journal meanwhile.
    constexpr std::uint64_t most_waiting = 1024;
    if (includes(journal().wanted, EventType::hit)) most = std::min(most, most_waiting);
    const GasProgress progress =
        gas_runner_.run(matter_, limit, std::min(most, epoch_length(size()) - epoch_work_));
    epoch_work_ += progress.collisions;
    collider_.add_stalls(progress.stalls);
    return progress.collisions > 0;
}

template <int D> std::vector<Leg<D>> Engine<D>::trace(Index ball, const PreviewOptions& options) {
    const double end = time_ + options.duration;
    const BallId id = journal().balls.of(ball);
    const Motions<D>& motions = matter_.motions;
    std::vector<Leg<D>> legs;
    const auto add_leg = [&](double time, const Thing& hit) {
        legs.push_back({time, position(ball), velocity(ball), motions.acceleration(ball), hit});
    };
    matter_.journal.drop_pending();
    begin_advance(end, EventType::hit | EventType::pocket);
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
        matter_.journal.deliver(EventType::none, events_);
        for (const Event<D>& event : events_) {
            if (event.ball != id && event.other.ball != id) continue;
            ++hits;
            add_leg(event.time,
                    event.ball == id ? event.other : Thing{.kind = Kind::ball, .ball = event.ball});
        }
        const Path<D>& now = motions.paths[ball];
        const bool changed = now.time != path.time || now.velocity != path.velocity;
        if (changed && legs.size() == known && !collider_.is_in_cascade())
            add_leg(matter_.clock.time(), {});
        // Between the rounds of a cascade, accelerations are still those from before it.
        if (legs.back().time == matter_.clock.time())
            legs.back().acceleration = motions.acceleration(ball);
    }
    collider_.finish_cascade(matter_);
    if (legs.back().time < matter_.clock.time()) add_leg(matter_.clock.time(), {});
    legs.back().acceleration = motions.acceleration(ball);
    return legs;
}

template <int D> void Engine<D>::derive_rest() {
    double strongest = length(matter_.motions.gravity);
    for (const GravityChange<D>& change : timeline_)
        strongest = std::max(strongest, length(change.gravity));
    const RestDef rest = with_defaults(requested_rest_, matter_, strongest);
    matter_.tick = rest.tick.value_or(0);
    matter_.motions.threshold_speed = rest.speed.value_or(0);
    matter_.scheduler.invalidate();
    rest_is_derived_ = true;
}

template <int D> void Engine<D>::handle(const Hit& hit) {
    if (is_zone(hit.partner) && hit.partner != phase_end) return cross_zone(hit.ball, hit.partner);
    ++epoch_work_;
    if (hit.partner == phase_end) return end_phase(hit.ball);
    collider_.collide(matter_, contacts_, hit);
    if (collider_.is_in_cascade()) return collider_.step_cascade(matter_, contacts_);
    if (!collider_.storm_needs_solver(contacts_)) return;
    ticker_.calm_storm(matter_, contacts_);
    collider_.end_storm();
    release_crushed();
}

template <int D> void Engine<D>::end_phase(Index ball) {
    Motions<D>& motions = matter_.motions;
    const double now = matter_.clock.now;
    matter_.anchor_at_phase_end(ball);
    if (motions.trait(ball).growth.end() > now) return matter_.repredict(ball);

    Growth& growth = motions.traits[ball].growth;
    growth.radius = growth.radius_at_end();
    growth.time = now;
    if (growth.radius == growth.final_radius) growth.rate = 0;
    motions.paths[ball].radius = growth.largest_radius();
    matter_.drive(ball);
    matter_.scheduler.remove(ball);
    matter_.scheduler.add(motions, ball, now);
}

template <int D> void Engine<D>::cross_zone(Index ball, Index zone) {
    Motions<D>& motions = matter_.motions;
    Sensors<D>& sensors = motions.sensors;
    const double now = matter_.clock.now;
    if (sensors.zones[zone].is_pocket) {
        matter_.report(EventType::pocket, ball, zone);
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
                                      -tolerance::simultaneous_gap * motions.paths[ball].radius;
            if (overlaps) sensors.cross(ball, other, now);
        });
    }
    if (was_in != sensors.is_in_sensor(ball, sensor)) {
        matter_.report(was_in ? EventType::sensor_exit : EventType::sensor_enter, ball, zone);
    }
    matter_.scheduler.predict(motions, ball, now);
}

template <int D> void Engine<D>::tick() {
    epoch_work_ += ticker_.tick(matter_, contacts_);
    collider_.end_storm();
    release_crushed();
    review_passages(matter_);
    if (matter_.clock.now > tolerance::longest_clock_ticks * matter_.tick) start_epoch();
}

template <int D> void Engine<D>::release_crushed() {
    for (const auto& [ball, partner] : ticker_.crushed())
        release(matter_, contacts_, ball, partner);
}

// Starts from the ball that moved last time, so that asking after every event costs little.
template <int D> bool Engine<D>::is_at_rest() {
    if (!timeline_.empty() || obstacles_.any_moves() || collider_.is_in_cascade()) return false;
    const Motions<D>& motions = matter_.motions;
    const auto rests = [&](Index ball) {
        const Phase phase = matter_.bodies[ball].phase;
        if (!motions.exists(ball) || phase == Phase::asleep) return true;
        if (motions.paths[ball].velocity != Vec<D>{} || matter_.gravity_of(ball) != Vec<D>{})
            return false;
        if (motions.is_mixed() && motions.phase_ends[ball] != never) return false;
        if (!matter_.cloth) return true;
        // A push lets go once it has left no overlap. One that can't ends in sleep.
        if (matter_.bodies[ball].ticks && matter_.may_sleep) return false;
        return phase == Phase::free || matter_.spins[ball] == Vec3{};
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
    Motions<D>& motions = matter_.motions;
    const double before = matter_.clock.now;
    for (Index ball = 0; ball < size(); ++ball) {
        if (motions.exists(ball)) matter_.anchor(ball);
    }
    matter_.clock.rebase();
    const double now = matter_.clock.now;
    if (matter_.next_tick >= before)
        matter_.next_tick = now + (matter_.next_tick - before);
    else
        matter_.next_tick = -never;
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball)) continue;
        Body& body = matter_.bodies[ball];
        Path<D>& path = motions.paths[ball];

        const Vec<D> inside = motions.space.wrapped(path.position);
        wound_mass_ += (path.position - inside) * (body.mass * motions.trait(ball).gravity_scale);
        path.position = inside;
        path.time = now;
        body.last_bounce += now - before;
        if (!motions.traits.empty()) motions.traits[ball].growth.time += now - before;
        matter_.drive(ball);
    }
    motions.surfaces.shift_clock(now - before);
    motions.sensors.shift_clock(now - before);
    obstacles_.shift_clock(motions, now - before);
    epoch_work_ = 0;
    matter_.scheduler.invalidate();
}

template class Engine<2>;
template class Engine<3>;

} // namespace carom::detail
