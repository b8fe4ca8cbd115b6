// How `Engine` foresees the path of a ball. Only engine.cpp includes this.
#pragma once

#include "engine/engine.hpp"

namespace carom::detail {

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

} // namespace carom::detail
