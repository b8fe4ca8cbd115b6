// The files of Sedgewick and Wayne's collision exercise: a count, and then
// `x y vx vy radius mass r g b` for each ball in the unit box.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/scene_view.hpp"

#include <iosfwd>

namespace carom::formats {

Draft read_classroom(const Reading& reading);

/// Tells what it changes so that the scene fits the format.
void write_classroom(std::ostream& out, const SceneView<2>& scene, Warnings& warnings);

} // namespace carom::formats
