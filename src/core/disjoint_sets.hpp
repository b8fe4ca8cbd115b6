#pragma once

#include "core/index.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace carom::detail {

/// Union-find. The root of a set is its lowest index, and each parent comes before its children.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { reset(count); }
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), Index{0});
    }

    [[nodiscard]] Index parent(Index index) const { return parents_[index]; }
    Index root(Index index) {
        Index* const parents = parents_.data();
        // Two steps nearly always reach the root, so they are taken without asking.
        index = parents[parents[index]];
        while (parents[index] != index) index = parents[index] = parents[parents[index]];
        return index;
    }
    void unite(Index a, Index b) {
        const Index root_a = root(a);
        const Index root_b = root(b);
        parents_[a] = parents_[b] = parents_[root_a] = parents_[root_b] = std::min(root_a, root_b);
    }

private:
    std::vector<Index> parents_;
};

} // namespace carom::detail
