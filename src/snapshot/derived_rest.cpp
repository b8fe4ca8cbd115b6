// The numbers here are those of revision 1 of the physics, and never change.
#include "snapshot/derived_rest.hpp"

#include "core/vector_math.hpp"

namespace carom::detail {
namespace {

/// The tick was `tick` times the smallest radius over a typical speed, and the threshold `speed`
/// times that speed.
struct RestFactors {
    double tick;
    double speed;
};
constexpr RestFactors under_gravity{0.0418, 0.32};
constexpr RestFactors without_gravity{0.1, 0.01};
constexpr RestFactors on_a_cloth{0.0418, 1e-3};
constexpr double radii_per_second_of_still_world = 15;

/// Allows for the round-off that a gas gathers in its speed.
bool is_about(double value, double expected) { return std::abs(value - expected) <= 1e-12 * value; }

/// Whether it has at most eight digits, as a number has that somebody chose.
bool is_round(double value) {
    while (value < 1e7) value *= 10;
    while (value >= 1e8) value /= 10;
    return is_about(value, nearest_whole(value));
}

template <int D> double radius_that_counted(const WorldDef<D>& world, const BallDef<D>& ball) {
    const bool wraps = world.box && world.box->periodic != PerAxis<bool, D>{};
    return ball.growth > 0 && !wraps ? ball.final_radius.value_or(ball.radius) : ball.radius;
}

/// The typical speed may have changed since, but it cancels in the product of the two values.
template <int D> bool are_a_derived_pair(const WorldDef<D>& world, const BallDef<D>& smallest) {
    const RestDef& rest = world.rest;
    if (!rest.tick || !rest.speed) return false;
    const auto fits = [&](RestFactors factors) {
        return is_about(*rest.tick * *rest.speed,
                        factors.tick * factors.speed * radius_that_counted(world, smallest));
    };
    return (world.cloth ? fits(on_a_cloth) : fits(under_gravity) || fits(without_gravity)) &&
           !(is_round(*rest.tick) && is_round(*rest.speed));
}

} // namespace

template <int D> void unset_derived_rest(WorldDef<D>& world, std::span<const BallDef<D>> balls) {
    RestDef& rest = world.rest;
    if (balls.empty() || (!rest.tick && !rest.speed)) return;
    double radius = never;
    double squares = 0;
    for (const BallDef<D>& ball : balls) {
        // Smaller ones may have been added since.
        if (are_a_derived_pair(world, ball)) rest.tick = rest.speed = std::nullopt;
        radius = std::min(radius, radius_that_counted(world, ball));
        squares += squared(ball.velocity);
    }

    double gravity = length(world.gravity);
    for (const GravityChange<D>& change : world.timeline)
        gravity = std::max(gravity, length(change.gravity));
    if (world.cloth) gravity = world.cloth->gravity;
    double speed = std::sqrt(gravity > 0 ? gravity * radius : squares / balls.size());
    if (speed == 0) speed = std::sqrt(world.deceleration * radius);
    if (speed == 0) speed = radii_per_second_of_still_world * radius;
    const RestFactors factors = world.cloth   ? on_a_cloth
                                : gravity > 0 ? under_gravity
                                              : without_gravity;
    if (rest.tick && is_about(*rest.tick, factors.tick * radius / speed)) rest.tick.reset();
    if (rest.speed && is_about(*rest.speed, factors.speed * speed)) rest.speed.reset();
}

template void unset_derived_rest(WorldDef<2>&, std::span<const BallDef<2>>);
template void unset_derived_rest(WorldDef<3>&, std::span<const BallDef<3>>);

} // namespace carom::detail
