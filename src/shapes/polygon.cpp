#include "shapes/polygon.hpp"

#include "geometry/box_tree.hpp"

#include <numeric>

namespace carom::detail {
namespace {

/// Twice the area, and below zero if the points run clockwise.
double signed_area(std::span<const Vec2> points) {
    double area = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        area += cross(points[i - 1] - points[0], points[i] - points[0]);
    return area;
}

/// Whether the second two points lie on different sides of the line through the first two, by more
/// than round-off. Edges that only touch stay as they are when a polygon has been turned.
bool parts(Vec2 from, Vec2 to, Vec2 one, Vec2 other) {
    const double noise = tolerance::touch_gap * length(to - from) * (length(from) + length(to));
    const double first = cross(to - from, one - from);
    const double second = cross(to - from, other - from);
    return std::min(first, second) < -noise && std::max(first, second) > noise;
}

} // namespace

void validate_polygon(std::span<const Vec2> points) {
    const std::size_t count = points.size();
    if (count < 3) refuse("points", "must number at least 3 in a polygon, but number ", count);
    const auto end_of = [&](Index edge) { return points[(edge + 1) % count]; };
    const auto bounds = [&](Index edge) {
        Bounds<2> box = bounds_of(points[edge], 0);
        box.include(bounds_of(end_of(edge), 0));
        return box;
    };
    std::vector<Index> edges(count);
    std::iota(edges.begin(), edges.end(), 0U);
    const BoxTree<2> tree(edges, 4, bounds);
    for (const Index edge : edges) {
        Index crossed = no_index;
        tree.for_each_near(bounds(edge), Space<2>(), [&](Index other, Vec2 /*shift*/) {
            if (parts(points[edge], end_of(edge), points[other], end_of(other)) &&
                parts(points[other], end_of(other), points[edge], end_of(edge)))
                crossed = std::min(crossed, other);
        });
        if (crossed == no_index) continue;
        refuse("points", "must not cross themselves, but the edge from point ", edge,
               " crosses that from point ", crossed, ", counting from 0");
    }
    if (signed_area(points) == 0) refuse("points", "must enclose an area in a polygon");
}

std::vector<Vec2> corners_of(std::span<const Vec2> points) {
    std::vector<Vec2> corners(points.begin(), points.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.size() > 1 && corners.back() == corners.front()) corners.pop_back();
    if (signed_area(corners) < 0) std::reverse(corners.begin(), corners.end());
    return corners;
}

} // namespace carom::detail
