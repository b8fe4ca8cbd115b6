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
           obstacle.surface_velocity == Vec<D>{} && !detail::is_mounted(obstacle);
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

/// Each takes a degree of freedom.
template <int D> double rods_in_play(const World<D>& world) {
    double rods = 0;
    for (const JointId id : world.joints()) {
        const JointDef<D> joint = world.joint(id);
        const auto is_in_play = [&](BallId end) {
            return world.contains(end) && !world.ball(end).pocketed;
        };
        if (joint.type == JointType::rod && (is_in_play(joint.a) || is_in_play(joint.b))) ++rods;
    }
    return rods;
}

/// What the balls in play have in common.
template <int D> struct Census {
    Census(const World<D>& world, double restitution) {
        for_each_in_play(world, [&](std::size_t, const BallDef<D>& ball) {
            if (count++ == 0) first = ball;
            radii.add(ball.radius);
            plain = plain && is_plain(ball, restitution) && ball.growth == 0;
            smooth = smooth && ball.friction.value_or(0) == 0;
            forced = forced || has_forces(ball);
            held = held || ball.deceleration.value_or(0) > 0 || ball.max_speed;
            alike = alike && ball.radius == first.radius && ball.mass == first.mass &&
                    ball.group == first.group && (ball.group & ball.mask) != 0;
        });
    }

    std::uint64_t count = 0;
    BallDef<D> first;
    detail::CompensatedSum radii;
    bool plain = true;
    bool smooth = true; ///< None has a friction of its own.
    bool alike = true;
    bool forced = false; ///< Some have a force or a drag of their own.
    bool held = false;   ///< Some are slowed against the ground.
};

template <int D> bool can_drift(const WorldDef<D>& world, bool balls_are_smooth, int axis) {
    const auto grips = [](const MaterialPair& pair) { return pair.friction.value_or(0) > 0; };
    const auto is_smooth = [&](const auto& surface) {
        return balls_are_smooth && surface.friction.value_or(world.friction) == 0 &&
               std::none_of(world.materials.begin(), world.materials.end(), grips);
    };
    if (world.deceleration > 0 || world.cloth || !world.attractors.empty()) return false;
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
    const bool has_zones = std::erase_if(obstacles, [](const auto& obstacle) {
                               return obstacle.zone.has_value();
                           }) > 0;
    std::erase_if(obstacles, [](const ObstacleDef<D>& obstacle) { return obstacle.sensor; });
    const Box<D> box = definition.box.value_or(Box<D>{});
    size = box.max - box.min;
    periodic = box.periodic;
    room_changes = std::any_of(obstacles.begin(), obstacles.end(), changes_room<D>);
    if (has_box() && !room_changes) volume = Room<D>(world).volume();
    const double restitution = definition.restitution;
    const Census<D> census(world, restitution);
    const std::vector<JointId> joints = world.joints();
    const bool forced = has_forces(definition) || census.forced || has_zones || !joints.empty() ||
                        !std::all_of(obstacles.begin(), obstacles.end(), is_passive<D>);
    has_one_pressure = volume && !forced;

    in_play = census.count;
    if (in_play == 0) return;
    const BallDef<D>& first = census.first;
    mean_radius = census.alike ? first.radius : census.radii.value() / static_cast<double>(in_play);
    const bool held = has_zones || census.held ||
                      std::any_of(joints.begin(), joints.end(),
                                  [&](JointId id) { return world.joint(id).anchor.has_value(); });
    for (int axis = 0; axis < D; ++axis)
        drifts[axis] = !held && can_drift(definition, census.smooth, axis);

    const bool plain = !forced && census.plain && definition.friction == 0 &&
                       definition.restitution_falloff == 0 && definition.materials.empty() &&
                       is_plain(box, restitution) &&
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

template <int D> Heat<D> heat_of(const World<D>& world, const Survey<D>& survey) {
    detail::CompensatedSum twice_energy;
    std::array<detail::CompensatedSum, D> momentum;
    double mass = 0;
    Heat<D> heat;
    for_each_in_play(world, [&](std::size_t, const BallDef<D>& ball) {
        twice_energy.add(ball.mass * dot(ball.velocity, ball.velocity));
        for (int axis = 0; axis < D; ++axis) momentum[axis].add(ball.mass * ball.velocity[axis]);
        mass += ball.mass;
        ++heat.balls;
    });
    if (heat.balls == 0) return heat;
    heat.kinetic_energy = twice_energy.value() / 2;
    double twice_heat = twice_energy.value();
    double freedom = D * heat.balls - rods_in_play(world);
    for (int axis = 0; axis < D; ++axis) {
        if (!survey.drifts[axis]) continue;
        heat.drift[axis] = momentum[axis].value() / mass;
        twice_heat -= heat.drift[axis] * momentum[axis].value();
        --freedom;
    }
    if (freedom > 0) heat.temperature = std::max(twice_heat, 0.0) / freedom;
    return heat;
}

template struct Survey<2>;
template struct Survey<3>;
template Heat<2> heat_of(const World<2>&, const Survey<2>&);
template Heat<3> heat_of(const World<3>&, const Survey<3>&);

} // namespace carom::measure
