#include "draw/table.hpp"

#include <numbers>

namespace carom::draw {
namespace {

// In the radii of a ball.
constexpr double cushion_width = 1.7;
constexpr double least_rim = 4.6;
constexpr double tray_offset = 2;
constexpr double shade_width = 0.12;
constexpr double slack = 0.05;

constexpr Rgba shade = mixed(color::cushion, color::shadow, 0.35);
constexpr Rgba leather = rgb(0x23201f);

bool is_furniture(const ObstacleDef3& shape) {
    return !shape.sensor && shape.kick == 0 && !is_machine(shape) && !shape.one_way &&
           shape.surface_velocity == Vec3{};
}

/// The innermost straight edge across `axis`, in the outer part of the side that `sign` points to.
std::optional<double> nose_of(const State& state, const Bounds& extent, int axis, double sign) {
    const double centre = extent.centre()[axis];
    const double half = extent.size()[axis] / 2;
    double nearest = state.box && !state.periodic.at(axis) ? half : detail::never;
    const auto consider = [&](Vec3 point, double thickness) {
        const double reach = sign * (point[axis] - centre) - thickness;
        if (reach > 0.6 * half) nearest = std::min(nearest, reach);
    };
    for (const Obstacle& each : state.obstacles) {
        const ObstacleDef3& shape = each.shape;
        if (!is_furniture(shape)) continue;
        if (form_of(shape) == Form::half_space && unit(shape.normal) == along_axis(axis, -sign)) {
            consider(shape.position, 0);
        }
        for (const auto& [from, to] : segments_of(shape)) {
            const bool is_long = length(to - from) > extent.size()[1 - axis] / 3;
            const bool is_level = std::abs(to[axis] - from[axis]) < 1e-3 * half;
            if (is_long && is_level) consider(from, thickness_of(shape));
        }
    }
    if (nearest == detail::never) return std::nullopt;
    return centre + sign * nearest;
}

/// Negative inside.
double beyond(const Bounds& rectangle, Vec3 point) {
    const Vec3 offset = point - rectangle.centre();
    return std::max(std::abs(offset.x) - rectangle.size().x / 2,
                    std::abs(offset.y) - rectangle.size().y / 2);
}

void draw_rails(Pen& pen, const Table& table) {
    const double radius = table.ball_radius;
    const Bounds inside = table.bed.grown(cushion_width * radius);
    const double half = (table.rim - cushion_width * radius) / 2;
    const std::vector<Vec3> corners = inside.grown(half).outline();
    const auto lay = [&](double width, Rgba color) {
        for (std::size_t side = 0; side < 4; ++side) {
            pen.capsule(pen.view().of(corners[side]).pixel,
                        pen.view().of(corners[(side + 1) % 4]).pixel, width * pen.view().scale(),
                        color);
        }
    };
    lay(half, mixed(color::wood, color::shadow, 0.4));
    lay(half - 0.2 * radius, color::wood);
    // Diamonds mark quarters of the width.
    const Bounds sights = inside.grown(half);
    const Vec3 size = table.bed.size();
    for (int axis = 0; axis < 2; ++axis) {
        const int steps = size[axis] > 1.5 * size[1 - axis] ? 8 : 4;
        for (int step = 1; step < steps; ++step) {
            for (Vec3 place : {sights.min, sights.max}) {
                place[axis] = table.bed.min[axis] + size[axis] * step / steps;
                pen.disc(pen.view().of(place).pixel, 0.2 * radius * pen.view().scale(),
                         rgb(0xe9dfc8));
            }
        }
    }
}

/// With all that lies between it and the rail.
void draw_cushion(Pen& pen, const Table& table, const ObstacleDef3& shape) {
    const Projection& view = pen.view();
    const Bounds back = table.bed.grown(cushion_width * table.ball_radius);
    std::vector<std::array<Vec3, 2>> pieces = segments_of(shape);
    if (form_of(shape) == Form::disc) pieces.push_back({shape.position, shape.position});
    const auto stroke = [&](double radius, Rgba color) {
        for (const auto& [from, to] : pieces) {
            pen.capsule(view.of(from).pixel, view.of(to).pixel, radius * view.scale(), color);
        }
    };
    stroke(thickness_of(shape) + shade_width * table.ball_radius, shade);
    stroke(thickness_of(shape), color::cushion);
    for (const auto& [from, to] : pieces) {
        const Vec3 offset = between(from, to, 0.5) - back.centre();
        const int axis =
            std::abs(offset.x) - back.size().x / 2 > std::abs(offset.y) - back.size().y / 2 ? 0 : 1;
        const Vec3 out =
            along_axis(axis, std::copysign(cushion_width * table.ball_radius, offset[axis]));
        pen.fill({from, to, to + out, from + out}, color::cushion);
    }
}

/// It has a lip where it cuts into the rails.
void draw_pocket(Pen& pen, const Table& table, const ObstacleDef3& pocket) {
    constexpr int corners = 32;
    std::vector<Vec3> lip;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        lip.push_back(pocket.position + Vec3{std::cos(angle), std::sin(angle), 0} *
                                            (pocket.radius + 0.4 * table.ball_radius));
    }
    const Bounds rails = table.bed.grown(cushion_width * table.ball_radius);
    for (int axis = 0; axis < 2; ++axis) {
        pen.fill(clipped(lip, rails.min, along_axis(axis, -1)), leather);
        pen.fill(clipped(lip, rails.max, along_axis(axis, 1)), leather);
    }
    const Projected centre = pen.view().of(pocket.position);
    pen.disc(centre.pixel, pocket.radius * centre.scale, color::hole);
}

void draw_shadows(Pen& pen, const State& state) {
    for (std::size_t i = 0; state.balls.size() <= most_shadows && i < state.balls.size(); ++i) {
        const Projected seen = pen.view().of(state.balls[i].position);
        const double radius = state.balls[i].radius * seen.scale;
        const Vec2 spot = seen.pixel + Vec2{0.2, 0.28} * radius;
        pen.capsule(spot, spot, radius, faded(color::shadow, 0.45), 1 + 0.6 * radius);
    }
}

} // namespace

bool Table::includes(const ObstacleDef3& shape) const {
    if (!is_furniture(shape) || form_of(shape) == Form::hollow) return false;
    const auto outside = [&](Vec3 point) { return beyond(bed, point) > -slack * ball_radius; };
    if (has_outline(shape)) {
        const std::vector<Vec3> points = outline_of(shape).points;
        return std::all_of(points.begin(), points.end(), outside);
    }
    if (form_of(shape) != Form::half_space) {
        return form_of(shape) == Form::hole || outside(shape.position);
    }
    const std::vector<Vec3> corners = bed.grown(-slack * ball_radius).outline();
    return std::all_of(corners.begin(), corners.end(),
                       [&](Vec3 corner) { return clearance(shape, corner) > 0; });
}

Vec3 Table::place_in_tray(std::size_t index, std::size_t count) const {
    const double step = std::min(2.3 * ball_radius, bed.size().x / static_cast<double>(count));
    return {bed.min.x + ball_radius + step * static_cast<double>(index),
            bed.min.y - rim - tray_offset * ball_radius, 0};
}

Bounds Table::with_tray() const {
    Bounds bounds = bed.grown(rim);
    if (has_pockets) bounds.min.y -= (tray_offset + 1) * ball_radius;
    return bounds;
}

std::optional<Table> table_of(const State& state) {
    if (!state.has_cloth) return std::nullopt;
    const Bounds extent = extent_of(state);
    Table table;
    for (int axis = 0; axis < 2; ++axis) {
        const std::optional<double> low = nose_of(state, extent, axis, -1);
        const std::optional<double> high = nose_of(state, extent, axis, 1);
        if (!low || !high) return std::nullopt;
        table.bed.min[axis] = *low;
        table.bed.max[axis] = *high;
    }
    const double width = std::min(table.bed.size().x, table.bed.size().y);
    double radius = width / 25;
    for (const Ball& ball : state.balls) radius = std::min(radius, ball.radius);
    for (const Pocketed& one : state.pocketed) radius = std::min(radius, one.ball.radius);
    table.ball_radius = std::max(radius, width / 100);
    table.rim = least_rim * table.ball_radius;
    for (const Obstacle& each : state.obstacles) {
        const ObstacleDef3& shape = each.shape;
        if (form_of(shape) == Form::half_space || !table.includes(shape)) continue;
        table.has_pockets = table.has_pockets || form_of(shape) == Form::hole;
        for (const Vec3 point :
             has_outline(shape) ? outline_of(shape).points : Path{shape.position}) {
            const double reach = beyond(table.bed, point) + thickness_of(shape);
            table.rim = std::max(table.rim, reach + 0.9 * table.ball_radius);
        }
    }
    return table;
}

void draw_table(Pen& pen, const Table& table, const State& state) {
    std::vector<const ObstacleDef3*> cushions;
    std::vector<const ObstacleDef3*> pockets;
    for (const Obstacle& each : state.obstacles) {
        const ObstacleDef3& shape = each.shape;
        if (form_of(shape) == Form::half_space || !table.includes(shape)) continue;
        (form_of(shape) == Form::hole ? pockets : cushions).push_back(&shape);
    }
    const Bounds under_the_rails = table.bed.grown((cushion_width + 1) * table.ball_radius);
    pen.fill(under_the_rails.outline(), cushions.empty() ? color::cushion : color::cloth);
    if (cushions.empty()) { // Walls or planes stand for them.
        pen.fill(table.bed.outline(), shade);
        pen.fill(table.bed.grown(-shade_width * table.ball_radius).outline(), color::cloth);
    }
    for (const ObstacleDef3* cushion : cushions) draw_cushion(pen, table, *cushion);
    draw_rails(pen, table);
    for (const ObstacleDef3* pocket : pockets) draw_pocket(pen, table, *pocket);
    draw_shadows(pen, state);
}

} // namespace carom::draw
