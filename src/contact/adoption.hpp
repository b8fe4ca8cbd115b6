// How `Contacts` takes on the pairs of a snapshot. Only contacts.cpp includes this.
#pragma once

#include "contact/contacts.hpp"
#include "core/disjoint_sets.hpp"

namespace carom::detail {

template <int D>
void Contacts<D>::adopt(WorldState<D>& state, std::span<const std::pair<Index, Index>> pairs) {
    Motions<D>& motions = state.motions;
    DisjointSets sets(motions.size());
    const auto sleeps = [&](Index ball) { return state.bodies[ball].regime == Regime::asleep; };

    const EventType wanted = std::exchange(state.journal.wanted, EventType::none);
    for (const auto& [ball, partner] : pairs) {
        begin_contact(state, ball, partner);
        if (is_ball(partner)) sets.unite(ball, partner);
    }
    state.journal.wanted = wanted;
    disturbed_.clear();
    groups_.gather_strays(state);

    struct Pile {
        std::vector<Index> sleeping;
        std::vector<Contact<D>*> contacts;
    };
    std::vector<Pile> piles(motions.size());
    has_added_asleep_ = false;
    for (Index ball = 0; ball < motions.size() && motions.is_general(); ++ball) {
        motions.flags[ball].joined = false;
        state.steps[ball].lead = state.clock.now;
        if (sleeps(ball) && !motions.trait(ball).pocketed) {
            state.bodies[ball].ticks = false;
            has_added_asleep_ = has_added_asleep_ || motions.partners[ball].empty();
            if (!motions.partners[ball].empty()) piles[sets.root(ball)].sleeping.push_back(ball);
        }
        if (motions.exists(ball)) state.start_leg(ball);
    }
    for (Index group = 0; group < groups_.all().size(); ++group) {
        groups_[group].loose.clear();
        for (Contact<D>& contact : groups_.sorted(group))
            piles[sets.root(contact.ball)].contacts.push_back(&contact);
    }
    for (const Pile& pile : piles) {
        if (pile.sleeping.empty()) continue;
        const double tick = groups_[state.steps[pile.sleeping[0]].home].tick;
        sleepers_.add(state, pile.sleeping, pile.contacts, tick, state.clock.time());
    }
    for (Index group = 0; group < groups_.all().size(); ++group) {
        std::erase_if(groups_[group].awake,
                      [](const Contact<D>& contact) { return contact.ball == no_index; });
    }
    state.scheduler.invalidate();
}

} // namespace carom::detail
