// The box and the obstacles. In 3D, pegs, pockets and chains are left out: they are sorted with the
// balls.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

void draw_scenery_2d(const State& state, Pen& behind, Pen& in_front);
void draw_scenery_3d(const State& state, Pen& behind, Pen& in_front);

/// Rules a rectangle, which lies across two axes, at round numbers.
void draw_grid(Pen& pen, const Bounds& rectangle, Rgba color);

void draw_chain(Pen& pen, const ObstacleDef3& chain, Rgba color);
/// All but the line of a plane, which depends on the other planes.
void draw_obstacle_2d(Pen& pen, const Obstacle& obstacle, const State& state);
/// The arm that joins an obstacle to a pivot beside it, and the pin at the pivot.
void draw_arm(Pen& pen, const Obstacle& obstacle);
void draw_pin(Pen& pen, const Obstacle& obstacle);

/// Tells what it does: senses, kicks, moves, or only stands there.
Rgba color_of(const Obstacle& obstacle);

} // namespace carom::draw
