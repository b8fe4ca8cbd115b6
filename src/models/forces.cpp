#include "models/forces.hpp"

namespace carom::detail {

// Near the target this is a critically damped spring. From afar the ball goes no faster than it can
// stop with half of its force.
template <int D> Vec<D> Forces<D>::lacking(Vec<D> position, Vec<D> velocity, double time) const {
    const Vec<D> way = way_to(steering->target(time), position);
    const double distance = length(way);
    double rate = 0.5 / steering->given.lag;
    if (squared(rate) * distance > strongest_steering)
        rate = std::sqrt(strongest_steering / distance);
    return (steering->moves(time) ? steering->given.velocity : Vec<D>{}) + way * rate - velocity;
}

template <int D>
Vec<D> Forces<D>::with_rest(Vec<D> sum, Vec<D> position, Vec<D> velocity, double time) const {
    for (const Attractor<D>& attractor : attractors) {
        const Vec<D> way = way_to(attractor.position, position);
        const double distance = std::max(length(way), attractor.radius.value_or(radius));
        sum += way * (attractor.strength / (squared(distance) * distance));
    }
    if (steering != nullptr) {
        // It bears the other forces too, so that a ball under gravity hangs on the target itself.
        const Vec<D> wanted = lacking(position, velocity, time) * (2 / steering->given.lag) - sum;
        const double size = length(wanted);
        sum += size > strongest_steering ? wanted * (strongest_steering / size) : wanted;
    }
    return sum - level * dot(sum, level);
}

template <int D> ForceRates Forces<D>::rates(Vec<D> position, Vec<D> velocity, double time) const {
    ForceRates rates{.damping = drag_rate(velocity)};
    for (const Attractor<D>& attractor : attractors) {
        const double distance = std::max(length(way_to(attractor.position, position)),
                                         attractor.radius.value_or(radius));
        rates.stiffness += std::abs(attractor.strength) / (squared(distance) * distance);
        rates.passing = std::max(rates.passing, length(velocity) / distance);
    }
    if (steering == nullptr) return rates;
    // At its bound the force only turns.
    const auto bounded = [this](double rate, double size) {
        return rate * size > strongest_steering ? strongest_steering / size : rate;
    };
    const double lag = steering->given.lag;
    rates.stiffness += bounded(1 / squared(lag), length(way_to(steering->target(time), position)));
    rates.damping += bounded(2 / lag, length(lacking(position, velocity, time)));
    return rates;
}

template <int D> bool Forces<D>::hold_still(Vec<D> position, double time, double way) const {
    if (steering != nullptr && steering->moves(time)) return false;
    const double spare =
        damps() && !is_homogeneous() ? way * rates(position, {}, time).stiffness : 0;
    return length(pull(position, {}, time)) <= deceleration + spare;
}

// Drag is linearised about the middle of the tick, and that part is taken implicitly. So it is of
// second order whatever holds the ball, and stable at any rate.
template <int D>
Kick<D> Forces<D>::kick(Vec<D> position, Vec<D> velocity, Vec<D> gain, double time,
                        double duration) const {
    const Vec<D> midway = velocity + gain;
    const double rate = drag_rate(midway);
    const double heavier = sluggishness(rate, duration);
    // A steering that runs out at this very instant is about to be renewed.
    time -= duration * tolerance::speed_slack;
    return {(pull(position, midway, time) + gain * rate) * (duration / heavier), heavier};
}

template <int D> Vec<D> Forces<D>::braking(Vec<D> velocity, Vec<D> midway, double duration) const {
    if (deceleration == 0) return {};
    const double loss = deceleration * duration / sluggishness(drag_rate(midway), duration);
    if (loss >= length(velocity)) return -velocity;
    // Near a stop the ball turns too fast to say where it will head.
    const Vec<D> heading = loss < tolerance::braking_step * length(midway) ? midway : velocity;
    return heading * (-loss / length(heading));
}

template <int D> double Forces<D>::potential(Vec<D> position) const {
    double sum = 0;
    for (const Attractor<D>& attractor : attractors) {
        const double distance = length(way_to(attractor.position, position));
        const double core = attractor.radius.value_or(radius);
        sum -= attractor.strength *
               (distance >= core ? 1 / distance : (3 - squared(distance / core)) / (2 * core));
    }
    return sum;
}

template struct Forces<2>;
template struct Forces<3>;

} // namespace carom::detail
