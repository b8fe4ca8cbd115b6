#pragma once

#include "core/tolerances.hpp"
#include "core/vector_math.hpp"
#include "shapes/material.hpp"

namespace carom::detail {

/// A radius that changes, in legs short enough for the grid to file the ball by its largest.
struct Growth {
    double rate = 0;
    double radius = 0; ///< At `time`.
    double time = 0;
    double final_radius = 0;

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

/// What few balls have.
struct Trait {
    CollisionFilter filter{};
    bool pocketed = false;
    double gravity_scale = 1;
    Growth growth{};

    /// Whether it changes a path or a meeting.
    [[nodiscard]] bool is_unusual() const {
        return filter.group != 1 || filter.mask != all_groups || pocketed || gravity_scale != 1 ||
               growth.rate != 0;
    }
};

} // namespace carom::detail
