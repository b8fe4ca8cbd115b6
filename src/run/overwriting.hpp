// Keeps outputs from replacing the scene.
#pragma once

#include "text/output_file.hpp"

namespace carom::run {

/// Whether to write there replaces the file `scene`, by whatever name or link.
bool replaces(const formats::Destination& destination, const std::string& scene);

/// Throws `InputError` if the output of `flag`, which is no scene, would replace the scene.
void protect_scene(std::string_view flag, const formats::Destination& destination,
                   const std::string& scene);

} // namespace carom::run
