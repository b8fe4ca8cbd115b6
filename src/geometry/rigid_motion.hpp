#pragma once

#include "core/series.hpp"
#include "geometry/orientation.hpp"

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

    [[nodiscard]] bool moves() const { return velocity != Vec<D>{} || spin != Vec3{}; }
    [[nodiscard]] Vec3 shape_spin() const { return turns ? spin : Vec3{}; }
    [[nodiscard]] Vec<D> pivot_at(double when) const { return pivot + velocity * (when - time); }

    /// Where a point that was placed at `point` is then.
    [[nodiscard]] Vec<D> carried(Vec<D> point, double when) const {
        if (!turns) return point + velocity * (when - time);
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
        return velocity + turning(spin, point - pivot_at(when));
    }
};

} // namespace carom::detail
