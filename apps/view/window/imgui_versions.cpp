#include "view/window/imgui_versions.hpp"

#include <SDL_hints.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <fstream>

namespace carom::view::gui {
namespace {

/// Latin, Greek and Cyrillic letters, punctuation, arrows and the minus sign.
constexpr std::array<ImWchar, 11> glyphs{0x20,   0x17f,  0x370,  0x45f,  0x2010, 0x2026,
                                         0x2190, 0x2193, 0x2212, 0x2212, 0};

/// `stretch` turns a size in units into the one that Dear ImGui is asked for.
void replace_fonts(std::span<const Typeface> faces, float scale, float stretch) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (const auto& [path, size] : faces) {
        ImFontConfig config;
        config.OversampleH = scale < 1.5F ? 2 : 1;
        config.RasterizerMultiply = 1.15F; // Light text on a dark ground looks thinner than it is.
        if (std::ifstream(path).good()) {
            atlas.AddFontFromFileTTF(path, std::round(size * stretch), &config, glyphs.data());
        } else {
            config.SizePixels = std::round(0.75F * size * stretch); // It is a wide font.
            atlas.AddFontDefault(&config);
        }
    }
}

} // namespace

#if IMGUI_VERSION_NUM >= 18700 // Input became a queue of events.

void take_over_input() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    // The back end turns this off, and would capture the mouse only for presses that it has seen.
    SDL_SetHint("SDL_MOUSE_AUTO_CAPTURE", "1");
}

void set_mouse(ImVec2 position, bool left_down) {
    ImGui::GetIO().AddMousePosEvent(position.x, position.y);
    ImGui::GetIO().AddMouseButtonEvent(0, left_down);
}

bool escape_is_down() { return ImGui::IsKeyDown(ImGuiKey_Escape); }

#else

void take_over_input() {}

void set_mouse(ImVec2 position, bool left_down) {
    ImGui::GetIO().MousePos = position;
    ImGui::GetIO().MouseDown[0] = left_down;
}

bool escape_is_down() { return ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape)); }

#endif

#if IMGUI_VERSION_NUM >= 19200 // Letters are rasterised when needed, at the screen's density.

void load_fonts(std::span<const Typeface> faces, float scale) { replace_fonts(faces, scale, 1); }

float size_of(const ImFont& font) { return font.LegacySize; }

void push_font(ImFont& font) { ImGui::PushFont(&font, font.LegacySize); }

#else

void load_fonts(std::span<const Typeface> faces, float scale) {
    replace_fonts(faces, scale, scale);
    ImGui::GetIO().FontGlobalScale = 1 / scale;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

float size_of(const ImFont& font) { return font.FontSize * ImGui::GetIO().FontGlobalScale; }

void push_font(ImFont& font) { ImGui::PushFont(&font); }

#endif

ImTextureID texture_id(unsigned gl_texture) {
#if IMGUI_VERSION_NUM >= 19140 // A number took the place of a pointer.
    return gl_texture;
#else
    return std::bit_cast<ImTextureID>(std::uintptr_t{gl_texture});
#endif
}

#if IMGUI_VERSION_NUM >= 19280 // The width moved before the flags.

void add_line(ImDrawList& list, std::span<const ImVec2> points, ImU32 color, float width) {
    list.AddPolyline(points.data(), static_cast<int>(points.size()), color, width);
}

void add_frame(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color, float rounding, float width) {
    list.AddRect(from, to, color, rounding, width);
}

#else

void add_line(ImDrawList& list, std::span<const ImVec2> points, ImU32 color, float width) {
    list.AddPolyline(points.data(), static_cast<int>(points.size()), color, 0, width);
}

void add_frame(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color, float rounding, float width) {
    list.AddRect(from, to, color, rounding, 0, width);
}

#endif

} // namespace carom::view::gui
