// The cue: power, elevation, and where its tip meets the ball.
#include "view/games/pool.hpp"
#include "view/window/panels.hpp"

#include <fmt/format.h>

#include <numbers>

namespace carom::view {
namespace {

constexpr float value_width = 40;
constexpr float ball_radius = 40;

/// Returns the share that the user moved it to.
std::optional<double> share_row(const char* label, double share, const std::string& value,
                                std::string_view tip) {
    row_label(label);
    const std::optional<double> moved =
        track(label, share, ImGui::GetContentRegionAvail().x - value_width);
    tooltip(tip);
    ImGui::SameLine();
    text(value);
    return moved;
}

/// The ball as the player sees it. Returns the tip's offset, which snaps to the centre lines.
Vec2 pick_tip(Vec2 tip) {
    const ImVec2 centre = ImGui::GetCursorScreenPos() + ImVec2(ball_radius, ball_radius);
    ImGui::InvisibleButton("tip", {2 * ball_radius, 2 * ball_radius});
    tooltip("Where the tip meets the ball (W, A, S, D)");
    if (ImGui::IsItemActive()) {
        const ImVec2 offset = (ImGui::GetIO().MousePos - centre) * (1 / ball_radius);
        const auto snapped = [](float share) { return std::abs(share) < 0.07F ? 0 : share; };
        tip = limited({.tip = {snapped(offset.x), snapped(-offset.y)}}).tip;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 faint = packed(draw::faded(theme::panel, 0.25));
    list.AddCircleFilled(centre, ball_radius, packed(draw::color::ink), 48);
    list.AddCircle(centre, ball_radius * Shot::widest_tip, faint, 48);
    for (const ImVec2 reach : {ImVec2(ball_radius, 0), ImVec2(0, ball_radius)}) {
        list.AddLine(centre - reach, centre + reach, faint);
    }
    list.AddCircleFilled(centre + ImVec2(tip.x, -tip.y) * ball_radius, 7, packed(theme::chosen),
                         24);
    return tip;
}

std::string describe_tip(Vec2 tip) {
    constexpr double noise = 1e-9;
    std::string words = std::abs(tip.y) < noise ? "Centre" : tip.y > 0 ? "Follow" : "Draw";
    if (std::abs(tip.x) > noise) words += tip.x > 0 ? ", right" : ", left";
    return words;
}

} // namespace

void show_cue(Sandbox& sandbox, Pool& pool) {
    Shot shot = pool.shot();
    heading("Cue");
    if (const auto share = share_row("Power", shot.power, fmt::format("{:.0f}%", 100 * shot.power),
                                     "Up and down arrows")) {
        shot.power = *share;
    }
    const double degrees = shot.elevation * 180 / std::numbers::pi;
    if (const auto share =
            share_row("Elevation", shot.elevation / Shot::steepest, fmt::format("{:.0f}°", degrees),
                      "With side spin, a raised cue curves the path (Q, E)")) {
        shot.elevation = *share * Shot::steepest;
    }
    shot.tip = pick_tip(shot.tip);
    pool.set_shot(shot);

    ImGui::SameLine(0, 14);
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 4});
    const float width = ImGui::GetContentRegionAvail().x;
    text(describe_tip(shot.tip), dim);
    const bool ready = Pool::phase(sandbox.bench()) == Pool::Phase::aiming;
    if (button("Strike", "Play the shot that is shown (Enter)", ready, width)) {
        sandbox.attempt([&] { pool.shoot(sandbox.bench()); });
    }
    if (button("Undo", "Take the last shot back (U)", false, width)) sandbox.undo();
    ImGui::PopStyleVar();
    ImGui::EndGroup();
}

} // namespace carom::view
