#include "pieces/mesh_sweep.hpp"

#include "pieces/chord.hpp"

#include <utility>

namespace carom::detail {

void sweep_mesh(const Surface<3>& mesh, const RelativePath<3>& course, const MeshSweep& sweep,
                const std::function<double(Index)>& meet) {
    const TriangleTree& tree = *mesh.tree;
    const double bend = course.most_acceleration(sweep.from);
    const bool stands = bend == 0 && course.velocity == Vec3{};
    const double duration =
        stands ? 0 : std::clamp(sweep.to - sweep.from, 0.0, tolerance::largest_number);
    // The path strays from a chord by its sag. Shorter chords sag less, but each costs a search.
    constexpr double most_chords = 256;
    constexpr double slack = TriangleTree::slack;
    const double whole_sag = bend * squared(duration) / 8;
    const double count =
        1 + std::floor(std::min(std::sqrt(4 * whole_sag / sweep.reach), most_chords));
    const double step = duration / count;

    const Vec3 bow = course.is_parabola()
                         ? MeshPiece::to_own(mesh, course.acceleration * (squared(step) / -8))
                         : Vec3{};

    double sought = never;
    Vec3 end = course.at(sweep.from).position;
    for (int taken = 0; taken < static_cast<int>(count); ++taken) {
        const double time = sweep.from + step * taken;
        if (time > sought) return;
        const Vec3 start = std::exchange(end, course.at(time + step).position);
        const double reach =
            (sweep.reach + (course.is_parabola() ? 0 : whole_sag / squared(count))) * (1 + slack) +
            tolerance::weld * (length(start) + length(end));
        const Chord chord(MeshPiece::to_own(mesh, start - mesh.origin),
                          MeshPiece::to_own(mesh, end - mesh.origin), bow, reach / mesh.length);
        double share = 1;
        const auto cost = [&](const TriangleTree::Cluster& cluster) {
            return chord.entry(cluster, share);
        };
        const auto visit = [&](Index number) {
            const TriangleTree::Corners corners = tree.corners(number);
            if (sweep.floors.hide(corners) || !chord.may_reach(corners, share)) return;
            sought = std::min(sought, meet(number));
            if (step > 0) share = std::clamp((sought - time) / step + slack, 0.0, 1.0);
        };
        if (sweep.patch == nullptr || !sweep.patch->search(mesh.tree, chord, std::cref(visit)))
            tree.search(chord.bounds(), share, cost, visit);
    }
}

} // namespace carom::detail
