// The parts of the interface that are always there. Each draws itself and acts on the sandbox.
#pragma once

#include "view/sandbox.hpp"
#include "view/window/widgets.hpp"

namespace carom::view {

class Pool;

constexpr float caption_height = 56;

enum class Dialog : std::uint8_t { none, gallery, open, save, help };

/// Returns the dialog that the user asked for.
Dialog show_tool_bar(Sandbox& sandbox, Rectangle place);
void show_time_bar(Sandbox& sandbox, Rectangle place);
void show_side_panel(Sandbox& sandbox, Rectangle place);
/// The name of the scene, and what to watch for.
void show_caption(Sandbox& sandbox, Rectangle place);
/// Notices, a score, and the numbers of a collision, over the scene.
void show_cards(Sandbox& sandbox, Rectangle scene);

/// Parts of the side panel.
void show_ball(Sandbox& sandbox, const draw::Ball& ball);
void show_cue(Sandbox& sandbox, Pool& pool);
void show_energy_plot(const EnergyChart& chart, double pace);
void show_speed_plot(const SpeedChart& chart);

/// A number that the user can change. What is no number gets a notice, and returns nothing.
std::optional<double> edit_number(Sandbox& sandbox, const char* id, double value, float width);

} // namespace carom::view
