// The edits of `Engine`. Only engine.cpp includes this.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

template <int D> Index Engine<D>::add_ball(const BallDef<D>& ball) {
    Index slot = size();
    if (free_balls_.empty()) {
        matter_.motions.paths.emplace_back();
        matter_.bodies.emplace_back();
        matter_.spins.emplace_back();
    } else {
        slot = free_balls_.back();
        free_balls_.pop_back();
    }
    place(slot, ball);
    return slot;
}

template <int D> void Engine<D>::set_ball(Index ball, const BallDef<D>& definition) {
    take_out(ball);
    place(ball, definition);
}

template <int D> void Engine<D>::remove_ball(Index ball) {
    take_out(ball);
    free_balls_.push_back(ball);
}

template <int D> void Engine<D>::place(Index ball, const BallDef<D>& definition) {
    Motions<D>& motions = matter_.motions;
    const bool asleep = definition.asleep && matter_.may_sleep;
    if (motions.is_mixed() || asleep || motions.deceleration > 0) matter_.mix();

    const double speed =
        length(definition.velocity) + std::sqrt(length(motions.gravity) * definition.radius);
    if (matter_.clock.now * speed > tolerance::longest_clock_travel * definition.radius) {
        Clock moved = matter_.clock;
        moved.rebase();
        if (moved.origin != matter_.clock.origin) start_epoch();
    }

    motions.paths[ball] = {motions.space.wrapped(definition.position), definition.velocity,
                           matter_.clock.now, definition.radius};
    matter_.bodies[ball] = {.mass = definition.mass,
                            .inertia = definition.inertia,
                            .material = Material::of(definition),
                            .phase = asleep ? Phase::asleep : Phase::free};
    matter_.spins[ball] = definition.angular_velocity;
    if (motions.is_mixed()) motions.nudged[ball] = 0;
    if (asleep) contacts_.note_stranger();
    matter_.drive(ball);
    matter_.scheduler.add(motions, ball, matter_.clock.now);
    rest_is_derived_ = rest_is_fixed_;
}

template <int D> void Engine<D>::take_out(Index ball) {
    Motions<D>& motions = matter_.motions;
    contacts_.wake(matter_, ball);
    if (motions.is_mixed() && !motions.latches[ball].empty()) {
        contacts_.unlatch_if(matter_, [ball](const Contact<D>& contact) {
            return contact.ball == ball || contact.partner == ball;
        });
    }
    ticker_.forget(ball);
    matter_.scheduler.remove(ball);
    motions.paths[ball] = {};
    matter_.bodies[ball] = {};
    rest_is_derived_ = rest_is_fixed_;
}

template <int D> Index Engine<D>::add_obstacle(const ObstacleDef<D>& obstacle) {
    const auto slot = static_cast<Index>(
        std::find(obstacles_.begin(), obstacles_.end(), std::nullopt) - obstacles_.begin());
    if (slot == obstacles_.size()) obstacles_.emplace_back();
    obstacles_[slot] = obstacle;
    // New anchors keep a path from meeting the obstacle in the past.
    start_epoch();
    matter_.motions.surfaces.add(obstacle, slot);
    matter_.motions.surfaces.index_pieces();
    wake_touching(slot);
    return slot;
}

template <int D> void Engine<D>::remove_obstacle(Index obstacle) {
    Surfaces<D>& surfaces = matter_.motions.surfaces;
    wake_touching(obstacle);
    contacts_.unlatch_if(matter_, [&](const Contact<D>& contact) {
        return !is_ball(contact.partner) && surfaces[contact.partner].owner == obstacle;
    });
    start_epoch();
    surfaces.remove(obstacle);
    surfaces.index_pieces();
    obstacles_[obstacle].reset();
}

template <int D> void Engine<D>::wake_touching(Index obstacle) {
    const Motions<D>& motions = matter_.motions;
    for (Index ball = 0; ball < size(); ++ball) {
        if (matter_.bodies[ball].phase != Phase::asleep) continue;
        const Path<D>& path = motions.paths[ball];
        const double margin = 2 * tolerance::margin * path.radius;
        bool touches = false;
        motions.surfaces.for_each_near(path.position, path.radius + margin, [&](Index surface) {
            if (motions.surfaces[surface].owner != obstacle) return;
            touches = touches || motions.touch(ball, surface, path.time).gap <= margin;
        });
        if (touches) contacts_.wake(matter_, ball);
    }
}

template <int D> void Engine<D>::wake_all() {
    if (matter_.motions.deceleration > 0) return;
    for (Index ball = 0; ball < size(); ++ball) contacts_.wake(matter_, ball);
}

template <int D> void Engine<D>::set_gravity(Vec<D> gravity) {
    start_epoch();
    if (gravity == matter_.motions.gravity) return;
    matter_.motions.gravity = gravity;
    wake_all();
    for (Index ball = 0; ball < size(); ++ball) {
        if (matter_.motions.exists(ball)) matter_.drive(ball);
    }
    matter_.scheduler.invalidate();
    rest_is_derived_ = rest_is_fixed_;
}

template <int D> void Engine<D>::set_materials(double restitution, double friction) {
    if (friction < matter_.friction) wake_all();
    matter_.restitution = restitution;
    matter_.friction = friction;
}

template <int D> void Engine<D>::set_rest(const RestDef& rest) {
    requested_rest_ = rest;
    rest_is_derived_ = rest_is_fixed_ = false;
    matter_.may_sleep = rest.sleep;
    for (Index ball = 0; ball < size() && !rest.sleep; ++ball) contacts_.wake(matter_, ball);
    // What a latched pair does follows from the threshold, back to its anchors.
    start_epoch();
}

} // namespace carom::detail
