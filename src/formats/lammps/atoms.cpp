#include "formats/lammps/atoms.hpp"

#include "scene/scene_check.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

namespace carom::formats {
namespace {

bool has_side(const AtomBox& box, int axis, int side, Boundary kind) {
    return (box.sides ? box.sides->at(axis).at(side) : Boundary::periodic) == kind;
}

/// No file of LAMMPS says `dimension 2`. Its discs have z = 0, in a box whose depth means nothing.
int dimensions_of(const Atoms& atoms, const LoadOptions& options) {
    if (atoms.dimensions) return *atoms.dimensions;
    double widest = 0;
    for (const Atom& atom : atoms.list) {
        if (atom.position.z != 0 || atom.velocity.z != 0) return 3;
        widest = std::max(widest, 2 * options.radius.value_or(atom.radius));
    }
    if (options.dimensions() != 0) return options.dimensions() == 2 ? 2 : 3;
    const AtomBox& box = atoms.box;
    const Vec3 size = box.max - box.min;
    if (size.z <= widest) return 2;
    if (!has_side(box, 2, 0, Boundary::periodic)) return 3;
    constexpr double thin = 0.25;
    const bool is_usual = box.min.z == -half_depth_of_plane && box.max.z == half_depth_of_plane;
    return is_usual || size.z < std::max(2 * widest, thin * std::min(size.x, size.y)) ? 2 : 3;
}

/// The sides of LAMMPS hold the atoms' centres, and the walls of carom hold whole balls.
void make_room(double& wall, int axis, int side, const Atoms& atoms, const Reading& reading) {
    const double outwards = side == 0 ? -1 : 1;
    double farthest = 0;
    for (const Atom& atom : atoms.list) {
        const double radius = reading.options.radius.value_or(atom.radius);
        const double reach = outwards * (atom.position[axis] - wall) + radius;
        if (reach > deepest_touch * radius && reach < 2 * radius)
            farthest = std::max(farthest, reach);
    }
    if (farthest == 0) return;
    wall += outwards * farthest;
    reading.problems.leave_out("the place of a side of its box");
    reading.problems.warn(no_line, fmt::format("balls reach through the side {}{}, so its wall is "
                                               "put at {:.7g}; --box gives another",
                                               "xyz"[axis], side == 0 ? "lo" : "hi", wall));
}

template <int D> std::optional<Box<D>> box_of(const Atoms& atoms, const Reading& reading) {
    const LoadOptions& options = reading.options;
    if (!atoms.box.sides && !options.periodic) {
        reading.problems.warn(no_line, "the file does not give the boundaries, so the box is "
                                       "periodic; --periodic none gives it walls");
    }
    Box<D> box;
    int shrunk_sides = 0;
    for (int axis = 0; axis < D; ++axis) {
        box.min[axis] = atoms.box.min[axis];
        box.max[axis] = atoms.box.max[axis];
        box.periodic[axis] = options.periodic ? options.wraps(axis)
                                              : has_side(atoms.box, axis, 0, Boundary::periodic);
        for (const int side : {0, 1})
            shrunk_sides +=
                !box.periodic[axis] && has_side(atoms.box, axis, side, Boundary::shrunk);
    }
    if (!options.box.empty()) return box;
    if (shrunk_sides == 2 * D && !options.periodic) return std::nullopt;
    if (shrunk_sides > 0) {
        reading.problems.warn(no_line, "the shrink-wrapped sides of the box become walls");
        reading.problems.leave_out("its shrink-wrapped sides");
    }
    for (int axis = 0; axis < D; ++axis) {
        for (const int side : {0, 1}) {
            const bool is_shrunk = has_side(atoms.box, axis, side, Boundary::shrunk);
            if (box.periodic[axis] || (options.separate && !is_shrunk)) continue;
            make_room((side == 0 ? box.min : box.max)[axis], axis, side, atoms, reading);
        }
    }
    return box;
}

template <int D> Draft draft_in(Atoms& atoms, const Reading& reading) {
    PackedScene<D> scene;
    scene.world.time = atoms.time;
    scene.world.box = box_of<D>(atoms, reading);
    scene.balls.reserve(atoms.list.size());
    std::vector<Line> lines;
    for (; !atoms.list.empty(); atoms.list.pop_front()) {
        const Atom& atom = atoms.list.front();
        BallDef<D> ball{.radius = atom.radius,
                        .mass = atom.mass,
                        .angular_velocity = atom.angular_velocity,
                        .orientation = atom.orientation,
                        .inertia = atom.inertia};
        for (int axis = 0; axis < D; ++axis) {
            ball.position[axis] = atom.position[axis];
            ball.velocity[axis] = atom.velocity[axis];
        }
        scene.labels.set(lines.size(), {.name = atoms.types[atom.type]});
        scene.balls.push_back(ball);
        lines.push_back(atom.line);
    }
    return {
        .scene = std::move(scene), .ball_lines = std::move(lines), .settings_line = atoms.box.line};
}

} // namespace

void AtomBox::read_sides(std::span<const std::string_view> words, Line at,
                         const Problems& problems) {
    const auto is_flag = [](std::string_view word) {
        return word == "p" || word == "pp" ||
               (word.size() <= 2 && word.find_first_not_of("fsm") == std::string_view::npos);
    };
    if (words.size() != 3 || !std::all_of(words.begin(), words.end(), is_flag)) {
        problems.give_up(at, "expected three boundaries such as pp, ff or fs, not " +
                                 in_quotes(fmt::format("{}", fmt::join(words, " "))));
    }
    const auto boundary = [](char letter) {
        return letter == 'm' ? Boundary::fixed : static_cast<Boundary>(letter);
    };
    sides.emplace();
    for (std::size_t axis = 0; axis < 3; ++axis)
        sides->at(axis) = {boundary(words[axis].front()), boundary(words[axis].back())};
}

double sphere_volume(double radius) { return 4 * std::numbers::pi / 3 * radius * radius * radius; }

void refuse_tilt(std::span<const double> tilts, Line line, const Problems& problems) {
    const auto tilt = std::find_if(tilts.begin(), tilts.end(), [](double by) { return by != 0; });
    if (tilt == tilts.end()) return;
    problems.give_up(line, fmt::format("the box is triclinic, with a tilt of {}, but carom's boxes "
                                       "are rectangular",
                                       *tilt));
}

void sort_by_id(Atoms& atoms, Problems& problems) {
    std::sort(atoms.list.begin(), atoms.list.end(), [](const Atom& a, const Atom& b) {
        return std::pair(a.id, a.line) < std::pair(b.id, b.line);
    });
    double place = 0;
    const Atom* previous = nullptr;
    for (const Atom& atom : atoms.list) {
        // Without ids, all are 0.
        if (previous != nullptr && previous->id == atom.id && atom.id != 0 &&
            problems.takes_warnings()) {
            problems.warn(atom.line,
                          fmt::format("line {} also has the id {}", previous->line, atom.id));
        }
        if (atom.id != ++place && atom.id != 0 && problems.left_out().empty())
            problems.leave_out("the atoms' ids");
        previous = &atom;
    }
}

Draft draft_of(Atoms atoms, const Reading& reading) {
    if (atoms.list.empty()) reading.problems.warn(no_line, "there are no balls");
    return dimensions_of(atoms, reading.options) == 2 ? draft_in<2>(atoms, reading)
                                                      : draft_in<3>(atoms, reading);
}

} // namespace carom::formats
