// An obstacle passes through a ball that it has crushed, until the two are clear of each other.
#pragma once

#include "contact/contacts.hpp"

namespace carom::detail {

/// Whether a ball is inside a closed chain that it has no business in, or on the way there.
template <int D> bool is_swallowed(const WorldState<D>& state, Index ball, Index obstacle) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    const Vec<D> centre = motions.position(ball, now);
    const Vec<D> aside =
        from_space<D>({0.8, 0.6, 0}) * (tolerance::slop * motions.paths[ball].radius);
    return !motions.passages_from_within.contains({ball, obstacle}) &&
           (motions.surfaces.encloses(obstacle, centre + aside, now) ||
            motions.surfaces.encloses(obstacle, centre - aside, now));
}

template <int D> void begin_passage(WorldState<D>& state, Index ball, Index obstacle) {
    state.motions.passages.insert({ball, obstacle});
    if (is_swallowed(state, ball, obstacle))
        state.motions.passages_from_within.insert({ball, obstacle});
    state.motions.flags[ball].passing = true;
    state.next_review = state.clock.now;
    state.anchor(ball);
    state.repredict(ball);
}

/// Lets the pairs meet again for which `ends(ball, obstacle)` holds, and returns their balls.
template <int D> std::vector<Index> end_passages_if(WorldState<D>& state, const auto& ends) {
    auto& passages = state.motions.passages;
    std::vector<Index> balls;
    for (auto next = passages.begin(); next != passages.end();) {
        const auto [ball, obstacle] = *next;
        if (!ends(ball, obstacle)) {
            ++next;
            continue;
        }
        state.motions.passages_from_within.erase(*next);
        next = passages.erase(next);
        state.motions.flags[ball].passing =
            passages.lower_bound({ball, 0}) != passages.lower_bound({ball + 1, 0});
        state.anchor(ball);
        state.repredict(ball);
        balls.push_back(ball);
    }
    return balls;
}

/// Ends those whose ball has come clear, and plans to look again before another can be far clear.
template <int D> void review_passages(WorldState<D>& state) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    double wait = never;
    state.next_review = never;
    end_passages_if(state, [&](Index ball, Index obstacle) {
        const Vec<D> centre = motions.position(ball, now);
        const double radius = motions.paths[ball].radius;
        const double margin = tolerance::margin * radius;
        double depth = -never;
        motions.surfaces.for_each_near(bounds_of(centre, radius + margin), [&](Index surface) {
            if (motions.surfaces[surface].owner != obstacle) return;
            const Touch<D> touch = motions.touch(ball, surface, now);
            if (touch.facing) depth = std::max(depth, -touch.gap);
        });
        if (depth < -margin && !is_swallowed(state, ball, obstacle)) return true;
        const Index piece = motions.surfaces.pieces_of(obstacle)[0];
        const double speed = length(motions.velocity(ball, now)) +
                             length(motions.surfaces.velocity_at(piece, centre, now)) +
                             std::abs(motions.trait(ball).growth.rate);
        wait = std::min(wait, time_to_close(std::max(depth, margin), -speed,
                                            -length(motions.acceleration(ball))));
        return false;
    });
    state.next_review = std::max(now + wait, std::nextafter(now, never));
}

} // namespace carom::detail
