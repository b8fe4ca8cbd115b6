#pragma once

#include "core/index.hpp"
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

    /// Calls `visit` for each triangle in the boxes whose `cost` is at most `most`, which `visit`
    /// may lower. Cheaper boxes come first. A box must cost no more than those within it.
    template <class Cost, class Visit>
    void search(const double& most, const Cost& cost, const Visit& visit) const {
        struct Waiting {
            const Node* node;
            double cost;
        };
        std::array<Waiting, deepest> waiting; // NOLINT(*-member-init): it is filled as it is used.
        std::size_t count = 0;
        for (Waiting next{nodes_.data(), cost(bounds_)};;) {
            const Node& node = *next.node;
            if (next.cost <= most && node.count == 0) {
                const Node* children = &nodes_[node.first];
                Waiting other{children + 1, cost(box_of(children[1]))};
                next = {children, cost(box_of(children[0]))};
                if (other.cost < next.cost) std::swap(next, other);
                if (other.cost <= most) waiting[count++] = other;
                continue;
            }
            for (Index i = 0; next.cost <= most && i < node.count; ++i) visit(node.first + i);
            if (count == 0) return;
            next = waiting[--count];
        }
    }

private:
    static constexpr std::size_t deepest = 64;

    /// From the middle of `bounds_`, in multiples of `unit_`.
    struct Box {
        std::array<float, 3> min{};
        std::array<float, 3> max{};
    };
    struct Node {
        Box box;
        Index first = 0; ///< Of its triangles, or if it has none, of its two children.
        Index count = 0;
    };
    class Builder;

    [[nodiscard]] Bounds<3> box_of(const Node& node) const {
        const auto& [min, max] = node.box;
        return {middle_ + Vec3{min[0], min[1], min[2]} * unit_,
                middle_ + Vec3{max[0], max[1], max[2]} * unit_};
    }

    SharedList<Vec3> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
    Bounds<3> bounds_{};
    Vec3 middle_;
    double unit_ = 0;
    std::uint32_t digest_ = 0;
};

} // namespace carom::detail
