#include "formats/reading/ball_rows.hpp"
#include "formats/reading/elements.hpp"
#include "formats/xyz/xyz.hpp"
#include "formats/xyz/xyz_text.hpp"
#include "text/row.hpp"

#include <fmt/format.h>

namespace carom::formats {
namespace {

/// OVITO takes its velocities from `velo`, and ASE from `momenta` and `masses`.
constexpr std::string_view usual_properties =
    "species:S:1:pos:R:3:velo:R:3:radius:R:1:masses:R:1:momenta:R:3";

std::string_view shape_of(double /*field*/) { return "R:1"; }
std::string_view shape_of(const std::optional<double>& /*field*/) { return "R:1"; }
/// ASE's whole numbers are too short for a mask.
std::string_view shape_of(std::uint32_t /*field*/) { return "R:1"; }
std::string_view shape_of(bool /*field*/) { return "L:1"; }
std::string_view shape_of(const std::optional<Color>& /*field*/) { return "R:3"; }
std::string_view shape_of(const std::string& /*field*/) { return "S:1"; }

void append(WordRow& row, double number) { row.number(number); }
void append(WordRow& row, std::uint32_t number) { row.index(number); }
void append(WordRow& row, bool flag) { row.word(flag ? "T" : "F"); }
void append(WordRow& row, const std::string& text) { row.word(xyz_word(text)); }
void append(WordRow& row, const std::optional<double>& number) {
    number ? row.number(*number) : row.word(no_number);
}
void append(WordRow& row, const std::optional<Color>& color) {
    if (!color) return void(row.number(no_color[0]).number(no_color[1]).number(no_color[2]));
    for (const double channel : {color->red, color->green, color->blue}) {
        row.word(fmt::format("{:.3g}", channel / 255));
    }
}

template <int D> bool names_are_elements(const SceneView<D>& scene) {
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        const std::string name = scene.ball(index).label.name;
        if (!name.empty() && !atomic_mass(name)) return false;
    }
    return true;
}

template <int D> void append_box(WordRow& header, const Box<D>& box) {
    WordRow lattice;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 side;
        if (axis < D) side[axis] = box.max[axis] - box.min[axis];
        lattice.vector(side);
    }
    header.word(fmt::format("Lattice=\"{}\"", lattice.text()));
    header.word(fmt::format("Origin=\"{}\"", WordRow().vector(box.min).text()));
}

template <int D> WordRow header_of(const SceneSettings<D>& settings, std::string_view properties) {
    const WorldDef<D>& world = settings.world;
    const SceneSettings<D> usual;
    WordRow header;
    if (world.box) append_box(header, *world.box);
    WordRow wraps;
    for (int axis = 0; axis < 3; ++axis) {
        append(wraps, axis < D && world.box && world.box->periodic[axis]);
    }
    header.word(fmt::format("Properties={} pbc=\"{}\"", properties, wraps.text()));
    const auto add = [&header](std::string_view key, double number) {
        header.word(fmt::format("{}={}", key, WordRow().number(number).text()));
    };
    add("Time", world.time);
    add("carom", scene_version);
    add("dimensions", D);
    if (world.gravity != Vec<D>{}) {
        header.word(fmt::format("gravity=\"{}\"", WordRow().vector(world.gravity).text()));
    }
    if (world.restitution != usual.world.restitution) add("restitution", world.restitution);
    if (world.friction != usual.world.friction) add("friction", world.friction);
    if (settings.duration != usual.duration) add("duration", settings.duration);
    if (settings.allow_overlap) header.word("allow_overlap=T");
    if (!settings.description.empty())
        header.word(fmt::format("description={}", xyz_phrase(settings.description)));
    return header;
}

} // namespace

template <int D> void write_xyz(std::ostream& out, const SceneView<D>& scene) {
    std::set<std::string_view> further = scene.fields_in_use();
    for (const char* name : {"x", "y", "z", "vx", "vy", "vz", "radius", "mass"})
        further.erase(name);
    if (further.contains("name") && names_are_elements(scene)) further.erase("name");

    std::string properties(usual_properties);
    std::vector<bool> wanted;
    BallObject<D> object;
    for_each_field(object, [&](std::string_view name, const auto& field) {
        wanted.push_back(further.contains(name));
        if (wanted.back()) properties += fmt::format(":{}:{}", name, shape_of(field));
    });
    WordRow row;
    row.word(std::to_string(scene.ball_count)).end(out);
    header_of(scene.settings, properties).end(out);
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        object = scene.ball(index);
        const BallDef<D>& ball = object.ball;
        const std::string_view name = object.label.name;
        row.word(atomic_mass(name) ? name : no_element).vector(ball.position).vector(ball.velocity);
        row.number(ball.radius).number(ball.mass).vector(ball.velocity * ball.mass);
        std::size_t place = 0;
        for_each_field(object, [&](std::string_view, const auto& field) {
            if (wanted[place++]) append(row, field);
        });
        row.end(out);
    }
}

template void write_xyz(std::ostream&, const SceneView<2>&);
template void write_xyz(std::ostream&, const SceneView<3>&);

} // namespace carom::formats
