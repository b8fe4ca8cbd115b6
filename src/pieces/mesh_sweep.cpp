#include "pieces/mesh_sweep.hpp"

#include <utility>

namespace carom::detail {
namespace {

/// A stretch of the course, in the mesh's own coordinates.
class Chord {
public:
    Chord(Vec3 start, Vec3 end, double reach)
        : start_(start), step_(end - start), reach_(reach),
          is_long_(squared(step_) > squared(reach)) {}

    /// No more than the share of its length after which the ball reaches the box.
    [[nodiscard]] double entry(const Bounds<3>& box) const {
        double first = 0;
        if (is_long_) {
            double last = 1;
            for (int axis = 0; axis < 3; ++axis) {
                if (step_[axis] == 0) continue;
                const double low = (box.min[axis] - reach_ - start_[axis]) / step_[axis];
                const double high = (box.max[axis] + reach_ - start_[axis]) / step_[axis];
                first = std::max(first, std::min(low, high));
                last = std::min(last, std::max(low, high));
            }
            if (first > last) return never;
        }
        // The box lies behind the plane through its nearest point.
        const Vec3 away = box.way_to(start_ + step_ * first);
        if (squared(away) <= squared(reach_)) return first;
        const double closing = -dot(away, step_);
        return closing > 0 ? first + (squared(away) - reach_ * length(away)) / closing : never;
    }

    /// Whether it stays out of reach of the triangle's plane.
    [[nodiscard]] bool clears(const TriangleTree::Corners& corners, double share) const {
        const Vec3 normal =
            TrianglePiece::normal_of({corners[1] - corners[0], corners[2] - corners[0]});
        const double first = dot(start_ - corners[0], normal);
        const double last = first + dot(step_, normal) * share;
        return std::min(first, last) > reach_ || std::max(first, last) < -reach_;
    }

private:
    Vec3 start_;
    Vec3 step_;
    double reach_;
    bool is_long_;
};

} // namespace

void sweep_mesh(const Surface<3>& mesh, const RelativePath<3>& course, const MeshSweep& sweep,
                const std::function<double(Index)>& meet) {
    const TriangleTree& tree = *mesh.tree;
    const double bend = course.most_acceleration(sweep.from);
    const bool stands = bend == 0 && course.velocity == Vec3{};
    const double duration =
        stands ? 0 : std::clamp(sweep.to - sweep.from, 0.0, tolerance::largest_number);
    // The path strays from a chord by its sag. Shorter chords sag less, but each costs a search.
    constexpr double most_chords = 256;
    constexpr double slack = 1e-6;
    const double whole_sag = bend * squared(duration) / 8;
    const double count =
        1 + std::floor(std::min(std::sqrt(4 * whole_sag / sweep.reach), most_chords));
    const double step = duration / count;

    double sought = never;
    Vec3 end = course.at(sweep.from).position;
    for (int taken = 0; taken < static_cast<int>(count); ++taken) {
        const double time = sweep.from + step * taken;
        if (time > sought) return;
        const Vec3 start = std::exchange(end, course.at(time + step).position);
        const double reach = (sweep.reach + whole_sag / squared(count)) * (1 + slack) +
                             tolerance::weld * (length(start) + length(end));
        const Chord chord(MeshPiece::to_own(mesh, start - mesh.origin),
                          MeshPiece::to_own(mesh, end - mesh.origin), reach / mesh.length);
        double share = 1;
        const auto cost = [&](const Bounds<3>& box) {
            const double entry = chord.entry(box);
            return entry <= share && sweep.floors.hide(box) ? never : entry;
        };
        tree.search(share, cost, [&](Index number) {
            const TriangleTree::Corners corners = tree.corners(number);
            if (sweep.floors.hide(corners)) return;
            Bounds<3> box = bounds_of(corners[0], 0);
            box.include(bounds_of(corners[1], 0));
            box.include(bounds_of(corners[2], 0));
            if (chord.entry(box) > share || chord.clears(corners, share)) return;
            sought = std::min(sought, meet(number));
            if (step > 0) share = std::clamp((sought - time) / step + slack, 0.0, 1.0);
        });
    }
}

} // namespace carom::detail
