#pragma once

#include "shapes/block.hpp"

namespace carom::detail {

/// A shell of triangles. They need no order, no winding and no shared vertices, since each is a
/// piece with edges of its own.
struct Mesh : Block {
    static constexpr Form form = Form::shell;

    template <int D> static void validate(const ObstacleDef<D>& mesh, const Space<D>& space) {
        validate_dimensions<D>("mesh", 3);
        const Bounds<D> box = bounds(mesh);
        if (length(box.max - box.min) > 4 * tolerance::largest_number)
            refuse("scale", "must keep the mesh within ", tolerance::largest_number);
        validate_in_periods(mesh, box, "vertices", space);
    }

    static Surface<3> piece_of(const ObstacleDef<3>& mesh, const Surface<3>& blank = {}) {
        Surface<3> piece = oriented(PieceType::mesh, mesh, blank);
        MeshPiece::hold(piece, mesh);
        return piece;
    }

    template <int D> static void cut(const ObstacleDef<D>& mesh, auto& sink) {
        if constexpr (D == 3) sink.add(piece_of(mesh, sink.piece));
    }

    template <int D> static Bounds<D> bounds(const ObstacleDef<D>& mesh) {
        if constexpr (D == 3)
            return MeshPiece::bounds(piece_of(mesh));
        else
            return {};
    }

    template <int D> static Outline<D> outline(const ObstacleDef<D>& /*mesh*/) { return {}; }
};

} // namespace carom::detail
