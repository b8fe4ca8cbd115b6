#include "schedule/grid/level.hpp"

#include "schedule/grid/grid_walks.hpp"

namespace carom::detail {
namespace {

void add_spilled(const CellTable& table, const CellTable::Slot& slot, IndexList& out) {
    table.for_each_spilled(slot, [&](Index ball) {
        Index* place = out.make_room(1);
        *place = ball;
        out.keep_until(place + 1);
    });
}

} // namespace

template <int D>
Index* Level<D>::collect_spilled(Cell<D> cell, int face, Index* out, const Index* end) const {
    const auto in_slot = [&](std::size_t slot) {
        table_.for_each_spilled(table_.data()[slot], [&](Index ball) {
            if (out == end || out == nullptr) {
                out = nullptr;
            } else {
                *out++ = ball;
            }
        });
    };
    face == all_round ? grid_.template for_each_slot<true>(cell, face, in_slot)
                      : grid_.template for_each_slot<false>(cell, face, in_slot);
    return out;
}

template <int D> void Level<D>::collect_round(Cell<D> cell, IndexList& out) const {
    if (grid_.is_single_cell()) {
        const CellTable::Slot& slot = table_.data()[grid_.slot_of(cell)];
        out.keep_until(slot.copy_to(out.make_room(CellTable::capacity + 1)));
        return add_spilled(table_, slot, out);
    }
    std::uint32_t states = 0;
    Index* start = out.make_room(most_slotted + CellTable::capacity + 1);
    out.keep_until(grid_.may_wrap() ? collect_slotted<true, true>(cell, all_round, start, states)
                                    : collect_slotted<true, false>(cell, all_round, start, states));
    if (!CellTable::spills(states)) return;
    grid_.template for_each_slot<true>(
        cell, all_round, [&](std::size_t slot) { add_spilled(table_, table_.data()[slot], out); });
}

template <int D>
void Level<D>::collect_near(const Bounds<D>& room, double radius, IndexList& out) const {
    grid_.for_each_slot_near(room, radius, [&](std::size_t place) {
        const CellTable::Slot& slot = table_.data()[place];
        out.keep_until(slot.copy_to(out.make_room(CellTable::capacity + 1)));
        if (CellTable::spills(slot.state)) add_spilled(table_, slot, out);
    });
}

template class Level<2>;
template class Level<3>;

} // namespace carom::detail
