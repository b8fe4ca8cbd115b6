// Lines through points in the plane z = 0.
#pragma once

#include "draw/geometry.hpp"

namespace carom::draw {

using Path = std::vector<Vec3>;

/// Positive if the polygon runs anticlockwise.
double area_of(const Path& polygon);
bool encloses(const Path& polygon, Vec3 point);

/// The polygon with each side moved to its right, and round where that opens a gap. One that runs
/// anticlockwise grows.
Path offset_polygon(Path polygon, double distance);

/// With its first point again at the end.
Path looped(Path polygon);

struct Station {
    Vec3 place{};
    Vec3 direction{}; ///< Of unit length.
};

/// Places that divide a path evenly, about `spacing` apart. Each is the middle of its part.
std::vector<Station> stations_on(const Path& path, double spacing);

} // namespace carom::draw
