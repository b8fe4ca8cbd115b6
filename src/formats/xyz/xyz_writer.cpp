#include "formats/reading/ball_rows.hpp"
#include "formats/reading/elements.hpp"
#include "formats/xyz/xyz.hpp"
#include "formats/xyz/xyz_conventions.hpp"
#include "formats/xyz/xyz_text.hpp"
#include "text/row.hpp"

#include <fmt/format.h>

namespace carom::formats {
namespace {

/// OVITO knows only `velo` and `mass`, and ASE only `momenta` and `masses`.
constexpr std::string_view usual_properties =
    "species:S:1:pos:R:3:velo:R:3:radius:R:1:masses:R:1:momenta:R:3:mass:R:1";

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

/// ASE refuses a species that is no element.
std::string_view species_of(std::string_view name) {
    const Element* element = element_called(name);
    return element != nullptr && element->symbol == name ? name : no_element;
}

template <int D> bool names_are_elements(const SceneView<D>& scene) {
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        const std::string name = scene.ball(index).label.name;
        if (!name.empty() && species_of(name) == no_element) return false;
    }
    return true;
}

template <int D> void append_box(WordRow& header, const Box<D>& box) {
    WordRow lattice;
    WordRow origin;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 side;
        side[axis] = axis < D ? box.max[axis] - box.min[axis] : 2 * half_depth_of_discs;
        lattice.vector(side);
        origin.number(axis < D ? box.min[axis] : -half_depth_of_discs);
    }
    header.word(fmt::format("Lattice=\"{}\"", lattice.text()));
    header.word(fmt::format("Origin=\"{}\"", origin.text()));
}

/// A setting as a key of the header, and as the column that repeats it.
struct Setting {
    std::string_view key;
    std::string_view shape;
    std::string value;
    bool is_usual = false;
    bool may_change = false; ///< From one frame of a film to the next.
};

template <int D> std::vector<Setting> settings_of(const SceneSettings<D>& settings) {
    const WorldDef<D>& world = settings.world;
    const SceneSettings<D> usual;
    const auto number = [](std::string_view key, double value, double usual_value) {
        return Setting{key, "R:1", WordRow().number(value).text(), value == usual_value};
    };
    return {
        {"gravity", "R:3", WordRow().vector(world.gravity).text(), world.gravity == Vec<D>{}, true},
        number("restitution", world.restitution, usual.world.restitution),
        number("friction", world.friction, usual.world.friction),
        number("duration", settings.duration, usual.duration),
        {"allow_overlap", "L:1", settings.allow_overlap ? "T" : "F", !settings.allow_overlap,
         true}};
}

template <int D> WordRow header_of(const SceneSettings<D>& settings, std::string_view properties) {
    const WorldDef<D>& world = settings.world;
    WordRow header;
    if (world.box) append_box(header, *world.box);
    WordRow wraps;
    for (int axis = 0; axis < 3; ++axis) {
        append(wraps, axis < D && world.box && world.box->periodic[axis]);
    }
    header.word(fmt::format("Properties={} pbc=\"{}\" Time={} carom={} dimensions={}", properties,
                            wraps.text(), WordRow().number(world.time).text(), scene_version, D));
    for (const Setting& setting : settings_of(settings)) {
        if (setting.is_usual) continue;
        const std::string_view quote = setting.shape.ends_with('1') ? "" : "\"";
        header.word(fmt::format("{}={}{}{}", setting.key, quote, setting.value, quote));
    }
    if (!settings.description.empty())
        header.word(fmt::format("description={}", xyz_phrase(settings.description)));
    return header;
}

/// Adds the columns that repeat the header to `properties`, and returns their values.
template <int D>
std::string copy_keys(const SceneSettings<D>& settings, XyzUse use, std::string& properties) {
    WordRow values;
    const auto copy = [&](std::string_view key, std::string_view shape, std::string_view value) {
        properties += fmt::format(":{}{}:{}", copied_key_prefix, key, shape);
        values.word(value);
    };
    const bool is_film = use == XyzUse::film;
    copy("box", "I:1", box_code(settings.world.box));
    if (is_film || settings.world.time != 0)
        copy("time", "R:1", WordRow().number(settings.world.time).text());
    for (const Setting& setting : settings_of(settings)) {
        if (!setting.is_usual || (is_film && setting.may_change))
            copy(setting.key, setting.shape, setting.value);
    }
    return values.text();
}

/// The fields that need a column beyond the usual ones.
template <int D> std::set<std::string_view> further_fields(const SceneView<D>& scene, XyzUse use) {
    std::set<std::string_view> further = scene.fields_in_use();
    for (const char* name : {"x", "y", "z", "vx", "vy", "vz", "radius", "mass"})
        further.erase(name);
    if (further.contains("name") && names_are_elements(scene)) further.erase("name");
    if (use == XyzUse::film) {
        further.insert({"wz", "asleep", "pocketed", "growth", "final_radius"});
        further.insert(orientation_fields.begin(), orientation_fields.end());
    }
    return further;
}

} // namespace

template <int D> void write_xyz(std::ostream& out, const SceneView<D>& scene, XyzUse use) {
    std::set<std::string_view> further = further_fields(scene, use);
    const bool has_names = further.contains("name");
    bool has_spins = false;
    for (const std::string_view name : angular_velocity_fields)
        has_spins |= further.erase(name) > 0;
    const bool has_orientations = further.contains(orientation_fields[0]);
    for (const std::string_view name : orientation_fields) further.erase(name);

    std::string properties(usual_properties);
    if (has_spins) properties += ":omega:R:3";
    if (has_orientations) properties += ":orientation:R:4";
    std::vector<bool> wanted;
    BallObject<D> object;
    for_each_field(object, [&](std::string_view name, const auto& field) {
        wanted.push_back(further.contains(name));
        if (wanted.back()) properties += fmt::format(":{}:{}", name, shape_of(field));
    });
    // OVITO skips all text but the species and this.
    if (has_names) properties += ":molecule_type:S:1";
    const std::string copied_keys = copy_keys(scene.settings, use, properties);
    WordRow row;
    row.word(std::to_string(scene.ball_count)).end(out);
    header_of(scene.settings, properties).end(out);
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        object = scene.ball(index);
        const BallDef<D>& ball = object.ball;
        const std::string_view name = object.label.name;
        row.word(species_of(name)).vector(ball.position).vector(ball.velocity);
        row.number(ball.radius)
            .number(ball.mass)
            .vector(ball.velocity * ball.mass)
            .number(ball.mass);
        if (has_spins) row.vector(ball.angular_velocity);
        if (const auto& [x, y, z, w] = ball.orientation; has_orientations)
            row.number(x).number(y).number(z).number(w);
        std::size_t place = 0;
        for_each_field(object, [&](std::string_view, const auto& field) {
            if (wanted[place++]) append(row, field);
        });
        if (has_names) row.word(xyz_type(name));
        row.word(copied_keys).end(out);
    }
}

template void write_xyz(std::ostream&, const SceneView<2>&, XyzUse);
template void write_xyz(std::ostream&, const SceneView<3>&, XyzUse);

} // namespace carom::formats
