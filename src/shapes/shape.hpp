// What a shape is asked for. Each has a file of its own, and peg.hpp explains its members.
#pragma once

#include "fields/checks.hpp"
#include "geometry/orientation.hpp"
#include "geometry/space.hpp"
#include "pieces/piece_types.hpp"

#include <span>

namespace carom::detail {

/// How a shape looks to pictures, pointers and measurements. A new shape takes one of these forms,
/// so that none of them needs to know it.
enum class Form : std::uint8_t {
    disc,       ///< Solid within `radius` of `position`.
    hollow,     ///< Solid beyond that.
    hole,       ///< A disc that takes balls out of play.
    half_space, ///< Solid behind `normal` at `position`.
    lines,      ///< Its `Outline`.
    area,       ///< Solid within its `Outline`. In 3D a block, of which that is a cut.
    shell,      ///< Faces in 3D.
};

template <int D> struct Outline {
    std::vector<Vec<D>> points{};
    bool closed = false;
    double radius = 0; ///< By which it is thickened.
};

/// For a shape that exists only there.
template <int D> void validate_dimensions(const char* shape, int dimensions) {
    if (D != dimensions) refuse("type", shape, " needs a world of ", dimensions, " dimensions");
}

template <int D> Bounds<D> bounds_of(std::span<const Vec<D>> points, double radius) {
    Bounds<D> box = bounds_of(points[0], radius);
    for (const Vec<D>& point : points) box.include(bounds_of(point, radius));
    return box;
}

/// The piece with the axes of a block or a mesh.
template <int D>
Surface<D> oriented(PieceType type, const ObstacleDef<D>& obstacle, Surface<D> piece = {}) {
    const Quaternion turn = normalised(obstacle.orientation);
    piece.type = type;
    piece.origin = obstacle.position;
    piece.radius = type == PieceType::mesh ? 0 : obstacle.radius;
    piece.direction = from_space<D>(turn * Vec3{1, 0, 0});
    piece.spans = {from_space<D>(turn * Vec3{0, 1, 0}), from_space<D>(turn * Vec3{0, 0, 1})};
    return piece;
}

/// A search visits each image of an obstacle in a periodic box, so it may span only so many. `key`
/// is the field that holds its `points`.
template <int D>
void validate_in_periods(const ObstacleDef<D>& obstacle, std::span<const Vec<D>> points,
                         const char* key, const Space<D>& space) {
    if (!space.has_period) return;
    constexpr double most_periods = 16;
    const bool turns = felt_spin<D>(obstacle.angular_velocity) != Vec3{};
    const auto limit = [&](const char* name, double periods, const char* of_what) {
        if (periods > most_periods)
            refuse(name, "must lie within ", most_periods, " lengths of the periodic box", of_what);
    };
    const auto periods_in = [&](Vec<D> span) {
        return turns ? length(span) / space.narrowest() : length(scale(span, space.inverse_period));
    };
    const Vec<D> pivot = obstacle.pivot.value_or(points[0]);
    limit("radius", obstacle.radius / space.narrowest(), "");
    limit(obstacle.pivot ? "pivot" : key, length(scale(pivot - space.min, space.inverse_period)),
          " of it");
    limit(key, periods_in(points[0] - pivot), " of the pivot");
    for (const Vec<D>& point : points) limit(key, periods_in(point - points[0]), " of each other");
}

/// The same for one that its `position` and its box stand for.
template <int D>
void validate_in_periods(const ObstacleDef<D>& obstacle, const Bounds<D>& box, const char* key,
                         const Space<D>& space) {
    const std::array points{obstacle.position, box.min, box.max};
    validate_in_periods<D>(obstacle, std::span(points).first(1), "position", space);
    validate_in_periods<D>(obstacle, points, key, space);
}

/// Takes the pieces of one obstacle, and hands each to `place`.
template <int D, class Place> struct PieceSink {
    /// The next piece. It starts with the obstacle's `position`, `radius` and material.
    Surface<D> piece;
    const Space<D>& space;
    bool turns;
    Place place;
    std::size_t count = 0;
    bool closed = false; ///< Whether its segments enclose an area.

    void add(PieceType type) {
        piece.type = type;
        place(count++, piece);
    }

    void add(const Surface<D>& whole) { place(count++, whole); }

    /// In a periodic box it is cut into parts so short that a ball can only touch their nearest
    /// image.
    void add_line(PieceType type, Vec<D> from, Vec<D> to) {
        if (from == to) return;
        constexpr double parts_per_period = 8;
        const Vec<D> span = to - from;
        const double periods = turns ? length(span) * length(space.inverse_period)
                                     : length(scale(span, space.inverse_period));
        const auto parts = 1 + static_cast<std::size_t>(parts_per_period * periods);
        Surface<D> line = piece;
        line.type = type;
        line.direction = unit(span);
        line.length = dot(span, line.direction) / static_cast<double>(parts);
        for (std::size_t part = 0; part < parts; ++part) {
            line.origin = from + span * (static_cast<double>(part) / static_cast<double>(parts));
            place(count++, line);
        }
    }
};

} // namespace carom::detail
