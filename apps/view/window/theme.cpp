#include "view/window/theme.hpp"

#include <cmath>
#include <fstream>

namespace carom::view {
namespace {

/// Latin, Greek and Cyrillic letters, punctuation, arrows and the minus sign.
constexpr std::array<ImWchar, 11> glyphs{0x20,   0x17f,  0x370,  0x45f,  0x2010, 0x2026,
                                         0x2190, 0x2193, 0x2212, 0x2212, 0};

void add_font(const char* path, float size, float scale) {
    ImFontConfig config;
    config.SizePixels = std::round(size * scale);
    config.OversampleH = scale < 1.5F ? 2 : 1;
    config.RasterizerMultiply = 1.15F; // Light text on a dark ground looks thinner than it is.
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    if (std::ifstream(path).good()) {
        atlas.AddFontFromFileTTF(path, config.SizePixels, &config, glyphs.data());
    } else {
        config.SizePixels = std::round(0.75F * size * scale); // It is a wide font.
        atlas.AddFontDefault(&config);
    }
}

void set_color(draw::Rgba color, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) ImGui::GetStyle().Colors[use] = ImColor(packed(color));
}

} // namespace

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

void load_fonts(float scale) {
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    add_font(CAROM_REGULAR_FONT, 17, scale);
    add_font(CAROM_REGULAR_FONT, 15, scale);
    add_font(CAROM_STRONG_FONT, 17, scale);
    add_font(CAROM_STRONG_FONT, 22, scale);
    add_font(CAROM_STRONG_FONT, 38, scale);
    io.FontGlobalScale = 1 / scale;
}

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {14, 10};
    style.FramePadding = {10, 5};
    style.ItemSpacing = {6, 6};
    style.CellPadding = {0, 2};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.FrameRounding = style.PopupRounding = style.ChildRounding = 6;
    style.GrabRounding = 4;

    set_color(draw::color::ink, {ImGuiCol_Text});
    set_color(theme::dim_text, {ImGuiCol_TextDisabled});
    set_color(theme::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    set_color(theme::line, {ImGuiCol_Border, ImGuiCol_Separator});
    set_color(theme::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
    set_color(theme::hovered,
              {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
               ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    set_color(theme::chosen, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
                              ImGuiCol_TextSelectedBg});
    set_color(theme::highlight, {ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark});
}

} // namespace carom::view
