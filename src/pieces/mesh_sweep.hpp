// Which triangles of a mesh a ball can meet on its course.
#pragma once

#include "geometry/triangle_tree.hpp"
#include "pieces/mesh.hpp"
#include "pieces/mesh_patch.hpp"

namespace carom::detail {

/// The ball keeps out of what lies along `normal` from `level` on, in the mesh's own coordinates.
struct Floor {
    Vec3 normal;
    double level = 0;
};

/// A ball lies on few triangles that differ in their slope.
struct Floors {
    std::array<Floor, 3> all{};
    std::size_t count = 0;

    [[nodiscard]] bool hide(const TriangleTree::Corners& corners) const {
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 normal = all[i].normal;
            if (std::min({dot(normal, corners[0]), dot(normal, corners[1]),
                          dot(normal, corners[2])}) >= all[i].level)
                return true;
        }
        return false;
    }
};

struct MeshSweep {
    double from = 0; ///< On the clock of the course, like `to`.
    double to = 0;
    double reach = 0; ///< From the ball's centre.
    Floors floors{};
    MeshPatch* patch = nullptr;
};

/// Calls `meet` with at least each triangle that the ball comes within reach of, and that no floor
/// hides. It returns a time after which nothing more is sought.
void sweep_mesh(const Surface<3>& mesh, const RelativePath<3>& course, const MeshSweep& sweep,
                const std::function<double(Index)>& meet);

} // namespace carom::detail
