#include "generated/trial.hpp"

namespace carom::test {
namespace {

template <int D> bool is_solid(const ObstacleDef<D>& obstacle) {
    return !obstacle.sensor && !obstacle.zone && obstacle.type != ObstacleType::pocket;
}

/// Shrinks the balls that a periodic box of 10 would be too small for, and ends all growth.
template <int D> void make_room(Trial<D>& trial, double range) {
    const auto shrink = [range](BallDef<D>& ball) {
        ball.radius = std::min(ball.radius, 1.99 / range);
        ball.growth = 0;
        ball.final_radius.reset();
    };
    for (BallDef<D>& ball : trial.balls) shrink(ball);
    for (Edit<D>& edit : trial.edits) shrink(edit.ball);
}

template <int D> void shear(Trial<D>& trial, Random& random) {
    WorldDef<D>& world = trial.world;
    world.box->periodic[0] = world.box->periodic[1] = true;
    world.box->shear_rate = random.between(-1, 1) * random.log_between(0.01, 3);
    world.obstacles.clear();
    world.attractors.clear();
    world.timeline.clear();
    world.gravity.x = world.gravity.y = 0;
    std::erase_if(trial.edits, [](const Edit<D>& edit) {
        return edit.kind == EditKind::cover || edit.kind == EditKind::join ||
               edit.kind == EditKind::set_gravity;
    });
    make_room(trial, 1);
    // An elastic gas would heat without end.
    trial.duration = std::min(trial.duration, 10 / std::abs(world.box->shear_rate));
}

template <int D> void pour(Trial<D>& trial, Random& random) {
    Source<D> source{.ball = {.radius = random.between(0.2, 0.7), .mass = random.between(1, 3)},
                     .rate = random.log_between(0.5, 50)};
    source.ball.velocity = random.direction<D>() * random.between(0, 5);
    source.count = static_cast<std::uint32_t>(random.between(0, 30));
    for (int axis = 0; axis < D; ++axis) {
        source.min[axis] = random.between(-4, 2);
        source.max[axis] = source.min[axis] + (random.chance(0.2) ? 0 : random.between(0, 3));
    }
    trial.world.sources = {source};
}

template <int D> void stir(ObstacleDef<D>& obstacle, Random& random, bool keeps_energy) {
    obstacle.removes = obstacle.type == ObstacleType::pocket && random.chance(0.7);
    if (obstacle.hinge || obstacle.slider) return;
    if (random.chance(0.3))
        obstacle.oscillation = {random.direction<D>() * random.log_between(0.003, 1),
                                random.log_between(0.1, 5), random.between(0, 7)};
    if (!keeps_energy && is_solid(obstacle) && obstacle.kick == 0 && random.chance(0.15))
        obstacle.temperature = random.log_between(0.01, 100);
}

} // namespace

template <int D> void enliven(Trial<D>& trial, Random& random) {
    WorldDef<D>& world = trial.world;
    world.seed = static_cast<std::uint32_t>(random.between(0, 1e9));
    const bool keeps_energy = random.chance(0.5);
    if (random.chance(0.3)) {
        ObstacleDef<D> drain{.type = ObstacleType::pocket, .radius = random.between(0.5, 2)};
        drain.position.y = -5;
        world.obstacles.push_back(drain);
    }
    for (ObstacleDef<D>& obstacle : world.obstacles) stir(obstacle, random, keeps_energy);
    if (random.chance(0.4))
        world.tangential_restitution = random.chance(0.3) ? 1 : random.between(0, 1);
    if (world.box && !keeps_energy && random.chance(0.3))
        world.box->temperature = random.log_between(0.01, 100);
    if (!keeps_energy && random.chance(0.3))
        world.thermostat = {random.log_between(0.1, 30), random.log_between(0.05, 10)};
    if (random.chance(0.4)) pour(trial, random);
    if (random.chance(0.3)) {
        world.well = {1 + random.log_between(0.01, 1),
                      random.log_between(0.1, 30) * (random.chance(0.2) ? -1 : 1)};
        make_room(trial, world.well->range);
    }
    if (world.box && !world.cloth && random.chance(0.25)) shear(trial, random);
}

template void enliven(Trial<2>&, Random&);
template void enliven(Trial<3>&, Random&);

} // namespace carom::test
