#pragma once

#include "shapes/peg.hpp"

namespace carom::detail {

/// A part of a circle, which stops balls from both sides.
struct Arc : Peg {
    static constexpr Form form = Form::lines;
    static constexpr double whole_turn = 2 * std::numbers::pi;

    /// The angle that it covers. An end below its start is reached by going on past a whole turn.
    template <int D> static double width_of(const ObstacleDef<D>& arc) {
        const double width = arc.angles.y - arc.angles.x;
        return width > 0 ? std::min(width, whole_turn) : whole_turn + std::fmod(width, whole_turn);
    }

    static Vec2 way_at(double angle) {
        const auto [sine, cosine] = sine_and_cosine(std::fmod(angle, whole_turn));
        return {cosine, sine};
    }

    template <int D> static void validate(const ObstacleDef<D>& arc, const Space<D>& space) {
        validate_dimensions<D>("arc", 2);
        if (arc.angles.x == arc.angles.y)
            refuse("angles", "must differ, but both are ", arc.angles.x);
        // So that degrees do not pass for a whole circle.
        if (std::abs(arc.angles.y - arc.angles.x) >
            whole_turn * (1 + tolerance::quaternion_slack)) {
            refuse("angles", "are in radians, and must lie within 2 pi of each other, but are ",
                   arc.angles.x, " and ", arc.angles.y);
        }
        Peg::validate(arc, space);
    }

    template <int D> static Surface<2> piece_of(const ObstacleDef<D>& arc, Surface<2> piece = {}) {
        const double width = width_of(arc);
        piece.type = PieceType::arc;
        piece.origin = {arc.position.x, arc.position.y};
        piece.radius = 0;
        piece.length = arc.radius;
        piece.spans = {way_at(arc.angles.x),
                       way_at(width < whole_turn ? arc.angles.y : arc.angles.x)};
        piece.sizes = {width};
        return piece;
    }

    template <int D> static void cut(const ObstacleDef<D>& arc, auto& sink) {
        if constexpr (D == 2) {
            const Surface<2> whole = piece_of(arc, sink.piece);
            sink.add(whole);
            if (arc.sensor || width_of(arc) == whole_turn) return;
            // A ball may lie on both ends at once, and each piece holds it at one point.
            sink.piece.radius = 0;
            sink.piece.is_seam = true;
            for (const Vec2 way : whole.spans) {
                sink.piece.origin = arc.position + way * arc.radius;
                sink.piece.front = -way;
                sink.add(PieceType::sphere);
            }
        }
    }

    template <int D> static Bounds<D> bounds(const ObstacleDef<D>& arc) {
        const auto [min, max] = ArcPiece::bounds(piece_of(arc));
        return {from_space<D>(in_space(min)), from_space<D>(in_space(max))};
    }

    template <int D> static Outline<D> outline(const ObstacleDef<D>& arc) {
        constexpr double step = whole_turn / 192;
        const double width = width_of(arc);
        const int steps = 1 + static_cast<int>(width / step);
        Outline<D> outline;
        for (int i = 0; i <= steps; ++i) {
            const Vec2 way = way_at(arc.angles.x + width * i / steps);
            outline.points.push_back(arc.position + from_space<D>(in_space(way)) * arc.radius);
        }
        return outline;
    }

    template <int D> static bool turns(const ObstacleDef<D>& arc, Vec3 spin, Vec<D> pivot) {
        return width_of(arc) < whole_turn ? spin != Vec3{} : Peg::turns(arc, spin, pivot);
    }

    template <int D>
    static void carry(ObstacleDef<D>& arc, const RigidMotion<D>& mover, double time, Vec<D> wrap) {
        arc.position = mover.carried(arc.position, time) + wrap;
        if (!mover.turns || width_of(arc) == whole_turn) return;
        const double first =
            std::fmod(arc.angles.x + mover.spin.z * (time - mover.time), whole_turn);
        arc.angles = {first, std::max(first + width_of(arc), std::nextafter(first, never))};
    }
};

} // namespace carom::detail
