// The box and the obstacles. In 3D, pegs, pockets and chains are left out: they are sorted with the
// balls. So are the obstacles of solids.hpp.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

void draw_scenery_2d(const State& state, Pen& behind, Pen& in_front);
void draw_scenery_3d(const State& state, Pen& behind, Pen& in_front);

/// Rules a rectangle, which lies across two axes, at round numbers.
void draw_grid(Pen& pen, const Bounds& rectangle, Rgba color);

/// The outline of a flat obstacle as one line, which for a closed one ends where it began. An arc
/// has sides enough to look round.
Path path_of(const ObstacleDef3& shape, const Projection& view);
/// The same for the surface that balls meet, on a polygon, a block, a peg or a bowl too.
Path surface_of(const ObstacleDef3& shape, const Projection& view);

/// Between the marks of a belt, in the scene.
double belt_spacing(const Projection& view);
/// Marks that have run along a flat surface for the time `travel`.
void draw_belt(Pen& pen, const Path& surface, Vec3 velocity, double travel);
/// Marks on the left of a flat line, which point the way that balls can pass.
void draw_passage(Pen& pen, const Path& line, double thickness);

/// Its outline, as thick as it is.
void draw_chain(Pen& pen, const ObstacleDef3& chain, Rgba color);
/// All but a zone, and the line of a plane, which depends on the other planes.
void draw_obstacle_2d(Pen& pen, const Obstacle& obstacle, const State& state);
/// The arm that joins an obstacle to a pivot beside it, and the pin at the pivot.
void draw_arm(Pen& pen, const Obstacle& obstacle);
void draw_pin(Pen& pen, const Obstacle& obstacle);

/// Of the sides of the box that are not periodic.
Rgba wall_color(const State& state);
/// Tells what it does: is a zone, senses, kicks, heats, moves, lets pass, or only stands there.
Rgba color_of(const Obstacle& obstacle);

} // namespace carom::draw
