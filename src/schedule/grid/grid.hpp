#pragma once

#include "schedule/grid/grid_plan.hpp"
#include "schedule/search/search_region.hpp"

namespace carom::detail {

template <int D> using Cell = PerAxis<std::int32_t, D>;

/// A block of cells. On a periodic axis it is counted through the laps, without wrapping.
template <int D> struct CellRange {
    Vec<D> first;
    Vec<D> last;
};

/// In place of a face: all of the cells round one, not only those beyond the face.
inline constexpr int all_round = -1;

/// Where the cells of one level lie, and which slot of a table each has.
///
/// Along an axis that does not wrap, a ring of open cells reaches from the planned bounds to
/// infinity, so a ball that flies off soon costs nothing. Where there are many more cells than
/// balls, cells share slots, which only adds candidates.
template <int D> class Grid {
public:
    Grid(const LevelPlan<D>& plan, const Space<D>& space);

    [[nodiscard]] double max_radius() const { return max_radius_; }
    /// Of a cell, as it was planned. Infinite for a single cell.
    [[nodiscard]] double width() const { return width_; }
    /// How far the centre of a ball can be from that of its cell, unless that is open.
    [[nodiscard]] Vec<D> half_room() const { return half_room_; }
    /// `range_near` reaches at least this much further than it must.
    [[nodiscard]] double least_slack() const { return least_slack_; }
    /// Balls whose cells do not touch are at least this far from touching.
    [[nodiscard]] double spare() const {
        return std::min({size_[0], size_[1], size_[D - 1]}) - 4 * widest_slack_ - 2 * max_radius_;
    }
    /// Of all but the open cells.
    [[nodiscard]] const Bounds<D>& bounds() const { return bounds_; }
    [[nodiscard]] std::int32_t count(int axis) const { return count_[axis]; }
    [[nodiscard]] bool wraps(int axis) const { return wrap_count_[axis] != 0; }
    [[nodiscard]] bool is_single_cell() const { return width_ == never; }
    /// Whether a period is so short that the cells round a ball may hold another in several images.
    [[nodiscard]] bool is_narrow() const { return narrow_; }
    [[nodiscard]] std::size_t slots() const { return slots_; }
    /// Whether a step to the next cell may lead to the other end of the table.
    [[nodiscard]] bool may_wrap() const { return space_.has_period || shares_slots(); }
    [[nodiscard]] bool shares_slots() const { return mask_ != ~0U; }

    [[nodiscard]] Cell<D> cell_of(Vec<D> point) const;
    [[nodiscard]] std::size_t slot_of(Cell<D> cell) const {
        std::uint32_t slot = 0;
        for (int axis = 0; axis < D; ++axis) slot += offset_of(axis, cell[axis]);
        return slot & mask_;
    }
    /// The place along its axis of the cell beyond a face. Faces count like walls.
    [[nodiscard]] std::int32_t beyond(Cell<D> cell, int face) const {
        const std::int32_t count = count_[face / 2];
        const std::int32_t next = cell[face / 2] + 2 * (face % 2) - 1;
        return next < 0 ? count - 1 : next == count ? 0 : next;
    }

    /// Whether the cell is open or next to one that is. Only from there can a ball touch a wall.
    [[nodiscard]] bool is_at_rim(Cell<D> cell) const {
        unsigned rims = 0;
        for (int axis = 0; axis < D; ++axis)
            rims |= static_cast<unsigned>(static_cast<std::uint32_t>(cell[axis] - core_[axis]) >=
                                          core_count_[axis]);
        return rims != 0;
    }
    [[nodiscard]] bool is_at_rim(Cell<D> cell, int face) const {
        const std::int32_t along = cell[face / 2];
        return !wraps(face / 2) && (face % 2 == 0 ? along : count_[face / 2] - 1 - along) <= 1;
    }
    [[nodiscard]] bool is_open(Cell<D> cell) const {
        unsigned open = 0;
        for (int face = 0; face < 2 * D; ++face)
            open |= static_cast<unsigned>(cell[face / 2] == open_cell_[face]);
        return open != 0;
    }

    [[nodiscard]] Vec<D> centre_of(Cell<D> cell) const {
        Vec<D> place;
        for (int axis = 0; axis < D; ++axis) place[axis] = cell[axis];
        return first_centre_ + scale(place, size_);
    }
    /// To the nearest image of `point`.
    template <bool MayWrap = true>
    [[nodiscard]] Vec<D> from_centre(Cell<D> cell, Vec<D> point) const {
        const Vec<D> offset = point - centre_of(cell);
        return MayWrap ? offset - space_.nearest_shift(offset) : offset;
    }
    /// A quick test, which knows nothing of periods or of open cells.
    [[nodiscard]] bool surely_holds(Cell<D> cell, const Bounds<D>& region) const {
        const Vec<D> centre = centre_of(cell);
        double beyond = -never;
        for (int axis = 0; axis < D; ++axis) {
            const double far =
                std::max(region.max[axis] - centre[axis], centre[axis] - region.min[axis]);
            beyond = std::max(beyond, far - half_room_[axis]);
        }
        return beyond < 0;
    }
    /// Where the centre of a ball in the cell can be, in the image that is nearest to `point`.
    [[nodiscard]] Bounds<D> room_of(Cell<D> cell, Vec<D> point) const {
        Vec<D> centre = centre_of(cell);
        if (space_.has_period) centre += space_.nearest_shift(point - centre);
        Bounds<D> room{centre - half_room_, centre + half_room_};
        for (int axis = 0; axis < D; ++axis) {
            if (cell[axis] == open_cell_[2 * axis]) room.min[axis] = -never;
            if (cell[axis] == open_cell_[2 * axis + 1]) room.max[axis] = never;
        }
        return room;
    }

    /// Visits the slots of the cells round `cell`, or of those that came to touch it when it was
    /// entered through `face`.
    template <bool AllRound, bool MayWrap = true, class Visit>
    [[gnu::always_inline]] void for_each_slot(Cell<D> cell, int face, const Visit& visit) const {
        constexpr int axes = AllRound ? D : D - 1;
        const int first_axis = AllRound ? 0 : face / 2 + 1;
        PerAxis<Row, axes> rows{};
        for (int i = 0; i < axes; ++i) rows[i] = offsets_round<MayWrap>(cell, (first_axis + i) % D);
        const std::uint32_t start =
            AllRound ? 0 : offsets_round<MayWrap>(cell, face / 2)[2 * (face % 2)];
        if constexpr (AllRound && !MayWrap) {
            // The three cells of a row lie side by side.
            for_each_in_block<D - 1>(rows[0][0], ~0U, &rows[1], [&](std::size_t first) {
                visit(first);
                visit(first + 1);
                visit(first + 2);
            });
        } else {
            for_each_in_block<axes>(start, MayWrap ? mask_ : ~0U, rows.data(), visit);
        }
    }

    /// The cells of every ball that a ball of `radius`, with its centre in `room`, can touch.
    [[nodiscard]] CellRange<D> range_near(const Bounds<D>& room, double radius) const;
    /// Whether `range` can hold two images of one ball.
    [[nodiscard]] bool laps_itself(const CellRange<D>& range) const;
    /// Visits the slots of `range_near`, less corners that are out of reach.
    template <class Visit>
    void for_each_slot_near(const Bounds<D>& room, double radius, const Visit& visit) const;
    /// Visits at least the slots of the open cells, and of those with a point at which `gap_at`, a
    /// distance, is at most `reach`. Slots must not be shared.
    template <class GapAt, class Visit>
    void for_each_slot_within(const GapAt& gap_at, double reach, const Visit& visit) const;

private:
    using Row = std::array<std::uint32_t, 3>;

    /// Cells from `first` up to but not including `end`.
    struct Block {
        Cell<D> first;
        Cell<D> end;
    };

    [[nodiscard]] std::uint32_t offset_of(int axis, std::int32_t cell) const {
        return static_cast<std::uint32_t>(cell + 1) * stride_[axis];
    }
    /// An axis that does not wrap has an empty cell beyond each end.
    template <bool MayWrap> [[nodiscard]] Row offsets_round(Cell<D> cell, int axis) const {
        const std::int32_t along = cell[axis];
        const std::uint32_t middle = offset_of(axis, along);
        if (!MayWrap) return {middle - stride_[axis], middle, middle + stride_[axis]};
        const std::int32_t below = select(along == 0, wrap_count_[axis], along) - 1;
        const std::int32_t above = select(along + 1 == wrap_count_[axis], 0, along + 1);
        return {offset_of(axis, below), middle, offset_of(axis, above)};
    }

    template <int Axes, class Visit>
    [[gnu::always_inline]] static void for_each_in_block(std::uint32_t start, std::uint32_t mask,
                                                         const Row* rows, const Visit& visit) {
        if constexpr (Axes == 0) {
            visit(start & mask);
        } else {
            const auto [below, middle, above] = rows[Axes - 1];
            for_each_in_block<Axes - 1>(start + below, mask, rows, visit);
            for_each_in_block<Axes - 1>(start + middle, mask, rows, visit);
            for_each_in_block<Axes - 1>(start + above, mask, rows, visit);
        }
    }
    template <class Visit>
    void for_each_in_row(std::uint32_t start, double first, double last, const Visit& visit) const;
    template <class Visit> void for_each_slot_of(const Block& block, const Visit& visit) const;
    template <class GapAt, class Visit>
    void for_each_slot_within(const Block& block, const GapAt& gap_at, double reach,
                              const Visit& visit) const;

    void lay_out(int axis, double fewest_in_a_period);
    [[nodiscard]] double cell_along(int axis, double x) const;
    [[nodiscard]] std::int32_t wrapped_cell(int axis, double cell) const;
    [[nodiscard]] double distance_to_slab(int axis, double cell, const Bounds<D>& room) const;

    Vec<D> first_centre_;
    Vec<D> size_;
    Vec<D> half_room_;
    PerAxis<std::uint32_t, D> stride_{};
    std::uint32_t mask_ = ~0U;
    PerAxis<std::int32_t, D> count_{};
    PerAxis<std::int32_t, D> wrap_count_{}; ///< Zero on an axis that does not wrap.
    PerAxis<std::int32_t, D> core_{};       ///< The first cell that is not at the rim.
    PerAxis<std::uint32_t, D> core_count_{};
    PerAxis<std::int32_t, 2 * D> open_cell_{};
    Space<D> space_;
    Bounds<D> bounds_;
    Vec<D> inverse_size_;
    std::size_t slots_ = 0;
    double width_ = 0;
    double max_radius_ = 0;
    double least_slack_ = never;
    double widest_slack_ = 0;
    bool narrow_ = false;
};

/// Without SSE4, `std::floor` is a call into the C library.
inline double round_down(double value) {
    if (!(std::abs(value) < 0x1p51)) return value;
    const double whole = nearest_whole(value);
    return whole > value ? whole - 1 : whole;
}

template <int D> inline double Grid<D>::cell_along(int axis, double x) const {
    const double cell = round_down((x - first_centre_[axis]) * inverse_size_[axis] + 0.5);
    if (wraps(axis)) return cell;
    return cell > 0 ? std::min<double>(cell, count_[axis] - 1) : 0;
}

template <int D> inline std::int32_t Grid<D>::wrapped_cell(int axis, double cell) const {
    const double count = count_[axis];
    if (cell < 0 || cell >= count) cell -= round_down(cell / count) * count;
    return static_cast<std::int32_t>(cell > 0 ? std::min(cell, count - 1) : 0);
}

extern template class Grid<2>;
extern template class Grid<3>;

} // namespace carom::detail
