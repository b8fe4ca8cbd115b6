// How `Contacts` takes on the pairs of a snapshot. Only contacts.cpp includes this.
#pragma once

#include "contact/contacts.hpp"

#include <numeric>

namespace carom::detail {

template <int D>
void Contacts<D>::adopt(WorldState<D>& state, std::span<const std::pair<Index, Index>> pairs) {
    Motions<D>& motions = state.motions;
    std::vector<Index> parents(motions.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](Index ball) {
        while (parents[ball] != ball) ball = parents[ball] = parents[parents[ball]];
        return ball;
    };
    const auto sleeps = [&](Index ball) { return state.bodies[ball].regime == Regime::asleep; };

    // An island's root is awake if any of its balls is.
    const EventType wanted = std::exchange(state.journal.wanted, EventType::none);
    for (const auto& [ball, partner] : pairs) {
        begin_contact(state, ball, partner);
        if (!is_ball(partner)) continue;
        const Index one = root(ball);
        const Index other = root(partner);
        sleeps(one) ? parents[one] = other : parents[other] = one;
    }
    state.journal.wanted = wanted;
    disturbed_.clear();
    groups_.gather_strays(state);

    std::vector<std::vector<Contact<D>>> sleeping(motions.size());
    for (Index group = 0; group < groups_.all().size(); ++group) {
        groups_[group].loose.clear();
        std::erase_if(groups_.sorted(group), [&](const Contact<D>& contact) {
            const Index island = root(contact.ball);
            if (sleeps(island)) sleeping[island].push_back(contact);
            return sleeps(island);
        });
    }
    has_added_asleep_ = false;
    for (Index ball = 0; ball < motions.size() && motions.is_general(); ++ball) {
        motions.flags[ball].joined = false;
        state.steps[ball].lead = state.clock.now;
        if (!sleeping[ball].empty())
            put_to_sleep(state, std::move(sleeping[ball]), groups_[state.steps[ball].home].tick, {},
                         0);
        if (!sleeps(ball) || motions.trait(ball).pocketed) {
            if (motions.exists(ball)) state.start_leg(ball);
            continue;
        }
        if (motions.partners[ball].empty()) has_added_asleep_ = true;
        Body& body = state.bodies[ball];
        body.ticks = !sleeps(root(ball));
        if (body.ticks) body.regime = Regime::held;
        state.start_leg(ball);
    }
    state.scheduler.invalidate();
}

} // namespace carom::detail
