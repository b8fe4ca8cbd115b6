// What acts on balls without touching them: zones, wind and attractors.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

/// Tells what it does: blows, drags, tilts or slows. Of several, the first counts.
Rgba color_of(const ZoneDef<3>& zone);

/// In 3D a zone has only its marks here, and its shape is drawn as a sensor's is.
void draw_forces(Pen& pen, const State& state, const Bounds& seen);

} // namespace carom::draw
