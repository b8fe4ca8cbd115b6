// A lone ball that rolls steadily on a triangle follows one parabola, and needs few ticks. It
// coasts: each edge is an event, at which it is turned onto the next triangle. Anything else that
// happens to it ends that. Only contacts.cpp includes this.
#pragma once

#include "contact/contacts.hpp"
#include "contact/scales.hpp"
#include "contact/smooth_seam.hpp"
#include "motion/meeting_time.hpp"

namespace carom::detail {

/// How a ball with this velocity and spin rolls or glides on a plane. None, if it would not keep to
/// that for a long tick.
template <int D>
std::optional<Trend<D>> coasting_trend(const WorldState<D>& state, Index ball, Index facet,
                                       Vec<D> normal, Vec<D> velocity, Vec3 spin) {
    const Scale scale = scale_of(state, forcing_of(state, ball));
    const Vec<D> gravity = state.gravity_of(ball);
    const double pressed = dot(gravity, normal);
    const Vec<D> downhill = gravity - normal * pressed;
    const double speed = length(velocity);
    // A slow ball may be about to sleep.
    if (pressed <= 0 || speed < tolerance::calm_speed * scale.slow) return std::nullopt;
    const double friction = state.friction_of(ball, facet);
    if (friction == 0) return Trend<D>{downhill};

    const double radius = state.motions.paths[ball].radius;
    const double inertia = state.bodies[ball].inertia;
    if (length(velocity + turning(spin, normal * radius)) > tolerance::still_speed * speed)
        return std::nullopt;
    const Vec3 axis = in_space(normal);
    const auto trend_at = [&](Vec3 own) {
        const Vec3 torque = touch_between(own, 0).normal * (-state.rolling_resistance * pressed);
        const Vec<D> acceleration = (downhill + turning(-torque, normal)) / (1 + inertia);
        return Trend<D>{
            acceleration,
            (cross(in_space(acceleration), axis) + axis * (dot(torque, axis) / inertia)) / radius};
    };
    Trend<D> trend = trend_at(spin);
    if (length(downhill - trend.acceleration) > friction * pressed) return std::nullopt;
    if (state.rolling_resistance == 0) return trend;

    // The resistance turns with the spin, and is taken at the middle of the leg.
    const Path<D> path{state.motions.position(ball, state.clock.now), velocity};
    const double duration =
        std::min(state.motions.surfaces.time_over(facet, path, trend.acceleration) + scale.tick,
                 scale.tick * tolerance::coasting_ticks);
    if (length(trend.spin) * duration > tolerance::coasting_change * length(spin))
        return std::nullopt;
    return trend_at(spin + trend.spin * (duration / 2));
}

template <int D>
void Contacts<D>::begin_coasting(WorldState<D>& state, const Contact<D>& contact, Vec<D> normal,
                                 Vec<D> velocity) {
    const Motions<D>& motions = state.motions;
    const Index ball = contact.ball;
    const Index facet = contact.partner;
    if (motions.surfaces[facet].moves || motions.space.has_period || state.rest.tick ||
        contact.allowance > tolerance::flush * motions.paths[ball].radius ||
        motions.trait(ball).growth.rate != 0 || state.is_forced(ball) ||
        motions.trait(ball).jointed || motions.surfaces[facet].is_mounted)
        return;
    const auto trend = coasting_trend(state, ball, facet, normal, velocity, state.spins[ball]);
    if (!trend) return;
    state.trends[ball] = *trend;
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
bool Contacts<D>::coast_onto(WorldState<D>& state, Index ball, const SmoothSeam<D>& seam) {
    Motions<D>& motions = state.motions;
    Step& step = state.steps[ball];
    // In a crease it would cross to and fro ever faster, and must lie on both sides.
    const double back =
        dot(state.trends[ball].acceleration, seam.last_normal) * state.natural_tick(ball, 0);
    if (seam.on_edge || motions.surfaces[seam.piece].owner != motions.surfaces[step.facet].owner ||
        (seam.closing > 0 && back > 2 * seam.closing))
        return false;
    TickGroup<D>& group = groups_[step.home];
    group.dropped.push_back(Contact<D>{ball, step.facet}.key());
    group.fresh.push_back({ball, seam.piece});
    motions.partners.erase(ball, step.facet);
    motions.partners.insert(ball, seam.piece);
    step.facet = seam.piece;
    const auto trend = coasting_trend(state, ball, seam.piece, seam.normal,
                                      motions.paths[ball].velocity, state.spin(ball));
    if (trend) {
        state.restart_trend(ball);
        state.trends[ball] = *trend;
        state.repredict(ball);
    } else {
        end_coasting(state, ball);
    }
    return true;
}

// A bend away from the ball is followed where gravity would hold it on the curve that the triangles
// stand for, and where it would not hop out of its contact.
template <int D> void Contacts<D>::coast_on(WorldState<D>& state, Index ball) {
    if constexpr (D == 3) {
        const Motions<D>& motions = state.motions;
        const double now = state.clock.now;
        Step& step = state.steps[ball];
        const Index next = facet_under(motions, ball, step.facet, now);
        if (next == no_index) return end_coasting(state, ball);
        const Touch<D> touch = motions.touch(ball, next, now);
        std::optional<SmoothSeam<D>> seam =
            smooth_seam(motions, ball, step.facet, next, touch, now);
        const double pressed = dot(state.gravity_of(ball), touch.normal);
        const double radius = motions.paths[ball].radius;
        if (!seam || squared(seam->closing) >= 2 * pressed * tolerance::margin * radius ||
            touch.gap < -tolerance::slop * radius)
            return end_coasting(state, ball);

        const Vec<D> velocity = motions.velocity(ball, now);
        const auto [one, other] =
            motions.surfaces.with_shape_of(next, [](const Surface<D>& own) { return own.spans; });
        const auto [back, front] = std::minmax({0.0, dot(one, velocity), dot(other, velocity)});
        const double crossing =
            (front - back) / squared(velocity) + 2 * state.natural_tick(ball, 0);
        step.pressed_since =
            std::max(step.pressed_since, now - crossing) - std::min(seam->closing, 0.0) / pressed;
        if (!(step.pressed_since <= now)) {
            step.pressed_since = now;
            return end_coasting(state, ball);
        }
        seam->bent = std::abs(seam->closing);
        seam->fallen = 2 * pressed * touch.gap;
        turn_onto(state, ball, *seam);
        state.motions.paths[ball].position += touch.normal * touch.gap;
        state.scheduler.mark_shifted(motions, ball);
        if (!coast_onto(state, ball, *seam)) end_coasting(state, ball);
    }
}

} // namespace carom::detail
