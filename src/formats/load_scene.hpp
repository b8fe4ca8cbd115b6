#pragma once

#include "formats/built_in_scenes.hpp"
#include "formats/scene.hpp"

#include <string>

namespace carom::formats {

/// Reads a file, standard input for `-`, or else the built-in scene of that name. Throws
/// `InputError`.
AnyScene load_scene(const std::string& name);

AnyScene load_scene(const BuiltInScene& scene);

} // namespace carom::formats
