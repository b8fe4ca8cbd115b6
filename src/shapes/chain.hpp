#pragma once

#include "shapes/shape.hpp"

namespace carom::detail {

/// Segments that join its points, with a round joint at each point.
struct Chain {
    static constexpr Form form = Form::lines;

    template <int D> static void validate(const ObstacleDef<D>& chain, const Space<D>& space) {
        if (chain.points.size() < 2)
            refuse("points", "must number at least 2 in a chain, but number ", chain.points.size());
        validate_in_periods(chain, points(chain), "points", space);
    }

    template <int D> static void cut(const ObstacleDef<D>& chain, auto& sink) {
        const std::vector<Vec<D>>& points = chain.points;
        sink.closed = chain.closed;
        for (std::size_t i = 0; i < points.size() - (chain.closed ? 0 : 1); ++i) {
            sink.add_line(chain.sensor ? PieceType::capsule : PieceType::segment, points[i],
                          points[(i + 1) % points.size()]);
        }
        if (chain.sensor && sink.count > 0) return;
        sink.piece.is_joint = !chain.sensor;
        for (const Vec<D>& point : points) {
            sink.piece.origin = point;
            sink.add(PieceType::sphere);
        }
    }

    template <int D> static Outline<D> outline(const ObstacleDef<D>& chain) {
        return {chain.points, chain.closed};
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
