// A row for each collision.
#pragma once

#include "scene/wall_name.hpp"
#include "text/csv_row.hpp"

#include <carom/world.hpp>

#include <span>

namespace carom::formats {

template <int D> void write_events_header(std::ostream& out) {
    out << (D == 2 ? "time,kind,a,b,x,y,impulse\n" : "time,kind,a,b,x,y,z,impulse\n");
}

template <int D> void write_events(std::ostream& out, std::span<const Event<D>> collisions) {
    CsvRow row;
    for (const Event<D>& collision : collisions) {

        switch (collision.other.kind) {
        case Kind::ball:
            row.number(collision.time)
                .word("ball")
                .index(collision.ball.index)
                .index(collision.other.ball.index);
            break;
        case Kind::wall:
            row.number(collision.time)
                .word("wall")
                .index(collision.ball.index)
                .word(wall_name(collision.other.wall));
            break;
        case Kind::obstacle:
            row.number(collision.time)
                .word("obstacle")
                .index(collision.ball.index)
                .index(collision.other.obstacle.index);
            break;
        case Kind::none:
            continue;
        }
        row.vector(collision.point).number(collision.impulse).end(out);
    }
}

} // namespace carom::formats
