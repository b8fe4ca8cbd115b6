#pragma once

#include "motion/motions.hpp"
#include "motion/tolerances.hpp"

namespace carom::detail {

/// Fills in what `rest` lacks, so that a scene behaves alike in metres and in pixels.
template <int D>
RestDef with_defaults(RestDef rest, const Motions<D>& motions, double now,
                      double strongest_gravity) {
    double radius = never;
    double squares = 0;
    double count = 0;
    for (Index ball = 0; ball < motions.size(); ++ball) {
        if (!motions.exists(ball)) continue;
        radius = std::min(radius, motions.paths[ball].radius);
        squares += squared(motions.velocity(ball, now));
        ++count;
    }
    const bool falls = strongest_gravity > 0;
    double speed = std::sqrt(falls ? strongest_gravity * radius : squares / count);
    // Where nothing moves yet, the table is all there is to go by, or else one radius a second.
    if (speed == 0)
        speed = motions.deceleration > 0 ? std::sqrt(motions.deceleration * radius) : radius;
    const auto in_range = [](double value) {
        return std::clamp(value, 1 / tolerance::largest_mass, tolerance::largest_mass);
    };
    if (!rest.tick) {
        rest.tick =
            in_range(radius / speed *
                     (falls ? tolerance::tick_under_gravity : tolerance::tick_without_gravity));
    }
    if (!rest.speed) {
        rest.speed = in_range(speed * (falls ? tolerance::threshold_under_gravity
                                             : tolerance::threshold_without_gravity));
    }
    return rest;
}

} // namespace carom::detail
