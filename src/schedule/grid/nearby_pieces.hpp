#pragma once

#include "schedule/grid/grid.hpp"

namespace carom::detail {

/// The pieces of obstacles that a ball in each cell of a grid can touch. A cell finds them when a
/// ball first asks, and forgets them when a piece comes near. Most cells have none, so an obstacle
/// costs only the balls beside it.
template <int D> class NearbyPieces {
public:
    /// Names the pieces of a cell.
    using List = std::uint32_t;
    static constexpr List none = 1;
    /// Too many, or of a kind that needs the whole search of the tree.
    static constexpr List many = 2;

    struct Piece {
        Bounds<D> reach; ///< Infinite for a plane or a bowl.
        Index surface = 0;
        Index count = 0; ///< Of the list, in its first.
    };

    /// For a new grid.
    void reset() {
        lists_.clear();
        pieces_.clear();
        is_on_ = false;
    }
    /// Whether there has been an obstacle since then.
    [[nodiscard]] bool is_on() const { return is_on_; }
    void turn_on(const Grid<D>& grid);

    /// A plane or a bowl that moves counts as near within `sway`.
    List list_of(const Motions<D>& motions, const Grid<D>& grid, Cell<D> cell, double sway,
                 double now) {
        if (lists_.empty()) return many;
        List& list = lists_[grid.slot_of(cell)];
        if (list == unknown) [[unlikely]]
            list = find(motions, grid, cell, sway, now);
        return list;
    }
    /// For a list that is not `many`. Some may have gone since.
    [[nodiscard]] std::span<const Piece> operator[](List list) const {
        return {pieces_.data() + list, pieces_[list].count};
    }

    void prefetch_list(std::size_t slot) const {
        if (!lists_.empty()) prefetch(&lists_[slot]);
    }

    void forget(std::size_t slot) {
        if (!lists_.empty()) lists_[slot] = unknown;
    }
    void forget_near(const Grid<D>& grid, const Bounds<D>& region);

private:
    static constexpr List unknown = 0;

    List find(const Motions<D>& motions, const Grid<D>& grid, Cell<D> cell, double sway,
              double now);

    std::vector<List> lists_;   ///< For each slot. Empty if cells share slots.
    std::vector<Piece> pieces_; ///< A list is the place of its first.
    bool is_on_ = false;
};

extern template class NearbyPieces<2>;
extern template class NearbyPieces<3>;

} // namespace carom::detail
