#include "scene/rest_watch.hpp"

#include "shapes/obstacle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace carom::formats {
namespace {

/// A slow ball has this share of sqrt(r g) for the smallest radius r, or without gravity of the
/// top speed at the first look. Both are near the engine's default threshold speed.
constexpr double slow_under_gravity = 0.3;
constexpr double slow_without_gravity = 0.01;
/// Sizes of the scene. A ball this far below it that still gains speed has fallen out.
constexpr double deepest_fall = 100;
/// Of the kinetic energy. A scene that loses less in a long wait is as good as lossless.
constexpr double least_loss = 1e-3;
/// Energy may hold steady for some flights, and some crossings of the scene by the fastest ball or
/// by a slow one, whichever are over first: a ball loses none until it hits something.
constexpr double steady_flights = 16;
constexpr double steady_crossings = 4;
constexpr double steady_slow_crossings = 16;
/// Crossings of a slow ball, after which a scene that still loses energy is given up. Without
/// gravity, balls that lose a share of their speed at each collision slow down for ever.
constexpr double most_crossings_under_gravity = 65536;
constexpr double most_crossings_without_gravity = 4;
/// Times of the slowest drag, in which any speed falls below the precision of a double.
constexpr double most_slowest_times = 64;
/// A ball at its terminal speed keeps at least this share of it from one look to the next.
constexpr double steady_speed = 0.999;

template <int D> double magnitude(Vec<D> vector) { return std::sqrt(dot(vector, vector)); }

template <int D> struct Extent {
    Vec<D> min;
    Vec<D> max;

    void include(Vec<D> point, double radius = 0) {
        for (int axis = 0; axis < D; ++axis) {
            min[axis] = std::min(min[axis], point[axis] - radius);
            max[axis] = std::max(max[axis], point[axis] + radius);
        }
    }

    void include(const WorldDef<D>& world) {
        if (world.box) {
            include(world.box->min);
            include(world.box->max);
        }
        for (const ObstacleDef<D>& obstacle : world.obstacles) {
            const detail::Bounds<D> own =
                detail::is_endless(obstacle) ? detail::bounds_of(obstacle.position, obstacle.radius)
                                             : detail::bounds_of(obstacle);
            include(own.min);
            include(own.max);
        }
        for (const Attractor<D>& attractor : world.attractors) include(attractor.position);
    }
};

template <int D> bool is_elastic(const auto& thing, const WorldDef<D>& world) {
    return thing.restitution.value_or(world.restitution) == 1 &&
           thing.friction.value_or(world.friction) == 0 &&
           thing.restitution_falloff.value_or(world.restitution_falloff) == 0;
}

/// Whether no wall or obstacle takes energy from an elastic ball.
template <int D> bool has_elastic_surroundings(const WorldDef<D>& world) {
    const auto takes_none = [](const auto& surface) {
        return is_elastic(surface, WorldDef<D>{}) && !surface.temperature;
    };
    return world.materials.empty() && !world.thermostat && (!world.box || takes_none(*world.box)) &&
           std::all_of(world.obstacles.begin(), world.obstacles.end(), [&](const auto& obstacle) {
               return takes_none(obstacle) && !obstacle.removes;
           });
}

template <int D> bool moves(const ObstacleDef<D>& obstacle) {
    const Vec3 spin = obstacle.angular_velocity;
    return obstacle.velocity != Vec<D>{} || (D == 2 ? spin.z != 0 : spin != Vec3{}) ||
           (obstacle.oscillation && obstacle.oscillation->amplitude != Vec<D>{});
}

[[noreturn]] void give_up(const std::string& cause) {
    throw std::runtime_error("the scene does not come to rest: " + cause);
}

/// By when the sources have poured all their balls, if there is room. Nothing if they have.
template <int D> std::optional<double> end_of_pouring(const WorldDef<D>& world) {
    std::optional<double> end;
    for (std::size_t index = 0; index < world.sources.size(); ++index) {
        const carom::Source<D>& source = world.sources[index];
        if (!source.count)
            give_up(fmt::format("sources[{}] pours for ever; give it a count", index));
        if (source.count == 0U) continue;
        end = std::max(end.value_or(world.time), world.time + (*source.count + 1.0) / source.rate);
    }
    return end;
}

/// Of the fastest point of an obstacle on a hinge or a slider. A plane has none, and counts as a
/// rod of length 1.
template <int D> double top_speed_of(const ObstacleDef<D>& obstacle) {
    double reach = std::max(obstacle.radius, 1.0 * (obstacle.type == ObstacleType::plane));
    const Vec<D> pivot = detail::pivot_of(obstacle);
    if (!detail::is_endless(obstacle)) {
        const detail::Bounds<D> own = detail::bounds_of(obstacle);
        reach = std::max(magnitude(own.min - pivot), magnitude(own.max - pivot));
    }
    return magnitude(obstacle.velocity) + reach * magnitude(obstacle.angular_velocity);
}

/// Whether gravity pulls along a periodic axis, where potential energy never runs out.
template <int D> bool is_bottomless(const WorldDef<D>& world) {
    for (int axis = 0; world.box && axis < D; ++axis) {
        if (world.box->periodic[axis] && world.gravity[axis] != 0) return true;
    }
    return false;
}

} // namespace

template <int D>
RestWatch<D>::RestWatch(const LiveScene<D>& scene) : scene_(&scene), start_(scene.world().time()) {
    const WorldDef<D> definition = scene.world().definition();
    for (const GravityChange<D>& change : definition.timeline) {
        start_ = std::max(start_, change.time);
    }
    for (std::size_t index = 0; index < definition.obstacles.size(); ++index) {
        const ObstacleDef<D>& obstacle = definition.obstacles[index];
        if (!moves(obstacle) || detail::is_mounted(obstacle)) continue;
        if (!obstacle.duration)
            give_up(fmt::format("obstacles[{}] moves for ever; give it a duration", index));
        start_ = std::max(start_, definition.time + *obstacle.duration);
    }
    const Thermostat thermostat = definition.thermostat.value_or(Thermostat{});
    if (thermostat.temperature > 0 && thermostat.rate > 0)
        give_up("the thermostat heats it for ever");
    if (definition.box && definition.box->shear_rate != 0) give_up("the box is sheared for ever");
    start_ = std::max(start_, end_of_pouring(definition).value_or(start_));
    before_.turnover = scene.world().turnover();
}

template <int D> void RestWatch<D>::look() {
    const Motion now = measure();
    const std::optional<double> end = end_of_pouring(scene_->world().definition());
    const bool has_poured = now.turnover.poured != before_.turnover.poured;
    if (has_poured && (end || wait_ > 0)) {
        // A source had to wait for room, so the watch begins anew.
        start_ = end.value_or(scene_->world().time());
        wait_ = 0;
        before_ = now;
        return;
    }
    if (end && now.top_speed == 0)
        give_up("a source has no room for the balls that are still to come");
    if (wait_ == 0) survey_ = survey(now);
    if (const std::optional<std::string> cause = verdict(now)) give_up(*cause);
    wait_ = wait_ == 0 ? survey_.first_wait : 2 * wait_;
    before_ = now;
}

template <int D> typename RestWatch<D>::Motion RestWatch<D>::measure() const {
    const World<D>& world = scene_->world();
    Motion motion{.energy = world.energy(), .turnover = world.turnover()};
    for (const BallId id : world.balls()) {
        const BallDef<D> ball = world.ball(id);
        const double speed = magnitude(ball.velocity);
        const double rim = ball.radius * magnitude(ball.angular_velocity);
        motion.kinetic_energy += ball.mass * (speed * speed + ball.inertia * rim * rim) / 2;
        motion.energy -= dot(ball.force, ball.position);
        motion.travels |= speed > 0;
        if (std::max(speed, rim) < motion.top_speed) continue;
        motion.top_speed = std::max(speed, rim);
        motion.fastest = {.kind = Kind::ball, .ball = id};
    }
    for (const ObstacleId id : world.obstacles()) {
        const ObstacleDef<D> obstacle = world.obstacle(id);
        if (!detail::is_mounted(obstacle)) continue;
        const Vec3 spin = obstacle.angular_velocity;
        if (obstacle.hinge) motion.kinetic_energy += obstacle.hinge->inertia * dot(spin, spin) / 2;
        if (obstacle.slider)
            motion.kinetic_energy +=
                obstacle.slider->mass * dot(obstacle.velocity, obstacle.velocity) / 2;
        const double speed = top_speed_of(obstacle);
        if (speed <= motion.top_speed && motion.fastest.kind != Kind::none) continue;
        motion.top_speed = speed;
        motion.fastest = {.kind = Kind::obstacle, .obstacle = id};
    }
    return motion;
}

template <int D> typename RestWatch<D>::Survey RestWatch<D>::survey(const Motion& now) const {
    const World<D>& world = scene_->world();
    const WorldDef<D> definition = world.definition();
    const Vec<D> start = now.fastest.kind == Kind::obstacle
                             ? detail::pivot_of(world.obstacle(now.fastest.obstacle))
                             : world.position(now.fastest.ball);
    Extent<D> extent{start, start};
    extent.include(definition);
    for (const JointId id : world.joints()) {
        const JointDef<D> joint = world.joint(id);
        extent.include(joint.anchor.value_or(world.position(joint.a)), joint.length.value_or(0));
    }
    double smallest = std::numeric_limits<double>::infinity();
    bool elastic = !definition.cloth && has_elastic_surroundings(definition);
    for (const BallId id : world.balls()) {
        const BallDef<D> ball = world.ball(id);
        extent.include(ball.position, ball.radius);
        smallest = std::min(smallest, ball.radius);
        elastic = elastic && is_elastic(ball, definition);
    }
    // A lone plane on a slider has no size.
    const double size = extent.max == extent.min ? 1 : magnitude(extent.max - extent.min);
    smallest = std::min(smallest, size);
    // Where nothing moves or falls, any speed serves.
    const double speed = now.top_speed > 0 ? now.top_speed : smallest;
    const Influences influences = influences_in(world, size, speed);
    const double gravity = magnitude(definition.gravity);
    const bool kicks = std::any_of(definition.obstacles.begin(), definition.obstacles.end(),
                                   [](const auto& obstacle) { return obstacle.kick > 0; });
    const bool decelerates = influences.brakes_all && !kicks && !influences.drives && gravity == 0;
    const double pull = influences.strongest_pull;
    const double slow_speed =
        pull > 0 ? slow_under_gravity * std::sqrt(smallest * pull) : slow_without_gravity * speed;
    const double landing_speed =
        std::sqrt(now.top_speed * now.top_speed + 2 * influences.weakest_pull * size);
    return {.centre = (extent.min + extent.max) / 2,
            .size = size,
            .gravity = gravity,
            .influences = influences,
            .slow_speed = slow_speed,
            .longest_flight = pull > 0 ? 2 * landing_speed / influences.weakest_pull : 0,
            .first_wait = smallest / std::max(speed, slow_speed),
            // Deceleration does not slow a spin.
            .elastic =
                elastic && !influences.takes_energy && (decelerates || !influences.brakes_some),
            .bottomless = is_bottomless(definition) || influences.lacks_potential,
            .decelerates = decelerates,
            .on_cloth = definition.cloth && !kicks && !influences.drives,
            .may_sleep = definition.rest.sleep};
}

template <int D> std::optional<std::string> RestWatch<D>::verdict(const Motion& now) const {
    if (survey_.gravity > 0 && !survey_.may_sleep && !survey_.influences.brakes_some &&
        !survey_.influences.lacks_potential) {
        return "under gravity only sleep stops a ball, and rest.sleep is false";
    }
    // An elastic ball that is wedged stops, but only once the clock has moved.
    if (wait_ == 0 || survey_.on_cloth || (survey_.decelerates && now.travels)) return std::nullopt;
    const std::string fastest = name(now.fastest);
    if (survey_.elastic && now.top_speed > survey_.slow_speed) {
        return fmt::format("{} moves, and nothing takes its energy; set a restitution below 1, "
                           "friction, drag or deceleration",
                           fastest);
    }
    const double time = scene_->world().time();
    if (fell_out(now)) return fmt::format("by time {:.6g}, {} has fallen out of it", time, fastest);
    const bool travels = now.travels || now.fastest.kind == Kind::obstacle;
    const std::string motion = fmt::format("{} still {} at a speed of {:.3g}", fastest,
                                           travels ? "moves" : "spins", now.top_speed);
    if (stopped_losing_energy(now)) {
        return fmt::format("from time {:.6g} to {:.6g} it lost next to no energy, and {}",
                           start_ + wait_ / 2, time, motion);
    }
    if (waited_too_long()) return fmt::format("at time {:.6g}, {}", time, motion);
    return std::nullopt;
}

template <int D> bool RestWatch<D>::fell_out(const Motion& now) const {
    const World<D>& world = scene_->world();
    // A joint or a force may yet bring it back.
    if (survey_.influences.drives || now.fastest.kind != Kind::ball) return false;
    const double drop = dot(world.position(now.fastest.ball) - survey_.centre, world.gravity());
    return drop > deepest_fall * survey_.size * survey_.gravity &&
           now.top_speed > steady_speed * before_.top_speed;
}

template <int D> bool RestWatch<D>::stopped_losing_energy(const Motion& now) const {
    const double speed =
        std::max(now.top_speed / steady_crossings, survey_.slow_speed / steady_slow_crossings);
    const double patience =
        survey_.size / speed +
        steady_flights * (survey_.longest_flight + survey_.influences.slowest_time);
    const double loss = survey_.bottomless ? before_.kinetic_energy - now.kinetic_energy
                                           : before_.energy - now.energy;
    // A ball that is removed takes its potential energy along, which may be below zero.
    return wait_ / 2 > patience && now.turnover == before_.turnover &&
           loss <= least_loss * now.kinetic_energy;
}

template <int D> bool RestWatch<D>::waited_too_long() const {
    const double crossing = survey_.size / survey_.slow_speed + survey_.longest_flight;
    const double crossings = survey_.influences.strongest_pull > 0 ? most_crossings_under_gravity
                                                                   : most_crossings_without_gravity;
    return wait_ > crossing * crossings + most_slowest_times * survey_.influences.slowest_time;
}

template <int D> std::string RestWatch<D>::name(const Thing& thing) const {
    if (thing.kind == Kind::obstacle) return fmt::format("obstacles[{}]", thing.obstacle.index);
    return describe_ball(thing.ball.index, scene_->label(thing.ball).name);
}

template class RestWatch<2>;
template class RestWatch<3>;

} // namespace carom::formats
