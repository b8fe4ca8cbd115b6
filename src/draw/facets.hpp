// Blocks, lathes and meshes in space, as triangles to paint.
#pragma once

#include "draw/geometry.hpp"
#include "draw/picture.hpp"

#include <carom/definitions.hpp>

namespace carom::draw {

/// A shape in its own axes, so that it serves however the obstacle moves. A lathe's axis is y.
/// Floats hold it in any units, since it is shifted and scaled to fit a sphere of radius 1.
struct Facets {
    /// OpenGL reads it as it is.
    struct Corner {
        Triple position{};
        Triple normal{}; ///< On the side from which its triangle runs anticlockwise.
    };

    std::vector<Corner> triangles{}; ///< Three for each.
    std::vector<Triple> creases{};   ///< Two for each sharp edge, and each rim.
    Vec3 half_size{};                ///< Of the box round them.
    Vec3 centre{};                   ///< Of that box, in the obstacle's own units, like `radius`.
    double radius = 1;
    ObstacleDef3 source{};

    /// Whether the obstacle has this shape, wherever it is.
    [[nodiscard]] bool suit(const ObstacleDef3& shape) const;
};

bool has_facets(const ObstacleDef3& shape);
Facets facets_of(const ObstacleDef3& shape);

} // namespace carom::draw
