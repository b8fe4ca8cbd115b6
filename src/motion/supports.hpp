// How the surfaces that a ball lies on go on into others. No piece knows its neighbours: what
// counts is how another stands to the plane along which the ball is moving.
#pragma once

#include "motion/motions.hpp"

namespace carom::detail {

/// The plane in which a ball touched a surface when its present path began. The ball may since have
/// passed that piece's edge.
template <int D> struct Support {
    Vec<D> normal;
    Vec<D> point;
    double gap = 0;

    /// Where the surface has taken the plane by `time`.
    static Support of(const Motions<D>& motions, Index ball, Index surface, double time) {
        const Surface<D>& piece = motions.surfaces[surface];
        const double start = std::min(std::max(motions.paths[ball].time, piece.placed_at), time);
        const Touch<D> touch = motions.touch(ball, surface, start);
        if (touch.gap == never) return {{}, {}, never};
        Support support{touch.normal,
                        motions.position(ball, start) +
                            touch.normal * (motions.radius(ball, start) + touch.gap),
                        touch.gap};
        if (!piece.moves) return support;
        const RigidMotion<D>& mover = motions.surfaces.mover_of(piece.owner);
        const Vec<D> velocity = motions.surfaces.velocity_at(surface, support.point, start);
        support.point += velocity * (time - start);
        if (mover.shaking.exists())
            support.point +=
                mover.shaking.acceleration_at(start - mover.time) * (squared(time - start) / 2);
        support.normal = Turn<D>(mover.shape_spin(), time - start)(support.normal);
        return support;
    }
};

/// If an edge that the ball touches at `time` lies in the plane of a support, and so is no step for
/// it: how deep the ball is in that support.
template <int D>
std::optional<double> depth_if_flush(const Motions<D>& motions, Index ball, const Touch<D>& edge,
                                     double time) {
    const double radius = motions.radius(ball, time);
    const Vec<D> point = motions.position(ball, time) + edge.normal * (radius + edge.gap);
    std::optional<double> depth;
    for (const Index partner : motions.partners[ball]) {
        if (is_ball(partner)) continue;
        const auto support = Support<D>::of(motions, ball, partner, time);
        if (support.gap < never &&
            std::abs(dot(point - support.point, support.normal)) <= tolerance::slop * radius)
            depth = std::max(depth.value_or(0), -support.gap);
    }
    return depth;
}

} // namespace carom::detail
