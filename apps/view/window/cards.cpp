#include "fields/lists.hpp"
#include "text/text.hpp"
#include "view/annotations.hpp"
#include "view/window/panels.hpp"

#include <fmt/format.h>

namespace carom::view {
namespace {

constexpr float margin = 14;
constexpr std::size_t most_details = 5;

/// A card as large as what is in it. The point at `anchor`, in shares of the card, lies at the
/// same shares of the scene. The mouse passes through it.
void begin_card(const char* id, Rectangle scene, ImVec2 anchor, draw::Rgba color) {
    const ImVec2 room = scene.size - ImVec2(2 * margin, 2 * margin);
    ImGui::SetNextWindowPos(scene.corner +
                                ImVec2(margin + room.x * anchor.x, margin + room.y * anchor.y),
                            ImGuiCond_Always, anchor);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(color));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

void show_notice(const Notice& notice, Rectangle scene) {
    const float width = std::min(scene.size.x - 4 * margin - 8, 640.F);
    begin_card("notice", scene, {0.5F, 1}, notice.is_error ? theme::error : theme::control);
    wrapped(notice.title, {notice.is_error ? Font::strong : Font::body}, width);
    for (std::size_t i = 0; i < std::min(notice.details.size(), most_details); ++i) {
        wrapped(notice.details[i], {Font::small}, width);
    }
    if (notice.details.size() > most_details) {
        text("and more: `carom check` lists them", {Font::small});
    }
    if (notice.is_error) text("Esc closes this", {Font::small, draw::rgb(0xe0a9ae)});
    ImGui::End();
}

/// In line with the scene's name, because a wide table leaves no room beside it.
void show_status_line(const Scoreboard& board, Rectangle scene) {
    constexpr float room_for_name = 130;
    scene.corner.y -= caption_height + margin - 6;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 4});
    begin_card("score", scene, {1, 0}, theme::panel);
    ImGui::PopStyleVar();
    const bool fits =
        width_of(board.status + board.hint, Font::body) + room_for_name < scene.size.x;
    if (fits || board.hint.empty()) {
        text(board.status, {Font::strong});
        ImGui::SameLine(0, 12);
    }
    text(board.hint, dim);
    ImGui::End();
}

/// Beside a tall table, or in the corner where there is no room.
void show_score(const Scoreboard& board, const Workbench& bench, Rectangle scene) {
    constexpr float width = 170;
    double leftmost = detail::never;
    for (const Vec3 point : bench.camera.framed) {
        leftmost = std::min(leftmost, bench.view().of(point).pixel.x);
    }
    const auto table = static_cast<float>(leftmost / bench.viewport.unit);
    const float spare = table - scene.corner.x - width - 2 * margin;
    if (spare > 0) {
        scene.corner = scene.corner + ImVec2(std::min(spare, scene.size.x / 2), 6);
        ImGui::SetNextWindowSizeConstraints({width, 0}, {FLT_MAX, FLT_MAX});
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, spare > 0 ? ImVec2(14, 10) : ImVec2(6, 4));
    begin_card("score", scene, {0, 0}, theme::panel);
    ImGui::PopStyleVar();
    text(board.score, {spare > 0 ? Font::score : Font::title, draw::color::accent});
    text(board.status, {Font::strong});
    wrapped(board.hint, spare > 0 ? dim : note, spare > 0 ? width - 28 : 100);
    ImGui::End();
}

std::string status_of(const Player& player) {
    using enum Player::Activity;
    if (player.lagging()) {
        return fmt::format("Too heavy for real time: playing at {:.2g}% of the speed",
                           100 * player.share_of_speed());
    }
    if (player.activity() == seeking)
        return fmt::format("Computing: t = {:.4g}", player.stage().time());
    if (player.activity() == searching) return "Looking for the next collision";
    return player.search_failed() ? "No collision in a minute of play" : "";
}

std::string describe_partner(const Event<3>& collision, const draw::Stage& stage) {
    switch (collision.other.kind) {
    case Kind::wall:
        return fmt::format("the wall {}", detail::name_of(collision.other.wall));
    case Kind::obstacle:
        return fmt::format("obstacle {}", collision.other.obstacle.index);
    case Kind::ball:
    case Kind::none:
        break;
    }
    return formats::describe_ball(collision.other.ball.index, stage.name_of(collision.other.ball));
}

/// What is only round-off beside the other components shows as 0.
std::string describe_vector(Vec3 vector, int dimensions) {
    std::string words;
    for (int axis = 0; axis < dimensions; ++axis) {
        const bool noise = std::abs(vector[axis]) <= 1e-9 * draw::length(vector);
        words += fmt::format("{}{:.4g}", axis == 0 ? "(" : ", ", noise ? 0 : vector[axis]);
    }
    return words + ")";
}

void show_contact(Workbench& bench, const Contact& contact, Rectangle scene) {
    const Event<3>& collision = contact.collision;
    const draw::Stage& stage = bench.player.stage();
    const int dimensions = bench.state().dimensions;
    const bool low = bench.view().of(collision.point).pixel.y > bench.viewport.centre().y;
    begin_card("contact", scene, {0, low ? 0.F : 1.F}, theme::panel);
    std::string first = formats::describe_ball(collision.ball.index, stage.name_of(collision.ball));
    first[0] = 'B';
    text(first + " hits " + describe_partner(collision, stage), {Font::strong});
    text(fmt::format("t = {:.12g}, impulse {:.5g}", collision.time, collision.impulse), note);
    text("normal " + describe_vector(collision.normal, dimensions), {Font::small, normal_color});
    for (std::size_t i = 0; i < contact.after.size(); ++i) {
        text(fmt::format("{}:", contact.after[i].id.index), note);
        ImGui::SameLine();
        text("before " + describe_vector(contact.before[i].velocity, dimensions),
             {Font::small, before_color});
        ImGui::SameLine();
        text("after " + describe_vector(contact.after[i].velocity, dimensions),
             {Font::small, after_color});
    }
    ImGui::End();
}

} // namespace

void show_cards(Sandbox& sandbox, Rectangle scene) {
    Workbench& bench = sandbox.bench();
    if (const Game* game = sandbox.game_as(); game != nullptr && !bench.player.contact()) {
        const Scoreboard board = game->scoreboard(bench);
        board.score.empty() ? show_status_line(board, scene) : show_score(board, bench, scene);
    }
    if (const std::string status = status_of(bench.player); !status.empty()) {
        begin_card("status", scene, {0.5F, 0},
                   bench.player.lagging() ? theme::warning : theme::control);
        text(status, {Font::small});
        ImGui::End();
    }
    if (const std::optional<Contact>& contact = bench.player.contact()) {
        show_contact(bench, *contact, scene);
    }
    if (sandbox.notice) show_notice(*sandbox.notice, scene);
}

} // namespace carom::view
