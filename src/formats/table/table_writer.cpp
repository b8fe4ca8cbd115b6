#include "formats/table/table.hpp"
#include "scene/ball_fields.hpp"
#include "scene/color_text.hpp"
#include "text/number_text.hpp"
#include "text/words.hpp"

#include <algorithm>
#include <ostream>

namespace carom::formats {
namespace {

void append_cell(std::string& row, double number) { append_number(row, number); }
void append_cell(std::string& row, std::uint32_t number) { row += std::to_string(number); }
void append_cell(std::string& row, bool flag) { row += flag ? "true" : "false"; }
void append_cell(std::string& row, Color color) { row += color_text(color); }

void append_cell(std::string& row, const std::string& text) {
    const bool quoted = text.find_first_of(",;\t\"\r\n") != npos || trimmed(text) != text;
    if (quoted) row += '"';
    if (needs_apostrophe(text)) row += '\'';
    for (const char byte : text) row.append(byte == '"' ? 2 : 1, byte);
    if (quoted) row += '"';
}

template <class T> void append_cell(std::string& row, const std::optional<T>& value) {
    if (value) append_cell(row, *value);
}

template <int D> bool names_are_ascii(const SceneView<D>& scene) {
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        for (const char byte : scene.ball(index).label.name) {
            if (static_cast<unsigned char>(byte) >= 0x80) return false;
        }
    }
    return true;
}

} // namespace

std::string as_cell(const std::string& text) {
    std::string cell;
    append_cell(cell, text);
    return cell;
}

bool needs_apostrophe(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    if (text.find_first_of("\t\r\n") == 0) return true;
    text = trimmed(text);
    if (text.find_first_of("=+-@") == 0) return true;
    if (text.empty() || text.find_first_not_of("0123456789.,:/-+eE% ") != npos) return false;
    constexpr std::size_t digits_kept = 11;
    const bool shown_as_it_is = std::all_of(text.begin(), text.end(), is_digit) &&
                                text.size() <= digits_kept && (text == "0" || text[0] != '0');
    return !shown_as_it_is && std::any_of(text.begin(), text.end(), is_digit);
}

template <int D> void write_table(std::ostream& out, const SceneView<D>& scene, char separator) {
    std::set<std::string_view> fields = scene.fields_in_use();
    fields.insert({"x", "y", "z", "vx", "vy", "vz", "radius", "mass"});
    // Excel takes a file for UTF-8 only if it has a byte-order mark.
    if (fields.contains("name") && !names_are_ascii(scene)) out << "\xef\xbb\xbf";

    std::string row;
    std::vector<bool> wanted;
    BallObject<D> object;
    for_each_field(object, [&](std::string_view name, const auto&) {
        wanted.push_back(fields.contains(name));
        if (wanted.back()) row.append(name).push_back(separator);
    });
    row.back() = '\n';
    out << row;
    for (std::size_t index = 0; index < scene.ball_count; ++index) {
        row.clear();
        object = scene.ball(index);
        std::size_t place = 0;
        for_each_field(object, [&](std::string_view, const auto& field) {
            if (!wanted[place++]) return;
            append_cell(row, field);
            row += separator;
        });
        row.back() = '\n';
        out << row;
    }
}

template void write_table(std::ostream&, const SceneView<2>&, char);
template void write_table(std::ostream&, const SceneView<3>&, char);

} // namespace carom::formats
