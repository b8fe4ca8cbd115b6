// What the geometry of each shape must satisfy, once its fields are within their ranges.
#pragma once

#include "fields/checks.hpp"
#include "geometry/space.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// A search visits each image of an obstacle, so it may span only so many.
template <int D> void validate_in_periods(const ObstacleDef<D>& obstacle, const Space<D>& space) {
    if (!space.has_period) return;
    constexpr double most_periods = 16;
    const bool turns = felt_spin<D>(obstacle.angular_velocity) != Vec3{};
    const auto limit = [&](const char* name, double periods, const char* of_what) {
        if (periods > most_periods)
            refuse(name, "must lie within ", most_periods, " lengths of the periodic box", of_what);
    };
    const auto periods_in = [&](Vec<D> span) {
        return turns ? length(span) / space.narrowest() : length(scale(span, space.inverse_period));
    };
    const bool chain = obstacle.type == ObstacleType::chain;
    const char* own_name = chain ? "points" : "position";
    const Vec<D> own = chain ? obstacle.points[0] : obstacle.position;
    const Vec<D> pivot = obstacle.pivot.value_or(own);
    limit("radius", obstacle.radius / space.narrowest(), "");
    limit(obstacle.pivot ? "pivot" : own_name,
          length(scale(pivot - space.min, space.inverse_period)), " of it");
    limit(own_name, periods_in(own - pivot), " of the pivot");
    for (std::size_t i = 0; chain && i < obstacle.points.size(); ++i)
        limit("points", periods_in(obstacle.points[i] - own), " of each other");
}

template <int D> void validate_plane(const ObstacleDef<D>& plane, const Space<D>& space) {
    if (plane.normal == Vec<D>{}) refuse("normal", "must not be zero");
    if (space.has_period && turning(plane.angular_velocity, plane.normal) != Vec<D>{})
        refuse("angular_velocity", "can't tilt a plane in a periodic box");
    for (int axis = 0; axis < D; ++axis) {
        if (!space.wraps(axis) || plane.normal[axis] == 0) continue;
        refuse("normal", "must be 0 along ", "xyz"[axis], ", where the box is periodic");
    }
}

template <int D> void validate_shape(const ObstacleDef<D>& obstacle, const Space<D>& space) {
    const ObstacleType type = obstacle.type;
    if (type == ObstacleType::plane) return validate_plane(obstacle, space);
    if (type == ObstacleType::chain && obstacle.points.size() < 2)
        refuse("points", "must number at least 2 in a chain, but number ", obstacle.points.size());
    if (type == ObstacleType::bowl && space.has_period)
        refuse("type", "can't be bowl in a periodic box, which it would fill");
    if (type == ObstacleType::pocket && obstacle.sensor)
        refuse("sensor", "can't be set on a pocket");
    validate_in_periods(obstacle, space);
}

} // namespace carom::detail
