#include "formats/json/json_decoder.hpp"
#include "formats/json/scene_json.hpp"
#include "scene/scene_check.hpp"
#include "snapshot/derived_rest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <istream>
#include <tuple>
#include <utility>

namespace carom::formats {
namespace {

using Kind = JsonValue::Kind;

struct Dimensions {
    int count = 2;
    Line line = 0; ///< Where the file first shows the count, or 0 if it does not.
};

Dimensions dimensions_of_vector(const JsonValue& vector) {
    const std::size_t size = vector.kind == Kind::list ? vector.items.size() : 0;
    if (size != 2 && size != 3) return {};
    return {static_cast<int>(size), vector.line};
}

/// From the first vector in `value`, or the first shape that only 3D has.
Dimensions dimensions_of_vectors(const JsonValue& value) {
    const JsonValue* type = value.find("type");
    if (type != nullptr && (type->text == "lathe" || type->text == "mesh")) return {3, type->line};
    if (value.key == "points" && !value.items.empty()) return dimensions_of_vector(value.items[0]);
    const bool is_vector = value.key == "position" || value.key == "min" ||
                           value.key == "gravity" || value.key == "wind" || value.key == "anchor";
    if (is_vector) return dimensions_of_vector(value);
    for (const JsonValue& item : value.items) {
        const Dimensions found = dimensions_of_vectors(item);
        if (found.line != 0) return found;
    }
    return {};
}

Dimensions dimensions_of_scene(const JsonValue& root) {
    const JsonValue* stated = root.find("dimensions");
    if (stated != nullptr && (stated->number == 2 || stated->number == 3)) {
        return {static_cast<int>(stated->number), stated->line};
    }
    return dimensions_of_vectors(root);
}

/// The member or item that one step of a way names: `radius`, or `2]`.
const JsonValue* step_into(const JsonValue& value, std::string_view step) {
    if (!step.ends_with(']')) return value.find(step);
    std::size_t index = value.items.size();
    std::from_chars(step.data(), step.data() + step.size(), index);
    return index < value.items.size() ? &value.items[index] : nullptr;
}

/// `way` is such as `obstacles[2].radius`. Where the file lacks its end, the line of what it has.
Line line_of_field(const JsonValue& value, std::string_view way) {
    const std::size_t end = std::min(way.find_first_of(".["), way.size());
    const JsonValue* inner = step_into(value, way.substr(0, end));
    if (inner == nullptr) return value.line;
    return end < way.size() ? line_of_field(*inner, way.substr(end + 1)) : inner->line;
}

std::vector<Line> lines_of_items(const JsonValue& root, std::string_view key) {
    std::vector<Line> lines;
    if (const JsonValue* list = root.find(key)) {
        for (const JsonValue& item : list->items) lines.push_back(item.line);
    }
    return lines;
}

template <int D> void upgrade_version_1(PackedScene<D>& scene) {
    const RestDef& rest = scene.world.rest;
    if (rest.tick || rest.speed) detail::unset_derived_rest<D>(scene.world, scene.balls.unpacked());
}

class SceneReader {
public:
    explicit SceneReader(Problems& problems, MeshFiles mesh_files = {}) : problems_(problems) {
        decoder_.mesh_files = std::move(mesh_files);
    }

    Draft read(TextInput& in) {
        const auto take_ball = [this](const JsonValue& ball, const JsonValue& root) {
            if (problems_.full()) return;
            problems_.check_count(lines_.size() + 1, ball.line);
            if (lines_.empty()) settle_dimensions(dimensions_of_scene(root));
            settle_dimensions(dimensions_of_vectors(ball));
            std::visit([&](auto& scene) { add_ball(scene, ball); }, scene_);
        };
        JsonValue root = read_json_object(in, {"balls", "ball", take_ball}, problems_);
        if (root.find("sources") != nullptr && root.find("balls") == nullptr)
            root.items.push_back({.kind = Kind::list, .line = root.line, .key = "balls"});
        check_version(root);
        settle_dimensions(dimensions_of_scene(root));
        std::visit([&](auto& scene) { read_settings(scene, root); }, scene_);
        if (const JsonValue* version = root.find("version"); version && version->number == 1)
            std::visit([](auto& scene) { upgrade_version_1(scene); }, scene_);
        return {std::move(scene_), std::move(lines_), lines_of_items(root, "obstacles"),
                lines_of_items(root, "joints")};
    }

private:
    /// Balls that came before this point had no valid position, so they need no keeping.
    void settle_dimensions(Dimensions found) {
        if (!decoder_.dimensions_cause.empty() || found.line == 0) return;
        decoder_.dimensions_cause = fmt::format("line {} makes the scene", found.line);
        if (found.count != 3) return;
        PackedBalls<3>& balls = scene_.emplace<PackedScene<3>>().balls;
        while (balls.size() < lines_.size()) balls.push_back({});
    }

    template <int D> void add_ball(PackedScene<D>& scene, const JsonValue& value) {
        const std::size_t index = lines_.size();
        BallObject<D> object;
        const std::vector<Problem> found = decoder_.decode(value, object);
        for (const auto& [line, cause] : found) {
            problems_.add(line, describe_ball(index, object.label.name) + ": " + cause);
        }
        lines_.push_back(found.empty() ? value.line : unread_ball);
        scene.balls.push_back(object.ball);
        scene.labels.set(index, std::move(object.label));
    }

    /// A newer version explains any other problem, wherever in the file it is stated.
    void check_version(const JsonValue& root) {
        const JsonValue* version = root.find("version");
        if (version == nullptr || version->kind != Kind::number) return;
        if (version->number > scene_version) {
            problems_.give_up(version->line,
                              fmt::format("version {} is newer than this carom, which reads "
                                          "scenes up to version {}",
                                          version->number, scene_version));
        }
        if (version->number != 1 && version->number != scene_version) {
            problems_.add(version->line, fmt::format("version must be 1 or {}, not {}",
                                                     scene_version, version->number));
        }
    }

    void check_stated_dimensions(const JsonValue& root, double stated, int actual) {
        if (stated == actual) return;
        problems_.add(line_of_field(root, "dimensions"),
                      stated == 2 || stated == 3
                          ? fmt::format("dimensions is {}, but {} {}D", stated,
                                        decoder_.dimensions_cause, actual)
                          : fmt::format("dimensions must be 2 or 3, not {}", stated));
    }

    /// Leaves the defaults if the settings are bad, so that the balls can still be checked.
    template <int D> void read_settings(SceneSettings<D>& settings, const JsonValue& root) {
        SceneObject<D> object;
        const std::vector<Problem> found = decoder_.decode(root, object);
        for (const auto& [line, cause] : found) problems_.add(line, cause);
        check_stated_dimensions(root, object.dimensions, D);
        if (!found.empty()) return;
        std::tie(object.settings.world.sources, object.settings.source_labels) =
            sources_and_labels(object.sources);
        const std::vector<Error> errors = problems_of_settings(object.settings);
        for (const Error& error : errors)
            problems_.add(line_of_field(root, error.field()), error.what());
        if (errors.empty()) settings = std::move(object.settings);
    }

    Problems& problems_;
    JsonDecoder decoder_;
    AnyPackedScene scene_;
    std::vector<Line> lines_; ///< Of each ball, or `unread_ball`.
};

} // namespace

Draft read_json(const Reading& reading) {
    return SceneReader(reading.problems, reading.mesh_files).read(reading.input);
}

AnyScene read_scene_json(std::istream& in, std::string_view file_name) {
    Problems problems(file_name);
    TextInput input(*in.rdbuf(), problems);
    return unpacked(complete(SceneReader(problems).read(input), {}, problems));
}

} // namespace carom::formats
