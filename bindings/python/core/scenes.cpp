// Worlds from files, text and arrays, and back.
#include "balls.hpp"
#include "definitions.hpp"
#include "formats/json/scene_json.hpp"
#include "formats/load_scene.hpp"
#include "formats/mesh/read_mesh.hpp"
#include "formats/reading/draft.hpp"
#include "formats/save_scene.hpp"
#include "make/gas.hpp"
#include "session.hpp"
#include "text/errors.hpp"
#include "text/output_file.hpp"
#include "without_gil.hpp"

#include <sstream>

namespace carom::python {
namespace {

using formats::AnyScene;
using formats::LoadOptions;

std::vector<double> numbers_from(std::string_view name, py::handle values) {
    std::vector<double> numbers;
    for (const py::handle value : values) numbers.push_back(number_from(name, value));
    return numbers;
}

/// From the keys of each mesh, by its name.
std::map<std::string, ObstacleDef<3>> meshes_from(const py::dict& given) {
    std::map<std::string, ObstacleDef<3>> meshes;
    for (const auto& [name, keys] : given)
        apply(keys.cast<py::dict>(), true, meshes[name.cast<std::string>()]);
    return meshes;
}

LoadOptions options_from(const py::dict& given) {
    LoadOptions options;
    for (const auto& [key, value] : given) {
        const auto name = key.cast<std::string>();
        if (name == "box") options.box = numbers_from(name, value);
        if (name == "periodic") options.periodic = value.cast<std::string>();
        if (name == "gravity") options.gravity = numbers_from(name, value);
        if (name == "restitution") options.restitution = number_from(name, value);
        if (name == "radius") options.radius = number_from(name, value);
        if (name == "well") options.well = setting_from<Well>(name, value);
        if (name == "thermostat") options.thermostat = setting_from<Thermostat>(name, value);
        if (name == "wall_temperature") options.wall_temperature = number_from(name, value);
        if (name == "shear_rate") options.shear_rate = number_from(name, value);
        if (name == "seed") options.seed = whole32_from(name, value);
        if (name == "separate") options.separate = value.cast<bool>();
        if (name == "frame") options.frame = whole_from(name, value);
        if (name == "meshes") options.meshes = meshes_from(value.cast<py::dict>());
        if (name != "columns") continue;
        for (const py::handle column : value) options.columns.emplace_back(py::str(column));
    }
    return options;
}

/// Runs `read(warnings)` without the GIL.
std::unique_ptr<Session> session_from(auto&& read) {
    formats::Warnings warnings;
    std::unique_ptr<Session> session;
    try {
        const WithoutGil without_gil;
        session = std::make_unique<Session>(read(&warnings));
    } catch (const formats::InputError&) {
        warn_of(warnings); // A misspelt column may be the cause.
        throw;
    }
    warn_of(warnings);
    return session;
}

std::unique_ptr<Session> load(const std::string& name, const py::dict& given) {
    const LoadOptions options = options_from(given);
    return session_from([&](formats::Warnings* warnings) {
        return formats::load_packed_scene(name, options, warnings);
    });
}

std::unique_ptr<Session> read(std::string bytes, const std::string& name, const py::dict& given) {
    const LoadOptions options = options_from(given);
    std::istringstream in(std::move(bytes));
    return session_from([&](formats::Warnings* warnings) {
        return formats::read_packed_scene(in, name, options, warnings);
    });
}

/// The balls of the arrays are judged as those of a file are.
std::unique_ptr<Session> from_arrays(std::string settings, const std::string& name,
                                     const py::dict& given, std::size_t count,
                                     const py::dict& columns) {
    const LoadOptions options = options_from(given);
    std::stringbuf text(std::move(settings));
    formats::Problems of_settings(name);
    formats::TextInput input(text, of_settings);
    // Left as a draft, since its joints name balls that it does not have yet.
    formats::Draft draft = formats::read_json(
        {input, options, of_settings, formats::meshes_beside(name, options, of_settings)});
    of_settings.throw_if_any();
    std::visit(
        [&]<int D>(formats::PackedScene<D>& scene) {
            scene.balls = balls_from<D>(count, columns);
            draft.ball_lines.assign(count, formats::no_line);
            draft.obstacle_lines.assign(scene.world.obstacles.size(), formats::no_line);
            draft.joint_lines.clear();
        },
        draft.scene);
    return session_from([&](formats::Warnings* warnings) {
        formats::Problems problems(name, warnings);
        return formats::complete(std::move(draft), {}, problems);
    });
}

std::unique_ptr<Session> gas(const py::dict& given) {
    const std::uint64_t dimensions = whole_from("dimensions", given["dimensions"]);
    if (dimensions != 2 && dimensions != 3) refuse("dimensions", "2 or 3", given["dimensions"]);
    make::GasOptions options{.balls = whole_from("balls", given["balls"]),
                             .packing = number_from("packing", given["packing"]),
                             .periodic = given["periodic"].cast<bool>(),
                             .min_radius = number_from("radii", given["min_radius"]),
                             .max_radius = number_from("radii", given["max_radius"]),
                             .seed = whole_from("seed", given["seed"]),
                             .grow = given["grow"].cast<bool>(),
                             .small_mass = number_from("masses", given["small_mass"]),
                             .large_mass = number_from("masses", given["large_mass"]),
                             .names = {given["small_name"].cast<std::string>(),
                                       given["large_name"].cast<std::string>()}};
    if (!given["mixture"].is_none()) options.mixture = number_from("mixture", given["mixture"]);
    if (!given["growth_rate"].is_none())
        options.growth_rate = number_from("growth_rate", given["growth_rate"]);
    if (!given["lattice"].is_none()) {
        options.lattice = make::lattice_named(std::string(py::str(given["lattice"])),
                                              static_cast<int>(dimensions));
    }
    return session_from([&](formats::Warnings*) {
        return formats::packed(dimensions == 2 ? AnyScene(make::make_gas<2>(options))
                                               : AnyScene(make::make_gas<3>(options)));
    });
}

py::tuple read_mesh(const std::string& name) {
    const ObstacleDef<3> mesh = [&] {
        const WithoutGil without_gil;
        return formats::read_mesh(name);
    }();
    const auto itself = [](const auto& item) { return item; };
    return py::make_tuple(rows_of(mesh.vertices, itself), rows_of(mesh.triangles, itself));
}

py::object quaternions_of(py::handle angles) {
    const Rows<Quaternion> rows(py::len(angles));
    const Column column(angles, rows.span().size(), 1);
    for (std::size_t row = 0; row < rows.span().size(); ++row)
        rows[row] = Quaternion(column.at(row));
    return rows.bytes();
}

void save(const Session& self, const std::string& name, bool unwrapped) {
    const formats::Format format = formats::format_to_write(name);
    formats::require_room_in(format, self.dimensions());
    formats::OutputFile file{formats::Destination(name)};
    const formats::Warnings losses = self.read([&]<int D>(const Game<D>& game) {
        return formats::save_scene<D>(file.stream(), format, game,
                                      unwrapped ? formats::Positions::unwrapped
                                                : formats::Positions::in_box);
    });
    file.commit();
    warn_of(losses);
}

void write_file(const std::string& name, std::string_view bytes) {
    formats::OutputFile file{formats::Destination(name)};
    file.stream() << bytes;
    file.commit();
}

py::bytes written(const Session& self, const std::string& name) {
    std::ostringstream out;
    warn_of(self.read([&]<int D>(const Game<D>& game) {
        return formats::save_scene<D>(out, formats::format_to_write(name), game);
    }));
    return out.str();
}

void assign(Session& self, const Session& other) {
    if (&self == &other) return;
    other.read([&]<int From>(const Game<From>& source) {
        self.write([&]<int To>(Game<To>& target) {
            if constexpr (From == To) {
                target = source;
            } else {
                throw Error("a 2D and a 3D world can't take each other's place");
            }
        });
    });
}

} // namespace

void bind_scenes(py::module_& module, SessionClass& session) {
    module.def("load", &load).def("read", &read).def("from_arrays", &from_arrays);
    module.def("gas", &gas).def("write_file", &write_file);
    module.def("read_mesh", &read_mesh).def("quaternions_of", &quaternions_of);
    module.def("scenes", [] {
        py::list names;
        for (const formats::BuiltInScene& scene : formats::built_in_scenes())
            names.append(text_of(scene.name));
        return names;
    });
    session.def("save", &save).def("written", &written).def("assign", &assign);
    session.def("dimensions", &Session::dimensions);
    session.def("copy", [](const Session& self) {
        return self.read(
            [](const auto& game) { return std::make_unique<Session>(Session::AnyGame(game)); });
    });
}

} // namespace carom::python
