#pragma once

#include "pieces/edged.hpp"

#include <optional>

namespace carom::detail {

/// A unit vector at a right angle to another.
inline Vec3 across(Vec3 axis) {
    return unit(cross(axis, std::abs(axis.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
}

/// A segment that is turned about the axis through `origin` along `direction`. Its `sizes` are the
/// distance from the axis and the height of one end, and then of the other.
struct BandPiece : EdgedPiece<BandPiece> {
    static constexpr bool concave = true;

    static Vec2 rim(const Surface<3>& band, std::size_t end) {
        return {band.sizes[2 * end], band.sizes[2 * end + 1]};
    }
    static Vec3 off_axis(const Surface<3>& band, Vec3 vector) {
        return vector - band.direction * dot(vector, band.direction);
    }

    /// In the half plane through the axis and the point.
    static Nearest<2> nearest_of_profile(const Surface<3>& band, Vec2 place) {
        const Vec2 span = rim(band, 1) - rim(band, 0);
        const Vec2 offset = place - rim(band, 0);
        const double along = dot(offset, span);
        if (along <= 0 || along >= squared(span))
            return Nearest<2>::edge_at(place - rim(band, along <= 0 ? 0 : 1));
        const Vec2 normal = Vec2{span.y, -span.x} / length(span);
        const double height = dot(offset, normal);
        return {height < 0 ? -normal : normal, std::abs(height)};
    }

    static Nearest<3> nearest(const Surface<3>& band, Vec3 offset) {
        const Vec3 radial = off_axis(band, offset);
        const double distance = length(radial);
        const Nearest<2> flat = nearest_of_profile(band, {distance, dot(offset, band.direction)});
        const Vec2 way = flat.outward;
        // On the axis a whole ring is nearest, which pushes along the axis.
        if (distance <= tolerance::long_round_off * length(offset))
            return {band.direction * (way.y == 0 ? 0 : way.y / std::abs(way.y)), flat.distance};
        return {radial * (way.x / distance) + band.direction * way.y, flat.distance, flat.on_edge,
                true, way.x < 0 ? distance / -way.x : never};
    }

    /// The point across the axis from the nearest, which a ball that is wedged in it touches too.
    static std::optional<Nearest<3>> far_side(const Surface<3>& band, Vec3 offset) {
        const Vec3 radial = off_axis(band, offset);
        const double distance = length(radial);
        if (distance <= tolerance::long_round_off * length(offset)) return std::nullopt;
        const Nearest<2> flat = nearest_of_profile(band, {-distance, dot(offset, band.direction)});
        const Vec2 way = flat.outward;
        return Nearest<3>{radial * (-way.x / distance) + band.direction * way.y, flat.distance,
                          flat.on_edge};
    }

    static Bounds<3> bounds(const Surface<3>& band) {
        const Vec3 axis = band.direction;
        const Vec3 reach{length(Vec2{axis.y, axis.z}), length(Vec2{axis.x, axis.z}),
                         length(Vec2{axis.x, axis.y})};
        const auto ring = [&](Vec2 own) {
            const Vec3 centre = band.origin + axis * own.y;
            return Bounds<3>{centre - reach * own.x, centre + reach * own.x};
        };
        Bounds<3> box = ring(rim(band, 0));
        box.include(ring(rim(band, 1)));
        return box.widened(band.radius);
    }

    /// The straight lines of the band that end where a rim comes nearest to a face's plane.
    static void for_each_edge(const Surface<3>& band, const Bounds<3>& box, const auto& visit) {
        const auto visit_line = [&](Vec3 side) {
            const auto at = [&](Vec2 own) { return side * own.x + band.direction * own.y; };
            visit(at(rim(band, 0)), at(rim(band, 1) - rim(band, 0)));
        };
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 normal;
            normal[axis] = 1;
            const Vec3 way = off_axis(band, normal);
            if (length(way) < tolerance::same_normal) continue;
            for (std::size_t which = 0; which < 4; ++which) {
                const Vec2 own = rim(band, which % 2);
                const double level = (which < 2 ? box.min : box.max)[axis] - band.origin[axis] -
                                     band.direction[axis] * own.y;
                const double cosine =
                    own.x > 0 ? std::clamp(level / (own.x * length(way)), -1.0, 1.0) : 1;
                const Vec3 aside =
                    cross(band.direction, unit(way)) * std::sqrt(1 - squared(cosine));
                visit_line(unit(way) * cosine + aside);
                visit_line(unit(way) * cosine - aside);
            }
        }
    }

    // The distance from the profile is convex in the height and in the distance d from the axis.
    // Where the band lies further out than the ball, d needs a bound from above, and for any k it
    // is at most (d^2 + k^2) / 2k.
    static GapBound inward_bound(const Surface<3>& band, const Nearest<3>& nearest,
                                 const Probe<3>& probe) {
        const Vec3 radial = off_axis(band, probe.offset);
        const double distance = length(radial);
        const Vec2 way =
            nearest_of_profile(band, {distance, dot(probe.offset, band.direction)}).outward;
        GapBound bound = tangent_bound(band, nearest, probe);
        if (way.x >= 0) return bound;

        const double k = std::max({distance, bound.value / 2, probe.floor});
        const double pull = !probe.course->is_parabola()
                                ? probe.most_acceleration
                                : length(off_axis(band, probe.course->acceleration));
        const double speed = length(off_axis(band, probe.velocity)) + std::sqrt(pull * k);
        const Vec3 outward = radial * (way.x / k) + band.direction * way.y;
        return {bound.value + way.x * squared(distance - k) / (2 * k),
                dot(outward, probe.velocity) - probe.course->growth,
                probe.pull_against(outward) - way.x * squared(speed) / k,
                pull > 0 ? 2 * std::sqrt(k / pull) : never};
    }
};

} // namespace carom::detail
