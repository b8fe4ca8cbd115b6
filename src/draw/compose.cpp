#include "draw/compose.hpp"

#include "draw/driving.hpp"
#include "draw/force_chains.hpp"
#include "draw/forces.hpp"
#include "draw/scenery.hpp"
#include "draw/solids.hpp"
#include "draw/table.hpp"
#include "draw/wires.hpp"

namespace carom::draw {
namespace {

constexpr std::size_t most_arrows = 5000;
/// In pixels. A smaller ball is drawn at this size and fainter, so that it does not twinkle.
constexpr double smallest_radius = 0.7;

/// How a ball's marks are painted on it. Balls that all faced one way would look printed.
std::optional<Quaternion> marks_of(const Ball& ball, const State& state) {
    if (!state.shows_spin) return std::nullopt;
    constexpr double golden_angle = 2.399963;
    const double angle = golden_angle * ball.id.index;
    return ball.orientation * Quaternion(angle) * Quaternion({0.5, 0.3 * std::sin(angle), 0}, 0.5);
}

/// Gathers the spheres that are on the screen, and orders them from far to near.
class Spheres {
public:
    Spheres(std::vector<Sphere>& out, const Projection& view, int dimensions)
        : out_(out), view_(view), in_depth_(dimensions == 3), fog_(0.7 / view.bounds().diagonal()) {
    }

    void add(Vec3 centre, double radius, Rgba color, std::optional<Quaternion> marks = {},
             Marking marking = Marking::marble) {
        const Projected seen = view_.of(centre);
        const double size = radius * seen.scale;
        if (!(size > 0 && size < largest_radius)) return;
        if (!view_.viewport().contains(seen.pixel, size + 1)) return;
        if (in_depth_) {
            order_.emplace_back(view_.remoteness(centre, radius), out_.size());
            const double depth = view_.in_view(view_.bounds().centre() - centre).z;
            color = mixed(color, color::floor, std::clamp(0.14 + depth * fog_, 0.0, 0.5));
        }
        if (size < smallest_radius) color = faded(color, std::max(size / smallest_radius, 0.4));
        Sphere& sphere = out_.emplace_back(
            Sphere{{static_cast<float>(seen.pixel.x), static_cast<float>(seen.pixel.y)},
                   static_cast<float>(std::max(size, smallest_radius)),
                   color});
        sphere.distance = static_cast<float>(view_.scale() / seen.scale);
        if (!marks) return;
        sphere.marking = static_cast<float>(marking);
        sphere.stripe_axis = as_floats(view_.in_view(*marks * Vec3{1, 0, 0}));
        sphere.wave_axis = as_floats(view_.in_view(*marks * Vec3{0, 0, 1}));
    }

    /// As beads so close that they merge, so that balls can pass both before and behind it. Those
    /// of a see-through rod keep apart, or they would add up to a solid.
    void add_rod(Vec3 from, Vec3 to, double radius, Rgba color) {
        constexpr double most_beads = 3000;
        const double pixel = view_.viewport().unit / view_.scale();
        radius = std::max(radius, 1.2 * pixel);
        const double close = std::max(std::sqrt(radius * pixel) / 2, pixel);
        const double spacing = color.alpha == 255 ? close : std::max(radius, 6 * pixel);
        const double beads = std::clamp(std::ceil(length(to - from) / spacing), 1.0, most_beads);
        for (int bead = 0; bead <= beads; ++bead)
            add(between(from, to, bead / beads), radius, color);
    }

    void add_wires(const State& state) {
        for (const auto& [path, stroke] : wires_of(state, view_)) {
            const double radius = stroke.width / 2 * view_.viewport().unit / view_.scale();
            if (path.size() == 1) add(path[0], radius, stroke.color);
            for (std::size_t i = 1; i < path.size(); ++i)
                add_rod(path[i - 1], path[i], radius, stroke.color);
        }
    }

    void finish() {
        if (!in_depth_) return;
        std::sort(order_.begin(), order_.end(), std::greater{});
        std::vector<Sphere> sorted;
        sorted.reserve(out_.size());
        for (const auto& [remoteness, index] : order_) sorted.push_back(out_[index]);
        out_.swap(sorted);
    }

private:
    std::vector<Sphere>& out_;
    const Projection& view_;
    bool in_depth_;
    double fog_;
    std::vector<std::pair<double, std::size_t>> order_;
};

/// In 2D, the shift at which a ball that crosses a periodic side shows at the other.
double wrap_along(int axis, Vec3 centre, double radius, const State& state) {
    if (state.dimensions != 2 || !state.box || !state.periodic.at(axis)) return 0;
    const double period = state.box->size()[axis];
    if (centre[axis] - radius < state.box->min[axis]) return period;
    return centre[axis] + radius > state.box->max[axis] ? -period : 0;
}

/// Where the ball shows beyond the periodic top or bottom, which shear slides along.
std::optional<Vec3> image_across_y(const Ball& ball, const State& state) {
    const double y = wrap_along(1, ball.position, ball.radius, state);
    if (y == 0) return std::nullopt;
    Vec3 image = ball.position + Vec3{y > 0 ? slide_of(state) : -slide_of(state), y, 0};
    image.x += wrap_along(0, image, 0, state);
    return image;
}

void add_obstacle(const Obstacle& obstacle, Spheres& spheres) {
    const ObstacleDef3& shape = obstacle.shape;
    const Rgba paint =
        faded(color_of(obstacle), is_see_through(shape) ? 0.22 + 0.4 * obstacle.glow : 1);
    if (form_of(shape) == Form::disc) {
        const bool turns = is_turning(shape) || obstacle.turn != Quaternion{};
        spheres.add(shape.position, shape.radius, paint,
                    turns ? std::optional(obstacle.turn) : std::nullopt);
    } else if (form_of(shape) == Form::hole) {
        spheres.add(shape.position, shape.radius, faded(color::hole, 0.9), Quaternion{},
                    Marking::hole);
    }
    if (form_of(shape) != Form::lines) return;
    for (const auto& [from, to] : segments_of(shape))
        spheres.add_rod(from, to, shape.radius, paint);
}

/// A ball sinks into its pocket, and under a table comes up again in the tray.
void add_pocketed(const State& state, Spheres& spheres) {
    const std::optional<Table> table = state.pocketed.empty() ? std::nullopt : table_of(state);
    for (std::size_t i = 0; i < state.pocketed.size(); ++i) {
        const auto& [ball, rim, time, sunk] = state.pocketed[i];
        if (sunk < 1) {
            spheres.add(between(rim, ball.position, std::sqrt(sunk)),
                        ball.radius * (1 - 0.4 * sunk), faded(ball.color, 1 - sunk * sunk),
                        marks_of(ball, state), ball.marking);
        }
        if (!table) continue;
        const Quaternion upright(1.2);
        spheres.add(table->place_in_tray(i, state.pocketed.size()),
                    std::min(ball.radius, table->ball_radius), faded(ball.color, sunk), upright,
                    ball.marking);
    }
}

void draw_spheres(const Subject& subject, const Look& look, Spheres spheres) {
    const State& state = subject.state;
    for (const Obstacle& obstacle : state.obstacles) {
        if (state.dimensions == 3) add_obstacle(obstacle, spheres);
    }
    if (state.dimensions == 3) spheres.add_wires(state);
    add_pocketed(state, spheres);
    for (const Ball& ball : state.balls) {
        const std::vector<BallId>& lit = subject.spotlight;
        Rgba color = color_of(ball, look.coloring, subject.scales);
        if (look.force_chains) color = under_force_chains(color);
        if (!lit.empty() && std::find(lit.begin(), lit.end(), ball.id) == lit.end()) {
            color = faded(color, 0.3);
        }
        const auto marks = look.force_chains ? std::nullopt : marks_of(ball, state);
        const auto add = [&](Vec3 centre) {
            spheres.add(centre, ball.radius, color, marks, ball.marking);
            if (const double x = wrap_along(0, centre, ball.radius, state); x != 0)
                spheres.add(centre + Vec3{x, 0, 0}, ball.radius, color, marks, ball.marking);
        };
        add(ball.position);
        if (const std::optional<Vec3> image = image_across_y(ball, state)) add(*image);
    }
    spheres.finish();
}

/// A patch of shade under each ball seats it on the solid that it touches.
void add_shadows(const State& state, Spheres shadows) {
    if (state.balls.size() > most_shadows) return;
    for (const Ball& ball : state.balls) {
        shadows.add(ball.position + unit(state.gravity) * (0.6 * ball.radius), 1.7 * ball.radius,
                    color::shadow);
    }
}

bool wraps_between(Vec3 from, Vec3 to, const State& state) {
    for (int axis = 0; state.box && axis < 3; ++axis) {
        const bool far = std::abs(to[axis] - from[axis]) > state.box->size()[axis] / 2;
        if (far && state.periodic.at(axis)) return true;
    }
    return false;
}

void draw_trail(Pen& pen, const Trails::Trail& trail, const Ball& ball, const State& state,
                Rgba color) {
    const Projection& view = pen.view();
    const double unit = view.viewport().unit;
    Vec3 newer = ball.position;
    for (auto mark = trail.marks.rbegin(); mark != trail.marks.rend(); ++mark) {
        const Projected from = view.of(newer);
        const Projected to = view.of(mark->position);
        if (length(to.pixel - from.pixel) < 2 * unit) continue;
        const double life = std::clamp(1 - (state.time - mark->time) / trail.lifetime, 0.0, 1.0);
        const double width = std::clamp(0.2 * ball.radius * from.scale, 0.8 * unit, 3 * unit);
        if (from.scale > 0 && to.scale > 0 && !wraps_between(newer, mark->position, state)) {
            pen.band(from.pixel, to.pixel, width * (0.4 + 0.6 * life), faded(color, 0.6 * life));
        }
        newer = mark->position;
    }
}

void draw_trails(Pen& pen, const Subject& subject, Coloring coloring) {
    for (const Trails::Trail& trail : subject.trails.all()) {
        const Ball* ball = subject.state.find(trail.ball);
        if (ball == nullptr) continue;
        draw_trail(pen, trail, *ball, subject.state, color_of(*ball, coloring, subject.scales));
    }
}

void draw_velocities(Pen& pen, const Subject& subject) {
    const Projection& view = pen.view();
    const std::vector<Ball>& balls = subject.state.balls;
    const double typical_length = 3 * subject.scales.radius;
    const double width =
        std::clamp(0.12 * subject.scales.radius * view.scale() / view.viewport().unit, 1.0, 2.0);
    std::vector<const Ball*> seen;
    for (const Ball& ball : balls) {
        if (view.viewport().contains(view.of(ball.position).pixel)) seen.push_back(&ball);
    }
    const std::size_t stride = seen.size() / most_arrows + 1;
    for (const Ball* ball : seen) {
        if (ball->id.index % stride != 0) continue;
        const Vec3 reach = ball->velocity * (typical_length / subject.scales.speed);
        pen.arrow(ball->position, ball->position + reach, {color::ink, width});
    }
}

/// The size that a ball is going to have.
void draw_growth(Pen& pen, const State& state) {
    for (const Ball& ball : state.balls) {
        if (ball.final_radius == 0 || state.balls.size() > most_arrows) continue;
        const Projected seen = pen.view().of(ball.position);
        if (seen.scale == 0 || ball.final_radius < ball.radius) continue;
        pen.dashed_ring(seen.pixel, ball.final_radius * seen.scale, {faded(ball.color, 0.5), 1});
    }
}

/// At the top right: beside or above a flat box where there is room, so that it hides no ball.
Vec2 place_for_dial(const State& state, const Projection& view, double radius) {
    const Viewport& viewport = view.viewport();
    const double step = 1.3 * radius;
    if (state.box && state.dimensions == 2) {
        const Vec2 corner{
            view.of(state.box->max).pixel.x,
            std::min(view.of(state.box->min).pixel.y, view.of(state.box->max).pixel.y)};
        for (const Vec2 offset : {Vec2{step, radius}, Vec2{-radius, -step}, Vec2{-step, step}}) {
            if (viewport.contains(corner + offset, -radius - 1)) return corner + offset;
        }
    }
    return viewport.corner + Vec2{viewport.size.x - 1.5 * radius, 1.5 * radius};
}

void draw_gravity(Pen& pen, const State& state) {
    if (state.gravity == Vec3{}) return;
    const Projection& view = pen.view();
    const Viewport& viewport = view.viewport();
    const double radius = std::min(std::max(21 * viewport.unit, 20.0), viewport.size.y / 14);
    const Vec2 centre = place_for_dial(state, view, radius);
    const Vec3 seen = view.in_view(unit(state.gravity));
    const Vec2 reach = Vec2{seen.x, -seen.y} * (0.68 * radius);
    pen.disc(centre, radius, faded(color::backdrop, 0.55));
    pen.ring(centre, radius, {color::wall, 1.5});
    pen.arrow(centre - reach * 0.9, centre + reach, {color::accent, 0.17 * radius / viewport.unit});
}

} // namespace

Rgba color_of(const Ball& ball, Coloring coloring, const Scales& scales) {
    switch (coloring) {
    case Coloring::speed:
        return speed_color(length(ball.velocity) / (top_speed_in_scales * scales.speed));
    case Coloring::sleep:
        return ball.asleep ? color::asleep : color::awake;
    case Coloring::own:
        break;
    }
    return ball.color;
}

void compose(const Subject& subject, const Look& look, const Projection& view, Picture& picture) {
    picture.behind.clear();
    picture.solids.clear();
    picture.shadows.clear();
    picture.on_solids.clear();
    picture.spheres.clear();
    picture.in_front.clear();
    const State& state = subject.state;
    Pen behind(picture.behind, view);
    Pen in_front(picture.in_front, view);
    if (look.force_chains) draw_force_chains(in_front, state, subject.scales);
    (state.dimensions == 2 ? draw_scenery_2d : draw_scenery_3d)(state, behind, in_front);
    picture.lens = view.lens();
    for (const Obstacle& obstacle : state.obstacles) {
        if (!obstacle.facets) continue;
        picture.solids.push_back(solid_of(obstacle, view, state.time));
        if (obstacle.shape.one_way) draw_passage(in_front, obstacle);
    }
    if (!picture.solids.empty()) add_shadows(state, Spheres(picture.shadows, view, 3));
    Pen under_balls(picture.solids.empty() ? picture.behind : picture.on_solids, view);
    if (state.dimensions == 3) draw_forces(under_balls, state, view.bounds());
    draw_driving(under_balls, state);
    if (look.trails) draw_trails(under_balls, subject, look.coloring);
    draw_spheres(subject, look, Spheres(picture.spheres, view, state.dimensions));
    draw_growth(under_balls, state);
    if (look.arrows) draw_velocities(in_front, subject);
    draw_gravity(in_front, state);
}

} // namespace carom::draw
