// Obstacles with facets, in the scene and on the screen.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

/// Where the points of an obstacle's `Facets` are in the scene.
struct Placing {
    explicit Placing(const Obstacle& obstacle);

    [[nodiscard]] Vec3 direction_of(Triple local) const {
        return axes[0] * local[0] + axes[1] * local[1] + axes[2] * local[2];
    }
    [[nodiscard]] Vec3 of(Triple local) const { return origin + direction_of(local); }

    Vec3 origin;
    std::array<Vec3, 3> axes;
};

/// `travel` is the time for which belts have run.
Solid solid_of(const Obstacle& obstacle, const Projection& view, double travel);

/// A few arrows that show which way balls can pass through it.
void draw_passage(Pen& pen, const Obstacle& obstacle);

struct Spot {
    Vec3 point{};
    Vec3 normal{};       ///< Of unit length, on the viewer's side.
    double distance = 0; ///< As for a `Sphere`.
};

/// The nearest part of the obstacle that is under a pixel.
std::optional<Spot> spot_under(const Obstacle& obstacle, const Projection& view, Vec2 pixel);

} // namespace carom::draw
