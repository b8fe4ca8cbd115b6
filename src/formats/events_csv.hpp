// A row for each collision.
#pragma once

#include "formats/csv_row.hpp"
#include "formats/wall_name.hpp"

#include <carom/world.hpp>

#include <span>

namespace carom::formats {

template <int D> void write_events_header(std::ostream& out) {
    out << (D == 2 ? "time,kind,a,b,x,y,impulse\n" : "time,kind,a,b,x,y,z,impulse\n");
}

template <int D> void write_events(std::ostream& out, std::span<const Collision<D>> collisions) {
    CsvRow row;
    for (const Collision<D>& collision : collisions) {
        row.number(collision.time);
        switch (collision.kind) {
        case CollisionKind::ball:
            row.word("ball").index(collision.a.index).index(collision.b.index);
            break;
        case CollisionKind::wall:
            row.word("wall").index(collision.a.index).word(wall_name(collision.wall));
            break;
        case CollisionKind::obstacle:
            row.word("obstacle").index(collision.a.index).index(collision.obstacle.index);
            break;
        }
        row.vector(collision.point).number(collision.impulse).end(out);
    }
}

} // namespace carom::formats
