#include "shapes/surface.hpp"

#include "geometry/curved_approach.hpp"
#include "geometry/touch_time.hpp"
#include "shapes/stepped_touch.hpp"

namespace carom::detail {

// A joint counts only where none of its segments does. Otherwise a ball that has sunk in by
// round-off would meet it early, at a slant, and be caught.
template <int D> bool Surface<D>::faces(Vec<D> offset, double ball_radius) const {
    if (shape == Shape::segment) {
        const double along = dot(offset, direction);
        const double overhang = tolerance::touch_gap * ball_radius;
        return along >= -overhang && along <= length + overhang;
    }
    return std::all_of(arms.begin(), arms.end(), [&](Vec<D> arm) { return dot(offset, arm) < 0; });
}

template <int D> Touch<D> Surface<D>::touch(Vec<D> centre, double ball_radius) const {
    const Vec<D> offset = centre - origin;
    if (shape == Shape::none) return {.normal = {}, .gap = never, .facing = false};
    if (shape == Shape::plane) return {-direction, dot(offset, direction) - ball_radius};
    if (shape == Shape::bowl) {
        const Touch<D> outward = touch_between(offset, radius - ball_radius);
        return {outward.normal, -outward.gap,
                1 / std::max(radius - ball_radius, tolerance::slop * ball_radius)};
    }
    Touch<D> result = touch_between(-from_core(offset), radius + ball_radius);
    result.facing = faces(offset, ball_radius);
    return result;
}

template <int D>
double Surface<D>::time_to_touch(const Course<D>& course, double depth, double limit) const {
    if (!course.is_plain()) return stepped_touch(*this, course, depth, Crossing::inward, limit);
    const Vec<D> offset = course.position - origin;
    const Vec<D> velocity = course.velocity;
    const Vec<D> acceleration = course.acceleration;
    const double ball_radius = course.radius;
    const double fastest = course.fastest;
    if (shape == Shape::plane) {
        double rate = dot(velocity, direction);
        if (squared(rate) <= squared(tolerance::round_off_speed) * fastest) rate = 0;
        return time_to_close(dot(offset, direction) - ball_radius + depth, rate,
                             dot(acceleration, direction));
    }
    if (shape == Shape::bowl) {
        const double reach = std::max(radius - ball_radius + depth, 0.0);
        return CurvedApproach<D>{offset, velocity, acceleration, reach, -1, fastest}.first_touch(
            limit);
    }

    const double reach = radius + ball_radius - depth;
    if (reach <= 0) return never;
    const CurvedApproach<D> whole{offset, velocity, acceleration};
    const CurvedApproach<D> approach{
        across(offset), across(velocity), across(acceleration), reach, 1, fastest};
    const auto facing = [&](double time) { return faces(whole.position(time), ball_radius); };
    double first = approach.first_touch(limit, facing);
    if (shape != Shape::segment) return first;

    // A ball that already overlaps the segment's line meets the segment as it comes over an end.
    const double along = dot(offset, direction);
    for (const double outward : {-1.0, 1.0}) {
        const double beyond = outward < 0 ? -along : along - length;
        if (beyond <= 0) continue;
        const double time = time_to_close(beyond, outward * dot(velocity, direction),
                                          outward * dot(acceleration, direction));
        if (!(time < first) || approach.gap(time) > 0) continue;
        const double noise = 2 * reach * tolerance::round_off_speed * std::sqrt(fastest);
        if (approach.slope(time) < -noise) first = time;
    }
    return first;
}

template struct Surface<2>;
template struct Surface<3>;

} // namespace carom::detail
