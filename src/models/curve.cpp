#include "models/curve.hpp"

namespace carom::detail {
namespace {

template <int D> class CurvePlanner {
public:
    CurvePlanner(const Forces<D>& forces, const CurveStart<D>& ball, double path_tolerance,
                 Curve<D>& curve)
        : forces_(forces), ball_(ball), curve_(curve), tolerance_(path_tolerance),
          last_way_(tolerance::last_way * path_tolerance * forces.radius),
          speed_(length(ball.velocity)),
          pull_(forces.pull(ball.position, ball.velocity, ball.time)),
          rates_(forces.is_homogeneous() ? ForceRates{.damping = forces.drag_rate(ball.velocity)}
                                         : forces.rates(ball.position, ball.velocity, ball.time)) {}

    Vec<D> plan() {
        const Vec<D> acceleration = first_leg();
        if (forces_.max_speed == never) return acceleration;
        // One that barely slows would be back at its top speed at once.
        const bool gains =
            dot(acceleration, ball_.velocity) > -tolerance_ * speed_ * length(acceleration);
        if (gains && speed_ >= forces_.max_speed * (1 - tolerance::speed_slack))
            return leg_at_top_speed();
        end_at_top_speed(acceleration);
        return acceleration;
    }

private:
    Vec<D> leg(Vec<D> acceleration, double duration, bool stops = false) {
        curve_ = {.start = ball_.time, .end = ball_.time + duration, .stops = stops};
        if (!stops && curve_.end == ball_.time) curve_.end = std::nextafter(ball_.time, never);
        return acceleration;
    }
    Vec<D> stop_in(double duration) { return leg(ball_.velocity / -duration, duration, true); }

    Vec<D> first_leg() {
        const bool is_slow =
            speed_ == 0 || (forces_.damps() && speed_ <= last_way_ * rates_.damping);
        if (is_slow && forces_.hold_still(ball_.position, ball_.time, last_way_)) {
            if (speed_ == 0) return leg({}, never);
            if (forces_.deceleration == 0) return stop_in(2 / rates_.damping);
        }
        if (forces_.deceleration == 0) return forces_.is_uniform() ? leg(pull_, never) : bend();

        const double friction = forces_.deceleration;
        const double pull = length(pull_);
        const Vec<D> downhill = pull > friction ? pull_ * (1 - friction / pull) : Vec<D>{};
        if (speed_ == 0 && forces_.is_uniform()) return leg(downhill, never);
        const double along = speed_ > 0 ? dot(pull_, ball_.velocity) / speed_ : pull;
        const auto straight = [&] {
            return leg(ball_.velocity * ((along - friction) / speed_),
                       along < friction ? speed_ / (friction - along) : never, along < friction);
        };
        if (forces_.is_uniform() && length(pull_ - ball_.velocity * (along / speed_)) <=
                                        tolerance::straight_force * friction)
            return straight();
        // Near a stop, friction turns faster than any leg could follow.
        const double creeping = std::sqrt(last_way_ * (friction + pull));
        if (speed_ > creeping) return bend();
        if (speed_ > 0 && (pull < friction || along < 0)) return straight();
        const double gain = length(downhill);
        return leg(downhill, std::min(gain > 0 ? 2 * creeping / gain : never, longest_step()));
    }

    [[nodiscard]] Vec<D> acceleration(Vec<D> position, Vec<D> velocity, double time) const {
        const Vec<D> pull = forces_.pull(position, velocity, time);
        return forces_.deceleration == 0 && !at_top_speed_ ? pull : hindered(pull, velocity);
    }
    [[nodiscard]] Vec<D> hindered(Vec<D> pull, Vec<D> velocity) const {
        const double speed = length(velocity);
        if (speed == 0) return pull;
        const double gain = at_top_speed_ ? dot(pull, velocity) / speed : 0;
        return pull - velocity * (std::max(forces_.deceleration, gain) / speed);
    }

    [[nodiscard]] double longest_step() const {
        // A ball that starts from rest is soon fast enough for quadratic drag.
        const double rate =
            rates_.fastest() +
            (forces_.quadratic_drag > 0 ? std::sqrt(forces_.quadratic_drag * length(pull_)) : 0);
        double step =
            rate > 0 ? tolerance::longest_step * std::sqrt(std::sqrt(tolerance_)) / rate : never;
        if (forces_.steering != nullptr && forces_.steering->moves(ball_.time))
            step = std::min(step, forces_.steering->stop() - ball_.time);
        return std::min(step, tolerance::largest_number);
    }

    /// How long a leg may be.
    [[nodiscard]] double leg_for(Vec<D> start, double longest, double allowance) const {
        const double probe = longest / 2;
        const double jerk =
            length(acceleration(ball_.position + ball_.velocity * probe,
                                ball_.velocity + start * probe, ball_.time + probe) -
                   start) /
            probe;
        // The way travelled is the speed times the leg, and what the ball gains meanwhile.
        const double gain = allowance * length(start) / 4;
        const double twice = gain + std::sqrt(squared(gain) + 4 * jerk * allowance * speed_);
        return twice >= 2 * jerk * longest ? longest
                                           : std::max(twice / (2 * jerk), longest * tolerance_);
    }

    Vec<D> bend() {
        const Vec<D> first =
            forces_.deceleration == 0 && !at_top_speed_ ? pull_ : hindered(pull_, ball_.velocity);
        double longest = longest_step();
        double damping = rates_.damping;
        if (forces_.deceleration > 0 || at_top_speed_) {
            const double turning = (forces_.deceleration + length(pull_)) / speed_;
            longest = std::min(longest, tolerance::braking_step / turning);
            damping += at_top_speed_ ? turning : 0;
        }
        // It has reached its terminal velocity.
        if (forces_.is_homogeneous() &&
            squared(first) <= squared(squared(tolerance_) * damping * speed_))
            return leg({}, never);

        // The knot between two legs could be faster than either end.
        bool paired = forces_.max_speed == never;
        double step = paired ? 2 * leg_for(first, longest / 2, tolerance::paired_leg * tolerance_)
                             : leg_for(first, longest, tolerance::single_leg * tolerance_);
        if (const double left = ball_.until - ball_.time; left > 0 && left < step / 2) {
            paired = false;
            step = left;
        }
        // The clock can't tell so short a step, as under a drag of 1e30.
        if (!(ball_.time + step / 2 > ball_.time)) return leg({}, never);

        const auto [x, v, t, until] = ball_;
        const double half = step / 2;
        const Vec<D> second = acceleration(x + v * half, v + first * half, t + half);
        const Vec<D> third =
            acceleration(x + (v + first * half) * half, v + second * half, t + half);
        // Just before a steering's target stops.
        const Vec<D> fourth = acceleration(x + (v + second * half) * step, v + third * step,
                                           t + step * (1 - tolerance::speed_slack));
        const Vec<D> mean = (first + (second + third) * 2 + fourth) * (1.0 / 6);
        if (!paired) {
            leg(mean, step);
            if (t + step >= until * (1 - tolerance::long_round_off)) curve_.end = never;
            return mean;
        }
        const Vec<D> knee = (first - fourth) * (1.0 / 3);
        curve_ = {mean - knee, first - mean, fourth - mean, t, t + step, true};
        return mean + knee;
    }

    /// The forces only turn the ball, so it ends the leg as fast as it began.
    Vec<D> leg_at_top_speed() {
        at_top_speed_ = true;
        const Vec<D> acceleration = bend();
        const double duration = std::min(curve_.end, ball_.until) - ball_.time;
        if (acceleration == Vec<D>{} || !(duration > 0)) return {};
        const Vec<D> last = ball_.velocity + acceleration * duration;
        const double speed = length(last);
        return speed <= speed_ ? acceleration
                               : (last * (speed_ / speed) - ball_.velocity) / duration;
    }

    void end_at_top_speed(Vec<D> acceleration) {
        if (acceleration == Vec<D>{} || curve_.stops) return;
        const double spare = squared(std::max(forces_.max_speed, speed_)) - squared(speed_);
        const double along = dot(ball_.velocity, acceleration);
        const double root = std::sqrt(squared(along) + squared(acceleration) * spare);
        const double wait =
            along > 0 ? spare / (root + along) : (root - along) / squared(acceleration);
        if (ball_.time + wait < curve_.end) leg(acceleration, wait);
    }

    const Forces<D>& forces_;
    const CurveStart<D>& ball_;
    Curve<D>& curve_;
    double tolerance_;
    double last_way_;
    double speed_;
    Vec<D> pull_;
    ForceRates rates_;
    bool at_top_speed_ = false;
};

} // namespace

template <int D>
Vec<D> plan_curve(const Forces<D>& forces, const CurveStart<D>& ball, double path_tolerance,
                  Curve<D>& curve) {
    return CurvePlanner<D>(forces, ball, path_tolerance, curve).plan();
}

template Vec2 plan_curve(const Forces<2>&, const CurveStart<2>&, double, Curve<2>&);
template Vec3 plan_curve(const Forces<3>&, const CurveStart<3>&, double, Curve<3>&);

} // namespace carom::detail
