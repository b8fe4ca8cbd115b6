#pragma once

#include "contact/matter.hpp"

namespace carom::detail {

/// Fills in what `rest` lacks, so that a scene behaves alike in metres and in pixels.
template <int D>
RestDef with_defaults(RestDef rest, const Matter<D>& matter, double strongest_gravity) {
    const Motions<D>& motions = matter.motions;
    if (matter.cloth) strongest_gravity = matter.cloth->gravity;
    double radius = never;
    double squares = 0;
    double count = 0;
    for (Index ball = 0; ball < motions.size(); ++ball) {
        if (!motions.exists(ball)) continue;
        // A seed counts with the size that it will have.
        const Growth& growth = motions.trait(ball).growth;
        const bool seed = growth.rate > 0 && growth.final_radius < tolerance::largest_number &&
                          !motions.space.has_period;
        radius = std::min(radius, seed ? growth.final_radius : motions.paths[ball].radius);
        squares += squared(motions.velocity(ball, matter.clock.now));
        ++count;
    }
    const bool falls = strongest_gravity > 0;
    double speed = std::sqrt(falls ? strongest_gravity * radius : squares / count);
    // Where nothing moves yet, the table is all there is to go by.
    if (speed == 0) speed = std::sqrt(matter.deceleration * radius);
    if (speed == 0) speed = tolerance::speed_of_still_world * radius;
    const auto in_range = [](double value) {
        return std::clamp(value, 1 / tolerance::largest_rest, tolerance::largest_rest);
    };
    if (!rest.tick) {
        rest.tick =
            in_range(radius / speed *
                     (falls ? tolerance::tick_under_gravity : tolerance::tick_without_gravity));
    }
    if (!rest.speed && matter.cloth) rest.speed = in_range(speed * tolerance::threshold_on_cloth);
    if (!rest.speed) {
        rest.speed = in_range(speed * (falls ? tolerance::threshold_under_gravity
                                             : tolerance::threshold_without_gravity));
    }
    return rest;
}

} // namespace carom::detail
