#include "view/games/pinball_parts.hpp"

#include "shapes/obstacle.hpp"

#include "draw/geometry.hpp"

#include <numbers>

namespace carom::view {
namespace {

using draw::length;

constexpr double swing = 0.96; ///< Of a flipper: 55 degrees.
constexpr double falling_share = 0.6;
// Of the speed that just takes a ball to the top of the table.
constexpr double tip_speed = 1.0;
constexpr double launch_speed = 1.25;
constexpr double plunger_mass = 20; ///< In masses of the ball.
/// Of the time that a ball takes to fall the height of the table.
constexpr double pull_time = 0.4;

/// From the pivot to the farthest point.
Vec2 arm_of(const ObstacleDef2& chain) {
    const Vec2 pivot = chain.pivot.value_or(chain.points.front());
    Vec2 arm;
    for (const Vec2 point : chain.points) {
        if (length(point - pivot) > length(arm)) arm = point - pivot;
    }
    return arm;
}

Vec2 middle_of(const ObstacleDef2& chain) {
    Vec2 sum;
    for (const Vec2 point : chain.points) sum += point;
    return sum / static_cast<double>(chain.points.size());
}

double angle_of(Vec2 arm) { return std::atan2(arm.y, arm.x); }
double turn_to_come(const ObstacleDef2& chain) {
    return chain.angular_velocity.z * chain.duration.value_or(0);
}
Vec2 shift_to_come(const ObstacleDef2& chain) {
    return chain.velocity * chain.duration.value_or(0);
}

double lift_of(const Flipper& flipper, const ObstacleDef2& now) {
    const double turned = angle_of(arm_of(now)) - flipper.rest_angle;
    return flipper.rise * std::remainder(turned, 2 * std::numbers::pi);
}

bool waits_for_a_player(const ObstacleDef2& shape) {
    const bool driven =
        !shape.duration && (shape.velocity != Vec2{} || shape.angular_velocity != Vec3{});
    return shape.pivot && !shape.hinge && !shape.slider && !driven;
}

bool is_hinged(const ObstacleDef2& chain, Vec2 pivot) {
    const double reach = length(arm_of(chain));
    return std::any_of(chain.points.begin(), chain.points.end(),
                       [&](Vec2 point) { return length(point - pivot) < reach / 2; });
}

Flipper flipper_of(ObstacleId id, const ObstacleDef2& chain, Vec2 up, double speed) {
    const Vec2 arm = arm_of(chain);
    Flipper flipper{.id = id,
                    .left = arm.x > 0,
                    .rest_angle = angle_of(arm) + turn_to_come(chain),
                    .rise = draw::cross(arm, up) > 0 ? 1.0 : -1.0,
                    .rate = tip_speed * speed / length(arm)};
    // One that points well upward was saved while it was held.
    const Vec2 at_rest{std::cos(flipper.rest_angle), std::sin(flipper.rest_angle)};
    if (dot(at_rest, up) > 0.1) flipper.rest_angle -= flipper.rise * swing;
    return flipper;
}

/// Its spring gives a ball `top_speed` from the whole of its travel, which is half of its rod.
SliderDef<2> slider_for(Vec2 rod, double ball_mass, double top_speed) {
    const double travel = length(rod) / 2;
    const double mass = plunger_mass * ball_mass;
    return {.mass = mass,
            .axis = rod,
            .offset = -travel,
            .limits = Vec2{-2 * travel, -travel},
            .stiffness = (mass + ball_mass) * top_speed * top_speed / (3 * travel * travel),
            .gravity_scale = 0};
}

Plunger plunger_of(ObstacleId id, const ObstacleDef2& shape, const SliderDef<2>& slider,
                   Vec2 limits, double gravity, double speed) {
    const Vec2 direction = draw::unit(slider.axis);
    const double travel = limits.y - limits.x;
    return {.id = id,
            .rest =
                middle_of(shape) + shift_to_come(shape) + direction * (limits.y - slider.offset),
            .direction = direction,
            .travel = travel,
            .pull_speed = travel * gravity / (pull_time * speed),
            .pull_force = 2 * (slider.stiffness * std::abs(limits.x) + slider.mass * gravity),
            .slider = slider};
}

} // namespace

bool Flipper::is_held(const World2& world) const {
    const ObstacleDef2 now = world.obstacle(id);
    return lift_of(*this, now) + rise * turn_to_come(now) > swing / 2;
}

void Flipper::hold(World2& world, bool held) const {
    const double way = (held ? swing : 0) - lift_of(*this, world.obstacle(id));
    const double speed = held ? rate : falling_share * rate;
    world.set_motion(id, {.angular_velocity = {0, 0, rise * std::copysign(speed, way)},
                          .duration = std::abs(way) / speed});
}

bool Plunger::is_held(const World2& world) const {
    const std::optional<SliderDef<2>> now = world.obstacle(id).slider;
    return now && now->motor && now->motor->force > 0;
}

void Plunger::hold(World2& world, bool held) const {
    if (ObstacleDef2 now = world.obstacle(id); !now.slider) {
        now.slider = slider;
        now.slider->offset -= std::clamp(dot(rest - middle_of(now), direction), 0.0, travel);
        now.velocity = {};
        now.duration.reset();
        world.set_obstacle(id, now);
    }
    world.set_motor(id, held ? -pull_speed : 0, held ? pull_force : 0);
}

Vec2 Plunger::seat(const World2& world, double radius) const {
    const ObstacleDef2 now = world.obstacle(id);
    const Vec2 middle = middle_of(now);
    double front = 0;
    for (const Vec2 point : now.points) front = std::max(front, dot(point - middle, direction));
    return middle + direction * (front + now.radius + radius);
}

std::optional<PinballParts> find_pinball_parts(const World2& world, double height) {
    const double gravity = length(world.gravity());
    const double speed = std::sqrt(2 * gravity * height);
    if (!(speed > 0)) return std::nullopt;
    const double ball_mass = world.ball_count() > 0 ? world.ball(world.balls().front()).mass : 1;
    PinballParts parts;
    bool has_drain = false;
    for (const ObstacleId id : world.obstacles()) {
        const ObstacleDef2 shape = world.obstacle(id);
        has_drain = has_drain || detail::form_of(shape) == detail::Form::hole;
        if (shape.points.empty() || shape.sensor || shape.zone) continue;
        std::optional<SliderDef<2>> slider = shape.slider;
        if (shape.pivot && waits_for_a_player(shape)) {
            const Vec2 rod = middle_of(shape) - *shape.pivot;
            if (is_hinged(shape, *shape.pivot)) {
                parts.flippers.push_back(flipper_of(id, shape, world.gravity() / -gravity, speed));
            } else if (rod != Vec2{}) {
                slider = slider_for(rod, ball_mass, launch_speed * speed);
            }
        }
        if (!parts.plunger && slider && slider->limits && slider->stiffness > 0) {
            parts.plunger = plunger_of(id, shape, *slider, *slider->limits, gravity, speed);
        }
    }
    if (!has_drain || parts.flippers.empty()) return std::nullopt;
    return parts;
}

} // namespace carom::view
