// Controls in the sandbox's style. Text that a user wrote goes only to `text`, `wrapped` and
// `text_at`: Dear ImGui's other calls read `%` and `##` in it as instructions.
#pragma once

#include "view/window/theme.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace carom::view {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }

struct Rectangle {
    ImVec2 corner;
    ImVec2 size;

    [[nodiscard]] ImVec2 far_corner() const { return corner + size; }
};

struct TextStyle {
    Font font = Font::body;
    draw::Rgba color = draw::color::ink;
};

constexpr TextStyle dim{Font::body, theme::dim_text};
constexpr TextStyle note{Font::small, theme::dim_text};

void text(std::string_view words, TextStyle style = {});
/// `width` is in units. Zero wraps at the edge of the window.
void wrapped(std::string_view words, TextStyle style = {}, float width = 0);
/// Draws without taking room. Returns the width.
float text_at(ImVec2 corner, std::string_view words, TextStyle style = {});
float width_of(std::string_view words, Font in = Font::body);
/// Cut to `width` with an ellipsis, if it is wider.
std::string fitted(std::string words, float width, Font in);
void heading(std::string_view words);
/// For the last item.
void tooltip(std::string_view words);

/// Begins a window that cannot be moved. `ImGui::End` ends it.
void begin_panel(const char* id, Rectangle place, ImGuiWindowFlags more_flags = 0);

bool button(const char* label, std::string_view tip, bool lit = false, float width = 0);

enum class Icon : std::uint8_t { play, pause, to_start, previous, next, panel };
bool icon_button(Icon icon, std::string_view tip, bool lit = false);

/// A track with a knob, as wide as given. Returns the share along it while the user moves it.
std::optional<double> track(const char* id, double share, float width);

/// Puts the next item, which has this width, at the right end of the line of the last.
void same_line_at_right(float width);
/// Starts a row of the side panel, and leaves the cursor after the label.
void row_label(std::string_view label);

/// Shows `value`. Returns what the user typed in its place, once they have finished.
std::optional<std::string> number_field(const char* id, double value, float width);

} // namespace carom::view
