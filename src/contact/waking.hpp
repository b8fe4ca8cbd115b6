// How `Contacts` wakes balls. Only contacts.cpp includes this.
#pragma once

#include "contact/contacts.hpp"
#include "contact/scales.hpp"

namespace carom::detail {

template <int D>
void Contacts<D>::wake_around(WorldState<D>& state, std::span<const Index> balls, double force) {
    const std::size_t disturbed = disturbed_.size();
    wake_known(state, balls, force);
    const bool searches =
        has_added_asleep_ && (state.motions.gravity != Vec<D>{} || state.may_force());
    // A contact with a ball that was added asleep wakes it, which adds to the list.
    for (std::size_t next = 0; searches && next < waking_.size(); ++next)
        add_supports(state, waking_[next].ball, true, waking_[next].had_contacts);
    waking_.clear();
    if (disturbed_.size() > disturbed) predict_disturbed(state);
}

template <int D>
void Contacts<D>::wake_known(WorldState<D>& state, std::span<const Index> balls, double force) {
    const Motions<D>& motions = state.motions;
    const auto wake_one = [&](Index ball, Index group, double lead) {
        if (state.has_twists) state.turn_to_now(ball);
        state.bodies[ball].regime = Regime::held;
        state.steps[ball].lead = lead;
        add_to_group(state, ball, group);
        waking_.push_back({ball, !motions.partners[ball].empty()});
        state.report(EventType::wake, ball);
    };
    for (const Index ball : balls) {
        if (state.bodies[ball].regime != Regime::asleep || !motions.partners[ball].empty() ||
            motions.trait(ball).pocketed)
            continue;
        // One that was added asleep may lie on something.
        const bool is_loose = state.follows_forces(ball)
                                  ? !has_added_asleep_ || state.rests_by_itself(ball)
                                  : motions.gravity == Vec<D>{};
        if (is_loose && !motions.is_tied(ball)) {
            state.bodies[ball].regime = state.free_regime;
            state.report(EventType::wake, ball);
            continue;
        }
        const Index group = groups_.group_for(state, scale_of(state, forcing_of(state, ball)).tick);
        wake_one(ball, group, state.clock.now);
        groups_[group].loose.push_back(ball);
    }

    const std::span<const Index> woken = sleepers_.reach_from(state, balls, force);
    if (woken.empty()) return;
    const auto touches_others = [&](Index ball) {
        return std::any_of(
            motions.partners[ball].begin(), motions.partners[ball].end(), [&](Index partner) {
                return is_ball(partner) && !std::binary_search(woken.begin(), woken.end(), partner);
            });
    };
    const Index home = group_to_wake_in(state, woken);
    TickGroup<D>& group = groups_[home];
    // A part of a pile falls into step with the rest, so that its weight is the same to them.
    const double lead = std::any_of(woken.begin(), woken.end(), touches_others)
                            ? group.next - group.tick / 2
                            : state.clock.now;
    const std::size_t before = group.fresh.size();
    for (const Index ball : woken) {
        sleepers_.remove(state, ball, state.clock.origin + lead, group.fresh);
        wake_one(ball, home, lead);
    }
    group.size += group.fresh.size() - before;
}

template <int D>
Index Contacts<D>::group_to_wake_in(WorldState<D>& state, std::span<const Index> balls) {
    const auto for_each_awake_partner = [&](const auto& visit) {
        for (const Index ball : balls) {
            for (const Index partner : state.motions.partners[ball]) {
                if (is_ball(partner) && state.bodies[partner].ticks) visit(partner);
            }
        }
    };
    double tick = never;
    for (const Index ball : balls) tick = std::min(tick, sleepers_.tick_of(state, ball));
    tick = state.rest.tick.value_or(tick);
    // An island that waits for these balls must not wait any longer.
    const auto rank = [&](Index group) {
        return std::tuple(groups_[group].next > state.clock.now, groups_[group].tick, group);
    };
    Index best = no_index;
    for_each_awake_partner([&](Index partner) {
        const Index home = state.steps[partner].home;
        if (best == no_index || rank(home) < rank(best)) best = home;
    });
    if (best == no_index ||
        (groups_[best].next > state.clock.now && !groups_.is_fine_enough(state, best, tick)))
        best = groups_.group_for(state, tick);
    for_each_awake_partner([&](Index partner) { move_island(state, partner, best); });
    return best;
}

} // namespace carom::detail
