// Scenes as JSON, read and written as streams.
#pragma once

#include "formats/live_scene.hpp"
#include "formats/scene.hpp"

#include <iosfwd>
#include <string_view>

namespace carom::formats {

/// Returns a scene that a world accepts, or throws an `InputError` that lists its problems.
AnyScene read_scene_json(std::istream& in, std::string_view file_name);

/// Writes one ball to a line, with numbers that read back to the same doubles.
template <int D> void write_scene_json(std::ostream& out, const Scene<D>& scene);
/// Writes a scene that goes on from the present.
template <int D> void write_scene_json(std::ostream& out, const LiveScene<D>& scene);

} // namespace carom::formats
