// The box and the obstacles. In 3D, pegs and chains are left out: they are sorted with the balls.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

void draw_scenery_2d(const State& state, Pen& behind, Pen& in_front);
void draw_scenery_3d(const State& state, Pen& behind, Pen& in_front);

/// Rules a rectangle, which lies across two axes, at round numbers.
void draw_grid(Pen& pen, const Bounds& rectangle, Rgba color);

void draw_chain(Pen& pen, const ObstacleDef3& chain, Rgba color);

} // namespace carom::draw
