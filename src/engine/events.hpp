// All that can be due in a world. `Engine::take_next` takes the earliest, and has a `handle` for
// each.
#pragma once

#include "schedule/scheduler.hpp"

#include <variant>

namespace carom::detail {

namespace due {

/// The next change of the timeline.
struct GravityChange {};
/// An obstacle that is passing through a crushed ball may have come clear of it.
struct PassageReview {};
/// A group of islands is to be solved.
struct Tick {};
/// A moving obstacle stops, or its pieces need new boxes in the index.
struct ObstacleUpdate {};
/// An obstacle on a hinge or a slider takes a step, or comes to a limit.
struct MountStep {};
/// A slack rope reaches its length.
struct Taut {};
/// A source has its turn.
struct Pour {};
/// The thermostat draws the velocity of a ball.
struct Draw {};
/// Joints act on the motions that edits have given their balls.
struct Jolt {};
/// The next round of impacts that share an instant.
struct ImpactRound {};
struct Collision {
    Hit hit;
};
/// A ball's own motion changes: it ends a leg of a curve, stops, starts to roll, has grown by a
/// step, coasts off a triangle, or comes to a sliding face.
struct LegEnd {
    Index ball = 0;
};
/// A ball enters or leaves a zone or a piece of a sensor, or drops into a pocket.
struct ZoneCrossing {
    Index ball = 0;
    Index zone = 0;
};

} // namespace due

/// The earliest event so far, if there is one by `time` on the local clock.
struct Due {
    double time = never;
    std::optional<
        std::variant<due::Collision, due::LegEnd, due::ZoneCrossing, due::ObstacleUpdate, due::Tick,
                     due::PassageReview, due::MountStep, due::Taut, due::Pour, due::Draw>>
        event{};

    /// Of two at one instant, the one that is offered last comes first.
    void offer(double when, auto other) {
        if (when <= time) *this = {when, other};
    }

    static Due of(const Hit& hit) {
        if (hit.partner == leg_end) return {hit.time, due::LegEnd{hit.ball}};
        if (is_zone(hit.partner)) return {hit.time, due::ZoneCrossing{hit.ball, hit.partner}};
        return {hit.time, due::Collision{hit}};
    }
};

} // namespace carom::detail
