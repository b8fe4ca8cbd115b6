#include "text/text.hpp"
#include "view/window/panels.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace carom::view {
namespace {

constexpr ImGuiWindowFlags bar_flags = ImGuiWindowFlags_NoScrollbar |
                                       ImGuiWindowFlags_NoScrollWithMouse |
                                       ImGuiWindowFlags_NoBringToFrontOnFocus;
constexpr float most_tool_padding = 22;
constexpr float group_gap = 8;

void show_tools(Sandbox& sandbox, float padding) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    std::size_t index = 0;
    for (const ToolKind& kind : sandbox.tools()) {
        if (index > 0) ImGui::SameLine(0, 2);
        const std::string tip = fmt::format("{} ({})", kind.hint, index + 1);
        if (button(kind.name, tip, sandbox.tool_index() == index, width_of(kind.name) + padding)) {
            sandbox.choose_tool(index);
        }
        ++index;
    }
    ImGui::PopStyleVar();
}

void show_transport(Player& player, bool narrow) {
    if (icon_button(Icon::to_start, "Rewind to the start (Home)")) {
        player.seek(player.history().start());
    }
    ImGui::SameLine(0, 2);
    if (icon_button(Icon::previous, "Previous frame (,)")) player.step_frames(-1);
    ImGui::SameLine(0, 2);
    const bool playing = player.playing();
    if (icon_button(playing ? Icon::pause : Icon::play, "Play or pause (Space)", true)) {
        playing ? player.pause() : player.play();
    }
    ImGui::SameLine(0, 2);
    if (icon_button(Icon::next, "Next frame (.)")) player.step_frames(1);
    ImGui::SameLine();
    if (button(narrow ? "Next hit" : "Next collision", "Stop at the instant of contact (N)")) {
        player.find_next_collision();
    }
}

/// The slider covers the scene's duration, or as much as has been played if that is more.
void show_time_slider(Player& player, float width) {
    const double start = player.history().start();
    const double span = std::max(player.stage().duration(), player.history().end() - start);
    const double share = span > 0 ? (player.heading_for() - start) / span : 0;
    if (const std::optional<double> moved = track("##time", share, width)) {
        player.seek(start + *moved * span);
    }
}

/// Text in the middle of a fixed width, so that its neighbours stand still as it changes.
void text_in_slot(const std::string& words, float width) {
    const ImVec2 inset((width - width_of(words)) / 2, ImGui::GetStyle().FramePadding.y);
    text_at(ImGui::GetCursorScreenPos() + inset, words);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
}

/// Every digit gets the same room, so that a running clock does not shake.
void show_clock(const Player& player, float width) {
    const double time = player.heading_for();
    const bool plain = player.stage().scales().pace == 1 && std::abs(time) < 1e4;
    const std::string words = plain ? fmt::format("{:.3f}", time) : fmt::format("{:.2e}", time);
    ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetStyle().FramePadding.y);
    at.x += text_at(at, "t = ", dim) + 2;
    for (const char letter : words) {
        const float own = width_of({&letter, 1});
        const float room = letter >= '0' && letter <= '9' ? width_of("0") : own;
        text_at(at + ImVec2((room - own) / 2, 0), {&letter, 1});
        at.x += room;
    }
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    tooltip(fmt::format("{}", time));
}

void show_speed(Player& player) {
    const double speed = player.speed();
    if (button("−", "Slower (−)", false, 28)) player.set_speed(speed / 2);
    ImGui::SameLine(0, 0);
    text_in_slot(speed < 1 ? fmt::format("1/{:.3g}×", 1 / speed) : fmt::format("{:.3g}×", speed),
                 50);
    tooltip(fmt::format("{:g} of simulated time in a second", player.rate()));
    ImGui::SameLine(0, 0);
    if (button("+", "Faster (+)", false, 28)) player.set_speed(speed * 2);
}

} // namespace

Dialog show_tool_bar(Sandbox& sandbox, Rectangle place) {
    begin_panel("tools", place, bar_flags);
    Dialog wanted = Dialog::none;
    if (button("Scenes", "The gallery (G)")) wanted = Dialog::gallery;
    ImGui::SameLine(0, 2);
    if (button("Open", "Open a file (Ctrl+O), or drop one on the window")) wanted = Dialog::open;
    ImGui::SameLine(0, 2);
    if (button("Save", "Save the present state as a scene (Ctrl+S)")) wanted = Dialog::save;

    const float first = ImGui::GetItemRectMax().x + group_gap;
    const float last = place.size.x - ImGui::GetStyle().WindowPadding.x - 70;
    const auto count = static_cast<float>(sandbox.tools().size());
    float words = 0;
    for (const ToolKind& kind : sandbox.tools()) words += width_of(kind.name);
    const float padding =
        std::min(std::floor((last - group_gap - first - words) / count) - 2, most_tool_padding);
    ImGui::SameLine(std::max((place.size.x - words - (padding + 2) * count) / 2, first));
    show_tools(sandbox, padding);

    ImGui::SameLine(last);
    if (button("?", "Keys and mouse (F1)", false, 34)) wanted = Dialog::help;
    ImGui::SameLine(0, 2);
    if (icon_button(Icon::panel, "Show or hide the side panel (P)")) {
        sandbox.shows_panel = !sandbox.shows_panel;
    }
    ImGui::End();
    return wanted;
}

void show_time_bar(Sandbox& sandbox, Rectangle place) {
    constexpr float clock_width = 92;
    constexpr float speed_width = 106;
    Player& player = sandbox.bench().player;
    begin_panel("time", place, bar_flags);
    show_transport(player, place.size.x < 760);
    ImGui::SameLine(0, 12);
    show_time_slider(player, ImGui::GetContentRegionAvail().x - clock_width - speed_width - 16);
    ImGui::SameLine(0, 10);
    show_clock(player, clock_width);
    ImGui::SameLine();
    show_speed(player);
    ImGui::End();
}

void show_caption(Sandbox& sandbox, Rectangle place) {
    constexpr float margin = 20;
    begin_panel("caption", place,
                bar_flags | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs);
    const float room = place.size.x - 2 * margin;
    const std::string file = std::filesystem::path(sandbox.name()).filename();
    const std::string name = fitted(formats::printable(file), room, Font::title);
    const std::string description =
        formats::shortened(sandbox.bench().player.stage().description(), 400);
    text_at(place.corner + ImVec2(margin, 8), name, {Font::title});
    text_at(place.corner + ImVec2(margin, 31), fitted(description, room, Font::body), dim);
    ImGui::End();
}

} // namespace carom::view
