// Joints, and the rails, axles, stops and springs of hinges and sliders, as thin lines in the
// scene.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

/// With one point it is a dot.
struct Wire {
    Path path{};
    Stroke stroke{};
};

std::vector<Wire> wires_of(const State& state, const Projection& view);

/// For 2D. In 3D they are sorted with the balls.
void draw_wires(Pen& pen, const State& state);

} // namespace carom::draw
