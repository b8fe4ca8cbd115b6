#include "pieces/stepped_touch.hpp"

#include "pieces/piece_types.hpp"

namespace carom::detail {

template <int D>
double stepped_touch(const Surface<D>& piece, const RelativePath<D>& course, double depth,
                     Crossing crossing, double limit) {
    limit = std::min(limit * (1 + tolerance::horizon_slack), squared(tolerance::largest_number));
    const double floor = tolerance::step_depth * std::max(course.radius, piece.radius);
    const double slowest_noise = std::sqrt(course.fastest) + std::abs(course.growth);
    double t = 0;
    for (int step = 0; step < tolerance::most_steps && t <= limit; ++step) {
        const auto [position, velocity] = course.at(t);
        const Probe<D> probe{&course,
                             position - piece.origin,
                             velocity,
                             course.most_acceleration(t),
                             course.radius_at(t) - depth,
                             floor};
        GapBound gap = with_piece(
            piece.type, [&](auto kind) { return kind.gap_bound(piece, probe, crossing); });
        const double noise = tolerance::long_round_off * (slowest_noise + length(velocity));
        if (std::abs(gap.rate) <= noise) gap.rate = 0;
        if (gap.exact) return time_to_close(gap.value, gap.rate, -gap.bend);

        const bool closes = gap.rate < 0;
        const bool lingers = !closes && squared(gap.rate) <= 2 * gap.bend * floor;
        const double clear = std::max(gap.value, lingers ? floor : 0);
        const double to_touch = std::min(time_to_close(clear, gap.rate, -gap.bend), gap.holds_for);
        const bool touches = t + to_touch == t || gap.value <= tolerance::step_round_off * floor;
        if (closes && touches && gap.wait_to_face == 0) return t;
        t = std::max(t + std::max(to_touch, gap.wait_to_face), std::nextafter(t, never));
    }
    return never;
}

template double stepped_touch(const Surface<2>&, const RelativePath<2>&, double, Crossing, double);
template double stepped_touch(const Surface<3>&, const RelativePath<3>&, double, Crossing, double);

} // namespace carom::detail
