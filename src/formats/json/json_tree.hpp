// JSON text as values that know their lines. One long list is handed over piece by piece, so
// neither the text nor its whole tree is ever in memory.
#pragma once

#include "text/text_input.hpp"

#include <carom/vec.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::formats {

struct JsonValue {
    enum class Kind : std::uint8_t { null, boolean, number, text, list, object };

    Kind kind = Kind::null;
    Line line = 0;
    double number = 0; ///< Of a boolean: 0 or 1.
    std::string text{};
    std::string key{};              ///< If this is a member of an object.
    std::vector<JsonValue> items{}; ///< The items of a list, or the members of an object.
    /// Of a mesh's list: its items up to the first that is not three numbers. Only that one is in
    /// `items`.
    std::vector<Vec3> triples{};

    [[nodiscard]] std::size_t size() const { return triples.size() + items.size(); }
    /// The first member called `name`, or null.
    [[nodiscard]] const JsonValue* find(std::string_view name) const;
};

constexpr bool is_list_of_mesh(std::string_view key) {
    return key == "vertices" || key == "triangles";
}

struct StreamedList {
    std::string_view key;  ///< Of a list in the outermost object, which is left empty there.
    std::string_view noun; ///< What a message calls an item.
    std::function<void(const JsonValue& item, const JsonValue& object_so_far)> take;
};

/// Reads one JSON object, which may have comments and trailing commas. Gives up through `problems`
/// if the text is anything else.
JsonValue read_json_object(TextInput& input, const StreamedList& streamed,
                           const Problems& problems);

/// UTF-8 as a JSON string, with its quotation marks.
std::string json_string(std::string_view text);

} // namespace carom::formats
