#pragma once

#include "measure/in_play.hpp"
#include "measure/species.hpp"
#include "measure/survey.hpp"

#include <utility>

namespace carom::measure {

/// What is being measured.
template <int D> struct Subject {
    const World<D>& world;
    const Survey<D>& survey;
    const Species& species;

    /// Calls `visit(ball, species)` for each ball in play. Its velocity is without the shear flow.
    void for_each_ball(const auto& visit) const {
        for_each_in_play(world, [&](BallId id, BallDef<D>& ball) {
            ball.velocity.x -= survey.flow_at(ball.position.y);
            visit(std::as_const(ball), species.of(world, id));
        });
    }
};

} // namespace carom::measure
