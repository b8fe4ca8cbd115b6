// Dear ImGui changes its interface often. All that differs from 1.86 to 1.92 is behind these.
#pragma once

#include <imgui.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <span>

namespace carom::view::gui {

/// After the back ends have started: leaves the mouse and the pace of input to the sandbox.
void take_over_input();
/// After the back ends' new frame, and before Dear ImGui's.
void set_mouse(ImVec2 position, bool left_down);
bool escape_is_down();

struct Typeface {
    const char* path = nullptr;
    float size = 0; ///< In units.
};
/// Replaces the fonts with these, sharp at `scale` pixels in a unit. For a file that is missing it
/// takes Dear ImGui's own font.
void load_fonts(std::span<const Typeface> faces, float scale);
/// In units.
float size_of(const ImFont& font);
void push_font(ImFont& font);

ImTextureID texture_id(unsigned gl_texture);
void add_line(ImDrawList& list, std::span<const ImVec2> points, ImU32 color, float width);
void add_frame(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color, float rounding, float width);

} // namespace carom::view::gui
