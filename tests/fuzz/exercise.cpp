#include "exercise.hpp"

#include "core/vector_math.hpp"
#include "formats/load_scene.hpp"
#include "formats/mesh/read_mesh.hpp"
#include "formats/save_scene.hpp"
#include "snapshot/snapshot.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

#include <map>
#include <sstream>

namespace carom::fuzz {
namespace {

using namespace formats;

void require(bool promise, const std::string& broken) {
    if (!promise) throw std::logic_error(broken);
}

/// A last byte with its top bit set is no part of the file, and its other bits choose flags.
LoadOptions take_options(std::string_view& bytes) {
    const unsigned bits = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.back());
    if (bits < 0x80) return {};
    bytes.remove_suffix(1);
    const auto has = [bits](unsigned bit) { return (bits >> bit & 1U) != 0; };
    LoadOptions options{.separate = has(0)};
    if (has(1)) options.radius = 0.5;
    if (has(2)) options.box = has(3) ? std::vector{8.0, 8.0, 8.0} : std::vector{8.0, 8.0};
    if (has(4)) options.periodic.emplace(1, 'x');
    if (has(5)) options.columns = {"name", "x", "y", "z", "radius"};
    if (has(6)) options.frame = 1;
    return options;
}

std::optional<AnyScene> read(std::string_view bytes, std::string_view name,
                             const LoadOptions& options) {
    std::istringstream in{std::string(bytes)};
    std::optional<AnyScene> scene;
    Warnings messages;
    try {
        scene = read_scene(in, name, options, &messages);
    } catch (const InputError& error) {
        messages.insert(messages.end(), error.problems().begin(), error.problems().end());
    }
    for (const std::string& message : messages) {
        require(printable(message) == message,
                "a message could steer a terminal: " + printable(message));
    }
    return scene;
}

std::string written(const AnyScene& scene, Format format) {
    std::ostringstream out;
    std::visit([&](const auto& given) { save_scene(out, format, given); }, scene);
    return out.str();
}

/// What carom writes, it reads, and then writes the same again.
void require_round_trip(const AnyScene& scene, std::string_view name) {
    const Format format = format_to_write(name);
    const std::string text = written(scene, format);
    const std::optional<AnyScene> again = read(text, name, {});
    require(again && written(*again, format) == text, "no round trip for\n" + text);
}

/// Without the surroundings, which not every format holds to the last bit.
AnyScene balls_of(AnyScene scene) {
    std::visit([](auto& given) { given.world = {}; }, scene);
    return scene;
}

/// Otherwise hardly any input would get past the checksum.
std::string with_checksum_repaired(std::string_view bytes) {
    constexpr std::size_t sum_bytes = 4;
    std::string repaired(bytes.substr(0, bytes.size() - std::min(bytes.size(), sum_bytes)));
    const std::uint32_t sum =
        detail::checksum({reinterpret_cast<const std::uint8_t*>(repaired.data()), repaired.size()});
    for (std::size_t byte = 0; byte < sum_bytes; ++byte)
        repaired += static_cast<char>(sum >> 8 * byte);
    return repaired;
}

template <int D> void go_on_a_little(Scene<D>& scene) {
    LiveScene<D> live(std::move(scene));
    World<D>& world = live.world();
    constexpr int slices = 20;
    try {
        for (int slice = 0; slice < slices; ++slice)
            world.advance(0.1 / slices, {.record = EventType::all, .max_work = 2});
    } catch (const Error&) {
        return; // Its clock is at the limit.
    }
    std::ostringstream out;
    save_scene(out, Format::snapshot, live);
}

bool exercise_snapshot(std::string_view bytes) {
    std::optional<AnyScene> scene = read(with_checksum_repaired(bytes), "a.carom", {});
    if (!scene) return false;
    written(*scene, Format::json);
    std::visit([](auto& given) { go_on_a_little(given); }, *scene);
    return true;
}

bool exercise_mesh(std::string_view extension, std::string_view bytes) {
    std::stringbuf in{std::string(bytes)};
    ObstacleDef<3> mesh;
    try {
        mesh = read_mesh("a." + std::string(extension), in, bytes.size());
    } catch (const InputError& error) {
        require(printable(error.what()) == error.what(), "a message could steer a terminal");
        return false;
    }
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle)
            require(corner < mesh.vertices.size(), "a triangle names no vertex");
    }
    return true;
}

} // namespace

bool exercise(std::string_view reader, std::string_view bytes) {
    if (reader == "snapshot") return exercise_snapshot(bytes);
    if (reader == "obj" || reader == "stl" || reader == "gltf") return exercise_mesh(reader, bytes);
    const std::map<std::string_view, std::string_view> names{
        {"json", "a.json"}, {"table", "a.csv"}, {"xyz", "a.xyz"}, {"sph", "a.sph"},
        {"dump", "a.dump"}, {"data", "a.data"}, {"gsd", "a.gsd"}, {"classroom", "a.txt"}};
    const LoadOptions options = take_options(bytes);
    std::optional<AnyScene> scene = read(bytes, names.at(reader), options);
    if (!scene) return false;
    require_round_trip(*scene, "a.json");
    if (reader == "table") require_round_trip(balls_of(*scene), "a.csv");
    if (reader == "xyz") require_round_trip(balls_of(*scene), "a.xyz");
    if (reader == "dump") require_round_trip(balls_of(*scene), "a.dump");
    // A density gives its mass back only to round-off, so the text may differ.
    if (reader == "data") written(*scene, Format::data);
    written(*scene, scene->index() == 0 && reader != "sph" ? Format::classroom : Format::sph);
    // A world must accept whatever a reader does.
    std::visit([](auto& given) { LiveScene live(std::move(given)); }, *scene);
    return true;
}

} // namespace carom::fuzz
