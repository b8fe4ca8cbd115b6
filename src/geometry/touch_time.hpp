// When two things first touch: the earliest time at which their gap is at most zero and
// shrinking. Each time is a pure function of the paths, so no index or frame rate can change it.
#pragma once

#include "core/tolerances.hpp"
#include "geometry/path.hpp"

#include <algorithm>

namespace carom::detail {

/// Whether two balls, the second at `separation` from the first, close faster than round-off.
template <int D> bool approaching(Vec<D> separation, Vec<D> velocity_a, Vec<D> velocity_b) {
    const double closing = dot(separation, velocity_b - velocity_a);
    const double fastest = std::max(squared(velocity_a), squared(velocity_b));
    return closing < 0 &&
           squared(closing) > squared(tolerance::round_off_speed) * squared(separation) * fastest;
}

/// How long until two balls with one acceleration touch, the second being at `d` from the first.
template <int D>
inline double wait_for_touch(Vec<D> d, Vec<D> velocity_a, Vec<D> velocity_b, double reach) {
    if (!approaching(d, velocity_a, velocity_b)) return never;
    const Vec<D> u = velocity_b - velocity_a;
    // The textbook (d.u)^2 - u^2 (d^2 - reach^2) cancels for small, distant balls.
    const double discriminant = squared(reach) * squared(u) - squared(cross(d, u));
    if (!(discriminant > 0)) return never;
    return std::max(squared(d) - squared(reach), 0.0) / (std::sqrt(discriminant) - dot(d, u));
}

/// How long until a point at `d`, with the velocity `u`, is `reach` from the origin on its way out.
template <int D> inline double wait_to_leave(Vec<D> d, Vec<D> u, double reach) {
    const double opening = dot(d, u);
    const double room = squared(reach) - squared(d);
    const double root = std::sqrt(std::max(squared(opening) + squared(u) * room, 0.0));
    if (opening > 0) return std::max(room, 0.0) / (opening + root);
    return squared(u) > 0 ? (root - opening) / squared(u) : never;
}

/// For two balls under one gravity, with `b` moved back by `shift`, a whole number of periods.
/// Swapping the balls and negating the shift changes no bit.
template <int D>
inline double touch_time(const Path<D>& a, const Path<D>& b, Vec<D> gravity, Vec<D> shift) {
    const double start = std::max(a.time, b.time);
    const Vec<D> d = (position_at(b, gravity, start) - position_at(a, gravity, start)) - shift;
    return start + wait_for_touch(d, velocity_at(a, gravity, start), velocity_at(b, gravity, start),
                                  a.radius + b.radius);
}

/// The same bits, sooner, where there is no gravity and no period.
template <int D> inline double straight_touch_time(const Path<D>& a, const Path<D>& b) {
    const double start = std::max(a.time, b.time);
    const Vec<D> d =
        (b.position + b.velocity * (start - b.time)) - (a.position + a.velocity * (start - a.time));
    return start + wait_for_touch(d, a.velocity, b.velocity, a.radius + b.radius);
}

/// How long until gap + rate t + acceleration t^2 / 2 is at most zero and shrinking.
inline double time_to_close(double gap, double rate, double acceleration) {
    if (acceleration == 0) return rate < 0 ? std::max(gap, 0.0) / -rate : never;
    const double discriminant = squared(rate) - 2 * acceleration * gap;
    if (rate < 0) {
        if (gap <= 0) return 0;
        return discriminant > 0 ? 2 * gap / (std::sqrt(discriminant) - rate) : never;
    }
    if (acceleration > 0) return never;
    // A ball that never rises clear of the wall meets it at the top of its arc.
    return (rate + std::sqrt(std::max(discriminant, 0.0))) / -acceleration;
}

} // namespace carom::detail
