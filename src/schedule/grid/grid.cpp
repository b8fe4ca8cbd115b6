#include "schedule/grid/grid.hpp"

#include "schedule/search/tuning.hpp"

namespace carom::detail {
namespace {

/// With fewer cells in a period, the nearest image of a neighbour need not be the one in the next
/// cell. With fewer than three, a ball could not tell which face it is near.
constexpr double ample_period = 5;
constexpr double least_period = 3;

/// Keeps cells countable in 32 bits, and their slack above the round-off of a coordinate.
template <int D> double finest_cell(const Bounds<D>& bounds, int axis) {
    const double farthest = std::max(std::abs(bounds.min[axis]), std::abs(bounds.max[axis]));
    return std::max((bounds.max[axis] - bounds.min[axis]) * 0x1p-29, farthest * 0x1p-36);
}

} // namespace

template <int D>
Grid<D>::Grid(const LevelPlan<D>& plan, const Space<D>& space)
    : space_(plan.single_cell ? Space<D>() : space), bounds_(plan.bounds),
      width_(plan.single_cell ? never : plan.cell_size), max_radius_(plan.max_radius) {
    const double diameter = 2 * max_radius_ * tuning::cell_margin;
    width_ = std::max(width_, diameter);
    for (int axis = 0; axis < D; ++axis) width_ = std::max(width_, finest_cell(bounds_, axis));
    double cells = 1;
    std::uint32_t stride = 1;
    for (int axis = 0; axis < D; ++axis) {
        lay_out(axis, space_.period[axis] >= ample_period * diameter ? ample_period : least_period);
        // An odd stride keeps a column of cells from sharing a few slots.
        const std::uint32_t padded = static_cast<std::uint32_t>(count_[axis] + 2) | 1U;
        stride_[axis] = stride;
        stride *= padded;
        cells *= padded;
    }
    narrow_ = narrow_ || (plan.single_cell && space.has_period);
    slots_ = stride;
    const double most_slots = tuning::slots_per_ball * static_cast<double>(plan.balls) + 1024;
    if (cells <= most_slots) return;
    slots_ = 1;
    while (2.0 * static_cast<double>(slots_) <= most_slots) slots_ *= 2;
    mask_ = static_cast<std::uint32_t>(slots_ - 1);
}

template <int D> void Grid<D>::lay_out(int axis, double fewest_in_a_period) {
    const double extent = bounds_.max[axis] - bounds_.min[axis];
    const bool wraps = space_.wraps(axis);
    const double inner = std::max(std::floor(extent / width_), wraps ? fewest_in_a_period : 1);
    const std::int32_t ring = wraps || is_single_cell() ? 0 : 1;
    const double size = is_single_cell() ? 1 + 2 * max_radius_
                        : wraps          ? extent / inner
                                         : std::max(extent / inner, width_);
    const std::int32_t count = static_cast<std::int32_t>(inner) + 2 * ring;
    count_[axis] = count;
    wrap_count_[axis] = wraps ? count : 0;
    open_cell_[2 * axis] = wraps ? -1 : 0;
    open_cell_[2 * axis + 1] = wraps ? -1 : count - 1;
    core_[axis] = wraps ? 0 : 2;
    core_count_[axis] = static_cast<std::uint32_t>(std::max(count - 2 * core_[axis], 0));
    narrow_ = narrow_ || (wraps && count < ample_period);

    const double slack = tuning::cell_slack * size;
    least_slack_ = std::min(least_slack_, slack);
    widest_slack_ = std::max(widest_slack_, slack);
    size_[axis] = size;
    inverse_size_[axis] = 1 / size;
    half_room_[axis] = size / 2 + slack;
    first_centre_[axis] = bounds_.min[axis] + (0.5 - ring) * size;
    if (ring != 0) bounds_.max[axis] = bounds_.min[axis] + inner * size;
}

template <int D> Cell<D> Grid<D>::cell_of(Vec<D> point) const {
    point = space_.wrapped(point);
    Cell<D> cell{};
    for (int axis = 0; axis < D; ++axis)
        cell[axis] = wrapped_cell(axis, cell_along(axis, point[axis]));
    return cell;
}

template <int D> CellRange<D> Grid<D>::range_near(const Bounds<D>& room, double radius) const {
    CellRange<D> range;
    for (int axis = 0; axis < D; ++axis) {
        const double reach = radius + max_radius_ + 2 * tuning::cell_slack * size_[axis];
        range.first[axis] = cell_along(axis, room.min[axis] - reach);
        range.last[axis] = cell_along(axis, room.max[axis] + reach);
    }
    return range;
}

template <int D> bool Grid<D>::laps_itself(const CellRange<D>& range) const {
    for (int axis = 0; axis < D; ++axis) {
        if (wraps(axis) && !(range.last[axis] - range.first[axis] + 1 < count_[axis])) return true;
    }
    return false;
}

template <int D>
double Grid<D>::distance_to_slab(int axis, double cell, const Bounds<D>& room) const {
    const double centre = first_centre_[axis] + cell * size_[axis];
    const double above = !wraps(axis) && cell == 0 ? 0 : centre - half_room_[axis] - room.max[axis];
    const double below =
        !wraps(axis) && cell == count_[axis] - 1 ? 0 : room.min[axis] - centre - half_room_[axis];
    return std::max({above, below, 0.0});
}

template class Grid<2>;
template class Grid<3>;

} // namespace carom::detail
