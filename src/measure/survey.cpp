#include "measure/survey.hpp"

#include "motion/compensated_sum.hpp"

#include <algorithm>

namespace carom::measure {
namespace {

template <int D> bool has_forces(const WorldDef<D>& world) {
    const auto is_solid = [](const ObstacleDef<D>& obstacle) { return !obstacle.sensor; };
    return world.gravity != Vec<D>{} || !world.timeline.empty() || world.deceleration > 0 ||
           world.cloth || std::any_of(world.obstacles.begin(), world.obstacles.end(), is_solid);
}

/// Whether it leaves its collisions to the restitution of the world.
bool is_plain(const auto& thing, double restitution) {
    return thing.restitution.value_or(restitution) == restitution &&
           thing.friction.value_or(0) == 0;
}

} // namespace

template <int D> Survey<D>::Survey(const World<D>& world) : balls(world.ball_count()) {
    const WorldDef<D> definition = world.definition();
    const Box<D> box = definition.box.value_or(Box<D>{});
    const bool forced = has_forces(definition);
    size = box.max - box.min;
    periodic = box.periodic;
    has_one_pressure = has_box() && !forced;
    if (balls == 0) return;

    bool plain = !forced && definition.friction == 0 && definition.materials.empty() &&
                 is_plain(box, definition.restitution);
    bool alike = true;
    const std::vector<BallId> ids = world.balls();
    const BallDef<D> first = world.ball(ids.front());
    detail::CompensatedSum radii;
    for (const BallId id : ids) {
        const BallDef<D> ball = world.ball(id);
        radii.add(ball.radius);
        plain = plain && is_plain(ball, definition.restitution) && ball.growth == 0;
        alike = alike && ball.radius == first.radius && ball.mass == first.mass &&
                ball.group == first.group && (ball.group & ball.mask) != 0 && !ball.pocketed;
    }
    mean_radius = alike ? first.radius : radii.value() / static_cast<double>(balls);
    keeps_kinetic_energy = plain && definition.restitution == 1;
    if (!forced) keeps_momentum = periodic;
    if (!plain || !alike || std::count(periodic.begin(), periodic.end(), true) < D) return;
    const double packing = static_cast<double>(balls) * ball_volume(D, first.radius) / volume();
    simple_gas = SimpleGas{D, packing, 2 * first.radius, first.mass, definition.restitution};
}

template <int D> Heat heat_of(const World<D>& world, const Survey<D>& survey) {
    detail::CompensatedSum twice_energy;
    std::array<detail::CompensatedSum, D> momentum;
    double mass = 0;
    for (const BallId id : world.balls()) {
        const BallDef<D> ball = world.ball(id);
        twice_energy.add(ball.mass * dot(ball.velocity, ball.velocity));
        for (int axis = 0; axis < D; ++axis) momentum[axis].add(ball.mass * ball.velocity[axis]);
        mass += ball.mass;
    }
    double twice_heat = twice_energy.value();
    double freedom = D * static_cast<double>(world.ball_count());
    for (int axis = 0; axis < D; ++axis) {
        if (!survey.keeps_momentum[axis]) continue;
        twice_heat -= momentum[axis].value() / mass * momentum[axis].value();
        --freedom;
    }
    return {twice_energy.value() / 2, freedom > 0 ? std::max(twice_heat, 0.0) / freedom : 0};
}

template struct Survey<2>;
template struct Survey<3>;
template Heat heat_of(const World<2>&, const Survey<2>&);
template Heat heat_of(const World<3>&, const Survey<3>&);

} // namespace carom::measure
