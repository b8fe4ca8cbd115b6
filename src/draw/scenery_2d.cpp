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

/// Fills what is behind the planes, and outlines the space that they leave open.
void draw_planes(Pen& pen, const State& state, const Bounds& seen) {
    std::vector<Vec3> open = outline_of(seen);
    for (const auto& [id, plane] : state.obstacles) {
        if (plane.type != ObstacleType::plane) continue;
        pen.fill(clipped(outline_of(seen), plane.position, -plane.normal), color::solid);
        open = clipped(open, plane.position, plane.normal);
    }
    const double pixel = 1 / pen.view().scale();
    for (const auto& [id, plane] : state.obstacles) {
        for (std::size_t i = 0; plane.type == ObstacleType::plane && i < open.size(); ++i) {
            const Vec3 next = open[(i + 1) % open.size()];
            if (clearance(plane, open[i]) < pixel && clearance(plane, next) < pixel) {
                pen.line(open[i], next, {color::obstacle, 2});
            }
        }
    }
}

void draw_bowl(Pen& pen, const ObstacleDef3& bowl) {
    const Projected centre = pen.view().of(bowl.position);
    const double half_wall = wall_width * pen.view().viewport().unit / 2;
    pen.ring(centre.pixel, bowl.radius * centre.scale + half_wall, {color::obstacle, wall_width});
}

/// Flat, so that it is not taken for a ball.
void draw_peg(Pen& pen, const ObstacleDef3& peg) {
    const Projected centre = pen.view().of(peg.position);
    const double unit = pen.view().viewport().unit;
    const double radius = std::max(peg.radius * centre.scale, unit);
    pen.disc(centre.pixel, radius, color::obstacle);
    if (radius > 6 * unit) pen.disc(centre.pixel, radius - wall_width * unit, color::solid);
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
    draw_planes(behind, state, seen);
    for (const auto& [id, shape] : state.obstacles) {
        if (shape.type == ObstacleType::peg) draw_peg(behind, shape);
        if (shape.type == ObstacleType::bowl) draw_bowl(behind, shape);
        if (shape.type == ObstacleType::chain) draw_chain(behind, shape, color::obstacle);
    }
    if (!state.box) return;
    hide_outside(in_front, *state.box);
    draw_walls(in_front, *state.box, state.periodic);
}

} // namespace carom::draw
