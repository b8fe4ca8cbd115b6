// What a measurement gives. docs/research.md has the methods.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace carom::measure {

struct Estimate {
    double value = 0;
    std::optional<double> error{}; ///< The standard error. Absent before two blocks are complete.
};

struct SpeciesAverages {
    std::string name;
    std::optional<Estimate> temperature{};
};

/// Averages over the time that was measured. What a scene does not define is absent.
struct Averages {
    std::optional<Estimate> temperature{};     ///< kT.
    std::optional<Estimate> compressibility{}; ///< PV / NkT, from the virial.
    std::optional<Estimate> pressure{};
    std::optional<Estimate> wall_pressure{};        ///< Over all walls.
    std::array<std::optional<Estimate>, 6> walls{}; ///< On each, in the order of `Wall`.
    std::array<bool, 6> has_wall{};
    std::optional<Estimate> collision_rate{};                   ///< Of one ball, with other balls.
    std::optional<Estimate> well_energy{};                      ///< For each ball.
    std::optional<std::vector<std::vector<Estimate>>> stress{}; ///< A row for each axis.
    std::optional<Estimate> viscosity{};
    /// For each obstacle, along each axis.
    std::optional<std::vector<std::vector<Estimate>>> obstacle_forces{};
    std::vector<SpeciesAverages> species{};
};

struct Column {
    std::string name;
    std::vector<double> values{}; ///< NaN where nothing was seen.
    bool is_error = false;
};

/// Columns of one length. First come those of all the balls, then those of a theory where it
/// applies, those of each species, and last the standard errors.
using Table = std::vector<Column>;

/// Adds the column `name` + `suffix`, and that of its errors.
inline void add_estimates(Table& table, const std::string& name, const std::string& suffix,
                          const std::vector<std::optional<Estimate>>& estimates) {
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    Column values{name + suffix};
    Column errors{.name = name + "_error" + suffix, .is_error = true};
    for (const std::optional<Estimate>& estimate : estimates) {
        values.values.push_back(estimate ? estimate->value : unknown);
        errors.values.push_back(estimate ? estimate->error.value_or(unknown) : unknown);
    }
    table.push_back(std::move(values));
    table.push_back(std::move(errors));
}

} // namespace carom::measure
