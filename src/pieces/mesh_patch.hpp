#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace carom::detail {

class Chord;
class TriangleTree;

/// The triangles round a ball that lies on a mesh, which spare its next legs a search of the tree.
/// It changes no result. All is in the mesh's own coordinates.
class MeshPatch {
public:
    using Tree = std::shared_ptr<const TriangleTree>;

    /// Of two meshes that a ball lies on at one time, only the first gets its patch.
    bool claim(const Tree& tree, double now) {
        if (tree != tree_ && used_at_ == now) return false;
        used_at_ = now;
        return true;
    }

    /// Calls `visit` for the triangles whose planes the chord comes near, and gathers them anew
    /// where it has left the patch. Returns false if a patch does not pay.
    bool search(const Tree& tree, const Chord& chord, const std::function<void(Index)>& visit);

private:
    /// A triangle, with its plane and a sphere round its part of the patch. They count from
    /// `centre_`, in multiples of `reach_`.
    struct Face {
        std::array<float, 3> middle{};
        float radius = 0;
        std::array<float, 3> normal{};
        float level = 0;
        Index triangle = 0;
    };

    void gather();

    Tree tree_;
    Vec3 centre_;
    double reach_ = 0;
    double used_at_ = -never;
    std::vector<Face> faces_;
};

} // namespace carom::detail
