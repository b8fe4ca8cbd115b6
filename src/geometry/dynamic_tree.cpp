#include "geometry/dynamic_tree.hpp"

namespace carom::detail {
namespace {

template <int D> Bounds<D> joined(Bounds<D> a, const Bounds<D>& b) {
    a.include(b);
    return a;
}

template <int D> double girth(const Bounds<D>& bounds) {
    double sum = 0;
    for (int axis = 0; axis < D; ++axis) sum += bounds.max[axis] - bounds.min[axis];
    return sum;
}

} // namespace

template <int D> Index DynamicTree<D>::insert(Index item, const Bounds<D>& bounds) {
    const Index leaf = place({.bounds = bounds, .children = {item, 0}});
    if (empty()) return root_ = leaf;
    const auto cost = [&](Index child) {
        const Bounds<D>& own = nodes_[child].bounds;
        return 2 * girth(joined(own, bounds)) - girth(own);
    };
    Index sibling = root_;
    while (nodes_[sibling].height > 0) {
        const auto [first, second] = nodes_[sibling].children;
        sibling = cost(first) <= cost(second) ? first : second;
    }
    const Index parent = place({});
    replace(sibling, parent);
    adopt(parent, sibling, leaf);
    mend_upwards(nodes_[parent].parent);
    return leaf;
}

template <int D> void DynamicTree<D>::erase(Index leaf) {
    const Index parent = nodes_[leaf].parent;
    free_.push_back(leaf);
    if (parent == no_index) {
        root_ = no_index;
        return;
    }
    const Index sibling = nodes_[parent].children[0] ^ nodes_[parent].children[1] ^ leaf;
    replace(parent, sibling);
    free_.push_back(parent);
    mend_upwards(nodes_[sibling].parent);
}

template <int D> Index DynamicTree<D>::place(const Node& node) {
    if (free_.empty()) {
        nodes_.push_back(node);
        return static_cast<Index>(nodes_.size() - 1);
    }
    const Index slot = free_.back();
    free_.pop_back();
    nodes_[slot] = node;
    return slot;
}

template <int D> void DynamicTree<D>::replace(Index node, Index heir) {
    const Index parent = nodes_[heir].parent = nodes_[node].parent;
    if (parent == no_index) {
        root_ = heir;
        return;
    }
    std::array<Index, 2>& children = nodes_[parent].children;
    children[children[0] == node ? 0 : 1] = heir;
}

template <int D> void DynamicTree<D>::adopt(Index parent, Index first, Index second) {
    nodes_[parent].children = {first, second};
    nodes_[parent].bounds = joined(nodes_[first].bounds, nodes_[second].bounds);
    nodes_[parent].height = 1 + std::max(nodes_[first].height, nodes_[second].height);
    nodes_[first].parent = nodes_[second].parent = parent;
}

// Where one child is two levels taller, its own taller child changes places with the other.
template <int D> void DynamicTree<D>::mend_upwards(Index node) {
    const auto by_height = [this](Index parent) {
        const auto [first, second] = nodes_[parent].children;
        return nodes_[first].height <= nodes_[second].height ? std::pair(first, second)
                                                             : std::pair(second, first);
    };
    for (; node != no_index; node = nodes_[node].parent) {
        auto [low, tall] = by_height(node);
        if (nodes_[tall].height > nodes_[low].height + 1) {
            const auto [stays, rises] = by_height(tall);
            adopt(tall, low, stays);
            low = rises;
        }
        adopt(node, low, tall);
    }
}

template class DynamicTree<2>;
template class DynamicTree<3>;

} // namespace carom::detail
