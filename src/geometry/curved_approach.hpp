#pragma once

#include "core/tolerances.hpp"
#include "core/vector_math.hpp"

#include <algorithm>

namespace carom::detail {

/// A point on the parabola d + u t + a t^2 / 2, and a sphere of radius `reach` at the origin.
///
/// Their squared distance is a quartic. Between its inflections it is convex or concave, and there
/// Newton's method runs straight to the root from one end, so head-on and grazing shots need no
/// special case.
template <int D> struct CurvedApproach {
    Vec<D> d;
    Vec<D> u;
    Vec<D> a;
    double reach = 0;
    double side = 1;    ///< -1 if the point belongs inside the sphere.
    double fastest = 0; ///< The squared speed that sets the round-off of `u`.

    [[nodiscard]] Vec<D> position(double t) const { return d + (u + a * (0.5 * t)) * t; }
    [[nodiscard]] double gap(double t) const {
        return side * (squared(position(t)) - squared(reach));
    }
    [[nodiscard, gnu::always_inline]] double slope(double t) const {
        const double rate = dot(position(t), u + a * t);
        const bool noise =
            t == 0 && squared(rate) <= squared(tolerance::round_off_speed) * squared(d) * fastest;
        return noise ? 0 : 2 * side * rate;
    }

    /// The first time at which the gap is at most zero and shrinking, among those that `accept`.
    /// `limit` only saves work: an answer beyond it may be `never`.
    template <class Accept>
    [[nodiscard]] double first_touch(double limit, const Accept& accept) const {
        limit *= 1 + tolerance::horizon_slack;
        std::array<double, 4> cuts{0, 0, 0, never};
        const double aa = 1.5 * squared(a);
        // The sign of a zero would depend on which ball of a pair asks.
        const double half_linear = 1.5 * dot(a, u) + 0.0;
        const double constant = squared(u) + dot(a, d);
        const double discriminant = squared(half_linear) - aa * constant;
        if (aa > 0 && discriminant > 0) {
            const double q = -(half_linear + std::copysign(std::sqrt(discriminant), half_linear));
            cuts[1] = std::max(std::min(q / aa, constant / q), 0.0);
            cuts[2] = std::max({q / aa, constant / q, 0.0});
        }
        for (int piece = 0; piece < 3 && cuts[piece] <= limit; ++piece) {
            const double from = cuts[piece];
            const double to = cuts[piece + 1];
            if (from == to) continue;
            const bool convex = (piece == 1) == (side < 0);
            const double time =
                convex ? in_convex(from, std::min(to, limit)) : in_concave(from, to, limit);
            if (time != never && accept(time)) return time;
        }
        return never;
    }

    [[nodiscard]] double first_touch(double limit) const {
        return first_touch(limit, [](double /*time*/) { return true; });
    }

private:
    /// Newton's method gains a third of a digit a step even on a double root.
    static constexpr int most_steps = 400;

    [[nodiscard]] double in_convex(double t, double to) const {
        for (int step = 0; step < most_steps && t <= to; ++step) {
            const double rate = slope(t);
            if (!(rate < 0)) return never;
            const double next = t - gap(t) / rate;
            if (next <= t) return t;
            t = next;
        }
        return t <= to ? t : never;
    }

    [[nodiscard]] double in_concave(double from, double to, double limit) const {
        const bool touches = gap(from) <= 0;
        if (touches && slope(from) < 0) return from;
        // For a point that stays at the surface, round-off would decide what the limit hides.
        if (!touches && limit < to && gap(limit) > 0) return never;
        double t = to == never ? past_the_exit(from) : to;
        if (t == never || gap(t) > 0 || !(slope(t) < 0)) return never;
        if (touches && slope(from) == 0) return from;
        for (int step = 0; step < most_steps; ++step) {
            const double next = t - gap(t) / slope(t);
            if (next >= t) break;
            if (next <= from || slope(next) >= 0) return top_of_arc(from, t);
            t = next;
        }
        return t;
    }

    /// A time at which a point inside the sphere has left it for good.
    [[nodiscard]] double past_the_exit(double from) const {
        const double size = std::max(reach, length(d));
        const double speed = length(u) + std::sqrt(length(a) * size);
        if (speed == 0) return never;
        double wait = size > 0 ? size / speed : 1;
        for (int step = 0; step < most_steps; ++step, wait *= 2) {
            if (gap(from + wait) <= 0 && slope(from + wait) < 0) return from + wait;
        }
        return never;
    }

    /// Where an overlap that never clears starts to deepen again.
    [[nodiscard]] double top_of_arc(double rising, double falling) const {
        if (slope(rising) <= 0) return rising;
        constexpr int bits_of_a_double = 53;
        for (int step = 0; step < bits_of_a_double; ++step) {
            const double middle = 0.5 * (rising + falling);
            (slope(middle) > 0 ? rising : falling) = middle;
        }
        return falling;
    }
};

} // namespace carom::detail
