#pragma once

#include "shapes/peg.hpp"

namespace carom::detail {

/// A chain that is turned about an axis, as a band for each of its segments.
struct Lathe : Peg {
    static constexpr Form form = Form::shell;

    template <int D> static void validate(const ObstacleDef<D>& lathe, const Space<D>& space) {
        validate_dimensions<D>("lathe", 3);
        const std::vector<Vec<D>>& points = lathe.points;
        if (lathe.axis == Vec<D>{}) refuse("axis", "must not be zero");
        if (points.size() < 2)
            refuse("points", "must number at least 2 in a lathe, but number ", points.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (points[i].x < 0) {
                refuse(item_name("points", i),
                       "must not have a negative distance from the axis, but has ", points[i].x);
            }
            if (in_space(points[i]).z != 0)
                refuse(item_name("points", i),
                       "must be a distance and a height, with no third number");
        }
        validate_in_periods(lathe, bounds(lathe), "points", space);
    }

    static Surface<3> band_of(const ObstacleDef<3>& lathe, std::size_t i, Surface<3> band = {}) {
        const Vec3 from = lathe.points[i];
        const Vec3 to = lathe.points[(i + 1) % lathe.points.size()];
        band.type = PieceType::band;
        band.origin = lathe.position;
        band.direction = unit(lathe.axis);
        band.radius = lathe.radius;
        band.sizes = {from.x, from.y, to.x, to.y};
        return band;
    }

    template <int D> static void cut(const ObstacleDef<D>& lathe, auto& sink) {
        if constexpr (D == 3) {
            for (std::size_t i = 0; i < lathe.points.size() - (lathe.closed ? 0 : 1); ++i) {
                const Surface<3> band = band_of(lathe, i, sink.piece);
                sink.add(band);
                if (!lathe.sensor) cut_ribs(band, sink);
            }
        }
    }

    template <int D> static Bounds<D> bounds(const ObstacleDef<D>& lathe) {
        Bounds<D> box = bounds_of(lathe.position, 0);
        if constexpr (D == 3) {
            box = BandPiece::bounds(band_of(lathe, 0));
            for (std::size_t i = 1; i < lathe.points.size(); ++i)
                box.include(BandPiece::bounds(band_of(lathe, i)));
        }
        return box;
    }

    template <int D> static bool turns(const ObstacleDef<D>& lathe, Vec3 spin, Vec<D> pivot) {
        const auto swings = [&](Vec<D> arm) {
            return length(turning(spin, arm)) >
                   tolerance::long_round_off * length(spin) * length(arm);
        };
        return swings(lathe.axis) || swings(lathe.position - pivot);
    }

    template <int D>
    static void carry(ObstacleDef<D>& lathe, const RigidMotion<D>& mover, double time,
                      Vec<D> wrap) {
        lathe.position = mover.carried(lathe.position, time) + wrap;
        lathe.axis = mover.turned(lathe.axis, time);
    }

private:
    static void cut_ribs(const Surface<3>& band, auto& sink) {
        const Vec3 axis = band.direction;
        const Vec2 start = BandPiece::rim(band, 0);
        const Vec2 span = BandPiece::rim(band, 1) - start;
        const Turn<3> third(axis, 2 * std::numbers::pi / 3);
        Surface<3> rib = band;
        rib.type = PieceType::rib;
        rib.length = length(span);
        Vec3 side = across(axis);
        for (int count = 0; count < 3; ++count, side = third(side)) {
            rib.origin = band.origin + side * start.x + axis * start.y;
            rib.direction = rib.length > 0 ? (side * span.x + axis * span.y) / rib.length : axis;
            rib.spans = {axis, side * -start.x};
            sink.add(rib);
        }
    }
};

} // namespace carom::detail
