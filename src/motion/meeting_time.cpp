#include "motion/meeting_time.hpp"

#include "geometry/curved_approach.hpp"
#include "motion/piece_meeting.hpp"
#include "pieces/stepped_touch.hpp"

namespace carom::detail {
namespace {

/// Whether a straight approach is below the threshold. It only gets slower.
template <int D> bool closes_gently(const CurvedApproach<D>& approach, double threshold) {
    const double closing = std::max(-dot(approach.d, approach.u), 0.0);
    return squared(closing) <= squared(threshold) * squared(approach.d);
}

/// The ball with the lower index stands for both, and the other for a point.
template <int D>
[[gnu::noinline]] double growing_meeting_time(const Motions<D>& motions, Index a, Index b,
                                              Vec<D> shift, double limit) {
    if (b < a) return growing_meeting_time(motions, b, a, -shift, limit);
    const double start = std::max(motions.paths[a].time, motions.paths[b].time);
    RelativePath<D> course = relative_path_of(motions, a, shift, start);
    const RelativePath<D> other = relative_path_of(motions, b, {}, start);
    course.position -= other.position;
    course.velocity -= other.velocity;
    course.acceleration -= other.acceleration;
    course.radius += other.radius;
    course.growth += other.growth;
    course.fastest = std::max(course.fastest, other.fastest);
    const double until = std::min(motions.until(a), motions.until(b));
    const Surface<D> point = sphere_at<D>({}, 0);
    const double time = PieceMeeting<D>(motions, a, b, point, course, {start, until, limit}).time();
    return time > until ? never : time;
}

/// How long until a ball is no faster than `speed`.
template <int D> double time_to_slow(const RelativePath<D>& course, double speed) {
    return time_to_close(squared(course.velocity) - squared(speed),
                         2 * dot(course.velocity, course.acceleration),
                         2 * squared(course.acceleration));
}

/// When a ball's centre next crosses the edge of a zone or a pocket. One that floats on it has left
/// it either way at a small distance.
template <int D>
double centre_crossing(const Surface<D>& shape, RelativePath<D> course, bool inside, bool floats,
                       double band, double horizon) {
    course.growth = 0;
    const double gap = shape.touch(course.at(0).position, 0).gap;
    if (floats) band += 2 * tolerance::afloat * course.radius;
    double wait = never;
    if (inside || floats) {
        wait = gap > 2 * band
                   ? 0
                   : stepped_touch(shape, course, course.radius - band, Crossing::outward, horizon);
    }
    if (inside && !floats) return wait;
    const double depth = floats ? band : 0;
    if (gap < -depth - band) return 0;
    return std::min(wait,
                    stepped_touch(shape, course, course.radius + depth, Crossing::inward, horizon));
}

template <int D> double closing_at(const CurvedApproach<D>& approach, double wait) {
    return -0.5 * approach.slope(wait) / length(approach.position(wait));
}

/// Has two balls that are anchored at one time meet across a sliding face. The one with the lower
/// index takes the difference of the frames, as it does in their collision. Returns the shift.
template <int D>
inline Vec<D> slide_together(const Space<D>& space, bool a_is_lower, Vec<D> shift, Path<D>& a,
                             Path<D>& b) {
    const Vec<D> drift = space.drift_of(shift);
    a_is_lower ? a.velocity -= drift : b.velocity += drift;
    return space.slid(shift, a.time);
}

} // namespace

template <int D>
double well_meeting_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift, double limit) {
    if (!motions.traits.empty() && !motions.may_meet(a, b)) return never;
    const Space<D>& space = motions.space;
    const double start = std::max(motions.paths[a].time, motions.paths[b].time);
    Path<D> from_a = anchored_at(motions.paths[a], motions.acceleration(a), start);
    Path<D> from_b = anchored_at(motions.paths[b], motions.acceleration(b), start);
    const Vec<D> apart = from_b.position - from_a.position;
    const bool inside = motions.wells.holds(a, b);
    // It must leave this well before it meets another image.
    if (inside && shift != space.shift_at(apart, start)) return never;
    if (!motions.is_general()) return plain_well_time(motions, a, b, shift);

    const Vec<D> d =
        apart - (space.shears() ? slide_together(space, a < b, shift, from_a, from_b) : shift);
    const double edge = (from_a.radius + from_b.radius) * motions.wells.range();
    const CurvedApproach<D> approach{d,
                                     from_b.velocity - from_a.velocity,
                                     motions.acceleration(b) - motions.acceleration(a),
                                     edge,
                                     inside ? -1.0 : 1.0,
                                     std::max(squared(from_a.velocity), squared(from_b.velocity))};
    const double until = std::min(motions.until(a), motions.until(b));
    double time =
        start + (approach.a != Vec<D>{} ? approach.first_touch(std::min(limit, until) - start)
                 : inside               ? wait_to_leave(d, approach.u, edge)
                          : wait_for_touch(d, from_a.velocity, from_b.velocity, edge));
    if (time > until) time = never;
    if (motions.wells.rise(a, b) > 0) {
        if (!motions.in_contact(a, b)) {
            const double beyond = approach.side * (edge - length(d));
            if (beyond > motions.slop * motions.pair_radius(a, b) && motions.was_shifted(a, b))
                return start;
        } else if (time != never && closing_at(approach, time - start) <= motions.threshold(a, b)) {
            time = never;
        }
    }
    return inside ? std::min(time, general_meeting_time(motions, a, b, shift, limit)) : time;
}

template <int D>
double general_meeting_time(const Motions<D>& motions, Index a, Index b, Vec<D> shift,
                            double limit) {
    if (!motions.traits.empty()) {
        if (!motions.may_meet(a, b)) return never;
        if (motions.traits[a].growth.rate != 0 || motions.traits[b].growth.rate != 0) {
            return growing_meeting_time(motions, a, b, shift, limit);
        }
    }
    const PathLeg<D>& leg_a = motions.legs[a];
    const PathLeg<D>& leg_b = motions.legs[b];
    const double start = std::max(motions.paths[a].time, motions.paths[b].time);
    const double until = std::min(leg_a.until, leg_b.until);
    Path<D> from_a = anchored_at(motions.paths[a], leg_a.acceleration, start);
    Path<D> from_b = anchored_at(motions.paths[b], leg_b.acceleration, start);
    if (motions.space.shears()) [[unlikely]]
        shift = slide_together(motions.space, a < b, shift, from_a, from_b);
    CurvedApproach<D> approach{(from_b.position - from_a.position) - shift,
                               from_b.velocity - from_a.velocity,
                               leg_b.acceleration - leg_a.acceleration,
                               from_a.radius + from_b.radius,
                               1,
                               std::max(squared(from_a.velocity), squared(from_b.velocity))};
    const double radius = std::min(from_a.radius, from_b.radius);
    const bool has_contact = motions.partners.contains(a, b);
    const double threshold = has_contact ? motions.threshold(a, b) : 0;
    if (has_contact) {
        if (stays_slow(approach.u, approach.a, until - start, threshold)) return never;
    } else if (squared(approach.d) < squared(approach.reach - motions.slop * radius) &&
               motions.was_shifted(a, b)) {
        return start;
    }

    const bool straight = approach.a == Vec<D>{};
    if (straight && has_contact && closes_gently(approach, threshold) && !motions.is_pinched(a, b))
        return never;
    const double horizon = std::min(limit, until) - start;
    const double time = start + (straight ? wait_for_touch(approach.d, from_a.velocity,
                                                           from_b.velocity, approach.reach)
                                          : approach.first_touch(horizon));
    if (time > until) return never;
    if (!has_contact || time == never) return time;

    if (!motions.is_pinched(a, b)) {
        if (closing_at(approach, time - start) > threshold) return time;
        if (straight) return never;
    }
    approach.reach = std::min(approach.reach, length(approach.d)) - tolerance::guard * radius;
    return approach.reach > 0 ? sinking_time(start, approach.first_touch(horizon)) : never;
}

template <int D>
double surface_meeting_time(const Motions<D>& motions, Index ball, Index surface, Vec<D> shift,
                            double limit) {
    if (!motions.may_meet(ball, surface)) return never;
    const Surface<D>& piece = motions.surfaces[surface];
    if (piece.sides == Sides::inside) return never;
    Span span{.limit = limit};
    const RelativePath<D> course = course_at(motions, motions.surfaces, ball, piece, shift, span);
    return PieceMeeting<D>(motions, ball, surface, piece, course, span).time();
}

// A ball leaves a little further out than it enters, so that round-off can't send it to and fro.
template <int D>
double zone_crossing_time(const Motions<D>& motions, Index ball, Index zone, Vec<D> shift,
                          double limit) {
    const Sensors<D>& sensors = motions.sensors;
    const Surface<D>& piece = sensors.zones[zone];
    double start = std::max(motions.paths[ball].time, piece.placed_at);
    const bool by_centre = piece.is_pocket || piece.has_forces;
    // Those give the ball a new anchor.
    if (!by_centre) start = std::max(start, sensors.last_crossing(ball));
    const bool inside = sensors.holds(zone, ball);
    if (!motions.may_meet(ball, zone)) return inside ? start : never;

    const bool floats = motions.trait(ball).afloat_on == zone;
    if (inside || floats)
        shift = sensors.zones.nearest_shift(zone, motions.position(ball, start), start);
    RelativePath<D> course = relative_path_of(motions, ball, shift, start);
    if (piece.moves) see_from(sensors.zones.mover_of(piece.owner), start, course);
    double slowed = never;
    if (inside && piece.is_pocket)
        slowed = length(course.velocity) <= piece.capture_speed
                     ? 0
                     : time_to_slow(course, piece.capture_speed);
    const double speed = std::sqrt(course.fastest) + std::abs(course.growth);
    const double band =
        tolerance::long_round_off * (length(course.position) + length(piece.origin) + piece.length +
                                     piece.radius + course.radius + speed * std::abs(start));
    const double horizon = std::min(std::min(limit, motions.until(ball)) - start, course.span);
    if (by_centre) {
        // In a corner it can float on one edge alone, and must not cross the other ever faster.
        const double lag = inside && !floats && motions.trait(ball).afloat_on != no_index
                               ? tolerance::afloat * course.radius
                               : 0;
        return start + std::min(slowed, centre_crossing(piece, course, inside, floats, band + lag,
                                                        horizon));
    }
    // A ball that lies on a floor touches a sensor that lies in it, however its ticks round.
    const bool lies = motions.lies_on_surface(ball);
    const double entry = lies ? band + tolerance::step_depth * course.radius : 0;
    const double exit = band + (lies ? entry + tolerance::slop * course.radius : 0);

    return sensors.zones.with_shape_of(zone, [&](const Surface<D>& shape) {
        const double gap = shape.touch(course.at(0).position, course.radius).gap;
        if (inside ? gap > exit + band : gap < entry - band) return start;
        return start + (inside ? stepped_touch(shape, course, -exit, Crossing::outward, horizon)
                               : stepped_touch(shape, course, -entry, Crossing::inward, horizon));
    });
}

template <int D> double taut_time(const Motions<D>& motions, const Joint<D>& rope) {
    const bool fixed = rope.b() == no_index;
    const double start =
        std::max(motions.paths[rope.a()].time, fixed ? 0 : motions.paths[rope.b()].time);
    const JointSpan<D> span = motions.span_of(rope, start);
    if (motions.is_stretched(rope, span)) return start;
    const CurvedApproach<D> inside{span.normal * span.distance,
                                   span.velocity,
                                   (fixed ? Vec<D>{} : motions.acceleration(rope.b())) -
                                       motions.acceleration(rope.a()),
                                   rope.length(),
                                   -1,
                                   squared(motions.velocity(rope.a(), start))};
    const double until = std::min(motions.until(rope.a()), fixed ? never : motions.until(rope.b()));
    const double time = start + inside.first_touch(until - start);
    return time > until ? never : time;
}

template <int D> Vec<D> meeting_shift(const Motions<D>& motions, Index a, Index b, double time) {
    const Space<D>& space = motions.space;
    const Vec<D> apart = motions.position(b, time) - motions.position(a, time);
    Vec<D> shift = space.shift_at(apart, time);
    if (!motions.has_usual_pairs() ||
        !spans_box(space, motions.paths[a].radius + motions.paths[b].radius))
        return shift;
    for_each_nearby_shift(space, apart, [&](Vec<D> image) {
        if (meeting_time(motions, a, b, image, never) == time) shift = image;
    });
    return shift;
}

template double general_meeting_time(const Motions<2>&, Index, Index, Vec2, double);
template double general_meeting_time(const Motions<3>&, Index, Index, Vec3, double);
template double well_meeting_time(const Motions<2>&, Index, Index, Vec2, double);
template double well_meeting_time(const Motions<3>&, Index, Index, Vec3, double);
template double surface_meeting_time(const Motions<2>&, Index, Index, Vec2, double);
template double surface_meeting_time(const Motions<3>&, Index, Index, Vec3, double);
template double zone_crossing_time(const Motions<2>&, Index, Index, Vec2, double);
template double zone_crossing_time(const Motions<3>&, Index, Index, Vec3, double);
template double taut_time(const Motions<2>&, const Joint<2>&);
template double taut_time(const Motions<3>&, const Joint<3>&);
template Vec2 meeting_shift(const Motions<2>&, Index, Index, double);
template Vec3 meeting_shift(const Motions<3>&, Index, Index, double);

} // namespace carom::detail
