// How `IslandSolver` turns a solve into the balls' new motion. Only island_solver.cpp includes
// this.
#pragma once

#include "islands/island_solver.hpp"

namespace carom::detail {

// A curve does no work, but for turning the velocity along which gravity's work is counted.
template <int D>
double IslandSolver<D>::work_allowed(const WorldState<D>& state, const Island<D>& island) const {
    double mass = 0;
    double momenta = 0;
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        const double own = state.bodies[island.members[i].ball].mass;
        mass += own;
        momenta += own * length(balls_[i + 1].velocity * frame_.unit + frame_.velocity);
    }
    double driven = 0;
    double bent = 0;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        bent += std::max(least_openings_[i], 0.0) * frame_.unit * pair.impulse;
        if (!pair.driven) continue;
        // A solve with no solution ends with any impulse at all.
        const double speed = driving_speed(state, island, pair);
        const double most = tick_->exact ? never : 2 * (momenta + mass * speed);
        driven += (1 + frictions_[i]) * speed * std::min(pair.impulse, most);
    }
    double turned = 0;
    for (std::size_t i = 0; i < kicks_.size() && bent > 0; ++i) {
        turned += state.bodies[island.members[i].ball].mass * length(kicks_[i]) *
                  length(solver_.velocity_change(i + 1)) * frame_.unit;
    }
    return 2 * (driven + std::min(bent, driven + turned));
}

// Adds the solver's changes, so that what it left alone keeps every digit. A solve that has not
// converged, or of balls with no room, can add energy, and is then scaled down.
template <int D>
void IslandSolver<D>::take_velocities(WorldState<D>& state, const Island<D>& island) {
    double before = 0; // Twice the kinetic energy, like `after`.
    double after = 0;
    double work = 0;
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        Member<D>& member = island.members[i];
        if (!member.held) continue;
        const Body& body = state.bodies[member.ball];
        const double own = squared(member.velocity - frame_.velocity);
        before += body.mass * (own + tolerance::solver_round_off * (own + squared(tick_->slow)));
        member.velocity += kicks_[i] + solver_.velocity_change(i + 1) * frame_.unit;
        after += body.mass * squared(member.velocity - frame_.velocity);
        work += body.mass * dot(kicks_[i], member.velocity - frame_.velocity);
        if (grip_ != Grip::full) continue;
        Vec3& spin = state.spins[member.ball];
        const double inertia = body.mass * body.inertia * squared(member.radius);
        before += inertia * squared(felt_spin<D>(spin)) * (1 + tolerance::solver_round_off);
        spin += solver_.rim_change(i + 1) * (frame_.unit / member.radius);
        after += inertia * squared(felt_spin<D>(spin));
    }
    // In a wedge, what little a curve asks for becomes much, and grows with the speed that it
    // gives.
    const bool may_feed = tick_->forcing.turning_acceleration > 0 && island.pairs.size() > 1;
    if (tick_->exact && !may_feed && after - 2 * work <= before * (1 + tolerance::rough_change))
        return;
    if (after - 2 * work > before) before += work_allowed(state, island);
    if (after == 0 || after - 2 * work <= before) return;

    const double factor = work / after + std::sqrt(squared(work / after) + before / after);
    for (Member<D>& member : island.members) {
        if (!member.held) continue;
        member.velocity = frame_.velocity + (member.velocity - frame_.velocity) * factor;
        if (grip_ == Grip::full)
            state.spins[member.ball] -= felt_spin<D>(state.spins[member.ball]) * (1 - factor);
    }
}

template <int D>
void IslandSolver<D>::hold_velocities(const WorldState<D>& state, const Island<D>& island) {
    for (const std::span<Pair<D>> own : on_surfaces_) {
        Member<D>& member = island.members[own.front().a - 1];
        if (!member.held) continue;
        double most_gain =
            tolerance::threshold_under_gravity * std::sqrt(tick_->forcing.weight * member.radius);
        for (const Pair<D>& pair : own)
            most_gain += pair.driven ? driving_speed(state, island, pair) : 0;
        const Vec<D> held = hold_.limit_velocity(state, member, own, tick_->slow, most_gain);
        const Vec<D> taken = (member.velocity - held) * state.bodies[member.ball].mass;
        member.velocity = held;
        for (const Pair<D>& pair : own) {
            if (pair.contact->partner >= first_surface + 2 * D) continue;
            tick_->loads.walls[pair.contact->partner - first_surface] +=
                std::max(dot(taken, pair.normal), 0.0);
        }
    }
}

template <int D> bool IslandSolver<D>::was_steady(const Island<D>& island) const {
    const Forcing& forcing = tick_->forcing;
    const double smooth =
        (2 * forcing.turning_acceleration + tolerance::still_speed * forcing.weight) * tick_->span /
            frame_.unit +
        tolerance::still_speed;
    const auto before = [&](Index ball) {
        const bool is_member = ball > 0 && ball <= kicks_.size();
        return balls_[ball].velocity - (is_member ? kicks_[ball - 1] / frame_.unit : Vec<D>{});
    };
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const SolverContact<D>& contact = contacts_[i];
        const double opening = dot(before(contact.b) - before(contact.a), contact.normal);
        if (island.pairs[i].impulse > 0 && least_openings_[i] - opening > smooth) return false;
    }
    return true;
}

template <int D>
Trend<D> IslandSolver<D>::trend_of(const WorldState<D>& state, const Island<D>& island,
                                   std::size_t i, double duration, bool steady) const {
    const Member<D>& member = island.members[i];
    const double half = tick_->step / 2;
    // Round-off is no trend, and nor is the stop that friction has made.
    const auto rate_of = [&](auto value, auto change) {
        const double least = squared(tolerance::exact_speed * tick_->slow);
        const bool counts =
            squared(value) > least && squared(change) > least * tolerance::exact_speed;
        return counts ? unless_it_turns(value, change / duration, half) : decltype(change){};
    };
    const Vec<D> before = balls_[i + 1].velocity * frame_.unit + frame_.velocity - kicks_[i];
    const Vec<D> acceleration = rate_of(member.velocity, member.velocity - before);
    // The tick is too long to follow an acceleration far above those that it was chosen for.
    const double strongest = 4 * (tick_->forcing.weight + tick_->forcing.turning_acceleration);
    if (!steady || squared(acceleration) > squared(strongest)) {
        // An impact has hidden all but a change of speed that gravity can account for.
        if (acceleration == Vec<D>{}) return {};
        const Vec<D> heading = unit(member.velocity);
        const double pull = dot(state.gravity_of(member.ball), heading);
        return {heading *
                std::clamp(dot(acceleration, heading), std::min(pull, 0.0), std::max(pull, 0.0))};
    }
    const Vec3 rim = grip_ == Grip::full ? solver_.rim_change(i + 1) * frame_.unit : Vec3{};
    return {acceleration, rate_of(state.spins[member.ball] * member.radius, rim) / member.radius};
}

} // namespace carom::detail
