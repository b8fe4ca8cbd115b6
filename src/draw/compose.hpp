// A state as a picture.
#pragma once

#include "draw/camera.hpp"
#include "draw/look.hpp"
#include "draw/picture.hpp"
#include "draw/trails.hpp"

namespace carom::draw {

struct Subject {
    const State& state;
    const Scales& scales;
    const Trails& trails;
    std::vector<BallId> spotlight{}; ///< If there are any, all other balls are dimmed.
};

/// Replaces `picture`, and reuses its memory.
void compose(const Subject& subject, const Look& look, const Projection& view, Picture& picture);

/// The last colour of speeds stands for this many times `Scales::speed`.
constexpr double top_speed_in_scales = 2;

Rgba color_of(const Ball& ball, Coloring coloring, const Scales& scales);

} // namespace carom::draw
