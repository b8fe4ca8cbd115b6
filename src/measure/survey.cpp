#include "measure/survey.hpp"

#include "core/compensated_sum.hpp"
#include "measure/in_play.hpp"
#include "measure/room.hpp"
#include "shapes/obstacle.hpp"

#include <algorithm>

namespace carom::measure {
namespace {

/// Whether it leaves its collisions to the restitution of the world.
bool is_plain(const auto& thing, double restitution) {
    return thing.restitution.value_or(restitution) == restitution &&
           thing.friction.value_or(0) == 0 && thing.restitution_falloff.value_or(0) == 0;
}

/// Whether it only turns balls back, as a wall does.
template <int D> bool is_passive(const ObstacleDef<D>& obstacle) {
    return detail::form_of(obstacle) != detail::Form::hole && obstacle.kick == 0 &&
           obstacle.velocity == Vec<D>{} && obstacle.angular_velocity == Vec3{} &&
           obstacle.surface_velocity == Vec<D>{} && !detail::is_mounted(obstacle) &&
           !obstacle.oscillation;
}

/// Whether anything but inelastic collisions changes the energy of free balls.
template <int D> bool exchanges_heat(const WorldDef<D>& world) {
    return world.thermostat || world.well ||
           (world.box && (world.box->temperature || world.box->shear_rate != 0)) ||
           std::any_of(world.obstacles.begin(), world.obstacles.end(),
                       [](const auto& obstacle) { return obstacle.temperature.has_value(); });
}

/// Whether forces that the virial of collisions lacks act anywhere, but for the balls' own.
template <int D> bool has_forces(const WorldDef<D>& world) {
    return world.gravity != Vec<D>{} || !world.timeline.empty() || world.deceleration > 0 ||
           world.cloth || world.drag > 0 || world.quadratic_drag > 0 || !world.attractors.empty();
}

template <int D> bool has_forces(const BallDef<D>& ball) {
    return ball.force != Vec<D>{} || ball.drag.value_or(0) > 0 || ball.max_speed ||
           ball.quadratic_drag.value_or(0) > 0 || ball.deceleration.value_or(0) > 0;
}

/// What the balls in play have in common, with one of each source.
template <int D> struct Census {
    Census(const World<D>& world, const WorldDef<D>& definition) {
        const auto add = [&](BallId, const BallDef<D>& ball) {
            if (count++ == 0) first = ball;
            radii.add(ball.radius);
            plain = plain && is_plain(ball, definition.restitution) && ball.growth == 0;
            smooth = smooth && ball.friction.value_or(0) == 0;
            forced = forced || has_forces(ball);
            held = held || ball.deceleration.value_or(0) > 0 || ball.max_speed;
            one_mass = one_mass && ball.mass == first.mass;
            alike = alike && ball.radius == first.radius && ball.mass == first.mass &&
                    ball.group == first.group && (ball.group & ball.mask) != 0;
        };
        for_each_in_play(world, add);
        for (const Source<D>& source : definition.sources) add({}, source.ball);
    }

    std::uint64_t count = 0;
    BallDef<D> first;
    detail::CompensatedSum radii;
    bool plain = true;
    bool smooth = true; ///< None has a friction of its own.
    bool one_mass = true;
    bool alike = true;
    bool forced = false; ///< Some have a force or a drag of their own.
    bool held = false;   ///< Some are slowed against the ground.
};

template <int D> bool can_drift(const WorldDef<D>& world, bool balls_are_smooth, int axis) {
    const auto grips = [](const MaterialPair& pair) { return pair.friction.value_or(0) > 0; };
    const auto is_smooth = [&](const auto& surface) {
        return balls_are_smooth && !surface.temperature &&
               surface.friction.value_or(world.friction) == 0 &&
               std::none_of(world.materials.begin(), world.materials.end(), grips);
    };
    if (world.deceleration > 0 || world.cloth || !world.attractors.empty() || world.thermostat)
        return false;
    if (const std::optional<Box<D>>& box = world.box) {
        const bool has_walls = std::count(box->periodic.begin(), box->periodic.end(), true) < D;
        if (!box->periodic[axis] || (has_walls && !is_smooth(*box))) return false;
    }
    return std::all_of(world.obstacles.begin(), world.obstacles.end(), [&](const auto& obstacle) {
        return detail::form_of(obstacle) == detail::Form::half_space &&
               obstacle.normal[axis] == 0 && obstacle.angular_velocity == Vec3{} &&
               !obstacle.hinge && is_smooth(obstacle);
    });
}

} // namespace

template <int D> Survey<D>::Survey(const World<D>& world) : balls(world.ball_count()) {
    WorldDef<D> definition = world.definition();
    std::vector<ObstacleDef<D>>& obstacles = definition.obstacles;
    const bool removes_balls = std::any_of(obstacles.begin(), obstacles.end(),
                                           [](const auto& obstacle) { return obstacle.removes; });
    const bool has_zones = std::erase_if(obstacles, [](const auto& obstacle) {
                               return obstacle.zone.has_value();
                           }) > 0;
    std::erase_if(obstacles, [](const ObstacleDef<D>& obstacle) { return obstacle.sensor; });
    const Box<D> box = definition.box.value_or(Box<D>{});
    size = box.max - box.min;
    periodic = box.periodic;
    shear_rate = box.shear_rate;
    still_height = (box.min.y + box.max.y) / 2;
    has_well = definition.well.has_value();
    has_turnover = !definition.sources.empty() || removes_balls;
    is_shaken = std::any_of(obstacles.begin(), obstacles.end(),
                            [](const auto& obstacle) { return obstacle.oscillation.has_value(); });
    room_changes = std::any_of(obstacles.begin(), obstacles.end(), changes_room<D>);
    if (has_box() && !room_changes) volume = Room<D>(world).volume();
    const double restitution = definition.restitution;
    const Census<D> census(world, definition);
    const std::vector<JointId> joints = world.joints();
    const bool forced = has_forces(definition) || census.forced || has_zones || !joints.empty() ||
                        !std::all_of(obstacles.begin(), obstacles.end(), is_passive<D>);
    has_one_pressure = volume && !forced;

    in_play = census.count - definition.sources.size();
    if (census.count == 0) return;
    const BallDef<D>& first = census.first;
    mean_radius =
        census.alike ? first.radius : census.radii.value() / static_cast<double>(census.count);
    if (census.one_mass) common_mass = first.mass;
    const bool held = has_zones || census.held ||
                      std::any_of(joints.begin(), joints.end(),
                                  [&](JointId id) { return world.joint(id).anchor.has_value(); });
    for (int axis = 0; axis < D; ++axis)
        drifts[axis] = !held && can_drift(definition, census.smooth, axis);

    const bool plain = !forced && !has_turnover && !exchanges_heat(definition) && census.plain &&
                       definition.friction == 0 && definition.restitution_falloff == 0 &&
                       definition.materials.empty() && is_plain(box, restitution) &&
                       std::all_of(obstacles.begin(), obstacles.end(), [&](const auto& obstacle) {
                           return is_plain(obstacle, restitution);
                       });
    keeps_kinetic_energy = plain && restitution == 1;
    const bool is_bulk =
        obstacles.empty() && std::count(periodic.begin(), periodic.end(), true) == D;
    if (!plain || !census.alike || !is_bulk || !volume) return;
    const double packing = static_cast<double>(in_play) * ball_volume(D, first.radius) / *volume;
    simple_gas = SimpleGas{D, packing, 2 * first.radius, first.mass, restitution};
}

template struct Survey<2>;
template struct Survey<3>;

} // namespace carom::measure
