// Meshes as people make them, and distances that share no code with the engine.
#pragma once

#include "support/scenes.hpp"

namespace carom::test {

inline Vec3 crossed(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Quaternion inverse(Quaternion turn) { return {-turn.x, -turn.y, -turn.z, turn.w}; }

/// A grid of triangles. `place` takes a column and a row.
ObstacleDef3 sheet(int columns, int rows, const auto& place) {
    ObstacleDef3 mesh{.type = ObstacleType::mesh};
    for (int column = 0; column <= columns; ++column) {
        for (int row = 0; row <= rows; ++row) {
            const auto last = static_cast<std::uint32_t>(mesh.vertices.size());
            const std::uint32_t beside = last - static_cast<std::uint32_t>(rows) - 1;
            mesh.vertices.push_back(place(column, row));
            if (column == 0 || row == 0) continue;
            mesh.triangles.push_back({last, last - 1, beside - 1});
            mesh.triangles.push_back({last, beside - 1, beside});
        }
    }
    return mesh;
}

/// Level at y = 0 and facing up, from 0 to `length` along x and from -2 to 2 along z.
inline ObstacleDef3 irregular_floor(int length, Random& random) {
    return sheet(2 * length, 8, [&](int column, int row) {
        const auto off = [&](bool inner) { return inner ? random.between(-0.12, 0.12) : 0; };
        return Vec3{column * 0.5 + off(column > 0 && column < 2 * length), 0,
                    row * 0.5 - 2 + off(row > 0 && row < 8)};
    });
}

/// Closed, and dented so that it has inner and outer edges.
inline ObstacleDef3 lumpy_ball(double radius, int rings, Random& random) {
    std::vector<double> radii(static_cast<std::size_t>(2 * rings * (rings + 1)));
    for (double& own : radii) own = radius * random.between(1 - 1.5 / rings, 1);
    return sheet(2 * rings, rings, [&](int column, int row) {
        if (row % rings == 0) return Vec3{0, row == 0 ? radius : -radius, 0};
        const int around = column % (2 * rings);
        const double turn = std::numbers::pi * around / rings;
        const double tilt = std::numbers::pi * row / rings;
        return Vec3{std::sin(tilt) * std::cos(turn), std::cos(tilt),
                    std::sin(tilt) * std::sin(turn)} *
               radii[around * (rings + 1) + row];
    });
}

/// The same surface in floats, with no shared vertex, with mixed winding, and with T-junctions,
/// slivers and triangles that have no area.
inline ObstacleDef3 as_exported(const ObstacleDef3& clean, Random& random) {
    ObstacleDef3 mesh{.type = ObstacleType::mesh};
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        if (random.chance(0.5)) std::swap(a, b);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Vec3 own : {a, b, c}) {
            Vec3 place = clean.position + clean.orientation * own;
            for (int axis = 0; axis < 3; ++axis) {
                const volatile auto rounded = static_cast<float>(place[axis]);
                place[axis] = rounded;
            }
            mesh.vertices.push_back(place);
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
    };
    for (const auto& [first, second, third] : clean.triangles) {
        const Vec3 a = clean.vertices[first];
        const Vec3 b = clean.vertices[second];
        const Vec3 c = clean.vertices[third];
        const Vec3 split = a + (b - a) * random.log_between(1e-7, 1);
        add(a, split, c);
        add(split, b, c);
        if (random.chance(0.1)) add(a, split, b);
    }
    return mesh;
}

template <int D> double distance_to_line(Vec<D> point, Vec<D> from, Vec<D> to) {
    const double size = dot(to - from, to - from);
    const double share = size > 0 ? std::clamp(dot(point - from, to - from) / size, 0.0, 1.0) : 0;
    return norm(point - from - (to - from) * share);
}

inline double distance_to_triangle(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
    const double rim = std::min({distance_to_line(point, a, b), distance_to_line(point, b, c),
                                 distance_to_line(point, c, a)});
    const Vec3 normal = crossed(b - a, c - a);
    const double u = dot(crossed(point - a, c - a), normal) / dot(normal, normal);
    const double v = dot(crossed(b - a, point - a), normal) / dot(normal, normal);
    return u > 0 && v > 0 && u + v < 1 ? norm(a + (b - a) * u + (c - a) * v - point) : rim;
}

template <int D>
double distance_to_chain(Vec<D> point, const std::vector<Vec<D>>& points, bool closed) {
    double least = INFINITY;
    for (std::size_t i = 0; i < points.size() - (closed ? 0 : 1); ++i)
        least =
            std::min(least, distance_to_line(point, points[i], points[(i + 1) % points.size()]));
    return least;
}

/// By the angle that the points wind round it.
template <int D> bool winds_round(const std::vector<Vec<D>>& points, Vec<D> point) {
    double angle = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec<D> from = points[i] - point;
        const Vec<D> to = points[(i + 1) % points.size()] - point;
        angle += std::atan2(from.x * to.y - from.y * to.x, dot(from, to));
    }
    return std::abs(angle) > 1;
}

/// To a polygon, a block, an arc, a lathe or a mesh, and zero or less inside.
template <int D> double distance_to(const ObstacleDef<D>& shape, Vec<D> point) {
    const Vec<D> offset = point - shape.position;
    const Vec3 own =
        inverse(shape.orientation) * Vec3{offset.x, offset.y, D == 3 ? offset[D - 1] : 0};
    if (shape.type == ObstacleType::polygon) {
        const double distance = distance_to_chain(point, shape.points, true);
        return (winds_round(shape.points, point) ? -distance : distance) - shape.radius;
    }
    if (shape.type == ObstacleType::block) {
        Vec<D> beyond;
        for (int axis = 0; axis < D; ++axis)
            beyond[axis] = std::max(std::abs(own[axis]) - shape.size[axis] / 2, 0.0);
        return norm(beyond) - shape.radius;
    }
    if constexpr (D == 2) {
        const auto [from, to] = shape.angles;
        const auto at = [&](double angle) {
            return norm(offset - Vec2{std::cos(angle), std::sin(angle)} * shape.radius);
        };
        const double turn = 2 * std::numbers::pi;
        const double angle =
            from + std::fmod(std::atan2(offset.y, offset.x) - from + 4 * turn, turn);
        return angle <= to ? at(angle) : std::min(at(from), at(to));
    } else if (shape.type == ObstacleType::lathe) {
        const Vec3 axis = shape.axis / norm(shape.axis);
        const Vec3 flat{norm(crossed(offset, axis)), dot(offset, axis), 0};
        return distance_to_chain(flat, shape.points, shape.closed) - shape.radius;
    } else {
        double least = INFINITY;
        for (const auto& [a, b, c] : shape.triangles) {
            least = std::min(least, distance_to_triangle(own / shape.scale, shape.vertices[a],
                                                         shape.vertices[b], shape.vertices[c]));
        }
        return least * shape.scale;
    }
}

/// One of those shapes, within about `size` of `centre`. `kind` counts round them.
template <int D> ObstacleDef<D> random_shape(int kind, Vec<D> centre, double size, Random& random) {
    ObstacleDef<D> shape{.type = ObstacleType::block, .position = centre};
    const double rounding = random.chance(0.3) ? random.between(0, 0.2) * size : 0;
    const Quaternion turn(D == 2 ? Vec3{0, 0, 1} : random.template direction<3>(),
                          random.between(0, 7));
    if (kind % 3 == 0) {
        shape.radius = rounding;
        for (int axis = 0; axis < D; ++axis) shape.size[axis] = random.log_between(0.1, 1.5) * size;
        if (random.chance(0.7)) shape.orientation = turn;
    } else if constexpr (D == 2) {
        const double from = random.between(-4, 4);
        if (kind % 3 == 1) {
            return {
                .type = ObstacleType::arc,
                .position = centre,
                .radius = size,
                .angles = {from, from + std::min(random.between(0.2, 6.6), 2 * std::numbers::pi)}};
        }
        shape = {.type = ObstacleType::polygon, .radius = rounding, .pivot = centre};
        const double step = 2 * std::numbers::pi / std::floor(random.between(3, 9));
        const double way = random.chance(0.5) ? 1 : -1;
        for (int corner = 0; corner * step < 6.2; ++corner) {
            const double angle = from + way * step * corner;
            shape.points.push_back(centre + Vec2{std::cos(angle), std::sin(angle)} *
                                                (size * random.between(0.3, 1)));
        }
    } else if (kind % 3 == 1) {
        shape = {.type = ObstacleType::lathe,
                 .position = centre,
                 .radius = rounding,
                 .axis = turn * Vec3{0, 2, 0}};
        double height = -size;
        while (height < size) {
            shape.points.emplace_back(random.chance(0.2) ? 0 : random.between(0, size), height, 0);
            height += random.between(0.3, 1.9) * size;
        }
    } else {
        shape =
            random.chance(0.5) ? lumpy_ball(1, 4, random) : sheet(3, 3, [&](int column, int row) {
                return Vec3{column / 1.5 - 1, random.between(-0.2, 0.2), row / 1.5 - 1};
            });
        shape.position = centre;
        shape.orientation = turn;
        shape.scale = size;
    }
    return shape;
}

} // namespace carom::test
