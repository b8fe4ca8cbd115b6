#pragma once

#include "core/index.hpp"
#include "geometry/space.hpp"

#include <vector>

namespace carom::detail {

/// A balanced tree of bounding boxes, in which one item comes or goes in logarithmic time.
template <int D> class DynamicTree {
public:
    /// Returns the leaf, which `erase` takes.
    Index insert(Index item, const Bounds<D>& bounds);
    void erase(Index leaf);

    [[nodiscard]] bool empty() const { return root_ == no_index; }
    [[nodiscard]] std::size_t size() const { return (nodes_.size() - free_.size() + 1) / 2; }
    [[nodiscard]] const Bounds<D>& bounds() const { return nodes_[root_].bounds; }
    [[nodiscard]] const Bounds<D>& bounds_of_leaf(Index leaf) const { return nodes_[leaf].bounds; }

    /// Calls `visit(item, shift)` for each item that meets `region` once it is moved back by
    /// `shift`, a whole number of periods.
    template <class Visit>
    void for_each_near(const Bounds<D>& region, const Space<D>& space, const Visit& visit) const {
        if (empty()) return;
        for_each_image(space, region, bounds(), [&](Vec<D> shift) {
            search(root_, {region.min + shift, region.max + shift},
                   [&](Index item) { visit(item, shift); });
        });
    }

private:
    struct Node {
        Bounds<D> bounds{};
        std::array<Index, 2> children{}; ///< A leaf's first is its item.
        Index parent = no_index;
        int height = 0; ///< Zero for a leaf.
    };

    template <class Visit>
    void search(Index at, const Bounds<D>& region, const Visit& visit) const {
        const Node& node = nodes_[at];
        if (!node.bounds.meets(region)) return;
        if (node.height == 0) return visit(node.children[0]);
        search(node.children[0], region, visit);
        search(node.children[1], region, visit);
    }

    Index place(const Node& node);
    /// Puts `heir` where `node` hangs.
    void replace(Index node, Index heir);
    void adopt(Index parent, Index first, Index second);
    void mend_upwards(Index node);

    std::vector<Node> nodes_;
    std::vector<Index> free_;
    Index root_ = no_index;
};

extern template class DynamicTree<2>;
extern template class DynamicTree<3>;

} // namespace carom::detail
