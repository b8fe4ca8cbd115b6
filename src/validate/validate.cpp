#include "validate/validate.hpp"

#include "fields/ranges.hpp"
#include "models/materials.hpp"
#include "shapes/obstacle.hpp"

#include <carom/world.hpp>

#include <set>

namespace carom::detail {
namespace {

void validate_materials(const std::vector<MaterialPair>& pairs) {
    std::set<std::uint64_t> seen;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (seen.insert(MaterialTable::key(pairs[i])).second) continue;
        refuse(item_name("materials", i), "gives the pair of ", pairs[i].a, " and ", pairs[i].b,
               " a second time");
    }
}

template <int D> void validate_cloth(const ClothDef& cloth, double deceleration) {
    if (D != 2) refuse("cloth", "needs a world of 2 dimensions");
    if (deceleration > 0)
        refuse("deceleration", "can't be used with cloth, which slows the balls itself");
    if (!(cloth.cushion_height >= 1 && cloth.cushion_height < 2)) {
        refuse("cloth.cushion_height", "must be at least 1 and below 2 radii, but is ",
               cloth.cushion_height);
    }
}

template <int D> void validate_box(const Box<D>& box) {
    for (int axis = 0; axis < D; ++axis) {
        if (box.min[axis] < box.max[axis]) continue;
        refuse("box.max", "must be above box.min, but along ", "xyz"[axis], " the box goes from ",
               box.min[axis], " to ", box.max[axis]);
    }
}

} // namespace

void validate_ball_count(std::size_t count) {
    if (count <= max_balls) return;
    throw Error("a world holds at most " + std::to_string(max_balls) + " balls, not " +
                std::to_string(count));
}

void validate(const RestDef& rest) { validate_range("rest", rest, {}); }

template <int D> void validate_gravity(std::string_view name, Vec<D> gravity, bool is_table) {
    validate_vector(name, gravity);
    if (!is_table || gravity == Vec<D>{}) return;
    refuse(name, "can't be used with deceleration or cloth, which are for a table seen from above");
}

template <int D> void validate(const Motion<D>& motion) { validate_ranges(motion); }

template <int D> void validate(const ObstacleDef<D>& obstacle, const std::optional<Box<D>>& box) {
    validate_ranges(obstacle);
    if (obstacle.one_way) {
        if (obstacle.sensor) refuse("one_way", "can't be set on a sensor, which stops nothing");
        if (obstacle.type != ObstacleType::chain && obstacle.type != ObstacleType::arc &&
            obstacle.type != ObstacleType::mesh)
            refuse("one_way", "needs a chain, an arc or a mesh");
    }
    if (obstacle.surface_velocity != Vec<D>{} && !is_solid(obstacle))
        refuse("surface_velocity", "can't be set on a sensor or a pocket, which stop nothing");
    const Space<D> space(box);
    with_shape(obstacle.type, [&](auto shape) { shape.validate(obstacle, space); });
}

template <int D> void validate(const WorldDef<D>& world) {
    if (world.cloth) validate_cloth<D>(*world.cloth, world.deceleration);
    validate_ranges(world);
    if (world.box) validate_box(*world.box);
    validate_materials(world.materials);
    const bool is_table = world.deceleration > 0 || world.cloth;
    validate_gravity("gravity", world.gravity, is_table);
    for (std::size_t i = 0; is_table && i < world.timeline.size(); ++i)
        validate_gravity(item_name("timeline", i) + ".gravity", world.timeline[i].gravity, true);
    for (std::size_t i = 0; i < world.obstacles.size(); ++i) {
        try {
            validate(world.obstacles[i], world.box);
        } catch (const Error& error) {
            throw within(item_name("obstacles", i) + ".", error);
        }
    }
}

template <int D> void validate(const BallDef<D>& ball, const std::optional<Box<D>>& box) {
    validate_ranges(ball);
    if (ball.asleep && ball.velocity != Vec<D>{}) refuse("asleep", "needs a velocity of zero");
    if (ball.pocketed && ball.velocity != Vec<D>{})
        refuse("velocity", "must be zero for a ball that is pocketed");
    if (ball.growth < 0 && !ball.final_radius)
        refuse("final_radius", "must be set where growth is below zero");
    for (int axis = 0; box && axis < D; ++axis) {
        const double period = box->max[axis] - box->min[axis];
        if (!box->periodic[axis] || 2 * ball.radius <= period) continue;
        refuse("radius", ball.radius, " makes the ball overlap itself: the box repeats every ",
               period, " along ", "xyz"[axis]);
    }
}

template void validate_gravity(std::string_view, Vec2, bool);
template void validate_gravity(std::string_view, Vec3, bool);
template void validate(const Motion<2>&);
template void validate(const Motion<3>&);
template void validate(const ObstacleDef<2>&, const std::optional<Box<2>>&);
template void validate(const ObstacleDef<3>&, const std::optional<Box<3>>&);
template void validate(const WorldDef<2>&);
template void validate(const WorldDef<3>&);
template void validate(const BallDef<2>&, const std::optional<Box<2>>&);
template void validate(const BallDef<3>&, const std::optional<Box<3>>&);

} // namespace carom::detail
