// What the heading of a column means, in a table, an XYZ file or --columns.
#pragma once

#include "scene/ball_fields.hpp"
#include "text/words.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace carom::formats {

inline constexpr Components momentum_columns{"momentum_x", "momentum_y", "momentum_z"};
inline constexpr Components channel_columns{"red", "green", "blue"};

struct Column {
    enum class Type : std::uint8_t {
        unknown,
        ignored,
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

/// The known name that `heading` resembles, or nothing.
std::string_view nearest_column(std::string_view heading);

} // namespace carom::formats
