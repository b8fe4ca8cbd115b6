// The colours, sizes and fonts of the interface.
#pragma once

#include "draw/colors.hpp"
#include "view/window/imgui_versions.hpp"

namespace carom::view {

namespace theme {
constexpr draw::Rgba panel = draw::rgb(0x141a25);
constexpr draw::Rgba line = draw::rgb(0x273145);
constexpr draw::Rgba control = draw::rgb(0x222b3c);
constexpr draw::Rgba hovered = draw::rgb(0x2f3b53);
constexpr draw::Rgba chosen = draw::rgb(0x2f6fde);
constexpr draw::Rgba highlight = draw::rgb(0x5ea2ff);
constexpr draw::Rgba dim_text = draw::rgb(0x94a1b8);
constexpr draw::Rgba error = draw::rgb(0x5a1c24);
constexpr draw::Rgba warning = draw::rgb(0x4d3a12);
} // namespace theme

constexpr ImU32 packed(draw::Rgba color) {
    return IM_COL32(color.red, color.green, color.blue, color.alpha);
}

enum class Font : std::uint8_t { body, small, strong, title, score };

ImFont* font(Font which);

void apply_theme();
/// Rasterises the fonts for `scale` pixels in a unit, so that they stay sharp.
void load_fonts(float scale);

} // namespace carom::view
