#pragma once

#include <carom/definitions.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace carom::formats {

/// What the user gives beside a file. Each is the flag of the same name, and beats the file.
struct LoadOptions {
    std::vector<double> box{}; ///< A length for each axis, or the lower corner and then the upper.
    std::optional<std::string> periodic{}; ///< `all`, `none`, or the letters of the axes.
    std::vector<double> gravity{};
    std::optional<double> restitution{};
    std::optional<double> radius{};
    std::optional<Well> well{};
    std::optional<Thermostat> thermostat{};
    std::optional<double> wall_temperature{};
    std::optional<double> shear_rate{};
    std::optional<std::uint32_t> seed{};
    bool separate = false;
    std::vector<std::string> columns{};
    std::optional<std::size_t> frame{}; ///< Counts from 0. If absent, the last.
    /// No flag: meshes that are already in memory, by the name that the scene gives as `file`.
    std::map<std::string, ObstacleDef<3>> meshes{};

    /// How many components the vectors here have, or 0 if there are none.
    [[nodiscard]] std::size_t dimensions() const {
        if (box.empty()) return gravity.size();
        return box.size() > 3 ? box.size() / 2 : box.size();
    }

    /// Whether `periodic` names the axis.
    [[nodiscard]] bool wraps(std::size_t axis) const {
        return periodic && (periodic == "all" || periodic->find("xyz"[axis]) != std::string::npos);
    }

    [[nodiscard]] bool change_scene() const {
        return !box.empty() || periodic || !gravity.empty() || restitution || radius || well ||
               thermostat || wall_temperature || shear_rate || seed || separate;
    }
};

} // namespace carom::formats
