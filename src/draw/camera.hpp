// From the scene to the screen and back. Screen points are in pixels, with y downward.
#pragma once

#include "draw/state.hpp"

namespace carom::draw {

struct Viewport {
    Vec2 corner{}; ///< Top left.
    Vec2 size{};
    double unit = 1; ///< Pixels for a line of ordinary width: 2 on a dense screen.

    [[nodiscard]] Vec2 centre() const { return corner + size / 2; }
    [[nodiscard]] bool contains(Vec2 point, double margin = 0) const {
        const Vec2 offset = point - centre();
        return std::abs(offset.x) <= size.x / 2 + margin &&
               std::abs(offset.y) <= size.y / 2 + margin;
    }
};

/// What is looked at, whatever the size of the picture.
struct Camera {
    Camera() = default;
    Camera(const State& state, bool y_points_down);

    void orbit(double yaw_change, double pitch_change);
    void pan(Vec2 pixels, const Viewport& viewport);
    /// What is under `pixel` stays there.
    void zoom_at(Vec2 pixel, double factor, const Viewport& viewport);

    Bounds bounds{};
    std::vector<Vec3> framed{}; ///< These just fit at first.
    double first_pitch = 0;
    bool perspective = false;
    bool y_down = false;
    Vec3 target{};
    double zoom = 1;
    double yaw = 0; ///< In radians, like `pitch`.
    double pitch = 0;
};

struct Projected {
    Vec2 pixel{};
    double scale = 0; ///< Pixels for a unit of length there. Zero behind the camera.
};

/// A camera on one viewport. It works in doubles, so any units and any zoom stay sharp.
class Projection {
public:
    Projection(const Camera& camera, const Viewport& viewport);

    [[nodiscard]] Projected of(Vec3 point) const {
        const Vec3 seen = in_view(point - target_);
        const double distance = 1 - seen.z * nearness_;
        if (distance < nearest_distance) return {};
        const double scale = scale_ / distance;
        return {origin_ + Vec2{seen.x, -seen.y} * scale, scale};
    }

    /// A direction as right, up, and towards the viewer.
    [[nodiscard]] Vec3 in_view(Vec3 direction) const {
        return {dot(direction, right_), dot(direction, up_), dot(direction, towards_)};
    }

    /// The point under `pixel` that is as far away as `level_with`.
    [[nodiscard]] Vec3 point_at(Vec2 pixel, Vec3 level_with) const;
    [[nodiscard]] Vec3 point_at(Vec2 pixel) const { return point_at(pixel, target_); }
    /// Moves `point` along the line to `other` until it is in front of the camera.
    [[nodiscard]] Vec3 in_front(Vec3 point, Vec3 other) const;
    /// Of two spheres that do not overlap, the one for which this is greater never hides the other.
    [[nodiscard]] double remoteness(Vec3 centre, double radius) const;
    /// Whether the camera is on the side of a surface that its normal points to.
    [[nodiscard]] bool faces(Vec3 point, Vec3 normal) const;

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] Lens lens() const;
    [[nodiscard]] Vec3 target() const { return target_; }
    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] Vec3 right() const { return right_; }
    [[nodiscard]] Vec3 up() const { return up_; }

private:
    void aim(double yaw, double pitch, bool y_down);
    void fit(const std::vector<Vec3>& points);

    Viewport viewport_;
    Bounds bounds_;
    Vec3 target_, right_, up_, towards_;
    double nearness_ = 0; ///< One over the distance to the target. Zero without perspective.
    double scale_ = 1;
    Vec2 origin_; ///< Where the target is on the screen.
};

} // namespace carom::draw
