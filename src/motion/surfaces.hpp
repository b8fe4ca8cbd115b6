#pragma once

#include "motion/box_tree.hpp"
#include "motion/surface.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// The walls, which come first in the order of `Wall`, and the pieces of the obstacles. A piece
/// keeps its index for as long as its obstacle exists.
template <int D> class Surfaces {
public:
    explicit Surfaces(const std::optional<Box<D>>& box = {});

    /// After these two, call `index_pieces` before any search.
    void add(const ObstacleDef<D>& obstacle, Index owner);
    void remove(Index owner);
    void index_pieces();

    [[nodiscard]] const Surface<D>& operator[](Index surface) const {
        return surfaces_[surface - first_surface];
    }
    [[nodiscard]] bool has_obstacles() const { return !endless_.empty() || !tree_.empty(); }
    /// Planes and bowls, which are near everything. Not the walls.
    [[nodiscard]] const std::vector<Index>& endless() const { return endless_; }
    /// Pegs, segments and joints.
    [[nodiscard]] const BoxTree<D>& pieces() const { return tree_; }
    /// The typical distance between two pieces.
    [[nodiscard]] double spacing() const { return spacing_; }

    /// For the image of the surface that is nearest to the ball.
    [[nodiscard]] Touch<D> touch(Index surface, Vec<D> centre, double radius) const;

    /// Calls `visit` with at least each surface within `reach` of `centre`, perhaps repeatedly.
    template <class Visit>
    void for_each_near(Vec<D> centre, double reach, const Visit& visit) const {
        for (Index wall = 0; wall < 2 * D; ++wall) {
            if (surfaces_[wall].shape != Shape::none) visit(first_surface + wall);
        }
        for (const Index surface : endless_) visit(surface);
        tree_.for_each_near(bounds_of(centre, reach), space_,
                            [&](Index surface, Vec<D> /*shift*/) { visit(surface); });
    }

private:
    void place(Surface<D> surface);
    void add_segment(Surface<D> segment, Vec<D> from, Vec<D> to);
    void weld_joints();

    Space<D> space_;
    std::vector<Surface<D>> surfaces_;
    std::vector<Index> free_;
    std::vector<Index> endless_;
    BoxTree<D> tree_;
    double spacing_ = 0;
};

extern template class Surfaces<2>;
extern template class Surfaces<3>;

} // namespace carom::detail
