#pragma once

#include "scene/scene.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace carom::formats {

/// From `#rrggbb` or `#rgb`.
std::optional<Color> parse_color(std::string_view text);

/// The same, or a common name of CSS in any letter case, such as `red`.
std::optional<Color> parse_color_or_name(std::string_view text);

/// As `#rrggbb`.
std::string color_text(Color color);

} // namespace carom::formats
