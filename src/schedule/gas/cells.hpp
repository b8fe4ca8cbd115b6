#pragma once

#include "core/memory.hpp"
#include "geometry/space.hpp"
#include "schedule/search/search_region.hpp"

#include <cstring>
#include <optional>

namespace carom::detail {

template <int D> using Cell = PerAxis<std::uint16_t, D>;

/// One table of cells over a whole box, each wider than the largest ball.
template <int D> class Cells {
public:
    /// In place of a face: all of the cells round a home, not only those beyond the face.
    static constexpr int all_round = -1;
    /// A cell holds this many balls in itself. The rare others spill into a chain.
    static constexpr std::size_t slots_in_cell = 3;
    static constexpr std::size_t most_slotted = (D == 2 ? 9 : 27) * slots_in_cell;

    /// None if the space does not suit one table.
    static std::optional<Cells> plan(const Space<D>& space, std::size_t balls, double largest);

    [[nodiscard]] int count(int axis) const { return count_[axis]; }
    [[nodiscard]] bool wraps(int axis) const { return space_.wraps(axis); }
    [[nodiscard]] double width() const { return width_; }
    [[nodiscard]] double largest_radius() const { return largest_radius_; }
    /// Balls whose cells do not touch are at least this far from touching.
    [[nodiscard]] double spare() const { return spare_; }
    /// The share of the balls that have no slot.
    [[nodiscard]] double spilled_share(std::size_t balls) const;

    void add_room_for(Index balls) { chain_.resize(balls); }
    [[nodiscard]] Cell<D> cell_of(Vec<D> point) const;
    void insert(Cell<D> cell, Index ball) {
        Slot& slot = slots_[slot_of(cell)];
        if (slot.state >= slots_in_cell) return spill(slot, ball);
        slot.balls[slot.state++] = ball;
    }
    void erase(Cell<D> cell, Index ball) {
        Slot& slot = slots_[slot_of(cell)];
        if (slot.state > slots_in_cell) return erase_from_full(slot, ball);
        const Index last = slot.balls[--slot.state];
        for (Index& slotted : slot.balls) slotted = select(slotted == ball, last, slotted);
    }

    /// The place along its axis of the cell beyond a face. Faces count like walls.
    [[nodiscard]] std::uint16_t beyond(Cell<D> cell, int face) const {
        const int count = count_[face / 2];
        const int next = cell[face / 2] + 2 * (face % 2) - 1;
        return static_cast<std::uint16_t>(next < 0 ? count - 1 : next == count ? 0 : next);
    }
    /// Whether the cell lies at the wall `face`. It then reaches to infinity there.
    [[nodiscard]] bool is_at_wall(Cell<D> cell, int face) const {
        return cell[face / 2] == wall_cell_[face];
    }
    [[nodiscard]] bool is_at_any_wall(Cell<D> cell) const {
        unsigned walls = 0;
        for (int face = 0; face < 2 * D; ++face) walls |= is_at_wall(cell, face) ? 1U : 0U;
        return walls != 0;
    }

    /// How far a point is inside a face. A ball leaves its cell only a little outside it.
    [[nodiscard]] double depth(Cell<D> cell, int axis, int side, double x) const {
        return offset_of_face<true>(cell, axis, side, x) * (2 * side - 1);
    }
    template <bool MayWrap>
    [[nodiscard]] Exit exit(Cell<D> cell, Vec<D> position, Vec<D> velocity) const {
        Exit exit;
        for (int axis = 0; axis < D; ++axis) {
            // By the sign bit, so that a ball at rest waits for ever, and not for minus that.
            const int side = static_cast<int>(!std::signbit(velocity[axis]));
            const double way = offset_of_face<MayWrap>(cell, axis, side, position[axis]);
            exit.keep_earlier(way / velocity[axis], 2 * axis + side);
        }
        return exit;
    }

    /// Writes the balls in the slots of the cells round `cell`, or of those that came to touch it
    /// when it was entered through `face`, and up to `slots_in_cell` + 1 numbers more. Returns the
    /// end of the balls.
    template <bool AllRound>
    [[gnu::always_inline]] Index* collect(Cell<D> cell, int face, Index* out, bool& spills) const {
        std::uint32_t states = 0;
        for_each_slot<AllRound>(cell, face, [&](const Slot& slot) {
            const std::uint32_t state = slot.state;
            std::memcpy(out, &slot, sizeof slot);
            out += state & slots_in_cell;
            states |= state;
        });
        spills = states > slots_in_cell;
        return out;
    }
    /// The rest of the same balls.
    template <class Visit> void for_each_spilled(Cell<D> cell, int face, const Visit& visit) const {
        const auto in_slot = [&](const Slot& slot) { for_each_spilled_in(slot, visit); };
        if (face == all_round) return for_each_slot<true>(cell, face, in_slot);
        for_each_slot<false>(cell, face, in_slot);
    }
    template <class Visit> void for_each_ball(Cell<D> cell, int face, const Visit& visit) const {
        std::array<Index, most_slotted + slots_in_cell + 1>
            slotted; // NOLINT(*-member-init): filled next.
        bool spills = false;
        Index* end = face == all_round ? collect<true>(cell, face, slotted.data(), spills)
                                       : collect<false>(cell, face, slotted.data(), spills);
        std::for_each(slotted.data(), end, visit);
        if (spills) for_each_spilled(cell, face, visit);
    }
    [[gnu::always_inline]] void prefetch_round(Cell<D> cell, int face) const {
        if (face != all_round) {
            prefetch(&slots_[slot_of(cell)]);
            return for_each_slot<false>(cell, face, [](const Slot& slot) { prefetch(&slot); });
        }
        const std::uint32_t* row = around(cell, 0);
        for_each_in_block<D - 1>(cell, 1, slots_.data(), [row](const Slot& start) {
            prefetch(&start + row[0]);
            prefetch(&start + row[2]);
        });
    }

    template <class Visit> void for_each_in_order(const Visit& visit) const {
        for (const Slot& slot : slots_) for_each_in(slot, visit);
    }

    /// Adds each ball that comes within `reach` of `region`, and some more.
    void collect_near(const Bounds<D>& region, double reach, std::vector<Index>& out) const;

private:
    struct alignas(16) Slot {
        std::array<Index, slots_in_cell> balls{};
        /// The count of those in two bits, and above them one more than the first spilled ball.
        std::uint32_t state = 0;
    };

    template <bool MayWrap>
    [[nodiscard]] double offset_of_face(Cell<D> cell, int axis, int side, double x) const {
        const double offset = faces_[axis][2 * cell[axis] + side] - x;
        if (!MayWrap || !wraps(axis)) return offset;
        return offset - nearest_whole(offset * space_.inverse_period[axis]) * space_.period[axis];
    }

    /// What the three cells round `cell` add to a slot's number.
    [[nodiscard]] const std::uint32_t* around(Cell<D> cell, int axis) const {
        return &offsets_[axis][cell[axis]];
    }
    [[nodiscard]] std::size_t slot_of(Cell<D> cell) const {
        std::size_t slot = 0;
        for (int axis = 0; axis < D; ++axis) slot += around(cell, axis)[1];
        return slot;
    }

    template <int Axes, class Visit>
    [[gnu::always_inline]] static void for_each_of(const std::uint32_t* const* rows,
                                                   const Slot* start, const Visit& visit) {
        if constexpr (Axes == 0) {
            visit(*start);
        } else {
            const std::uint32_t* row = rows[Axes - 1];
            for_each_of<Axes - 1>(rows, start + row[0], visit);
            for_each_of<Axes - 1>(rows, start + row[1], visit);
            for_each_of<Axes - 1>(rows, start + row[2], visit);
        }
    }
    template <int Axes, class Visit>
    [[gnu::always_inline]] void for_each_in_block(Cell<D> cell, int first_axis, const Slot* start,
                                                  const Visit& visit) const {
        // Copies, which the compiler knows that `visit` leaves alone.
        std::array<std::array<std::uint32_t, 3>, Axes> rows{};
        std::array<const std::uint32_t*, Axes> starts{};
        for (int i = 0; i < Axes; ++i) {
            const std::uint32_t* row = around(cell, (first_axis + i) % D);
            rows[i] = {row[0], row[1], row[2]};
            starts[i] = rows[i].data();
        }
        for_each_of<Axes>(starts.data(), start, visit);
    }
    template <bool AllRound, class Visit>
    [[gnu::always_inline]] void for_each_slot(Cell<D> cell, int face, const Visit& visit) const {
        if (AllRound) return for_each_in_block<D>(cell, 0, slots_.data(), visit);
        const int axis = face / 2;
        for_each_in_block<D - 1>(cell, axis + 1, &slots_[around(cell, axis)[2 * (face % 2)]],
                                 visit);
    }

    template <class Visit> void for_each_spilled_in(const Slot& slot, const Visit& visit) const {
        for (Index link = slot.state >> 2U; link != 0; link = chain_[link - 1]) visit(link - 1);
    }
    template <class Visit> void for_each_in(const Slot& slot, const Visit& visit) const {
        std::for_each_n(slot.balls.begin(), slot.state & slots_in_cell, visit);
        for_each_spilled_in(slot, visit);
    }

    void lay_out(int axis, std::uint32_t stride);
    [[nodiscard]] double place_along(int axis, double x) const;
    void spill(Slot& slot, Index ball);
    void erase_from_full(Slot& slot, Index ball);

    Space<D> space_;
    LargeVector<Slot> slots_;
    std::vector<Index> chain_; ///< For a spilled ball, one more than the next.
    /// From one before the first cell to one after the last: the other end, or an empty cell.
    PerAxis<std::vector<std::uint32_t>, D> offsets_;
    PerAxis<std::vector<double>, D> faces_;
    PerAxis<int, D> count_{};
    PerAxis<int, 2 * D> wall_cell_{};
    double width_ = 0;
    double largest_radius_ = 0;
    double spare_ = never;
};

extern template class Cells<2>;
extern template class Cells<3>;

} // namespace carom::detail
