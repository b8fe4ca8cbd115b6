// Scenes as JSON, read and written as streams.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/scene_view.hpp"
#include "text/words.hpp"

#include <iosfwd>
#include <string_view>

namespace carom::formats {

Draft read_json(const Reading& reading);

/// Returns a scene that a world accepts, or throws an `InputError` that lists its problems.
AnyScene read_scene_json(std::istream& in, std::string_view file_name);

/// Writes one ball to a line, with numbers that read back to the same doubles.
template <int D> void write_scene_json(std::ostream& out, const SceneView<D>& scene);
/// Of a `Scene` or a `LiveScene`.
void write_scene_json(std::ostream& out, const auto& scene) {
    write_scene_json(out, SceneView(scene));
}

/// The keys of the scene whose values are not the defaults.
template <int D> Words keys_in_use(const SceneSettings<D>& settings);

} // namespace carom::formats
