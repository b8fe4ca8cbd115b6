// What `IslandSolver` does for torques, deceleration and top speeds. Only island_solver.cpp
// includes this.
#pragma once

#include "islands/island_results.hpp"

namespace carom::detail {

template <int D>
double IslandSolver<D>::kick_time(const WorldState<D>& state, const Member<D>& member) const {
    return std::max(owed_time(state, member.ball) + tick_->step / 2, 0.0);
}

// Deceleration opposes the way that a ball can go. What presses it into a surface is no part of
// that.
template <int D>
void IslandSolver<D>::add_twists_and_braking(const WorldState<D>& state, const Island<D>& island) {
    const std::size_t count = island.members.size();
    for (std::size_t i = 0; state.has_twists && i < count; ++i) {
        const Member<D>& member = island.members[i];
        twists_.push_back(
            state.twist_of(member.ball).change(state.spins[member.ball], kick_time(state, member)));
    }
    if (state.ambient.deceleration == 0 && state.motions.traits.empty()) return;
    unbraked_.resize(count);
    for (std::size_t i = 0; i < count; ++i) unbraked_[i] = island.members[i].velocity + kicks_[i];
    for (const Pair<D>& pair : island.surface_pairs()) {
        Vec<D>& velocity = unbraked_[pair.a - 1];
        if (dot(kicks_[pair.a - 1], pair.normal) > 0)
            velocity -= pair.normal * dot(velocity, pair.normal);
    }
    for (const Tie& tie : island.ties) {
        const Joint<D>& joint = state.motions.joints[tie.joint];
        if (tie.b != 0 || joint.is_spring() || joint.tension == 0) continue;
        const Vec<D> normal = state.motions.span_of(joint, state.clock.now).normal;
        unbraked_[tie.a - 1] -= normal * dot(unbraked_[tie.a - 1], normal);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Member<D>& member = island.members[i];
        if (state.is_forced(member.ball))
            kicks_[i] +=
                state.forces_of(member.ball).braking(unbraked_[i], kick_time(state, member));
    }
}

// Balls that are linked slow down together, which keeps their joints and contacts.
template <int D>
void IslandSolver<D>::limit_speeds(const WorldState<D>& state, const Island<D>& island) {
    if (island.pressed) return;
    double least = 1;
    for (Member<D>& member : island.members) {
        const double most = state.drive(member.ball).max_speed;
        if (!member.held || squared(member.velocity) <= squared(most)) continue;
        const double share = most / length(member.velocity);
        least = std::min(least, share);
        if (island.ties.empty()) member.velocity = member.velocity * share;
    }
    for (Member<D>& member : island.ties.empty() ? std::span<Member<D>>() : island.members) {
        if (member.held) member.velocity = member.velocity * least;
    }
}

} // namespace carom::detail
