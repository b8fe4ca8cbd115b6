// What is under the pointer, and where there is room.
#pragma once

#include "draw/camera.hpp"

namespace carom::view {

/// The nearest to the viewer, or null. A tiny ball counts as a few pixels wide.
const draw::Ball* ball_at(const draw::State& state, const draw::Projection& view, Vec2 pixel);

/// A peg, a pocket, a chain, or in 2D the line of a plane or a bowl. Null if there is none.
const draw::Obstacle* obstacle_at(const draw::State& state, const draw::Projection& view,
                                  Vec2 pixel);

/// The nearest point at which a ball is inside the walls.
Vec3 inside_walls(const draw::State& state, Vec3 centre, double radius);

/// The place nearest to `ball`'s own, within a few radii and equally far from the viewer, at which
/// it would overlap nothing but itself.
std::optional<Vec3> free_place_for(const draw::Ball& ball, const draw::State& state,
                                   const draw::Projection& view);

} // namespace carom::view
