#pragma once

#include "shapes/shape.hpp"

namespace carom::detail {

/// Segments that join its points, with a round seam at each point.
struct Chain {
    static constexpr Form form = Form::lines;

    template <int D> static void validate(const ObstacleDef<D>& chain, const Space<D>& space) {
        if (chain.points.size() < 2)
            refuse("points", "must number at least 2 in a chain, but number ", chain.points.size());
        if (chain.one_way && D == 3)
            refuse("one_way", "needs 2 dimensions in a chain, which has no left in 3");
        validate_in_periods(chain, points(chain), "points", space);
    }

    /// Of unit length, or zero.
    template <int D> static Vec<D> left_of(Vec<D> from, Vec<D> to) {
        const Vec<D> left = turning(Vec3{0, 0, 1}, to - from);
        return left == Vec<D>{} ? left : unit(left);
    }

    template <int D> static void cut(const ObstacleDef<D>& chain, auto& sink) {
        const std::vector<Vec<D>>& points = chain.points;
        const std::size_t count = points.size();
        const std::size_t segments = count - (chain.closed ? 0 : 1);
        const auto front_of = [&](std::size_t i) {
            return chain.one_way && i < segments ? left_of(points[i], points[(i + 1) % count])
                                                 : Vec<D>{};
        };
        sink.closed = chain.closed && !chain.one_way;
        for (std::size_t i = 0; i < segments; ++i) {
            sink.piece.front = front_of(i);
            sink.add_line(chain.sensor ? PieceType::capsule : PieceType::segment, points[i],
                          points[(i + 1) % count]);
        }
        if (chain.sensor && sink.count > 0) return;
        sink.piece.is_seam = !chain.sensor;
        for (std::size_t i = 0; i < count; ++i) {
            sink.piece.origin = points[i];
            sink.piece.front = front_of((i + count - 1) % count) + front_of(i);
            sink.add(PieceType::sphere);
        }
    }

    template <int D> static Bounds<D> bounds(const ObstacleDef<D>& chain) {
        return bounds_of(points(chain), chain.radius);
    }

    template <int D> static Outline<D> outline(const ObstacleDef<D>& chain) {
        return {chain.points, chain.closed, chain.radius};
    }

    template <int D> static std::span<const Vec<D>> points(const ObstacleDef<D>& chain) {
        return chain.points;
    }

    template <int D>
    static bool turns(const ObstacleDef<D>& /*chain*/, Vec3 spin, Vec<D> /*pivot*/) {
        return spin != Vec3{};
    }

    template <int D>
    static void carry(ObstacleDef<D>& chain, const RigidMotion<D>& mover, double time,
                      Vec<D> wrap) {
        for (Vec<D>& point : chain.points) point = mover.carried(point, time) + wrap;
    }
};

} // namespace carom::detail
