#include "draw/pen.hpp"

#include <numbers>

namespace carom::draw {
namespace {

Point as_point(Vec2 pixel) { return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)}; }
Vec2 turned_left(Vec2 direction) { return {direction.y, -direction.x}; }

/// Where a side of a polygon goes through a level strip.
struct Crossing {
    Vec2 top{};
    Vec2 bottom{};
    int winding = 0;
};

/// From left to right. No corner lies inside the strip.
std::vector<Crossing> crossings(const std::vector<Vec2>& loop, double top, double bottom) {
    std::vector<Crossing> found;
    for (std::size_t i = 1; i < loop.size(); ++i) {
        const Vec2 from = loop[i - 1];
        const Vec2 to = loop[i];
        if ((from.y <= top) == (to.y <= top)) continue;
        const auto at = [&](double y) {
            return Vec2{between(from, to, (y - from.y) / (to.y - from.y)).x, y};
        };
        found.push_back({at(top), at(bottom), to.y > from.y ? 1 : -1});
    }
    std::sort(found.begin(), found.end(), [](const Crossing& a, const Crossing& b) {
        return a.top.x + a.bottom.x < b.top.x + b.bottom.x;
    });
    return found;
}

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

void Pen::dashed_path(const Path& path, Stroke stroke) {
    const double period = 12 * view_.viewport().unit / view_.scale();
    for (const auto& [place, direction] : stations_on(path, period)) {
        line(place - direction * (period / 4), place + direction * (period / 4), stroke);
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
    constexpr double hides_seams = 0.5;
    fill_convex(std::move(polygon), hides_seams, color);
}

void Pen::fill_convex(std::vector<Vec2> polygon, double outset, Rgba color) {
    const Viewport& viewport = view_.viewport();
    for (const Vec2 inward : {Vec2{1, 0}, Vec2{0, 1}}) {
        polygon = clipped(polygon, viewport.corner - inward, inward);
        polygon = clipped(polygon, viewport.corner + viewport.size + inward, -inward);
    }
    for (std::size_t i = 2; i < polygon.size(); i += 2) {
        const Vec2 last =
            i + 1 < polygon.size() ? polygon[i + 1] : between(polygon[i], polygon[0], 0.5);
        quadrilateral({polygon[0], polygon[i - 1], polygon[i], last}, outset, color);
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

void Pen::fill_any(const Path& polygon, Rgba color) {
    // In level strips, which meet between rows of pixels and so show no seams.
    const double top = std::floor(view_.viewport().corner.y);
    const double bottom = std::ceil(view_.viewport().corner.y + view_.viewport().size.y);
    std::vector<Vec2> corners;
    std::vector<double> levels;
    for (const Vec3 point : looped(polygon)) {
        const Vec2 pixel = view_.of(point).pixel;
        corners.emplace_back(pixel.x, std::round(pixel.y));
        levels.push_back(std::clamp(corners.back().y, top, bottom));
    }
    std::sort(levels.begin(), levels.end());
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    for (std::size_t level = 1; level < levels.size(); ++level) {
        const std::vector<Crossing> sides = crossings(corners, levels[level - 1], levels[level]);
        int winding = 0;
        for (std::size_t side = 0; side + 1 < sides.size(); ++side) {
            winding += sides[side].winding;
            if (winding == 0) continue;
            const Crossing& next = sides[side + 1];
            fill_convex({sides[side].top, next.top, next.bottom, sides[side].bottom}, 0, color);
        }
    }
}

} // namespace carom::draw
