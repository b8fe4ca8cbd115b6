#include "models/mount.hpp"

namespace carom::detail {
namespace {

/// What is left of a force once the motor has done what it can to keep its speed.
double with_motor(const MountLaw& law, double force, double rate) {
    if (rate != law.motor_speed)
        return force + std::copysign(law.motor_strength, law.motor_speed - rate);
    return force - std::clamp(force, -law.motor_strength, law.motor_strength);
}

} // namespace

void Mount::step(Vec3 gravity, double time, double turn, double shortest) {
    set_rate(rate, time);

    if (is_stopped_towards(rate, time)) stop_at_limit(time);
    const double last_way = squared(turn) * tolerance::last_way * law.size;
    const double standing = with_motor(law, force(gravity, time), 0);
    const bool is_slow = std::abs(rate) <= last_way * (frequency() + law.damping / law.inertia);
    if (is_slow &&
        (std::abs(standing) <= last_way * law.stiffness || is_stopped_towards(standing, time))) {
        rate = 0;
        step_end = never;
        return;
    }

    const double net = with_motor(law, force(gravity, time) - law.damping * rate, rate);
    const double acceleration = std::abs(net) / law.inertia;
    const double speed =
        std::max(std::abs(rate), std::sqrt(acceleration * tolerance::mount_way * law.size));
    double duration = law.stiffness > 0 ? turn / frequency() : never;
    // A spring's own steps are even, and so keep its energy.
    const double unsprung = std::abs(net + law.stiffness * coordinate) / law.inertia;
    if (std::min(unsprung, acceleration) >
        tolerance::round_off_speed * speed * law.damping / law.inertia)
        duration = std::min(duration, turn * speed / std::min(unsprung, acceleration));
    // The step ends where the motor reaches its speed.
    if (law.motor_strength > 0 && net != 0) {
        const double wait = (law.motor_speed - rate_at(gravity, time)) * law.inertia / net;
        if (wait > shortest) duration = std::min(duration, wait);
    }
    if (duration > tolerance::largest_number) {
        step_end = never;
        return;
    }
    duration = std::max(duration, shortest);

    const double owed = this->owed(time, duration);
    const double inertia = inertia_for(duration);
    const double coasting = rate + kick(gravity, time, owed, inertia);
    const double motor = law.motor_strength * owed * yield(owed, inertia);
    const double next = std::clamp(law.motor_speed, coasting - motor, coasting + motor);
    set_rate(is_stopped_towards(next, time) ? 0 : next, time);
    lead = std::max(time + duration / 2, step_end == never ? time : lead);
    step_end = std::max(time + duration, std::nextafter(time, never));
}

double Mount::rate_at(Vec3 gravity, double time) const {
    if (step_end == never || rate == 0 || !riders.empty()) return rate;
    const double inertia = inertia_for(2 * (step_end - lead));
    // Round-off would grow if strong damping were undone.
    const double owed = std::max(time - lead, -inertia / law.damping);
    const double net = with_motor(law, force(gravity, time) - law.damping * rate, rate);
    const double next = rate + net * yield(owed, inertia) * owed;
    const bool passes = (next - law.motor_speed) * (rate - law.motor_speed) < 0;
    return passes && law.motor_strength > 0 ? law.motor_speed : next;
}

double Mount::energy(Vec3 gravity, double time) const {
    const double speed = rate_at(gravity, time);
    return (law.inertia * squared(speed) + law.stiffness * squared(at(time))) / 2 -
           law.inertia * law.gravity_scale * dot(gravity, law.axis) * at(time);
}

} // namespace carom::detail
