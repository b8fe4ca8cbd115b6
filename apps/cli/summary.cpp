#include "summary.hpp"

#include "collision_total.hpp"
#include "console.hpp"

#include <fmt/core.h>

#include <cmath>

namespace carom::cli {
namespace {

std::string row(std::string_view title, std::string_view text) {
    return fmt::format("{:<13}{}\n", title, text);
}

std::string balls_text(const Summary& summary) {
    std::string text = fmt::format("{} in {}D", with_commas(summary.balls), summary.dimensions);
    if (summary.asleep > 0) text += fmt::format(", {} asleep", with_commas(summary.asleep));
    return text;
}

std::string time_text(const Summary& summary) {
    std::string text = fmt::format("{:.9g} to {:.9g}", summary.start_time, summary.time);
    if (summary.interrupted) return text + " (interrupted)";
    return summary.at_rest ? text + " (at rest)" : text;
}

std::string collisions_text(const Summary& summary) {
    const auto [ball, wall, obstacle] = summary.collisions;
    std::string text =
        fmt::format("{} between balls, {} with walls", with_commas(ball), with_commas(wall));
    if (summary.obstacles > 0) text += fmt::format(", {} with obstacles", with_commas(obstacle));
    return text;
}

std::string energy_text(const Summary& summary) {
    std::string text = fmt::format("{:.9g} to {:.9g}", summary.energy_start, summary.energy_end);
    if (summary.gravity_changed) return text + " (gravity changed)";
    if (summary.energy_start == summary.energy_end) return text + " (no change)";
    if (summary.energy_start == 0) return text;
    const double change = summary.energy_end - summary.energy_start;
    return fmt::format("{} (relative change {:+.2g})", text,
                       change / std::abs(summary.energy_start));
}

std::string speed_text(const Summary& summary) {
    // Over less time, the rate would mostly measure the start.
    constexpr double least_seconds_for_a_rate = 0.05;
    const double seconds = summary.simulate_seconds;
    if (seconds < least_seconds_for_a_rate) return fmt::format("{:.2g} ms", 1000 * seconds);
    const double rate = total(summary.collisions) / seconds;
    return fmt::format("{:.2f} s, at {} a second", seconds,
                       counted(static_cast<std::size_t>(rate), "collision"));
}

/// JSON has no infinity.
std::string json_number(double value) {
    return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

} // namespace

std::string as_text(const Summary& summary) {
    return row("Balls", balls_text(summary)) + row("Time", time_text(summary)) +
           row("Collisions", collisions_text(summary)) + row("Energy", energy_text(summary)) +
           row("Overlap", summary.max_overlap > 0
                              ? fmt::format("{:.2g} of a radius at most", summary.max_overlap)
                              : "none") +
           row("Computed in", speed_text(summary));
}

std::string as_json(const Summary& summary) {
    std::string text;
    const auto add = [&text](std::string_view key, const auto& value) {
        text += fmt::format("{}\"{}\": {}", text.empty() ? "{" : ", ", key, value);
    };
    add("time", json_number(summary.time));
    add("balls", summary.balls);
    add("ball_collisions", summary.collisions.ball);
    add("wall_collisions", summary.collisions.wall);
    add("obstacle_collisions", summary.collisions.obstacle);
    add("asleep", summary.asleep);
    add("energy_start", json_number(summary.energy_start));
    add("energy_end", json_number(summary.energy_end));
    add("max_overlap", json_number(summary.max_overlap));
    add("simulate_seconds", json_number(summary.simulate_seconds));
    add("interrupted", summary.interrupted);
    return text + "}\n";
}

} // namespace carom::cli
