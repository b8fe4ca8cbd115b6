// A row for each collision, and for each rope that snaps taut.
#pragma once

#include "fields/lists.hpp"
#include "text/row.hpp"

#include <carom/world.hpp>

#include <span>

namespace carom::formats {

template <int D> void write_events_header(std::ostream& out) {
    out << (D == 2 ? "time,kind,a,b,x,y,impulse\n" : "time,kind,a,b,x,y,z,impulse\n");
}

inline constexpr EventType events_in_csv = EventType::hit | EventType::taut;

template <int D> void write_events(std::ostream& out, std::span<const Event<D>> events) {
    CsvRow row;
    for (const Event<D>& event : events) {
        const auto& other = event.other;
        const auto start = [&](std::string_view kind) -> CsvRow& {
            return row.number(event.time).word(kind).index(event.ball.index);
        };
        if (event.type == EventType::taut) {
            start("taut").index(event.joint.index);
        } else if (other.kind == Kind::ball) {
            start("ball").index(other.ball.index);
        } else if (other.kind == Kind::wall) {
            start("wall").word(detail::name_of(other.wall));
        } else if (other.kind == Kind::obstacle) {
            start("obstacle").index(other.obstacle.index);
        } else {
            continue;
        }
        row.vector(event.point, D).number(event.impulse).end(out);
    }
}

} // namespace carom::formats
