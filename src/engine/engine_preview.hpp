// How `Engine` foresees the path of a ball. Only engine.cpp includes this.
#pragma once

#include "engine/engine.hpp"
#include "engine/reach.hpp"

namespace carom::detail {

template <int D>
std::vector<Leg<D>> Engine<D>::trace(Index ball, const PreviewOptions& options,
                                     const Guide& guide) {
    const double end = time_ + options.duration;
    const BallId id = journal().balls.of(ball);
    const Motions<D>& motions = state_.motions;
    std::vector<Leg<D>> legs;
    const auto add_leg = [&](double time, const Thing& hit) {
        legs.push_back({time, position(ball), motions.velocity(ball, state_.clock.now),
                        motions.acceleration(ball), hit});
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
        const std::optional<double> goal = guide && !collider_.is_in_cascade() ? guide(end) : end;
        if (!goal) break;
        if (!step(*goal, 1)) {
            if (*goal < end) continue;
            add_leg(end, {});
            legs.back().velocity = velocity(ball);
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
            if (journal().balls.contains(id)) continue;
            legs.back() = {event.time, event.point, {}, {}, event.other};
            return legs;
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

template <int D> bool Engine<D>::is_on_its_own(Index ball) const {
    // The watchdog looks at the long runs of all balls together.
    constexpr std::uint32_t short_run = 8;
    const Motions<D>& motions = state_.motions;
    const Body& body = state_.bodies[ball];
    if (body.ticks || body.run.length > short_run || body.run.jammed) return false;
    return !motions.is_general() ||
           (motions.partners[ball].empty() && !motions.flags[ball].passing &&
            motions.trait(ball).growth.rate == 0 && !motions.trait(ball).jointed &&
            (is_free(body.regime) || state_.rests_by_itself(ball)));
}

template <int D> Engine<D> Engine<D>::with_only(Index ball) const {
    const Motions<D>& motions = state_.motions;
    Engine alone(settings(), state_.scheduler.tuning());
    WorldState<D>& own = alone.state_;
    alone.add_ball(this->ball(ball));
    if (std::count(new_balls_.begin(), new_balls_.end(), ball) == 0) alone.new_balls_.clear();
    alone.timeline_ = timeline_;
    alone.obstacles_ = obstacles_;
    own.clock = state_.clock;
    own.journal.obstacles = journal().obstacles;
    own.motions.gravity = motions.gravity;
    own.motions.surfaces = motions.surfaces;
    own.motions.sensors.zones = motions.sensors.zones;
    own.motions.paths[0] = motions.paths[ball];
    own.bodies[0] = state_.bodies[ball];
    own.spins[0] = state_.spins[ball];
    if (motions.is_general()) {
        own.make_general();
        own.motions.legs[0] = motions.legs[ball];
        own.motions.leg_ends[0] = motions.leg_ends[ball];
        own.motions.flags[0] = motions.flags[ball];
        own.motions.thresholds[0] = motions.thresholds[ball];
        own.steps[0] = state_.steps[ball];
    }
    own.has_falloff = state_.has_falloff;
    own.has_tangential = state_.has_tangential;
    own.motions.sensors.forces = motions.sensors.forces;
    for (const Index zone : motions.sensors.around(ball))
        own.motions.sensors.cross(0, zone, -never);
    if (ball < state_.curves.size()) {
        own.curves = {state_.curves[ball]};
        if (!motions.traits.empty()) own.motions.traits = {motions.traits[ball]};
        if (ball < state_.attitudes.size()) own.attitudes = {state_.attitudes[ball]};
        own.set_drive(0, state_.drive(ball));
    }
    own.scheduler.invalidate();
    return alone;
}

template <int D> bool Engine<D>::are_others_inert(Index ball) const {
    for (Index other = 0; other < size(); ++other) {
        if (other != ball && !is_inert(state_, other)) return false;
    }
    return contacts_.groups().next_tick() == never;
}

template <int D> std::optional<Reach<D>> Engine<D>::reach_of_others(Index ball) const {
    if (state_.clock.now >= least_epoch_ || !state_.motions.is_general() ||
        !state_.motions.passages.empty() || !state_.motions.sensors.forces.empty() ||
        !state_.ambient.attractors.empty() || state_.ambient.wind != Vec<D>{} ||
        (box_ && box_->temperature))
        return std::nullopt;
    for (const ObstacleId id : journal().obstacles.all()) {
        const ObstacleDef<D>& obstacle = obstacles_.as_placed(id.index);
        if (obstacle.kick > 0 || obstacle.temperature || obstacle.surface_velocity != Vec<D>{})
            return std::nullopt;
    }
    return Reach<D>::of(state_, ball);
}

// Balls that never touch still share three things: the groups of ticks, changes of gravity, which
// wake them, and epochs, which round every path anew. The ball must keep out of all three.
template <int D>
std::optional<std::vector<Leg<D>>> Engine<D>::trace_alone(Index ball,
                                                          const PreviewOptions& options) const {
    const Motions<D>& motions = state_.motions;
    const auto is_other = [&](Index other) { return other != ball; };
    if (motions.space.has_period || obstacles_.any_moves() || collider_.is_in_cascade() ||
        motions.wells.exist() || sources_.next_time() != never || next_draw_ != never ||
        !state_.mounts.empty() || !jolted_.empty() || !is_on_its_own(ball) ||
        std::any_of(new_balls_.begin(), new_balls_.end(), is_other))
        return std::nullopt;
    const bool at_rest = are_others_inert(ball);
    const std::optional<Reach<D>> reach = at_rest ? Reach<D>{} : reach_of_others(ball);
    if (!reach) return std::nullopt;

    Engine alone = with_only(ball);
    const auto keeps_out = [&] {
        return alone.is_on_its_own(0) && alone.timeline_.size() == timeline_.size() &&
               alone.epoch_work_ + 1 < epoch_length(1) &&
               (alone.state_.clock.now < least_epoch_ ||
                (at_rest && epoch_work_ + alone.epoch_work_ < epoch_length(size())));
    };
    std::vector<Leg<D>> legs = alone.trace(
        0, options, [&](double end) { return keeps_out() ? std::optional(end) : std::nullopt; });
    if (!keeps_out()) return std::nullopt;

    const Route<D> route(legs, motions.paths[ball].radius);
    for (Index other = 0; other < size(); ++other) {
        if (other == ball || !motions.exists(other) || motions.trait(other).pocketed) continue;
        const double mass = state_.bodies[other].mass;
        const double radius = motions.paths[other].radius;
        // So fast a ball could end the epoch by itself.
        const bool too_fast =
            reach->speed(mass, legs.back().time - time_) * alone.state_.clock.now >
            tolerance::longest_clock_travel * radius;
        const auto distance = [&](double time) { return reach->distance(mass, time); };
        if (too_fast || !route.clears(position(other), radius, distance)) return std::nullopt;
    }
    return legs;
}

} // namespace carom::detail
