// The edits and the events of `Engine` for joints and mounts. Only engine.cpp includes this.
#pragma once

#include "engine/engine.hpp"
#include "motion/meeting_time.hpp"

namespace carom::detail {

template <int D> void Engine<D>::tie(Index joint, const JointDef<D>& definition, bool disturbs) {
    Motions<D>& motions = state_.motions;
    Joint<D> made{definition};
    const std::array ends{made.a(), made.b()};
    const auto sleeps = [&](Index ball) {
        return !is_ball(ball) || state_.bodies[ball].regime == Regime::asleep;
    };
    const double excess = motions.span_of(made, state_.clock.now).distance - made.length();
    const double slack = tolerance::rope_slack * motions.radius_of(made);
    // A rope or a rod that fits adds no force.
    const bool fits =
        !made.is_spring() && excess <= slack && (excess >= -slack || !motions.is_rod(made));
    const bool parts =
        is_ball(ends[1]) && motions.is_rod(made) && motions.in_contact(ends[0], ends[1]);
    const bool rests = sleeps(ends[0]) && sleeps(ends[1]) && (fits || !disturbs) && !parts;
    made.holds = rests && definition.type == JointType::rope && excess >= -slack;
    for (const Index ball : ends) {
        if (!is_ball(ball) || rests) continue;
        contacts_.wake(state_, ball);
        state_.anchor(ball);
        jolted_.push_back(ball);
    }
    if (parts) contacts_.part(state_, ends[0], ends[1]);
    motions.joints.tie(joint, made);
    for (const Index ball : ends) {
        if (!is_ball(ball)) continue;
        state_.mark(ball);
        state_.changed_ends.push_back(ball);
        state_.scheduler.predict_later(ball);
    }
    for (const Index ball : ends) {
        if (is_ball(ball) && !rests) state_.repredict(ball);
    }
}

template <int D> void Engine<D>::untie(Index joint) {
    const Joint<D> cut = state_.motions.joints[joint];
    const bool acted = state_.motions.is_active(cut);
    for (const Index ball : {cut.a(), cut.b()}) {
        if (is_ball(ball) && acted) contacts_.wake(state_, ball, never);
    }
    state_.motions.joints.untie(joint);
    taut_times_.set(joint, never);
    for (const Index ball : {cut.a(), cut.b()}) {
        if (!is_ball(ball)) continue;
        state_.mark(ball);
        if (!acted) continue;

        jolted_.push_back(ball);
        // The two may overlap, and collide from now on.
        new_balls_.push_back(ball);
    }
}

template <int D> Index Engine<D>::add_joint(const JointDef<D>& joint, bool disturbs) {
    begin_edit();
    const Index slot = state_.motions.joints.take_slot();
    state_.journal.joints.issue(slot);
    tie(slot, joint, disturbs);
    return slot;
}

template <int D> void Engine<D>::set_joint(Index joint, const JointDef<D>& definition) {
    JointDef<D>& given = state_.motions.joints[joint].given;
    given.user = definition.user;
    if (given == definition) return;
    begin_edit();
    untie(joint);
    tie(joint, definition, true);
}

template <int D> void Engine<D>::remove_joint(Index joint) {
    begin_edit();
    untie(joint);
    state_.motions.joints.give_back(joint);
    state_.journal.joints.retire(joint);
}

// A rope that held snaps taut again if it must, with its own restitution.
template <int D> void Engine<D>::jolt_joints(Index ball) {
    for (const Index slot : state_.motions.joints.of(ball)) {
        Joint<D>& joint = state_.motions.joints[slot];
        for (const Index end : {joint.a(), joint.b()}) {
            if (!is_ball(end) || !state_.motions.exists(end)) continue;
            contacts_.wake(state_, end);
            jolted_.push_back(end);
        }
        if (joint.holds) joint.let_go();
    }
}

template <int D> void Engine<D>::handle(due::Jolt /*jolt*/) {
    const Motions<D>& motions = state_.motions;
    std::erase_if(
        jolted_, [&](Index ball) { return !motions.exists(ball) || motions.trait(ball).pocketed; });
    state_.scheduler.prepare(motions, state_.clock.now);
    collider_.settle_joints(state_, contacts_, jolted_);
    jolted_.clear();
}

template <int D> void Engine<D>::follow_ropes() {
    const Motions<D>& motions = state_.motions;
    for (const Index ball : state_.changed_ends) {
        for (const Index slot : motions.joints.of(ball)) {
            const Joint<D>& joint = motions.joints[slot];
            const bool is_slack = joint.given.type == JointType::rope &&
                                  motions.is_in_play(joint) && !motions.is_rigid(joint);
            taut_times_.set(slot, is_slack ? taut_time(motions, joint) : never);
        }
    }
    state_.changed_ends.clear();
}

template <int D> void Engine<D>::handle(due::Taut /*taut*/) {
    ++epoch_work_;
    collider_.snap_taut(state_, contacts_, taut_times_.first_slot());
}

template <int D> double Engine<D>::tension(Index joint) const {
    const Motions<D>& motions = state_.motions;
    const Joint<D>& own = motions.joints[joint];
    if (!motions.is_active(own)) return 0;
    return own.is_spring() ? motions.span_of(own, state_.clock.now).spring_tension(own.given)
                           : own.tension;
}

template <int D> void Engine<D>::follow_mounts() {
    // By index, since moving one may end a contact with another.
    for (std::size_t next = 0; next < state_.changed_mounts.size(); ++next) {
        const Index slot = state_.changed_mounts[next];
        obstacles_.follow_mount(state_, contacts_, slot);
        mount_steps_.set(slot, state_.mounts[slot].due());
    }
    state_.changed_mounts.clear();
}

template <int D> void Engine<D>::handle(due::MountStep /*step*/) {
    const Index slot = mount_steps_.first_slot();
    Mount& mount = state_.mounts[slot];
    const double now = state_.clock.now;
    ++epoch_work_;
    state_.changed_mounts.push_back(slot);
    if (mount.limit_time() <= now) mount.stop_at_limit(now);
    if (!contacts_.wake_riders(state_, slot)) {
        return mount.step(in_space(state_.motions.gravity), now, state_.step_turn(), finest_tick());
    }
    // Its riders take it along in their ticks.
    double next_tick = never;
    for (const Index ball : mount.riders) next_tick = std::min(next_tick, state_.steps[ball].end);
    mount.rouse(now);
    mount.step_end = std::max(next_tick, std::nextafter(now, never));
}

template <int D> void Engine<D>::set_motor(Index obstacle, double speed, double strength) {
    const MountLaw& law = state_.mounts[obstacle].law;
    if (law.motor_strength == strength && (law.motor_speed == speed || strength == 0)) return;
    begin_edit();
    obstacles_.set_motor(state_, obstacle, speed, strength);
    if (contacts_.wake_riders(state_, obstacle))
        contacts_.tick_now(state_, state_.mounts[obstacle].riders[0]);
}

} // namespace carom::detail
