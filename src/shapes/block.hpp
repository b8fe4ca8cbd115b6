#pragma once

#include "shapes/peg.hpp"

namespace carom::detail {

/// A solid rectangle or cuboid.
struct Block : Peg {
    static constexpr Form form = Form::area;

    template <int D> static void validate(const ObstacleDef<D>& block, const Space<D>& space) {
        for (int axis = 0; axis < D && block.radius == 0; ++axis) {
            if (block.size[axis] == 0)
                refuse("size", "must be above 0 along each axis, but is 0 along ", "xyz"[axis]);
        }
        if (D == 2 && (block.orientation.x != 0 || block.orientation.y != 0))
            refuse("orientation", "must be a turn about z in 2 dimensions");
        validate_in_periods(block, bounds(block), "size", space);
    }

    template <int D>
    static Surface<D> piece_of(const ObstacleDef<D>& block, const Surface<D>& blank = {}) {
        Surface<D> piece = oriented(PieceType::block, block, blank);
        for (int axis = 0; axis < D; ++axis) piece.sizes[axis] = block.size[axis] / 2;
        return piece;
    }

    template <int D> static void cut(const ObstacleDef<D>& block, auto& sink) {
        sink.add(piece_of(block, sink.piece));
    }

    template <int D> static Bounds<D> bounds(const ObstacleDef<D>& block) {
        return BlockPiece::bounds(piece_of(block));
    }

    template <int D> static Outline<D> outline(const ObstacleDef<D>& block) {
        const Surface<D> piece = piece_of(block);
        const Vec<D> x = piece.direction * piece.sizes[0];
        const Vec<D> y = piece.spans[0] * piece.sizes[1];
        const Vec<D> centre = block.position;
        return {
            {centre - x - y, centre + x - y, centre + x + y, centre - x + y}, true, block.radius};
    }

    template <int D>
    static bool turns(const ObstacleDef<D>& /*block*/, Vec3 spin, Vec<D> /*pivot*/) {
        return spin != Vec3{};
    }

    template <int D>
    static void carry(ObstacleDef<D>& block, const RigidMotion<D>& mover, double time,
                      Vec<D> wrap) {
        block.position = mover.carried(block.position, time) + wrap;
        block.orientation = mover.turned(block.orientation, time);
    }
};

} // namespace carom::detail
