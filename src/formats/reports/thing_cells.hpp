#pragma once

#include "fields/lists.hpp"
#include "text/row.hpp"

#include <carom/world.hpp>

namespace carom::formats {

/// The cells `kind,a,b` for a ball and what it touches.
inline void add_pair(CsvRow& row, BallId ball, const Thing& other) {
    row.word(detail::name_of(other.kind)).index(ball.index);
    if (other.kind == Kind::wall) {
        row.word(detail::name_of(other.wall));
    } else {
        row.index(other.kind == Kind::ball ? other.ball.index : other.obstacle.index);
    }
}

} // namespace carom::formats
