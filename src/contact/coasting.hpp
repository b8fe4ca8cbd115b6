// A lone ball that rolls steadily on a triangle follows one parabola, and needs few ticks. It
// coasts: each edge is an event, at which it is turned onto the next triangle. Anything else that
// happens to it ends that. Only contacts.cpp includes this.
#pragma once

#include "contact/contacts.hpp"
#include "contact/scales.hpp"
#include "contact/smooth_joint.hpp"
#include "motion/meeting_time.hpp"

namespace carom::detail {

/// Whether a steady ball with this velocity and spin would keep to its trend for a long tick.
template <int D>
bool can_coast(const WorldState<D>& state, Index ball, Index facet, Vec<D> normal, Vec<D> velocity,
               Vec3 spin) {
    const Scale scale = scale_of(state, forcing_of(state, ball));
    const Vec<D> gravity = state.gravity_of(ball);
    const Vec<D> trend = state.trends[ball].acceleration;
    const double pressed = dot(gravity, normal);
    const double speed = length(velocity);
    const double change = length(trend) * scale.tick * tolerance::coasting_ticks;
    if (pressed <= 0 || speed < scale.slow || change > tolerance::coasting_change * speed)
        return false;
    const double friction = state.friction_of(ball, facet);
    const Vec<D> slip = velocity + turning(spin, normal * state.motions.paths[ball].radius);
    return friction == 0 || (length(slip) <= tolerance::still_speed * speed &&
                             length(gravity - normal * pressed - trend) < friction * pressed);
}

template <int D>
void Contacts<D>::begin_coasting(WorldState<D>& state, const Contact<D>& contact, Vec<D> normal,
                                 Vec<D> velocity) {
    const Motions<D>& motions = state.motions;
    const Index ball = contact.ball;
    const Index facet = contact.partner;
    if (motions.surfaces[facet].moves || motions.space.has_period || state.rest.tick ||
        contact.allowance > tolerance::flush * motions.paths[ball].radius ||
        motions.trait(ball).growth.rate != 0 ||
        !can_coast(state, ball, facet, normal, velocity, state.spins[ball]))
        return;
    Step& step = state.steps[ball];
    step.home = groups_.group_for(state, scale_of(state, forcing_of(state, ball)).tick *
                                             tolerance::coasting_ticks);
    step.end = groups_[step.home].next;
    step.facet = facet;
}

template <int D> void Contacts<D>::end_coasting(WorldState<D>& state, Index ball) {
    if (!state.is_coasting(ball)) return;
    groups_[state.steps[ball].home].has_strays = true;
    add_to_group(state, ball,
                 groups_.group_for(state, scale_of(state, forcing_of(state, ball)).tick));
    state.anchor(ball);
    state.repredict(ball);
}

template <int D>
bool Contacts<D>::coast_onto(WorldState<D>& state, Index ball, const SmoothJoint<D>& joint) {
    Motions<D>& motions = state.motions;
    Step& step = state.steps[ball];
    // In a crease it would cross to and fro ever faster, and must lie on both sides.
    const double back = dot(state.trends[ball].acceleration, joint.last_normal);
    const double tick = groups_[step.home].tick / tolerance::coasting_ticks;
    if (joint.on_edge ||
        motions.surfaces[joint.piece].owner != motions.surfaces[step.facet].owner ||
        (joint.closing > 0 && back * tick > 2 * joint.bent) ||
        !can_coast(state, ball, joint.piece, joint.normal, motions.paths[ball].velocity,
                   state.spin(ball)))
        return false;
    TickGroup<D>& group = groups_[step.home];
    group.dropped.push_back(Contact<D>{ball, step.facet}.key());
    group.fresh.push_back({ball, joint.piece});
    motions.partners.erase(ball, step.facet);
    motions.partners.insert(ball, joint.piece);
    step.facet = joint.piece;
    state.repredict(ball);
    return true;
}

// A bend away from the ball is followed if the ball would hop over it by less than the slop.
template <int D> void Contacts<D>::coast_on(WorldState<D>& state, Index ball) {
    if constexpr (D == 3) {
        const Motions<D>& motions = state.motions;
        const double now = state.clock.now;
        const Index last = state.steps[ball].facet;
        const Index next = facet_under(motions, ball, last, now);
        if (next == no_index) return end_coasting(state, ball);
        const Touch<D> touch = motions.touch(ball, next, now);
        std::optional<SmoothJoint<D>> joint = smooth_joint(motions, ball, last, next, touch, now);
        const double pressed = dot(state.gravity_of(ball), touch.normal);
        const double slop = tolerance::slop * motions.paths[ball].radius;
        if (!joint || squared(joint->closing) > 2 * pressed * slop || touch.gap < -slop)
            return end_coasting(state, ball);
        joint->bent = std::sqrt(std::max(squared(joint->closing) + 2 * pressed * touch.gap, 0.0));
        turn_onto(state, ball, *joint);
        state.motions.paths[ball].position += touch.normal * touch.gap;
        state.scheduler.mark_shifted(motions, ball);
        if (!coast_onto(state, ball, *joint)) end_coasting(state, ball);
    }
}

} // namespace carom::detail
