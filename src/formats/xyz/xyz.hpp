// XYZ files, plain and extended, as ASE and OVITO read and write them.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/scene_view.hpp"

#include <iosfwd>

namespace carom::formats {

Draft read_xyz(const Reading& reading);

/// One frame. A trajectory is one after the other.
template <int D> void write_xyz(std::ostream& out, const SceneView<D>& scene);

} // namespace carom::formats
