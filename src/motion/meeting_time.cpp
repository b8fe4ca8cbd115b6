#include "motion/meeting_time.hpp"

#include "motion/curved_approach.hpp"

namespace carom::detail {
namespace {

/// Whether a relative motion stays below the threshold for as long as it lasts.
template <int D> bool stays_slow(Vec<D> u, Vec<D> a, double duration, double threshold) {
    if (squared(u) > squared(threshold)) return false;
    return a == Vec<D>{} || squared(u + a * duration) <= squared(threshold);
}

} // namespace

template <int D>
double mixed_meeting_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift, double limit) {
    const Drive<D>& drive_a = motions.drives[a];
    const Drive<D>& drive_b = motions.drives[b];
    const double start = std::max(motions.paths[a].time, motions.paths[b].time);
    const double until = std::min(drive_a.until, drive_b.until);
    const Path<D> from_a = anchored_at(motions.paths[a], drive_a.acceleration, start);
    const Path<D> from_b = anchored_at(motions.paths[b], drive_b.acceleration, start);
    CurvedApproach<D> approach{(from_b.position - from_a.position) - shift,
                               from_b.velocity - from_a.velocity,
                               drive_b.acceleration - drive_a.acceleration,
                               from_a.radius + from_b.radius,
                               1,
                               std::max(squared(from_a.velocity), squared(from_b.velocity))};
    const double threshold = motions.threshold_speed;
    const double radius = std::min(from_a.radius, from_b.radius);
    const bool latched = motions.latches.contains(a, b);
    if (latched) {
        if (stays_slow(approach.u, approach.a, until - start, threshold)) return never;
    } else if (squared(approach.d) < squared(approach.reach - tolerance::slop * radius) &&
               motions.is_nudged(a, b)) {
        return start;
    }

    const bool straight = approach.a == Vec<D>{};
    const double horizon = std::min(limit, until) - start;
    const double time =
        straight ? touch_time(motions.paths[a], motions.paths[b], drive_a.acceleration, shift)
                 : start + approach.first_touch(horizon);
    if (time > until) return never;
    if (!latched || time == never) return time;

    const double wait = time - start;
    const double closing = -0.5 * approach.slope(wait) / length(approach.position(wait));
    if (closing > threshold) return time;
    if (straight) return never;
    approach.reach = std::min(approach.reach, length(approach.d)) - tolerance::guard * radius;
    return approach.reach > 0 ? start + approach.first_touch(horizon) : never;
}

template <int D>
double surface_meeting_time(const Motions<D>& motions, Index ball, Index surface, Vec<D> shift,
                            double limit) {
    const Path<D>& path = motions.paths[ball];
    const Surface<D>& piece = motions.surfaces[surface];
    const Vec<D> acceleration = motions.acceleration(ball);
    if (!motions.is_mixed()) {
        return path.time + piece.time_to_touch(path.position + shift, path.velocity, acceleration,
                                               path.radius, 0, limit - path.time);
    }
    const double until = motions.until(ball);
    const auto time_at_depth = [&](double depth) {
        return path.time + piece.time_to_touch(path.position + shift, path.velocity, acceleration,
                                               path.radius, depth,
                                               std::min(limit, until) - path.time);
    };
    const auto touch_at = [&](double time) {
        return piece.touch(position_at(path, acceleration, time) + shift, path.radius);
    };

    if (!motions.is_latched(ball, surface)) {
        if (motions.is_nudged(ball, surface)) {
            const Touch<D> touch = touch_at(path.time);
            if (touch.facing && touch.gap < -tolerance::slop * path.radius) return path.time;
        }
        return time_at_depth(0);
    }

    const double threshold = motions.threshold_speed;
    if (stays_slow(path.velocity, acceleration, until - path.time, threshold)) return never;
    const double time = time_at_depth(0);
    if (time > until || time == never) return never;
    if (dot(velocity_at(path, acceleration, time), touch_at(time).normal) > threshold) return time;
    return time_at_depth(std::max(-touch_at(path.time).gap, 0.0) + tolerance::guard * path.radius);
}

template <int D> Vec<D> meeting_shift(const Motions<D>& motions, Index a, Index b, double time) {
    const Space<D>& space = motions.space;
    const Vec<D> apart = motions.position(b, time) - motions.position(a, time);
    Vec<D> shift = space.nearest_shift(apart);
    if (!spans_box(space, motions.paths[a].radius + motions.paths[b].radius)) return shift;
    for_each_nearby_shift(space, apart, [&](Vec<D> image) {
        if (meeting_time(motions, a, b, image, never) == time) shift = image;
    });
    return shift;
}

template double mixed_meeting_time(const Motions<2>&, Index, Index, Vec2, double);
template double mixed_meeting_time(const Motions<3>&, Index, Index, Vec3, double);
template double surface_meeting_time(const Motions<2>&, Index, Index, Vec2, double);
template double surface_meeting_time(const Motions<3>&, Index, Index, Vec3, double);
template Vec2 meeting_shift(const Motions<2>&, Index, Index, double);
template Vec3 meeting_shift(const Motions<3>&, Index, Index, double);

} // namespace carom::detail
