// The closed set of pieces. Each type has a file, with the members that plane.hpp explains, and the
// compiler names any that it lacks.
#pragma once

#include "pieces/bowl.hpp"
#include "pieces/capsule.hpp"
#include "pieces/plane.hpp"
#include "pieces/segment.hpp"
#include "pieces/sphere.hpp"

namespace carom::detail {

enum class PieceType : std::uint8_t { none, plane, sphere, bowl, segment, capsule };

/// A slot that holds no piece.
struct NoPiece : SpherePiece {
    template <int D>
    static Touch<D> touch(const Surface<D>& /*piece*/, Vec<D> /*offset*/, double /*radius*/) {
        return {.normal = {}, .gap = never, .facing = false};
    }
};

[[gnu::always_inline]] inline auto with_piece(PieceType type, const auto& use) {
    switch (type) {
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
    case PieceType::none:
        break;
    }
    return use(NoPiece{});
}

template <int D> bool is_endless(const Surface<D>& piece) {
    return with_piece(piece.type, [](auto kind) { return kind.endless; });
}

template <int D> Vec<D> from_core(const Surface<D>& piece, Vec<D> offset) {
    return with_piece(piece.type, [&](auto kind) { return kind.from_core(piece, offset); });
}

/// A ball, as an obstacle to another.
template <int D> Surface<D> sphere_at(Vec<D> centre, double radius) {
    return {.type = PieceType::sphere, .origin = centre, .radius = radius};
}

} // namespace carom::detail
