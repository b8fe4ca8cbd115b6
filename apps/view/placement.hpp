// What is under the pointer, and where there is room.
#pragma once

#include "draw/solids.hpp"

namespace carom::view {

/// The nearest to the viewer, or null. A tiny ball counts as a few pixels wide.
const draw::Ball* ball_at(const draw::State& state, const draw::Projection& view, Vec2 pixel);

struct SolidSpot {
    const draw::Obstacle* obstacle = nullptr;
    draw::Spot spot{};
};

/// The nearest block, lathe or mesh in space.
std::optional<SolidSpot> solid_at(const draw::State& state, const draw::Projection& view,
                                  Vec2 pixel);

/// Any obstacle, but a plane or a bowl only in 2D and by its line. Null if there is none.
const draw::Obstacle* obstacle_at(const draw::State& state, const draw::Projection& view,
                                  Vec2 pixel);

/// The nearest point at which a ball is inside the walls.
Vec3 inside_walls(const draw::State& state, Vec3 centre, double radius);

/// The place nearest to `ball`'s own, within a few radii and equally far from the viewer, at which
/// it would overlap nothing but itself.
std::optional<Vec3> free_place_for(const draw::Ball& ball, const draw::State& state,
                                   const draw::Projection& view);

} // namespace carom::view
