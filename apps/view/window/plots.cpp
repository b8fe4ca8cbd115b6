#include "view/window/panels.hpp"

#include <fmt/format.h>

namespace carom::view {
namespace {

constexpr float plot_height = 84;
constexpr float plot_inset = 7;

/// A frame at the cursor, with coordinates from 0 to 1 and y up.
class Plot {
public:
    Plot() : place_{ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, plot_height}} {
        list_.AddRectFilled(place_.corner, place_.far_corner(), packed(draw::color::backdrop), 6);
        ImGui::Dummy(place_.size);
    }

    [[nodiscard]] ImVec2 at(double x, double y) const {
        const ImVec2 inner = place_.size - ImVec2(2 * plot_inset, 2 * plot_inset);
        return place_.corner + ImVec2(plot_inset + inner.x * std::clamp(x, 0.0, 1.0),
                                      plot_inset + inner.y * (1 - std::clamp(y, 0.0, 1.0)));
    }

    void curve(const std::vector<ImVec2>& points, draw::Rgba color, float width = 1.6F) const {
        gui::add_line(list_, points, packed(color), width);
    }

    void bar(double left, double right, double height, draw::Rgba color) const {
        list_.AddRectFilled(at(left, height), at(right, 0) - ImVec2(1, 0), packed(color));
    }

private:
    ImDrawList& list_ = *ImGui::GetWindowDrawList();
    Rectangle place_;
};

/// Short enough for two on a line: `14540`, `5.67e+08`.
std::string compact(double number) {
    const bool plain = std::abs(number) >= 0.01 && std::abs(number) < 1e5;
    return fmt::format("{:.{}g}", number, plain ? 5 : 3);
}

/// One entry at each end of a line.
void legend(const std::string& left, draw::Rgba left_color, const std::string& right,
            draw::Rgba right_color) {
    text(left, {Font::small, left_color});
    same_line_at_right(width_of(right, Font::small));
    text(right, {Font::small, right_color});
}

} // namespace

void show_energy_plot(const EnergyChart& chart, double pace) {
    heading("Energy");
    const Plot plot;
    if (chart.samples().empty()) return;
    double low = 0;
    double high = 0;
    for (const EnergyChart::Sample& sample : chart.samples()) {
        low = std::min(low, sample.total);
        high = std::max({high, sample.kinetic, sample.total});
    }
    const double range = high > low ? 1.05 * (high - low) : 1;
    std::vector<ImVec2> total;
    std::vector<ImVec2> kinetic;
    for (const EnergyChart::Sample& sample : chart.samples()) {
        const double x =
            (sample.time - chart.samples().front().time) / (EnergyChart::span_seconds * pace);
        total.push_back(plot.at(x, (sample.total - low) / range));
        kinetic.push_back(plot.at(x, (sample.kinetic - low) / range));
    }
    plot.curve(kinetic, theme::highlight, 3); // Wider, so that it shows where the two coincide.
    plot.curve(total, draw::color::accent);
    const EnergyChart::Sample& now = chart.samples().back();
    legend("total " + compact(now.total), draw::color::accent, "kinetic " + compact(now.kinetic),
           theme::highlight);
}

void show_speed_plot(const SpeedChart& chart) {
    constexpr double bins = SpeedChart::bins;
    heading("Speeds");
    const Plot plot;
    if (chart.top_speed == 0) return text("Nothing moves", note);
    const double top = std::max(1.3 * *std::max_element(chart.maxwell.begin(), chart.maxwell.end()),
                                *std::max_element(chart.measured.begin(), chart.measured.end()));
    std::vector<ImVec2> law{plot.at(0, 0)};
    for (std::size_t bin = 0; bin < SpeedChart::bins; ++bin) {
        plot.bar(bin / bins, (bin + 1) / bins, chart.measured[bin] / top, theme::chosen);
        law.push_back(plot.at((bin + 0.5) / bins, chart.maxwell[bin] / top));
    }
    plot.curve(law, draw::color::accent);
    legend("Maxwell's curve", draw::color::accent, fmt::format("0 to {:.3g}", chart.top_speed),
           theme::highlight);
}

} // namespace carom::view
