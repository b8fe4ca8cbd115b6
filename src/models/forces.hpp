// All that acts on a ball that nothing touches.
#pragma once

#include "core/tolerances.hpp"
#include "geometry/space.hpp"

#include <carom/events.hpp>

#include <span>

namespace carom::detail {

/// A `Steering`, on the local clock.
template <int D> struct SteeringPull {
    Steering<D> given{};
    double since = 0;

    [[nodiscard]] double stop() const { return since + given.duration.value_or(never); }
    [[nodiscard]] bool moves(double time) const {
        return given.velocity != Vec<D>{} && time < stop();
    }
    [[nodiscard]] Vec<D> target(double time) const {
        return given.target + given.velocity * (std::min(time, stop()) - since);
    }
    [[nodiscard]] Steering<D> at(double time) const {
        Steering<D> now{target(time), given.max_force, {}, {}, given.lag};
        if (!moves(time)) return now;
        now.velocity = given.velocity;
        if (given.duration) now.duration = stop() - time;
        return now;
    }
    bool operator==(const SteeringPull&) const = default;
    void persist(auto& io) { io(given, since); }
};

/// How fast an acceleration can change.
struct ForceRates {
    double stiffness = 0; ///< With the position.
    double damping = 0;   ///< With the velocity.
    double passing = 0;   ///< The rate at which the ball goes past an attractor.

    [[nodiscard]] double fastest() const { return std::sqrt(stiffness) + damping + passing; }
};

template <int D> struct Kick {
    Vec<D> velocity{}; ///< What `Forces::pull` adds.
    double sluggishness = 1;
};

/// How many times heavier a ball is to all that acts on it during a tick, if drag takes its speed
/// at `rate`: x / (1 - e^-x), to third order and for any x.
inline double sluggishness(double rate, double duration) {
    const double x = rate * duration;
    return x + 1 / (1 + x * (1.0 / 2 + x * (1.0 / 6)));
}

template <int D> struct Forces {
    Vec<D> constant{}; ///< Gravity and the ball's own force, for a unit of mass.
    double drag = 0;
    double quadratic_drag = 0;
    Vec<D> wind{};
    double deceleration = 0;
    double max_speed = never;
    double radius = 0;
    std::span<const Attractor<D>> attractors{};
    const Space<D>* space = nullptr;
    const SteeringPull<D>* steering = nullptr;
    double strongest_steering = 0; ///< As an acceleration.
    Vec<D> level{};                ///< For a ball afloat: the normal along which nothing acts.

    /// Whether only deceleration makes the acceleration depend on the ball's motion.
    [[nodiscard]] bool is_uniform() const { return drag + quadratic_drag == 0 && is_homogeneous(); }
    [[nodiscard]] bool is_homogeneous() const { return attractors.empty() && steering == nullptr; }
    /// Whether they can bring a ball to rest.
    [[nodiscard]] bool damps() const {
        return drag + quadratic_drag + deceleration > 0 || steering != nullptr;
    }

    /// The acceleration, but for `deceleration`.
    [[nodiscard]] Vec<D> pull(Vec<D> position, Vec<D> velocity, double time) const {
        const Vec<D> through_air = velocity - wind;
        const double rate =
            quadratic_drag == 0 ? drag : drag + quadratic_drag * length(through_air);
        const Vec<D> sum = constant - through_air * rate;
        return is_homogeneous() && level == Vec<D>{} ? sum
                                                     : with_rest(sum, position, velocity, time);
    }
    /// Bounds how fast drag changes with the velocity.
    [[nodiscard]] double drag_rate(Vec<D> velocity) const {
        return quadratic_drag == 0 ? drag : drag + 2 * quadratic_drag * length(velocity - wind);
    }
    [[nodiscard]] ForceRates rates(Vec<D> position, Vec<D> velocity, double time) const;

    /// Whether a ball that stands here stays. `way` is how far from its balance it may be.
    [[nodiscard]] bool hold_still(Vec<D> position, double time, double way) const;

    /// In a tick, for a ball that is expected to have gained `gain` by the middle of it.
    [[nodiscard]] Kick<D> kick(Vec<D> position, Vec<D> velocity, Vec<D> gain, double time,
                               double duration) const;
    /// What `deceleration` then adds to a ball that would otherwise end with `velocity`. `midway`
    /// is that at the middle of the tick, or zero if it is not known.
    [[nodiscard]] Vec<D> braking(Vec<D> velocity, Vec<D> midway, double duration) const;

    /// Of the attractors, for a unit of mass.
    [[nodiscard]] double potential(Vec<D> position) const;

private:
    [[nodiscard]] Vec<D> way_to(Vec<D> point, Vec<D> position) const {
        return (point - position) - space->nearest_shift(point - position);
    }
    /// By how much the ball's velocity falls short of what its steering wants.
    [[nodiscard]] Vec<D> lacking(Vec<D> position, Vec<D> velocity, double time) const;
    [[nodiscard]] Vec<D> with_rest(Vec<D> sum, Vec<D> position, Vec<D> velocity, double time) const;
};

extern template struct Forces<2>;
extern template struct Forces<3>;

} // namespace carom::detail
