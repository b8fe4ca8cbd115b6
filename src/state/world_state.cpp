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

template <int D> void WorldState<D>::restart_trend(Index ball) {
    turn_to_now(ball);
    spins[ball] = spin(ball);
    steps[ball].lead = clock.now;
}

template <int D> void WorldState<D>::change_trend(Index ball, Vec<D> change) {
    if (!is_steady(ball)) return;
    restart_trend(ball);
    const std::span<const Index> held = motions.partners[ball];
    if (held.size() != 1 || is_ball(held[0])) return;
    const Vec<D> normal = motions.touch(ball, held[0], clock.now).normal;
    trends[ball].acceleration +=
        (change - normal * dot(change, normal)) * motions.trait(ball).gravity_scale;
}

template <int D> void WorldState<D>::drop_trend(Index ball) {
    if (!is_steady(ball)) return;
    restart_trend(ball);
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
    turn_to_now(ball);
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

template <int D> Vec3 WorldState<D>::spin_at(Index ball, double time) const {
    if (is_steady(ball)) return spins[ball] + trends[ball].spin * (time - steps[ball].lead);
    const double elapsed = time - motions.paths[ball].time;
    if (!cloth || bodies[ball].regime != Regime::cloth || elapsed <= 0) return spins[ball];
    return ClothPhase<D>(*cloth, motion_of(ball)).after(elapsed).spin;
}

template <int D> Quaternion WorldState<D>::orientation(Index ball) const {
    if (ball >= attitudes.size()) return {};
    Quaternion orientation = attitudes[ball].orientation;
    if (const double angle = attitudes[ball].angle; angle != 0)
        orientation = normalised(Quaternion(angle) * orientation);
    double time = attitudes[ball].time;
    const auto spin_until = [&](double end) {
        if (end <= time) return;
        orientation = spun(orientation, spin_at(ball, time), spin_at(ball, end), end - time);
        time = end;
    };
    if (cloth && bodies[ball].regime == Regime::cloth && spins[ball].z != 0) {
        const double stops = ClothPhase<D>(*cloth, motion_of(ball)).spin_duration();
        spin_until(std::min(motions.paths[ball].time + stops, clock.now));
    }
    spin_until(clock.now);
    return orientation;
}

template <int D> void WorldState<D>::turn_in_space_to_now(Index ball) {
    if (D == 2 || cloth || ball >= attitudes.size() || is_steady(ball))
        return set_orientation(ball, orientation(ball));
    Attitude& attitude = attitudes[ball];
    if (const double elapsed = clock.now - std::exchange(attitude.time, clock.now); elapsed > 0)
        attitude.orientation = normalised(turn_by(spins[ball] * elapsed) * attitude.orientation);
}

template <int D> void WorldState<D>::anchor_at_leg_end(Index ball) {
    Path<D>& path = motions.paths[ball];
    if (path.time + next_leg(*this, ball).duration > clock.now) return anchor(ball);
    const BallMotion<D> end =
        with_model(ball, [&](auto model) { return model.at_end_of_leg(motion_of(ball)); });
    if (ball < attitudes.size()) turn_to_now(ball);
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
    double end =
        std::min(path.time + leg.duration, std::max(motions.trait(ball).growth.end(), path.time));
    if (is_coasting(ball)) {
        const double beyond =
            std::min(natural_tick(ball, 0),
                     tolerance::coasting_overshoot * path.radius / length(path.velocity));
        end = path.time + beyond +
              motions.surfaces.time_over(steps[ball].facet, path, leg.acceleration);
    }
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
    motions.surfaces.collect_within(
        centre, motions.paths[ball].radius * (1 + 2 * std::max(gap, 0.0)), now, out);
    bool has_edge = false;
    std::erase_if(out, [&](Index partner) {
        if (!motions.may_meet(ball, partner)) return true;
        const Touch<D> touch = motions.touch(ball, partner, now);
        if (!touch.facing || touch.gap > gap * motions.pair_radius(ball, partner)) return true;
        has_edge = has_edge || touch.on_edge;
        return !is_ball(partner) &&
               motions.lets_through(ball, partner, touch, tolerance::given_overlap, now);
    });
    if (has_edge && out.size() > 1) drop_hidden_edges(ball, out);
    std::sort(out.begin(), out.end());
    out.erase(std::unique(out.begin(), out.end()), out.end());
}

template <int D>
void WorldState<D>::drop_hidden_edges(Index ball, std::vector<Index>& partners) const {
    const double radius = motions.radius(ball, clock.now);
    std::vector<std::pair<Index, Touch<D>>> left;
    left.reserve(partners.size());
    std::erase_if(partners, [&](Index partner) {
        if (!is_ball(partner)) left.emplace_back(partner, motions.touch(ball, partner, clock.now));
        return !is_ball(partner);
    });
    // A face comes before an edge that only round-off makes nearer.
    const auto rank = [&](const std::pair<Index, Touch<D>>& one) {
        return std::pair(one.second.gap + (one.second.on_edge ? tolerance::step_depth * radius : 0),
                         one.first);
    };
    while (!left.empty()) {
        const std::pair<Index, Touch<D>> nearest =
            *std::min_element(left.begin(), left.end(),
                              [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
        partners.push_back(nearest.first);
        std::erase_if(left, [&](const auto& other) {
            return other.first == nearest.first ||
                   (other.second.on_edge && !stands_proud(other.second, nearest.second, radius));
        });
    }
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
