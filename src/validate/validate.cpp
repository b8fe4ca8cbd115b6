#include "validate/validate.hpp"

#include "core/six_digits.hpp"
#include "core/tolerances.hpp"
#include "geometry/space.hpp"
#include "models/materials.hpp"

#include <carom/world.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <set>
#include <string>

namespace carom::detail {
namespace {

// Without streams, whose locales would be a tenth of the engine in WebAssembly.
void spell(std::string& message, std::string_view text) { message += text; }
void spell(std::string& message, char letter) { message += letter; }
void spell(std::string& message, std::integral auto count) { message += std::to_string(count); }
void spell(std::string& message, double number) { message += in_six_digits(number); }

template <class... Parts> [[noreturn]] void refuse(const Parts&... parts) {
    std::string message;
    (spell(message, parts), ...);
    throw Error(message);
}

void validate_positive(std::string_view name, double value, double largest) {
    if (!(value > 0) || !std::isfinite(value)) {
        refuse(name, " must be positive and finite, but is ", value);
    }
    if (value < 1 / largest || value > largest) {
        refuse(name, " must lie between ", 1 / largest, " and ", largest, ", but is ", value);
    }
}

void validate_material(const std::string& prefix, const auto& thing) {
    if (thing.restitution) validate_restitution(prefix + "restitution", *thing.restitution);
    if (thing.friction) validate_not_negative(prefix + "friction", *thing.friction);
}

template <int D> void validate_chain(const ObstacleDef<D>& chain) {
    validate_not_negative("radius", chain.radius);
    if (chain.points.size() < 2) {
        refuse("points must number at least 2 in a chain, but number ", chain.points.size());
    }
    for (const Vec<D>& point : chain.points) validate_vector("points", point);
}

/// A search visits each image of an obstacle, so it may span only so many.
template <int D> void validate_in_periods(const ObstacleDef<D>& obstacle, const Space<D>& space) {
    if (!space.has_period) return;
    constexpr double most_periods = 16;
    const bool turns = felt_spin<D>(obstacle.angular_velocity) != Vec3{};
    const auto limit = [&](const char* name, double periods, const char* of_what) {
        if (periods > most_periods)
            refuse(name, " must lie within ", most_periods, " lengths of the periodic box",
                   of_what);
    };
    const auto periods_in = [&](Vec<D> span) {
        return turns ? length(span) / space.narrowest() : length(scale(span, space.inverse_period));
    };
    const bool chain = obstacle.type == ObstacleType::chain;
    const char* own_name = chain ? "points" : "position";
    const Vec<D> own = chain ? obstacle.points[0] : obstacle.position;
    const Vec<D> pivot = obstacle.pivot.value_or(own);
    limit("radius", obstacle.radius / space.narrowest(), "");
    limit(obstacle.pivot ? "pivot" : own_name,
          length(scale(pivot - space.min, space.inverse_period)), " of it");
    limit(own_name, periods_in(own - pivot), " of the pivot");
    for (std::size_t i = 0; chain && i < obstacle.points.size(); ++i)
        limit("points", periods_in(obstacle.points[i] - own), " of each other");
}

template <int D> void validate_plane(const ObstacleDef<D>& plane, const Space<D>& space) {
    validate_vector("normal", plane.normal);
    if (plane.normal == Vec<D>{}) refuse("normal must not be zero");
    if (space.has_period && turning(plane.angular_velocity, plane.normal) != Vec<D>{}) {
        refuse("angular_velocity can't tilt a plane in a periodic box");
    }
    for (int axis = 0; axis < D; ++axis) {
        if (!space.wraps(axis) || plane.normal[axis] == 0) continue;
        refuse("normal must be 0 along ", "xyz"[axis], ", where the box is periodic");
    }
}

void validate_materials(const std::vector<MaterialPair>& pairs) {
    std::set<std::uint64_t> seen;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const std::string name = "materials[" + std::to_string(i) + "]";
        validate_material(name + ".", pairs[i]);
        if (seen.insert(MaterialTable::key(pairs[i])).second) continue;
        refuse(name, " gives the pair of ", pairs[i].a, " and ", pairs[i].b, " a second time");
    }
}

void validate_cloth(const ClothDef& cloth) {
    validate_not_negative("cloth.sliding", cloth.sliding);
    validate_not_negative("cloth.rolling", cloth.rolling);
    validate_not_negative("cloth.spinning", cloth.spinning);
    validate_positive("cloth.gravity", cloth.gravity, tolerance::largest_number);
    if (!(cloth.cushion_height >= 1 && cloth.cushion_height < 2)) {
        refuse("cloth.cushion_height must be at least 1 and below 2 radii, but is ",
               cloth.cushion_height);
    }
}

template <int D> void validate_box(const Box<D>& box) {
    validate_vector("box.min", box.min);
    validate_vector("box.max", box.max);
    for (int axis = 0; axis < D; ++axis) {
        if (box.min[axis] < box.max[axis]) continue;
        refuse("box.max must be above box.min, but along ", "xyz"[axis], " the box goes from ",
               box.min[axis], " to ", box.max[axis]);
    }
    validate_material("box.", box);
}

} // namespace

template <int D> void validate_vector(std::string_view name, Vec<D> vector) {
    for (int axis = 0; axis < D; ++axis) validate_number(name, vector[axis]);
}

void validate_number(std::string_view name, double value) {
    if (!std::isfinite(value)) refuse(name, " must be finite, but has the value ", value);
    if (std::abs(value) > tolerance::largest_number) {
        refuse(name, " must stay within ", tolerance::largest_number, ", but has the value ",
               value);
    }
}

void validate_restitution(std::string_view name, double value) {
    if (!(value >= 0 && value <= 1)) refuse(name, " must lie between 0 and 1, but is ", value);
}

void validate_not_negative(std::string_view name, double value) {
    validate_number(name, value);
    if (value < 0) refuse(name, " must not be negative, but is ", value);
}

void validate_ball_count(std::size_t count) {
    if (count <= max_balls) return;
    throw Error("a world holds at most " + std::to_string(max_balls) + " balls, not " +
                std::to_string(count));
}

void validate(const RestDef& rest) {
    if (rest.tick) validate_positive("rest.tick", *rest.tick, tolerance::largest_rest);
    if (rest.speed) validate_positive("rest.speed", *rest.speed, tolerance::largest_rest);
}

template <int D> void validate_gravity(std::string_view name, Vec<D> gravity, bool is_table) {
    validate_vector(name, gravity);
    if (is_table && gravity != Vec<D>{}) {
        refuse(name,
               " can't be used with deceleration or cloth, which are for a table seen from above");
    }
}

template <int D> void validate(const Motion<D>& motion) {
    validate_vector("velocity", motion.velocity);
    validate_vector("angular_velocity", motion.angular_velocity);
    if (motion.pivot) validate_vector("pivot", *motion.pivot);
    if (motion.duration) validate_not_negative("duration", *motion.duration);
}

template <int D> void validate(const ObstacleDef<D>& obstacle, const std::optional<Box<D>>& box) {
    const Space<D> space(box);
    validate_material("", obstacle);
    validate_vector("position", obstacle.position);
    validate(
        Motion<D>{obstacle.velocity, obstacle.angular_velocity, obstacle.pivot, obstacle.duration});
    validate_not_negative("kick", obstacle.kick);
    if (obstacle.sensor && obstacle.type == ObstacleType::pocket)
        refuse("sensor can't be set on a pocket");
    switch (obstacle.type) {
    case ObstacleType::chain:
        validate_chain(obstacle);
        return validate_in_periods(obstacle, space);
    case ObstacleType::plane:
        return validate_plane(obstacle, space);
    case ObstacleType::bowl:
        if (space.has_period) refuse("type can't be bowl in a periodic box, which it would fill");
        [[fallthrough]];
    case ObstacleType::peg:
    case ObstacleType::pocket:
        validate_positive("radius", obstacle.radius, tolerance::largest_number);
        return validate_in_periods(obstacle, space);
    }
    refuse("type must be peg, plane, chain, bowl or pocket");
}

template <int D> void validate(const WorldDef<D>& world) {
    if (world.box) validate_box(*world.box);
    validate_not_negative("deceleration", world.deceleration);
    if (world.cloth) {
        if (D != 2) refuse("cloth needs a world of 2 dimensions");
        if (world.deceleration > 0)
            refuse("deceleration can't be used with cloth, which slows the balls itself");
        validate_cloth(*world.cloth);
    }
    validate_materials(world.materials);
    const bool is_table = world.deceleration > 0 || world.cloth;
    validate_gravity("gravity", world.gravity, is_table);
    for (std::size_t i = 0; i < world.timeline.size(); ++i) {
        const std::string name = "timeline[" + std::to_string(i) + "].";
        validate_number(name + "time", world.timeline[i].time);
        validate_gravity(name + "gravity", world.timeline[i].gravity, is_table);
    }
    validate_number("time", world.time);
    validate_restitution("restitution", world.restitution);
    validate_not_negative("friction", world.friction);
    validate_not_negative("rolling_resistance", world.rolling_resistance);
    validate(world.rest);
    for (std::size_t i = 0; i < world.obstacles.size(); ++i) {
        try {
            validate(world.obstacles[i], world.box);
        } catch (const Error& error) {
            refuse("obstacles[", i, "].", error.what());
        }
    }
}

template <int D> void validate(const BallDef<D>& ball, const std::optional<Box<D>>& box) {
    validate_vector("position", ball.position);
    validate_vector("velocity", ball.velocity);
    validate_positive("radius", ball.radius, tolerance::largest_number);
    validate_positive("mass", ball.mass, tolerance::largest_mass);
    if (ball.restitution || ball.friction) validate_material("", ball);
    validate_vector("angular_velocity", ball.angular_velocity);
    constexpr double least_inertia = 1e-6;
    if (!(ball.inertia >= least_inertia && ball.inertia <= 1 / least_inertia)) {
        refuse("inertia must lie between ", least_inertia, " and ", 1 / least_inertia, ", but is ",
               ball.inertia);
    }
    if (ball.asleep && ball.velocity != Vec<D>{}) refuse("asleep needs a velocity of zero");
    if (ball.pocketed && ball.velocity != Vec<D>{})
        refuse("velocity must be zero for a ball that is pocketed");
    validate_number("gravity_scale", ball.gravity_scale);
    validate_number("growth", ball.growth);
    if (ball.final_radius)
        validate_positive("final_radius", *ball.final_radius, tolerance::largest_number);
    if (ball.growth < 0 && !ball.final_radius) refuse("growth below zero needs a final_radius");
    for (int axis = 0; box && axis < D; ++axis) {
        const double period = box->max[axis] - box->min[axis];
        if (!box->periodic[axis] || 2 * ball.radius <= period) continue;
        refuse("radius ", ball.radius, " makes the ball overlap itself: the box repeats every ",
               period, " along ", "xyz"[axis]);
    }
}

template void validate_gravity(std::string_view, Vec2, bool);
template void validate_gravity(std::string_view, Vec3, bool);
template void validate_vector(std::string_view, Vec2);
template void validate_vector(std::string_view, Vec3);
template void validate(const Motion<2>&);
template void validate(const Motion<3>&);
template void validate(const ObstacleDef<2>&, const std::optional<Box<2>>&);
template void validate(const ObstacleDef<3>&, const std::optional<Box<3>>&);
template void validate(const WorldDef<2>&);
template void validate(const WorldDef<3>&);
template void validate(const BallDef<2>&, const std::optional<Box<2>>&);
template void validate(const BallDef<3>&, const std::optional<Box<3>>&);

} // namespace carom::detail
