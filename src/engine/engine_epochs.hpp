// How `Engine` keeps the digits of its clock. Only engine.cpp includes this.
#pragma once

#include "engine/engine.hpp"

namespace carom::detail {

template <int D> inline void Engine<D>::start_epoch_if_due() {
    if (epoch_work_ < epoch_length(size()) || collider_.is_in_cascade()) return;
    if (state_.clock.now >= least_epoch_) return start_epoch();
    epoch_work_ = 0;
}

// A pile does an epoch's work within a second, long before its clock has lost any digit that
// matters. Knowing that no epoch will end lets a preview leave the pile out.
template <int D> void Engine<D>::put_off_epoch(double tick) {
    if (least_epoch_ > 0) return;
    least_epoch_ = tolerance::least_epoch_ticks * tick;
    for (Index ball = 0; ball < size(); ++ball) {
        const double radius = state_.motions.paths[ball].radius;
        const double speed = length(velocity(ball)) + std::sqrt(state_.weight_of(ball) * radius);
        if (radius > 0 && speed > 0)
            least_epoch_ = std::min(least_epoch_, tolerance::least_epoch_travel * radius / speed);
    }
}

template <int D> inline double Engine<D>::deadline_of(double time) {
    const Clock& clock = state_.clock;
    if (deadline_.time != time || deadline_.origin != clock.origin)
        deadline_ = {time, clock.origin, clock.last_reading(time)};
    return std::max(deadline_.local, clock.now);
}

// A new plan would start from a velocity that is a little off.
template <int D> bool Engine<D>::keeps_curve(Index ball) const {
    return ball < state_.curves.size() && state_.curves[ball].is_pair();
}

template <int D> void Engine<D>::wind_back(Index ball, Vec<D> inside) {
    const Vec<D> way = std::exchange(state_.motions.paths[ball].position, inside) - inside;
    wound_mass_ += way * (state_.bodies[ball].mass * state_.motions.trait(ball).gravity_scale);
    set_winding(ball, ball < windings_.size() ? windings_[ball] + way : way);
}

// Anchors every path at the present, inside the box, and restarts the local clock.
template <int D> void Engine<D>::start_epoch() {
    Motions<D>& motions = state_.motions;
    const double before = state_.clock.now;
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball)) continue;
        if (ball < state_.attitudes.size()) state_.turn_to_now(ball);
        keeps_curve(ball) ? motions.anchor(ball, before) : state_.anchor(ball);
    }
    state_.clock.rebase();
    const double now = state_.clock.now;
    contacts_.groups().shift_clock(now - before);
    state_.next_review += now - before;
    next_draw_ += now - before;
    sources_.find_next(state_.clock);
    motions.space.start_clock(state_.clock.origin);
    for (Attitude& attitude : state_.attitudes) attitude.time = now;
    for (Step& step : state_.steps) {
        step.lead += now - before;
        step.end += now - before;
        step.pressed_since += now - before;
    }
    for (Drive<D>& drive : state_.drives) {
        if (drive.steering) drive.steering->since += now - before;
    }
    for (Index slot = 0; slot < state_.mounts.size(); ++slot) {
        state_.mounts[slot].shift_clock(now - before);
        state_.changed_mounts.push_back(slot);
    }
    motions.surfaces.shift_clock(now - before);
    motions.sensors.shift_clock(now - before);
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball)) continue;
        Body& body = state_.bodies[ball];
        Path<D>& path = motions.paths[ball];

        wind_back(ball, motions.space.wrapped(path.position));
        path.time = now;
        body.last_bounce += now - before;
        if (!motions.traits.empty()) motions.traits[ball].growth.time += now - before;
    }
    // Only now, since the leg of a ball may depend on where the ends of its joints are.
    for (Index ball = 0; ball < size(); ++ball) {
        if (!keeps_curve(ball)) {
            if (motions.exists(ball)) state_.start_leg(ball);
            continue;
        }
        Curve<D>& curve = state_.curves[ball];
        curve.start += now - before;
        curve.end += now - before;
        state_.set_leg(ball, motions.acceleration(ball), std::max(curve.leg_end(), now));
    }
    obstacles_.shift_clock(motions, now - before);
    epoch_work_ = 0;
    least_epoch_ = 0;
    state_.scheduler.invalidate();
}

template <int D> void Engine<D>::keep_clock_fine(Vec<D> velocity, double radius) {
    const double speed = length(velocity) + std::sqrt(length(state_.motions.gravity) * radius);
    if (state_.clock.now * speed <= tolerance::longest_clock_travel * radius) return;
    Clock moved = state_.clock;
    moved.rebase();
    if (moved.origin != state_.clock.origin) start_epoch();
}

template <int D> bool Engine<D>::has_ball_too_many_laps_away() const {
    const Motions<D>& motions = state_.motions;
    for (Index ball = 0; ball < size() && motions.space.has_period; ++ball) {
        if (!motions.exists(ball)) continue;
        const Vec<D> offset = motions.position(ball, state_.clock.now) - position(ball);
        if (length(scale(offset, motions.space.inverse_period)) > tolerance::most_laps) return true;
    }
    return false;
}

} // namespace carom::detail
