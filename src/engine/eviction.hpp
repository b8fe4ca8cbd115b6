// Where there is room for a ball: one that a source pours, or one that can't be eased out of a
// polygon or a block, as in a wall of bricks, and is put beside it.
#pragma once

#include "state/world_state.hpp"

namespace carom::detail {

enum class Room : std::uint8_t { free, taken, barred };

template <int D> struct Placing {
    Vec<D> place;
    double radius = 0;
    CollisionFilter filter;
    Index ball = no_index; ///< If it is in the world already. It may then be as deep as the slop.
};

/// Only polygons, blocks and balls may be crossed on the way to a free place.
template <int D>
Room room_at(WorldState<D>& state, const Placing<D>& placing, std::vector<Index>& near) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    const Vec<D> place = placing.place;
    const double radius = placing.radius;
    const Index ball = placing.ball;
    const double slop = (ball == no_index ? tolerance::touch_gap : tolerance::slop) * radius;
    Room room = Room::free;
    near.clear();
    motions.surfaces.collect_within(place, radius, now, near);
    for (const Index surface : near) {
        const Surface<D>& piece = motions.surfaces[surface];
        const Touch<D> touch = motions.surfaces.touch(surface, place, radius, now);
        if (!touch.facing || touch.gap > -slop ||
            (piece.owner != no_index && !placing.filter.meets(piece.filter)))
            continue;
        if (!bounds_area(piece) && touch.gap < -radius / 2) return Room::barred;
        room = Room::taken;
    }
    if (room == Room::taken) return room;
    near.clear();
    state.scheduler.collect_near(motions, now, {place, place}, radius, near);
    const auto overlaps = [&](Index other) {
        const Vec<D> apart = motions.position(other, now) - place;
        const bool meets = ball == no_index ? !motions.trait(other).pocketed &&
                                                  placing.filter.meets(motions.filter(other))
                                            : other != ball && motions.may_meet(ball, other);
        return meets && length(motions.space.nearest(apart, now)) <
                            radius + motions.radius(other, now) - slop;
    };
    return std::any_of(near.begin(), near.end(), overlaps) ? Room::taken : Room::free;
}

/// Looks along the axes and the diagonals, in steps of half a radius. Of two places that are as
/// near it takes the higher.
template <int D> std::optional<Vec<D>> nearest_free_place(WorldState<D>& state, Index ball) {
    std::vector<Vec<D>> ways;
    for (int code = 0; code < (D == 2 ? 9 : 27); ++code) {
        Vec<D> way;
        for (int axis = 0, rest = code; axis < D; ++axis, rest /= 3) way[axis] = rest % 3 - 1;
        if (way != Vec<D>{}) ways.push_back(unit(way));
    }
    const Vec<D> start = state.motions.position(ball, state.clock.now);
    const double stride = state.motions.radius(ball, state.clock.now) / 2;
    const Vec<D> gravity = state.pull_of(ball);
    std::vector<Index> near;
    std::optional<Vec<D>> best;
    for (int step = 1; step <= tolerance::eviction_steps && !best && !ways.empty(); ++step) {
        std::erase_if(ways, [&](Vec<D> way) {
            const Vec<D> place = start + way * (stride * step);
            const Room room =
                room_at(state, {place, 2 * stride, state.motions.filter(ball), ball}, near);
            if (room == Room::free && (!best || dot(place - *best, gravity) < 0)) best = place;
            return room == Room::barred;
        });
    }
    return best;
}

} // namespace carom::detail
