#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <memory>
#include <vector>

namespace carom::detail {

class TriangleTree;

/// The triangles round a ball that lies on a mesh, which spare its next ticks a search of the tree.
/// It changes no result. All is in the mesh's own coordinates.
struct MeshPatch {
    /// A triangle, with its plane and a sphere round its part of the patch. They count from
    /// `centre`, in multiples of `reach`.
    struct Face {
        std::array<float, 3> middle{};
        float radius = 0;
        std::array<float, 3> normal{};
        float level = 0;
        Index triangle = 0;
    };

    std::shared_ptr<const TriangleTree> tree;
    Vec3 centre;
    double reach = 0;
    double used_at = -never;
    std::vector<Face> faces;
    bool is_crowded = false; ///< Its faces were so many that the tree is quicker.
};

} // namespace carom::detail
