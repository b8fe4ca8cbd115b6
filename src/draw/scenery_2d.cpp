#include "draw/scenery.hpp"

#include "draw/forces.hpp"
#include "draw/table.hpp"
#include "draw/wires.hpp"

namespace carom::draw {
namespace {

constexpr double wall_width = 3;

/// The part of the box, or of open space, that is on the screen.
Bounds visible_part(const State& state, const Projection& view) {
    const Vec3 a = view.point_at(view.viewport().corner);
    const Vec3 b = view.point_at(view.viewport().corner + view.viewport().size);
    Bounds seen{{a.x, std::min(a.y, b.y), 0}, {b.x, std::max(a.y, b.y), 0}};
    if (!state.box) return seen;
    for (int axis = 0; axis < 2; ++axis) {
        seen.min[axis] = std::clamp(seen.min[axis], state.box->min[axis], state.box->max[axis]);
        seen.max[axis] = std::clamp(seen.max[axis], state.box->min[axis], state.box->max[axis]);
    }
    return seen;
}

bool is_solid_plane(const ObstacleDef3& shape) {
    return form_of(shape) == Form::half_space && !is_see_through(shape);
}

/// Notches behind a plane, which show it sliding along itself.
void draw_notches(Pen& pen, const ObstacleDef3& plane, Vec3 from, Vec3 to) {
    const double step = 40 * pen.view().viewport().unit / pen.view().scale();
    const Vec3 along = unit(to - from);
    double offset = std::fmod(dot(plane.position - from, along), step);
    if (offset < 0) offset += step;
    for (int notch = 0; offset + notch * step < length(to - from); ++notch) {
        const Vec3 place = from + along * (offset + notch * step);
        pen.line(place, place - unit(plane.normal) * (step / 6), {color::machine, 2});
    }
}

/// Outlines the sides of `open` that lie in a plane.
void draw_plane(Pen& pen, const Obstacle& plane, const std::vector<Vec3>& open, double time) {
    const double pixel = 1 / pen.view().scale();
    for (std::size_t i = 0; i < open.size(); ++i) {
        const Vec3 next = open[(i + 1) % open.size()];
        if (clearance(plane.shape, open[i]) > pixel || clearance(plane.shape, next) > pixel) {
            continue;
        }
        if (is_see_through(plane.shape)) {
            pen.dashed_line(open[i], next, {color_of(plane), 1.5});
        } else {
            pen.line(open[i], next, {color_of(plane), 2});
            if (is_moving(plane.shape)) draw_notches(pen, plane.shape, open[i], next);
            draw_belt(pen, {open[i], next}, plane.shape.surface_velocity, time);
        }
    }
}

/// Fills what is behind the planes, and outlines the space that they leave open.
void draw_planes(Pen& pen, const std::vector<Obstacle>& obstacles, const Bounds& seen,
                 double time) {
    std::vector<Vec3> open = seen.outline();
    for (const Obstacle& each : obstacles) {
        const ObstacleDef3& plane = each.shape;
        if (!is_solid_plane(plane)) continue;
        pen.fill(clipped(seen.outline(), plane.position, -plane.normal), color::solid);
        open = clipped(open, plane.position, plane.normal);
    }
    for (const Obstacle& plane : obstacles) {
        if (form_of(plane.shape) != Form::half_space) continue;
        draw_plane(pen, plane,
                   is_see_through(plane.shape)
                       ? clipped(open, plane.shape.position, plane.shape.normal)
                       : open,
                   time);
    }
}

/// Covers what reaches out of the box, such as a ball that is half way through a periodic side.
void hide_outside(Pen& pen, const Bounds& box) {
    const Viewport& viewport = pen.view().viewport();
    const Vec3 middle = pen.view().point_at(viewport.centre());
    const std::vector<Vec3> screen =
        Bounds{middle, middle}.grown(length(viewport.size) / pen.view().scale()).outline();
    for (int axis = 0; axis < 2; ++axis) {
        pen.fill(clipped(screen, box.min, along_axis(axis, -1)), color::backdrop);
        pen.fill(clipped(screen, box.max, along_axis(axis, 1)), color::backdrop);
    }
}

/// Walls stand outside the box, so that a ball is seen to touch them. A periodic side is dashed.
void draw_walls(Pen& pen, const Bounds& box, const std::array<bool, 3>& periodic, Rgba paint) {
    const double half_wall = wall_width * pen.view().viewport().unit / 2 / pen.view().scale();
    const std::vector<Vec3> corners = box.grown(half_wall).outline();
    for (std::size_t side = 0; side < 4; ++side) {
        if (periodic[1 - side % 2]) {
            pen.dashed_line(corners[side], corners[(side + 1) % 4], {color::wall, 1.5});
        } else {
            pen.line(corners[side], corners[(side + 1) % 4], {paint, wall_width});
        }
    }
}

} // namespace

void draw_scenery_2d(const State& state, Pen& behind, Pen& in_front) {
    if (const std::optional<Table> table = table_of(state)) {
        draw_table(behind, *table, state);
        std::vector<Obstacle> others;
        std::copy_if(state.obstacles.begin(), state.obstacles.end(), std::back_inserter(others),
                     [&](const Obstacle& one) { return !table->includes(one.shape); });
        draw_planes(behind, others, table->bed, state.time);
        for (const Obstacle& obstacle : others) draw_obstacle_2d(behind, obstacle, state);
        draw_wires(behind, state);
        return;
    }
    const Bounds seen = visible_part(state, behind.view());
    behind.fill(seen.outline(), state.has_cloth ? color::cloth : color::floor);
    if (!state.has_cloth) draw_grid(behind, seen, color::grid);
    draw_forces(behind, state, seen);
    draw_planes(behind, state.obstacles, seen, state.time);
    for (const Obstacle& obstacle : state.obstacles) draw_obstacle_2d(behind, obstacle, state);
    draw_wires(behind, state);
    if (!state.box) return;
    hide_outside(in_front, *state.box);
    draw_walls(in_front, *state.box, state.periodic, wall_color(state));
}

} // namespace carom::draw
