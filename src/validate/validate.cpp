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

/// Takes the names of fields, and whether each is set.
void refuse_on_cloth(std::initializer_list<std::pair<const char*, bool>> fields) {
    for (const auto& [name, is_set] : fields) {
        if (is_set)
            refuse(name, "can't be used with cloth, which moves and slows the balls itself");
    }
}

void validate_limits(const std::string& way, const char* name, double place,
                     const std::optional<Vec2>& limits) {
    if (!limits) return;
    if (limits->y < limits->x)
        refuse(way + "limits", "must have the least first, but go from ", limits->x, " to ",
               limits->y);
    if (place < limits->x || place > limits->y)
        refuse(way + name, "must lie within the limits, from ", limits->x, " to ", limits->y,
               ", but is ", place);
}

template <int D> void validate_mount(const ObstacleDef<D>& obstacle) {
    const char* name = obstacle.hinge ? "hinge" : "slider";
    if (obstacle.hinge && obstacle.slider) refuse("slider", "can't be set together with hinge");
    if (!is_solid(obstacle)) refuse(name, "needs an obstacle that stops balls");
    if (obstacle.duration)
        refuse("duration", "can't be set on a ", name, ", which has limits and a motor for that");
    if (const auto& hinge = obstacle.hinge) {
        if (D == 3 && hinge->axis == Vec3{})
            refuse("hinge.axis", "must be set in 3 dimensions, and not be zero");
        if (obstacle.velocity != Vec<D>{})
            refuse("velocity", "can't be set on a hinge, whose pivot is fixed");
        return validate_limits("hinge.", "angle", hinge->angle, hinge->limits);
    }
    if (obstacle.slider->axis == Vec<D>{}) refuse("slider.axis", "must not be zero");
    if (obstacle.angular_velocity != Vec3{})
        refuse("angular_velocity", "can't be set on a slider, which does not turn");
    validate_limits("slider.", "offset", obstacle.slider->offset, obstacle.slider->limits);
}

template <int D> void validate_cloth(const WorldDef<D>& world) {
    const ClothDef& cloth = *world.cloth;
    if (D != 2) refuse("cloth", "needs a world of 2 dimensions");
    refuse_on_cloth({{"deceleration", world.deceleration > 0},
                     {"drag", world.drag > 0},
                     {"quadratic_drag", world.quadratic_drag > 0},
                     {"angular_drag", world.angular_drag > 0},
                     {"attractors", !world.attractors.empty()}});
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

template <int D> void validate_gravity(std::string_view name, Vec<D> gravity, bool has_cloth) {
    validate_vector(name, gravity);
    if (!has_cloth || gravity == Vec<D>{}) return;
    refuse(name, "can't be used with cloth, which is for a table seen from above");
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
        refuse("surface_velocity",
               "can't be set on a sensor, a zone or a pocket, which stop nothing");
    if (const Form form = form_of(obstacle);
        obstacle.zone && (form == Form::lines || form == Form::shell || form == Form::hole))
        refuse("zone",
               "needs a shape with an inside: a peg, a polygon, a block, a plane or a bowl");
    if (obstacle.capture_speed && obstacle.type != ObstacleType::pocket)
        refuse("capture_speed", "needs a pocket");
    if (is_mounted(obstacle)) validate_mount(obstacle);
    const Space<D> space(box);
    if (obstacle.hinge && space.has_period) {
        ObstacleDef<D> turning = obstacle;
        turning.angular_velocity = {1, 1, 1};
        with_shape(obstacle.type, [&](auto shape) { shape.validate(turning, space); });
    }
    with_shape(obstacle.type, [&](auto shape) { shape.validate(obstacle, space); });
}

template <int D> void validate(const WorldDef<D>& world) {
    if (world.cloth) validate_cloth(world);
    validate_ranges(world);
    if (world.box) validate_box(*world.box);
    validate_materials(world.materials);
    validate_gravity("gravity", world.gravity, world.cloth.has_value());
    for (std::size_t i = 0; world.cloth && i < world.timeline.size(); ++i)
        validate_gravity(item_name("timeline", i) + ".gravity", world.timeline[i].gravity, true);
    for (std::size_t i = 0; i < world.obstacles.size(); ++i) {
        try {
            validate(world.obstacles[i], world.box);
            if (world.cloth) validate_on_cloth(world.obstacles[i]);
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

template <int D> void validate_on_cloth(const ObstacleDef<D>& obstacle) {
    refuse_on_cloth({{"zone", obstacle.zone.has_value()}});
}

template <int D> void validate_on_cloth(const BallDef<D>& ball) {
    refuse_on_cloth({{"drag", ball.drag > 0},
                     {"quadratic_drag", ball.quadratic_drag > 0},
                     {"angular_drag", ball.angular_drag > 0},
                     {"deceleration", ball.deceleration > 0},
                     {"force", ball.force != Vec<D>{}},
                     {"torque", ball.torque != Vec3{}}});
}

template <int D> void validate(const Steering<D>& steering) { validate_ranges(steering); }

template <int D> void validate(const JointDef<D>& joint, const std::optional<Box<D>>& box) {
    validate_ranges(joint);
    if (joint.anchor && joint.b != BallId{})
        refuse("anchor", "can't be set together with b: a joint has two ends");
    if (!joint.anchor && joint.b == BallId{})
        refuse("b", "or anchor must be set: a joint has two ends");
    if (joint.a == joint.b) refuse("b", "must be another ball than a");
    const std::string_view type = name_of(joint.type);
    const bool is_spring = joint.type == JointType::spring;
    if (!is_spring && joint.stiffness > 0) refuse("stiffness", "needs a spring, not a ", type);
    if (!is_spring && joint.damping > 0) refuse("damping", "needs a spring, not a ", type);
    if (joint.type != JointType::rope && joint.restitution > 0)
        refuse("restitution", "needs a rope, not a ", type);
    if (!joint.length) return;
    if (!is_spring) validate_positive("length", *joint.length);
    for (int axis = 0; box && axis < D; ++axis) {
        const double period = box->max[axis] - box->min[axis];
        if (!box->periodic[axis] || 2 * *joint.length < period) continue;
        refuse("length", *joint.length, " must be below half of the box, which repeats every ",
               period, " along ", "xyz"[axis]);
    }
}

template void validate_on_cloth(const ObstacleDef<2>&);
template void validate_on_cloth(const ObstacleDef<3>&);
template void validate_on_cloth(const BallDef<2>&);
template void validate_on_cloth(const BallDef<3>&);
template void validate(const Steering<2>&);
template void validate(const Steering<3>&);
template void validate(const JointDef<2>&, const std::optional<Box<2>>&);
template void validate(const JointDef<3>&, const std::optional<Box<3>>&);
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
