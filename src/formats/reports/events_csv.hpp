// A row for each collision.
#pragma once

#include "fields/lists.hpp"
#include "text/row.hpp"

#include <carom/world.hpp>

#include <span>

namespace carom::formats {

template <int D> void write_events_header(std::ostream& out) {
    out << (D == 2 ? "time,kind,a,b,x,y,impulse\n" : "time,kind,a,b,x,y,z,impulse\n");
}

template <int D> void write_events(std::ostream& out, std::span<const Event<D>> collisions) {
    CsvRow row;
    for (const Event<D>& collision : collisions) {
        const auto& other = collision.other;
        if (other.kind == Kind::none) continue;
        const auto start = [&](std::string_view kind) -> CsvRow& {
            return row.number(collision.time).word(kind).index(collision.ball.index);
        };
        if (other.kind == Kind::ball) start("ball").index(other.ball.index);
        if (other.kind == Kind::wall) start("wall").word(detail::name_of(other.wall));
        if (other.kind == Kind::obstacle) start("obstacle").index(other.obstacle.index);
        row.vector(collision.point, D).number(collision.impulse).end(out);
    }
}

} // namespace carom::formats
