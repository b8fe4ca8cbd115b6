// What becomes of a ball that has no room. The obstacle that came last passes through it, and the
// others keep hold of it. Growth stops.
#pragma once

#include "contact/crush_watch.hpp"
#include "world/passages.hpp"

namespace carom::detail {

/// A growing ball has sunk into its neighbours by the time that it is found crushed.
template <int D> double radius_that_fits(Matter<D>& matter, Index ball) {
    const double now = matter.clock.now;
    const double radius = matter.motions.radius(ball, now);
    std::vector<Index> touching;
    matter.find_touching(ball, 0, true, touching);
    // It is held from two sides, and has room once it lies midway.
    double deepest = 0;
    double next = 0;
    for (const Index partner : touching) {
        const double depth = -matter.motions.touch(ball, partner, now).gap;
        next = std::max(next, std::min(depth, deepest));
        deepest = std::max(deepest, depth);
    }
    return radius - std::min((deepest + next) / 2, tolerance::deepest_crush * radius);
}

/// For a pair that the solver has found crushed.
template <int D> void release(Matter<D>& matter, Contacts<D>& contacts, const Crush& crush) {
    const auto [ball, partner, swells, cut] = crush;
    Motions<D>& motions = matter.motions;
    if (!motions.is_latched(ball, partner)) return;
    if (cut > 0) {
        matter.report(EventType::jam, ball, partner);
        matter.anchor(ball);
        double& radius = motions.paths[ball].radius;
        radius -= std::min(cut, tolerance::crush_depth * radius);
        matter.repredict(ball);
    } else if (swells) {
        for (const auto& [one, other] : {std::pair(ball, partner), std::pair(partner, ball)}) {
            if (!is_ball(one) || motions.traits[one].growth.rate <= 0) continue;
            matter.report(EventType::jam, one, other);
            matter.anchor(one);
            motions.paths[one].radius = radius_that_fits(matter, one);
            motions.traits[one].growth = {};
            motions.marks[one].grown = true;
            matter.repredict(one);
        }
    } else {
        const Index obstacle = motions.surfaces[partner].owner;
        matter.report(EventType::jam, ball, partner);
        contacts.let_go(matter, ball, obstacle);
        begin_passage(matter, ball, obstacle);
    }
}

} // namespace carom::detail
