#include "draw/scenery.hpp"

namespace carom::draw {
namespace {

constexpr double wall_width = 3;

std::vector<Vec3> outline_of(const Bounds& bounds) {
    return {bounds.corner(0), bounds.corner(1), bounds.corner(3), bounds.corner(2)};
}

Bounds grown(Bounds bounds, double room) {
    return {bounds.min - Vec3{room, room, 0}, bounds.max + Vec3{room, room, 0}};
}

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

void draw_plane(Pen& pen, const ObstacleDef3& plane, const Bounds& seen) {
    const std::vector<Vec3> solid = clipped(outline_of(seen), plane.position, -plane.normal);
    pen.fill(solid, color::solid);
    const double pixel = 1 / pen.view().scale();
    for (std::size_t i = 0; i < solid.size(); ++i) {
        const Vec3 next = solid[(i + 1) % solid.size()];
        if (clearance(plane, solid[i]) > -pixel && clearance(plane, next) > -pixel) {
            pen.line(solid[i], next, {color::obstacle, 2});
        }
    }
}

void draw_bowl(Pen& pen, const ObstacleDef3& bowl) {
    const Projected centre = pen.view().of(bowl.position);
    const double half_wall = wall_width * pen.view().viewport().unit / 2;
    pen.ring(centre.pixel, bowl.radius * centre.scale + half_wall, {color::obstacle, wall_width});
}

/// Covers what reaches out of the box, such as a ball that is half way through a periodic side.
void hide_outside(Pen& pen, const Bounds& box) {
    const Viewport& viewport = pen.view().viewport();
    const std::vector<Vec3> screen = outline_of(
        grown({pen.view().point_at(viewport.centre()), pen.view().point_at(viewport.centre())},
              length(viewport.size) / pen.view().scale()));
    for (int axis = 0; axis < 2; ++axis) {
        pen.fill(clipped(screen, box.min, along_axis(axis, -1)), color::backdrop);
        pen.fill(clipped(screen, box.max, along_axis(axis, 1)), color::backdrop);
    }
}

/// Walls stand outside the box, so that a ball is seen to touch them. A periodic side is dashed.
void draw_walls(Pen& pen, const Bounds& box, const std::array<bool, 3>& periodic) {
    const double half_wall = wall_width * pen.view().viewport().unit / 2 / pen.view().scale();
    const std::vector<Vec3> corners = outline_of(grown(box, half_wall));
    for (std::size_t side = 0; side < 4; ++side) {
        if (periodic[1 - side % 2]) {
            pen.dashed_line(corners[side], corners[(side + 1) % 4], {color::wall, 1.5});
        } else {
            pen.line(corners[side], corners[(side + 1) % 4], {color::wall, wall_width});
        }
    }
}

} // namespace

void draw_scenery_2d(const State& state, Pen& behind, Pen& in_front) {
    const Bounds seen = visible_part(state, behind.view());
    behind.fill(outline_of(seen), color::floor);
    draw_grid(behind, seen, color::grid);
    for (const auto& [id, shape] : state.obstacles) {
        if (shape.type == ObstacleType::plane) draw_plane(behind, shape, seen);
    }
    for (const auto& [id, shape] : state.obstacles) {
        if (shape.type == ObstacleType::bowl) draw_bowl(behind, shape);
        if (shape.type == ObstacleType::chain) draw_chain(behind, shape, color::obstacle);
    }
    if (!state.box) return;
    hide_outside(in_front, *state.box);
    draw_walls(in_front, *state.box, state.periodic);
}

} // namespace carom::draw
