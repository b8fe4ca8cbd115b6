// What the reader and the writer agree on, so that a scene survives a visit to OVITO.
#pragma once

#include <carom/definitions.hpp>

#include <optional>
#include <string>

namespace carom::formats {

/// OVITO drops a cell that has no depth. As in LAMMPS, that of discs reaches this far from z = 0
/// on either side, so that its volume is its area.
inline constexpr double half_depth_of_discs = 0.5;

/// OVITO exports columns, but of the header only the cell. So the column `carom_gravity` repeats
/// the key `gravity` on every line, and so on.
inline constexpr std::string_view copied_key_prefix = "carom_";

inline constexpr char walled_axis = '1';
inline constexpr char periodic_axis = '2';
inline constexpr char open_axis = '3';

/// For the column `carom_box`: one of those digits for each axis. It stands in for `pbc` and
/// `dimensions`, and tells a box from the cell that OVITO makes up for open space.
template <int D> std::string box_code(const std::optional<Box<D>>& box) {
    std::string code(D, open_axis);
    for (int axis = 0; axis < D && box; ++axis)
        code[axis] = box->periodic[axis] ? periodic_axis : walled_axis;
    return code;
}

} // namespace carom::formats
