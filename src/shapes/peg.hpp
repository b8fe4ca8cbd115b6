#pragma once

#include "shapes/shape.hpp"

namespace carom::detail {

/// A solid disc or sphere. Other shapes derive from it what they have in common with it.
struct Peg {
    static constexpr Form form = Form::disc;

    /// What it must satisfy beside the ranges of its fields, which have been checked.
    template <int D> static void validate(const ObstacleDef<D>& peg, const Space<D>& space) {
        validate_in_periods(peg, points(peg), "position", space);
    }

    template <int D> static void cut(const ObstacleDef<D>& /*peg*/, auto& sink) {
        sink.add(PieceType::sphere);
    }

    /// Of one that is not endless.
    template <int D> static Bounds<D> bounds(const ObstacleDef<D>& peg) {
        return bounds_of(peg.position, peg.radius);
    }

    /// Only `Form::lines` and `Form::area` have one.
    template <int D> static Outline<D> outline(const ObstacleDef<D>& /*peg*/) { return {}; }

    /// The points that place it. It turns about the first, unless it has a `pivot`.
    template <int D> static std::span<const Vec<D>> points(const ObstacleDef<D>& peg) {
        return {&peg.position, 1};
    }

    /// Whether a spin changes the space that it fills, as that of a drum about its axis does not.
    template <int D> static bool turns(const ObstacleDef<D>& peg, Vec3 spin, Vec<D> pivot) {
        return turning(spin, peg.position - pivot) != Vec<D>{};
    }

    /// Moves it to where `mover` has taken it at `time`, and then by `wrap`.
    template <int D>
    static void carry(ObstacleDef<D>& peg, const RigidMotion<D>& mover, double time, Vec<D> wrap) {
        peg.position = mover.carried(peg.position, time) + wrap;
        peg.normal = mover.turned(peg.normal, time);
    }
};

} // namespace carom::detail
