#include "pieces/mesh.hpp"

#include "geometry/triangle_tree.hpp"
#include "pieces/piece_types.hpp"

namespace carom::detail {
namespace {

struct PlacedTriangle {
    Vec3 origin;
    std::array<Vec3, 2> spans;
};

PlacedTriangle placed(const Surface<3>& mesh, Index number) {
    const auto [a, b, c] = mesh.tree->corners(number);
    return {mesh.origin + MeshPiece::to_world(mesh, a),
            {MeshPiece::to_world(mesh, b - a), MeshPiece::to_world(mesh, c - a)}};
}

Nearest<3> nearest_of(const Surface<3>& mesh, Index number, Vec3 point) {
    const auto [origin, spans] = placed(mesh, number);
    return TrianglePiece::nearest_to(spans, TrianglePiece::normal_of(spans), point - origin);
}

} // namespace

Surface<3> MeshPiece::triangle(const Surface<3>& mesh, Index number) {
    const auto [origin, spans] = placed(mesh, number);
    return {.type = PieceType::triangle,
            .owner = mesh.owner,
            .origin = origin,
            .direction = TrianglePiece::normal_of(spans),
            .placed_at = mesh.placed_at,
            .moves = mesh.moves,
            .sides = mesh.sides,
            .spans = spans};
}

Touch<3> MeshPiece::touch_triangle(const Surface<3>& mesh, Index number, Vec3 centre,
                                   double radius) {
    return nearest_of(mesh, number, centre).touch(mesh, radius);
}

double MeshPiece::time_over(const Surface<3>& mesh, Index number, const Path<3>& path,
                            Vec3 acceleration) {
    const auto [origin, spans] = placed(mesh, number);
    const std::array corners{Vec3{}, spans[0], spans[1]};
    const Vec3 normal = cross(spans[0], spans[1]);
    double time = never;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec3 inward = cross(normal, corners[(edge + 1) % 3] - corners[edge]);
        time = std::min(time, time_to_close(dot(path.position - origin - corners[edge], inward),
                                            dot(path.velocity, inward), dot(acceleration, inward)));
    }
    return time;
}

void MeshPiece::for_each_within(const Surface<3>& mesh, Vec3 centre, double reach,
                                const Visit& visit) {
    const Vec3 own = to_own(mesh, centre - mesh.origin);
    reach = (reach * (1 + TriangleTree::slack) + tolerance::weld * length(centre)) / mesh.length;
    const auto cost = [&](const TriangleTree::Cluster& cluster) {
        return cluster.longest_side() > reach ? 0 : squared(cluster.way_to(own));
    };
    mesh.tree->search(bounds_of(own, reach), squared(reach), cost, [&](Index number) {
        if (squared(bounds_of(mesh.tree->corners(number)).way_to(own)) <= squared(reach))
            visit(number);
    });
}

void MeshPiece::for_each_in(const Surface<3>& mesh, const Bounds<3>& box, const Visit& visit) {
    const auto cost = [&](const TriangleTree::Cluster& cluster) {
        const Bounds<3> own = cluster.box();
        const Vec3 centre = mesh.origin + to_world(mesh, (own.min + own.max) / 2);
        const Bounds<3> turned = turned_box(mesh, centre, (own.max - own.min) * (mesh.length / 2));
        return turned.widened(tolerance::weld * length(centre)).meets(box) ? 0 : never;
    };
    mesh.tree->search(mesh.tree->bounds(), 0, cost, visit);
}

Nearest<3> MeshPiece::nearest(const Surface<3>& mesh, Vec3 offset) {
    const Vec3 own = to_own(mesh, offset);
    Nearest<3> best{{}, never};
    double most = never;
    mesh.tree->search(
        mesh.tree->bounds(), most,
        [&](const TriangleTree::Cluster& cluster) {
            return std::max(squared(cluster.box().way_to(own)), squared(cluster.way_to(own)));
        },
        [&](Index number) {
            const Nearest<3> other = nearest_of(mesh, number, mesh.origin + offset);
            if (other.distance < best.distance) best = other;
            most = squared(best.distance * (1 + TriangleTree::slack) / mesh.length);
        });
    return best;
}

Bounds<3> MeshPiece::bounds(const Surface<3>& mesh) {
    const auto [min, max] = mesh.tree->bounds();
    const Vec3 centre = mesh.origin + to_world(mesh, (min + max) / 2);
    return turned_box(mesh, centre, (max - min) * (mesh.length / 2))
        .widened(tolerance::weld * (length(centre) + length(max - min) * mesh.length));
}

void MeshPiece::hold(Surface<3>& mesh, const ObstacleDef<3>& obstacle) {
    mesh.length = obstacle.scale;
    mesh.tree = TriangleTree::of(obstacle.vertices, obstacle.triangles);
    mesh.triangle_count = mesh.tree->size();
}

std::uint32_t MeshPiece::digest(const Surface<3>& mesh) { return mesh.tree->digest(); }

double MeshPiece::gap_to(const Surface<3>& mesh, const Bounds<3>& box) {
    if (box.min == box.max) return mesh.touch(box.min, 0).gap;
    double gap = never;
    for_each_in(mesh, box, [&](Index number) {
        if (gap > 0) gap = TrianglePiece::gap_to(triangle(mesh, number), box);
    });
    return gap;
}

} // namespace carom::detail
