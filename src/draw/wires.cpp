#include "draw/wires.hpp"

#include "draw/solids.hpp"

#include <numbers>

namespace carom::draw {
namespace {

constexpr Stroke rope_stroke{color::rope, 2};
constexpr Stroke rod_stroke{color::rod, 3.5};
constexpr Stroke spring_stroke{color::spring, 1.8};
constexpr Stroke guide_stroke{color::wall, 2};
constexpr Stroke stop_stroke{color::obstacle, 6};
constexpr Stroke anchor_stroke{color::ink, 9};
constexpr int sides_of_a_coil = 12;

/// Of unit length. In the plane z = 0 if `direction` is.
Vec3 square_to(Vec3 direction) {
    const Vec3 side = cross({0, 0, 1}, direction);
    return side == Vec3{} ? Vec3{1, 0, 0} : unit(side);
}

/// A parabola as long as the rope, which hangs with gravity, or else lies to one side.
Path rope_between(Vec3 from, Vec3 to, double rope_length, Vec3 gravity) {
    constexpr int sides = 24;
    constexpr int halvings = 12;
    constexpr double taut = 0.999;
    if (length(to - from) >= taut * rope_length) return {from, to};
    const Vec3 down = gravity == Vec3{} ? square_to(to - from) : unit(gravity);
    Path path(sides + 1, from);
    Vec2 sags{0, rope_length};
    for (int halving = 0; halving < halvings; ++halving) {
        const double sag = (sags.x + sags.y) / 2;
        double whole = 0;
        for (std::size_t i = 1; i <= sides; ++i) {
            const double share = static_cast<double>(i) / sides;
            path[i] = between(from, to, share) + down * (4 * sag * share * (1 - share));
            whole += length(path[i] - path[i - 1]);
        }
        (whole < rope_length ? sags.x : sags.y) = sag;
    }
    return path;
}

/// It has as many turns at any stretch, and a short straight piece at each end.
Path coil_between(Vec3 from, Vec3 to, double radius, double rest_length) {
    constexpr double lead = 0.08;
    const double turns = std::clamp(std::round(rest_length / radius / 2), 5.0, 14.0);
    const Vec3 side = square_to(to - from) * radius;
    const Vec3 out = cross(unit(to - from), side);
    Path path{from};
    for (int i = 0; i <= turns * sides_of_a_coil; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides_of_a_coil;
        const double share = lead + (1 - 2 * lead) * i / (turns * sides_of_a_coil);
        path.push_back(between(from, to, share) + side * std::sin(angle) + out * std::cos(angle));
    }
    path.push_back(to);
    return path;
}

/// Leaves out the start of a path, as far as it is within `radius` of its first point.
void trim_start(Path& path, double radius) {
    const Vec3 centre = path.front();
    const auto outside = [&](Vec3 point) { return length(point - centre) > radius; };
    const auto first = std::find_if(path.begin() + 1, path.end(), outside);
    if (first == path.end()) return path.resize(1);
    const double inner = length(first[-1] - centre);
    first[-1] = between(first[-1], *first, (radius - inner) / (length(*first - centre) - inner));
    path.erase(path.begin(), first - 1);
}

/// From the surface of one end to that of the other, so that none of it shows on a ball.
Wire wire_of(const Joint& joint, const Ball& a, const Ball& b, Vec3 gravity) {
    Wire wire{{a.position, b.position}, rod_stroke};
    if (joint.type == JointType::rope) {
        wire = {rope_between(a.position, b.position, joint.length, gravity), rope_stroke};
    }
    for (const double radius : {a.radius, b.radius}) {
        trim_start(wire.path, radius);
        std::reverse(wire.path.begin(), wire.path.end());
    }
    if (wire.path.size() < 2) return {};
    if (joint.type != JointType::spring) return wire;
    const double radius = 0.5 * (joint.anchor ? a.radius : std::min(a.radius, b.radius));
    return {coil_between(wire.path.front(), wire.path.back(), radius, joint.length), spring_stroke};
}

/// What takes `to` to its image that is nearest to `from`.
Vec3 wrap_towards(Vec3 from, Vec3 to, const State& state) {
    Vec3 shift;
    for (int axis = 0; state.box && axis < 3; ++axis) {
        const double period = state.box->size()[axis];
        if (state.periodic.at(axis)) shift[axis] = period * std::round((from - to)[axis] / period);
    }
    return shift;
}

void add_joint(const Joint& joint, const State& state, std::vector<Wire>& wires) {
    const Ball post{.position = joint.anchor.value_or(Vec3{})};
    const Ball* a = state.find(joint.a);
    const Ball* b = joint.anchor ? &post : state.find(joint.b);
    if (a != nullptr && b != nullptr) {
        const Vec3 shift = wrap_towards(a->position, b->position, state);
        const auto moved = [](Ball ball, Vec3 by) {
            ball.position += by;
            return ball;
        };
        wires.push_back(wire_of(joint, *a, moved(*b, shift), state.gravity));
        if (shift != Vec3{}) wires.push_back(wire_of(joint, moved(*a, -shift), *b, state.gravity));
    }
    if (joint.anchor) wires.push_back({{post.position}, anchor_stroke});
}

/// The corners of an obstacle, or of the box round its facets, or else its position.
Path corners_of(const Obstacle& obstacle) {
    const ObstacleDef3& shape = obstacle.shape;
    if (has_outline(shape)) return outline_of(shape).points;
    if (!obstacle.facets) return {shape.position};
    const Placing placing(obstacle);
    const Bounds box{-obstacle.facets->half_size, obstacle.facets->half_size};
    Path corners;
    for (unsigned i = 0; i < 8; ++i) corners.push_back(placing.of(as_floats(box.corner(i))));
    return corners;
}

/// How far it reaches from a point in a direction.
double extent_along(const Obstacle& obstacle, Vec3 from, Vec3 direction) {
    double extent = 0;
    for (const Vec3 corner : corners_of(obstacle))
        extent = std::max(extent, dot(corner - from, direction));
    return extent + (obstacle.facets ? 0 : thickness_of(obstacle.shape));
}

/// A rail with a stop at each limit, and the spring behind the obstacle.
void add_slider(const Obstacle& obstacle, const SliderDef<3>& slider, double pixel,
                std::vector<Wire>& wires) {
    const Path corners = corners_of(obstacle);
    Vec3 middle;
    for (const Vec3 corner : corners) middle += corner / static_cast<double>(corners.size());
    const Vec3 axis = unit(slider.axis);
    const double width = std::max(extent_along(obstacle, middle, square_to(axis)), 8 * pixel);
    const Vec2 limits = slider.limits.value_or(
        Vec2{std::min(-4 * width, slider.offset), std::max(4 * width, slider.offset)});
    const Vec3 back = middle - axis * extent_along(obstacle, middle, -axis);
    const Vec3 front = middle + axis * extent_along(obstacle, middle, axis);
    const double squeezed = slider.stiffness > 0 ? (limits.y - limits.x) / 3 : 0;
    const Vec3 low = back + axis * (limits.x - slider.offset - squeezed);
    const Vec3 high = front + axis * (limits.y - slider.offset);
    wires.push_back({{low, back}, guide_stroke});
    wires.push_back({{front, high}, guide_stroke});
    if (slider.stiffness > 0) {
        wires.push_back({coil_between(low, back, 0.6 * width, limits.y - limits.x), spring_stroke});
    }
    if (!slider.limits) return;
    wires.push_back({{low}, stop_stroke});
    wires.push_back({{high}, stop_stroke});
}

/// An arc between its limits, a spiral for its spring, and in space its axle.
void add_hinge(const Obstacle& obstacle, const HingeDef& hinge, const State& state, double pixel,
               std::vector<Wire>& wires) {
    constexpr int sides = 48;
    const Vec3 pivot = pivot_of(obstacle.shape);
    const Vec3 axis = axis_of(hinge);
    Vec3 arm;
    for (const Vec3 corner : corners_of(obstacle)) {
        const Vec3 out = corner - pivot - axis * dot(corner - pivot, axis);
        if (length(out) > 1.001 * length(arm)) arm = out; // Of equal ones, always the first.
    }
    const auto turned = [&](Vec3 spoke, double angle) {
        return pivot + Quaternion(axis, angle - hinge.angle) * spoke;
    };
    Vec3 raised;
    if (state.dimensions == 3) {
        raised = axis * (extent_along(obstacle, pivot, axis) + 6 * pixel);
        const Vec3 foot = pivot - axis * (extent_along(obstacle, pivot, -axis) + 16 * pixel);
        wires.push_back({{foot, pivot + raised + axis * (10 * pixel)}, rod_stroke});
    }
    if (const std::optional<Vec2>& limits = hinge.limits) {
        const double sweep = std::min(limits->y - limits->x, 2 * std::numbers::pi);
        Path arc;
        for (int i = 0; i <= sides; ++i) arc.push_back(turned(arm, limits->x + sweep * i / sides));
        wires.push_back({arc, guide_stroke});
        wires.push_back({{arc.front()}, stop_stroke});
        wires.push_back({{arc.back()}, stop_stroke});
    }
    if (hinge.stiffness == 0) return;
    const Vec3 spoke = (arm == Vec3{} ? square_to(axis) : unit(arm)) * (16 * pixel);
    const double wound = 5 * std::numbers::pi + std::clamp(hinge.angle, -3.0, 3.0);
    Path spiral;
    for (int i = 0; i <= sides; ++i) {
        const double share = static_cast<double>(i) / sides;
        spiral.push_back(turned(spoke * share, hinge.angle - wound * (1 - share)) + raised);
    }
    wires.push_back({spiral, spring_stroke});
}

} // namespace

std::vector<Wire> wires_of(const State& state, const Projection& view) {
    const double pixel = view.viewport().unit / view.scale();
    std::vector<Wire> wires;
    for (const Obstacle& obstacle : state.obstacles) {
        const ObstacleDef3& shape = obstacle.shape;
        if (shape.slider) add_slider(obstacle, *shape.slider, pixel, wires);
        if (shape.hinge) add_hinge(obstacle, *shape.hinge, state, pixel, wires);
    }
    for (const Joint& joint : state.joints) add_joint(joint, state, wires);
    return wires;
}

void draw_wires(Pen& pen, const State& state) {
    for (const auto& [path, stroke] : wires_of(state, pen.view())) {
        if (path.size() == 1) pen.line(path[0], path[0], stroke);
        for (std::size_t i = 1; i < path.size(); ++i) pen.line(path[i - 1], path[i], stroke);
    }
}

} // namespace carom::draw
