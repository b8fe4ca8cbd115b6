#include "pieces/mesh_sweep.hpp"

#include <utility>

namespace carom::detail {
namespace {

std::array<float, 3> in_floats(Vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
}

/// A stretch of the course, in the mesh's own coordinates. Places along it are shares of its
/// length.
class Chord {
public:
    /// `bow` is the most that the path strays from it where its direction is known, and `reach`
    /// allows for all the rest.
    Chord(Vec3 start, Vec3 end, Vec3 bow, double reach)
        : start_(start), step_(end - start), bow_(bow), plane_reach_(reach),
          reach_(reach + length(bow)), is_long_(squared(step_) > squared(reach)) {
        bounds_ = bounds_of(start, reach_);
        bounds_.include(bounds_of(end, reach_));
        // No product with the inverse of so short a step overflows.
        for (int axis = 0; axis < 3 && is_long_; ++axis)
            inverse_[axis] = std::abs(step_[axis]) > 1 / tolerance::largest_rest
                                 ? 1 / step_[axis]
                                 : tolerance::largest_rest;
    }

    [[nodiscard]] const Bounds<3>& bounds() const { return bounds_; }

    /// The ball does not reach the cluster before this. Never, if it does not by `last`.
    [[nodiscard]] double entry(const TriangleTree::Cluster& cluster, double last) const {
        double first = 0;
        if (is_long_ && !clip(cluster.box(), first, last)) return never;
        if (cluster.longest_side() > 4 * reach_) return first;

        // The disc lies behind the plane through its nearest point, from wherever that is seen.
        const Vec3 late = cluster.way_to(start_ + step_ * last);
        if (squared(late) > squared(reach_) && dot(late, step_) <= 0) return never;
        const Vec3 early = cluster.way_to(start_ + step_ * first);
        if (squared(early) <= squared(reach_)) return first;
        const double closing = -dot(early, step_);
        return closing > 0 ? first + (squared(early) - reach_ * length(early)) / closing : never;
    }

    /// False if it stays out of reach of the triangle's plane or of its box, until `last`.
    [[nodiscard]] bool may_reach(const TriangleTree::Corners& corners, double last) const {
        const Vec3 normal = plane_of(corners);
        const double clearance = least_from_plane(dot(start_ - corners[0], normal), normal, last);
        if (clearance > 0 && squared(clearance) > squared(plane_reach_) * squared(normal))
            return false;
        double first = 0;
        return is_long_ ? clip(bounds_of(corners), first, last) : bounds_of(corners).meets(bounds_);
    }

    /// Calls `visit` for the triangles whose planes it comes near, and gathers them anew where it
    /// has left the patch. Returns false if a patch does not pay.
    bool search(MeshPatch& patch, const std::shared_ptr<const TriangleTree>& tree,
                const auto& visit) const {
        const double half = length(step_) / 2;
        if (2 * half > (patch_reach - 1) * plane_reach_) return false;
        const auto holds = [&](Vec3 point) {
            return squared(point - patch.centre) < squared(patch.reach - reach_);
        };
        if (patch.tree != tree || patch.reach <= reach_ || !holds(start_) ||
            !holds(start_ + step_)) {
            const double ahead = half > 0 ? (patch_reach - 1.5) * reach_ / (2 * half) : 0;
            gather(patch, tree, start_ + step_ * ahead, patch_reach * reach_);
        }
        if (patch.is_crowded) return false;

        const Vec3 start = (start_ - patch.centre) / patch.reach;
        const std::array middle = in_floats(start + step_ / (2 * patch.reach));
        const auto near = static_cast<float>((half + reach_) / patch.reach);
        const double least = plane_reach_ + TriangleTree::slack * patch.reach;
        // Those that are near are so at random, and are found without a branch.
        std::array<std::uint8_t, most_in_a_patch>
            close; // NOLINT(*-member-init): filled as it is used.
        std::size_t count = 0;
        for (std::size_t i = 0; i < patch.faces.size(); ++i) {
            const MeshPatch::Face& face = patch.faces[i];
            float apart = -(near + face.radius) * (near + face.radius);
            for (std::size_t axis = 0; axis < 3; ++axis)
                apart += (face.middle[axis] - middle[axis]) * (face.middle[axis] - middle[axis]);
            close[count] = static_cast<std::uint8_t>(i);
            count += static_cast<std::size_t>(apart <= 0);
        }
        for (const std::uint8_t i : std::span(close).first(count)) {
            const MeshPatch::Face& face = patch.faces[i];
            const Vec3 normal{face.normal[0], face.normal[1], face.normal[2]};
            if (least_from_plane((dot(start, normal) - face.level) * patch.reach, normal, 1) <=
                least)
                visit(face.triangle);
        }
        return true;
    }

private:
    static constexpr double patch_reach = 4;
    static constexpr std::size_t most_in_a_patch = 160;

    /// How near the path comes by `last` to a plane that it starts at `height` above.
    [[nodiscard]] double least_from_plane(double height, Vec3 normal, double last) const {
        const double side = height < 0 ? -1 : 1;
        return side * height + std::min(side * dot(step_, normal) * last, 0.0) +
               std::min(side * dot(bow_, normal), 0.0);
    }

    [[gnu::noinline]] static void gather(MeshPatch& patch,
                                         const std::shared_ptr<const TriangleTree>& tree,
                                         Vec3 centre, double reach) {
        if (patch.tree != tree) patch.tree = tree;
        patch.centre = centre;
        patch.reach = reach;
        patch.faces.clear();
        const double per_reach = 1 / reach;
        double most = 0;
        const auto cost = [](const TriangleTree::Cluster& /*cluster*/) { return 0.0; };
        tree->search(bounds_of(centre, reach), most, cost, [&](Index triangle) {
            const TriangleTree::Corners corners = tree->corners(triangle);
            const Bounds<3> box = bounds_of(corners);
            if (squared(box.way_to(centre)) > squared(reach)) return;
            const Vec3 plane = plane_of(corners);
            const Vec3 normal = plane == Vec3{} ? plane : plane * (1 / length(plane));
            const Vec3 low = (box.min - centre) * per_reach;
            const Vec3 high = (box.max - centre) * per_reach;
            const Bounds<3> patch_box = bounds_of(Vec3{}, 1);
            const Vec3 min = low - patch_box.way_to(low);
            const Vec3 max = high - patch_box.way_to(high);
            patch.faces.push_back(
                {in_floats((min + max) / 2),
                 static_cast<float>(length(max - min) / 2 + TriangleTree::slack), in_floats(normal),
                 static_cast<float>(
                     std::clamp(dot(corners[0] - centre, normal) * per_reach, -2.0, 2.0)),
                 triangle});
            if (patch.faces.size() > most_in_a_patch) most = -1;
        });
        patch.is_crowded = most < 0;
    }

    /// Its normal, of any length. A sliver has none that can be trusted.
    static Vec3 plane_of(const TriangleTree::Corners& corners) {
        const Vec3 one = corners[1] - corners[0];
        const Vec3 other = corners[2] - corners[0];
        const Vec3 normal = cross(one, other);
        return squared(normal) > squared(TriangleTree::slack * (squared(one) + squared(other)))
                   ? normal
                   : Vec3{};
    }

    bool clip(const Bounds<3>& box, double& first, double& last) const {
        for (int axis = 0; axis < 3; ++axis) {
            const double low = (box.min[axis] - reach_ - start_[axis]) * inverse_[axis];
            const double high = (box.max[axis] + reach_ - start_[axis]) * inverse_[axis];
            first = std::max(first, std::min(low, high));
            last = std::min(last, std::max(low, high));
        }
        return first <= last;
    }

    Vec3 start_;
    Vec3 step_;
    Vec3 bow_;
    Vec3 inverse_;
    Bounds<3> bounds_;
    double plane_reach_;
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
    constexpr double slack = TriangleTree::slack;
    const double whole_sag = bend * squared(duration) / 8;
    const double count =
        1 + std::floor(std::min(std::sqrt(4 * whole_sag / sweep.reach), most_chords));
    const double step = duration / count;

    const Vec3 bow = course.turns()
                         ? Vec3{}
                         : MeshPiece::to_own(mesh, course.acceleration * (squared(step) / -8));

    double sought = never;
    Vec3 end = course.at(sweep.from).position;
    for (int taken = 0; taken < static_cast<int>(count); ++taken) {
        const double time = sweep.from + step * taken;
        if (time > sought) return;
        const Vec3 start = std::exchange(end, course.at(time + step).position);
        const double reach =
            (sweep.reach + (course.turns() ? whole_sag / squared(count) : 0)) * (1 + slack) +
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
        if (sweep.patch == nullptr || !chord.search(*sweep.patch, mesh.tree, visit))
            tree.search(chord.bounds(), share, cost, visit);
    }
}

} // namespace carom::detail
