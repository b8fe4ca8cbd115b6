#include "formats/lammps/lammps.hpp"
#include "formats/xyz/xyz_text.hpp"
#include "text/row.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace carom::formats {
namespace {

/// LAMMPS numbers its types from 1. Names that are all such numbers stay those numbers.
class TypeNumbers {
public:
    template <int D> explicit TypeNumbers(const SceneView<D>& scene) {
        for (std::size_t ball = 0; ball < scene.ball_count; ++ball)
            numbers_.try_emplace(scene.ball(ball).label.name);
        // So that a type keeps its number while a film fills.
        for (const Label& label : scene.settings.source_labels) numbers_.try_emplace(label.name);
        const bool are_numbers =
            std::all_of(numbers_.begin(), numbers_.end(), [](const auto& type) {
                constexpr std::size_t most_digits = 3; // LAMMPS keeps tables of all pairs of types.
                const std::string& name = type.first;
                return !name.empty() && name.size() <= most_digits && name[0] != '0' &&
                       std::all_of(name.begin(), name.end(), is_digit);
            });
        needs_labels_ = !are_numbers && !numbers_.rbegin()->first.empty();
        for (auto& [name, number] : numbers_) {
            number = are_numbers ? static_cast<std::uint32_t>(std::stoul(name)) : highest_ + 1;
            highest_ = std::max(highest_, number);
        }
    }

    [[nodiscard]] const std::map<std::string, std::uint32_t>& all() const { return numbers_; }
    [[nodiscard]] std::uint32_t highest() const { return highest_; }
    [[nodiscard]] bool needs_labels() const { return needs_labels_; }

private:
    std::map<std::string, std::uint32_t> numbers_;
    std::uint32_t highest_ = 0;
    bool needs_labels_ = false;
};

/// LAMMPS takes `#` for the start of a comment.
std::string type_label(std::string_view name) {
    std::string word = xyz_word(name);
    for (std::size_t mark = 0; (mark = word.find('#', mark)) != npos;) word.replace(mark, 1, "%23");
    return word;
}

/// Open space is shrink-wrapped, and LAMMPS wants the z of discs periodic.
template <int D> char boundary_of(const std::optional<Box<D>>& box, int axis) {
    if (axis >= D || (box && box->periodic[axis])) return static_cast<char>(Boundary::periodic);
    return static_cast<char>(box ? Boundary::fixed : Boundary::shrunk);
}

template <int D> WordRow bounds_along(const Box<D>& box, int axis) {
    if (axis >= D) return WordRow().number(-half_depth_of_plane).number(half_depth_of_plane);
    return WordRow().number(box.min[axis]).number(box.max[axis]);
}

template <int D>
void append_laps(WordRow& row, const World<D>& world, BallId id, const Box<D>& box) {
    const Vec<D> way = world.unwrapped_position(id) - world.position(id);
    for (int axis = 0; axis < 3; ++axis) {
        const double laps = axis < D ? way[axis] / (box.max[axis] - box.min[axis]) : 0;
        row.word(std::to_string(std::llround(laps)));
    }
}

/// `world` is that of a film, and null for a single frame.
template <int D>
void write_items(std::ostream& out, const SceneView<D>& scene, const World<D>* world,
                 std::uint64_t step, Positions positions) {
    const WorldDef<D>& settings = scene.settings.world;
    // Some readers know no item TIME.
    if (world != nullptr || settings.time != 0)
        WordRow().number(settings.time).end(out << "ITEM: TIME\n");
    out << fmt::format("ITEM: TIMESTEP\n{0}\nITEM: NUMBER OF ATOMS\n{1}\n"
                       "ITEM: BOX BOUNDS {2}{2} {3}{3} {4}{4}\n",
                       step, scene.ball_count, boundary_of(settings.box, 0),
                       boundary_of(settings.box, 1), boundary_of(settings.box, 2));
    const Box<D> box = scene.box_or_bounds();
    for (int axis = 0; axis < 3; ++axis) bounds_along(box, axis).end(out);

    const TypeNumbers types(scene);
    const std::set<std::string_view> used = scene.fields_in_use();
    const bool is_wrapped = positions == Positions::in_box;
    // The images of a sheared box slide, so no whole numbers tell where a ball has been.
    const bool has_laps =
        world != nullptr && is_wrapped && box.shear_rate == 0 &&
        std::find(box.periodic.begin(), box.periodic.end(), true) != box.periodic.end();
    const bool has_orientations = world != nullptr || used.contains("qw");
    const bool has_inertia = used.contains("inertia");
    WordRow row;
    row.word("ITEM: ATOMS id type").word(is_wrapped ? "x y z" : "xu yu zu");
    row.word("vx vy vz radius mass omegax omegay omegaz");
    if (has_laps) row.word("ix iy iz");
    if (has_orientations) row.word("quatw quati quatj quatk");
    if (has_inertia) row.word("inertia");
    // OVITO takes this column for the names of the types, and refuses `typelabel`.
    if (types.needs_labels()) row.word("element");
    row.end(out);
    const std::vector<BallId> ids = world != nullptr ? world->balls() : std::vector<BallId>{};
    for (std::uint32_t place = 0; place < scene.ball_count; ++place) {
        const auto [ball, label] = scene.ball(place);
        row.index(1 + (ids.empty() ? place : ids[place].index)).index(types.all().at(label.name));
        row.vector(ball.position).vector(ball.velocity).number(ball.radius).number(ball.mass);
        row.vector(ball.angular_velocity);
        if (has_laps) append_laps(row, *world, ids[place], box);
        if (const auto& [x, y, z, w] = ball.orientation; has_orientations)
            row.number(w).number(x).number(y).number(z);
        if (has_inertia) row.number(ball.inertia);
        if (types.needs_labels()) row.word(type_label(label.name));
        row.end(out);
    }
}

} // namespace

template <int D> void write_dump(std::ostream& out, const SceneView<D>& scene) {
    write_items<D>(out, scene, nullptr, 0, Positions::in_box);
}

template <int D>
void write_dump_frame(std::ostream& out, const LiveScene<D>& scene, std::uint64_t step,
                      Positions positions) {
    write_items(out, SceneView<D>(scene, positions), &scene.world(), step, positions);
}

template <int D> void write_data(std::ostream& out, const SceneView<D>& scene) {
    const std::optional<Box<D>>& given = scene.settings.world.box;
    const TypeNumbers types(scene);
    out << fmt::format(
        "LAMMPS data file from {}, for atom_style sphere\n\n# dimension {}\n# boundary {} {} {}\n",
        own_data_mark, D, boundary_of(given, 0), boundary_of(given, 1), boundary_of(given, 2));
    for (const auto& [name, number] : types.all()) {
        if (types.needs_labels())
            out << fmt::format("# labelmap atom {} {}\n", number, type_label(name));
    }
    out << fmt::format("\n{} atoms\n{} atom types\n\n", scene.ball_count,
                       std::max(types.highest(), 1U));
    const Box<D> box = scene.box_or_bounds();
    for (int axis = 0; axis < 3; ++axis)
        bounds_along(box, axis).word(fmt::format("{0}lo {0}hi", "xyz"[axis])).end(out);
    if (scene.ball_count == 0) return;

    WordRow row;
    out << "\nAtoms # sphere\n\n";
    for (std::uint32_t place = 0; place < scene.ball_count; ++place) {
        const auto [ball, label] = scene.ball(place);
        row.index(place + 1).index(types.all().at(label.name)).number(2 * ball.radius);
        row.number(ball.mass / sphere_volume(ball.radius)).vector(ball.position).end(out);
    }
    out << "\nVelocities\n\n";
    for (std::uint32_t place = 0; place < scene.ball_count; ++place) {
        const BallDef<D> ball = scene.ball(place).ball;
        row.index(place + 1).vector(ball.velocity).vector(ball.angular_velocity).end(out);
    }
}

template void write_dump(std::ostream&, const SceneView<2>&);
template void write_dump(std::ostream&, const SceneView<3>&);
template void write_dump_frame(std::ostream&, const LiveScene<2>&, std::uint64_t, Positions);
template void write_dump_frame(std::ostream&, const LiveScene<3>&, std::uint64_t, Positions);
template void write_data(std::ostream&, const SceneView<2>&);
template void write_data(std::ostream&, const SceneView<3>&);

} // namespace carom::formats
