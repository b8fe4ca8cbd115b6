// A ball that lies on a surface takes a slight bend in it as a curve would: with no hit, and with
// all its speed.
#pragma once

#include "models/friction.hpp"
#include "motion/supports.hpp"
#include "state/world_state.hpp"

namespace carom::detail {

/// A piece that goes on from a ball's support.
template <int D> struct SmoothSeam {
    Index piece = 0;
    Vec<D> normal;
    Vec<D> last_normal; ///< That of the support.
    double depth = 0;   ///< Of the ball in the support.
    double closing = 0;
    double bent = 0; ///< The part of `closing` that comes of the bend.
    bool on_edge = false;
    double fallen = 0; ///< What putting the ball on the piece adds to its squared speed.
};

/// Before the ball is anchored.
template <int D>
std::optional<SmoothSeam<D>> smooth_seam(const Motions<D>& motions, Index ball, Index support,
                                         Index piece, const Touch<D>& touch, double now) {
    const Surfaces<D>& surfaces = motions.surfaces;
    const auto last = Support<D>::of(motions, ball, support, now);
    // The edge of another obstacle is a step, unless it is as low as the slop.
    const bool is_step = touch.on_edge && surfaces[piece].owner != surfaces[support].owner;
    const double least = is_step ? 1 - tolerance::slop : tolerance::smooth_bend;
    if (dot(last.normal, touch.normal) < least || surfaces[piece].kick > 0) return std::nullopt;
    const Vec<D> velocity =
        motions.velocity(ball, now) - surfaces.velocity_at(piece, motions.position(ball, now), now);
    const double closing = motions.closing_speed(ball, piece, touch.normal, now);
    // A hinge or a slider must feel what turns the ball, so there a hit or the next tick does that.
    const double bent =
        surfaces[piece].is_mounted
            ? 0
            : std::max(std::min(dot(velocity, touch.normal - last.normal), closing), 0.0);
    const double absorbed = motions.in_contact(ball, support)
                                ? motions.thresholds[ball]
                                : tolerance::still_speed * length(velocity);
    if (closing - bent > absorbed) return std::nullopt;
    return SmoothSeam<D>{piece,   touch.normal, last.normal,  std::max(-last.gap, 0.0),
                         closing, bent,         touch.on_edge};
}

/// With the one of `supports` that is most like the piece.
template <int D>
std::optional<SmoothSeam<D>> smooth_seam(const Motions<D>& motions, Index ball,
                                         std::span<const Index> supports, Index piece,
                                         const Touch<D>& touch, double now) {
    std::optional<SmoothSeam<D>> best;
    std::pair<double, Index> most{-never, 0};
    for (const Index support : supports) {
        if (is_ball(support)) continue;
        const auto seam = smooth_seam(motions, ball, support, piece, touch, now);
        if (!seam || std::pair(dot(seam->last_normal, seam->normal), support) < most) continue;
        most = {dot(seam->last_normal, seam->normal), support};
        best = seam;
    }
    return best;
}

/// For a ball that nothing presses on a curve of flat pieces, such as a lane seen from above. It
/// has skimmed along one, and only the bend has brought it to the next.
template <int D>
std::optional<SmoothSeam<D>> skimmed_seam(const Motions<D>& motions, Index ball, Index piece,
                                          const Touch<D>& touch, double now) {
    const Surfaces<D>& surfaces = motions.surfaces;
    const Path<D>& path = motions.paths[ball];
    const Vec<D> velocity =
        motions.velocity(ball, now) - surfaces.velocity_at(piece, motions.position(ball, now), now);
    if (squared(dot(velocity, touch.normal)) >
            (1 - squared(tolerance::smooth_bend)) * squared(velocity) ||
        path.time == now)
        return std::nullopt;
    const double margin = tolerance::margin * path.radius;
    std::vector<Index> skimmed;
    surfaces.collect_within(path.position, path.radius + margin, path.time, skimmed);
    std::erase_if(skimmed, [&](Index other) {
        if (!motions.may_meet(ball, other) || surfaces[other].placed_at > path.time) return true;
        const Touch<D> first = motions.touch(ball, other, path.time);
        const double bend = dot(velocity, touch.normal - first.normal);
        // A hop from one end of a chord to the other is a quarter as high as it ends above its
        // tangent.
        return !first.facing || first.on_edge || first.gap > margin ||
               bend <= tolerance::still_speed * length(velocity) ||
               first.gap - dot(velocity, first.normal) * (now - path.time) > 4 * margin;
    });
    return smooth_seam<D>(motions, ball, skimmed, piece, touch, now);
}

/// Anchors the ball, and turns its motion along the piece.
template <int D> void turn_onto(WorldState<D>& state, Index ball, const SmoothSeam<D>& seam) {
    state.anchor(ball);
    if ((seam.closing <= 0 && seam.bent == 0 && seam.fallen == 0) ||
        state.motions.surfaces[seam.piece].is_mounted)
        return;
    Path<D>& path = state.motions.paths[ball];
    const Surfaces<D>& surfaces = state.motions.surfaces;
    const Vec<D> frame = surfaces.velocity_at(seam.piece, path.position, path.time);
    const Vec<D> before = path.velocity - frame;
    const Vec<D> along = before - seam.normal * seam.closing;
    FrictionSide side{in_space(along), felt_spin<D>(state.spin(ball)),
                      state.motions.radius(ball, path.time), 1, state.bodies[ball].inertia};
    const auto energy = [&side] {
        return squared(side.velocity) + side.inertia * squared(side.spin * side.radius);
    };
    const double gained = std::max(squared(seam.bent) + seam.fallen, -squared(along) / 2);
    const double kept = energy() + gained;

    // A ball that rolls goes on rolling, and so its spin shares in the turn.
    FrictionSide ground;
    const Vec3 slip = slip_between(in_space(seam.last_normal),
                                   {in_space(before), side.spin, side.radius}, ground);
    const bool rolls = state.friction_of(ball, seam.piece) > 0 &&
                       length(slip) < seam.bent + tolerance::still_speed * length(before) &&
                       surfaces[seam.piece].belt == Vec<D>{} && !state.rules.full_spin;
    if (rolls && squared(along) > 0) {
        const Vec3 normal = in_space(seam.normal);
        rub(normal, grip(slip_between(normal, side, ground), never, 1, side, ground), side, ground);
        const double factor = std::sqrt(kept / energy());
        side.velocity = side.velocity * factor;
        state.set_spin(ball,
                       state.spin(ball) - felt_spin<D>(state.spin(ball)) + side.spin * factor);
    } else if (squared(along) > 0) {
        side.velocity = side.velocity * std::sqrt(1 + gained / squared(along));
    }
    path.velocity = frame + from_space<D>(side.velocity);
    state.push(seam.piece, (before - from_space<D>(side.velocity)) * state.bodies[ball].mass);
    if (!state.is_steady(ball)) return;
    // From here on it takes gravity along the new slope.
    state.restart_trend(ball);
    const Vec<D> gravity = state.pull_of(ball);
    const Vec<D> steeper =
        seam.last_normal * dot(gravity, seam.last_normal) - seam.normal * dot(gravity, seam.normal);
    Trend<D>& trend = state.trends[ball];
    trend.acceleration += steeper / (rolls ? 1 + side.inertia : 1);
    trend.acceleration -= seam.normal * dot(trend.acceleration, seam.normal);
    if (rolls)
        trend.spin = cross(in_space(trend.acceleration), in_space(seam.normal)) / side.radius;
}

} // namespace carom::detail
