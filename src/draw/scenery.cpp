#include "draw/scenery.hpp"

#include "draw/driving.hpp"
#include "draw/forces.hpp"

#include <numbers>

namespace carom::draw {
namespace {

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
double round_step(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (decade * factor >= least) return decade * factor;
    }
    return 10 * decade;
}

bool has_pin(const ObstacleDef3& shape) {
    if (has_facets(shape)) return false;
    if (shape.hinge) return true;
    if (shape.slider) return false;
    if (has_outline(shape)) return shape.pivot || is_turning(shape);
    return form_of(shape) != Form::half_space && pivot_of(shape) != shape.position;
}

Path arc_of(const ObstacleDef3& shape, double from, double span, const Projection& view) {
    // Enough sides to stay within a tenth of a pixel.
    const double sides =
        std::ceil(std::clamp(1.2 * span * std::sqrt(shape.radius * view.scale()), 4.0, 2000.0));
    Path points;
    for (int side = 0; side <= sides; ++side) {
        const double angle = from + span * side / sides;
        points.push_back(shape.position + Vec3{std::cos(angle), std::sin(angle), 0} * shape.radius);
    }
    return points;
}

} // namespace

Path path_of(const ObstacleDef3& shape, const Projection& view) {
    if (shape.type == ObstacleType::arc) {
        const double span = shape.angles.y - shape.angles.x;
        return arc_of(shape, shape.angles.x, span > 0 ? span : span + 2 * std::numbers::pi, view);
    }
    if (!has_outline(shape)) return {};
    const detail::Outline<3> outline = outline_of(shape);
    return outline.closed ? looped(outline.points) : outline.points;
}

Path surface_of(const ObstacleDef3& shape, const Projection& view) {
    if (!has_outline(shape)) return arc_of(shape, 0, 2 * std::numbers::pi, view);
    Path path = path_of(shape, view);
    if (form_of(shape) == Form::lines) return path;
    if (area_of(path) < 0) std::reverse(path.begin(), path.end());
    return looped(offset_polygon(std::move(path), shape.radius));
}

void draw_grid(Pen& pen, const Bounds& rectangle, Rgba color) {
    constexpr double least_spacing = 36;
    constexpr int most_lines = 200;
    const Projection& view = pen.view();
    const double step = round_step(std::max(least_spacing * view.viewport().unit / view.scale(),
                                            rectangle.diagonal() / most_lines));
    for (int axis = 0; axis < 3; ++axis) {
        const double first = std::floor(rectangle.min[axis] / step) + 1;
        for (int line = 0; line < most_lines; ++line) {
            Bounds ends = rectangle;
            ends.min[axis] = ends.max[axis] = (first + line) * step;
            if (!(ends.min[axis] < rectangle.max[axis])) break;
            pen.line(ends.min, ends.max, {color, 1});
        }
    }
}

void draw_chain(Pen& pen, const ObstacleDef3& chain, Rgba color) {
    constexpr double thinnest = 2;
    const Projection& view = pen.view();
    const Path path = path_of(chain, view);
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Vec3 from = path[i - 1];
        const Vec3 to = path[i];
        const double width = 2 * thickness_of(chain) * view.of(between(from, to, 0.5)).scale;
        pen.line(from, to, {color, std::max(width / view.viewport().unit, thinnest)});
    }
}

void draw_arm(Pen& pen, const Obstacle& obstacle) {
    const ObstacleDef3& shape = obstacle.shape;
    if (!has_pin(shape)) return;
    const Vec3 pivot = pivot_of(shape);
    if (form_of(shape) == Form::area && clearance(shape, pivot) < 0) return;
    Vec3 end = has_outline(shape) ? outline_of(shape).points[0] : shape.position;
    for (const auto& [from, to] : segments_of(shape)) {
        const Vec3 nearest = nearest_on_segment(pivot, from, to);
        if (length(nearest - pivot) < length(end - pivot)) end = nearest;
    }
    pen.line(pivot, end, {color::wall, 3});
}

void draw_pin(Pen& pen, const Obstacle& obstacle) {
    const Projected pin = pen.view().of(pivot_of(obstacle.shape));
    if (!has_pin(obstacle.shape) || pin.scale == 0) return;
    const double unit = pen.view().viewport().unit;
    pen.disc(pin.pixel, 3.5 * unit, color_of(obstacle));
    pen.disc(pin.pixel, 2 * unit, color::solid);
}

Rgba wall_color(const State& state) {
    return state.wall_warmth ? warmth_color(*state.wall_warmth) : color::wall;
}

Rgba color_of(const Obstacle& obstacle) {
    const ObstacleDef3& shape = obstacle.shape;
    if (shape.zone) return mixed(color_of(*shape.zone), color::ink, 0.6 * obstacle.glow);
    if (shape.sensor) return mixed(color::sensor, color::ink, 0.6 * obstacle.glow);
    if (shape.kick > 0) return mixed(color::bumper, color::ink, 0.8 * obstacle.glow);
    if (shape.temperature) return warmth_color(obstacle.warmth);
    if (is_machine(shape)) return color::machine;
    return shape.one_way ? color::passage : color::obstacle;
}

} // namespace carom::draw
