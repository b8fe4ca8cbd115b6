// The closed set of pieces. Each type has a file, with the members that plane.hpp explains, and the
// compiler names any that it lacks.
#pragma once

#include "pieces/arc.hpp"
#include "pieces/band.hpp"
#include "pieces/bowl.hpp"
#include "pieces/capsule.hpp"
#include "pieces/mesh.hpp"
#include "pieces/plane.hpp"
#include "pieces/polygon.hpp"
#include "pieces/rib.hpp"
#include "pieces/segment.hpp"
#include "pieces/sphere.hpp"

namespace carom::detail {

enum class PieceType : std::uint8_t {
    none,
    plane,
    sphere,
    bowl,
    segment,
    capsule,
    block,
    polygon,
    arc,
    band,
    rib,
    triangle,
    mesh
};

/// A slot that holds no piece.
struct NoPiece : SpherePiece {
    template <int D>
    static Touch<D> touch(const Surface<D>& /*piece*/, Vec<D> /*offset*/, double /*radius*/) {
        return {.normal = {}, .gap = never, .facing = false};
    }
};

template <int D>
[[gnu::always_inline]] inline auto with_piece(const Surface<D>& piece, const auto& use) {
    switch (piece.type) {
    case PieceType::plane:
        return use(PlanePiece{});
    case PieceType::sphere:
        return use(SpherePiece{});
    case PieceType::bowl:
        return use(BowlPiece{});
    case PieceType::segment:
        return use(SegmentPiece{});
    case PieceType::capsule:
        return use(CapsulePiece{});
    case PieceType::block:
        return use(BlockPiece{});
    default:
        break;
    }
    if constexpr (D == 2) {
        if (piece.type == PieceType::polygon) return use(PolygonPiece{});
        if (piece.type == PieceType::arc) return use(ArcPiece{});
    } else {
        if (piece.type == PieceType::triangle) return use(TrianglePiece{});
        if (piece.type == PieceType::mesh) return use(MeshPiece{});
        if (piece.type == PieceType::band) return use(BandPiece{});
        if (piece.type == PieceType::rib) return use(RibPiece{});
    }
    return use(NoPiece{});
}

template <int D> bool is_endless(const Surface<D>& piece) {
    return with_piece(piece, [](auto kind) { return kind.endless; });
}

template <int D> Vec<D> from_core(const Surface<D>& piece, Vec<D> offset) {
    return with_piece(piece, [&](auto kind) { return kind.from_core(piece, offset); });
}

/// Whether it is a part of a polygon or a block.
template <int D> bool bounds_area(const Surface<D>& piece) {
    return piece.type == PieceType::block || piece.sides == Sides::inside ||
           piece.sides == Sides::front;
}

template <int D> bool is_stepped(const Surface<D>& piece) {
    return with_piece(piece, [](auto kind) { return kind.stepped; });
}

template <int D> Bounds<D> bounds_of(const Surface<D>& piece) {
    return with_piece(piece, [&]<class Piece>(Piece /*kind*/) {
        if constexpr (Piece::endless)
            return bounds_of(Vec<D>{}, never);
        else
            return Piece::bounds(piece);
    });
}

/// A ball, as an obstacle to another.
template <int D> Surface<D> sphere_at(Vec<D> centre, double radius) {
    return {.type = PieceType::sphere, .origin = centre, .radius = radius};
}

} // namespace carom::detail
