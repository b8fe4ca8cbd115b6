// The numbers of the selected ball.
#include "text/text.hpp"
#include "view/window/panels.hpp"

#include <fmt/format.h>

namespace carom::view {
namespace {

using draw::Ball;

constexpr float short_label_width = 62;
constexpr float field_gap = 3;

float begin_row(const char* label, int fields) {
    ImGui::AlignTextToFramePadding();
    text(label, dim);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + short_label_width);
    return (ImGui::GetContentRegionAvail().x - field_gap * (fields - 1)) / fields;
}

void change(Sandbox& sandbox, BallId id, const std::function<void(Ball&)>& how) {
    sandbox.attempt([&] { sandbox.bench().change_ball(id, how); });
}

void vector_row(Sandbox& sandbox, const Ball& ball, const char* label, Vec3 Ball::*vector,
                int first_axis, int end_axis) {
    const float width = begin_row(label, end_axis - first_axis);
    for (int axis = first_axis; axis < end_axis; ++axis) {
        if (axis > first_axis) ImGui::SameLine(0, field_gap);
        const std::string id = fmt::format("##{}{}", label, axis);
        if (const auto value = edit_number(sandbox, id.c_str(), (ball.*vector)[axis], width)) {
            change(sandbox, ball.id, [=, to = *value](Ball& now) { (now.*vector)[axis] = to; });
        }
    }
}

void number_row(Sandbox& sandbox, const Ball& ball, const char* label, double Ball::*number) {
    const std::string id = fmt::format("##{}", label);
    if (const auto value = edit_number(sandbox, id.c_str(), ball.*number, begin_row(label, 1))) {
        change(sandbox, ball.id, [=, to = *value](Ball& now) { now.*number = to; });
    }
}

void color_picker(Sandbox& sandbox, const Ball& ball) {
    ImVec4 color = ImColor(packed(ball.color));
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel | ImGuiColorEditFlags_NoDragDrop;
    if (!ImGui::ColorEdit3("Colour", &color.x, flags)) return;
    const auto channel = [](float share) {
        return static_cast<std::uint8_t>(std::lround(share * 255));
    };
    const draw::Rgba chosen{channel(color.x), channel(color.y), channel(color.z)};
    sandbox.attempt([&] {
        sandbox.bench().player.edit(
            [id = ball.id, chosen](draw::Stage& stage) { stage.set_color(id, chosen); });
    });
}

} // namespace

void show_ball(Sandbox& sandbox, const Ball& ball) {
    Workbench& bench = sandbox.bench();
    const int dimensions = bench.state().dimensions;
    const std::string name = formats::shortened(bench.player.stage().name_of(ball.id), 60);
    const std::string title = fmt::format("Ball {}{}{}{}", ball.id.index, name.empty() ? "" : ": ",
                                          name, ball.asleep ? " (asleep)" : "");
    heading(fitted(title, ImGui::GetContentRegionAvail().x, Font::strong));
    // What is being typed for one ball must not reach the next.
    ImGui::PushID(static_cast<int>(ball.id.index));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
    vector_row(sandbox, ball, "Position", &Ball::position, 0, dimensions);
    vector_row(sandbox, ball, "Velocity", &Ball::velocity, 0, dimensions);
    vector_row(sandbox, ball, "Spin", &Ball::spin, dimensions == 2 ? 2 : 0, 3);
    number_row(sandbox, ball, "Radius", &Ball::radius);
    number_row(sandbox, ball, "Mass", &Ball::mass);
    begin_row("Colour", 1);
    color_picker(sandbox, ball);
    same_line_at_right(72);
    if (button("Delete", "Remove this ball (Delete)", false, 72)) {
        sandbox.attempt([&] { bench.remove_ball(ball.id); });
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
}

} // namespace carom::view
