#include "schedule/gas/cells.hpp"

#include "schedule/gas/tuning.hpp"
#include "schedule/search/tuning.hpp"

#include <limits>

namespace carom::detail {

template <int D>
std::optional<Cells<D>> Cells<D>::plan(const Space<D>& space, std::size_t balls, double largest) {
    const Vec<D> extent = space.max - space.min;
    double volume = 1;
    for (int axis = 0; axis < D; ++axis) volume *= extent[axis];
    if (!(volume < never)) return std::nullopt;
    const auto count = static_cast<double>(balls);
    const double roomy = side_of_cube(tuning::gas_occupancy<D> * volume / count, D);

    Cells cells;
    cells.space_ = space;
    cells.largest_radius_ = largest;
    cells.width_ = std::max(roomy, 2 * largest * tuning::gas_cell_margin);
    double slots = 1;
    double filled = 1;
    for (int axis = 0; axis < D; ++axis) {
        const double along = std::max(std::floor(extent[axis] / cells.width_), 1.0);
        const double farthest = std::max(-space.min[axis], space.max[axis]);
        // With fewer, the nearest image of a neighbour need not be the one in the next cell.
        constexpr double fewest_in_a_period = 6;
        if (along > std::numeric_limits<std::uint16_t>::max() || farthest > 0x1p30 * cells.width_ ||
            (space.wraps(axis) && along < fewest_in_a_period)) {
            return std::nullopt;
        }
        cells.count_[axis] = static_cast<int>(along);
        slots *= along + 1;
        filled *= along;
    }
    const bool crowded = count > tuning::gas_crowded_occupancy * filled;
    if (crowded || slots > tuning::gas_slots_per_ball * count) return std::nullopt;

    std::uint32_t stride = 1;
    for (int axis = 0; axis < D; ++axis) {
        cells.lay_out(axis, stride);
        stride *= static_cast<std::uint32_t>(cells.count_[axis]) + (space.wraps(axis) ? 0 : 1);
    }
    cells.slots_.resize(stride);
    return cells;
}

template <int D> void Cells<D>::lay_out(int axis, std::uint32_t stride) {
    const int count = count_[axis];
    const double size = (space_.max[axis] - space_.min[axis]) / count;
    const double slack = tuning::cell_slack * width_;
    if (count > 1) spare_ = std::min(spare_, size - 4 * slack - 2 * largest_radius_);
    for (int cell = -1; cell <= count; ++cell) {
        const int kept = wraps(axis) ? (cell + count) % count : cell < 0 ? count : cell;
        offsets_[axis].push_back(static_cast<std::uint32_t>(kept) * stride);
    }
    for (int cell = 0; cell < count; ++cell) {
        faces_[axis].push_back(space_.min[axis] + cell * size - slack);
        faces_[axis].push_back(space_.min[axis] + (cell + 1) * size + slack);
    }
    wall_cell_[2 * axis] = wraps(axis) ? -1 : 0;
    wall_cell_[2 * axis + 1] = wraps(axis) ? -1 : count - 1;
    if (wraps(axis)) return;
    faces_[axis].front() = -never;
    faces_[axis].back() = never;
}

template <int D> double Cells<D>::spilled_share(std::size_t balls) const {
    std::size_t slotted = 0;
    for (const Slot& slot : slots_) slotted += slot.state & slots_in_cell;
    return 1 - static_cast<double>(slotted) / static_cast<double>(balls);
}

template <int D> double Cells<D>::place_along(int axis, double x) const {
    const double extent = space_.max[axis] - space_.min[axis];
    const double place = std::floor((x - space_.min[axis]) / extent * count_[axis]);
    return wraps(axis) ? place : std::clamp<double>(place, 0, count_[axis] - 1);
}

template <int D> Cell<D> Cells<D>::cell_of(Vec<D> point) const {
    point = space_.wrapped(point);
    Cell<D> cell{};
    for (int axis = 0; axis < D; ++axis) {
        cell[axis] = static_cast<std::uint16_t>(
            std::min<double>(place_along(axis, point[axis]), count_[axis] - 1));
    }
    return cell;
}

template <int D> void Cells<D>::spill(Slot& slot, Index ball) {
    chain_[ball] = slot.state >> 2U;
    slot.state = (ball + 1) << 2U | slots_in_cell;
}

// The first spilled ball takes the place of the one that leaves.
template <int D> void Cells<D>::erase_from_full(Slot& slot, Index ball) {
    const Index first = (slot.state >> 2U) - 1;
    Index rest = chain_[first];
    std::replace(slot.balls.begin(), slot.balls.end(), ball, first);
    for (Index* link = &rest; *link != 0; link = &chain_[*link - 1]) {
        if (*link - 1 != ball) continue;
        chain_[first] = chain_[ball];
        *link = first + 1;
        break;
    }
    slot.state = rest << 2U | slots_in_cell;
}

template <int D>
void Cells<D>::collect_near(const Bounds<D>& region, double reach, std::vector<Index>& out) const {
    const Bounds<D> wide =
        region.widened(reach + largest_radius_ + 2 * tuning::cell_slack * width_);
    PerAxis<int, 3> first{};
    PerAxis<int, 3> length{1, 1, 1};
    for (int axis = 0; axis < D; ++axis) {
        const double low = place_along(axis, wide.min[axis]);
        const double span = place_along(axis, wide.max[axis]) - low + 1;
        const bool all = !(span < count_[axis]);
        length[axis] = all ? count_[axis] : static_cast<int>(span);
        first[axis] = all ? 0 : static_cast<int>(std::fmod(low, count_[axis])) + count_[axis];
    }
    for (int i = 0; i < length[0] * length[1] * length[2]; ++i) {
        Cell<D> cell{};
        for (int axis = 0, rest = i; axis < D; rest /= length[axis++])
            cell[axis] =
                static_cast<std::uint16_t>((first[axis] + rest % length[axis]) % count_[axis]);
        for_each_in(slots_[slot_of(cell)], [&](Index ball) { out.push_back(ball); });
    }
}

template class Cells<2>;
template class Cells<3>;

} // namespace carom::detail
