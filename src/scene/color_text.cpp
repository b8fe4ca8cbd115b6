#include "scene/color_text.hpp"

#include "text/words.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace carom::formats {

std::optional<Color> parse_color(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return std::nullopt;
    const std::size_t digits = text.size() / 3;
    std::array<std::uint8_t, 3> channels{};
    const char* next = text.data() + 1;
    for (std::uint8_t& channel : channels) {
        if (std::from_chars(next, next + digits, channel, 16).ptr != next + digits) return {};
        if (digits == 1) channel *= 0x11;
        next += digits;
    }
    return Color{channels[0], channels[1], channels[2]};
}

std::optional<Color> parse_color_or_name(std::string_view text) {
    if (text.starts_with('#')) return parse_color(text);
    constexpr std::array<std::pair<std::string_view, std::string_view>, 16> named{
        {{"black", "#000"},
         {"blue", "#00f"},
         {"brown", "#a52a2a"},
         {"cyan", "#0ff"},
         {"gold", "#ffd700"},
         {"gray", "#808080"},
         {"green", "#008000"},
         {"grey", "#808080"},
         {"magenta", "#f0f"},
         {"orange", "#ffa500"},
         {"pink", "#ffc0cb"},
         {"purple", "#800080"},
         {"red", "#f00"},
         {"silver", "#c0c0c0"},
         {"white", "#fff"},
         {"yellow", "#ff0"}}};
    const std::string word = lower_case(text);
    for (const auto& [name, digits] : named) {
        if (name == word) return parse_color(digits);
    }
    return std::nullopt;
}

std::string color_text(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

} // namespace carom::formats
