#pragma once

#include "shapes/chain.hpp"

namespace carom::detail {

/// Throws if the points enclose no area, or if two edges cross.
void validate_polygon(std::span<const Vec2> points);
/// Anticlockwise, and none twice in a row.
std::vector<Vec2> corners_of(std::span<const Vec2> points);

/// The solid area within its points: edges that stop balls from outside, and the area itself.
struct Polygon : Chain {
    static constexpr Form form = Form::area;

    template <int D> static void validate(const ObstacleDef<D>& polygon, const Space<D>& space) {
        validate_dimensions<D>("polygon", 2);
        if constexpr (D == 2) validate_polygon(polygon.points);
        validate_in_periods(polygon, points(polygon), "points", space);
    }

    template <int D> static void cut(const ObstacleDef<D>& polygon, auto& sink) {
        if constexpr (D == 2) {
            const std::vector<Vec2> corners = corners_of(polygon.points);
            Surface<2> area = sink.piece;
            area.type = PieceType::polygon;
            area.origin = corners[0];
            const bool solid = !polygon.sensor && !polygon.zone;
            area.sides = solid ? Sides::inside : Sides::both;
            for (const Vec2 corner : corners) area.corners.push_back(corner - corners[0]);
            sink.add(area);
            if (solid) cut_edges(corners, sink);
        }
    }

    template <int D> static Outline<D> outline(const ObstacleDef<D>& polygon) {
        return {polygon.points, true, polygon.radius};
    }

private:
    static void cut_edges(const std::vector<Vec2>& corners, auto& sink) {
        const auto corner = [&](std::size_t i) { return corners[i % corners.size()]; };
        const auto front_of = [&](std::size_t i) { return left_of(corner(i + 1), corner(i)); };
        sink.piece.sides = Sides::front;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            sink.piece.front = front_of(i);
            sink.add_line(PieceType::segment, corner(i), corner(i + 1));
        }
        // The seam of an inner corner would face only the inside, and this front leaves it none.
        sink.piece.is_seam = true;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 between = front_of(i) + front_of(i + 1);
            sink.piece.origin = corner(i + 1);
            sink.piece.front = unit(between == Vec2{} ? corner(i + 1) - corner(i) : between);
            sink.add(PieceType::sphere);
        }
    }
};

} // namespace carom::detail
