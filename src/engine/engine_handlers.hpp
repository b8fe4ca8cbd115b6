// What `Engine` does at each kind of event, with the clock at its time. Only engine.cpp includes
// this.
#pragma once

#include "engine/crush.hpp"
#include "engine/engine.hpp"
#include "engine/eviction.hpp"
#include "engine/sensing.hpp"

namespace carom::detail {

template <int D> void Engine<D>::handle(due::GravityChange /*change*/) {
    set_gravity(timeline_.back().gravity);
    timeline_.pop_back();
    lap_limit_.note_all(state_);
}

template <int D> inline void Engine<D>::handle(due::Collision collision) {
    ++epoch_work_;
    const auto [time, ball, partner] = collision.hit;
    if (is_at_well_edge(state_.motions, collision.hit)) {
        collider_.cross_well(state_, contacts_, collision.hit);
    } else if (has_mechanisms() && (is_linked(state_.motions, ball) ||
                                    is_linked(state_.motions, partner))) [[unlikely]] {
        collider_.collide_linked(state_, contacts_, collision.hit, [this] { follow_mounts(); });
    } else {
        collider_.collide(state_, contacts_, collision.hit);
    }
    if (collider_.is_in_cascade()) handle(due::ImpactRound{});
    if (const Index group = collider_.take_storm(); group != no_index)
        after_solve(ticker_.solve_storm(state_, contacts_, group));
    lap_limit_.note(state_, collision.hit.ball);
    lap_limit_.note(state_, collision.hit.partner);
}

template <int D> void Engine<D>::handle(due::ImpactRound /*round*/) {
    collider_.step_cascade(state_, contacts_);
}

template <int D> void Engine<D>::handle(due::LegEnd end) {
    const Index ball = end.ball;
    Motions<D>& motions = state_.motions;
    const double now = state_.clock.now;
    ++epoch_work_;
    if (motions.space.shears() && state_.lap_end(ball, motions.acceleration(ball)) <= now)
        return bring_round(ball);
    if (state_.is_coasting(ball)) return contacts_.coast_on(state_, ball);
    if (motions.trait(ball).growth.end() > now && state_.begin_second_leg(ball))
        return state_.scheduler.predict(motions, ball, now);
    state_.anchor_at_leg_end(ball);
    if (motions.trait(ball).growth.end() > now) return state_.repredict(ball);

    Growth& growth = motions.traits[ball].growth;
    growth.radius = growth.radius_at_end();
    growth.time = now;
    if (growth.radius == growth.final_radius)
        motions.flags[ball].grown = std::exchange(growth.rate, 0) > 0;
    motions.paths[ball].radius = growth.largest_radius();
    state_.start_leg(ball);
    state_.scheduler.remove(ball);
    state_.scheduler.add(motions, ball, now);
}

template <int D> void Engine<D>::bring_round(Index ball) {
    const Space<D>& space = state_.motions.space;
    Path<D>& path = state_.motions.paths[ball];
    state_.anchor(ball);
    const Vec<D> shift =
        space.shift_of_laps(2 * path.position.y > space.min.y + space.max.y ? 1 : -1);
    wind_back(ball, space.shown(path.position - space.slid(shift, path.time)));
    path.velocity += space.drift_of(shift);
    state_.start_leg(ball);
    state_.scheduler.remove(ball);
    state_.scheduler.add(state_.motions, ball, path.time);
}

template <int D> void Engine<D>::handle(due::ZoneCrossing crossing) {
    const auto [index, zone] = crossing;
    const Surfaces<D>& zones = state_.motions.sensors.zones;
    if (zones[zone].has_forces) return cross_zone(index, zone);
    if (!zones[zone].is_pocket) return cross_sensor(state_, index, zone);
    if (is_captured(state_, index, zone)) return drop_into_pocket(index, zone);
    ++epoch_work_;
    contacts_.end_coasting(state_, index);
    state_.anchor(index);
    state_.motions.sensors.cross(index, zone, state_.clock.now);
    state_.repredict(index);
}

template <int D> void Engine<D>::drop_into_pocket(Index ball, Index pocket) {
    const Surfaces<D>& zones = state_.motions.sensors.zones;
    state_.report(EventType::pocket, ball, pocket);
    if (obstacles_.as_placed(zones[pocket].owner).removes) {
        const BallId id = journal().balls.of(ball);
        remove_ball(ball);
        ++state_.journal.turnover.removed;
        return state_.journal.note_departure(id);
    }
    BallDef<D> pocketed = this->ball(ball);
    pocketed.position = zones.posed(pocket, state_.clock.now).origin;
    pocketed.velocity = {};
    pocketed.angular_velocity = {};
    pocketed.growth = 0;
    pocketed.pocketed = true;
    move_ball(ball, pocketed);
}

template <int D> void Engine<D>::handle(due::ObstacleUpdate /*update*/) {
    obstacles_.change_next(state_, contacts_);
}

template <int D> void Engine<D>::handle(due::PassageReview /*review*/) { review_passages(state_); }

template <int D> void Engine<D>::handle(due::Tick /*tick*/) {
    const double length = contacts_.groups()[contacts_.groups().due()].tick;
    const std::size_t balls = ticker_.tick(state_, contacts_);
    epoch_work_ += balls;
    put_off_epoch(length);
    after_solve(balls);
    if (state_.clock.now > tolerance::longest_clock_ticks * length) start_epoch();
}

template <int D> void Engine<D>::after_solve(std::size_t balls) {
    work_ += balls;
    for (const Crush& crush : ticker_.crushed()) {
        if (!evict(crush)) release(state_, contacts_, crush);
    }
}

template <int D> bool Engine<D>::evict(const Crush& crush) {
    const Motions<D>& motions = state_.motions;
    if (crush.swells || !motions.in_contact(crush.ball, crush.partner) ||
        !bounds_area(motions.surfaces[crush.partner]) || motions.surfaces.advances(crush.partner))
        return false;
    const std::optional<Vec<D>> free_place = nearest_free_place(state_, crush.ball);
    if (!free_place) return false;
    state_.report(EventType::jam, crush.ball, crush.partner);
    BallDef<D> moved = ball(crush.ball);
    moved.position = *free_place;
    move_ball(crush.ball, moved);
    new_balls_.pop_back();
    return true;
}

template <int D> bool Engine<D>::run_gas(double limit, std::uint64_t most) {
    if (!is_plain_impact(state_.restitution, state_.friction) || state_.is_all_forced ||
        state_.has_falloff || !state_.motions.has_usual_pairs())
        return false;
    // Recorded events wait in the journal meanwhile.
    constexpr std::uint64_t most_waiting = 1024;
    if (includes(journal().wanted, EventType::hit)) most = std::min(most, most_waiting);
    const GasProgress progress =
        gas_runner_.run(state_, limit, std::min(most, epoch_length(size()) - epoch_work_));
    epoch_work_ += progress.collisions;
    collider_.add_stalls(progress.stalls);
    return progress.collisions > 0;
}

} // namespace carom::detail
