#pragma once

#include "core/index.hpp"
#include "core/memory.hpp"
#include "geometry/bounds.hpp"

#include <carom/definitions.hpp>

#include <span>

namespace carom::detail {

/// The triangles of a mesh in a tree of boxes, in the mesh's own coordinates. It never changes, so
/// all obstacles and worlds that hold the same lists share one.
class TriangleTree {
public:
    using Corners = std::array<Vec3, 3>;

    /// Builds it, unless the lists have one. Throws if they make no mesh.
    static std::shared_ptr<const TriangleTree> of(const SharedList<Vec3>& vertices,
                                                  const SharedList<Triangle>& triangles);
    TriangleTree(SharedList<Vec3> vertices, std::span<const Triangle> triangles);

    [[nodiscard]] Index size() const { return static_cast<Index>(triangles_.size()); }
    /// Triangles are numbered as the tree has them, which follows from the lists alone.
    [[nodiscard]] Corners corners(Index triangle) const {
        const auto [a, b, c] = triangles_[triangle];
        return {vertices_[a], vertices_[b], vertices_[c]};
    }
    [[nodiscard]] const Bounds<3>& bounds() const { return bounds_; }
    /// A hash of the two lists.
    [[nodiscard]] std::uint32_t digest() const { return digest_; }

    /// Some triangles that lie near each other.
    class Cluster {
    public:
        Cluster(const TriangleTree& tree, Index node) : tree_(&tree), node_(node) {}

        [[nodiscard]] Bounds<3> box() const {
            const auto& [min, max] = tree_->nodes_[node_].box;
            return {tree_->from_floats(min), tree_->from_floats(max)};
        }
        [[nodiscard]] double longest_side() const {
            const auto& [min, max] = tree_->nodes_[node_].box;
            return std::max({max[0] - min[0], max[1] - min[1], max[2] - min[2]}) * tree_->unit_;
        }
        /// To a point, from a disc that holds them. Unlike their box it is as flat as they are, so
        /// a ball on a fine mesh is clear of most that lie under it.
        [[nodiscard]] Vec3 way_to(Vec3 point) const {
            const Disc& disc = tree_->discs_[node_];
            const Vec3 axis{disc.axis[0], disc.axis[1], disc.axis[2]};
            const Vec3 offset = point - tree_->from_floats(disc.centre);
            const double height = dot(offset, axis);
            const double half = disc.half_thickness * tree_->unit_;
            const double radius = disc.radius * tree_->unit_;
            const Vec3 aside = offset - axis * height;
            const Vec3 above = axis * (height - std::clamp(height, -half, half));
            return squared(aside) > squared(radius) ? above + aside * (1 - radius / length(aside))
                                                    : above;
        }

    private:
        const TriangleTree* tree_;
        Index node_;
    };

    /// Of its distance: how far round-off may take `Cluster::way_to` from the truth.
    static constexpr double slack = 1e-6;

    /// Calls `visit` for each triangle of the clusters that meet `region` and whose `cost` is at
    /// most `most`, which `visit` may lower. The cheaper of two clusters comes first.
    template <class Cost, class Visit>
    void search(const Bounds<3>& region, const double& most, const Cost& cost,
                const Visit& visit) const {
        const Box near = to_floats(region);
        const auto cost_of = [&](Index node) {
            return nodes_[node].box.meets(near) ? cost(Cluster(*this, node)) : never;
        };
        const auto is_sought = [&](double own) { return own <= most && own != never; };
        struct Waiting {
            Index node;
            double cost;
            double most; ///< When that was found.
        };
        std::array<Waiting, deepest> waiting; // NOLINT(*-member-init): it is filled as it is used.
        waiting[0] = {0, cost_of(0), most};
        for (std::size_t count = 1; count > 0;) {
            const Waiting last = waiting[--count];
            Index next = last.node;
            bool sought = is_sought(last.cost) && (last.most == most || is_sought(cost_of(next)));
            while (sought && nodes_[next].count == 0) {
                const Index first = nodes_[next].first;
                prefetch_below(nodes_[first]);
                prefetch_below(nodes_[first + 1]);
                const double one = cost_of(first);
                const double other = cost_of(first + 1);
                next = first + static_cast<Index>(other < one);
                if (is_sought(std::max(one, other)))
                    waiting[count++] = {2 * first + 1 - next, std::max(one, other), most};
                sought = is_sought(std::min(one, other));
            }
            for (Index i = 0; sought && i < nodes_[next].count; ++i) visit(nodes_[next].first + i);
        }
    }

private:
    static constexpr std::size_t deepest = 64;
    static constexpr float round_off = 0x1p-23F;

    /// From the middle of `bounds_`, in multiples of `unit_`.
    using Floats = std::array<float, 3>;
    struct Box {
        Floats min{};
        Floats max{};

        [[nodiscard]] bool meets(const Box& other) const {
            float gap = -1;
            for (int axis = 0; axis < 3; ++axis)
                gap = std::max({gap, other.min[axis] - max[axis], min[axis] - other.max[axis]});
            return gap <= 0;
        }
    };
    struct Node {
        Box box;
        Index first = 0; ///< Of its triangles, or if it has none, of its two children.
        Index count = 0;
    };
    struct Disc {
        Floats centre{};
        Floats axis{};
        float half_thickness = 0;
        float radius = 0;
    };
    class Builder;

    [[nodiscard]] Vec3 from_floats(Floats place) const {
        return middle_ + Vec3{place[0], place[1], place[2]} * unit_;
    }
    [[nodiscard]] Floats to_floats(Vec3 point) const {
        const auto within = [this](double value) {
            return static_cast<float>(std::clamp(value / unit_, -1.0, 1.0));
        };
        point -= middle_;
        return {within(point.x), within(point.y), within(point.z)};
    }
    [[nodiscard]] Box to_floats(const Bounds<3>& box) const {
        return {to_floats(box.min), to_floats(box.max)};
    }
    void fit_disc(Index node);
    /// A large mesh does not fit in the caches, and a search mostly waits for it.
    void prefetch_below(const Node& node) const {
        if (node.count > 0) return prefetch(&triangles_[node.first]);
        for (const Index child : {node.first, node.first + 1}) {
            prefetch(&nodes_[child]);
            prefetch(&discs_[child]);
        }
    }

    SharedList<Vec3> vertices_;
    LargeVector<Triangle> triangles_;
    LargeVector<Node> nodes_; ///< Children come after their parent.
    LargeVector<Disc> discs_; ///< One for each node.
    Bounds<3> bounds_{};
    Vec3 middle_;
    double unit_ = 0;
    std::uint32_t digest_ = 0;
};

inline Bounds<3> bounds_of(const TriangleTree::Corners& corners) {
    Bounds<3> box{corners[0], corners[0]};
    box.include({corners[1], corners[1]});
    box.include({corners[2], corners[2]});
    return box;
}

} // namespace carom::detail
