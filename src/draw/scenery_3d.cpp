#include "draw/scenery.hpp"

#include <numbers>

namespace carom::draw {
namespace {

struct Face {
    int axis = 0;
    bool upper = false;

    [[nodiscard]] Bounds in(Bounds box) const {
        box.min[axis] = box.max[axis] = upper ? box.max[axis] : box.min[axis];
        return box;
    }
    /// Only the far faces are drawn, so that the box is open towards the viewer.
    [[nodiscard]] bool is_far(const Bounds& box, const Projection& view) const {
        return view.faces(in(box).min, along_axis(axis, upper ? -1 : 1));
    }
};

void draw_face(Pen& pen, const Bounds& box, Face face) {
    const Bounds side = face.in(box);
    const unsigned across = 1U << static_cast<unsigned>((face.axis + 1) % 3);
    const unsigned along = 1U << static_cast<unsigned>((face.axis + 2) % 3);
    constexpr std::array<double, 3> brightness{0.35, 1, 0};
    const Rgba fill = mixed(color::floor, color::lit_floor, brightness.at(face.axis));
    pen.fill({side.corner(0), side.corner(across), side.corner(across | along), side.corner(along)},
             fill);
    draw_grid(pen, side, mixed(fill, color::wall, 0.18));
}

/// A shadow straight under each ball tells how high it is, and how far away.
void draw_shadows(Pen& pen, const State& state, const Bounds& box) {
    const Projection& view = pen.view();
    const Face floor{1, view.up().y < 0};
    if (state.balls.size() > most_shadows || !floor.is_far(box, view)) return;
    const double level = floor.in(box).min.y;
    const double squash = std::abs(view.in_view({0, 1, 0}).z);
    for (const Ball& ball : state.balls) {
        const Projected spot = view.of({ball.position.x, level, ball.position.z});
        const double radius = 0.9 * ball.radius * spot.scale;
        const double height = std::abs(ball.position.y - level) / ball.radius;
        const Vec2 half{radius * (1 - squash), 0};
        pen.capsule(spot.pixel - half, spot.pixel + half, radius * squash,
                    faded(color::shadow, 0.55 / (1 + 0.25 * height)), 1 + radius * squash);
    }
}

void draw_edge(Pen& behind, Pen& in_front, const State& state, const Bounds& box, Face one,
               Face other) {
    const Bounds edge = one.in(other.in(box));
    const bool near = !one.is_far(box, behind.view()) && !other.is_far(box, behind.view());
    Pen& pen = near ? in_front : behind;
    const bool is_heated =
        state.wall_warmth && !(state.periodic.at(one.axis) && state.periodic.at(other.axis));
    const Stroke stroke =
        near ? Stroke{faded(is_heated ? wall_color(state) : color::obstacle, 0.45), 1.2}
             : Stroke{is_heated ? wall_color(state) : color::wall, 2};
    if (state.periodic.at(one.axis) || state.periodic.at(other.axis)) {
        pen.dashed_line(edge.min, edge.max, stroke);
    } else {
        pen.line(edge.min, edge.max, stroke);
    }
}

void draw_box(Pen& behind, Pen& in_front, const State& state, const Bounds& box) {
    for (int side = 0; side < 6; ++side) {
        const Face face{side / 2, side % 2 == 1};
        if (face.is_far(box, behind.view())) draw_face(behind, box, face);
    }
    draw_shadows(behind, state, box);
    for (int edge = 0; edge < 12; ++edge) {
        const int axis = edge / 4;
        draw_edge(behind, in_front, state, box, {axis, edge % 2 == 1},
                  {(axis + 1) % 3, edge % 4 >= 2});
    }
}

/// The part of a plane that is inside `bounds`, and behind no other plane.
std::vector<Vec3> patch_of(const ObstacleDef3& plane, const State& state, const Bounds& bounds) {
    const Vec3 normal = unit(plane.normal);
    const Vec3 centre = bounds.centre() - normal * clearance(plane, bounds.centre());
    const Vec3 u =
        unit(cross(normal, along_axis(std::abs(normal.x) < 0.9 ? 0 : 1))) * bounds.diagonal();
    const Vec3 v = cross(normal, u);
    std::vector<Vec3> patch{centre + u, centre + v, centre - u, centre - v};
    for (int axis = 0; axis < 3; ++axis) {
        patch = clipped(patch, bounds.min, along_axis(axis, 1));
        patch = clipped(patch, bounds.max, along_axis(axis, -1));
    }
    for (const Obstacle& each : state.obstacles) {
        const ObstacleDef3& other = each.shape;
        if (form_of(other) != Form::half_space || is_see_through(other) ||
            unit(other.normal) == normal)
            continue;
        patch = clipped(patch, other.position, other.normal);
    }
    return patch;
}

/// Lines across a patch of a plane, which run with its surface.
void draw_stripes(Pen& pen, const ObstacleDef3& plane, const Path& patch, double travel) {
    constexpr double most_stripes = 200;
    const Vec3 normal = unit(plane.normal);
    const Vec3 velocity = plane.surface_velocity - normal * dot(plane.surface_velocity, normal);
    if (velocity == Vec3{} || patch.empty()) return;
    const Vec3 along = unit(velocity);
    const double reach = pen.view().bounds().diagonal();
    const double step = std::max(belt_spacing(pen.view()), reach / most_stripes);
    const double first = std::fmod(length(velocity) * travel, step) - reach;
    for (int stripe = 0; first + stripe * step < reach; ++stripe) {
        const Vec3 place = patch[0] + along * (first + stripe * step);
        pen.fill(clipped(clipped(patch, place, along), place + along * (step / 10), -along),
                 mixed(color::wall, color::machine, 0.4));
    }
}

/// From behind, a plane would hide the balls, so it is only an outline. So is a sensor or a zone.
void draw_plane(Pen& behind, Pen& in_front, const State& state, const Obstacle& obstacle) {
    const ObstacleDef3& plane = obstacle.shape;
    const Projection& view = behind.view();
    const std::vector<Vec3> patch = patch_of(plane, state, view.bounds());
    const bool open_side = !is_see_through(plane) && view.faces(plane.position, plane.normal);
    const double light = std::abs(dot(view.in_view(unit(plane.normal)), Vec3{-0.4, 0.6, 0.7}));
    if (open_side) behind.fill(patch, mixed(color::floor, color::wall, 0.15 + 0.3 * light));
    if (open_side) draw_stripes(behind, plane, patch, state.time);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        (open_side ? behind : in_front)
            .line(patch[i], patch[(i + 1) % patch.size()], {faded(color_of(obstacle), 0.6), 1.5});
    }
}

/// A globe of wire, faint on the near side.
void draw_bowl(Pen& behind, Pen& in_front, const Obstacle& obstacle) {
    constexpr int pieces = 96; // In a whole turn.
    constexpr int pieces_between_wires = 8;
    const Projection& view = behind.view();
    const ObstacleDef3& bowl = obstacle.shape;
    const auto at = [&](int east, int south) {
        const double longitude = 2 * std::numbers::pi * east / pieces;
        const double from_pole = 2 * std::numbers::pi * south / pieces;
        return bowl.position + obstacle.turn *
                                   Vec3{std::sin(from_pole) * std::cos(longitude),
                                        std::cos(from_pole),
                                        std::sin(from_pole) * std::sin(longitude)} *
                                   bowl.radius;
    };
    const auto wire = [&](Vec3 from, Vec3 to) {
        const bool near = view.faces(from, from - bowl.position);
        (near ? in_front : behind)
            .band(view.of(from).pixel, view.of(to).pixel, 0.6 * view.viewport().unit,
                  faded(color_of(obstacle), near ? 0.16 : 0.3));
    };
    const Projected centre = view.of(bowl.position);
    if (centre.scale == 0) return;
    if (!is_see_through(bowl))
        behind.disc(centre.pixel, bowl.radius * centre.scale, faded(color::lit_floor, 0.7));
    for (int east = 0; east < pieces; ++east) {
        for (int south = 0; south < pieces / 2; ++south) {
            if (east % pieces_between_wires == 0) wire(at(east, south), at(east, south + 1));
            if (south % pieces_between_wires == 0) wire(at(east, south), at(east + 1, south));
        }
    }
}

} // namespace

void draw_scenery_3d(const State& state, Pen& behind, Pen& in_front) {
    if (state.box) draw_box(behind, in_front, state, *state.box);
    for (const Obstacle& one : state.obstacles) {
        if (form_of(one.shape) == Form::half_space) draw_plane(behind, in_front, state, one);
    }
    for (const Obstacle& one : state.obstacles) {
        if (form_of(one.shape) == Form::hollow) draw_bowl(behind, in_front, one);
        draw_arm(behind, one);
        draw_pin(behind, one);
    }
}

} // namespace carom::draw
