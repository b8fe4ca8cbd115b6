// A scene with cloth, seen as a billiard table.
#pragma once

#include "draw/pen.hpp"

namespace carom::draw {

struct Table {
    Bounds bed{}; ///< Between the noses of the cushions.
    double ball_radius = 0;
    double rim = 0; ///< The width of cushion and rail together.
    bool has_pockets = false;

    /// Whether `draw_table` shows it, as a cushion, a jaw or a pocket.
    [[nodiscard]] bool includes(const ObstacleDef3& shape) const;
    /// Pocketed balls line up beside the table.
    [[nodiscard]] Vec3 place_in_tray(std::size_t index, std::size_t count) const;
    [[nodiscard]] Bounds with_tray() const;
};

/// Nothing, unless there is cloth with a wall, a plane or a long segment along each of four sides.
std::optional<Table> table_of(const State& state);

void draw_table(Pen& pen, const Table& table, const State& state);

} // namespace carom::draw
