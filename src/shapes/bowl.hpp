#pragma once

#include "shapes/peg.hpp"

namespace carom::detail {

/// The inside of a circle or sphere.
struct Bowl : Peg {
    static constexpr Form form = Form::hollow;

    template <int D> static void validate(const ObstacleDef<D>& /*bowl*/, const Space<D>& space) {
        if (space.has_period)
            refuse("type", "can't be bowl in a periodic box, which it would fill");
    }

    template <int D> static void cut(const ObstacleDef<D>& /*bowl*/, auto& sink) {
        sink.add(PieceType::bowl);
    }
};

} // namespace carom::detail
