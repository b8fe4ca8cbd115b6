// Obstacles are flat, so that none is taken for a ball.
#include "draw/scenery.hpp"

#include <numbers>

namespace carom::draw {
namespace {

constexpr double rim_width = 3;
constexpr std::size_t most_corners_filled = 100;

/// A closed chain with no ball or source in it looks solid. A sample of the balls is enough to
/// tell.
bool looks_solid(const detail::Outline<3>& chain, const State& state) {
    constexpr std::size_t sample = 32;
    if (!chain.closed || chain.points.size() > most_corners_filled) return false;
    for (std::size_t i = 0; i < state.balls.size(); i += state.balls.size() / sample + 1) {
        if (encloses(chain.points, state.balls[i].position)) return false;
    }
    return std::ranges::none_of(state.sources, [&](const Source& source) {
        return encloses(chain.points, source.region.centre());
    });
}

/// Dots round a circle, which show it turning.
void draw_studs(Pen& pen, const Obstacle& obstacle, double radius, double size) {
    const int count = form_of(obstacle.shape) == Form::hollow ? 16 : 3;
    const ObstacleDef3& shape = obstacle.shape;
    if (!is_turning(shape) && obstacle.turn == Quaternion{}) return;
    for (int stud = 0; stud < count; ++stud) {
        const double angle = obstacle.turn.angle() + 2 * std::numbers::pi * stud / count;
        const Vec3 place = shape.position + Vec3{std::cos(angle), std::sin(angle), 0} * radius;
        pen.disc(pen.view().of(place).pixel, size, color_of(obstacle));
    }
}

void draw_peg(Pen& pen, const Obstacle& peg) {
    const Projected centre = pen.view().of(peg.shape.position);
    const double unit = pen.view().viewport().unit;
    const double radius = std::max(peg.shape.radius * centre.scale, unit);
    const Rgba paint = color_of(peg);
    pen.disc(centre.pixel, radius, paint);
    if (radius <= 6 * unit) return;
    pen.disc(centre.pixel, radius - rim_width * unit, color::solid);
    if (peg.shape.kick > 0) {
        pen.disc(centre.pixel, (0.55 + 0.15 * peg.glow) * radius, paint);
        pen.disc(centre.pixel, 0.22 * radius, color::ink);
    }
    draw_studs(pen, peg, 0.55 * peg.shape.radius, 0.14 * radius);
}

void draw_bowl(Pen& pen, const Obstacle& bowl) {
    const Projected centre = pen.view().of(bowl.shape.position);
    const double width = rim_width * pen.view().viewport().unit;
    pen.ring(centre.pixel, bowl.shape.radius * centre.scale + width / 2,
             {color_of(bowl), rim_width});
    draw_studs(pen, bowl, bowl.shape.radius + 1.5 * width / centre.scale, 1.5 * width);
}

void draw_pocket(Pen& pen, const Obstacle& pocket) {
    const Projected centre = pen.view().of(pocket.shape.position);
    const double radius = pocket.shape.radius * centre.scale;
    pen.disc(centre.pixel, radius, color::hole);
    if (pocket.shape.removes) {
        pen.dashed_ring(centre.pixel, radius,
                        {mixed(faded(color::source, 0.6), color::source, pocket.glow), 1.2});
    } else {
        pen.ring(centre.pixel, radius, {mixed(color::wall, color::ink, pocket.glow), 1.5});
    }
}

/// A polygon or a block.
void draw_area(Pen& pen, const Obstacle& area) {
    const Projection& view = pen.view();
    const Path path = path_of(area.shape, view);
    const Rgba rim = color_of(area);
    const bool is_plain = area.shape.kick == 0 && !is_machine(area.shape);
    const Rgba inside = is_plain ? color::solid : mixed(rim, color::solid, 0.45);
    const double rounding = area.shape.radius * view.scale() - 2 * view.viewport().unit;
    draw_chain(pen, area.shape, rim);
    pen.fill_any(path, inside);
    if (rounding < 0.5) return draw_chain(pen, area.shape, rim);
    for (std::size_t i = 1; i < path.size(); ++i) {
        pen.capsule(view.of(path[i - 1]).pixel, view.of(path[i]).pixel, rounding, inside);
    }
}

/// The light of a bumper that has just been hit.
void draw_halo(Pen& pen, const Obstacle& bumper) {
    const Projection& view = pen.view();
    const double reach = 16 * view.viewport().unit;
    const auto shine = [&](Vec3 from, Vec3 to) {
        pen.capsule(view.of(from).pixel, view.of(to).pixel,
                    thickness_of(bumper.shape) * view.scale() + reach / 2,
                    faded(color::bumper, 0.8 * bumper.glow), 2 * reach);
    };
    if (form_of(bumper.shape) == Form::disc) shine(bumper.shape.position, bumper.shape.position);
    for (const auto& [from, to] : segments_of(bumper.shape)) shine(from, to);
}

/// See-through, with a broken outline. A plane's is drawn with the other planes.
void draw_sensor(Pen& pen, const Obstacle& sensor) {
    const ObstacleDef3& shape = sensor.shape;
    const Projected centre = pen.view().of(shape.position);
    const Rgba tint = faded(color_of(sensor), 0.14 + 0.6 * sensor.glow);
    if (form_of(shape) == Form::lines) {
        draw_chain(pen, shape, tint);
        pen.dashed_path(path_of(shape, pen.view()), {color_of(sensor), 1.5});
    } else if (form_of(shape) == Form::area) {
        const Path surface = surface_of(shape, pen.view());
        pen.fill_any(surface, tint);
        pen.dashed_path(surface, {color_of(sensor), 1.5});
    } else if (form_of(shape) != Form::half_space) {
        const double radius = shape.radius * centre.scale;
        if (form_of(shape) != Form::hollow) pen.disc(centre.pixel, radius, tint);
        pen.dashed_ring(centre.pixel, radius, {color_of(sensor), 1.5});
    }
}

} // namespace

void draw_obstacle_2d(Pen& pen, const Obstacle& obstacle, const State& state) {
    const ObstacleDef3& shape = obstacle.shape;
    if (shape.zone) return;
    if (shape.sensor) return draw_sensor(pen, obstacle);
    if (shape.kick > 0 && obstacle.glow > 0) draw_halo(pen, obstacle);
    draw_arm(pen, obstacle);
    switch (form_of(shape)) {
    case Form::disc:
        draw_peg(pen, obstacle);
        break;
    case Form::hollow:
        draw_bowl(pen, obstacle);
        break;
    case Form::hole:
        draw_pocket(pen, obstacle);
        break;
    case Form::lines:
        if (const detail::Outline<3> outline = outline_of(shape); looks_solid(outline, state)) {
            pen.fill_any(outline.points, is_machine(shape) ? color_of(obstacle) : color::solid);
        }
        draw_chain(pen, shape, color_of(obstacle));
        break;
    case Form::area:
        draw_area(pen, obstacle);
        break;
    case Form::half_space:
    case Form::shell:
        return;
    }
    if (shape.one_way) draw_passage(pen, path_of(shape, pen.view()), thickness_of(shape));
    if (shape.surface_velocity != Vec3{}) {
        draw_belt(pen, surface_of(shape, pen.view()), shape.surface_velocity, state.time);
    }
    draw_pin(pen, obstacle);
}

} // namespace carom::draw
