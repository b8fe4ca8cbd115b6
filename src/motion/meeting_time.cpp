#include "motion/meeting_time.hpp"

#include "geometry/curved_approach.hpp"
#include "motion/supports.hpp"
#include "pieces/mesh_sweep.hpp"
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

struct Span {
    double start = 0;
    double until = never; ///< The course holds to this time.
    double limit = never;
};

/// A ball on its course against a piece, which stands for `partner`.
template <int D> class PieceMeeting {
public:
    PieceMeeting(const Motions<D>& motions, Index ball, Index partner, const Surface<D>& piece,
                 const RelativePath<D>& course, Span span)
        : motions_(motions), piece_(piece), course_(course), span_(span), ball_(ball),
          partner_(partner), radius_(motions.pair_radius(ball, partner)) {}

    [[nodiscard]] double time() const {
        if (motions_.in_contact(ball_, partner_)) return in_contact();
        const double time = apart();
        if (piece_.sides != Sides::one_way || time == never) return time;
        return motions_.lets_through(ball_, partner_, touch_at(time),
                                     tolerance::one_way_depth + tolerance::slop, time)
                   ? never
                   : time;
    }

private:
    [[nodiscard]] double horizon() const {
        return std::min(span_.limit, span_.until) - span_.start;
    }
    [[nodiscard]] Touch<D> touch_at(double time) const {
        const double wait = time - span_.start;
        return piece_.touch(course_.at(wait).position, course_.radius_at(wait));
    }
    [[nodiscard]] double closing_at(double time, const Touch<D>& touch) const {
        return dot(course_.at(time - span_.start).velocity, touch.normal) + course_.growth;
    }
    [[nodiscard]] double time_at_depth(double depth, double horizon) const {
        if (piece_.sides != Sides::one_way || motions_.in_contact(ball_, partner_))
            return span_.start + piece_.time_to_touch(course_, depth, horizon);
        return span_.start + one_way_touch(piece_, course_, depth,
                                           motions_.one_way_depth(ball_, piece_.owner), horizon);
    }
    [[nodiscard]] double time_at_depth(double depth) const {
        return time_at_depth(depth, horizon());
    }

    [[nodiscard]] std::optional<double> flush_depth(double time, Touch<D> touch) const {
        if (!touch.on_edge || !motions_.is_general()) return std::nullopt;
        if (piece_.moves)
            touch.normal = motions_.surfaces.mover_of(piece_.owner).turned(touch.normal, time);
        return depth_if_flush(motions_, ball_, touch, time);
    }

    [[nodiscard]] double apart() const {
        if (motions_.was_shifted(ball_, partner_) && piece_.sides != Sides::one_way) {
            const Touch<D> touch = touch_at(span_.start);
            if (touch.facing && touch.gap < -motions_.slop * radius_ &&
                !flush_depth(span_.start, touch))
                return span_.start;
        }
        if (is_ball(partner_)) return time_at_depth(0);
        const bool lies = motions_.lies_on_surface(ball_);
        // Steps along a piece that goes on from the ball's support would be very many.
        const bool grazes = lies && course_.turns();
        const double skin = (course_.turns() ? tolerance::slop : tolerance::step_depth) * radius_;
        const double time =
            grazes ? time_at_depth(skin, span_.until - span_.start) : time_at_depth(0);
        if (time == never || !(lies || piece_.is_joint || is_stepped(piece_))) return time;
        const Touch<D> touch = touch_at(time);
        if (const std::optional<double> depth = flush_depth(time, touch)) {
            // The ball passes over this edge. What comes after it may still stop the ball.
            const double next = time_at_depth(*depth + 2 * tolerance::slop * radius_);
            if (next == never || !touch_at(next).on_edge) return next;
            return time_at_depth(*depth + 2 * tolerance::guard * radius_);
        }
        if (!lies && !touch.on_edge) return time;

        // A ball that slides along one piece only grazes the next, and round-off must not trip it.
        const auto [position, velocity] = course_.at(time - span_.start);
        const double rough =
            skin + tolerance::long_round_off * (length(position) + length(piece_.origin));
        const double bend = squared(velocity) / radius_ + length(course_.acceleration);
        const bool hits = squared(closing_at(time, touch)) > 4 * rough * bend;
        if (grazes) return hits ? time_at_depth(0) : time;
        return hits ? time : time_at_depth(rough);
    }

    [[nodiscard]] double in_contact() const {
        const double threshold = motions_.threshold(ball_, partner_);
        if (!course_.turns() && stays_slow(course_.velocity, course_.acceleration,
                                           span_.until - span_.start, threshold))
            return never;
        const double depth = -touch_at(span_.start).gap;
        if (!motions_.is_pinched(ball_, partner_)) {
            // Steps along a surface that the ball already lies on would be very many.
            const bool lies =
                (!course_.is_plain() || is_stepped(piece_)) && depth > -tolerance::slop * radius_;
            const double time = lies ? span_.start : time_at_depth(0);
            if (time > span_.until || time == never) return never;
            if (closing_at(time, touch_at(time)) > threshold) return lies ? time_at_depth(0) : time;
        }
        const double deeper = std::max(depth, 0.0) + tolerance::guard * radius_;
        return sinking_time(span_.start, piece_.time_to_touch(course_, deeper, horizon()));
    }

    const Motions<D>& motions_;
    const Surface<D>& piece_;
    const RelativePath<D>& course_;
    Span span_;
    Index ball_;
    Index partner_;
    double radius_;
};

/// The ball as the piece sees it, from when both are as they are. Sets the `span` of that.
template <int D>
inline RelativePath<D> course_at(const Motions<D>& motions, const Surfaces<D>& surfaces, Index ball,
                                 const Surface<D>& piece, Vec<D> shift, Span& span) {
    span.start = std::max(motions.paths[ball].time, piece.placed_at);
    span.until = motions.until(ball);
    RelativePath<D> course = relative_path_of(motions, ball, shift, span.start);
    if (piece.moves) {
        const RigidMotion<D>& mover = surfaces.mover_of(piece.owner);
        see_from(mover, span.start, course);
        span.until = std::min(span.until, mover.until);
    }
    return course;
}

/// Of two meshes that a ball lies on, one keeps its patch.
MeshPatch* patch_for(const Motions<3>& motions, Index ball, const Surface<3>& mesh, double now) {
    if (ball >= motions.patches.size()) motions.patches.resize(ball + 1);
    MeshPatch& patch = motions.patches[ball];
    if (patch.tree != mesh.tree && patch.used_at == now) return nullptr;
    patch.used_at = now;
    return &patch;
}

/// The planes of the triangles that the ball lies on, each moved as far as the ball will sink.
Floors floors_of(const Motions<3>& motions, Index ball, const Surface<3>& mesh,
                 const RelativePath<3>& course, double duration) {
    Floors floors;
    if (!motions.is_general() || duration == never) return floors;
    std::array<Index, std::tuple_size_v<decltype(floors.all)>> lowest{};
    lowest.fill(no_index);
    for (const Index partner : motions.partners[ball]) {
        Index number = partner - mesh.first_triangle;
        if (number >= mesh.tree->size()) continue;
        for (Index& known : lowest) {
            if (number < known) std::swap(number, known);
        }
    }
    const auto [position, velocity] = course.at(0);
    for (const Index number : lowest) {
        if (number == no_index) break;
        const Vec3 normal = MeshPiece::touch_triangle(mesh, number, position, course.radius).normal;
        if (normal == Vec3{}) continue;
        const double closing = dot(velocity, normal) + course.growth;
        const double pull = course.most_acceleration_along(normal, 0);
        const double time =
            closing > 0 && pull < 0 ? std::min(closing / -pull, duration) : duration;
        const double sinks = std::max((closing + pull * time / 2) * time, 0.0);
        const double level =
            dot(position - mesh.origin, normal) + course.radius * (1 - tolerance::flush) + sinks;
        floors.all[floors.count++] = {MeshPiece::to_own(mesh, normal) * mesh.length,
                                      level / mesh.length};
    }
    return floors;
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
    if (piece.sides == Sides::inside) return never;
    Span span{.limit = limit};
    const RelativePath<D> course = course_at(motions, motions.surfaces, ball, piece, shift, span);
    return PieceMeeting<D>(motions, ball, surface, piece, course, span).time();
}

Meeting mesh_meeting(const Motions<3>& motions, Index ball, Index mesh, Vec3 shift,
                     SearchSpan search) {
    Meeting first;
    if (!motions.may_meet(ball, mesh)) return first;
    const Surfaces<3>& surfaces = is_zone(mesh) ? motions.sensors.zones : motions.surfaces;
    const Surface<3>& piece = surfaces[mesh];
    Span span{.limit = search.limit};
    const RelativePath<3> course = course_at(motions, surfaces, ball, piece, shift, span);
    const auto meet = [&](Index number) {
        const Index triangle = piece.first_triangle + number;
        span.limit = std::min(search.limit, first.time);
        if (!is_zone(mesh)) {
            const Surface<3> alone = MeshPiece::triangle(piece, number);
            first.keep_earlier(
                {PieceMeeting<3>(motions, ball, triangle, alone, course, span).time(), triangle});
        } else if (!motions.sensors.holds(triangle, ball)) {
            first.keep_earlier(
                {zone_crossing_time(motions, ball, triangle, shift, span.limit), triangle});
        }
        return first.time - span.start;
    };
    MeshSweep sweep{std::max(search.now - span.start, 0.0),
                    std::min(search.limit, span.until) - span.start, motions.paths[ball].radius,
                    floors_of(motions, ball, piece, course, span.until - span.start)};
    if (search.use_index) {
        if (sweep.floors.count > 0) sweep.patch = patch_for(motions, ball, piece, search.now);
        sweep_mesh(piece, course, sweep, std::cref(meet));
        return first;
    }
    for (Index number = 0; number < piece.tree->size(); ++number) {
        if (!sweep.floors.hide(piece.tree->corners(number))) meet(number);
    }
    return first;
}

Index facet_under(const Motions<3>& motions, Index ball, Index last, double now) {
    const Surface<3>& mesh = motions.surfaces[last];
    const Vec3 centre = motions.position(ball, now);
    const double radius = motions.paths[ball].radius;
    std::pair<double, Index> nearest{tolerance::margin / 4 * radius, no_index};
    const auto measure = [&](Index number) {
        if (mesh.first_triangle + number == last) return never;
        const Touch<3> touch = MeshPiece::touch_triangle(mesh, number, centre, radius);
        if (touch.facing && !touch.on_edge)
            nearest = std::min(nearest, {touch.gap, mesh.first_triangle + number});
        return never;
    };
    const MeshSweep sweep{.reach = radius + nearest.first,
                          .patch = patch_for(motions, ball, mesh, now)};
    sweep_mesh(mesh, {centre}, sweep, std::cref(measure));
    return nearest.second;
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
    // A ball that lies on a floor touches a sensor that lies in it, however its ticks round.
    const bool lies = !piece.is_pocket && motions.lies_on_surface(ball);
    const double entry = lies ? band + tolerance::step_depth * course.radius : 0;
    const double exit = band + (lies ? entry + tolerance::slop * course.radius : 0);
    const double horizon = std::min(std::min(limit, motions.until(ball)) - start, course.span);
    return sensors.zones.with_shape_of(zone, [&](const Surface<D>& shape) {
        const double gap = shape.touch(course.at(0).position, course.radius).gap;
        if (inside ? gap > exit + band : gap < entry - band) return start;
        return start + (inside ? stepped_touch(shape, course, -exit, Crossing::outward, horizon)
                               : stepped_touch(shape, course, -entry, Crossing::inward, horizon));
    });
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
