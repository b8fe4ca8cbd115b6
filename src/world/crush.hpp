// What becomes of a ball that has no room. A moving obstacle goes on whatever it meets, so it
// passes through the ball, and the fixed ones keep hold of it. Growth stops.
#pragma once

#include "contact/contacts.hpp"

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
    return radius - std::min((deepest + next) / 2, tolerance::crush_depth * radius);
}

/// For a pair that the solver has found crushed.
template <int D> void release(Matter<D>& matter, Contacts<D>& contacts, Index ball, Index partner) {
    Motions<D>& motions = matter.motions;
    if (!motions.is_latched(ball, partner)) return;
    if (motions.swelling(ball, partner) > 0) {
        for (const auto& [one, other] : {std::pair(ball, partner), std::pair(partner, ball)}) {
            if (!is_ball(one) || motions.traits[one].growth.rate <= 0) continue;
            matter.report(EventType::jam, one, other);
            matter.anchor(one);
            motions.paths[one].radius = radius_that_fits(matter, one);
            motions.traits[one].growth = {};
            matter.repredict(one);
        }
    } else if (motions.is_driven(ball, partner)) {
        const Index obstacle = motions.surfaces[partner].owner;
        matter.report(EventType::jam, ball, partner);
        contacts.let_go(matter, ball, obstacle);
        motions.passages.insert({ball, obstacle});
        matter.anchor(ball);
        matter.repredict(ball);
    }
}

/// Lets the pairs meet again for which `ends(ball, obstacle)` holds.
template <int D> void end_passages_if(Matter<D>& matter, const auto& ends) {
    auto& passages = matter.motions.passages;
    for (auto next = passages.begin(); next != passages.end();) {
        const auto [ball, obstacle] = *next;
        if (!ends(ball, obstacle)) {
            ++next;
            continue;
        }
        next = passages.erase(next);
        matter.anchor(ball);
        matter.repredict(ball);
    }
}

template <int D> void end_passages(Matter<D>& matter, Index obstacle) {
    end_passages_if(matter,
                    [obstacle](Index /*ball*/, Index through) { return through == obstacle; });
}

/// Ends those whose ball has come clear.
template <int D> void review_passages(Matter<D>& matter) {
    const Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;
    end_passages_if(matter, [&](Index ball, Index obstacle) {
        bool clear = true;
        const Bounds<D> own = bounds_of(motions.position(ball, now), motions.paths[ball].radius);
        motions.surfaces.for_each_near(own, [&](Index surface) {
            if (motions.surfaces[surface].owner != obstacle) return;
            const Touch<D> touch = motions.touch(ball, surface, now);
            clear = clear && (!touch.facing || touch.gap > 0);
        });
        return clear;
    });
}

} // namespace carom::detail
