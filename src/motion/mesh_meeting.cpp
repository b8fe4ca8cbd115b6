#include "motion/meeting_time.hpp"
#include "motion/piece_meeting.hpp"
#include "pieces/mesh_sweep.hpp"

namespace carom::detail {
namespace {

MeshPatch* patch_for(const Motions<3>& motions, Index ball, const Surface<3>& mesh, double now) {
    if (ball >= motions.patches.size()) motions.patches.resize(ball + 1);
    return motions.patches[ball].claim(mesh.tree, now) ? &motions.patches[ball] : nullptr;
}

/// The planes of the triangles that the ball lies on, each moved as far as the ball will sink.
Floors floors_of(const Motions<3>& motions, Index ball, const Surface<3>& mesh,
                 const RelativePath<3>& course, double duration) {
    Floors floors;
    if (!motions.is_general() || duration == never) return floors;
    std::array<Index, std::tuple_size_v<decltype(floors.all)>> lowest{};
    lowest.fill(no_index);
    for (const Index partner : motions.partners[ball]) {
        Index number = partner - mesh.first_triangle;
        if (number >= mesh.tree->size()) continue;
        for (Index& known : lowest) {
            if (number < known) std::swap(number, known);
        }
    }
    const auto [position, velocity] = course.at(0);
    for (const Index number : lowest) {
        if (number == no_index) break;
        const Vec3 normal = MeshPiece::touch_triangle(mesh, number, position, course.radius).normal;
        if (normal == Vec3{}) continue;
        const double closing = dot(velocity, normal) + course.growth;
        const double pull = course.most_acceleration_along(normal, 0);
        const double time =
            closing > 0 && pull < 0 ? std::min(closing / -pull, duration) : duration;
        const double sinks = std::max((closing + pull * time / 2) * time, 0.0);
        const double level =
            dot(position - mesh.origin, normal) + course.radius * (1 - tolerance::flush) + sinks;
        floors.all[floors.count++] = {MeshPiece::to_own(mesh, normal) * mesh.length,
                                      level / mesh.length};
    }
    return floors;
}

} // namespace

Meeting mesh_meeting(const Motions<3>& motions, Index ball, Index mesh, Vec3 shift,
                     SearchSpan search) {
    Meeting first;
    if (!motions.may_meet(ball, mesh)) return first;
    const Surfaces<3>& surfaces = is_zone(mesh) ? motions.sensors.zones : motions.surfaces;
    const Surface<3>& piece = surfaces[mesh];
    Span span{.limit = search.limit};
    const RelativePath<3> course = course_at(motions, surfaces, ball, piece, shift, span);
    const auto meet = [&](Index number) {
        const Index triangle = piece.first_triangle + number;
        span.limit = std::min(search.limit, first.time);
        if (!is_zone(mesh)) {
            const Surface<3> alone = MeshPiece::triangle(piece, number);
            first.keep_earlier(
                {PieceMeeting<3>(motions, ball, triangle, alone, course, span).time(), triangle});
        } else if (!motions.sensors.holds(triangle, ball)) {
            first.keep_earlier(
                {zone_crossing_time(motions, ball, triangle, shift, span.limit), triangle});
        }
        return first.time - span.start;
    };
    MeshSweep sweep{std::max(search.now - span.start, 0.0),
                    std::min(search.limit, span.until) - span.start, motions.paths[ball].radius,
                    floors_of(motions, ball, piece, course, span.until - span.start)};
    if (search.use_index) {
        if (sweep.floors.count > 0) sweep.patch = patch_for(motions, ball, piece, search.now);
        sweep_mesh(piece, course, sweep, std::cref(meet));
        return first;
    }
    for (Index number = 0; number < piece.tree->size(); ++number) {
        if (!sweep.floors.hide(piece.tree->corners(number))) meet(number);
    }
    return first;
}

Index facet_under(const Motions<3>& motions, Index ball, Index last, double now) {
    const Surface<3>& mesh = motions.surfaces[last];
    const Vec3 centre = motions.position(ball, now);
    const double radius = motions.paths[ball].radius;
    std::pair<double, Index> nearest{tolerance::margin / 4 * radius, no_index};
    const auto measure = [&](Index number) {
        if (mesh.first_triangle + number == last) return never;
        const Touch<3> touch = MeshPiece::touch_triangle(mesh, number, centre, radius);
        if (touch.facing && !touch.on_edge)
            nearest = std::min(nearest, {touch.gap, mesh.first_triangle + number});
        return never;
    };
    const MeshSweep sweep{.reach = radius + nearest.first,
                          .patch = patch_for(motions, ball, mesh, now)};
    sweep_mesh(mesh, {centre}, sweep, std::cref(measure));
    return nearest.second;
}

} // namespace carom::detail
