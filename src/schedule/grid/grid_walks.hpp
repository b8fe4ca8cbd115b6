// How a `Grid` visits the cells near a box or a surface.
#pragma once

#include "schedule/grid/grid.hpp"

namespace carom::detail {

template <int D>
template <class Visit>
inline void Grid<D>::for_each_in_row(std::uint32_t start, double first, double last,
                                     const Visit& visit) const {
    const std::int32_t count = count_[0];
    const std::int32_t from = wrapped_cell(0, first);
    const auto length = static_cast<std::int32_t>(std::min<double>(last - first + 1, count));
    for (std::int32_t cell = from; cell < from + length; ++cell)
        visit((start + offset_of(0, cell < count ? cell : cell - count)) & mask_);
}

template <int D>
template <class Visit>
void Grid<D>::for_each_slot_near(const Bounds<D>& room, double radius, const Visit& visit) const {
    constexpr double worth_rounding = 64;
    const CellRange<D> range = range_near(room, radius);
    PerAxis<std::int32_t, 3> widths{1, 1, 1};
    double cells = 1;
    for (int axis = 0; axis < D; ++axis) {
        const double width = range.last[axis] - range.first[axis] + 1;
        widths[axis] = static_cast<std::int32_t>(std::min<double>(width, count_[axis]));
        cells *= widths[axis];
    }
    if (cells > static_cast<double>(slots_)) {
        for (std::size_t slot = 0; slot < slots_; ++slot) visit(slot);
        return;
    }

    const bool round = cells > worth_rounding && !laps_itself(range);
    const double reach = radius + max_radius_ + 2 * widest_slack_;
    PerAxis<std::int32_t, 3> row{};
    for (row[2] = 0; row[2] < widths[2]; ++row[2]) {
        for (row[1] = 0; row[1] < widths[1]; ++row[1]) {
            std::uint32_t start = 0;
            double chord = squared(reach);
            for (int axis = 1; axis < D; ++axis) {
                const double cell = range.first[axis] + row[axis];
                start += offset_of(axis, wrapped_cell(axis, cell));
                if (round) chord -= squared(distance_to_slab(axis, cell, room));
            }
            if (chord < 0) continue;
            const double half = round ? std::sqrt(chord) + widest_slack_ : 0;
            for_each_in_row(start, round ? cell_along(0, room.min[0] - half) : range.first[0],
                            round ? cell_along(0, room.max[0] + half) : range.last[0], visit);
        }
    }
}

template <int D>
template <class Visit>
void Grid<D>::for_each_slot_of(const Block& block, const Visit& visit) const {
    const std::int32_t layers = D == 3 ? block.end[D - 1] - block.first[D - 1] : 1;
    for (std::int32_t layer = 0; layer < layers; ++layer) {
        Cell<D> cell = block.first;
        cell[D - 1] += layer;
        for (cell[1] = block.first[1]; cell[1] < block.end[1]; ++cell[1]) {
            const std::size_t start = slot_of(cell);
            for (std::int32_t i = 0; i < block.end[0] - block.first[0]; ++i) visit(start + i);
        }
    }
}

template <int D>
template <class GapAt, class Visit>
void Grid<D>::for_each_slot_within(const GapAt& gap_at, double reach, const Visit& visit) const {
    Block rest{{}, count_};
    for (int face = 0; face < 2 * D; ++face) {
        const int axis = face / 2;
        if (wraps(axis)) continue;
        if (rest.first[axis] == rest.end[axis]) return;
        Block side = rest;
        if (face % 2 == 0) {
            side.end[axis] = ++rest.first[axis];
        } else {
            side.first[axis] = --rest.end[axis];
        }
        for_each_slot_of(side, visit);
    }
    for_each_slot_within(rest, gap_at, reach, visit);
}

template <int D>
template <class GapAt, class Visit>
void Grid<D>::for_each_slot_within(const Block& block, const GapAt& gap_at, double reach,
                                   const Visit& visit) const {
    Vec<D> to_middle;
    int longest = 0;
    for (int axis = 0; axis < D; ++axis) {
        to_middle[axis] = 0.5 * (block.end[axis] - block.first[axis] - 1) * size_[axis];
        if (to_middle[axis] > to_middle[longest]) longest = axis;
    }
    const double gap = gap_at(centre_of(block.first) + to_middle);
    const double radius = length(to_middle + half_room_);
    if (gap - radius > reach) return;
    if (gap + radius <= reach || to_middle[longest] == 0) return for_each_slot_of(block, visit);
    Block lower = block;
    Block upper = block;
    lower.end[longest] = upper.first[longest] = (block.first[longest] + block.end[longest]) / 2;
    for_each_slot_within(lower, gap_at, reach, visit);
    for_each_slot_within(upper, gap_at, reach, visit);
}

} // namespace carom::detail
