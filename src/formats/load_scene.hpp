// Reads a scene in any format. All of these throw `InputError`, and add to `warnings` even then.
#pragma once

#include "formats/format.hpp"
#include "formats/reading/load_options.hpp"
#include "scene/built_in_scenes.hpp"
#include "scene/scene.hpp"
#include "text/problems.hpp"

#include <iosfwd>
#include <string>

namespace carom::formats {

/// What to know of a file before writing its scene over it.
struct Source {
    Format format = Format::json;
    std::string left_out{}; ///< Data that the scene lacks, such as `other frames`, or nothing.
};

/// Reads a file, standard input for `-`, or else the built-in scene of that name.
AnyScene load_scene(const std::string& name, const LoadOptions& options = {},
                    Warnings* warnings = nullptr, Source* source = nullptr);

AnyScene load_scene(const BuiltInScene& scene);

/// `file_name` is for messages, and with the first bytes it tells the format. The files of
/// meshes are relative to it.
AnyScene read_scene(std::istream& in, std::string_view file_name, const LoadOptions& options = {},
                    Warnings* warnings = nullptr, Source* source = nullptr);

} // namespace carom::formats
