#pragma once

#include "shapes/peg.hpp"

namespace carom::detail {

struct Plane : Peg {
    static constexpr Form form = Form::half_space;

    template <int D> static void validate(const ObstacleDef<D>& plane, const Space<D>& space) {
        if (plane.normal == Vec<D>{}) refuse("normal", "must not be zero");
        if (space.has_period && turning(plane.angular_velocity, plane.normal) != Vec<D>{})
            refuse("angular_velocity", "can't tilt a plane in a periodic box");
        for (int axis = 0; axis < D; ++axis) {
            if (!space.wraps(axis) || plane.normal[axis] == 0) continue;
            refuse("normal", "must be 0 along ", "xyz"[axis], ", where the box is periodic");
        }
    }

    template <int D> static void cut(const ObstacleDef<D>& plane, auto& sink) {
        sink.piece.direction = unit(plane.normal);
        sink.add(PieceType::plane);
    }

    template <int D> static bool turns(const ObstacleDef<D>& plane, Vec3 spin, Vec<D> /*pivot*/) {
        return turning(spin, plane.normal) != Vec<D>{};
    }
};

} // namespace carom::detail
