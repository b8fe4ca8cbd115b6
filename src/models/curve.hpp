// Cuts the path of a ball under `Forces` into parabolas. One step of Runge and Kutta's gives a pair
// of legs, whose two accelerations reach both its position and its velocity. So the path is smooth,
// and the error within a step is not passed on to the next.
#pragma once

#include "models/forces.hpp"

namespace carom::detail {

/// The legs that a ball is on.
template <int D> struct Curve {
    Vec<D> second{}; ///< The acceleration of the second leg of a pair.
    /// Of a pair: by how much the true acceleration is above its mean, at the start and at the end.
    Vec<D> early{};
    Vec<D> late{};
    double start = 0;
    double end = never;
    bool has_second = false; ///< Whether that is still to begin.
    bool stops = false;      ///< Whether the ball stands still at the end.

    [[nodiscard]] bool is_pair() const { return early != late; }
    [[nodiscard]] double leg_end() const { return has_second ? start + (end - start) / 2 : end; }

    /// What the legs lack of the true velocity. Whatever cuts them short adds it, or a ball that
    /// is often hit would feel too little of its forces.
    [[nodiscard]] Vec<D> lacking(double time) const {
        if (!is_pair()) return {};
        const double gone = time - start;
        const double left = end - time;
        // Hermite's cubic, less the two legs.
        return (early * left - late * gone) * (gone * left / squared(end - start)) -
               (early - late) * (std::min(gone, left) / 3);
    }

    void persist(auto& io) { io(second, early, late, start, end, has_second, stops); }
};

template <int D> struct CurveStart {
    Vec<D> position;
    Vec<D> velocity;
    double time = 0;
    double until = never; ///< The ball is sure to get new legs by then.
};

/// Sets `curve`, and returns the acceleration of its first leg.
template <int D>
Vec<D> plan_curve(const Forces<D>& forces, const CurveStart<D>& ball, double path_tolerance,
                  Curve<D>& curve);

} // namespace carom::detail
