// What becomes of a ball that has no room. The obstacle that came last passes through it, and the
// others keep hold of it. Growth stops.
#pragma once

#include "engine/passages.hpp"
#include "islands/crush_watch.hpp"

namespace carom::detail {

/// A growing ball has sunk into its neighbours by the time that it is found crushed.
template <int D> double radius_that_fits(WorldState<D>& state, Index ball) {
    const double now = state.clock.now;
    const double radius = state.motions.radius(ball, now);
    std::vector<Index> touching;
    state.find_touching(ball, 0, true, touching);
    // It is held from two sides, and has room once it lies midway.
    double deepest = 0;
    double next = 0;
    for (const Index partner : touching) {
        const double depth = -state.motions.touch(ball, partner, now).gap;
        next = std::max(next, std::min(depth, deepest));
        deepest = std::max(deepest, depth);
    }
    return radius - std::min((deepest + next) / 2, tolerance::deepest_crush * radius);
}

/// For a pair that the solver has found crushed.
template <int D> void release(WorldState<D>& state, Contacts<D>& contacts, const Crush& crush) {
    const auto [ball, partner, swells, cut] = crush;
    Motions<D>& motions = state.motions;
    if (!motions.in_contact(ball, partner)) return;
    if (cut > 0) {
        state.report(EventType::jam, ball, partner);
        state.anchor(ball);
        double& radius = motions.paths[ball].radius;
        radius -= std::min(cut, tolerance::crush_depth * radius);
        state.repredict(ball);
    } else if (swells) {
        for (const auto& [one, other] : {std::pair(ball, partner), std::pair(partner, ball)}) {
            if (!is_ball(one) || motions.traits[one].growth.rate <= 0) continue;
            state.report(EventType::jam, one, other);
            state.anchor(one);
            motions.paths[one].radius = radius_that_fits(state, one);
            motions.traits[one].growth = {};
            motions.flags[one].grown = true;
            state.repredict(one);
        }
    } else {
        const Index obstacle = motions.surfaces[partner].owner;
        state.report(EventType::jam, ball, partner);
        contacts.let_go(state, ball, obstacle);
        begin_passage(state, ball, obstacle);
    }
}

} // namespace carom::detail
