#include "formats/reports/summary.hpp"

#include "fields/lists.hpp"
#include "formats/json/json_tree.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace carom::formats {
namespace {

/// JSON has no infinity.
std::string json_number(std::optional<double> value) {
    return value && std::isfinite(*value) ? fmt::format("{}", *value) : "null";
}

using measure::Estimate;
using Rows = std::vector<std::vector<Estimate>>;

std::string json_rows(const Rows& rows, auto Estimate::*part) {
    std::vector<std::string> lists;
    for (const std::vector<Estimate>& row : rows) {
        std::vector<std::string> numbers;
        numbers.reserve(row.size());
        for (const Estimate& estimate : row) numbers.push_back(json_number(estimate.*part));
        lists.push_back(fmt::format("[{}]", fmt::join(numbers, ", ")));
    }
    return fmt::format("[{}]", fmt::join(lists, ", "));
}

class JsonObject {
public:
    void add(std::string_view key, const auto& value) {
        members_.push_back(fmt::format("{}: {}", json_string(key), value));
    }
    void add_estimate(const std::string& key, const std::optional<Estimate>& of) {
        add(key, of ? json_number(of->value) : "null");
        add(key + "_error", of ? json_number(of->error) : "null");
    }
    void add_estimates(const std::string& key, const std::optional<Rows>& of) {
        add(key, of ? json_rows(*of, &Estimate::value) : "null");
        add(key + "_error", of ? json_rows(*of, &Estimate::error) : "null");
    }
    [[nodiscard]] std::string text() const {
        return fmt::format("{{{}}}", fmt::join(members_, ", "));
    }

private:
    std::vector<std::string> members_;
};

void add_averages(const measure::Averages& averages, JsonObject& json) {
    json.add_estimate("temperature", averages.temperature);
    json.add_estimate("collision_rate", averages.collision_rate);
    json.add_estimate("compressibility", averages.compressibility);
    json.add_estimate("pressure", averages.pressure);
    json.add_estimate("wall_pressure", averages.wall_pressure);
    for (std::size_t wall = 0; wall < averages.walls.size(); ++wall) {
        if (!averages.has_wall[wall]) continue;
        json.add_estimate(fmt::format("wall_pressure_{}", detail::name_of(static_cast<Wall>(wall))),
                          averages.walls[wall]);
    }
    json.add_estimate("well_energy", averages.well_energy);
    json.add_estimates("stress", averages.stress);
    json.add_estimate("viscosity", averages.viscosity);
    json.add_estimates("obstacle_forces", averages.obstacle_forces);
    if (averages.species.empty()) return;
    JsonObject species;
    for (const auto& [name, temperature] : averages.species) {
        JsonObject own;
        own.add_estimate("temperature", temperature);
        species.add(name, own.text());
    }
    json.add("species", species.text());
}

} // namespace

std::string as_json(const Summary& summary) {
    JsonObject json;
    json.add("time", json_number(summary.time));
    json.add("balls", summary.balls);
    json.add("ball_collisions", summary.collisions.ball);
    json.add("wall_collisions", summary.collisions.wall);
    json.add("obstacle_collisions", summary.collisions.obstacle);
    json.add("well_events", summary.collisions.well);
    json.add("poured", summary.turnover.poured);
    json.add("removed", summary.turnover.removed);
    json.add("asleep", summary.asleep);
    json.add("pocketed", summary.pocketed);
    json.add("energy_start", json_number(summary.energy_start));
    json.add("energy_end", json_number(summary.energy_end));
    json.add("max_overlap", json_number(summary.max_overlap));
    json.add("simulate_seconds", json_number(summary.simulate_seconds));
    json.add("interrupted", summary.interrupted);
    add_averages(summary.averages, json);
    return json.text() + "\n";
}

} // namespace carom::formats
