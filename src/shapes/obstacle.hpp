// What can be asked of an obstacle of any shape.
#pragma once

#include "shapes/shape_list.hpp"

namespace carom::detail {

template <int D> Form form_of(const ObstacleDef<D>& obstacle) {
    return with_shape(obstacle.type, [](auto shape) { return shape.form; });
}

template <int D> bool is_solid(const ObstacleDef<D>& obstacle) {
    return !obstacle.sensor && !obstacle.zone && form_of(obstacle) != Form::hole;
}

/// Whether it changes no bit.
template <int D> bool only_senses(const ObstacleDef<D>& obstacle) {
    return obstacle.sensor && !obstacle.zone;
}

template <int D> bool is_mounted(const ObstacleDef<D>& obstacle) {
    return obstacle.hinge || obstacle.slider;
}

template <int D> bool is_endless(const ObstacleDef<D>& obstacle) {
    return form_of(obstacle) == Form::half_space || form_of(obstacle) == Form::hollow;
}

template <int D> std::span<const Vec<D>> points_of(const ObstacleDef<D>& obstacle) {
    return with_shape(obstacle.type, [&](auto shape) { return shape.points(obstacle); });
}

/// Of one that is not endless.
template <int D> Bounds<D> bounds_of(const ObstacleDef<D>& obstacle) {
    return with_shape(obstacle.type, [&](auto shape) { return shape.bounds(obstacle); });
}

template <int D> Vec<D> pivot_of(const ObstacleDef<D>& obstacle) {
    return obstacle.pivot.value_or(points_of(obstacle)[0]);
}

/// Whether its spin changes the space that it fills.
template <int D> bool is_turned_by(const ObstacleDef<D>& obstacle, Vec3 spin) {
    const Vec<D> pivot = pivot_of(obstacle);
    return with_shape(obstacle.type,
                      [&](auto shape) { return shape.turns(obstacle, spin, pivot); });
}

template <int D> RigidMotion<D> mover_for(const ObstacleDef<D>& obstacle, double time) {
    RigidMotion<D> mover{obstacle.velocity, felt_spin<D>(obstacle.angular_velocity),
                         pivot_of(obstacle), time};
    if (length(mover.velocity) < tolerance::least_obstacle_rate) mover.velocity = {};
    if (length(mover.spin) < tolerance::least_obstacle_rate) mover.spin = {};
    mover.turns = is_turned_by(obstacle, mover.spin);
    mover.shaking = Shaking<D>::of(obstacle.oscillation, 0);
    return mover;
}

/// Moves it to where `mover` has taken it by `now`, but for its shaking.
template <int D>
void carry(ObstacleDef<D>& obstacle, RigidMotion<D> mover, const Space<D>& space, double now) {
    mover.shaking = {};
    if (!mover.moves() || now == mover.time) return;
    const Vec<D> pivot = mover.pivot_at(now);
    const Vec<D> wrap = space.wrapped(pivot) - pivot;
    if (obstacle.pivot || mover.turns) obstacle.pivot = pivot + wrap;
    obstacle.surface_velocity = mover.turned(obstacle.surface_velocity, now);
    with_shape(obstacle.type, [&](auto shape) { shape.carry(obstacle, mover, now, wrap); });
}

template <int D> void displace(ObstacleDef<D>& obstacle, Vec<D> by, const Space<D>& space) {
    carry(obstacle, {.velocity = by, .pivot = pivot_of(obstacle)}, space, 1);
}

template <int D> Outline<D> outline_of(const ObstacleDef<D>& obstacle) {
    return with_shape(obstacle.type, [&](auto shape) { return shape.outline(obstacle); });
}

/// The segments of its outline, each as its two ends.
template <int D> std::vector<std::array<Vec<D>, 2>> segments_of(const ObstacleDef<D>& obstacle) {
    const auto [points, closed, radius] = outline_of(obstacle);
    std::vector<std::array<Vec<D>, 2>> segments;
    for (std::size_t i = 1; i < points.size(); ++i) segments.push_back({points[i - 1], points[i]});
    if (closed && !points.empty()) segments.push_back({points.back(), points.front()});
    return segments;
}

} // namespace carom::detail
