#pragma once

#include <carom/definitions.hpp>

#include <span>

namespace carom::formats {

/// Triangles that cover a face of three or more `corners`, convex or not, with its winding.
std::vector<Triangle> cut_face(std::span<const std::uint32_t> corners,
                               std::span<const Vec3> vertices);

} // namespace carom::formats
