#pragma once

#include "pieces/block.hpp"
#include "pieces/triangle.hpp"

#include <functional>

namespace carom::detail {

/// The triangles of its `tree`, scaled by `length` and placed with `origin` and the axes of a
/// block. A ball meets and lies on single triangles, whose indices count from `first_triangle`.
struct MeshPiece : EdgedPiece<MeshPiece> {
    /// Called with the number of a triangle.
    using Visit = std::function<void(Index)>;

    /// These two are for directions, and for offsets from `origin`.
    static Vec3 to_own(const Surface<3>& mesh, Vec3 way) {
        return Vec3{dot(way, mesh.direction), dot(way, mesh.spans[0]), dot(way, mesh.spans[1])} /
               mesh.length;
    }
    static Vec3 to_world(const Surface<3>& mesh, Vec3 way) {
        return (mesh.direction * way.x + mesh.spans[0] * way.y + mesh.spans[1] * way.z) *
               mesh.length;
    }

    /// Gives it the obstacle's triangles and scale. Throws if they make no mesh.
    static void hold(Surface<3>& mesh, const ObstacleDef<3>& obstacle);
    static std::uint32_t digest(const Surface<3>& mesh);

    /// As a piece of its own.
    static Surface<3> triangle(const Surface<3>& mesh, Index number);
    /// The same as the touch of that piece.
    static Touch<3> touch_triangle(const Surface<3>& mesh, Index number, Vec3 centre,
                                   double radius);

    /// How long until a ball that rolls on a triangle comes to its edge.
    static double time_over(const Surface<3>& mesh, Index number, const Path<3>& path,
                            Vec3 acceleration);

    /// These two visit at least each triangle that is so near.
    static void for_each_within(const Surface<3>& mesh, Vec3 centre, double reach,
                                const Visit& visit);
    static void for_each_in(const Surface<3>& mesh, const Bounds<3>& box, const Visit& visit);

    static Nearest<3> nearest(const Surface<3>& mesh, Vec3 offset);
    /// A search for the nearest point would cost more than it saves.
    static Vec3 from_core(const Surface<3>& /*mesh*/, Vec3 /*offset*/) { return {}; }

    static Bounds<3> bounds(const Surface<3>& mesh);
    static double gap_to(const Surface<3>& mesh, const Bounds<3>& box);
};

} // namespace carom::detail
