#pragma once

#include "draw/facets.hpp"

namespace carom::draw {

/// A direction in a solid's own axes, as the viewer sees it.
inline Vec3 direction_seen(const Solid& solid, Triple local) {
    return as_vec(solid.axes[0]) * local[0] + as_vec(solid.axes[1]) * local[1] +
           as_vec(solid.axes[2]) * local[2];
}

inline Vec3 point_seen(const Solid& solid, Triple local) {
    return as_vec(solid.origin) + direction_seen(solid, local);
}

/// The pixel of a point times its distance, and that distance.
inline Vec3 through(const Lens& lens, Vec3 seen) {
    const double distance = 1 - seen.z * lens.nearness;
    return {lens.origin[0] * distance + seen.x, lens.origin[1] * distance - seen.y, distance};
}

/// A triangle of a solid, in homogeneous coordinates. So it may reach behind the camera, and it
/// leaves no gap to its neighbours.
struct ScreenTriangle {
    ScreenTriangle(const Solid& solid, const Lens& lens, const Facets::Corner* first) {
        for (std::size_t i = 0; i < 3; ++i) {
            seen[i] = point_seen(solid, first[i].position);
            corners[i] = through(lens, seen[i]);
        }
        for (std::size_t i = 0; i < 3; ++i) {
            edges[i] = cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        }
        per_volume = 1 / dot(edges[0], corners[0]);
    }

    /// Each corner's share of the point under a pixel, over the distance of that point. None is
    /// negative inside the triangle.
    [[nodiscard]] Vec3 weights_at(Vec2 pixel) const {
        const Vec3 ray{pixel.x, pixel.y, 1};
        return Vec3{dot(edges[0], ray), dot(edges[1], ray), dot(edges[2], ray)} * per_volume;
    }

    /// Whether it runs anticlockwise for the viewer.
    [[nodiscard]] bool shows_front() const { return per_volume < 0; }

    std::array<Vec3, 3> seen;
    std::array<Vec3, 3> corners;
    std::array<Vec3, 3> edges; ///< Opposite each corner.
    double per_volume = 0;     ///< Not finite for one that is seen edge on.
};

} // namespace carom::draw
