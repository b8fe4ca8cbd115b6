#pragma once

#include "core/index.hpp"
#include "geometry/bounds.hpp"
#include "geometry/space.hpp"

#include <vector>

namespace carom::detail {

/// A tree of bounding boxes over things that stay put, split at the median. It copes with any
/// sizes and any spread.
template <int D> class BoxTree {
public:
    BoxTree() = default;
    template <class BoundsOf>
    BoxTree(std::vector<Index> items, std::size_t leaf_size, const BoundsOf& bounds_of_item)
        : items_(std::move(items)), leaf_size_(leaf_size) {
        if (!empty()) build(1, 0, items_.size(), bounds_of_item);
    }

    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] const Bounds<D>& bounds() const { return nodes_[1]; }

    /// Calls `visit(item, shift)` for at least each item that meets `region` once it is moved back
    /// by `shift`, a whole number of periods.
    template <class Visit>
    void for_each_near(const Bounds<D>& region, const Space<D>& space, const Visit& visit) const {
        if (empty()) return;
        for_each_image(space, region, bounds(), [&](Vec<D> shift) {
            search(1, 0, items_.size(), {region.min + shift, region.max + shift},
                   [&](Index item) { visit(item, shift); });
        });
    }

private:
    template <class BoundsOf>
    void build(std::size_t node, std::size_t begin, std::size_t end,
               const BoundsOf& bounds_of_item) {
        Bounds<D> box = bounds_of_item(items_[begin]);
        Bounds<D> middles{box.min + box.max, box.min + box.max};
        for (std::size_t i = begin; i < end; ++i) {
            const Bounds<D> item = bounds_of_item(items_[i]);
            box.include(item);
            middles.include({item.min + item.max, item.min + item.max});
        }
        if (node >= nodes_.size()) nodes_.resize(node + 1);
        nodes_[node] = box;
        if (end - begin <= leaf_size_) return;

        const Vec<D> extent = middles.max - middles.min;
        int widest = 0;
        for (int axis = 1; axis < D; ++axis) {
            if (extent[axis] > extent[widest]) widest = axis;
        }
        const auto place = [&](Index item) {
            const Bounds<D> bounds = bounds_of_item(item);
            return bounds.min[widest] + bounds.max[widest];
        };
        const std::size_t middle = (begin + end) / 2;
        std::nth_element(items_.data() + begin, items_.data() + middle, items_.data() + end,
                         [&](Index a, Index b) { return place(a) < place(b); });
        build(2 * node, begin, middle, bounds_of_item);
        build(2 * node + 1, middle, end, bounds_of_item);
    }

    template <class Visit>
    void search(std::size_t node, std::size_t begin, std::size_t end, const Bounds<D>& region,
                const Visit& visit) const {
        if (!nodes_[node].meets(region)) return;
        if (end - begin <= leaf_size_) {
            for (std::size_t i = begin; i < end; ++i) visit(items_[i]);
            return;
        }
        const std::size_t middle = (begin + end) / 2;
        search(2 * node, begin, middle, region, visit);
        search(2 * node + 1, middle, end, region, visit);
    }

    std::vector<Index> items_;
    std::vector<Bounds<D>> nodes_; ///< The children of node n are 2n and 2n + 1.
    std::size_t leaf_size_ = 1;
};

} // namespace carom::detail
