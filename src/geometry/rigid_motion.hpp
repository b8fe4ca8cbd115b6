#pragma once

#include "geometry/orientation.hpp"
#include "geometry/shaking.hpp"

namespace carom::detail {

/// A turn through the angle that `spin` covers in some time.
template <int D> class Turn {
public:
    Turn(Vec3 spin, double duration) : axis_(spin * duration) {
        const double square = squared(axis_);
        if (square == 0) return;
        if (square < squared(small_angle)) {
            const auto [ratio, cosine] = near_zero(square);
            across_ = ratio;
            inwards_ = squared(ratio) / (1 + cosine);
            return;
        }
        const double angle = std::sqrt(square);
        const auto [sine, cosine] = sine_and_cosine(angle);
        across_ = sine / angle;
        inwards_ = (1 - cosine) / square;
    }

    [[nodiscard]] Vec<D> operator()(Vec<D> vector) const {
        const Vec<D> across = turning(axis_, vector);
        return vector + across * across_ + turning(axis_, across) * inwards_;
    }

private:
    Vec3 axis_; ///< As long as the angle.
    double across_ = 0;
    double inwards_ = 0;
};

/// How an obstacle moves from `time`, at which its pieces were placed, to `until`, at which they
/// are placed again. Such intervals are short enough to bound where the pieces go.
template <int D> struct RigidMotion {
    Vec<D> velocity{};
    Vec3 spin{};
    Vec<D> pivot{};
    double time = 0;
    double until = never;
    /// False also for a spin that leaves the shape in place, as a drum's does.
    bool turns = false;
    /// It displaces the pieces from where they were placed, even at `time`.
    Shaking<D> shaking{};

    [[nodiscard]] bool moves() const { return travels() || spin != Vec3{}; }
    [[nodiscard]] bool travels() const { return velocity != Vec<D>{} || shaking.exists(); }
    [[nodiscard]] Vec3 shape_spin() const { return turns ? spin : Vec3{}; }
    /// How far the pivot has gone by then.
    [[nodiscard]] Vec<D> travel_at(double when) const {
        const Vec<D> steady = velocity * (when - time);
        return shaking.exists() ? steady + shaking.at(when - time).displacement : steady;
    }
    [[nodiscard]] Vec<D> pivot_at(double when) const { return pivot + travel_at(when); }
    [[nodiscard]] Vec<D> pivot_velocity(double when) const {
        return shaking.exists() ? velocity + shaking.at(when - time).velocity : velocity;
    }

    /// Where a point that was placed at `point` is then.
    [[nodiscard]] Vec<D> carried(Vec<D> point, double when) const {
        if (!turns) return point + travel_at(when);
        return pivot_at(when) + turned(point - pivot, when);
    }
    [[nodiscard]] Vec<D> turned(Vec<D> direction, double when) const {
        return Turn<D>(shape_spin(), when - time)(direction);
    }
    /// Also by a spin that leaves the shape in place.
    [[nodiscard]] Quaternion turned(Quaternion orientation, double when) const {
        return spin == Vec3{} ? orientation
                              : normalised(turn_by(spin * (when - time)) * orientation);
    }
    [[nodiscard]] Vec<D> velocity_at(Vec<D> point, double when) const {
        return pivot_velocity(when) + turning(spin, point - pivot_at(when));
    }
};

} // namespace carom::detail
