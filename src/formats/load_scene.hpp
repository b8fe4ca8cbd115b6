// Reads a scene in any format. All of these throw `InputError`, and add to `warnings` even then.
#pragma once

#include "formats/format.hpp"
#include "formats/reading/draft.hpp"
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

/// As `load_scene` and `read_scene`, for a caller that need not edit the balls.
AnyPackedScene load_packed_scene(const std::string& name, const LoadOptions& options = {},
                                 Warnings* warnings = nullptr, Source* source = nullptr);
AnyPackedScene read_packed_scene(std::istream& in, std::string_view file_name,
                                 const LoadOptions& options = {}, Warnings* warnings = nullptr,
                                 Source* source = nullptr);

/// Opens the meshes that the scene of this name refers to.
MeshFiles meshes_beside(std::string_view scene_name, const LoadOptions& options,
                        Problems& problems);

} // namespace carom::formats
