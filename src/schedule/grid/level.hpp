#pragma once

#include "schedule/grid/grid_plan.hpp"

namespace carom::detail {

/// The cell that a ball is filed in.
template <int D> struct Home {
    Vec<D> laps; ///< Whole periods from the box to where the ball's path really is.
    PerAxis<std::int32_t, D> cell{};
};

/// A block of cells. On a periodic axis it is counted through the laps, without wrapping.
template <int D> struct CellRange {
    Vec<D> first;
    Vec<D> last;
};

/// One level of the grid: cells at least as wide as its largest ball.
///
/// The outermost cells of an axis that does not wrap reach to infinity, so a ball that flies off
/// soon costs nothing. Where there are many more cells than balls, cells share the slots of the
/// table, which only adds candidates.
template <int D> class Level {
public:
    Level(const LevelPlan<D>& plan, const Space<D>& space);

    [[nodiscard]] double max_radius() const { return max_radius_; }
    [[nodiscard]] double cell_size() const { return size_[0]; }
    /// `range_near` and `collect_near` reach at least this much further than they must.
    [[nodiscard]] double least_slack() const {
        return std::min({slack_[0], slack_[1], slack_[D - 1]});
    }
    [[nodiscard]] const Bounds<D>& bounds() const { return bounds_; }
    [[nodiscard]] bool is_single_cell() const { return single_cell_; }
    /// Whether the cells round a home can hold two images of one ball.
    [[nodiscard]] bool is_narrow() const { return narrow_; }

    [[nodiscard]] Home<D> home_of(Vec<D> point) const;
    void insert(const Home<D>& home, Index ball) { table_.insert(slot_of(home), ball); }
    void erase(const Home<D>& home, Index ball) { table_.erase(slot_of(home), ball); }

    /// Moves `home` through a face. Faces count like walls.
    void step(Home<D>& home, int face) const {
        const int axis = face / 2;
        const std::int32_t cell = home.cell[axis] + 2 * (face % 2) - 1;
        const int lap = static_cast<int>(cell == count_[axis]) - static_cast<int>(cell < 0);
        home.cell[axis] = cell - lap * count_[axis];
        if (lap != 0) home.laps[axis] += lap;
    }

    /// Whether the home is outermost on the side of `face`, on an axis that does not wrap.
    [[nodiscard]] bool is_open(const Home<D>& home, int face) const {
        return home.cell[face / 2] == open_cell_[face];
    }

    [[nodiscard]] Vec<D> centre_of(const Home<D>& home) const {
        Vec<D> cell;
        for (int axis = 0; axis < D; ++axis) cell[axis] = home.cell[axis];
        return first_centre_ + scale(cell, size_) + scale(home.laps, period_);
    }

    /// Where the centre of a ball with this home can be.
    [[nodiscard]] Bounds<D> bounds_of_cell(const Home<D>& home) const {
        const Vec<D> centre = centre_of(home);
        Bounds<D> room{centre - half_room_, centre + half_room_};
        for (int axis = 0; axis < D; ++axis) {
            if (is_open(home, 2 * axis)) room.min[axis] = -never;
            if (is_open(home, 2 * axis + 1)) room.max[axis] = never;
        }
        return room;
    }

    /// Collects the home and the cells that touch it.
    void collect_around(const Home<D>& home, IndexList& out) const {
        table_.collect(block_cells, out, [&](auto&& take) { for_each_around(home, take); });
    }
    void prefetch_around(const Home<D>& home) const {
        for_each_around(home, [this](std::size_t slot) { table_.prefetch_slot(slot); });
    }

    /// Collects the cells that came to touch the home when it stepped through `face`.
    void collect_ahead(const Home<D>& home, int face, IndexList& out) const {
        const int axis = face / 2;
        PerAxis<Row, D - 1> rows{};
        for (int i = 0; i < D - 1; ++i) rows[i] = offsets_around(home, (axis + 1 + i) % D);
        const std::uint32_t base = offsets_around(home, axis)[2 * (face % 2)];
        table_.collect(block_cells / 3, out, [&](auto&& take) {
            for_each_in_block<D - 1>(base, mask_, rows.data(), take);
        });
    }

    /// The cells of every ball that a ball of `radius`, with its centre in `room`, can touch.
    [[nodiscard]] CellRange<D> range_near(const Bounds<D>& room, double radius) const;
    /// Collects the cells of `range`, less corners that are out of reach.
    void collect_near(const CellRange<D>& range, const Bounds<D>& room, double radius,
                      IndexList& out) const;
    /// Whether `range` can hold two images of one ball.
    [[nodiscard]] bool laps_itself(const CellRange<D>& range) const;
    [[nodiscard]] Vec<D> centre_of(const CellRange<D>& range) const {
        return first_centre_ + scale((range.first + range.last) * 0.5, size_);
    }
    /// The periods by which a ball at `home` can be moved back to land in `range`.
    [[nodiscard]] CellRange<D> periods_into(const CellRange<D>& range, const Home<D>& home) const;

private:
    using Row = std::array<std::uint32_t, 3>;
    static constexpr std::size_t block_cells = D == 2 ? 9 : 27;

    [[nodiscard]] std::uint32_t offset_of(int axis, std::int32_t cell) const {
        return static_cast<std::uint32_t>(cell + 1) * stride_[axis];
    }
    [[nodiscard]] std::size_t slot_of(const Home<D>& home) const {
        std::uint32_t slot = 0;
        for (int axis = 0; axis < D; ++axis) slot += offset_of(axis, home.cell[axis]);
        return slot & mask_;
    }

    /// An axis that does not wrap has an empty cell beyond each end.
    [[nodiscard]] Row offsets_around(const Home<D>& home, int axis) const {
        const std::int32_t cell = home.cell[axis];
        const std::int32_t below = cell == 0 ? wrap_count_[axis] - 1 : cell - 1;
        const std::int32_t above = cell + 1 == wrap_count_[axis] ? 0 : cell + 1;
        return {offset_of(axis, below), offset_of(axis, cell), offset_of(axis, above)};
    }

    template <int Axes, class Take>
    [[gnu::always_inline]] static void for_each_in_block(std::uint32_t base, std::uint32_t mask,
                                                         const Row* rows, Take& take) {
        if constexpr (Axes == 0) {
            take(base & mask);
        } else {
            const auto [below, middle, above] = rows[Axes - 1];
            for_each_in_block<Axes - 1>(base + below, mask, rows, take);
            for_each_in_block<Axes - 1>(base + middle, mask, rows, take);
            for_each_in_block<Axes - 1>(base + above, mask, rows, take);
        }
    }

    template <class Take>
    [[gnu::always_inline]] void for_each_around(const Home<D>& home, Take&& take) const {
        PerAxis<Row, D> rows{};
        for (int axis = 0; axis < D; ++axis) rows[axis] = offsets_around(home, axis);
        for_each_in_block<D>(0, mask_, rows.data(), take);
    }

    [[nodiscard]] double cell_along(int axis, double x) const;
    [[nodiscard]] std::int32_t wrapped_cell(int axis, double cell) const;
    [[nodiscard]] double distance_to_slab(int axis, double cell, const Bounds<D>& room) const;
    void collect_row(std::uint32_t base, double first, double last, IndexList& out) const;

    SmallSets table_;
    Bounds<D> bounds_;
    Vec<D> size_;
    Vec<D> inverse_size_;
    Vec<D> first_centre_;
    Vec<D> slack_;
    Vec<D> half_room_;
    Vec<D> period_;
    PerAxis<std::int32_t, D> count_{};
    PerAxis<std::int32_t, D> wrap_count_{}; ///< Zero on an axis that does not wrap.
    PerAxis<std::int32_t, 2 * D> open_cell_{};
    PerAxis<std::uint32_t, D> stride_{};
    std::uint32_t mask_ = ~0U;
    double max_radius_ = 0;
    double widest_slack_ = 0;
    bool single_cell_ = true;
    bool narrow_ = false;
};

extern template class Level<2>;
extern template class Level<3>;

} // namespace carom::detail
