#include "motion/meeting_time.hpp"

#include "geometry/curved_approach.hpp"
#include "pieces/stepped_touch.hpp"

namespace carom::detail {
namespace {

/// Whether a relative motion stays below the threshold for as long as it lasts.
template <int D> bool stays_slow(Vec<D> u, Vec<D> a, double duration, double threshold) {
    if (squared(u) > squared(threshold)) return false;
    return a == Vec<D>{} || squared(u + a * duration) <= squared(threshold);
}

/// Whether a straight approach is below the threshold. It only gets slower.
template <int D> bool closes_gently(const CurvedApproach<D>& approach, double threshold) {
    const double closing = std::max(-dot(approach.d, approach.u), 0.0);
    return squared(closing) <= squared(threshold) * squared(approach.d);
}

/// The ball from `start` on, moved by `shift`, as something that stands still sees it.
template <int D>
RelativePath<D> relative_path_of(const Motions<D>& motions, Index ball, Vec<D> shift,
                                 double start) {
    const Vec<D> velocity = motions.velocity(ball, start);
    return {motions.position(ball, start) + shift,
            velocity,
            motions.acceleration(ball),
            motions.radius(ball, start),
            motions.trait(ball).growth.rate,
            squared(velocity)};
}

template <int D> void see_from(const RigidMotion<D>& mover, double start, RelativePath<D>& course) {
    course.position -= mover.velocity * (start - mover.time);
    course.velocity -= mover.velocity;
    course.spin = mover.shape_spin();
    course.pivot = mover.pivot;
    course.turned_for = start - mover.time;
    course.span = mover.until - start;
    const double rim = length(mover.spin) * length(course.position - mover.pivot);
    course.fastest = std::max(course.fastest, squared(length(mover.velocity) + rim));
}

/// When a pair in contact has sunk by the guard. That must take time, or the pair would meet at one
/// instant for ever. A wait of zero comes of an acceleration so slight that it has underflowed.
double sinking_time(double start, double wait) {
    return wait > 0 ? std::max(start + wait, std::nextafter(start, never)) : never;
}

/// How deep a ball still lies in the surfaces that it was put down in.
template <int D> double given_depth(const Motions<D>& motions, Index ball, double time) {
    if (!motions.is_general() || motions.flags[ball].shifted) return 0;
    double depth = 0;
    for (const Index partner : motions.partners[ball]) {
        if (!is_ball(partner) && !motions.surfaces[partner].moves)
            depth = std::max(depth, -motions.touch(ball, partner, time).gap);
    }
    return std::min(depth, tolerance::given_overlap * motions.paths[ball].radius);
}

struct Span {
    double start = 0;
    double until = never; ///< The course holds to this time.
    double limit = never;
};

/// For `ball` on `course` against `piece`, which stands for `partner`.
template <int D>
double piece_meeting_time(const Motions<D>& motions, Index ball, Index partner,
                          const Surface<D>& piece, const RelativePath<D>& course, Span span) {
    const double radius = motions.pair_radius(ball, partner);
    const double horizon = std::min(span.limit, span.until) - span.start;
    const auto time_at_depth = [&](double depth) {
        return span.start + piece.time_to_touch(course, depth, horizon);
    };
    const auto touch_after = [&](double wait) {
        return piece.touch(course.at(wait).position, course.radius_at(wait));
    };
    if (!motions.in_contact(ball, partner)) {
        if (motions.was_shifted(ball, partner)) {
            const Touch<D> touch = touch_after(0);
            if (touch.facing && touch.gap < -motions.slop * radius) return span.start;
        }
        const double time = time_at_depth(0);
        if (time == never || is_ball(partner)) return time;
        if (!piece.is_joint && !motions.lies_on_surface(ball)) return time;
        // A ball that slides along one piece only grazes the next, and round-off must not trip it.
        const double wait = time - span.start;
        const auto [position, velocity] = course.at(wait);
        const double skin = (course.turns() ? tolerance::slop : tolerance::step_depth) * radius +
                            tolerance::long_round_off * (length(position) + length(piece.origin)) +
                            (piece.is_joint ? given_depth(motions, ball, span.start) : 0);
        const double closing = dot(velocity, touch_after(wait).normal) + course.growth;
        const double bend = squared(velocity) / radius + length(course.acceleration);
        return squared(closing) > 4 * skin * bend ? time : time_at_depth(skin);
    }

    const double threshold = motions.threshold(ball, partner);
    if (!course.turns() &&
        stays_slow(course.velocity, course.acceleration, span.until - span.start, threshold)) {
        return never;
    }
    const double depth = -touch_after(0).gap;
    if (!motions.is_pinched(ball, partner)) {
        // Steps along a surface that the ball already lies on would be very many.
        const bool lies = !course.is_plain() && depth > -tolerance::slop * radius;
        const double time = lies ? span.start : time_at_depth(0);
        if (time > span.until || time == never) return never;
        const double wait = time - span.start;
        const Touch<D> touch = touch_after(wait);
        if (dot(course.at(wait).velocity, touch.normal) + course.growth > threshold) {
            return lies ? time_at_depth(0) : time;
        }
    }
    const double deeper = std::max(depth, 0.0) + tolerance::guard * radius;
    return sinking_time(span.start, piece.time_to_touch(course, deeper, horizon));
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
    const double time = piece_meeting_time(motions, a, b, point, course, {start, until, limit});
    return time > until ? never : time;
}

} // namespace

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
    const Path<D> from_a = anchored_at(motions.paths[a], leg_a.acceleration, start);
    const Path<D> from_b = anchored_at(motions.paths[b], leg_b.acceleration, start);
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

    const double wait = time - start;
    const double closing = -0.5 * approach.slope(wait) / length(approach.position(wait));
    if (!motions.is_pinched(a, b)) {
        if (closing > threshold) return time;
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
    Span span{std::max(motions.paths[ball].time, piece.placed_at), motions.until(ball), limit};
    RelativePath<D> course = relative_path_of(motions, ball, shift, span.start);
    if (piece.moves) {
        const RigidMotion<D>& mover = motions.surfaces.mover_of(piece.owner);
        see_from(mover, span.start, course);
        span.until = std::min(span.until, mover.until);
    }
    return piece_meeting_time(motions, ball, surface, piece, course, span);
}

// A ball leaves a little further out than it enters, so that round-off can't send it to and fro.
template <int D>
double zone_crossing_time(const Motions<D>& motions, Index ball, Index zone, Vec<D> shift,
                          double limit) {
    const Sensors<D>& sensors = motions.sensors;
    const Surface<D>& piece = sensors.zones[zone];
    double start = std::max(motions.paths[ball].time, piece.placed_at);
    if (!piece.is_pocket) start = std::max(start, sensors.last_crossing(ball));
    const bool inside = sensors.holds(zone, ball);
    if (!motions.may_meet(ball, zone)) return inside ? start : never;

    if (inside) shift = sensors.zones.nearest_shift(zone, motions.position(ball, start), start);
    RelativePath<D> course = relative_path_of(motions, ball, shift, start);
    if (piece.is_pocket) course.radius = course.growth = 0;
    if (piece.moves) see_from(sensors.zones.mover_of(piece.owner), start, course);
    const double speed = std::sqrt(course.fastest) + std::abs(course.growth);
    const double band =
        tolerance::long_round_off * (length(course.position) + length(piece.origin) + piece.length +
                                     piece.radius + course.radius + speed * std::abs(start));
    const double gap = piece.touch(course.at(0).position, course.radius).gap;
    // A ball that lies on a floor touches a sensor that lies in it, however its ticks round.
    const bool lies = !piece.is_pocket && motions.lies_on_surface(ball);
    const double entry = lies ? band + tolerance::step_depth * course.radius : 0;
    const double exit = band + (lies ? entry + tolerance::slop * course.radius : 0);
    if (inside ? gap > exit + band : gap < entry - band) return start;
    const double horizon = std::min(std::min(limit, motions.until(ball)) - start, course.span);
    return start + (inside ? stepped_touch(piece, course, -exit, Crossing::outward, horizon)
                           : stepped_touch(piece, course, -entry, Crossing::inward, horizon));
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

template double general_meeting_time(const Motions<2>&, Index, Index, Vec2, double);
template double general_meeting_time(const Motions<3>&, Index, Index, Vec3, double);
template double surface_meeting_time(const Motions<2>&, Index, Index, Vec2, double);
template double surface_meeting_time(const Motions<3>&, Index, Index, Vec3, double);
template double zone_crossing_time(const Motions<2>&, Index, Index, Vec2, double);
template double zone_crossing_time(const Motions<3>&, Index, Index, Vec3, double);
template Vec2 meeting_shift(const Motions<2>&, Index, Index, double);
template Vec3 meeting_shift(const Motions<3>&, Index, Index, double);

} // namespace carom::detail
