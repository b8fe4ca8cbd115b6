// How `Contacts` keeps in one group of ticks the balls that joints and mounts link. Only
// contacts.cpp includes this.
#pragma once

#include "contact/contacts.hpp"
#include "contact/scales.hpp"

namespace carom::detail {

template <int D> void Contacts<D>::tick_now(WorldState<D>& state, Index ball) {
    const Index group =
        groups_.due_now_or_new(state, scale_of(state, forcing_of(state, ball)).tick);
    bring_in(state, ball, group);
    predict_disturbed(state);
}

template <int D> void Contacts<D>::check_mechanism(WorldState<D>& state, Index ball) {
    if (!state.motions.is_tied(ball)) return;
    if (!state.bodies[ball].ticks) return tick_now(state, ball);
    const double now = state.clock.now;
    const double tick = scale_of(state, forcing_of(state, ball)).tick;
    if (state.steps[ball].end - now <= tolerance::tick_below * tick) return;
    const std::span<const Index> own = state.motions.joints.of(ball);
    const auto is_fresh = [&](Index slot) { return state.motions.joints[slot].solved_at == now; };
    if (std::none_of(own.begin(), own.end(), is_fresh)) return tick_now(state, ball);
    // A tick makes the watchdog forget, so a second at one instant could go on for ever.
    move_island(state, ball, groups_.group_for(state, tick));
    predict_disturbed(state);
}

template <int D> bool Contacts<D>::bring_in(WorldState<D>& state, Index ball, Index group) {
    if (state.bodies[ball].ticks && state.steps[ball].home == group) return false;
    wake(state, ball);
    if (state.bodies[ball].ticks) {
        move_island(state, ball, group);
    } else {
        state.steps[ball] = {};
        state.motions.thresholds[ball] = 0;
        state.motions.flags[ball].joined = true;
        add_to_group(state, ball, group);
        disturbed_.push_back(ball);
    }
    groups_[group].loose.push_back(ball);
    return true;
}

template <int D> bool Contacts<D>::wake_riders(WorldState<D>& state, Index obstacle) {
    std::erase_if(state.mounts[obstacle].riders,
                  [&](Index ball) { return !state.motions.lies_on(ball, obstacle); });
    // Waking may find further riders.
    const std::vector<Index> riders = state.mounts[obstacle].riders;
    for (const Index ball : riders) wake(state, ball);
    return !riders.empty();
}

template <int D> void Contacts<D>::gather_mechanisms(WorldState<D>& state, Index group) {
    Motions<D>& motions = state.motions;
    const auto is_here = [&](Index ball) {
        return state.bodies[ball].ticks && state.steps[ball].home == group;
    };
    const auto gather_ends = [&](Index ball) {
        bool any = false;
        for (const Index slot : motions.joints.of(ball)) {
            Joint<D>& joint = motions.joints[slot];
            if (joint.holds && joint.tension == 0 &&
                motions.span_of(joint, state.clock.now).distance <
                    joint.length() - tolerance::rope_slack * motions.radius_of(joint))
                joint.holds = false;
            const Index other = joint.other_than(ball);
            if (other != no_index && motions.is_active(joint)) any |= bring_in(state, other, group);
        }
        return any;
    };
    for (bool grown = true; std::exchange(grown, false);) {
        groups_.gather_strays(state);
        for (std::size_t next = 0; next < groups_[group].loose.size(); ++next) {
            const Index ball = groups_[group].loose[next];
            if (is_here(ball)) grown |= gather_ends(ball);
        }
        for (Index slot = 0; slot < state.mounts.size(); ++slot) {
            const std::vector<Index>& riders = state.mounts[slot].riders;
            const auto rides_here = [&](Index ball) {
                return is_here(ball) && motions.lies_on(ball, slot);
            };
            if (std::none_of(riders.begin(), riders.end(), rides_here)) continue;
            // By index, since waking may find further riders.
            for (std::size_t next = 0; next < riders.size();) {
                const Index rider = riders[next++];
                if (motions.lies_on(rider, slot)) grown |= bring_in(state, rider, group);
            }
        }
    }
}

} // namespace carom::detail
