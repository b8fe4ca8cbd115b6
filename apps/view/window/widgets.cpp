#include "view/window/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace carom::view {
namespace {

constexpr float label_width = 84;
constexpr float field_padding = 4;

float size_of(Font which) { return gui::size_of(*font(which)); }

std::string rounded_to_fit(double value, float width) {
    for (int digits = 9;; --digits) {
        std::string words = fmt::format("{:.{}g}", value + 0.0, digits);
        if (digits == 1 || width_of(words, Font::small) <= width) return words;
    }
}

void draw_icon(Icon icon, ImVec2 centre) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 ink = packed(draw::color::ink);
    const auto bar = [&](float x, float width, float reach) {
        list.AddRectFilled(centre + ImVec2(x, -reach), centre + ImVec2(x + width, reach), ink, 1);
    };
    const auto wedge = [&](float base, float tip, float reach) {
        const float side = tip > base ? reach : -reach; // Only clockwise shapes get smooth edges.
        list.AddTriangleFilled(centre + ImVec2(base, -side), centre + ImVec2(tip, 0),
                               centre + ImVec2(base, side), ink);
    };
    switch (icon) {
    case Icon::play:
        return wedge(-4, 7, 6.5F);
    case Icon::pause:
        bar(-5, 4, 6);
        return bar(1, 4, 6);
    case Icon::to_start:
        bar(-8, 2, 5);
        wedge(1, -6, 5);
        return wedge(7, 0, 5);
    case Icon::previous:
        wedge(1, -6, 5);
        return bar(3, 2, 5);
    case Icon::next:
        bar(-5, 2, 5);
        return wedge(-1, 6, 5);
    case Icon::panel:
        gui::add_frame(list, centre - ImVec2(8, 6), centre + ImVec2(8, 6), ink, 2, 1.3F);
        return bar(2, 5, 5.5F);
    }
}

} // namespace

void text(std::string_view words, TextStyle style) {
    gui::push_font(*font(style.font));
    ImGui::PushStyleColor(ImGuiCol_Text, packed(style.color));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void wrapped(std::string_view words, TextStyle style, float width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    text(words, style);
    ImGui::PopTextWrapPos();
}

float text_at(ImVec2 corner, std::string_view words, TextStyle style) {
    ImGui::GetWindowDrawList()->AddText(font(style.font), size_of(style.font), corner,
                                        packed(style.color), words.data(),
                                        words.data() + words.size());
    return width_of(words, style.font);
}

float width_of(std::string_view words, Font in) {
    const char* end = words.data() + words.size();
    return font(in)->CalcTextSizeA(size_of(in), FLT_MAX, 0, words.data(), end).x;
}

std::string fitted(std::string words, float width, Font in) {
    if (width_of(words, in) <= width) return words;
    const char* rest = nullptr;
    font(in)->CalcTextSizeA(size_of(in), width - width_of("…", in), 0, words.data(),
                            words.data() + words.size(), &rest);
    words.resize(rest - words.data());
    return words + "…";
}

void heading(std::string_view words) {
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y) {
        ImGui::Spacing();
        ImGui::Separator();
    }
    text(words, {Font::strong});
}

void tooltip(std::string_view words) {
    if (words.empty() || !ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    text(words, {Font::small});
    ImGui::EndTooltip();
}

void begin_panel(const char* id, Rectangle place, ImGuiWindowFlags more_flags) {
    ImGui::SetNextWindowPos(place.corner);
    ImGui::SetNextWindowSize(place.size);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | more_flags);
    // Smooth edges are a unit wide, which on a dense screen would be a blur.
    ImGui::GetWindowDrawList()->_FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
}

bool button(const char* label, std::string_view tip, bool lit, float width) {
    if (lit) {
        ImGui::PushStyleColor(ImGuiCol_Button, packed(theme::chosen));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                              packed(draw::mixed(theme::chosen, theme::highlight, 0.3)));
    }
    const bool pressed = ImGui::Button(label, {width, 0});
    if (lit) ImGui::PopStyleColor(2);
    tooltip(tip);
    return pressed;
}

bool icon_button(Icon icon, std::string_view tip, bool lit) {
    // Play and pause are one button, and a press must outlast the change from one to the other.
    ImGui::PushID(static_cast<int>(icon == Icon::pause ? Icon::play : icon));
    const bool pressed = button("##icon", tip, lit, 34);
    const ImVec2 centre = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F;
    draw_icon(icon, {std::round(centre.x), std::round(centre.y)});
    ImGui::PopID();
    return pressed;
}

std::optional<double> track(const char* id, double share, float width) {
    constexpr float knob = 7;
    width = std::max(width, 4 * knob);
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2(knob, ImGui::GetFrameHeight() / 2);
    const float span = width - 2 * knob;
    ImGui::InvisibleButton(id, {width, ImGui::GetFrameHeight()});
    const ImGuiIO& io = ImGui::GetIO();
    std::optional<double> moved;
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && io.MouseDelta.x != 0)) {
        moved = std::clamp((io.MousePos.x - start.x) / span, 0.F, 1.F);
    }
    const auto along = static_cast<float>(std::clamp(moved.value_or(share), 0.0, 1.0));
    const ImVec2 at = start + ImVec2(along * span, 0);
    const ImVec2 half(0, 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(start - half, start + ImVec2(span, 0) + half, packed(theme::hovered), 2);
    list.AddRectFilled(start - half, at + half, packed(theme::highlight), 2);
    list.AddCircleFilled(at, ImGui::IsItemHovered() ? knob : knob - 1, packed(draw::color::ink),
                         24);
    return moved;
}

void same_line_at_right(float width) {
    ImGui::SameLine();
    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
}

void row_label(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    text(label, dim);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + label_width);
}

std::optional<std::string> number_field(const char* id, double value, float width) {
    // A field gives up its text when it loses the focus, and only one has the focus at a time.
    static std::string typed;
    std::array<char, 64> shown{};
    rounded_to_fit(value, width - 2 * field_padding).copy(shown.data(), shown.size() - 1);
    ImGui::SetNextItemWidth(width);
    gui::push_font(*font(Font::small));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {field_padding, 6});
    if (ImGui::InputText(id, shown.data(), shown.size(), ImGuiInputTextFlags_AutoSelectAll)) {
        typed = shown.data();
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
    tooltip(fmt::format("{}", value));
    if (ImGui::IsItemDeactivatedAfterEdit() && !gui::escape_is_down()) return typed;
    return std::nullopt;
}

} // namespace carom::view
