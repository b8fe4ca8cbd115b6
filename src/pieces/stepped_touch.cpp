#include "pieces/stepped_touch.hpp"

#include "pieces/piece_types.hpp"

namespace carom::detail {

template <int D>
double stepped_touch(const Surface<D>& piece, const RelativePath<D>& course, double depth,
                     Crossing crossing, double limit, double from) {
    limit = std::min(limit * (1 + tolerance::horizon_slack), squared(tolerance::largest_number));
    const double floor = tolerance::step_depth * std::max(course.radius, piece.radius);
    const double slowest_noise = std::sqrt(course.fastest) + std::abs(course.growth);
    double t = from;
    for (int step = 0; step < tolerance::most_steps && t <= limit; ++step) {
        const auto [position, velocity] = course.at(t);
        const Probe<D> probe{&course,
                             position - piece.origin,
                             velocity,
                             course.most_acceleration(t),
                             course.radius_at(t) - depth,
                             floor,
                             t};
        GapBound gap =
            with_piece(piece, [&](auto kind) { return kind.gap_bound(piece, probe, crossing); });
        const double noise = tolerance::long_round_off * (slowest_noise + length(velocity));
        if (std::abs(gap.rate) <= noise) gap.rate = 0;
        if (gap.exact) return t + time_to_close(gap.value, gap.rate, -gap.bend);

        const bool closes = gap.rate < 0;
        const bool lingers = !closes && squared(gap.rate) <= 2 * gap.bend * floor;
        const double clear = lingers ? std::max(gap.value, floor) : gap.value;
        const double to_touch = std::min(time_to_close(clear, gap.rate, -gap.bend), gap.holds_for);
        const bool touches = t + to_touch == t || gap.value <= tolerance::step_round_off * floor;
        if (closes && touches && gap.wait_to_face == 0) return t;
        const double next = t + std::max(to_touch, gap.wait_to_face);
        t = next <= t ? std::nextafter(t, never) : next;
    }
    return never;
}

template <int D>
double one_way_touch(const Surface<D>& piece, const RelativePath<D>& course, double depth,
                     double allowed, double limit) {
    const auto touch_at = [&](double t) {
        return piece.touch(course.at(t).position, course.radius_at(t));
    };
    const auto clear_after = [&](double t) {
        const double clearance = tolerance::touch_gap * course.radius +
                                 tolerance::long_round_off * length(course.at(t).position);
        return stepped_touch(piece, course, -clearance, Crossing::outward, limit, t);
    };
    const Touch<D> first = touch_at(0);
    double t = first.gap < (first.facing ? -allowed : 0) ? clear_after(0) : 0;
    // A parabola crosses a circle at most four times.
    for (int crossings = 0; crossings < 4 && t != never; ++crossings) {
        t = stepped_touch(piece, course, depth, Crossing::inward, limit, t);
        if (t == never) break;
        if (const Touch<D> touch = touch_at(t); touch.facing && touch.gap >= -allowed - depth)
            return t;
        t = clear_after(t);
    }
    return never;
}

template double stepped_touch(const Surface<2>&, const RelativePath<2>&, double, Crossing, double,
                              double);
template double stepped_touch(const Surface<3>&, const RelativePath<3>&, double, Crossing, double,
                              double);
template double one_way_touch(const Surface<2>&, const RelativePath<2>&, double, double, double);
template double one_way_touch(const Surface<3>&, const RelativePath<3>&, double, double, double);

} // namespace carom::detail
