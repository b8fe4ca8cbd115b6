#include "state/world_state.hpp"

#include "state/world_forces.hpp"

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
    // No tick will find what the ball has borne on its support since its last.
    const std::span<const Index> held = motions.partners[ball];
    if (!held.empty() && is_steady(ball) && !motions.trait(ball).jointed)
        push(*std::min_element(held.begin(), held.end()),
             steady_load(ball) * (clock.now - steps[ball].lead));
    turn_to_now(ball);
    spins[ball] = spin(ball);
    steps[ball].lead = clock.now;
}

template <int D> Vec<D> WorldState<D>::steady_pull(Index ball) const {
    if (!is_steady(ball)) return {};
    const std::span<const Index> held = motions.partners[ball];
    if (held.size() != 1 || is_ball(held[0])) return {};
    return pull_along(ball, motions.touch(ball, held[0], clock.now).normal);
}

// A ball that moves together with others, or with a mount, must stay in step with them. It takes
// the change from the middle of its step, as does one whose trend its top speed may have cut off.
template <int D> void WorldState<D>::change_trend(Index ball, Vec<D> change) {
    if (!is_steady(ball) || drive(ball).max_speed != never) return;
    for (const Index partner : motions.partners[ball]) {
        if (is_ball(partner) || mount_of(partner) != nullptr) return;
    }
    for (const Index slot : motions.joints.of(ball)) {
        const Joint<D>& joint = motions.joints[slot];
        if (joint.b() != no_index && motions.is_active(joint)) return;
    }
    restart_trend(ball);
    trends[ball].acceleration += change;
}

template <int D> void WorldState<D>::drop_trend(Index ball) {
    if (!is_steady(ball)) return;
    restart_trend(ball);
    trends[ball] = {};
}

template <int D> void WorldState<D>::lift_off(Index ball) {
    if (!is_steady(ball) || motions.is_tied(ball)) return;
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
    if (!is_ball(ball) || !is_free(bodies[ball].regime) || motions.is_tied(ball)) return;
    if (is_ball(partner) && bodies[partner].regime != Regime::held) return;
    const Vec<D> gravity = pull_of(ball);
    const Vec<D> normal = motions.holding(ball, partner, clock.now).normal;
    if (dot(gravity, normal) <= 0) return;
    anchor(ball);
    bodies[ball].regime = Regime::held;
    steps[ball].lead = clock.now;
    if (is_ball(partner) || motions.partners[ball].size() > 1) return;
    if (trends.size() <= ball) trends.resize(ball + 1);
    const Vec<D> pull = pull_along(ball, normal);
    if (const double most = drive(ball).max_speed;
        most != never &&
        most < length(motions.paths[ball].velocity + pull * (steps[ball].end - clock.now)))
        return;
    trends[ball] = {pull};
    motions.flags[ball].steady = true;
}

template <int D> Vec3 WorldState<D>::spin_at(Index ball, double time) const {
    if (is_steady(ball)) return spins[ball] + trends[ball].spin * (time - steps[ball].lead);
    if (has_twists && twists_freely(ball))
        return spins[ball] + twist_of(ball).change(spins[ball], time - attitudes[ball].time);
    const double elapsed = time - motions.paths[ball].time;
    if (!on_cloth(ball) || bodies[ball].regime != Regime::cloth || elapsed <= 0) return spins[ball];
    return ClothPhase<D>(*cloth, motion_of(ball)).after(elapsed).spin;
}

template <int D> Quaternion WorldState<D>::orientation(Index ball) const {
    if (ball >= attitudes.size()) return {};
    Quaternion orientation = attitudes[ball].orientation;
    if (const double angle = attitudes[ball].angle; angle != 0)
        orientation = normalised(Quaternion(angle) * orientation);
    double time = attitudes[ball].time;
    if (has_twists && twists_freely(ball))
        return twist_of(ball).turned(orientation, spins[ball], clock.now - time);
    const auto spin_until = [&](double end) {
        if (end <= time) return;
        orientation = spun(orientation, spin_at(ball, time), spin_at(ball, end), end - time);
        time = end;
    };
    if (on_cloth(ball) && bodies[ball].regime == Regime::cloth && spins[ball].z != 0) {
        const double stops = ClothPhase<D>(*cloth, motion_of(ball)).spin_duration();
        spin_until(std::min(motions.paths[ball].time + stops, clock.now));
    }
    spin_until(clock.now);
    return orientation;
}

template <int D> void WorldState<D>::turn_in_space_to_now(Index ball) {
    if (has_twists && twists_freely(ball)) {
        const Quaternion turned = orientation(ball);
        spins[ball] = spin(ball);
        return set_orientation(ball, turned);
    }
    if (D == 2 || cloth || ball >= attitudes.size() || is_steady(ball))
        return set_orientation(ball, orientation(ball));
    Attitude& attitude = attitudes[ball];
    if (const double elapsed = clock.now - std::exchange(attitude.time, clock.now); elapsed > 0)
        attitude.orientation = normalised(turn_by(spins[ball] * elapsed) * attitude.orientation);
}

template <int D> void WorldState<D>::anchor_at_leg_end(Index ball) {
    Path<D>& path = motions.paths[ball];
    if (follows_forces(ball)) {
        const bool stops = curves[ball].stops && curves[ball].end <= clock.now;
        anchor(ball);
        if (!stops) return;
        path.velocity = {};
        // What stops a ball on a table stops its spin too.
        if (spins[ball] != Vec3{} && forces_of(ball).deceleration > 0 && rests_by_itself(ball))
            set_spin(ball, {});
        return;
    }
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
    const bool curved = is_free(body.regime) && follows_forces(ball);
    // A table could not stop a ball whose speed has underflowed.
    if ((cloth || curved) && squared(path.velocity) < std::numeric_limits<double>::min())
        path.velocity = {};
    if (ball < curves.size()) curves[ball] = {};
    if (const Index zone = motions.trait(ball).afloat_on;
        zone != no_index && !floats_on(ball, zone)) {
        motions.traits[ball].afloat_on = no_index;
        mark(ball);
    }
    if (curved) {
        const Vec<D> acceleration = start_curve(ball);
        set_leg(ball, acceleration, curves[ball].leg_end());
    } else {
        const NextLeg<D> leg = next_leg(*this, ball);
        set_leg(ball, leg.acceleration, path.time + leg.duration);
    }
    if (motions.legs[ball].until != never || path.velocity != Vec<D>{} || !is_free(body.regime) ||
        !rest.sleep)
        return;
    if (!on_cloth(ball) &&
        !(curved && motions.legs[ball].acceleration == Vec<D>{} && forces_of(ball).damps()))
        return;
    // Its first tick is to come.
    if (motions.is_tied(ball)) return;
    body.regime = Regime::asleep;
    report(EventType::sleep, ball);
}

template <int D> void WorldState<D>::set_leg(Index ball, Vec<D> acceleration, double end) {
    const Path<D>& path = motions.paths[ball];
    const Trait& trait = motions.trait(ball);
    end = std::min(end, std::max(trait.growth.end(), path.time));
    if (is_coasting(ball)) {
        const double beyond =
            std::min(natural_tick(ball, 0),
                     tolerance::coasting_overshoot * path.radius / length(path.velocity));
        end =
            path.time + beyond + motions.surfaces.time_over(steps[ball].facet, path, acceleration);
    }
    if (motions.space.shears() && !trait.pocketed) end = std::min(end, lap_end(ball, acceleration));
    motions.leg_ends[ball] = end;
    motions.legs[ball] = {acceleration,
                          std::min(end, bodies[ball].ticks ? steps[ball].end : never)};
    if (trait.jointed) changed_ends.push_back(ball);
    if (motions.flags[ball].passing) {
        const double wait = time_to_close(tolerance::margin * path.radius, -length(path.velocity),
                                          -length(acceleration));
        next_review =
            std::min(next_review, std::max(clock.now + wait, std::nextafter(clock.now, never)));
    }
}

template <int D> double WorldState<D>::lap_end(Index ball, Vec<D> acceleration) const {
    const Path<D>& path = motions.paths[ball];
    const double below = path.position.y - motions.space.min.y;
    const double above = motions.space.max.y - path.position.y;
    if (std::min(below, above) < -tolerance::touch_gap * path.radius) return path.time;
    return path.time + std::min(time_to_close(below, path.velocity.y, acceleration.y),
                                time_to_close(above, -path.velocity.y, -acceleration.y));
}

template <int D> bool WorldState<D>::begin_second_leg(Index ball) {
    if (ball >= curves.size() || !curves[ball].has_second || motions.leg_ends[ball] > clock.now)
        return false;
    curves[ball].has_second = false;
    motions.anchor(ball, clock.now);
    set_leg(ball, curves[ball].second, std::max(curves[ball].end, clock.now));
    return true;
}

template <int D> bool WorldState<D>::explains_acceleration(Index ball) const {
    const Vec<D> acceleration = motions.acceleration(ball);
    const bool free = is_free(bodies[ball].regime);
    if (free && follows_forces(ball)) {
        const Forces<D> forces = forces_of(ball);
        return length(acceleration) <=
               (forces.is_uniform() && motions.trait(ball).afloat_on == no_index
                    ? 4 * (length(forces.constant) + forces.deceleration)
                    : squared(tolerance::largest_number));
    }
    if (!free || !cloth) return acceleration == next_leg(*this, ball).acceleration;
    // Friction's direction is that of an earlier velocity. The factor allows for the coarse length
    // of one whose square underflows.
    return length(acceleration) <= 4 * std::max(cloth->sliding, cloth->rolling) * cloth->gravity;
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
        if (motions.space.has_period) apart = motions.space.nearest(apart, now);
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
    event.point =
        motions.space.inside(motions.position(ball, clock.now) + event.normal * radius, clock.now);
    journal.note(event);
}

template <int D> void WorldState<D>::report_taut(Index rope, const Impact<D>& impact) {
    if (!includes(journal.wanted, EventType::taut)) return;
    const Joint<D>& joint = motions.joints[rope];
    journal.note({clock.time(), EventType::taut, joint.given.a, journal.thing(motions, joint.b()),
                  motions.space.wrapped(motions.position(joint.a(), clock.now)), impact.normal,
                  impact.impulse, impact.closing_speed, journal.joints.of(rope)});
}

template struct WorldState<2>;
template struct WorldState<3>;

} // namespace carom::detail
