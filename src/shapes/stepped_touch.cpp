#include "shapes/stepped_touch.hpp"

#include "geometry/touch_time.hpp"

namespace carom::detail {
namespace {

/// For the next `holds_for`, the gap is at least value + rate t - bend t^2 / 2.
struct Gap {
    double value = 0;
    double rate = 0;
    double bend = 0;
    double holds_for = never;
};

template <int D> struct Probe {
    Vec<D> offset; ///< Of the ball's centre from the piece's origin.
    Vec<D> velocity;
    double most_acceleration = 0;
    double radius = 0; ///< Less the depth that is sought.
    double growth = 0;
};

// The distance to a convex shape lies above its tangent, so from outside only the acceleration
// bends the gap. From inside, the speed does too.
template <int D> Gap gap_of(const Surface<D>& piece, const Probe<D>& probe, Crossing crossing) {
    const double bend = probe.most_acceleration;
    if (piece.shape == Shape::plane) {
        const double side = crossing == Crossing::inward ? 1 : -1;
        return {side * (dot(probe.offset, piece.direction) - probe.radius),
                side * (dot(probe.velocity, piece.direction) - probe.growth), bend};
    }
    const double side = piece.shape == Shape::bowl ? -1 : 1;
    double reach = piece.radius + side * probe.radius;
    const double swelling = side * probe.growth;
    const Vec<D> away = piece.from_core(probe.offset);
    const double distance = length(away);
    const double receding = dot(away, probe.velocity);
    if ((piece.shape == Shape::bowl) == (crossing == Crossing::outward)) {
        return {distance - reach, (distance > 0 ? receding / distance : 0) - swelling, bend};
    }
    reach = std::max(reach, tolerance::slop * std::abs(probe.radius));
    const double speed = length(probe.velocity) + std::sqrt(bend * reach);
    return {(reach - distance) * (reach + distance) / (2 * reach), swelling - receding / reach,
            (squared(speed) + bend * distance) / reach,
            bend > 0 ? 2 * std::sqrt(reach / bend) : never};
}

/// A time before which the ball can't come to face the piece. Zero if it does.
template <int D> double wait_to_face(const Surface<D>& piece, const Probe<D>& probe, double floor) {
    double wait = 0;
    const auto stay_beyond = [&](Vec<D> outward, double beyond) {
        wait = std::max(
            wait, time_to_close(beyond, dot(probe.velocity, outward), -probe.most_acceleration));
    };
    for (const Vec<D>& arm : piece.arms) {
        if (dot(probe.offset, arm) >= 0) stay_beyond(arm, dot(probe.offset, arm) + floor);
    }
    if (piece.shape != Shape::segment) return wait;
    const double along = dot(probe.offset, piece.direction);
    const double overhang = tolerance::touch_gap * std::abs(probe.radius);
    if (along < -overhang) stay_beyond(-piece.direction, -along);
    if (along > piece.length + overhang) stay_beyond(piece.direction, along - piece.length);
    return wait;
}

} // namespace

template <int D>
double stepped_touch(const Surface<D>& piece, const Course<D>& course, double depth,
                     Crossing crossing, double limit) {
    limit = std::min(limit * (1 + tolerance::horizon_slack), squared(tolerance::largest_number));
    const double floor = tolerance::step_depth * std::max(course.radius, piece.radius);
    const double slowest_noise = std::sqrt(course.fastest) + std::abs(course.growth);
    double t = 0;
    for (int step = 0; step < tolerance::most_steps && t <= limit; ++step) {
        const auto [position, velocity] = course.at(t);
        const Probe<D> probe{position - piece.origin, velocity, course.most_acceleration(t),
                             course.radius_at(t) - depth, course.growth};
        Gap gap = gap_of(piece, probe, crossing);
        const double noise = tolerance::long_round_off * (slowest_noise + length(velocity));
        if (std::abs(gap.rate) <= noise) gap.rate = 0;
        if (piece.shape == Shape::plane && !course.turns()) {
            const double pull = dot(course.acceleration, piece.direction);
            return time_to_close(gap.value, gap.rate, crossing == Crossing::inward ? pull : -pull);
        }

        const bool closes = gap.rate < 0;
        const bool lingers = !closes && squared(gap.rate) <= 2 * gap.bend * floor;
        const double clear = std::max(gap.value, lingers ? floor : 0);
        const double to_touch = std::min(time_to_close(clear, gap.rate, -gap.bend), gap.holds_for);
        const double to_face = wait_to_face(piece, probe, floor);
        const bool touches = t + to_touch == t || gap.value <= tolerance::step_round_off * floor;
        if (closes && touches && to_face == 0) return t;
        t = std::max(t + std::max(to_touch, to_face), std::nextafter(t, never));
    }
    return never;
}

template double stepped_touch(const Surface<2>&, const Course<2>&, double, Crossing, double);
template double stepped_touch(const Surface<3>&, const Course<3>&, double, Crossing, double);

} // namespace carom::detail
