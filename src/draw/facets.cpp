#include "draw/facets.hpp"

#include "draw/paths.hpp"
#include "geometry/bounds.hpp"

#include <numbers>
#include <numeric>
#include <span>
#include <tuple>

namespace carom::draw {
namespace {

/// Faces that meet at less than 42 degrees are shaded as one curved surface.
constexpr double smooth_cosine = 0.743;
/// The cost of smoothing grows with the square of the faces at a vertex.
constexpr std::size_t most_faces_smoothed = 256;
constexpr std::uint32_t lathe_sides = 96;
constexpr std::uint32_t sides_between_ribs = 12;

struct TriangleList {
    /// Joins rows of `columns` points each.
    void add_grid(const std::vector<Vec3>& points, std::uint32_t columns) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), points.begin(), points.end());
        for (std::uint32_t at = first; at + columns < vertices.size(); ++at) {
            if ((at - first + 1) % columns == 0) continue;
            triangles.push_back({at, at + 1, at + columns + 1});
            triangles.push_back({at, at + columns + 1, at + columns});
        }
    }

    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
};

/// Each face is a grid that runs half way round the edges beside it.
TriangleList triangles_of_block(const ObstacleDef3& block) {
    // The tangents of 45, 30, 15 and 0 degrees.
    const std::vector<double> slants =
        block.radius > 0 ? std::vector{-1.0, -0.577, -0.268, -0.0, 0.0, 0.268, 0.577, 1.0}
                         : std::vector{-1.0, 1.0};
    TriangleList list;
    for (int face = 0; face < 6; ++face) {
        std::vector<Vec3> points;
        for (const double up : slants) {
            for (const double across : slants) {
                Vec3 outward = along_axis(face / 2, face % 2 == 0 ? -1 : 1);
                outward[(face / 2 + 1) % 3] = across;
                outward[(face / 2 + 2) % 3] = up;
                Vec3 corner;
                for (int axis = 0; axis < 3; ++axis) {
                    corner[axis] = std::copysign(block.size[axis] / 2, outward[axis]);
                }
                points.push_back(corner + unit(outward) * block.radius);
            }
        }
        list.add_grid(points, slants.size());
    }
    return list;
}

/// The lines that make a lathe's surface as they turn.
std::vector<Path> profiles_of(const ObstacleDef3& lathe) {
    const Path& forth = lathe.points;
    if (lathe.radius == 0) return {lathe.closed ? looped(forth) : forth};
    const Path back(forth.rbegin(), forth.rend());
    const auto skin = [&](const Path& loop) { return looped(offset_polygon(loop, lathe.radius)); };
    if (lathe.closed) return {skin(forth), skin(back)};
    Path both_ways = forth;
    both_ways.insert(both_ways.end(), back.begin(), back.end());
    return {skin(both_ways)};
}

Vec3 round_the_axis(Vec3 point, std::uint32_t side) {
    const double angle = 2 * std::numbers::pi * (side % lathe_sides) / lathe_sides;
    const double distance = std::max(point.x, 0.0);
    return {distance * std::cos(angle), point.y, distance * std::sin(angle)};
}

TriangleList triangles_of_lathe(const ObstacleDef3& lathe) {
    TriangleList list;
    for (const Path& profile : profiles_of(lathe)) {
        std::vector<Vec3> points;
        for (const Vec3 point : profile) {
            for (std::uint32_t side = 0; side <= lathe_sides; ++side) {
                points.push_back(round_the_axis(point, side));
            }
        }
        list.add_grid(points, lathe_sides + 1);
    }
    return list;
}

/// Triangles that know their neighbours. Vertices at the same place count as one.
class Joined {
public:
    Joined(std::vector<Vec3> vertices, std::span<const Triangle> triangles)
        : vertices_(std::move(vertices)), first_face_(vertices_.size() + 1) {
        const std::vector<std::uint32_t> same = first_at_each_place();
        for (const Triangle& given : triangles) {
            const Triangle face{same[given[0]], same[given[1]], same[given[2]]};
            const Vec3 normal = cross(vertices_[face[1]] - vertices_[face[0]],
                                      vertices_[face[2]] - vertices_[face[0]]);
            if (!(length(normal) > 0)) continue;
            faces_.push_back({face, unit(normal), length(normal)});
            for (const std::uint32_t vertex : face) ++first_face_[vertex];
        }
        std::partial_sum(first_face_.begin(), first_face_.end(), first_face_.begin());
        faces_by_vertex_.resize(first_face_.back());
        for (const Face& face : faces_) {
            for (const std::uint32_t at : face.corners) faces_by_vertex_[--first_face_[at]] = &face;
        }
    }

    void add_to(Facets& facets) const {
        facets.triangles.reserve(3 * faces_.size());
        for (const Face& face : faces_) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t from = face.corners[corner];
                const std::uint32_t to = face.corners[(corner + 1) % 3];
                facets.triangles.push_back(
                    {as_floats(vertices_[from]), as_floats(normal_at(from, face))});
                if (!is_crease(from, to, face)) continue;
                facets.creases.push_back(as_floats(vertices_[from]));
                facets.creases.push_back(as_floats(vertices_[to]));
            }
        }
    }

private:
    struct Face {
        Triangle corners{};
        Vec3 normal{};
        double area = 0;
    };

    [[nodiscard]] std::vector<std::uint32_t> first_at_each_place() const {
        std::vector<std::uint32_t> order(vertices_.size());
        std::iota(order.begin(), order.end(), 0U);
        const auto key = [this](std::uint32_t at) {
            return std::tie(vertices_[at].x, vertices_[at].y, vertices_[at].z);
        };
        std::stable_sort(order.begin(), order.end(),
                         [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
        std::vector<std::uint32_t> same(order.size());
        for (std::size_t i = 0; i < order.size(); ++i) {
            const bool repeats = i > 0 && key(order[i]) == key(order[i - 1]);
            same[order[i]] = repeats ? same[order[i - 1]] : order[i];
        }
        return same;
    }

    [[nodiscard]] std::span<const Face* const> faces_at(std::uint32_t vertex) const {
        return std::span(faces_by_vertex_)
            .subspan(first_face_[vertex], first_face_[vertex + 1] - first_face_[vertex]);
    }

    [[nodiscard]] Vec3 normal_at(std::uint32_t vertex, const Face& face) const {
        if (faces_at(vertex).size() > most_faces_smoothed) return face.normal;
        Vec3 sum;
        for (const Face* other : faces_at(vertex)) {
            const double cosine = dot(other->normal, face.normal); // Negative for mixed winding.
            if (std::abs(cosine) < smooth_cosine) continue;
            sum += other->normal * std::copysign(other->area, cosine);
        }
        return unit(sum);
    }

    [[nodiscard]] bool is_crease(std::uint32_t from, std::uint32_t to, const Face& face) const {
        if (faces_at(to).size() < faces_at(from).size()) std::swap(from, to);
        if (faces_at(from).size() > most_faces_smoothed) return false;
        const auto goes_on = [&](const Face* other) {
            return other != &face && std::ranges::count(other->corners, to) > 0 &&
                   std::abs(dot(other->normal, face.normal)) >= smooth_cosine;
        };
        return std::ranges::none_of(faces_at(from), goes_on);
    }

    std::vector<Vec3> vertices_;
    std::vector<Face> faces_;
    std::vector<std::uint32_t> first_face_; ///< Of each vertex, in `faces_by_vertex_`.
    std::vector<const Face*> faces_by_vertex_;
};

Facets facets_from(std::vector<Vec3> vertices, std::span<const Triangle> triangles) {
    Facets facets;
    if (triangles.empty()) return facets;
    detail::Bounds<3> box{vertices[triangles[0][0]], vertices[triangles[0][0]]};
    for (const Triangle& face : triangles) {
        for (const std::uint32_t at : face) box.include({vertices[at], vertices[at]});
    }
    facets.centre = between(box.min, box.max, 0.5);
    if (box.min != box.max) facets.radius = length(box.max - facets.centre);
    facets.half_size = (box.max - facets.centre) / facets.radius;
    for (Vec3& vertex : vertices) vertex = (vertex - facets.centre) / facets.radius;
    Joined(std::move(vertices), triangles).add_to(facets);
    return facets;
}

/// Without them, a turn about the axis could not be seen.
void add_ribs(const ObstacleDef3& lathe, Facets& facets) {
    for (const Path& profile : profiles_of(lathe)) {
        for (std::uint32_t side = 0; side < lathe_sides; side += sides_between_ribs) {
            for (std::size_t i = 1; i < profile.size(); ++i) {
                for (const Vec3 end : {profile[i - 1], profile[i]}) {
                    const Vec3 place = (round_the_axis(end, side) - facets.centre) / facets.radius;
                    facets.creases.push_back(as_floats(place));
                }
            }
        }
    }
}

} // namespace

bool Facets::suit(const ObstacleDef3& shape) const {
    const auto key = [](const ObstacleDef3& one) {
        return std::tie(one.type, one.size, one.radius, one.points, one.closed, one.vertices,
                        one.triangles);
    };
    return key(shape) == key(source);
}

bool has_facets(const ObstacleDef3& shape) {
    using enum ObstacleType;
    return shape.type == lathe || shape.type == mesh || (shape.type == block && shape.size.z > 0);
}

Facets facets_of(const ObstacleDef3& shape) {
    Facets facets;
    if (shape.type == ObstacleType::mesh) {
        facets = facets_from({shape.vertices.begin(), shape.vertices.end()},
                             {shape.triangles.data(), shape.triangles.size()});
    } else {
        const bool is_lathe = shape.type == ObstacleType::lathe;
        TriangleList list = is_lathe ? triangles_of_lathe(shape) : triangles_of_block(shape);
        facets = facets_from(std::move(list.vertices), list.triangles);
        if (is_lathe) add_ribs(shape, facets);
    }
    facets.source = shape;
    return facets;
}

} // namespace carom::draw
