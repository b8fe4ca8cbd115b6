#include "state/world_state.hpp"

namespace carom::detail {
namespace {

/// What a ball does from its anchor on.
template <int D>
[[gnu::always_inline]] inline NextLeg<D> next_leg(const WorldState<D>& state, Index ball) {
    if (!is_free(state.bodies[ball].regime))
        return {state.is_steady(ball) ? state.trends[ball].acceleration : Vec<D>{}};
    return state.with_model(ball,
                            [&](auto model) { return model.next_leg(state.motion_of(ball)); });
}

} // namespace

template <int D> MaterialPair WorldState<D>::pair_of(Index ball, Index partner) const {
    return materials.find(motions.filter(ball).material, motions.filter(partner).material);
}

template <int D> void WorldState<D>::make_general() {
    if (!motions.is_general()) scheduler.invalidate();
    motions.legs.resize(motions.size(), {motions.gravity});
    motions.partners.resize(motions.size());
    motions.thresholds.resize(motions.size());
    steps.resize(motions.size());
    motions.flags.resize(motions.size());
    motions.leg_ends.resize(motions.size(), never);
}

template <int D> void WorldState<D>::change_trend(Index ball, Vec<D> change) {
    if (!is_steady(ball)) return;
    spins[ball] = spin(ball);
    steps[ball].lead = clock.now;
    const std::span<const Index> held = motions.partners[ball];
    if (held.size() != 1 || is_ball(held[0])) return;
    const Vec<D> normal = motions.touch(ball, held[0], clock.now).normal;
    trends[ball].acceleration +=
        (change - normal * dot(change, normal)) * motions.trait(ball).gravity_scale;
}

template <int D> void WorldState<D>::drop_trend(Index ball) {
    if (!is_steady(ball)) return;
    spins[ball] = spin(ball);
    steps[ball].lead = clock.now;
    trends[ball] = {};
}

template <int D> void WorldState<D>::lift_off(Index ball) {
    if (!is_steady(ball)) return;
    for (const Index partner : motions.partners[ball]) {
        if (is_ball(partner)) return;
        const Vec<D> normal = motions.touch(ball, partner, clock.now).normal;
        if (-motions.closing_speed(ball, partner, normal, clock.now) <= motions.thresholds[ball])
            return;
    }
    spins[ball] = spin(ball);
    bodies[ball].regime = free_regime;
    motions.flags[ball].steady = false;
}

template <int D> void WorldState<D>::rest_on(Index ball, Index partner) {
    if (!is_ball(ball) || !is_free(bodies[ball].regime)) return;
    if (is_ball(partner) && bodies[partner].regime != Regime::held) return;
    const Vec<D> gravity = gravity_of(ball);
    const Vec<D> normal = motions.touch(ball, partner, clock.now).normal;
    if (dot(gravity, normal) <= 0) return;
    anchor(ball);
    bodies[ball].regime = Regime::held;
    steps[ball].lead = clock.now;
    if (is_ball(partner) || motions.partners[ball].size() > 1) return;
    if (trends.size() <= ball) trends.resize(ball + 1);
    trends[ball] = {gravity - normal * dot(gravity, normal)};
    motions.flags[ball].steady = true;
}

template <int D> Vec3 WorldState<D>::spin(Index ball) const {
    if (is_steady(ball)) return spins[ball] + trends[ball].spin * (clock.now - steps[ball].lead);
    const double elapsed = clock.now - motions.paths[ball].time;
    if (!cloth || bodies[ball].regime != Regime::cloth || elapsed == 0) return spins[ball];
    return ClothPhase<D>(*cloth, motion_of(ball)).after(elapsed).spin;
}

template <int D> void WorldState<D>::anchor_at_leg_end(Index ball) {
    Path<D>& path = motions.paths[ball];
    if (path.time + next_leg(*this, ball).duration > clock.now) return anchor(ball);
    const BallMotion<D> end =
        with_model(ball, [&](auto model) { return model.at_end_of_leg(motion_of(ball)); });
    motions.anchor(ball, clock.now);
    path.velocity = end.velocity;
    spins[ball] = end.spin;
}

template <int D> void WorldState<D>::start_general_leg(Index ball) {
    Body& body = bodies[ball];
    Path<D>& path = motions.paths[ball];
    // A table could not stop a ball whose speed has underflowed.
    if (is_table() && squared(path.velocity) < std::numeric_limits<double>::min())
        path.velocity = {};
    const NextLeg<D> leg = next_leg(*this, ball);
    const double end =
        std::min(path.time + leg.duration, std::max(motions.trait(ball).growth.end(), path.time));
    motions.leg_ends[ball] = end;
    motions.legs[ball] = {leg.acceleration, std::min(end, body.ticks ? steps[ball].end : never)};
    if (motions.flags[ball].passing) {
        const double wait = time_to_close(tolerance::margin * path.radius, -length(path.velocity),
                                          -length(leg.acceleration));
        next_review =
            std::min(next_review, std::max(clock.now + wait, std::nextafter(clock.now, never)));
    }
    if (!is_free(body.regime) || !is_table() || !rest.sleep) return;
    if (motions.legs[ball].until != never || path.velocity != Vec<D>{}) return;
    body.regime = Regime::asleep;
    report(EventType::sleep, ball);
}

template <int D> bool WorldState<D>::explains_acceleration(Index ball) const {
    const Vec<D> acceleration = motions.acceleration(ball);
    if (!is_free(bodies[ball].regime) || !is_table())
        return acceleration == next_leg(*this, ball).acceleration;
    // Friction's direction is that of an earlier velocity. The factor allows for the coarse length
    // of one whose square underflows.
    const double strongest =
        cloth ? std::max(cloth->sliding, cloth->rolling) * cloth->gravity : deceleration;
    return length(acceleration) <= 4 * strongest;
}

template <int D>
void WorldState<D>::find_touching(Index ball, double gap, bool with_balls,
                                  std::vector<Index>& out) {
    const double now = clock.now;
    const Vec<D> centre = motions.position(ball, now);
    const double reach = motions.paths[ball].radius * (1 + 2 * std::abs(gap));
    out.clear();
    if (with_balls) scheduler.collect_around(motions, now, ball, reach, out);
    std::erase_if(out, [&](Index other) {
        Vec<D> apart = motions.position(other, now) - centre;
        if (motions.space.has_period) apart -= motions.space.nearest_shift(apart);
        return squared(apart) > squared(reach + motions.paths[other].radius) || other == ball;
    });
    motions.surfaces.for_each_near(bounds_of(centre, reach),
                                   [&](Index surface) { out.push_back(surface); });
    std::erase_if(out, [&](Index partner) {
        if (!motions.may_meet(ball, partner)) return true;
        const Touch<D> touch = motions.touch(ball, partner, now);
        return !touch.facing || touch.gap > gap * motions.pair_radius(ball, partner);
    });
    std::sort(out.begin(), out.end());
    out.erase(std::unique(out.begin(), out.end()), out.end());
}

template <int D>
void WorldState<D>::write_event(EventType type, Index ball, Index partner,
                                const Impact<D>* impact) {
    Event<D> event{clock.time(), type, journal.balls.of(ball), journal.thing(motions, partner)};
    if (impact != nullptr) {
        event.normal = impact->normal;
        event.impulse = impact->impulse;
        event.closing_speed = impact->closing_speed;
    } else if (partner != no_index) {
        event.normal = motions.touch(ball, partner, clock.now).normal;
    }
    const double radius = type == EventType::pocket ? 0 : motions.radius(ball, clock.now);
    event.point = motions.space.wrapped(motions.position(ball, clock.now) + event.normal * radius);
    journal.note(event);
}

template struct WorldState<2>;
template struct WorldState<3>;

} // namespace carom::detail
