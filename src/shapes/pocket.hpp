#pragma once

#include "shapes/peg.hpp"

namespace carom::detail {

/// A hole, which takes a ball whose centre enters it.
struct Pocket : Peg {
    static constexpr Form form = Form::hole;

    template <int D> static void validate(const ObstacleDef<D>& pocket, const Space<D>& space) {
        if (pocket.sensor) refuse("sensor", "can't be set on a pocket");
        Peg::validate(pocket, space);
    }

    template <int D> static void cut(const ObstacleDef<D>& /*pocket*/, auto& sink) {
        sink.piece.is_pocket = true;
        sink.add(PieceType::sphere);
    }
};

} // namespace carom::detail
