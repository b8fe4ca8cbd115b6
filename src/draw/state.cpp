#include "draw/state.hpp"

#include "draw/paths.hpp"
#include "draw/reach.hpp"
#include "draw/solids.hpp"
#include "draw/table.hpp"
#include "shapes/overlap.hpp"

#include <numbers>

namespace carom::draw {
namespace {

void enclose(std::optional<Bounds>& bounds, Vec3 centre, double radius) {
    if (!bounds) bounds = Bounds{centre, centre};
    for (int axis = 0; axis < 3; ++axis) {
        bounds->min[axis] = std::min(bounds->min[axis], centre[axis] - radius);
        bounds->max[axis] = std::max(bounds->max[axis], centre[axis] + radius);
    }
}

/// Some of the turns that it may yet make about its pivot.
std::vector<Quaternion> turns_ahead(const ObstacleDef3& shape) {
    constexpr int steps = 64;
    constexpr double whole = 2 * std::numbers::pi;
    Vec3 axis = shape.angular_velocity;
    Vec2 angles{0, whole};
    if (const std::optional<HingeDef>& hinge = shape.hinge) {
        axis = axis_of(*hinge);
        if (hinge->limits) angles = *hinge->limits - Vec2{hinge->angle, hinge->angle};
    } else if (is_turning(shape)) {
        angles.y = length(axis) * shape.duration.value_or(detail::never);
    } else {
        return {};
    }
    std::vector<Quaternion> turns;
    for (int step = 0; step <= steps; ++step) {
        turns.emplace_back(axis, angles.x + std::min(angles.y - angles.x, whole) * step / steps);
    }
    return turns;
}

/// To the two ends of an oscillation, or of a slider's travel.
std::vector<Vec3> shifts_ahead(const Obstacle& obstacle) {
    const ObstacleDef3& shape = obstacle.shape;
    if (const std::optional<Oscillation<3>>& shaking = shape.oscillation)
        return {shaking->amplitude - obstacle.displacement,
                -shaking->amplitude - obstacle.displacement};
    const std::optional<SliderDef<3>>& slider = shape.slider;
    if (!slider || !slider->limits) return {};
    const Vec3 axis = unit(slider->axis);
    return {axis * (slider->limits->x - slider->offset),
            axis * (slider->limits->y - slider->offset)};
}

void for_each_part_of(const Obstacle& obstacle, const std::function<void(Vec3, double)>& visit) {
    constexpr std::size_t most_turned = 2000;
    const ObstacleDef3& shape = obstacle.shape;
    const std::vector<Quaternion> turns = turns_ahead(shape);
    const std::vector<Vec3> shifts = shifts_ahead(obstacle);
    const Vec3 pivot = pivot_of(shape);
    const auto visit_all = [&](const auto& parts, const auto& centre_of, double radius) {
        const std::size_t stride = parts.size() / most_turned + 1;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Vec3 centre = centre_of(parts[i]);
            visit(centre, radius);
            if (i % stride != 0) continue;
            for (const Quaternion& turn : turns) visit(pivot + turn * (centre - pivot), radius);
            for (const Vec3 shift : shifts) visit(centre + shift, radius);
        }
    };
    if (obstacle.facets) {
        const Placing placing(obstacle);
        visit_all(
            obstacle.facets->triangles,
            [&](const Facets::Corner& corner) { return placing.of(corner.position); }, 0);
    } else {
        visit_all(has_outline(shape) ? outline_of(shape).points : Path{shape.position},
                  std::identity{}, thickness_of(shape));
    }
}

std::optional<Bounds> bounds_of_contents(const State& state) {
    std::optional<Bounds> bounds;
    for_each_part(state, [&](Vec3 centre, double radius) { enclose(bounds, centre, radius); });
    // A plane has no end, so only its part nearest to the rest counts.
    for (const Obstacle& each : state.obstacles) {
        const ObstacleDef3& shape = each.shape;
        if (form_of(shape) != Form::half_space) continue;
        const Vec3 centre = bounds ? bounds->centre() : shape.position;
        enclose(bounds, centre - unit(shape.normal) * clearance(shape, centre), 0);
    }
    return bounds;
}

/// What heat, shear or shaking will give to balls that start at rest.
double driven_speed_squared(const State& state, double mass) {
    const double flow = state.box ? state.shear_rate * state.box->size().y / 4 : 0;
    double most = std::max(state.dimensions * state.hottest / mass, flow * flow);
    for (const Obstacle& obstacle : state.obstacles) {
        if (const std::optional<Oscillation<3>>& shaking = obstacle.shape.oscillation)
            most = std::max(most,
                            squared(shaking->amplitude * (2 * std::numbers::pi / shaking->period)));
    }
    return most;
}

/// Motion that crosses the scene in a blink, or takes many minutes, gets a power of ten.
double pace_for(double crossing_time) {
    constexpr double blink = 0.02;
    constexpr double tedium = 1000;
    constexpr double comfortable = 3;
    const bool watchable = crossing_time >= blink && crossing_time <= tedium;
    if (watchable || !std::isnormal(crossing_time)) return 1;
    return std::pow(10.0, std::round(std::log10(crossing_time / comfortable)));
}

} // namespace

const Ball* State::find(BallId id) const {
    const auto before = [](const Ball& ball, BallId other) { return ball.id.index < other.index; };
    const auto found = std::lower_bound(balls.begin(), balls.end(), id, before);
    return found != balls.end() && found->id == id ? &*found : nullptr;
}

void for_each_part(const State& state, const std::function<void(Vec3, double)>& visit) {
    for (const Ball& ball : state.balls) visit(ball.position, ball.radius);
    for (const Source& source : state.sources) {
        for (unsigned corner = 0; corner < 8; ++corner)
            visit(source.region.corner(corner), source.ball.radius);
    }
    for_each_swing(state, visit);
    for_each_orbit(state, visit);
    for (const Obstacle& obstacle : state.obstacles) {
        if (form_of(obstacle.shape) != Form::half_space) for_each_part_of(obstacle, visit);
    }
}

bool has_solids(const State& state) {
    return std::ranges::any_of(state.obstacles, [](const Obstacle& one) { return !!one.facets; });
}

Bounds extent_of(const State& state) {
    return state.box ? *state.box : bounds_of_contents(state).value_or(Bounds{});
}

Bounds bounds_of(const State& state) {
    if (const std::optional<Table> table = table_of(state)) return table->with_tray();
    Bounds bounds = extent_of(state);
    if (state.box) return bounds;
    const auto holds_balls = [](const Obstacle& one) {
        const Form form = form_of(one.shape);
        if (one.shape.zone) return false;
        return form == Form::hollow || (form == Form::lines && outline_of(one.shape).closed);
    };
    const bool enclosed = std::any_of(state.obstacles.begin(), state.obstacles.end(), holds_balls);
    const bool is_kept = has_solids(state) || !state.joints.empty() || !state.attractors.empty();
    const double share = enclosed ? 0.01 : is_kept ? 0.03 : 0.15;
    const double room = bounds.diagonal() > 0 ? share * bounds.diagonal() : 5;
    bounds.min -= Vec3{room, room, room};
    bounds.max += Vec3{room, room, room};
    if (state.dimensions == 2) bounds.min.z = bounds.max.z = 0;
    return bounds;
}

bool has_outline(const ObstacleDef3& obstacle) {
    const Form form = form_of(obstacle);
    return form == Form::lines || (form == Form::area && !has_facets(obstacle));
}

double thickness_of(const ObstacleDef3& obstacle) {
    return obstacle.type == ObstacleType::arc ? 0 : obstacle.radius;
}

bool is_turning(const ObstacleDef3& obstacle) {
    return obstacle.angular_velocity != Vec3{} && obstacle.duration != 0.0;
}

bool is_moving(const ObstacleDef3& obstacle) {
    return is_turning(obstacle) || obstacle.oscillation ||
           (obstacle.velocity != Vec3{} && obstacle.duration != 0.0);
}

Vec3 axis_of(const HingeDef& hinge) {
    return hinge.axis == Vec3{} ? Vec3{0, 0, 1} : unit(hinge.axis);
}

double clearance(const ObstacleDef3& obstacle, Vec3 point) {
    switch (form_of(obstacle)) {
    case Form::disc:
    case Form::hole:
        return length(point - obstacle.position) - obstacle.radius;
    case Form::hollow:
        return obstacle.radius - length(point - obstacle.position);
    case Form::half_space:
        return dot(point - obstacle.position, unit(obstacle.normal));
    case Form::lines:
    case Form::area:
    case Form::shell:
        break;
    }
    if (has_facets(obstacle)) return detail::distance_to(obstacle, point);
    double nearest = detail::never;
    for (const auto& [from, to] : segments_of(obstacle)) {
        nearest = std::min(nearest, length(point - nearest_on_segment(point, from, to)));
    }
    const bool inside =
        form_of(obstacle) == Form::area && encloses(outline_of(obstacle).points, point);
    return (inside ? -nearest : nearest) - thickness_of(obstacle);
}

Scales scales_of(const State& state) {
    const Bounds bounds = bounds_of(state);
    Scales scales{.radius = bounds.diagonal() / 40};
    double speed_squared = 0;
    if (const std::size_t count = state.balls.size() + state.sources.size(); count > 0) {
        std::vector<std::pair<double, double>> sizes;
        sizes.reserve(count);
        const auto note = [&](const Ball& ball) {
            sizes.emplace_back(ball.radius, ball.mass);
            speed_squared += squared(ball.velocity) / static_cast<double>(count);
        };
        for (const Ball& ball : state.balls) note(ball);
        for (const Source& source : state.sources) note(source.ball);
        const auto median = sizes.begin() + static_cast<std::ptrdiff_t>((sizes.size() - 1) / 2);
        std::nth_element(sizes.begin(), median, sizes.end());
        std::tie(scales.radius, scales.mass) = *median;
    }
    speed_squared = std::max(speed_squared, driven_speed_squared(state, scales.mass));
    speed_squared += std::abs(dot(state.gravity, bounds.size())) / 2;
    for (const Attractor<3>& attractor : state.attractors) {
        speed_squared += std::abs(attractor.strength) / bounds.diagonal();
    }
    scales.speed = speed_squared > 0 ? std::sqrt(speed_squared) : bounds.diagonal() / 4;
    scales.pace = pace_for(bounds.diagonal() / scales.speed);
    return scales;
}

} // namespace carom::draw
