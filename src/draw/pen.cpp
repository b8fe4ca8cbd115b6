#include "draw/pen.hpp"

#include <numbers>

namespace carom::draw {
namespace {

Point as_point(Vec2 pixel) { return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)}; }
Vec2 turned_left(Vec2 direction) { return {direction.y, -direction.x}; }

} // namespace

bool Pen::cut(Vec2& from, Vec2& to, double margin) const {
    const Viewport& viewport = view_.viewport();
    for (int axis = 0; axis < 2; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            const double limit = side * viewport.centre()[axis] + viewport.size[axis] / 2 + margin;
            const double beyond_from = side * from[axis] - limit;
            const double beyond_to = side * to[axis] - limit;
            if (beyond_from <= 0 && beyond_to <= 0) continue;
            if (!(beyond_from <= 0 || beyond_to <= 0)) return false;
            const Vec2 crossing = between(from, to, beyond_from / (beyond_from - beyond_to));
            (beyond_from > 0 ? from : to) = crossing;
        }
    }
    return viewport.contains(from, margin + 1) && viewport.contains(to, margin + 1);
}

void Pen::capsule(Vec2 from, Vec2 to, double radius, Rgba color, double softness) {
    if (!(radius < largest_radius) || !cut(from, to, radius + softness)) return;
    layer_.push_back({.corners = {as_point(from), as_point(to), as_point(to), as_point(from)},
                      .outset = static_cast<float>(radius),
                      .softness = static_cast<float>(softness),
                      .is_capsule = 1,
                      .color = color});
}

void Pen::quadrilateral(std::array<Vec2, 4> corners, double outset, Rgba color) {
    const double area = cross(corners[2] - corners[0], corners[3] - corners[1]) / 2;
    constexpr double least_area = 0.01;
    if (!(std::abs(area) > least_area)) return;
    if (area < 0) std::reverse(corners.begin(), corners.end());
    Flat flat{.outset = static_cast<float>(outset), .color = color};
    std::transform(corners.begin(), corners.end(), flat.corners.begin(), as_point);
    layer_.push_back(flat);
}

void Pen::line(Vec2 from, Vec2 to, Stroke stroke) {
    capsule(from, to, stroke.width * view_.viewport().unit / 2, stroke.color);
}

void Pen::line(Vec3 from, Vec3 to, Stroke stroke) {
    const Projected start = view_.of(view_.in_front(from, to));
    const Projected end = view_.of(view_.in_front(to, from));
    if (start.scale > 0 && end.scale > 0) line(start.pixel, end.pixel, stroke);
}

void Pen::dashed_line(Vec3 from, Vec3 to, Stroke stroke) {
    const double period = 14 * view_.viewport().unit / view_.scale();
    const double count = std::clamp(std::round(length(to - from) / period), 1.0, 400.0);
    for (int dash = 0; dash < count; ++dash) {
        line(between(from, to, (dash + 0.25) / count), between(from, to, (dash + 0.75) / count),
             stroke);
    }
}

void Pen::band(Vec2 from, Vec2 to, double radius, Rgba color) {
    if (!(radius < largest_radius) || !cut(from, to, radius + 1)) return;
    const Vec2 side = turned_left(unit(to - from)) * radius;
    quadrilateral({from + side, to + side, to - side, from - side}, 0, color);
}

void Pen::arrow(Vec2 from, Vec2 to, Stroke stroke) {
    const double width = stroke.width * view_.viewport().unit;
    const double head = std::min(2.2 * width + 4 * view_.viewport().unit, 0.6 * length(to - from));
    if (!(head > 1)) return;
    const Vec2 back = unit(from - to) * head;
    const Vec2 side = turned_left(back) * 0.55;
    capsule(from, to + back * 0.9, std::min(width, head / 2) / 2, stroke.color);
    if (!view_.viewport().contains(to, head)) return;
    quadrilateral({to, to + back + side, to + back, to + back - side}, 0, stroke.color);
}

void Pen::arrow(Vec3 from, Vec3 to, Stroke stroke) {
    const Projected start = view_.of(from);
    const Projected end = view_.of(view_.in_front(to, from));
    if (start.scale > 0 && end.scale > 0) arrow(start.pixel, end.pixel, stroke);
}

void Pen::ring(Vec2 centre, double radius, Stroke stroke) {
    if (!(radius > 0)) return;
    // Enough sides to stay within a tenth of a pixel of the circle.
    const int sides = static_cast<int>(std::clamp(7 * std::sqrt(radius), 12.0, 2000.0));
    const auto corner = [&](int side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        return centre + Vec2{std::cos(angle), std::sin(angle)} * radius;
    };
    for (int side = 0; side < sides; ++side) line(corner(side), corner(side + 1), stroke);
}

void Pen::dashed_ring(Vec2 centre, double radius, Stroke stroke) {
    const double dashes = std::clamp(std::round(0.7 * radius / view_.viewport().unit), 6.0, 400.0);
    const auto at = [&](double dash) {
        const double angle = 2 * std::numbers::pi * dash / dashes;
        return centre + Vec2{std::cos(angle), std::sin(angle)} * radius;
    };
    for (int dash = 0; dash < dashes; ++dash) line(at(dash), at(dash + 0.45), stroke);
}

void Pen::fill(std::vector<Vec2> polygon, Rgba color) {
    const Viewport& viewport = view_.viewport();
    for (const Vec2 inward : {Vec2{1, 0}, Vec2{0, 1}}) {
        polygon = clipped(polygon, viewport.corner - inward, inward);
        polygon = clipped(polygon, viewport.corner + viewport.size + inward, -inward);
    }
    constexpr double hides_seams = 0.5;
    for (std::size_t i = 2; i < polygon.size(); i += 2) {
        const Vec2 last =
            i + 1 < polygon.size() ? polygon[i + 1] : between(polygon[i], polygon[0], 0.5);
        quadrilateral({polygon[0], polygon[i - 1], polygon[i], last}, hides_seams, color);
    }
}

void Pen::fill(const std::vector<Vec3>& polygon, Rgba color) {
    std::vector<Vec2> pixels;
    for (const Vec3 corner : polygon) {
        const Projected seen = view_.of(corner);
        if (seen.scale == 0) return;
        pixels.push_back(seen.pixel);
    }
    fill(std::move(pixels), color);
}

void Pen::fill_any(std::vector<Vec3> polygon, Rgba color) {
    const auto turn = [](Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - a).z; };
    double area = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        area += turn(polygon[0], polygon[i - 1], polygon[i]);
    }
    if (area < 0) std::reverse(polygon.begin(), polygon.end());
    // Cuts off one corner after another, whose triangle holds no other corner.
    for (std::size_t i = 0, misses = 0; polygon.size() >= 3 && misses < polygon.size(); ++i) {
        const std::size_t tip = (i + 1) % polygon.size();
        const Vec3 a = polygon[i % polygon.size()];
        const Vec3 b = polygon[tip];
        const Vec3 c = polygon[(i + 2) % polygon.size()];
        const auto inside = [&](Vec3 point) {
            return turn(a, b, point) > 0 && turn(b, c, point) > 0 && turn(c, a, point) > 0;
        };
        if (turn(a, b, c) < 0 || std::any_of(polygon.begin(), polygon.end(), inside)) {
            ++misses;
            continue;
        }
        fill({a, b, c}, color);
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(tip));
        misses = 0;
    }
}

} // namespace carom::draw
