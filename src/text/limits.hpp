// What no reader goes beyond. docs/files.md states these.
#pragma once

#include <carom/world.hpp>

#include <cstddef>
#include <cstdint>

namespace carom::formats::limit {

constexpr std::uint64_t file_bytes = 64'000'000'000;
constexpr std::size_t balls = max_balls;
/// Of a line, a row of a table, or one value in JSON.
constexpr std::size_t line_bytes = 1'000'000;
/// Of a name or a description. With every byte escaped, it still fits in a line.
constexpr std::size_t text_bytes = 100'000;
/// As many as a spreadsheet has.
constexpr std::size_t columns = 16'384;
constexpr std::size_t lines_above_header = 100;

/// Of a face in an OBJ file.
constexpr std::size_t face_corners = 10'000;
/// Without its external buffers.
constexpr std::size_t gltf_bytes = 2'000'000'000;

constexpr std::size_t json_nesting = 32;
/// Vertices and triangles, in all the meshes that a JSON scene spells out.
constexpr std::size_t json_triples_held = 2 * max_triangles;
/// These two bound the memory of all else that is not in the list of balls.
constexpr std::size_t json_values_held = 500'000;
constexpr std::size_t json_text_held = 4'000'000;

} // namespace carom::formats::limit
