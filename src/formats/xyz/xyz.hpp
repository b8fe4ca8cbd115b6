// XYZ files, plain and extended, as ASE and OVITO read and write them.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/scene_view.hpp"

#include <iosfwd>

namespace carom::formats {

Draft read_xyz(const Reading& reading);

/// OVITO exports the same columns from every frame of a film, so each frame has those for all that
/// a run can change.
enum class XyzUse : std::uint8_t { still, film };

/// One frame. A film is one after the other.
template <int D> void write_xyz(std::ostream& out, const SceneView<D>& scene, XyzUse use);

} // namespace carom::formats
