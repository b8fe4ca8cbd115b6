// Quiet marks for sources, shear and wells.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

/// They lie under the balls.
void draw_driving(Pen& pen, const State& state);

/// Of a surface that has a `temperature`: see `Obstacle::warmth`.
constexpr Rgba warmth_color(double warmth) { return mixed(color::cold, color::hot, warmth); }

/// In a sheared box, how far along x the image above has slid, from minus to plus half a width.
double slide_of(const State& state);

} // namespace carom::draw
