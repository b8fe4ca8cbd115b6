// The edits of `Engine`. Only engine.cpp includes this.
#pragma once

#include "contact/scales.hpp"
#include "engine/engine.hpp"

namespace carom::detail {

template <int D> void Engine<D>::begin_edit() {
    if (collider_.is_in_cascade()) collider_.finish_cascade(state_);
}

template <int D> Index Engine<D>::add_ball(const BallDef<D>& ball) {
    begin_edit();
    if (ball_count() == 1 && has_ball_too_many_laps_away()) start_epoch();
    Index slot = size();
    if (free_balls_.empty()) {
        state_.motions.paths.emplace_back();
        state_.bodies.emplace_back();
        state_.spins.emplace_back();
        if (state_.motions.wells.exist()) state_.motions.wells.make_room(size());
        plan_draw();
    } else {
        slot = free_balls_.back();
        free_balls_.pop_back();
    }
    state_.journal.balls.issue(slot);
    set_source(slot, no_index);
    place(slot, ball);
    return slot;
}

template <int D> bool Engine<D>::keeps_place(Index ball, const BallDef<D>& definition) const {
    const BallDef<D> old = this->ball(ball);
    return definition.position == old.position && definition.radius == old.radius &&
           definition.growth == old.growth && definition.final_radius == old.final_radius &&
           definition.group == old.group && definition.mask == old.mask && !definition.pocketed &&
           !old.pocketed;
}

template <int D> void Engine<D>::set_ball(Index ball, const BallDef<D>& definition) {
    begin_edit();
    Motions<D>& motions = state_.motions;
    const bool has_ties =
        motions.is_general() && (!motions.partners[ball].empty() || motions.flags[ball].passing);
    if (!has_ties || !keeps_place(ball, definition)) {
        if (definition.position == position(ball)) return move_ball(ball, definition);
        take_out(ball);
        return place(ball, definition);
    }
    interrupt(ball, definition.velocity);
    Body& body = state_.bodies[ball];
    body.mass = definition.mass;
    body.inertia = definition.inertia;
    body.material = Material::of(definition);
    Trait trait = Trait::of(definition, motions.trait(ball).growth);
    trait.forced = motions.trait(ball).forced;
    trait.jointed = motions.trait(ball).jointed;
    Drive<D> drive = Drive<D>::of(definition);
    drive.steering = state_.drive(ball).steering;
    if (trait != motions.trait(ball) || drive != state_.drive(ball)) {
        change_forces(ball, [&] {
            motions.traits.resize(size());
            motions.traits[ball] = trait;
            state_.set_drive(ball, drive);
        });
    }
    state_.set_spin(ball, definition.angular_velocity);
    state_.set_orientation(ball, normalised(definition.orientation));
    set_user(ball, definition.user);
    resume(ball);
}

template <int D> void Engine<D>::set_velocity(Index ball, Vec<D> velocity) {
    begin_edit();
    interrupt(ball, velocity);
    resume(ball);
}

template <int D> void Engine<D>::set_velocities(Index ball, Vec<D> velocity, Vec3 spin) {
    begin_edit();
    interrupt(ball, velocity);
    state_.set_spin(ball, spin);
    resume(ball);
}

template <int D> void Engine<D>::interrupt(Index ball, Vec<D> velocity) {
    keep_clock_fine(velocity, state_.motions.paths[ball].radius);
    contacts_.wake(state_, ball);
    jolt_joints(ball);
    ticker_.forget(ball);
    state_.anchor(ball);
    state_.motions.paths[ball].velocity = velocity;
    state_.bodies[ball].run = {};
}

template <int D> void Engine<D>::resume(Index ball) {
    contacts_.check_tick(state_, ball);
    state_.lift_off(ball);
    state_.repredict(ball);
    contacts_.predict_disturbed(state_);
}

template <int D> void Engine<D>::remove_ball(Index ball) {
    begin_edit();
    while (!state_.motions.joints.of(ball).empty()) remove_joint(state_.motions.joints.of(ball)[0]);
    take_out(ball);
    state_.motions.sensors.forget_ball(ball);
    if (ball < state_.drives.size()) state_.drives[ball] = {};
    if (!state_.motions.traits.empty()) state_.motions.traits[ball] = {};
    state_.journal.balls.retire(ball);
    free_balls_.push_back(ball);
}

template <int D> void Engine<D>::set_user(Index ball, std::uint64_t user) {
    if (user != 0 && ball >= users_.size()) users_.resize(ball + 1);
    if (ball < users_.size()) users_[ball] = user;
}

template <int D> void Engine<D>::set_source(Index ball, Index source) {
    if (source != no_index && ball >= poured_by_.size()) poured_by_.resize(ball + 1, no_index);
    if (ball < poured_by_.size()) poured_by_[ball] = source;
}

template <int D> void Engine<D>::set_winding(Index ball, Vec<D> winding) {
    if (winding != Vec<D>{} && ball >= windings_.size()) windings_.resize(size());
    if (ball < windings_.size()) windings_[ball] = winding;
}

template <int D> void Engine<D>::move_ball(Index ball, const BallDef<D>& definition) {
    const bool has_laps = state_.motions.space.has_period;
    const Vec<D> before = position(ball);
    const Vec<D> unwrapped = unwrapped_position(ball);
    take_out(ball);
    place(ball, definition);
    const Vec<D> after = position(ball);
    if (has_laps)
        set_winding(ball, unwrapped +
                              state_.motions.space.nearest(after - before, state_.clock.now) -
                              after);
}

// A pair at the very edge is on the side that it is heading for, as after its event there. One that
// rests there may have sunk in a little, and is on the side that holds it.
template <int D> void Engine<D>::enter_wells(Index ball) {
    Motions<D>& motions = state_.motions;
    const double now = state_.clock.now;
    std::vector<Index> near;
    state_.scheduler.collect_around(motions, now, ball, motions.reach(ball), near);
    for (const Index other : near) {
        if (other == ball || !motions.may_meet(ball, other)) continue;
        const Touch<D> touch = motions.touch(ball, other, now);
        const double cores = motions.paths[ball].radius + motions.paths[other].radius;
        const double beyond = touch.gap - cores * (motions.wells.range() - 1);
        const bool rests =
            std::abs(beyond) <
                std::min(tolerance::sleep_depth * motions.pair_radius(ball, other), touch.gap) &&
            (state_.restitution_of(ball, other) < 1 || state_.weight_of(ball) > 0) &&
            is_settled(state_, ball, other, touch);
        const bool inside = rests ? motions.wells.depth() > 0
                            : std::abs(beyond) > tolerance::touch_gap * cores
                                ? beyond < 0
                                : motions.closing_speed(ball, other, touch.normal, now) > 0;
        if (inside && !motions.wells.holds(ball, other)) motions.wells.enter(ball, other);
    }
    state_.scheduler.predict(motions, ball, now);
}

template <int D> void Engine<D>::place(Index ball, const BallDef<D>& definition) {
    Motions<D>& motions = state_.motions;
    keep_clock_fine(definition.velocity, definition.radius);
    const double now = state_.clock.now;
    const Trait trait = Trait::of(definition, Growth::of(definition, motions.space, now));
    const bool grows = trait.growth.rate != 0;
    const bool spins_on = state_.rules.full_spin && definition.angular_velocity != Vec3{};
    const bool asleep =
        trait.pocketed || (definition.asleep && state_.rest.sleep && !grows && !spins_on);
    if (motions.is_general() || asleep || !plain_settings_ || grows || !is_plain(definition))
        state_.make_general();
    if (!motions.traits.empty() || trait != Trait{}) {
        motions.traits.resize(size());
        motions.traits[ball] = trait;
    }

    Path<D>& path = motions.paths[ball];
    path = {motions.space.inside(definition.position, now), definition.velocity, now,
            grows ? trait.growth.largest_radius() : definition.radius};
    if (motions.space.shears() && !asleep)
        path.velocity += motions.space.drift_of(motions.space.shift_beyond(definition.position));
    set_winding(ball, definition.position - path.position);
    state_.bodies[ball] = {.mass = definition.mass,
                           .inertia = definition.inertia,
                           .material = Material::of(definition),
                           .regime = asleep ? Regime::asleep : state_.free_regime};
    state_.spins[ball] = definition.angular_velocity;
    if (ball < state_.attitudes.size() || state_.rules.full_spin ||
        definition.angular_velocity != Vec3{} || definition.orientation != Quaternion{})
        state_.set_orientation(ball, normalised(definition.orientation));
    enter_zones(ball);
    if (!is_plain(definition) || state_.is_all_forced || !motions.traits.empty() ||
        ball < state_.drives.size() || !motions.sensors.forces.empty()) {
        Drive<D> drive = Drive<D>::of(definition);
        drive.steering = state_.drive(ball).steering;
        state_.set_drive(ball, drive);
    }
    set_user(ball, definition.user);
    if (asleep && !trait.pocketed) contacts_.note_added_asleep();
    if (!trait.pocketed) new_balls_.push_back(ball);
    state_.start_leg(ball);
    state_.scheduler.add(motions, ball, now);
    if (motions.wells.exist()) enter_wells(ball);
}

template <int D> void Engine<D>::take_out(Index ball) {
    Motions<D>& motions = state_.motions;
    contacts_.wake(state_, ball);
    jolt_joints(ball);
    contacts_.let_go(state_, ball);
    if (ball < state_.curves.size()) state_.curves[ball] = {};
    for (auto* passages : {&motions.passages, &motions.passages_from_within})
        passages->erase(passages->lower_bound({ball, 0}), passages->lower_bound({ball + 1, 0}));
    if (motions.is_general()) motions.flags[ball] = {};
    ticker_.forget(ball);
    motions.wells.leave_all(ball);
    state_.scheduler.remove(ball);
    motions.paths[ball] = {};
    state_.bodies[ball] = {};
}

// A sensor must change no bit, so its edits leave a cascade alone.

template <int D> Index Engine<D>::add_obstacle(const ObstacleDef<D>& obstacle) {
    if (!only_senses(obstacle)) begin_edit();
    const auto add = [&] { return obstacles_.add(state_, contacts_, obstacle); };
    return obstacle.zone ? edit_zone(no_index, add) : add();
}

template <int D> void Engine<D>::set_obstacle(Index obstacle, const ObstacleDef<D>& definition) {
    const ObstacleDef<D>& old = obstacles_.as_placed(obstacle);
    if (!only_senses(old) || !only_senses(definition)) begin_edit();
    const auto set = [&] {
        obstacles_.set(state_, contacts_, obstacle, definition);
        return obstacle;
    };
    old.zone || definition.zone ? edit_zone(obstacle, set) : set();
}

template <int D> void Engine<D>::set_motion(Index obstacle, const Motion<D>& motion) {
    if (!only_senses(obstacles_.as_placed(obstacle))) begin_edit();
    obstacles_.set_motion(state_, contacts_, obstacle, motion);
}

template <int D> void Engine<D>::remove_obstacle(Index obstacle) {
    if (!only_senses(obstacles_.as_placed(obstacle))) begin_edit();
    const auto remove = [&] {
        obstacles_.remove(state_, contacts_, obstacle);
        return obstacle;
    };
    obstacles_.as_placed(obstacle).zone ? edit_zone(obstacle, remove) : remove();
}

template <int D> void Engine<D>::wake_all() {
    if (state_.cloth || !state_.motions.is_general()) return;
    for (Index ball = 0; ball < size(); ++ball) {
        if (state_.bodies[ball].regime != Regime::asleep || !state_.stands_alone(ball))
            contacts_.wake(state_, ball, never);
    }
}

// For paths that are all anchored at the present.
template <int D> void Engine<D>::renew_paths() {
    contacts_.check_ticks(state_);
    for (Index ball = 0; ball < size(); ++ball) {
        if (!state_.motions.exists(ball)) continue;
        if (ball < state_.curves.size()) state_.anchor(ball);
        state_.start_leg(ball);
    }
    state_.scheduler.invalidate();
}

template <int D> void Engine<D>::set_materials(double restitution, double friction) {
    begin_edit();
    if (friction < state_.friction) wake_all();
    for (Index ball = 0; ball < size() && friction > state_.friction; ++ball)
        contacts_.end_coasting(state_, ball);
    state_.restitution = restitution;
    state_.friction = friction;
}

template <int D> void Engine<D>::set_rest(const RestDef& rest) {
    begin_edit();
    for (Index ball = 0; ball < size(); ++ball) contacts_.end_coasting(state_, ball);
    start_epoch();
    state_.rest = rest;
    for (Index ball = 0; ball < size() && !rest.sleep; ++ball) contacts_.wake(state_, ball, never);
    renew_paths();
}

} // namespace carom::detail
