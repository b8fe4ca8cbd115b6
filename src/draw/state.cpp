#include "draw/state.hpp"

#include "draw/table.hpp"

namespace carom::draw {
namespace {

void enclose(std::optional<Bounds>& bounds, Vec3 centre, double radius) {
    if (!bounds) bounds = Bounds{centre, centre};
    for (int axis = 0; axis < 3; ++axis) {
        bounds->min[axis] = std::min(bounds->min[axis], centre[axis] - radius);
        bounds->max[axis] = std::max(bounds->max[axis], centre[axis] + radius);
    }
}

std::optional<Bounds> bounds_of_contents(const State& state) {
    std::optional<Bounds> bounds;
    for (const Ball& ball : state.balls) enclose(bounds, ball.position, ball.radius);
    for (const auto& [id, shape, glow] : state.obstacles) {
        const auto enclose_part = [&, &whole = shape](Vec3 centre) {
            enclose(bounds, centre, whole.radius);
            if (!is_turning(whole)) return;
            enclose(bounds, pivot_of(whole), length(centre - pivot_of(whole)) + whole.radius);
        };
        for (const Vec3 point : outline_of(shape).points) enclose_part(point);
        if (form_of(shape) != Form::lines && form_of(shape) != Form::half_space)
            enclose_part(shape.position);
    }
    // A plane has no end, so only its part nearest to the rest counts.
    for (const auto& [id, shape, glow] : state.obstacles) {
        if (form_of(shape) != Form::half_space) continue;
        const Vec3 centre = bounds ? bounds->centre() : shape.position;
        enclose(bounds, centre - unit(shape.normal) * clearance(shape, centre), 0);
    }
    return bounds;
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

Bounds extent_of(const State& state) {
    return state.box ? *state.box : bounds_of_contents(state).value_or(Bounds{});
}

Bounds bounds_of(const State& state) {
    if (const std::optional<Table> table = table_of(state)) return table->with_tray();
    Bounds bounds = extent_of(state);
    if (state.box) return bounds;
    const auto holds_balls = [](const Obstacle& one) {
        return form_of(one.shape) == Form::hollow || outline_of(one.shape).closed;
    };
    const bool enclosed = std::any_of(state.obstacles.begin(), state.obstacles.end(), holds_balls);
    const double share = enclosed ? 0.01 : 0.15;
    const double room = bounds.diagonal() > 0 ? share * bounds.diagonal() : 5;
    bounds.min -= Vec3{room, room, room};
    bounds.max += Vec3{room, room, room};
    if (state.dimensions == 2) bounds.min.z = bounds.max.z = 0;
    return bounds;
}

bool is_turning(const ObstacleDef3& obstacle) {
    return obstacle.angular_velocity != Vec3{} && obstacle.duration != 0.0;
}

bool is_moving(const ObstacleDef3& obstacle) {
    return is_turning(obstacle) || (obstacle.velocity != Vec3{} && obstacle.duration != 0.0);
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
        break;
    }
    double nearest = detail::never;
    for (const auto& [from, to] : segments_of(obstacle)) {
        nearest = std::min(nearest, length(point - nearest_on_segment(point, from, to)));
    }
    return nearest - obstacle.radius;
}

Scales scales_of(const State& state) {
    const Bounds bounds = bounds_of(state);
    Scales scales{.radius = bounds.diagonal() / 40};
    double speed_squared = 0;
    if (!state.balls.empty()) {
        std::vector<std::pair<double, double>> sizes;
        sizes.reserve(state.balls.size());
        for (const Ball& ball : state.balls) {
            sizes.emplace_back(ball.radius, ball.mass);
            speed_squared += squared(ball.velocity) / static_cast<double>(state.balls.size());
        }
        const auto median = sizes.begin() + static_cast<std::ptrdiff_t>((sizes.size() - 1) / 2);
        std::nth_element(sizes.begin(), median, sizes.end());
        std::tie(scales.radius, scales.mass) = *median;
    }
    speed_squared += std::abs(dot(state.gravity, bounds.size())) / 2;
    scales.speed = speed_squared > 0 ? std::sqrt(speed_squared) : bounds.diagonal() / 4;
    scales.pace = pace_for(bounds.diagonal() / scales.speed);
    return scales;
}

} // namespace carom::draw
