#include "schedule/grid/level.hpp"

#include "schedule/search/tuning.hpp"

namespace carom::detail {
namespace {

/// Keeps cells countable in 32 bits, and their slack above the round-off of a coordinate.
template <int D> double finest_cell(const Bounds<D>& bounds, int axis) {
    const double farthest = std::max(std::abs(bounds.min[axis]), std::abs(bounds.max[axis]));
    return std::max((bounds.max[axis] - bounds.min[axis]) * 0x1p-30, farthest * 0x1p-36);
}

/// Without SSE4, std::floor is a call into the C library.
double round_down(double value) {
    if (!(std::abs(value) < 0x1p51)) return value;
    const double whole = nearest_whole(value);
    return whole > value ? whole - 1 : whole;
}

} // namespace

template <int D>
Level<D>::Level(const LevelPlan<D>& plan, const Space<D>& space)
    : bounds_(plan.bounds), period_(space.period), max_radius_(plan.max_radius) {
    double width = plan.cell_size;
    for (int axis = 0; axis < D; ++axis) width = std::max(width, finest_cell(bounds_, axis));
    widest_slack_ = tuning::cell_slack * (width == never ? 2 * max_radius_ : width);
    double cells = 1;
    std::uint32_t stride = 1;
    for (int axis = 0; axis < D; ++axis) {
        const double extent = bounds_.max[axis] - bounds_.min[axis];
        const bool wraps = space.wraps(axis);
        // Cells in a long, thin box can be far wider than a period, whose images a search visits.
        const double longest = wraps ? std::max(extent, finest_cell(bounds_, axis)) : never;
        slack_[axis] = std::min(widest_slack_, tuning::cell_slack * longest);
        const auto count =
            std::max(static_cast<std::int32_t>(extent / (width + 4 * widest_slack_)), 1);
        count_[axis] = count;
        wrap_count_[axis] = wraps ? count : 0;
        open_cell_[2 * axis] = wraps ? -1 : 0;
        open_cell_[2 * axis + 1] = wraps ? -1 : count - 1;
        size_[axis] = extent > 0 ? extent / count : 1;
        inverse_size_[axis] = 1 / size_[axis];
        first_centre_[axis] = bounds_.min[axis] + size_[axis] / 2;
        half_room_[axis] = size_[axis] / 2 + slack_[axis];
        single_cell_ = single_cell_ && count == 1;
        narrow_ = narrow_ || (wraps && count < 4);
        // An odd stride keeps a column of cells from sharing a few slots of a hashed table.
        const std::uint32_t padded = static_cast<std::uint32_t>(count + 2) | 1U;
        stride_[axis] = stride;
        stride *= padded;
        cells *= padded;
    }
    const double most_slots = tuning::cells_per_ball * static_cast<double>(plan.balls) + 1024;
    if (cells <= most_slots) {
        table_.reset(stride);
        return;
    }
    std::uint32_t slots = 1;
    while (2.0 * slots <= most_slots) slots *= 2;
    mask_ = slots - 1;
    table_.reset(slots);
}

template <int D> double Level<D>::cell_along(int axis, double x) const {
    const double cell = round_down((x - bounds_.min[axis]) * inverse_size_[axis]);
    if (wrap_count_[axis] != 0) return cell;
    return cell > 0 ? std::min<double>(cell, count_[axis] - 1) : 0;
}

template <int D> std::int32_t Level<D>::wrapped_cell(int axis, double cell) const {
    const double count = count_[axis];
    if (cell < 0 || cell >= count) cell -= round_down(cell / count) * count;
    return static_cast<std::int32_t>(cell > 0 ? std::min(cell, count - 1) : 0);
}

template <int D> Home<D> Level<D>::home_of(Vec<D> point) const {
    Home<D> home;
    for (int axis = 0; axis < D; ++axis) {
        const double cell = cell_along(axis, point[axis]);
        home.cell[axis] = wrapped_cell(axis, cell);
        home.laps[axis] = (cell - home.cell[axis]) / count_[axis];
    }
    return home;
}

template <int D> CellRange<D> Level<D>::range_near(const Bounds<D>& room, double radius) const {
    CellRange<D> range;
    for (int axis = 0; axis < D; ++axis) {
        const double reach = radius + max_radius_ + 2 * slack_[axis];
        range.first[axis] = cell_along(axis, room.min[axis] - reach);
        range.last[axis] = cell_along(axis, room.max[axis] + reach);
    }
    return range;
}

template <int D> bool Level<D>::laps_itself(const CellRange<D>& range) const {
    for (int axis = 0; axis < D; ++axis) {
        const double width = range.last[axis] - range.first[axis] + 1;
        if (wrap_count_[axis] != 0 && width >= count_[axis]) return true;
    }
    return false;
}

template <int D>
CellRange<D> Level<D>::periods_into(const CellRange<D>& range, const Home<D>& home) const {
    CellRange<D> periods;
    for (int axis = 0; axis < D; ++axis) {
        if (wrap_count_[axis] == 0) continue;
        const double cell = home.cell[axis];
        const double laps = home.laps[axis];
        periods.first[axis] = laps - round_down((range.last[axis] - cell) / count_[axis]);
        periods.last[axis] = laps + round_down((cell - range.first[axis]) / count_[axis]);
    }
    return periods;
}

template <int D>
double Level<D>::distance_to_slab(int axis, double cell, const Bounds<D>& room) const {
    const bool wraps = wrap_count_[axis] != 0;
    const double centre = first_centre_[axis] + cell * size_[axis];
    const double above = !wraps && cell == 0 ? 0 : centre - half_room_[axis] - room.max[axis];
    const double below =
        !wraps && cell == count_[axis] - 1 ? 0 : room.min[axis] - centre - half_room_[axis];
    return std::max({above, below, 0.0});
}

template <int D>
void Level<D>::collect_row(std::uint32_t base, double first, double last, IndexList& out) const {
    const std::int32_t count = count_[0];
    const std::int32_t start = wrapped_cell(0, first);
    const auto length = static_cast<std::int32_t>(std::min<double>(last - first + 1, count));
    const auto unwrapped = static_cast<std::uint32_t>(std::min(length, count - start));
    const std::uint32_t wrapped = static_cast<std::uint32_t>(length) - unwrapped;
    const std::uint32_t from = base + offset_of(0, start);
    table_.collect(unwrapped + wrapped, out, [=, mask = mask_](auto&& take) {
        for (std::uint32_t i = 0; i < unwrapped; ++i) take((from + i) & mask);
        for (std::uint32_t i = 0; i < wrapped; ++i) take((base + 1 + i) & mask);
    });
}

template <int D>
void Level<D>::collect_near(const CellRange<D>& range, const Bounds<D>& room, double radius,
                            IndexList& out) const {
    constexpr double worth_rounding = 64;
    PerAxis<std::int32_t, 3> widths{1, 1, 1};
    double cells = 1;
    for (int axis = 0; axis < D; ++axis) {
        const double width = range.last[axis] - range.first[axis] + 1;
        widths[axis] = static_cast<std::int32_t>(std::min<double>(width, count_[axis]));
        cells *= widths[axis];
    }
    if (cells > static_cast<double>(table_.size())) {
        for (std::size_t slot = 0; slot < table_.size(); ++slot) {
            table_.collect(1, out, [slot](auto&& take) { take(slot); });
        }
        return;
    }

    const bool round = cells > worth_rounding && !laps_itself(range);
    const double reach = radius + max_radius_ + 2 * widest_slack_;
    PerAxis<std::int32_t, 3> row{};
    for (row[2] = 0; row[2] < widths[2]; ++row[2]) {
        for (row[1] = 0; row[1] < widths[1]; ++row[1]) {
            std::uint32_t base = 0;
            double chord = squared(reach);
            for (int axis = 1; axis < D; ++axis) {
                const double cell = range.first[axis] + row[axis];
                base += offset_of(axis, wrapped_cell(axis, cell));
                if (round) chord -= squared(distance_to_slab(axis, cell, room));
            }
            if (!round) {
                collect_row(base, range.first[0], range.last[0], out);
            } else if (chord >= 0) {
                const double half = std::sqrt(chord) + slack_[0];
                collect_row(base, cell_along(0, room.min[0] - half),
                            cell_along(0, room.max[0] + half), out);
            }
        }
    }
}

template class Level<2>;
template class Level<3>;

} // namespace carom::detail
