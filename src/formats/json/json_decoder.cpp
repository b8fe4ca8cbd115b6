#include "formats/json/json_decoder.hpp"

#include "scene/color_text.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace carom::formats {
namespace {

std::string describe(const JsonValue& value) {
    switch (value.kind) {
    case JsonValue::Kind::boolean:
        return value.number != 0 ? "true" : "false";
    case JsonValue::Kind::number:
        return fmt::format("{}", value.number);
    case JsonValue::Kind::text:
        return "the text " + in_quotes(value.text);
    case JsonValue::Kind::list:
        return fmt::format("a list of {}", value.size());
    case JsonValue::Kind::object:
        return "an object";
    case JsonValue::Kind::null:
        break;
    }
    return "null";
}

/// A mesh as a scene has it, where a file may stand in for its two lists.
struct MeshObject {
    ObstacleDef<3>& mesh;
    std::string file{};

    friend void for_each_key(MeshObject& object, auto&& key) {
        formats::for_each_key(object.mesh, [&](std::string_view name, auto&& field, Need need) {
            key(name, field, is_list_of_mesh(name) ? Need::optional : need);
            if (name == "triangles") key("file", object.file, Need::optional);
        });
    }
};

} // namespace

std::string Place::spelt() const {
    if (parent == nullptr) return {};
    const std::string outer = parent->spelt();
    if (key.empty()) return fmt::format("{}[{}]", outer, index);
    return fmt::format("{}{}{}", outer, outer.empty() ? "" : ".", key);
}

void JsonDecoder::read(const JsonValue& value, const Place& place, double& out) {
    if (expect(value, place, Kind::number, "a number")) out = value.number;
}

void JsonDecoder::read(const JsonValue& value, const Place& place, std::uint32_t& out) {
    const bool fits = value.kind == Kind::number && value.number >= 0 && value.number <= all_groups;
    out = fits ? static_cast<std::uint32_t>(value.number) : 0;
    if (!fits || out != value.number)
        note_mismatch(value, place, "a whole number from 0 to 4294967295");
}

void JsonDecoder::read(const JsonValue& value, const Place& place, bool& out) {
    if (expect(value, place, Kind::boolean, "true or false")) out = value.number != 0;
}

void JsonDecoder::read(const JsonValue& value, const Place& place, std::string& out) {
    if (!expect(value, place, Kind::text, "text in quotation marks")) return;
    if (const std::optional<std::string> cause = problem_of_text(value.text)) {
        problems_.push_back({value.line, place.spelt() + " " + *cause});
    }
    out = value.text;
}

void JsonDecoder::read(const JsonValue& value, const Place& place, Color& out) {
    const std::optional<Color> color = parse_color(value.text);
    if (!color) note_mismatch(value, place, "a colour such as \"#e8402a\"");
    out = color.value_or(Color{});
}

void JsonDecoder::read(const JsonValue& value, const Place& place, BallId& out) {
    const bool fits = value.kind == Kind::number && value.number >= 0 && value.number <= all_groups;
    out = ball_at(fits ? static_cast<std::uint32_t>(value.number) : 0);
    if (!fits || out.index != value.number)
        note_mismatch(value, place, "the index of a ball, counted from 0");
}

void JsonDecoder::read(const JsonValue& value, const Place& place, BallList& /*streamed*/) {
    expect(value, place, Kind::list, "a list");
}

std::size_t JsonDecoder::read_choice(const JsonValue& value, const Place& place,
                                     std::span<const std::string_view> names) {
    const auto name = std::find(names.begin(), names.end(), value.text);
    if (name != names.end()) return static_cast<std::size_t>(name - names.begin());
    note_mismatch(value, place, fmt::format("one of {}", fmt::join(names, ", ")));
    return 0;
}

void JsonDecoder::read(const JsonValue& value, const Place& place, Spin<2>& out) {
    if (value.kind == Kind::number) {
        out.value = {0, 0, value.number};
    } else {
        read_spin_vector(value, place, out.value, "a number or a list of 3 numbers");
    }
}

void JsonDecoder::read(const JsonValue& value, const Place& place, Spin<3>& out) {
    read_spin_vector(value, place, out.value, "a list of 3 numbers in 3D");
}

void JsonDecoder::read(const JsonValue& value, const Place& place, Orientation<2>& out) {
    if (value.kind == Kind::number) {
        out.value = Quaternion(value.number);
    } else {
        read_quaternion(value, place, out.value, "an angle or a quaternion [x, y, z, w]");
    }
}

void JsonDecoder::read(const JsonValue& value, const Place& place, Orientation<3>& out) {
    read_quaternion(value, place, out.value, "a quaternion [x, y, z, w] in 3D");
}

void JsonDecoder::read(const JsonValue& value, const Place& place, Pair& out) {
    read_pair(value, place, out.value, "a list of 2 numbers");
}

void JsonDecoder::read(const JsonValue& value, const Place& place, OptionalPair& out) {
    read_pair(value, place, out.value.emplace(), "a list of 2 numbers");
}

void JsonDecoder::read(const JsonValue& value, const Place& place, Triangle& out) {
    if (!expect_list_of(value, place, out.size(), "a list of 3 indices")) return;
    for (std::size_t i = 0; i < out.size(); ++i) read(value.items[i], {&place, {}, i}, out[i]);
}

void JsonDecoder::read_pair(const JsonValue& value, const Place& place, Vec2& out,
                            std::string_view wanted) {
    if (expect_list_of(value, place, 2, wanted)) read(value, place, out);
}

void JsonDecoder::read_quaternion(const JsonValue& value, const Place& place, Quaternion& out,
                                  std::string_view wanted) {
    const std::array parts{&out.x, &out.y, &out.z, &out.w};
    if (!expect_list_of(value, place, parts.size(), wanted)) return;
    for (std::size_t i = 0; i < parts.size(); ++i) read(value.items[i], {&place, {}, i}, *parts[i]);
}

void JsonDecoder::read_mesh(const JsonValue& value, const Place& place, ObstacleDef<3>& out) {
    const std::size_t problems_before = problems_.size();
    MeshObject object{out};
    read_members(value, place, object);
    if (problems_.size() != problems_before) return;
    const JsonValue* file = value.find("file");
    const int lists = (value.find("vertices") ? 1 : 0) + (value.find("triangles") ? 1 : 0);
    if (lists != (file != nullptr ? 0 : 2)) {
        problems_.push_back(
            {value.line, place.spelt() + R"(, a mesh, takes either "vertices" and "triangles", )"
                                         R"(or "file")"});
    } else if (file != nullptr) {
        read_mesh_file(*file, {&place, "file"}, out);
    }
}

void JsonDecoder::read_mesh_file(const JsonValue& name, const Place& place, ObstacleDef<3>& out) {
    if (!mesh_files) {
        return problems_.push_back(
            {name.line, place.spelt() + " cannot be opened from here; `carom convert SCENE "
                                        "NEW.json` puts its triangles into the scene"});
    }
    try {
        const ObstacleDef<3> mesh = mesh_files(name.text);
        out.vertices = mesh.vertices;
        out.triangles = mesh.triangles;
    } catch (const InputError& error) {
        problems_.push_back({name.line, fmt::format("{}: {}", place.spelt(), error.what())});
    }
}

void JsonDecoder::note_flat_scene(const JsonValue& obstacle, const Place& place) {
    problems_.push_back({obstacle.line, fmt::format("{} is a {}, which needs 3D, but {} 2D",
                                                    place.spelt(), place.noun, dimensions_cause)});
}

bool JsonDecoder::read_type(const JsonValue& obstacle, const Place& place, ObstacleType& out) {
    const std::size_t problems_before = problems_.size();
    if (const JsonValue* type = obstacle.find("type")) {
        read(*type, {&place, "type"}, out);
    } else {
        problems_.push_back(
            {obstacle.line,
             fmt::format("missing key \"type\" in {}; the types are {}", place.spelt(),
                         fmt::join(detail::obstacle_type_names, ", "))});
    }
    return problems_.size() == problems_before;
}

void JsonDecoder::read_spin_vector(const JsonValue& value, const Place& place, Vec3& out,
                                   std::string_view wanted) {
    if (expect_list_of(value, place, 3, wanted)) read(value, place, out);
}

bool JsonDecoder::expect_list_of(const JsonValue& value, const Place& place, std::size_t size,
                                 std::string_view wanted) {
    const bool fits = value.kind == Kind::list && value.items.size() == size;
    if (!fits) note_mismatch(value, place, wanted);
    return fits;
}

bool JsonDecoder::expect(const JsonValue& value, const Place& place, Kind kind,
                         std::string_view wanted) {
    if (value.kind != kind) note_mismatch(value, place, wanted);
    return value.kind == kind;
}

bool JsonDecoder::expect_one_per_axis(const JsonValue& value, const Place& place, std::size_t axes,
                                      std::string_view items) {
    const std::size_t size = value.kind == Kind::list ? value.items.size() : 0;
    if (size == axes) return true;
    if ((size == 2 || size == 3) && !dimensions_cause.empty()) {
        problems_.push_back(
            {value.line, fmt::format("mixed dimensions: {} has {} components, but {} {}D",
                                     place.spelt(), size, dimensions_cause, axes)});
    } else {
        const std::string count = dimensions_cause.empty() ? "2 or 3" : std::to_string(axes);
        note_mismatch(value, place, fmt::format("a list of {} {}", count, items));
    }
    return false;
}

void JsonDecoder::note_mismatch(const JsonValue& value, const Place& place,
                                std::string_view wanted) {
    const std::string subject = place.parent != nullptr ? place.spelt() : "it";
    problems_.push_back(
        {value.line, fmt::format("{} must be {}, not {}", subject, wanted, describe(value))});
}

void JsonDecoder::note_bad_keys(const JsonValue& object, const Place& place,
                                std::span<const std::string_view> known,
                                std::vector<std::string_view> missing) {
    std::string inside = place.parent != nullptr ? " in " + place.spelt() : "";
    if (!place.noun.empty())
        inside += fmt::format(", {} {}", place.noun == "arc" ? "an" : "a", place.noun);
    for (const JsonValue& member : object.items) {
        if (problems_.size() > Problems::most_listed) return;
        const std::string key = in_quotes(member.key) + inside;
        if (std::find(known.begin(), known.end(), member.key) != known.end()) {
            if (object.find(member.key) == &member) continue;
            problems_.push_back({member.line, fmt::format("duplicate key {}", key)});
            continue;
        }
        const std::string_view meant = nearest_word(member.key, known);
        const std::string advice = meant.empty()
                                       ? fmt::format("the keys are {}", fmt::join(known, ", "))
                                       : fmt::format("did you mean \"{}\"?", meant);
        problems_.push_back({member.line, fmt::format("unknown key {}; {}", key, advice)});
        std::erase(missing, meant);
    }
    for (const std::string_view key : missing) {
        problems_.push_back({object.line, fmt::format("missing key \"{}\"{}", key, inside)});
    }
}

} // namespace carom::formats
