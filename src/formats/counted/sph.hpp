// The snapshots of Smallenburg's code for hard spheres: a count, the sides of a periodic box, and
// `type x y z radius` for each ball.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/scene_view.hpp"

#include <iosfwd>

namespace carom::formats {

Draft read_sph(const Reading& reading);

/// Tells what it changes so that the scene fits the format.
template <int D> void write_sph(std::ostream& out, const SceneView<D>& scene, Warnings& warnings);

} // namespace carom::formats
