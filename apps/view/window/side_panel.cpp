#include "text/plain_number.hpp"
#include "text/text.hpp"
#include "view/games/pool.hpp"
#include "view/grouped.hpp"
#include "view/window/panels.hpp"

#include <fmt/format.h>

namespace carom::view {
namespace {

constexpr float value_width = 40;

float room_left() { return ImGui::GetContentRegionAvail().x; }

/// From 0 to 1, in hundredths.
std::optional<double> slider_row(const char* label, double value) {
    row_label(label);
    const std::optional<double> moved = track(label, value, room_left() - value_width);
    ImGui::SameLine();
    text(fmt::format("{:.2f}", value));
    if (!moved || std::round(*moved * 100) / 100 == value) return std::nullopt;
    return std::round(*moved * 100) / 100;
}

void show_world(Sandbox& sandbox) {
    Workbench& bench = sandbox.bench();
    heading("World");
    row_label("Gravity");
    const double gravity = draw::length(bench.state().gravity);
    if (const auto strength = edit_number(sandbox, "##gravity", gravity, 50)) {
        if (*strength < 0) throw Error("Give gravity's strength here; the arrow keys turn it.");
        bench.set_gravity_strength(*strength);
    }
    if (sandbox.game_as() == nullptr) {
        ImGui::SameLine();
        text("← ↑ → ↓", note);
        tooltip("The arrow keys turn gravity, and 0 switches it off");
    }
    if (const auto value = slider_row("Restitution", bench.state().restitution)) {
        bench.player.edit([to = *value](draw::Stage& stage) { stage.set_restitution(to); });
    }
    if (const auto value = slider_row("Friction", bench.state().friction)) {
        bench.player.edit([to = *value](draw::Stage& stage) { stage.set_friction(to); });
    }
}

void show_new_radius(Sandbox& sandbox) {
    constexpr double widest_factor = 5;
    Workbench& bench = sandbox.bench();
    const double typical = bench.player.stage().scales().radius;
    const double share = 0.5 + std::log(bench.new_radius / typical) / std::log(widest_factor) / 2;
    row_label("New radius");
    // By the typical value, so that the track keeps its length during a drag.
    const float digits = typical < 0.1 || typical > 200 ? 1.5F * value_width : value_width;
    if (const auto moved = track("##radius", share, room_left() - digits)) {
        bench.new_radius = typical * std::pow(widest_factor, 2 * *moved - 1);
    }
    tooltip("The size of the balls, pegs, chains and blocks that you add");
    ImGui::SameLine();
    text(fmt::format("{:.{}g}", bench.new_radius, bench.new_radius < 10 ? 2 : 3));
}

void show_look(Sandbox& sandbox) {
    draw::Look& look = sandbox.look;
    heading("View");
    const float quarter = (room_left() - 6) / 4;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 5});
    ImGui::PushFont(font(Font::small));
    if (button("Trails", "Where the balls have been (T)", look.trails, quarter))
        look.trails ^= true;
    ImGui::SameLine(0, 2);
    if (button("Arrows", "Velocities (V)", look.arrows, quarter)) look.arrows ^= true;
    ImGui::SameLine(0, 2);
    if (button("Forces", "Force chains, in lasting contacts (K)", look.force_chains, quarter)) {
        look.force_chains ^= true;
    }
    ImGui::SameLine(0, 2);
    if (button("y down", "For scenes in screen pixels (Y)", look.y_down, quarter)) {
        sandbox.bench().reset_camera(look.y_down ^= true);
    }
    ImGui::AlignTextToFramePadding();
    text("Colour", note);
    ImGui::SameLine();
    const float choice = (room_left() - 4) / 3;
    for (const auto& [label, coloring] : {std::pair{"Own", draw::Coloring::own},
                                          {"Speed", draw::Coloring::speed},
                                          {"Sleep", draw::Coloring::sleep}}) {
        if (coloring != draw::Coloring::own) ImGui::SameLine(0, 2);
        if (button(label, "Colour the balls by this (C)", look.coloring == coloring, choice)) {
            look.coloring = coloring;
        }
    }
    ImGui::PopFont();
    ImGui::PopStyleVar();
}

void show_color_key(draw::Coloring coloring, const draw::Scales& scales) {
    if (coloring == draw::Coloring::own) return;
    const bool by_speed = coloring == draw::Coloring::speed;
    const int steps = by_speed ? 48 : 2;
    const std::string low = by_speed ? "0" : "asleep";
    const std::string high = by_speed ? fmt::format("{:.3g}", 2 * scales.speed) : "awake";
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float left = text_at(corner, low, note) + 6;
    const float span = room_left() - left - width_of(high, Font::small) - 6;
    text_at(corner + ImVec2(left + span + 6, 0), high, note);
    for (int step = 0; step < steps; ++step) {
        const draw::Rgba sleep = step == 0 ? draw::color::asleep : draw::color::awake;
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner + ImVec2(left + span * step / steps, 5),
            corner + ImVec2(left + span * (step + 1) / steps, 11),
            packed(by_speed ? draw::speed_color(step / (steps - 1.0)) : sleep));
    }
    ImGui::Dummy({0, 15});
}

void show_counts(Workbench& bench) {
    const std::vector<draw::Ball>& balls = bench.state().balls;
    const CollisionCounts hits = bench.player.stage().collision_counts();
    const auto asleep = std::count_if(balls.begin(), balls.end(),
                                      [](const draw::Ball& ball) { return ball.asleep; });
    heading("Counts");
    std::vector<std::pair<const char*, std::uint64_t>> rows{
        {"Balls", balls.size()},
        {"Asleep", asleep},
        {"Collisions", hits.ball + hits.wall + hits.obstacle}};
    const Turnover turnover = bench.player.stage().turnover();
    if (turnover.poured > 0) rows.emplace_back("Poured", turnover.poured);
    if (turnover.removed > 0) rows.emplace_back("Removed", turnover.removed);
    for (const auto& [label, count] : rows) {
        text(label, dim);
        same_line_at_right(width_of(grouped(count)));
        text(grouped(count));
    }
}

} // namespace

std::optional<double> edit_number(Sandbox& sandbox, const char* id, double value, float width) {
    std::optional<std::string> typed = number_field(id, value, width);
    if (!typed) return std::nullopt;
    std::erase(*typed, ' ');
    if (const std::optional<double> number = formats::read_plain_number(*typed)) return number;
    sandbox.tell(formats::in_quotes(*typed) + " is not a number.");
    return std::nullopt;
}

void show_side_panel(Sandbox& sandbox, Rectangle place) {
    Workbench& bench = sandbox.bench();
    begin_panel("side", place, ImGuiWindowFlags_NoBringToFrontOnFocus);
    if (const draw::Ball* selected = bench.selected_ball()) {
        show_ball(sandbox, draw::Ball(*selected)); // An edit replaces what it points to.
    }
    if (Pool* pool = sandbox.game_as<Pool>()) {
        show_cue(sandbox, *pool);
    } else {
        sandbox.attempt([&] { show_world(sandbox); });
    }
    show_new_radius(sandbox);
    show_look(sandbox);
    show_color_key(sandbox.look.coloring, bench.player.stage().scales());
    show_energy_plot(bench.energy, bench.player.stage().scales().pace);
    if (sandbox.game_as() == nullptr) show_speed_plot(bench.speeds);
    show_counts(bench);
    ImGui::End();
}

} // namespace carom::view
