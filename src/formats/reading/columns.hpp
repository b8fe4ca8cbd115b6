// What the heading of a column means, in a table, an XYZ file or --columns.
#pragma once

#include "scene/ball_fields.hpp"
#include "text/problems.hpp"
#include "text/words.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace carom::formats {

inline constexpr Components momentum_columns{"momentum_x", "momentum_y", "momentum_z"};
inline constexpr Components channel_columns{"red", "green", "blue"};
/// A ball takes its name from the first of these that gives one.
inline constexpr std::array<std::string_view, 4> naming_columns{"name", "species", "type",
                                                                "molecule_type"};

struct Column {
    enum class Type : std::uint8_t {
        unknown,
        ignored,
        setting, ///< Of the scene, and the same for every ball.
        number,
        optional_number,
        whole,
        flag,
        color,
        text
    };

    std::string_view name{}; ///< Our own, whatever the file calls it. Empty if unknown.
    Type type = Type::unknown;
    std::string heading{}; ///< As the file has it.

    [[nodiscard]] bool holds_numbers() const {
        return type == Type::number || type == Type::optional_number || type == Type::whole;
    }
    /// What the heading has in brackets, as in `x (cm)`.
    [[nodiscard]] std::string_view unit() const;
};

using Columns = std::vector<Column>;

Columns columns_named(std::span<const std::string_view> headings);
Columns columns_named(std::span<const std::string> headings);

/// Null if there is none of that name.
const Column* find_column(const Columns& columns, std::string_view name);

/// Warns if the lengths have different units.
void warn_of_units(const Columns& columns, Problems& problems);

/// The known name that `heading` resembles, or nothing.
std::string_view nearest_column(std::string_view heading);

} // namespace carom::formats
