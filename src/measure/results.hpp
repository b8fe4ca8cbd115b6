// What a measurement gives. docs/research.md has the methods.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace carom::measure {

struct Estimate {
    double value = 0;
    std::optional<double> error{}; ///< The standard error. Absent before two blocks are complete.
};

/// Averages over the time that was measured. What a scene does not define is absent.
struct Averages {
    std::optional<Estimate> temperature{};     ///< kT.
    std::optional<Estimate> compressibility{}; ///< PV / NkT, from the virial.
    std::optional<Estimate> pressure{};
    std::optional<Estimate> wall_pressure{};        ///< Over all walls.
    std::array<std::optional<Estimate>, 6> walls{}; ///< On each, in the order of `Wall`.
    std::array<bool, 6> has_wall{};
    std::optional<double> collision_rate{}; ///< Of one ball, with other balls.
};

struct Column {
    std::string name;
    std::vector<double> values{};
};

/// Columns of one length. Those with a theory come last, and only where the theory applies.
using Table = std::vector<Column>;

} // namespace carom::measure
