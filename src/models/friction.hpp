// What a collision does across its normal, and to spin. It works in space, for balls on cloth too.
#pragma once

#include "core/series.hpp"

namespace carom::detail {

/// One side of an impact. As it stands, it is something that does not yield.
struct FrictionSide {
    Vec3 velocity{};
    Vec3 spin{};
    double radius = 1;
    double inverse_mass = 0;
    double inertia = 1;
};

/// Of b's surface over a's.
inline Vec3 slip_between(Vec3 normal, const FrictionSide& a, const FrictionSide& b) {
    const Vec3 relative = b.velocity - a.velocity;
    return relative - normal * dot(relative, normal) -
           turning(a.spin * a.radius + b.spin * b.radius, normal);
}

/// Coulomb friction: the impulse on a, of at most `limit`, that stops `share` of the slip. Above 1
/// it reverses some.
inline Vec3 grip(Vec3 slip, double limit, double share, const FrictionSide& a,
                 const FrictionSide& b) {
    const double speed = length(slip);
    if (speed == 0) return {};
    const double yield =
        a.inverse_mass * (1 + 1 / a.inertia) + b.inverse_mass * (1 + 1 / b.inertia);
    return slip * (std::min(limit, share * speed / yield) / speed);
}

inline void rub(Vec3 normal, Vec3 on_a, FrictionSide& a, FrictionSide& b) {
    a.velocity += on_a * a.inverse_mass;
    b.velocity -= on_a * b.inverse_mass;
    const Vec3 twist = cross(normal, on_a);
    a.spin += twist * (a.inverse_mass / (a.inertia * a.radius));
    b.spin += twist * (b.inverse_mass / (b.inertia * b.radius));
}

/// Between two pool balls that slip at this many metres a second: Alciatore's fit.
inline double throw_friction(double slip_speed) {
    return 0.009951 + 0.108 * decay(1.088 * slip_speed);
}

} // namespace carom::detail
