// A row for each collision, each rope that snaps taut, and each ball that is poured or removed.
#pragma once

#include "formats/reports/thing_cells.hpp"

namespace carom::formats {

template <int D> void write_events_header(std::ostream& out) {
    out << (D == 2 ? "time,kind,a,b,x,y,impulse\n" : "time,kind,a,b,x,y,z,impulse\n");
}

inline constexpr EventType events_in_csv =
    EventType::hit | EventType::taut | EventType::pour | EventType::pocket;

/// Those of the world's last advance.
template <int D> void write_events(std::ostream& out, const World<D>& world) {
    CsvRow row;
    for (const Event<D>& event : world.events()) {
        if (event.type == EventType::pocket && world.contains(event.ball)) continue;
        row.number(event.time);
        if (event.type == EventType::taut) {
            row.word("taut").index(event.ball.index).index(event.joint.index);
        } else if (event.type == EventType::pour) {
            row.word("pour").index(event.ball.index).word("");
        } else if (event.type == EventType::pocket) {
            row.word("pocket").index(event.ball.index).index(event.other.obstacle.index);
        } else {
            add_pair(row, event.ball, event.other);
        }
        row.vector(event.point, D).number(event.impulse).end(out);
    }
}

} // namespace carom::formats
