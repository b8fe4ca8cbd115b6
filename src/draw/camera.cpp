#include "draw/camera.hpp"

namespace carom::draw {
namespace {

constexpr double first_yaw = 0.55;
constexpr double usual_pitch = 0.36;
/// A track or a board is seen from higher up, the flatter it is.
constexpr double track_pitch = 0.5;
constexpr double board_pitch = 0.9;
constexpr double steepest_pitch = 1.55;
/// A long lens: spheres are drawn as circles, which they are only near the axis.
constexpr double distance_in_diagonals = 2.2;
constexpr double margin_share = 0.035;
constexpr double least_zoom = 0.02;
constexpr double most_zoom = 2000;

/// The points of the contents that are outermost on the screen, with some room round them.
std::vector<Vec3> outermost(const State& state, const Projection& view) {
    const double room = 0.02 * view.bounds().diagonal();
    std::vector<Vec3> points;
    for (const Vec3 outward : {view.right(), -view.right(), view.up(), -view.up()}) {
        const Vec3 seen = view.in_view(outward);
        double farthest = -detail::never;
        Vec3& best = points.emplace_back();
        for_each_part(state, [&](Vec3 centre, double radius) {
            const Vec3 point = centre + outward * (radius + room);
            const double reach = dot(view.of(point).pixel, Vec2{seen.x, -seen.y});
            if (reach <= farthest) return;
            farthest = reach;
            best = point;
        });
    }
    return points;
}

} // namespace

Camera::Camera(const State& state, bool y_points_down)
    : bounds(bounds_of(state)), perspective(state.dimensions == 3), y_down(y_points_down),
      target(bounds.centre()) {
    for (unsigned corner = 0; corner < 8; ++corner) framed.push_back(bounds.corner(corner));
    if (!perspective) return;
    const Vec3 size = bounds.size();
    const bool is_flat = size.y < 0.4 * std::min(size.x, size.z);
    const double pitch_for_solids = is_flat ? board_pitch : track_pitch;
    first_pitch = has_solids(state) ? pitch_for_solids : usual_pitch;
    orbit(first_yaw, first_pitch);
    // The corners of the bounds are empty, unless a box or a plane shows them.
    const auto is_plane = [](const Obstacle& one) {
        return form_of(one.shape) == Form::half_space;
    };
    if (state.box || !has_solids(state) || std::ranges::any_of(state.obstacles, is_plane)) return;
    framed = outermost(state, Projection(*this, {{}, {1, 1}}));
}

void Camera::orbit(double yaw_change, double pitch_change) {
    if (!perspective) return;
    yaw += yaw_change;
    pitch = std::clamp(pitch + pitch_change, -steepest_pitch, steepest_pitch);
}

void Camera::pan(Vec2 pixels, const Viewport& viewport) {
    const Projection view(*this, viewport);
    target -= (view.right() * pixels.x - view.up() * pixels.y) / view.scale();
}

void Camera::zoom_at(Vec2 pixel, double factor, const Viewport& viewport) {
    const Vec3 held = Projection(*this, viewport).point_at(pixel);
    zoom = std::clamp(zoom * factor, least_zoom, most_zoom);
    target += held - Projection(*this, viewport).point_at(pixel);
}

Projection::Projection(const Camera& camera, const Viewport& viewport)
    : viewport_(viewport), bounds_(camera.bounds), target_(bounds_.centre()) {
    if (camera.perspective) nearness_ = 1 / (distance_in_diagonals * bounds_.diagonal());
    // The fit is for the first angle, so that the scene keeps its size as it turns.
    aim(camera.perspective ? first_yaw : 0, camera.first_pitch, camera.y_down);
    fit(camera.framed);
    aim(camera.yaw, camera.pitch, camera.y_down);
    target_ = camera.target;
    scale_ *= camera.zoom;
}

void Projection::aim(double yaw, double pitch, bool y_down) {
    const double flip = y_down ? -1 : 1; // Half a turn about x, which mirrors nothing.
    right_ = {std::cos(yaw), 0, -flip * std::sin(yaw)};
    towards_ = {std::sin(yaw) * std::cos(pitch), flip * std::sin(pitch),
                flip * std::cos(yaw) * std::cos(pitch)};
    up_ = cross(towards_, right_);
}

void Projection::fit(const std::vector<Vec3>& points) {
    Vec2 low;
    Vec2 high;
    for (const Vec3 point : points) {
        const Vec2 pixel = of(point).pixel;
        low = {std::min(low.x, pixel.x), std::min(low.y, pixel.y)};
        high = {std::max(high.x, pixel.x), std::max(high.y, pixel.y)};
    }
    const double margin = 2 * margin_share * std::min(viewport_.size.x, viewport_.size.y);
    scale_ = std::min((viewport_.size.x - margin) / (high.x - low.x),
                      (viewport_.size.y - margin) / (high.y - low.y));
    origin_ = viewport_.centre() - between(low, high, 0.5) * scale_;
}

Lens Projection::lens() const {
    return {{static_cast<float>(origin_.x), static_cast<float>(origin_.y)},
            static_cast<float>(nearness_ / scale_)};
}

Vec3 Projection::point_at(Vec2 pixel, Vec3 level_with) const {
    const double height = dot(level_with - target_, towards_);
    const Vec2 offset = (pixel - origin_) * ((1 - height * nearness_) / scale_);
    return target_ + right_ * offset.x - up_ * offset.y + towards_ * height;
}

Vec3 Projection::in_front(Vec3 point, Vec3 other) const {
    const auto room = [this](Vec3 at) {
        return 1 - dot(at - target_, towards_) * nearness_ - 2 * nearest_distance;
    };
    if (room(point) >= 0 || room(other) <= 0) return point;
    return between(point, other, room(point) / (room(point) - room(other)));
}

double Projection::remoteness(Vec3 centre, double radius) const {
    // The power of the eye: the plane of equal power separates the two spheres.
    return squared((centre - target_) * nearness_ - towards_) - squared(radius * nearness_);
}

bool Projection::faces(Vec3 point, Vec3 normal) const {
    return dot(towards_ - (point - target_) * nearness_, normal) > 0;
}

} // namespace carom::draw
