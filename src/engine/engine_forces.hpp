// How `Engine` changes the forces on balls: by edits, and at the edges of zones. Only engine.cpp
// includes this.
#pragma once

#include "engine/engine.hpp"

namespace carom::detail {

template <int D> bool is_within(const WorldState<D>& state, Index ball, Index zone) {
    const double now = state.clock.now;
    return state.motions.may_meet(ball, zone) &&
           state.motions.sensors.zones.touch(zone, state.motions.position(ball, now), 0, now).gap <
               0;
}

template <int D>
void Engine<D>::change_forces(Index ball, const std::function<void()>& change,
                              std::optional<Vec<D>> pull_before) {
    contacts_.wake(state_, ball);
    state_.anchor(ball);
    if (ball < state_.attitudes.size()) state_.turn_to_now(ball);
    const Vec<D> before = pull_before ? *pull_before : state_.steady_pull(ball);
    const auto steering = state_.drive(ball).steering;
    change();
    state_.mark(ball);
    // At an edge that it all but stands on, a ball would be sent to and fro between two ticks. A
    // new steering mostly takes over from one that has just run out, and the next tick sees to it.
    const Vec<D> gained = state_.steady_pull(ball) - before;
    const Path<D>& path = state_.motions.paths[ball];
    if (squared(path.velocity) > length(gained) * tolerance::afloat * path.radius &&
        state_.drive(ball).steering == steering)
        state_.change_trend(ball, gained);
    if (state_.motions.is_general()) contacts_.check_tick(state_, ball);
    state_.repredict(ball);
    contacts_.predict_disturbed(state_);
    contacts_.check_mechanism(state_, ball);
}

template <int D> void Engine<D>::change_all_forces(const std::function<void()>& change) {
    std::vector<Vec<D>> before(state_.trends.size());
    for (Index ball = 0; ball < before.size(); ++ball) before[ball] = state_.steady_pull(ball);
    change();
    for (Index ball = 0; ball < size() && state_.is_all_forced; ++ball) {
        if (state_.motions.exists(ball)) state_.mark(ball);
    }
    for (Index ball = 0; ball < before.size(); ++ball)
        state_.change_trend(ball, state_.steady_pull(ball) - before[ball]);
    wake_all();
    renew_paths();
}

template <int D> void Engine<D>::set_gravity(Vec<D> gravity) {
    begin_edit();
    start_epoch();
    if (gravity == state_.motions.gravity) return;
    for (Index slot = 0; slot < state_.mounts.size(); ++slot) {
        if (state_.mounts[slot].law.gravity_scale != 0) state_.interrupt_mount(slot);
    }
    change_all_forces([&] { state_.motions.gravity = gravity; });
}

template <int D> void Engine<D>::set_wind(Vec<D> wind) {
    begin_edit();
    start_epoch();
    plain_settings_ = false;
    state_.make_general();
    if (!state_.may_force()) return void(state_.ambient.wind = wind);
    change_all_forces([&] { state_.ambient.wind = wind; });
}

template <int D> void Engine<D>::set_attractors(const std::vector<Attractor<D>>& attractors) {
    begin_edit();
    for (Index ball = 0; ball < size(); ++ball) contacts_.end_coasting(state_, ball);
    start_epoch();
    plain_settings_ = false;
    state_.make_general();
    change_all_forces([&] {
        state_.ambient.attractors = attractors;
        state_.is_all_forced = state_.ambient.acts();
    });
}

template <int D> void Engine<D>::set_drive(Index ball, const Drive<D>& drive) {
    if (drive == state_.drive(ball)) return;
    begin_edit();
    keep_clock_fine(velocity(ball), state_.motions.paths[ball].radius);
    ticker_.forget(ball);
    change_forces(ball, [&] { state_.set_drive(ball, drive); });
}

template <int D> void Engine<D>::steer(Index ball, const std::optional<Steering<D>>& steering) {
    if (steering == this->steering(ball)) return;
    begin_edit();
    keep_clock_fine(velocity(ball), state_.motions.paths[ball].radius);
    ticker_.forget(ball);
    change_forces(ball, [&] {
        Drive<D> drive = state_.drive(ball);
        drive.steering.reset();
        if (steering) drive.steering = {*steering, state_.clock.now};
        state_.set_drive(ball, drive);
        // The cloth would drive it off by the spin that it had when it was picked up.
        if (state_.cloth && steering) state_.set_spin(ball, {});
    });
}

template <int D> void Engine<D>::change_side(Index ball, Index zone) {
    Sensors<D>& sensors = state_.motions.sensors;
    sensors.cross(ball, zone, state_.clock.now);
    if (obstacles_.as_placed(sensors.zones[zone].owner).sensor)
        state_.report(sensors.holds(zone, ball) ? EventType::sensor_enter : EventType::sensor_exit,
                      ball, zone);
}

template <int D> void Engine<D>::cross_zone(Index ball, Index zone) {
    Motions<D>& motions = state_.motions;
    ++epoch_work_;
    change_forces(ball, [&] {
        const Index afloat_on = motions.trait(ball).afloat_on;
        if (afloat_on != zone || motions.sensors.holds(zone, ball) != is_within(state_, ball, zone))
            change_side(ball, zone);
        state_.mark(ball);
        if (afloat_on == zone) motions.traits[ball].afloat_on = no_index;
        if (afloat_on == no_index && state_.floats_on(ball, zone))
            motions.traits[ball].afloat_on = zone;
    });
    lap_limit_.note(state_, ball);
}

template <int D> void Engine<D>::enter_zones(Index ball) {
    const Sensors<D>& sensors = state_.motions.sensors;
    if (sensors.forces.empty()) return;
    std::vector<Index> near(sensors.around(ball).begin(), sensors.around(ball).end());
    sensors.zones.for_each_near(bounds_of(position(ball), 0),
                                [&](Index zone) { near.push_back(zone); });
    std::sort(near.begin(), near.end());
    for (const Index zone : near) {
        if (sensors.zones[zone].has_forces &&
            sensors.holds(zone, ball) != is_within(state_, ball, zone))
            change_side(ball, zone);
    }
}

template <int D> Index Engine<D>::edit_zone(Index obstacle, const std::function<Index()>& edit) {
    Motions<D>& motions = state_.motions;
    const Sensors<D>& sensors = motions.sensors;
    // Set for the balls that are in it.
    std::vector<std::optional<Vec<D>>> pulls(size());
    if (obstacle != no_index && obstacles_.as_placed(obstacle).zone) {
        const Index zone = sensors.zones.pieces_of(obstacle)[0];
        for (Index ball = 0; ball < size(); ++ball) {
            const bool floats = motions.trait(ball).afloat_on == zone;
            if (!floats && !sensors.holds(zone, ball)) continue;
            contacts_.wake(state_, ball);
            pulls[ball] = state_.steady_pull(ball);
            if (floats) motions.traits[ball].afloat_on = no_index;
        }
    }
    obstacle = edit();
    const Index zone =
        obstacles_.as_placed(obstacle).zone ? sensors.zones.pieces_of(obstacle)[0] : no_index;
    for (Index ball = 0; ball < size(); ++ball) {
        const bool crosses = zone != no_index && motions.exists(ball) &&
                             sensors.holds(zone, ball) != is_within(state_, ball, zone);
        if (!crosses && !pulls[ball]) continue;
        const auto cross = [&] {
            if (crosses) change_side(ball, zone);
        };
        change_forces(ball, cross, pulls[ball]);
    }
    return obstacle;
}

} // namespace carom::detail
