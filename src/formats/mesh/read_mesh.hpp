// Meshes from OBJ, STL and glTF files.
#pragma once

#include <carom/definitions.hpp>

#include <filesystem>
#include <iosfwd>

namespace carom::formats {

/// By the extension, in any letter case: .obj, .stl, .gltf or .glb.
bool is_mesh_file(const std::filesystem::path& path);

/// All the faces of the file as one mesh, in the file's own units and axes. Throws an `InputError`
/// that names the file.
ObstacleDef<3> read_mesh(const std::filesystem::path& path);
/// The same from `size` bytes that stand for that file.
ObstacleDef<3> read_mesh(const std::filesystem::path& path, std::streambuf& bytes,
                         std::uintmax_t size);

} // namespace carom::formats
