#include "summary_text.hpp"

#include "console.hpp"
#include "state/journal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace carom::cli {
namespace {

using formats::Summary;

std::string row(std::string_view title, std::string_view text) {
    return fmt::format("{:<13}{}\n", title, text);
}

std::string balls_text(const Summary& summary) {
    std::string text = fmt::format("{} in {}D", with_commas(summary.balls), summary.dimensions);
    if (summary.asleep > 0) text += fmt::format(", {} asleep", with_commas(summary.asleep));
    if (summary.pocketed > 0) text += fmt::format(", {} pocketed", with_commas(summary.pocketed));
    const auto [poured, removed] = summary.turnover;
    if (poured + removed > 0)
        text += fmt::format(" ({} poured, {} removed)", with_commas(poured), with_commas(removed));
    return text;
}

std::string time_text(const Summary& summary) {
    std::string text = fmt::format("{:.9g} to {:.9g}", summary.start_time, summary.time);
    if (summary.interrupted) return text + " (interrupted)";
    return summary.at_rest ? text + " (at rest)" : text;
}

std::string collisions_text(const Summary& summary) {
    const auto [ball, wall, obstacle, well] = summary.collisions;
    std::string text =
        fmt::format("{} between balls, {} with walls", with_commas(ball), with_commas(wall));
    if (summary.obstacles > 0) text += fmt::format(", {} with obstacles", with_commas(obstacle));
    if (well > 0) text += fmt::format(", {} at the edges of wells", with_commas(well));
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
    const double rate = detail::total(summary.collisions) / seconds;
    return fmt::format("{:.2f} s, at {} a second", seconds,
                       counted(static_cast<std::size_t>(rate), "collision"));
}

/// To the second digit of its error.
std::string estimate_text(const measure::Estimate& estimate) {
    const double error = estimate.error.value_or(0);
    constexpr double round_off = 1e-12;
    if (!std::isnormal(error) || !std::isnormal(estimate.value) ||
        error < round_off * std::abs(estimate.value))
        return fmt::format("{:.6g}", estimate.value);
    const double digits =
        2 + std::floor(std::log10(std::abs(estimate.value))) - std::floor(std::log10(error));
    return fmt::format("{:#.{}g} ± {:#.2g}", estimate.value,
                       static_cast<int>(std::clamp(digits, 2.0, 12.0)), error);
}

/// On the obstacles that bear any, if those are few.
std::string forces_text(const std::vector<std::vector<measure::Estimate>>& forces) {
    constexpr std::size_t most_shown = 4;
    std::string text;
    std::size_t shown = 0;
    for (std::size_t obstacle = 0; obstacle < forces.size(); ++obstacle) {
        std::vector<std::string> parts;
        bool bears_any = false;
        for (const measure::Estimate& part : forces[obstacle]) {
            parts.push_back(estimate_text(part));
            bears_any = bears_any || part.value != 0;
        }
        if (!bears_any) continue;
        if (++shown > most_shown) return {};
        text += row(shown == 1 ? "Mean force" : "",
                    fmt::format("{} on obstacle {}", fmt::join(parts, ", "), obstacle));
    }
    return text;
}

/// For a gas, or for a run with a warm-up. The other scenes are games.
std::string averages_text(const Summary& summary) {
    constexpr std::size_t least_gas = 20;
    const measure::Averages& averages = summary.averages;
    const bool is_gas = averages.compressibility && summary.balls - summary.pocketed >= least_gas;
    if (!averages.temperature ||
        (!is_gas && averages.species.empty() && summary.measured_from == summary.start_time))
        return {};
    std::string text = row("Temperature", fmt::format("{}, from time {:.9g} on",
                                                      estimate_text(*averages.temperature),
                                                      summary.measured_from));
    for (const auto& [name, temperature] : averages.species) {
        if (!temperature) continue;
        text +=
            row("", fmt::format("{} of {}", estimate_text(*temperature),
                                name.empty() ? "those with no name" : formats::in_quotes(name)));
    }
    if (averages.pressure) {
        std::string pressure = estimate_text(*averages.pressure);
        if (averages.compressibility)
            pressure += ", and PV/NkT = " + estimate_text(*averages.compressibility);
        text += row("Pressure", pressure);
    }
    if (averages.well_energy)
        text += row("Well energy", estimate_text(*averages.well_energy) + " for each ball");
    if (averages.viscosity) text += row("Viscosity", estimate_text(*averages.viscosity));
    if (averages.wall_pressure) text += row("On walls", estimate_text(*averages.wall_pressure));
    if (averages.obstacle_forces) text += forces_text(*averages.obstacle_forces);
    return text;
}

} // namespace

std::string as_text(const Summary& summary) {
    return row("Balls", balls_text(summary)) + row("Time", time_text(summary)) +
           row("Collisions", collisions_text(summary)) + row("Energy", energy_text(summary)) +
           row("Overlap", summary.max_overlap > 0
                              ? fmt::format("{:.2g} of a radius at most", summary.max_overlap)
                              : "none") +
           averages_text(summary) + row("Computed in", speed_text(summary));
}

} // namespace carom::cli
