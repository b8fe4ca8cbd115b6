// What the sandbox draws over a scene.
#pragma once

#include "draw/pen.hpp"
#include "view/player.hpp"

namespace carom::view {

constexpr draw::Rgba before_color = draw::rgb(0xe8edf5);
constexpr draw::Rgba after_color = draw::rgb(0xffd23f);
constexpr draw::Rgba normal_color = draw::rgb(0xff6bd6);

void draw_selection(draw::Pen& pen, const draw::Ball& ball);
/// The edge of an obstacle, or in space the box round one that has facets.
void draw_outline(draw::Pen& pen, const draw::Obstacle& obstacle, draw::Stroke stroke);

/// The normal, and for each ball an arrow that arrives and one that leaves, to one scale.
void draw_contact(draw::Pen& pen, const Contact& contact);

} // namespace carom::view
