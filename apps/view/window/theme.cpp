#include "view/window/theme.hpp"

#include <array>

namespace carom::view {
namespace {

void set_color(draw::Rgba color, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) ImGui::GetStyle().Colors[use] = ImColor(packed(color));
}

} // namespace

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

void load_fonts(float scale) {
    // In the order of `Font`.
    constexpr std::array<gui::Typeface, 5> faces{{{CAROM_REGULAR_FONT, 17},
                                                  {CAROM_REGULAR_FONT, 15},
                                                  {CAROM_STRONG_FONT, 17},
                                                  {CAROM_STRONG_FONT, 22},
                                                  {CAROM_STRONG_FONT, 38}}};
    gui::load_fonts(faces, scale);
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
