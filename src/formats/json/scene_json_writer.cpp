#include "fields/lists.hpp"
#include "formats/json/json_tree.hpp"
#include "formats/json/scene_json.hpp"
#include "scene/color_text.hpp"
#include "scene/scene_keys.hpp"
#include "text/number_text.hpp"

#include <ostream>
#include <utility>

namespace carom::formats {
namespace {

bool is_absent(const auto& /*value*/) { return false; }
bool is_absent(const std::string& text) { return text.empty(); }
bool is_absent(const BallList& /*written apart*/) { return true; }
bool is_absent(const OptionalPair& pair) { return !pair.value; }
template <class T> bool is_absent(const std::optional<T>& value) { return !value; }
template <class T> bool is_absent(const std::vector<T>& list) { return list.empty(); }
template <class T> bool is_absent(const Defaulted<T>& field) { return field.value == field.usual; }
template <int D> bool is_absent(const Spin<D>& spin) { return spin.value == spin.usual; }
template <int D> bool is_absent(const Orientation<D>& turn) { return turn.value == turn.usual; }

bool is_written(const auto& field, Need need) { return need == Need::shown || !is_absent(field); }

/// Appends values to `text`. It takes them as mutable because the lists of keys also serve the
/// reader, and changes nothing.
struct JsonEncoder {
    std::string text;
    std::ostream* out = nullptr; ///< Takes the text so far, where a mesh makes it long.

    void write(double& number) { append_number(text, number); }
    void write(std::uint32_t& number) { text += std::to_string(number); }
    void write(bool& flag) { text += flag ? "true" : "false"; }
    void write(std::string& words) { text += json_string(words); }
    void write(BallList& /*written apart*/) {}
    void write(Color& color) { text += json_string(color_text(color)); }

    template <int D> void write(Vec<D>& vector) { write_list(vector, D); }
    template <std::size_t D> void write(std::array<bool, D>& flags) { write_list(flags, D); }
    template <class T> void write(std::vector<T>& list) { write_list(list, list.size()); }
    template <class T> void write(std::optional<T>& value) { write(*value); }
    template <class T> void write(Defaulted<T>& field) { write(field.value); }

    template <int D> void write(Spin<D>& spin) {
        const bool is_number = D == 2 && spin.value.x == 0 && spin.value.y == 0;
        is_number ? write(spin.value.z) : write(spin.value);
    }

    template <int D> void write(Orientation<D>& orientation) {
        const auto& [x, y, z, w] = orientation.value;
        std::array parts{x, y, z, w};
        write_list(parts, parts.size());
    }

    void write(Pair& pair) { write(pair.value); }
    void write(OptionalPair& pair) { write(pair.value); }
    void write(BallId& ball) { write(ball.index); }
    void write(Triangle& triangle) { write_list(triangle, triangle.size()); }

    template <int D> void write(Profile<D>& profile) {
        std::vector<Vec2> pairs = profile.pairs();
        write(pairs);
    }

    /// Broken into lines, since editors choke on one of many megabytes.
    template <class T> void write(SharedList<T>& list) {
        constexpr std::size_t items_per_line = 16;
        text += '[';
        for (std::size_t i = 0; i < list.size(); ++i) {
            const bool starts_line = i % items_per_line == 0;
            if (i > 0) text += starts_line ? ",\n      " : ", ";
            if (starts_line && out != nullptr) {
                *out << text;
                text.clear();
            }
            T item = list[i];
            write(item);
        }
        text += ']';
    }

    template <int D> void write(std::vector<ObstacleDef<D>>& obstacles) { write_lines(obstacles); }
    template <int D> void write(std::vector<JointDef<D>>& joints) { write_lines(joints); }
    template <int D> void write(std::vector<SourceObject<D>>& sources) { write_lines(sources); }

    /// Each starts a line, so that a message's line number leads to one of them.
    template <class T> void write_lines(std::vector<T>& items) {
        std::string_view before = "[\n    ";
        for (T& item : items) {
            text += std::exchange(before, ",\n    ");
            write(item);
        }
        text += "\n  ]";
    }

    /// Any other type is an enumeration, or a struct with a list of keys.
    template <class T> void write(T& value) {
        if constexpr (std::is_enum_v<T>) {
            text += json_string(detail::name_of(value));
        } else {
            text += '{';
            write_members(value, ", ");
            text += '}';
        }
    }

    template <class T> void write_list(T& list, std::size_t size) {
        text += '[';
        for (std::size_t i = 0; i < size; ++i) {
            if (i > 0) text += ", ";
            write(list[i]);
        }
        text += ']';
    }

    template <class T> void write_members(T& object, std::string_view separator) {
        std::string_view before;
        for_each_key(object, [&](std::string_view key, auto&& field, Need need) {
            if (!is_written(field, need)) return;
            text.append(before).append("\"").append(key).append("\": ");
            write(field);
            before = separator;
        });
    }
};

/// Each key of a scene with its value, which is empty if it would not be written.
template <int D> auto encoded_keys(SceneObject<D> scene) {
    std::vector<std::pair<std::string_view, std::string>> keys;
    for_each_key(scene, [&](std::string_view key, auto&& field, Need need) {
        JsonEncoder encoder;
        if (is_written(field, need)) encoder.write(field);
        keys.emplace_back(key, std::move(encoder.text));
    });
    return keys;
}

} // namespace

template <int D> void write_scene_json(std::ostream& out, const SceneView<D>& scene) {
    JsonEncoder encoder{.text = "{\n  ", .out = &out};
    SceneObject<D> object{.settings = scene.settings};
    encoder.write_members(object, ",\n  ");
    out << encoder.text << ",\n  \"balls\": [";
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        BallObject<D> ball = scene.ball(index);
        encoder.text = index == 0 ? "\n    " : ",\n    ";
        encoder.write(ball);
        out << encoder.text;
    }
    out << "\n  ]\n}\n";
}

template <int D> Words keys_in_use(const SceneSettings<D>& settings) {
    const auto usual = encoded_keys<D>({});
    SceneObject<D> scene{.settings = settings};
    // A mesh would take long to spell out.
    for (ObstacleDef<D>& obstacle : scene.settings.world.obstacles) obstacle = {};
    const auto given = encoded_keys<D>(scene);
    Words keys;
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (given[i] != usual[i]) keys.push_back(given[i].first);
    }
    return keys;
}

template void write_scene_json(std::ostream&, const SceneView<2>&);
template void write_scene_json(std::ostream&, const SceneView<3>&);
template Words keys_in_use(const SceneSettings<2>&);
template Words keys_in_use(const SceneSettings<3>&);

} // namespace carom::formats
