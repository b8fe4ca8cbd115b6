#pragma once

#include "core/index.hpp"
#include "core/tolerances.hpp"
#include "core/vector_math.hpp"
#include "geometry/space.hpp"
#include "pieces/material.hpp"

namespace carom::detail {

/// A radius that changes, in legs short enough for the grid to file the ball by its largest.
struct Growth {
    double rate = 0;
    double radius = 0; ///< At `time`.
    double time = 0;
    double final_radius = 0;

    template <int D> static Growth of(const BallDef<D>& ball, const Space<D>& space, double now) {
        if (ball.growth == 0 || ball.pocketed) return {};
        double last = ball.final_radius.value_or(tolerance::largest_number);
        for (int axis = 0; axis < D; ++axis) {
            if (space.wraps(axis)) last = std::min(last, space.period[axis] / 2);
        }
        const bool on_its_way = ball.growth > 0 ? ball.radius < last : ball.radius > last;
        return on_its_way ? Growth{ball.growth, ball.radius, now, last} : Growth{};
    }
    bool operator==(const Growth&) const = default;

    [[nodiscard]] double radius_at(double when) const { return radius + rate * (when - time); }
    [[nodiscard]] double radius_at_end() const {
        return rate > 0 ? std::min(radius * tolerance::growth_leg, final_radius)
                        : std::max(radius / tolerance::growth_leg, final_radius);
    }
    [[nodiscard]] double largest_radius() const { return rate > 0 ? radius_at_end() : radius; }
    [[nodiscard]] double end() const {
        return rate == 0 ? never : time + (radius_at_end() - radius) / rate;
    }
};

/// The fields that few balls set. They take no memory until one does.
/// A new field of a ball goes here, or in `Drive` if the scheduler need not know it.
struct Trait {
    CollisionFilter filter{};
    bool pocketed = false;
    double gravity_scale = 1;
    Growth growth{};
    // These follow from the rest of the world.
    bool forced = false; ///< It has a `Drive`, or is in a zone.
    bool jointed = false;
    Index afloat_on = no_index; ///< The piece of a zone.

    template <int D> static Trait of(const BallDef<D>& ball, Growth growth) {
        return {CollisionFilter::of(ball), ball.pocketed, ball.gravity_scale, growth};
    }
    bool operator==(const Trait&) const = default;

    template <int D> void describe(BallDef<D>& ball) const {
        ball.group = filter.group;
        ball.mask = filter.mask;
        ball.material = filter.material;
        ball.pocketed = pocketed;
        ball.gravity_scale = gravity_scale;
        ball.growth = growth.rate;
        if (growth.rate != 0 && growth.final_radius < tolerance::largest_number)
            ball.final_radius = growth.final_radius;
    }

    void persist(auto& io) {
        io(filter.group, filter.mask, filter.material, pocketed, gravity_scale, growth.rate,
           growth.radius, growth.time, growth.final_radius, afloat_on);
    }
};

} // namespace carom::detail
