#include "view/window/interface.hpp"

#include "view/window/keys.hpp"

namespace carom::view {
namespace {

constexpr float bar_height = 47;

constexpr float widest_panel = 272;
constexpr float narrowest_panel = 232;
constexpr float dialog_margin = 20;

struct DialogLook {
    const char* title;
    ImVec2 size;
};

DialogLook look_of(Dialog dialog) {
    switch (dialog) {
    case Dialog::gallery:
        return {"Scenes", {1000, 740}};
    case Dialog::help:
        return {"Keys and mouse", {780, 490}};
    default:
        return {dialog == Dialog::save ? "Save the present state" : "Open a scene", {560, 420}};
    }
}

/// Dims the rest, and returns whether it was clicked.
bool show_veil(ImVec2 screen) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(draw::faded(draw::color::shadow, 0.65)));
    begin_panel("veil", {{0, 0}, screen});
    const bool clicked = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0);
    ImGui::End();
    ImGui::PopStyleColor();
    return clicked;
}

void show_help(const Sandbox& sandbox) {
    std::vector<std::pair<const char*, const char*>> lines{
        {"Drag", "Throw a ball, or pan or orbit"}, {"Right drag", "Pan"}, {"Wheel", "Zoom"}};
    for (const Shortcut& shortcut : shortcuts(sandbox)) {
        if (shortcut.keys != nullptr) lines.emplace_back(shortcut.keys, shortcut.meaning);
    }
    const std::size_t rows = (lines.size() + 1) / 2;
    const float column = ImGui::GetContentRegionAvail().x / 2;
    ImGui::Spacing();
    for (std::size_t row = 0; row < rows; ++row) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        for (std::size_t i = row; i < lines.size(); i += rows) {
            const ImVec2 at = corner + ImVec2(i == row ? 0 : column, 0);
            text_at(at, lines[i].first, {Font::strong, theme::highlight});
            text_at(at + ImVec2(90, 0), fitted(lines[i].second, column - 94, Font::body));
        }
        ImGui::Dummy({0, 21});
    }
}

} // namespace

void Interface::open_dialog(Dialog dialog, const Sandbox& sandbox) {
    dialog_ = dialog;
    const std::filesystem::path present = sandbox.name() == "-" ? "scene" : sandbox.name();
    if (dialog == Dialog::open) files_.begin(false, present.parent_path() / "");
    if (dialog == Dialog::save) {
        files_.begin(true, present.parent_path() / (present.stem().string() + "-saved.json"));
    }
}

void Interface::show(Sandbox& sandbox, double scale) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float panel =
        sandbox.shows_panel ? std::clamp(screen.x / 4, narrowest_panel, widest_panel) : 0;
    const float left = std::round(screen.x - panel);
    const float bottom = std::round(screen.y - bar_height);
    const float top = bar_height + caption_height;
    const Rectangle scene{{0, top}, {std::max(left, 16.F), std::max(bottom - top, 16.F)}};

    show_cards(sandbox, scene);
    const Dialog wanted = show_tool_bar(sandbox, {{0, 0}, {screen.x + 1, bar_height}});
    show_caption(sandbox, {{0, bar_height}, {left, caption_height}});
    show_time_bar(sandbox, {{0, bottom}, {screen.x + 1, bar_height + 1}});
    if (panel > 0) show_side_panel(sandbox, {{left, bar_height}, {panel + 1, bottom - bar_height}});
    if (dialog_ != Dialog::none) show_dialog(sandbox, scale);
    if (wanted != Dialog::none) open_dialog(wanted, sandbox);

    popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    sandbox.bench().viewport = {Vec2{scene.corner.x, scene.corner.y} * scale,
                                Vec2{scene.size.x, scene.size.y} * scale, scale};
}

void Interface::show_dialog(Sandbox& sandbox, double scale) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const DialogLook look = look_of(dialog_);
    const ImVec2 size(std::min(look.size.x, screen.x - 2 * dialog_margin),
                      std::min(look.size.y, screen.y - 2 * dialog_margin));
    bool done = show_veil(screen);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 10);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
    begin_panel("dialog", {(screen - size) * 0.5F, size});
    ImGui::PopStyleVar(3);
    text(look.title, {Font::title});
    same_line_at_right(30);
    done |= button("×", "Close (Esc)", false, 30);
    ImGui::Spacing();
    if (dialog_ == Dialog::help) {
        show_help(sandbox);
    } else {
        done |= dialog_ == Dialog::gallery ? gallery_.show(sandbox, scale) : files_.show(sandbox);
    }
    ImGui::End();
    if (done) close_dialog();
}

} // namespace carom::view
