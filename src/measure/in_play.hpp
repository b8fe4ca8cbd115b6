// A pocketed ball is out of play, and no measurement counts it.
#pragma once

#include <carom/world.hpp>

namespace carom::measure {

/// Calls `visit(id, ball)`.
template <int D> void for_each_in_play(const World<D>& world, const auto& visit) {
    for (const BallId id : world.balls()) {
        BallDef<D> ball = world.ball(id);
        if (!ball.pocketed) visit(id, ball);
    }
}

template <int D> std::size_t pocketed_count(const World<D>& world) {
    if (world.asleep_count() == 0) return 0; // The world counts them among its sleepers.
    std::size_t pocketed = world.ball_count();
    for_each_in_play(world, [&](BallId, const BallDef<D>&) { --pocketed; });
    return pocketed;
}

} // namespace carom::measure
