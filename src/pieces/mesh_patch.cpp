#include "pieces/mesh_patch.hpp"

#include "pieces/chord.hpp"

namespace carom::detail {
namespace {

/// In reaches of the ball: the radius of a patch, and how far ahead of the ball its centre is put.
constexpr double patch_reach = 4;
constexpr double patch_lead = 2.5;
/// With more, the tree is quicker.
constexpr std::size_t most_faces = 160;

std::array<float, 3> in_floats(Vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
}

} // namespace

bool MeshPatch::search(const Tree& tree, const Chord& chord,
                       const std::function<void(Index)>& visit) {
    const double way = length(chord.step());
    if (way > (patch_reach - 1) * chord.plane_reach()) return false;
    const auto holds = [&](Vec3 point) {
        return reach_ > chord.reach() && squared(point - centre_) < squared(reach_ - chord.reach());
    };
    if (tree_ != tree || !holds(chord.start()) || !holds(chord.start() + chord.step())) {
        if (tree_ != tree) tree_ = tree;
        centre_ = chord.start() + chord.step() * (way > 0 ? patch_lead * chord.reach() / way : 0);
        reach_ = patch_reach * chord.reach();
        gather();
    }
    if (faces_.size() > most_faces) return false;

    const Vec3 start = (chord.start() - centre_) / reach_;
    const std::array middle = in_floats(start + chord.step() / (2 * reach_));
    const auto near = static_cast<float>((way / 2 + chord.reach()) / reach_);
    // Those that are near are so at random, and are found without a branch.
    std::array<std::uint8_t, most_faces> close{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < faces_.size(); ++i) {
        const Face& face = faces_[i];
        float apart = -(near + face.radius) * (near + face.radius);
        for (std::size_t axis = 0; axis < 3; ++axis)
            apart += (face.middle[axis] - middle[axis]) * (face.middle[axis] - middle[axis]);
        close[count] = static_cast<std::uint8_t>(i);
        count += static_cast<std::size_t>(apart <= 0);
    }
    const double least = chord.plane_reach() + TriangleTree::slack * reach_;
    for (const std::uint8_t i : std::span(close).first(count)) {
        const Face& face = faces_[i];
        const Vec3 normal{face.normal[0], face.normal[1], face.normal[2]};
        if (chord.least_from_plane((dot(start, normal) - face.level) * reach_, normal, 1) <= least)
            visit(face.triangle);
    }
    return true;
}

void MeshPatch::gather() {
    faces_.clear();
    const double per_reach = 1 / reach_;
    const auto within_patch = [&](Vec3 point) {
        point = (point - centre_) * per_reach;
        return point - bounds_of(Vec3{}, 1).way_to(point);
    };
    double most = 0;
    const auto cost = [](const TriangleTree::Cluster& /*cluster*/) { return 0.0; };
    tree_->search(bounds_of(centre_, reach_), most, cost, [&](Index triangle) {
        const TriangleTree::Corners corners = tree_->corners(triangle);
        const Bounds<3> box = bounds_of(corners);
        if (squared(box.way_to(centre_)) > squared(reach_)) return;
        const Vec3 plane = plane_of(corners);
        const Vec3 normal = plane == Vec3{} ? plane : plane * (1 / length(plane));
        const double level = std::clamp(dot(corners[0] - centre_, normal) * per_reach, -2.0, 2.0);
        const Vec3 min = within_patch(box.min);
        const Vec3 max = within_patch(box.max);
        faces_.push_back({in_floats((min + max) / 2),
                          static_cast<float>(length(max - min) / 2 + TriangleTree::slack),
                          in_floats(normal), static_cast<float>(level), triangle});
        if (faces_.size() > most_faces) most = -1;
    });
}

} // namespace carom::detail
