// A ball on a billiard cloth slides, then rolls, then spins on the spot. Each phase is a parabola.
#pragma once

#include "core/tolerances.hpp"
#include "core/vector_math.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// Only x and y of the velocity count.
template <int D> struct BallMotion {
    Vec<D> velocity;
    Vec3 spin;
    double radius = 1;
    double inertia = 1;
};

/// The phase that a ball is in, from its state on.
template <int D> class ClothPhase {
public:
    ClothPhase(const ClothDef& cloth, const BallMotion<D>& ball)
        : ball_(ball), spin_decay_(cloth.spinning * cloth.gravity / (ball.inertia * ball.radius)) {
        Vec<D> slip = ball.velocity;
        slip.x -= ball.radius * ball.spin.y;
        slip.y += ball.radius * ball.spin.x;
        const double speed = length(ball.velocity);
        const double slip_speed = length(slip);
        slides_ = slip_speed > tolerance::rolling_slip * speed;
        if (slides_) {
            const double friction = cloth.sliding * cloth.gravity;
            acceleration_ = slip * (-friction / slip_speed);
            duration_ = time_to_lose(slip_speed, friction * (1 + 1 / ball.inertia));
        } else if (speed > 0) {
            acceleration_ = ball.velocity * (-cloth.rolling * cloth.gravity / speed);
            duration_ = time_to_lose(speed, cloth.rolling * cloth.gravity);
        } else if (ball.spin.z != 0) {
            duration_ = spin_duration();
        }
    }

    [[nodiscard]] Vec<D> acceleration() const { return acceleration_; }
    /// `never` for a ball at rest.
    [[nodiscard]] double duration() const { return duration_; }

    /// When its spin about the vertical ends, if the phase lasts that long.
    [[nodiscard]] double spin_duration() const {
        return time_to_lose(std::abs(ball_.spin.z), spin_decay_);
    }

    /// Within the phase.
    [[nodiscard]] BallMotion<D> after(double time) const {
        BallMotion<D> ball = ball_;
        ball.velocity += acceleration_ * time;
        const double left = std::max(std::abs(ball.spin.z) - spin_decay_ * time, 0.0);
        ball.spin.z = ball.spin.z < 0 ? 0 - left : left;
        if (!slides_) return rolling(ball);
        ball.spin.x += acceleration_.y * time / (ball.inertia * ball.radius);
        ball.spin.y -= acceleration_.x * time / (ball.inertia * ball.radius);
        return ball;
    }

    /// With what the phase has used up at exactly zero.
    [[nodiscard]] BallMotion<D> end() const {
        BallMotion<D> ball = after(duration_);
        if (!slides_) ball.velocity = {};
        if (!slides_ && ball_.velocity == Vec<D>{}) ball.spin.z = 0;
        return rolling(ball);
    }

private:
    static double time_to_lose(double speed, double rate) {
        return rate > 0 ? speed / rate : never;
    }

    static BallMotion<D> rolling(BallMotion<D> ball) {
        ball.spin.x = (0 - ball.velocity.y) / ball.radius;
        ball.spin.y = ball.velocity.x / ball.radius;
        return ball;
    }

    BallMotion<D> ball_;
    double spin_decay_;
    Vec<D> acceleration_;
    double duration_ = never;
    bool slides_ = false;
};

/// Through as many phases as end by then.
template <int D> BallMotion<D> coasted(const ClothDef& cloth, BallMotion<D> ball, double time) {
    constexpr int phases = 3;
    for (int ended = 0; ended < phases; ++ended) {
        const ClothPhase<D> phase(cloth, ball);
        if (time < phase.duration()) return phase.after(time);
        ball = phase.end();
        time -= phase.duration();
    }
    return ball;
}

} // namespace carom::detail
