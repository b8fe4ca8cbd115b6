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

template <int D>
void refuse_under_shear(const std::optional<Box<D>>& box, const char* name, bool is_set) {
    if (is_set && box && box->shear_rate != 0)
        refuse(name, "can't be used in a box with a shear_rate");
}

/// For a ball that meets others as far away as `range` times its radius.
template <int D>
void validate_period(const BallDef<D>& ball, double range, const std::optional<Box<D>>& box,
                     const char* cause) {
    const double least = tolerance::least_period * range * ball.radius;
    for (int axis = 0; box && axis < D; ++axis) {
        const double period = box->max[axis] - box->min[axis];
        if (!box->periodic[axis] || least <= period) continue;
        refuse("radius", ball.radius, " is too large: with ", cause, " the box must be at least ",
               least, " long along ", "xyz"[axis], ", but is ", period);
    }
}

template <int D> void validate_oscillation(const ObstacleDef<D>& obstacle, const Space<D>& space) {
    const Shaking<D> shaking = Shaking<D>::of(obstacle.oscillation, 0);
    if (is_mounted(obstacle)) refuse("oscillation", "can't be set on a hinge or a slider");
    if (shaking.most_speed() > tolerance::largest_number)
        refuse("oscillation.period", "is so short that the speed would be beyond ",
               tolerance::largest_number);
    for (int axis = 0; axis < D; ++axis) {
        if (!space.wraps(axis) || std::abs(shaking.amplitude[axis]) <= space.period[axis]) continue;
        refuse("oscillation.amplitude", "must not exceed the box, which repeats every ",
               space.period[axis], " along ", "xyz"[axis]);
    }
}

template <int D> void validate_source(const Source<D>& source, const WorldDef<D>& world) {
    for (int axis = 0; axis < D; ++axis) {
        if (source.min[axis] <= source.max[axis]) continue;
        refuse("max", "must not be below min, but along ", "xyz"[axis], " the region goes from ",
               source.min[axis], " to ", source.max[axis]);
    }
    try {
        if (source.ball.pocketed) refuse("pocketed", "can't be set on a ball that is poured");
        validate(source.ball, rules_of(world));
    } catch (const Error& error) {
        throw within("ball.", error);
    }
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
    if (box.shear_rate != 0 && !(box.periodic[0] && box.periodic[1]))
        refuse("box.shear_rate", "needs a box that is periodic along x and y");
    if (std::abs(Space<D>(box).slide) > tolerance::largest_number)
        refuse("box.shear_rate", "is so high that the speed would be beyond ",
               tolerance::largest_number);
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

template <int D> void validate(const ObstacleDef<D>& obstacle, const WorldRules<D>& rules) {
    const std::optional<Box<D>>& box = rules.box;
    validate_ranges(obstacle);
    if (rules.has_cloth) refuse_on_cloth({{"zone", obstacle.zone.has_value()}});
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
    if (obstacle.removes && obstacle.type != ObstacleType::pocket)
        refuse("removes", "needs a pocket");
    if (obstacle.temperature) {
        if (!is_solid(obstacle)) refuse("temperature", "needs an obstacle that stops balls");
        if (obstacle.kick > 0 || is_mounted(obstacle))
            refuse("temperature", "can't be set together with kick, hinge or slider");
    }
    if (box && box->shear_rate != 0)
        refuse("type", name_of(obstacle.type),
               " can't be used: a box with a shear_rate takes no obstacles");
    if (is_mounted(obstacle)) validate_mount(obstacle);
    const Space<D> space(box);
    if (obstacle.oscillation) validate_oscillation(obstacle, space);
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
    refuse_under_shear(world.box, "cloth", world.cloth.has_value());
    refuse_under_shear(world.box, "attractors", !world.attractors.empty());
    if (world.well && world.well->range < 1 + tolerance::least_well)
        refuse("well.range", "must be above 1 by at least ", tolerance::least_well, ", but is ",
               world.well->range);
    for (std::size_t i = 0; i < world.sources.size(); ++i) {
        try {
            validate_source(world.sources[i], world);
        } catch (const Error& error) {
            throw within(item_name("sources", i) + ".", error);
        }
    }
    validate_gravity("gravity", world.gravity, world.cloth.has_value());
    for (std::size_t i = 0; world.cloth && i < world.timeline.size(); ++i)
        validate_gravity(item_name("timeline", i) + ".gravity", world.timeline[i].gravity, true);
    for (std::size_t i = 0; i < world.obstacles.size(); ++i) {
        try {
            validate(world.obstacles[i], rules_of(world));
        } catch (const Error& error) {
            throw within(item_name("obstacles", i) + ".", error);
        }
    }
}

template <int D> void validate(const BallDef<D>& ball, const WorldRules<D>& rules) {
    const std::optional<Box<D>>& box = rules.box;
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
    refuse_under_shear(box, "growth", ball.growth != 0);
    if (box && box->shear_rate != 0) validate_period(ball, 1, box, "a shear_rate");
    if (rules.well) {
        if (ball.growth != 0) refuse("growth", "can't be used with a well");
        validate_period(ball, rules.well->range, box, "this well");
    }
    if (!rules.has_cloth) return;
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
    if (box && box->shear_rate != 0)
        refuse("type", name_of(joint.type),
               " can't be used: a box with a shear_rate takes no joints");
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

template void validate(const Steering<2>&);
template void validate(const Steering<3>&);
template void validate(const JointDef<2>&, const std::optional<Box<2>>&);
template void validate(const JointDef<3>&, const std::optional<Box<3>>&);
template void validate_gravity(std::string_view, Vec2, bool);
template void validate_gravity(std::string_view, Vec3, bool);
template void validate(const Motion<2>&);
template void validate(const Motion<3>&);
template void validate(const ObstacleDef<2>&, const WorldRules<2>&);
template void validate(const ObstacleDef<3>&, const WorldRules<3>&);
template void validate(const WorldDef<2>&);
template void validate(const WorldDef<3>&);
template void validate(const BallDef<2>&, const WorldRules<2>&);
template void validate(const BallDef<3>&, const WorldRules<3>&);

} // namespace carom::detail
