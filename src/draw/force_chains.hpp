// The forces in lasting contacts, as lines between the centres.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

/// From 0 for no force to 1 for the greatest that is told apart.
constexpr Rgba force_color(double share) {
    return mixed(color::weak_force, color::strong_force, share);
}

/// A ball's colour, dimmed so that the lines stand out.
constexpr Rgba under_force_chains(Rgba ball) { return mixed(ball, color::floor, 0.68); }

/// A line's width is in proportion to its force, up to four times the mean.
void draw_force_chains(Pen& pen, const State& state, const Scales& scales);

} // namespace carom::draw
