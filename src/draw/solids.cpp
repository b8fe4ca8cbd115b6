#include "draw/solids.hpp"

#include "draw/scenery.hpp"
#include "draw/screen_triangle.hpp"

#include <numbers>

namespace carom::draw {
namespace {

/// How much of a ball a shell hides. The rest shows, so that one can see into a funnel or a tube.
constexpr double shell_veil = 0.6;
constexpr double sensor_veil = 0.9;

/// The shortest turn that takes y to a direction.
Quaternion turn_of_y_to(Vec3 direction) {
    const Vec3 axis = cross({0, 1, 0}, direction);
    if (axis == Vec3{}) return {{1, 0, 0}, direction.y > 0 ? 0 : std::numbers::pi};
    return {axis, std::atan2(length(axis), direction.y)};
}

Quaternion turn_of_facets(const Obstacle& obstacle) {
    const Quaternion& turn = obstacle.turn;
    if (obstacle.shape.type != ObstacleType::lathe) return turn;
    const Vec3 first_axis = Quaternion{-turn.x, -turn.y, -turn.z, turn.w} * obstacle.shape.axis;
    // Round-off must not choose the axis of half a turn.
    const bool upright = length(Vec2{first_axis.x, first_axis.z}) < 1e-6 * std::abs(first_axis.y);
    return turn * turn_of_y_to(upright ? Vec3{0, first_axis.y, 0} : unit(first_axis));
}

Rgba paint_of(const Obstacle& obstacle) {
    if (is_see_through(obstacle.shape)) return faded(color_of(obstacle), sensor_veil);
    // Large faces are darker than thin lines, so that the balls stand out.
    if (form_of(obstacle.shape) != Form::shell) return mixed(color_of(obstacle), color::solid, 0.2);
    const Rgba paint = is_machine(obstacle.shape) ? mixed(color_of(obstacle), color::wood, 0.75)
                                                  : mixed(color_of(obstacle), color::solid, 0.35);
    return faded(paint, shell_veil);
}

} // namespace

Placing::Placing(const Obstacle& obstacle) {
    const Quaternion turn = turn_of_facets(obstacle);
    const double scale = obstacle.shape.type == ObstacleType::mesh ? obstacle.shape.scale : 1;
    origin = obstacle.shape.position + turn * obstacle.facets->centre * scale;
    for (int axis = 0; axis < 3; ++axis) {
        axes.at(axis) = turn * along_axis(axis, scale * obstacle.facets->radius);
    }
}

Solid solid_of(const Obstacle& obstacle, const Projection& view, double travel) {
    const Placing placing(obstacle);
    Solid solid{.facets = obstacle.facets,
                .origin = as_floats(view.in_view(placing.origin - view.target()) * view.scale()),
                .color = paint_of(obstacle),
                .see_through = is_see_through(obstacle.shape)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        solid.axes[axis] = as_floats(view.in_view(placing.axes[axis]) * view.scale());
    }
    if (const Vec3 velocity = obstacle.shape.surface_velocity; velocity != Vec3{}) {
        const Vec3 per_stripe = unit(velocity) / belt_spacing(view);
        const double phase = dot(view.target() - placing.origin - velocity * travel, per_stripe);
        solid.belt = as_floats(view.in_view(per_stripe) / view.scale());
        solid.belt_phase = static_cast<float>(phase - std::floor(phase));
    }
    return solid;
}

void draw_passage(Pen& pen, const Obstacle& obstacle) {
    constexpr std::size_t arrow_count = 7;
    const std::vector<Facets::Corner>& corners = obstacle.facets->triangles;
    const Placing placing(obstacle);
    const double reach = 22 * pen.view().viewport().unit / pen.view().scale();
    const std::size_t stride = 3 * (corners.size() / 3 / arrow_count + 1);
    for (std::size_t first = stride / 6 * 3; first < corners.size(); first += stride) {
        Vec3 middle;
        for (std::size_t i = 0; i < 3; ++i) middle += placing.of(corners[first + i].position) / 3;
        const Vec3 front = unit(placing.direction_of(corners[first].normal));
        pen.arrow(middle, middle + front * reach, {color::passage, 2});
    }
}

std::optional<Spot> spot_under(const Obstacle& obstacle, const Projection& view, Vec2 pixel) {
    const Solid solid = solid_of(obstacle, view, 0);
    const Lens lens = view.lens();
    const Placing placing(obstacle);
    const std::vector<Facets::Corner>& corners = obstacle.facets->triangles;
    std::optional<Spot> nearest;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const Vec3 weights = ScreenTriangle(solid, lens, &corners[first]).weights_at(pixel);
        if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) continue;
        Spot spot{.distance = 1 / (weights.x + weights.y + weights.z)};
        const double limit = nearest ? nearest->distance : detail::never;
        if (spot.distance < nearest_distance || spot.distance >= limit) continue;
        for (int i = 0; i < 3; ++i) {
            spot.point += placing.of(corners[first + i].position) * (weights[i] * spot.distance);
        }
        spot.normal = unit(placing.direction_of(corners[first].normal));
        if (!view.faces(spot.point, spot.normal)) spot.normal = -spot.normal;
        nearest = spot;
    }
    return nearest;
}

} // namespace carom::draw
