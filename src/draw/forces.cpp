#include "draw/forces.hpp"

#include "draw/scenery.hpp"

#include <numbers>

namespace carom::draw {
namespace {

enum class Ground : std::uint8_t { wind, water, slope, sand };

Ground ground_of(const ZoneDef<3>& zone) {
    if (zone.wind.value_or(Vec3{}) != Vec3{}) return Ground::wind;
    if (zone.drag > 0.0 || zone.quadratic_drag > 0.0) return Ground::water;
    return zone.gravity ? Ground::slope : Ground::sand;
}

/// A streak, a wave, a chevron or some grains. `place` is a pixel.
void draw_mark(Pen& pen, const ZoneDef<3>& zone, Vec2 place, double opacity) {
    const double size = 6 * pen.view().viewport().unit;
    const Stroke stroke{faded(color_of(zone), opacity), 1.5};
    const auto on_screen = [&](const std::optional<Vec3>& direction) {
        const Vec3 seen = pen.view().in_view(unit(direction.value_or(Vec3{})));
        return Vec2{seen.x, -seen.y} * size;
    };
    switch (ground_of(zone)) {
    case Ground::wind:
        return pen.arrow(place - on_screen(zone.wind) * 1.6, place + on_screen(zone.wind) * 1.6,
                         stroke);
    case Ground::water:
        for (int side = -4; side < 4; ++side) {
            const auto at = [&](int x) {
                return place + Vec2{x / 4.0, 0.25 * std::sin(x * std::numbers::pi / 4)} * size;
            };
            pen.band(at(side), at(side + 1), size / 8, stroke.color);
        }
        return;
    case Ground::slope: {
        const Vec2 down = on_screen(zone.gravity) / 2;
        for (const double side : {-2.0, 2.0})
            pen.line(place + down, place - down + Vec2{down.y, -down.x} * side, stroke);
        return;
    }
    case Ground::sand:
        for (const Vec2 grain : {Vec2{-1, -0.5}, Vec2{0.9, -0.9}, Vec2{0.2, 1}})
            pen.disc(place + grain * size, size / 5, stroke.color);
    }
}

/// Marks on a lattice, at those of its points within `region` for which `holds`. Wind moves it.
void draw_marks(Pen& pen, const State& state, const ZoneDef<3>& zone, const Bounds& region,
                double opacity, const std::function<bool(Vec3)>& holds) {
    const Projection& view = pen.view();
    const bool is_flat = state.dimensions == 2;
    const double closest = 30 * view.viewport().unit / view.scale();
    const double step = is_flat
                            ? std::max(closest, region.diagonal() / 80)
                            : std::max(std::clamp(region.diagonal() / 5, closest / 2, 2 * closest),
                                       region.diagonal() / 12);
    const Vec3 drift = zone.wind.value_or(Vec3{}) * (state.time / 4);
    std::array<int, 3> counts{1, 1, 1};
    Vec3 first = region.min;
    for (int axis = 0; axis < state.dimensions; ++axis) {
        const double size = region.size()[axis];
        if (!(size > 0)) return;
        // One row lies in the middle, so that a thin zone has marks too.
        const double ahead = size / 2 + drift[axis];
        first[axis] += ahead - step * std::floor(ahead / step);
        counts.at(axis) = static_cast<int>(std::ceil((region.max[axis] - first[axis]) / step));
    }
    for (int x = 0; x < counts[0]; ++x) {
        for (int y = 0; y < counts[1]; ++y) {
            for (int z = 0; z < counts[2]; ++z) {
                const Vec3 point = first + Vec3{1.0 * x, 1.0 * y, 1.0 * z} * step;
                const Projected seen = view.of(point);
                if (seen.scale > 0 && holds(point)) draw_mark(pen, zone, seen.pixel, opacity);
            }
        }
    }
}

void fill_zone(Pen& pen, const Obstacle& obstacle, const ZoneDef<3>& zone, const Bounds& seen) {
    const ObstacleDef3& shape = obstacle.shape;
    const bool is_plane = form_of(shape) == Form::half_space;
    Path area = is_plane ? clipped(seen.outline(), shape.position, -shape.normal)
                         : surface_of(shape, pen.view());
    if (!is_plane) pen.dashed_path(area, {faded(color_of(obstacle), 0.7), 1.5});
    if (form_of(shape) == Form::hollow) { // All but the circle: a frame that winds the other way.
        const Path frame = looped(
            seen.grown(seen.diagonal() + length(shape.position - seen.centre()) + shape.radius)
                .outline());
        area.insert(area.end(), frame.rbegin(), frame.rend());
    }
    const bool is_sand = ground_of(zone) == Ground::sand; // Any fainter, it looks grey.
    pen.fill_any(area, faded(color_of(obstacle), (is_sand ? 0.42 : 0.2) + 0.3 * obstacle.glow));
}

void draw_zone(Pen& pen, const Obstacle& obstacle, const ZoneDef<3>& zone, const State& state,
               Bounds seen) {
    const ObstacleDef3& shape = obstacle.shape;
    if (state.dimensions == 2) fill_zone(pen, obstacle, zone, seen);
    if (!detail::is_endless(shape)) {
        const detail::Bounds<3> own = detail::bounds_of(shape);
        for (int axis = 0; axis < state.dimensions; ++axis) {
            seen.min[axis] = std::max(seen.min[axis], own.min[axis]);
            seen.max[axis] = std::min(seen.max[axis], own.max[axis]);
        }
    }
    const double margin =
        state.dimensions == 2 ? 8 * pen.view().viewport().unit / pen.view().scale() : 0;
    draw_marks(pen, state, zone, seen, 0.6,
               [&](Vec3 point) { return clearance(shape, point) <= -margin; });
}

/// A glow, with arrows that point the way that it pulls.
void draw_attractor(Pen& pen, const Attractor<3>& attractor) {
    constexpr int arrows = 8;
    const Projected centre = pen.view().of(attractor.position);
    if (centre.scale == 0) return;
    const double unit = pen.view().viewport().unit;
    const bool pulls = attractor.strength >= 0;
    const Rgba paint = pulls ? color::attractor : color::repeller;
    const double radius = std::max(attractor.radius.value_or(0) * centre.scale, 5 * unit);
    pen.capsule(centre.pixel, centre.pixel, radius + 4 * unit, faded(paint, 0.35), 24 * unit);
    pen.disc(centre.pixel, radius, faded(paint, 0.5));
    pen.disc(centre.pixel, 4 * unit, paint);
    for (int i = 0; i < arrows; ++i) {
        const double angle = 2 * std::numbers::pi * i / arrows;
        const Vec2 out{std::cos(angle), std::sin(angle)};
        const Vec2 inner = centre.pixel + out * (radius + 9 * unit);
        const Vec2 outer = inner + out * (13 * unit);
        pen.arrow(pulls ? outer : inner, pulls ? inner : outer, {faded(paint, 0.6), 1.2});
    }
}

} // namespace

Rgba color_of(const ZoneDef<3>& zone) {
    constexpr std::array paints{color::wind, color::water, color::slope, color::sand};
    return paints.at(static_cast<std::size_t>(ground_of(zone)));
}

void draw_forces(Pen& pen, const State& state, const Bounds& seen) {
    if (state.wind != Vec3{}) {
        draw_marks(pen, state, {.wind = state.wind}, seen, 0.14, [](Vec3) { return true; });
    }
    for (const Obstacle& obstacle : state.obstacles) {
        if (obstacle.shape.zone) draw_zone(pen, obstacle, *obstacle.shape.zone, state, seen);
    }
    for (const Attractor<3>& attractor : state.attractors) draw_attractor(pen, attractor);
}

} // namespace carom::draw
