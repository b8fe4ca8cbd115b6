#include "formats/xyz/xyz.hpp"
#include "formats/xyz/xyz_columns.hpp"
#include "formats/xyz/xyz_conventions.hpp"
#include "formats/xyz/xyz_header.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace carom::formats {
namespace {

/// Of the longest side. A cell that was built from right angles has cosines of about 1e-16.
constexpr double least_skew = 1e-10;

/// Its vectors may have no length.
struct Cell {
    std::array<Vec3, 3> vectors{};
    Vec3 origin{};
    std::array<bool, 3> periodic{};
    double longest = 0;
};

std::optional<Cell> cell_of(const XyzHeader& header) {
    const std::vector<double> lattice = header.numbers("Lattice", {3, 4, 9});
    Cell cell;
    const std::size_t axes = lattice.size() == 4 ? 2 : 3;
    for (std::size_t i = 0; i < lattice.size(); ++i) {
        // Three numbers are the diagonal.
        cell.vectors[lattice.size() == 3 ? i : i / axes][static_cast<int>(i % axes)] = lattice[i];
        cell.longest = std::max(cell.longest, std::abs(lattice[i]));
    }
    if (cell.longest == 0) return std::nullopt;
    cell.origin = header.vector(header.has("cell_origin") ? "cell_origin" : "Origin");
    std::vector<bool> wraps = header.flags("pbc", {1, 2, 3});
    if (wraps.empty()) {
        const std::string_view code = header.box_code();
        if (code.starts_with(open_axis)) return std::nullopt;
        for (const char digit : code) wraps.push_back(digit == periodic_axis);
    }
    if (wraps.size() < 2) wraps.assign(axes, wraps.empty() || wraps[0]);
    std::copy_n(wraps.begin(), std::min(wraps.size(), axes), cell.periodic.begin());
    return cell;
}

int dimensions_of(const BallRows& rows, const XyzHeader& header, const std::optional<Cell>& cell,
                  const LoadOptions& options) {
    if (!rows.flat()) return 3;
    if (!rows.has("z")) return 2;
    if (options.dimensions() != 0) return options.dimensions() == 2 ? 2 : 3;
    if (!header.box_code().empty()) return header.box_code().size() == 2 ? 2 : 3;
    if (header.is_ours() && header.has("dimensions"))
        return header.number("dimensions", 3) == 2 ? 2 : 3;
    // Programs for discs give them z = 0, and a cell whose depth means nothing.
    if (!cell || !cell->periodic[2]) return 2;
    const double depth = std::abs(cell->vectors[2].z);
    if (depth == 2 * half_depth_of_discs && cell->origin.z == -half_depth_of_discs) return 2;
    const double widest = std::max(
        {2 * rows.largest("radius"), rows.largest("diameter"), 2 * options.radius.value_or(0)});
    return depth > widest ? 3 : 2;
}

/// What keeps the cell from being a box, if anything does.
template <int D> std::optional<std::string> skew_of(const Cell& cell, bool keeps_its_walls) {
    for (int axis = 0; axis < D; ++axis) {
        for (int other = 0; other < 3; ++other) {
            const double across = cell.vectors[axis][other];
            if (other == axis || std::abs(across) <= least_skew * cell.longest) continue;
            // To slide a wall along a periodic axis changes nothing.
            if (keeps_its_walls && other < D && !cell.periodic[axis] && cell.periodic[other])
                continue;
            return fmt::format("vector {} of Lattice has {} along {}", axis + 1, across,
                               "xyz"[other]);
        }
    }
    return std::nullopt;
}

template <int D>
std::optional<Box<D>> box_of(const Cell& cell, const XyzHeader& header, const Reading& reading) {
    Box<D> box;
    bool wraps = false;
    for (int axis = 0; axis < D; ++axis) {
        const double side = cell.vectors[axis][axis];
        box.min[axis] = box.max[axis] = cell.origin[axis];
        (side < 0 ? box.min : box.max)[axis] += side;
        box.periodic[axis] = cell.periodic[axis];
        wraps = wraps || cell.periodic[axis];
    }
    if (!reading.options.box.empty()) return box;
    if (const std::optional<std::string> skew = skew_of<D>(cell, !reading.options.periodic)) {
        if (wraps) {
            header.give_up(fmt::format("the cell is skewed or turned: {}, but carom's boxes are "
                                       "rectangular and lie along the axes; --box gives another",
                                       *skew));
        }
        reading.problems.warn(no_line, "the cell is skewed and not periodic, so it is ignored and "
                                       "space is open; --box gives walls");
        reading.problems.leave_out("a skewed cell");
        return std::nullopt;
    }
    for (int axis = 0; axis < D; ++axis) {
        if (box.min[axis] < box.max[axis]) continue;
        header.give_up(fmt::format("the cell has no length along {}, but the balls need one; "
                                   "--box gives another",
                                   "xyz"[axis]));
    }
    return box;
}

template <int D>
SceneSettings<D> settings_of(const XyzHeader& header, const std::optional<Cell>& cell,
                             const Reading& reading) {
    SceneSettings<D> settings{.description = header.text("description")};
    WorldDef<D>& world = settings.world;
    world.time = header.time();
    if (cell) world.box = box_of<D>(*cell, header, reading);
    if (!header.is_ours()) return settings;
    const Vec3 gravity = header.vector("gravity");
    for (int axis = 0; axis < D; ++axis) world.gravity[axis] = gravity[axis];
    world.restitution = header.number("restitution", world.restitution);
    world.friction = header.number("friction", world.friction);
    settings.duration = header.number("duration", settings.duration);
    settings.allow_overlap = header.flags("allow_overlap", {1}) == std::vector{true};
    return settings;
}

} // namespace

Draft read_xyz(const Reading& reading) {
    XyzKeys copied;
    auto [frame, rows] = read_frames(reading, [&](const Frame& each, const Words& first_ball) {
        BallRows begun = begin_xyz_rows(each, first_ball, reading);
        copied = copied_keys(begun.columns(), first_ball);
        return begun;
    });
    check_species(rows, frame, reading);
    Problems& problems = reading.problems;
    if (!rows.has("vx") && !rows.has("momentum_x")) problems.warn(no_line, no_velocities);
    const XyzHeader header(frame, std::move(copied), problems);
    const bool says_more =
        header.empty() ? !trimmed(frame.heading).empty() : header.has_unknown_key();
    if (says_more && problems.left_out().empty()) problems.leave_out("a part of its second line");
    const std::optional<Cell> cell = cell_of(header);
    if (cell && !header.has("pbc") && header.box_code().empty() && !reading.options.periodic) {
        problems.warn(
            no_line, "the file has no pbc, so the box is periodic; --periodic none gives it walls");
    }
    Draft draft = dimensions_of(rows, header, cell, reading.options) == 2
                      ? std::move(rows).finish(settings_of<2>(header, cell, reading))
                      : std::move(rows).finish(settings_of<3>(header, cell, reading));
    draft.settings_line = frame.line;
    return draft;
}

} // namespace carom::formats
