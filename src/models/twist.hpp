// Spin under a lasting torque and angular drag. It has a closed form, and changes no path.
#pragma once

#include "core/series.hpp"
#include "geometry/orientation.hpp"

#include <utility>

namespace carom::detail {

struct Twist {
    Vec3 acceleration{};
    double drag = 0;

    [[nodiscard]] bool acts() const { return acceleration != Vec3{} || drag > 0; }

    /// What it adds to `spin` in this time.
    [[nodiscard]] Vec3 change(Vec3 spin, double time) const {
        return (acceleration - spin * drag) * (time * mean_left<1>(drag * time));
    }

    [[nodiscard]] Quaternion turned(Quaternion orientation, Vec3 spin, double time) const {
        if (drag == 0) return spun(orientation, spin, spin + acceleration * time, time);
        // While its axis swerves, the spin is taken to change evenly in each of these steps.
        constexpr double step_share = 0.02;
        constexpr int steps_to_vanish = 1500;
        const bool swerves = cross(spin, acceleration) != Vec3{};
        for (int step = 0; swerves && step < steps_to_vanish && time > 0; ++step) {
            const double duration = std::min(time, step_share / drag);
            const Vec3 next = spin + change(spin, duration);
            orientation = spun(orientation, std::exchange(spin, next), next, duration);
            time -= duration;
        }
        const Vec3 turn = spin * time + (acceleration - spin * drag) *
                                            (squared(time) / 2 * mean_left<2>(drag * time));
        return normalised(turn_by(turn) * orientation);
    }

    /// The mean of e^-s for s from 0 to x, and with `Order` 2 the same for its integral. Both are 1
    /// at 0, where the plain formulas cancel. x is at least -1.
    template <int Order> static double mean_left(double x) {
        if (x > 1) return Order == 1 ? (1 - decay(x)) / x : 2 * (x - 1 + decay(x)) / squared(x);
        double sum = 1;
        for (int power = 17; x != 0 && power > 0; --power) sum = 1 - x * sum / (power + Order);
        return sum;
    }
};

} // namespace carom::detail
