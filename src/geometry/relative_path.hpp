#pragma once

#include "geometry/rigid_motion.hpp"

namespace carom::detail {

/// A ball's motion as an obstacle sees it, which stands still where its pieces were placed. Times
/// count from the course's start.
template <int D> struct RelativePath {
    Vec<D> position{}; ///< These three leave out the obstacle's turning and shaking.
    Vec<D> velocity{};
    Vec<D> acceleration{};
    double radius = 0;
    double growth = 0;
    double fastest = 0; ///< The squared speed that sets the round-off of `velocity`.

    Vec3 spin{};
    Vec<D> pivot{};
    double turned_for = 0; ///< At the start.
    double span = never;   ///< Finite if the obstacle turns or shakes.
    Shaking<D> shaking{};

    struct Point {
        Vec<D> position;
        Vec<D> velocity;
    };

    [[nodiscard]] bool turns() const { return spin != Vec3{}; }
    [[nodiscard]] bool is_parabola() const { return !turns() && !shaking.exists(); }
    /// Whether closed formulas give its meetings.
    [[nodiscard]] bool is_plain() const { return growth == 0 && is_parabola(); }
    [[nodiscard]] double radius_at(double t) const { return radius + growth * t; }

    [[nodiscard]] Point at(double t) const {
        const Point unturned = unturned_at(t);
        if (!turns()) return unturned;
        const Vec<D> arm = unturned.position - pivot;
        const Turn<D> back(spin, -(turned_for + t));
        return {pivot + back(arm), back(unturned.velocity - turning(spin, arm))};
    }

    /// Bounds the acceleration from `t` on, with the Coriolis and centrifugal terms.
    [[nodiscard]] double most_acceleration(double t) const {
        const double own =
            length(acceleration) + (shaking.exists() ? shaking.most_acceleration() : 0);
        if (!turns()) return own;
        const Point unturned = unturned_at(t);
        const double left = std::max(span - t, 0.0);
        const double speed = length(unturned.velocity) + own * left;
        const double arm = length(unturned.position - pivot) + speed * left;
        const double rate = length(spin);
        return own + rate * (2 * speed + rate * arm);
    }

    /// The same for its part along `way`, which may be below zero.
    [[nodiscard]] double most_acceleration_along(Vec<D> way, double t) const {
        if (is_parabola()) return dot(acceleration, way);
        if (!turns())
            return dot(acceleration, way) +
                   std::abs(dot(shaking.amplitude, way)) * squared(shaking.frequency);
        const double own = length(acceleration);
        const double swing = own * std::min(length(spin) * std::max(span - t, 0.0), 2.0);
        return dot(Turn<D>(spin, -(turned_for + t))(acceleration), way) +
               (most_acceleration(t) - own + swing) * length(way);
    }

private:
    [[nodiscard]] Point unturned_at(double t) const {
        const Point own{position + (velocity + acceleration * (0.5 * t)) * t,
                        velocity + acceleration * t};
        if (!shaking.exists()) return own;
        const auto shaken = shaking.at(t);
        return {own.position - shaken.displacement, own.velocity - shaken.velocity};
    }
};

} // namespace carom::detail
