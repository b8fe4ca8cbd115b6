// What must hold of the engine's state between two steps. A build with CAROM_VALIDATE checks it.
#pragma once

#include "contact/contacts.hpp"

#include <stdexcept>

namespace carom::detail {

inline void insist(bool holds, const char* invariant) {
    if (!holds) throw std::logic_error(std::string("a bug in carom: not so that ") + invariant);
}

template <int D>
void check_ball(const WorldState<D>& state, const Contacts<D>& contacts, Index ball) {
    const Motions<D>& motions = state.motions;
    const Path<D>& path = motions.paths[ball];
    const Body& body = state.bodies[ball];
    insist(std::isfinite(length(path.position) + length(path.velocity) + length(state.spins[ball])),
           "every path is finite");
    insist(path.time <= state.clock.now, "no path starts in the future");
    if (!motions.is_general()) return insist(is_free(body.regime) && !body.ticks, "all balls fall");

    const Step& step = state.steps[ball];
    insist(state.explains_acceleration(ball), "every acceleration has a cause");
    insist(body.regime != Regime::held || body.ticks, "a held ball has a next tick");
    insist(body.regime == Regime::held || !motions.flags[ball].steady, "a steady ball is held");
    insist(body.regime != Regime::asleep || !body.ticks, "a sleeping ball has no tick");
    if (state.is_coasting(ball)) {
        insist(motions.flags[ball].steady && motions.partners[ball].size() == 1 &&
                   motions.in_contact(ball, step.facet) && !motions.surfaces[step.facet].moves,
               "a coasting ball lies on its triangle alone");
    }
    if (body.ticks) {
        insist(step.end == contacts.groups()[step.home].next, "a step ends at its group's tick");
        insist(motions.until(ball) <= step.end, "a path ends by its next tick");
    }
    for (const Index partner : motions.partners[ball]) {
        insist(body.ticks || body.regime == Regime::asleep, "a ball in contact ticks or sleeps");
        // A chain that was placed in fewer pieces keeps its contacts until their next tick.
        const bool is_gone = !is_ball(partner) && !motions.surfaces[partner].exists();
        insist(is_gone || motions.may_meet(ball, partner) || motions.trait(ball).jointed,
               "a pair in contact can meet");
        if (!is_ball(partner)) continue;
        insist(motions.in_contact(partner, ball), "a contact is known to both of its balls");
        insist(!body.ticks || !state.bodies[partner].ticks ||
                   state.steps[partner].home == step.home,
               "an island ticks as one");
    }
}

template <int D> void check_invariants(const WorldState<D>& state, const Contacts<D>& contacts) {
    const Motions<D>& motions = state.motions;
    std::size_t pairs = 0;
    for (Index ball = 0; ball < motions.size(); ++ball) {
        if (!motions.exists(ball)) continue;
        check_ball(state, contacts, ball);
        if (!state.bodies[ball].ticks) continue;
        for (const Index partner : motions.partners[ball])
            pairs += static_cast<std::size_t>(ball < partner || !state.bodies[partner].ticks);
    }
    std::size_t listed = 0;
    for (const TickGroup<D>& group : contacts.groups().all()) listed += group.count();
    insist(listed == pairs, "each partner of an awake ball has one contact");
    for (const auto& [ball, obstacle] : motions.passages)
        insist(motions.flags[ball].passing, "a ball knows of its passages");
}

} // namespace carom::detail
