#pragma once

#include "schedule/grid/cell_table.hpp"
#include "schedule/grid/grid.hpp"

namespace carom::detail {

/// The balls of one range of sizes, in cells that are wider than the largest.
template <int D> class Level {
public:
    /// No more balls lie in the slots of the cells round one.
    static constexpr std::size_t most_slotted = (D == 2 ? 9 : 27) * CellTable::capacity;

    Level(const LevelPlan<D>& plan, const Space<D>& space) : grid_(plan, space) {
        table_.reset(grid_.slots());
    }

    [[nodiscard]] const Grid<D>& grid() const { return grid_; }

    void make_room(Index balls) { table_.make_room(balls); }
    void insert(Cell<D> cell, Index ball) { table_.insert(grid_.slot_of(cell), ball); }
    void erase(Cell<D> cell, Index ball) { table_.erase(grid_.slot_of(cell), ball); }
    void mark_irregular(Cell<D> cell) { table_.mark_irregular(grid_.slot_of(cell)); }

    /// Writes the balls in the slots of `Grid::for_each_slot`, and up to four numbers more. Returns
    /// the end of the balls, and leaves in `states` the bitwise or of those of the slots.
    template <bool AllRound, bool MayWrap>
    [[gnu::always_inline]] Index* collect_slotted(Cell<D> cell, int face, Index* out,
                                                  std::uint32_t& states) const {
        const CellTable::Slot* slots = table_.data();
        std::uint32_t all = 0;
        grid_.template for_each_slot<AllRound, MayWrap>(cell, face, [&](std::size_t slot) {
            all |= slots[slot].state;
            out = slots[slot].copy_to(out);
        });
        states = all;
        return out;
    }
    /// Writes the rest of the same balls. Returns their end, or null if that would be beyond `end`.
    Index* collect_spilled(Cell<D> cell, int face, Index* out, const Index* end) const;

    /// These two add to `out`. They are `Grid::for_each_slot` and `Grid::for_each_slot_near`.
    void collect_round(Cell<D> cell, IndexList& out) const;
    void collect_near(const Bounds<D>& room, double radius, IndexList& out) const;

    template <class Visit> void for_each_in(std::size_t slot, const Visit& visit) const {
        table_.for_each_in(table_.data()[slot], visit);
    }
    template <class Visit> void for_each_round(Cell<D> cell, const Visit& visit) const {
        grid_.template for_each_slot<true>(cell, all_round,
                                           [&](std::size_t slot) { for_each_in(slot, visit); });
    }
    [[gnu::always_inline]] void prefetch_round(Cell<D> cell, int face) const {
        const CellTable::Slot* slots = table_.data();
        // Three slots in a row lie in at most two cache lines.
        int in_row = 0;
        if (face == all_round) {
            return grid_.template for_each_slot<true>(cell, face, [&](std::size_t slot) {
                if (in_row++ % 3 != 1) prefetch(slots + slot);
            });
        }
        prefetch(slots + grid_.slot_of(cell));
        grid_.template for_each_slot<false>(cell, face,
                                            [slots](std::size_t slot) { prefetch(slots + slot); });
    }

private:
    Grid<D> grid_;
    CellTable table_;
};

extern template class Level<2>;
extern template class Level<3>;

} // namespace carom::detail
