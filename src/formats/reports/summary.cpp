#include "formats/reports/summary.hpp"

#include "fields/lists.hpp"

#include <fmt/format.h>

#include <cmath>

namespace carom::formats {
namespace {

/// JSON has no infinity.
std::string json_number(std::optional<double> value) {
    return value && std::isfinite(*value) ? fmt::format("{}", *value) : "null";
}

} // namespace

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
    add("pocketed", summary.pocketed);
    add("energy_start", json_number(summary.energy_start));
    add("energy_end", json_number(summary.energy_end));
    add("max_overlap", json_number(summary.max_overlap));
    add("simulate_seconds", json_number(summary.simulate_seconds));
    add("interrupted", summary.interrupted);

    const auto add_estimate = [&](const std::string& key,
                                  const std::optional<measure::Estimate>& of) {
        add(key, of ? json_number(of->value) : "null");
        add(key + "_error", of ? json_number(of->error) : "null");
    };
    const measure::Averages& averages = summary.averages;
    add_estimate("temperature", averages.temperature);
    add("collision_rate", json_number(averages.collision_rate));
    add_estimate("compressibility", averages.compressibility);
    add_estimate("pressure", averages.pressure);
    add_estimate("wall_pressure", averages.wall_pressure);
    for (std::size_t wall = 0; wall < averages.walls.size(); ++wall) {
        if (!averages.has_wall[wall]) continue;
        add_estimate(fmt::format("wall_pressure_{}", detail::name_of(static_cast<Wall>(wall))),
                     averages.walls[wall]);
    }
    return text + "}\n";
}

} // namespace carom::formats
