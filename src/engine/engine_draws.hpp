// What `Engine` does by chance: sources and the thermostat. Only engine.cpp includes this.
#pragma once

#include "engine/engine.hpp"
#include "engine/eviction.hpp"
#include "models/heat.hpp"

namespace carom::detail {

template <int D> void Engine<D>::set_sources(const std::vector<Source<D>>& sources) {
    sources_.set(sources, time_, state_.clock);
}

template <int D> void Engine<D>::handle(due::Pour /*pour*/) {
    const Index index = sources_.next();
    const Source<D>& source = sources_.given()[index];
    Draws draws(state_.seed, Draws::Purpose::source, {sources_.turn(), static_cast<double>(index)});
    BallDef<D> copy = source.ball;
    std::vector<Index> near;
    bool has_room = false;
    for (int tries = 0; tries < tolerance::pour_tries && !has_room && ball_count() < max_balls;
         ++tries) {
        for (int axis = 0; axis < D; ++axis)
            copy.position[axis] =
                source.min[axis] + (source.max[axis] - source.min[axis]) * draws.uniform();
        has_room = room_at(state_, {copy.position, copy.radius, CollisionFilter::of(copy)}, near) ==
                   Room::free;
    }
    // Nothing gets out of the way sooner.
    const Forcing forcing{.radius = copy.radius,
                          .weight = length(state_.motions.gravity),
                          .pace = length(copy.velocity)};
    sources_.end_turn(has_room, has_room ? 0 : natural_scale(state_, forcing).tick, state_.clock);
    if (!has_room) return;

    const Index ball = add_ball(copy);
    // It lies in nothing, and must not be looked at again when some frame begins.
    new_balls_.pop_back();
    set_source(ball, index);
    ++epoch_work_;
    ++state_.journal.turnover.poured;
    state_.report(EventType::pour, ball);
    lap_limit_.note(state_, ball);
}

template <int D> void Engine<D>::set_thermostat(const std::optional<Thermostat>& thermostat) {
    const auto rate_of = [](const std::optional<Thermostat>& one) { return one ? one->rate : 0; };
    if (rate_of(std::exchange(thermostat_, thermostat)) != rate_of(thermostat)) plan_draw();
}

// The draws of all slots together are one Poisson process. It has no memory, so it may be planned
// anew at any time.
template <int D> void Engine<D>::plan_draw() {
    const Clock& clock = state_.clock;
    const double rate = thermostat_ ? thermostat_->rate * size() : 0;
    next_draw_ = never;
    if (rate == 0) return;
    Draws draws(state_.seed, Draws::Purpose::waiting, {clock.origin, clock.now});
    next_draw_ = std::max(clock.now + draws.exponential() / rate, stepped(clock.now, 1));
}

template <int D> void Engine<D>::handle(due::Draw /*draw*/) {
    const Motions<D>& motions = state_.motions;
    Draws draws(state_.seed, Draws::Purpose::thermostat, {state_.clock.origin, state_.clock.now});
    const Index ball = std::min(static_cast<Index>(draws.uniform() * size()), size() - 1);
    plan_draw();
    ++epoch_work_;
    if (!motions.exists(ball) || motions.trait(ball).pocketed) return;
    const double spread = thermal_speed(thermostat_->temperature, state_.bodies[ball].mass);
    set_velocity(ball, motions.space.flow_at(position(ball)) + draws.normal<D>() * spread);
    lap_limit_.note(state_, ball);
}

} // namespace carom::detail
