// What a collision does to velocity and spin.
#pragma once

#include "motion/touch_time.hpp"

namespace carom::detail {

template <int D> struct Impact {
    Vec<D> normal; ///< From the first ball towards what it hit.
    double closing_speed = 0;
    double impulse = 0;
};

/// Changes the velocities along `separation`, which leads from a to b, and leaves the pair not
/// approaching. A pair that is not approaching stays as it is.
template <int D>
Impact<D> collide(Vec<D> separation, Vec<D>& velocity_a, double mass_a, Vec<D>& velocity_b,
                  double mass_b, double restitution) {
    Impact<D> impact;
    const double distance = length(separation);
    if (distance == 0) return impact;
    impact.normal = separation / distance;
    const double share_a = mass_b / (mass_a + mass_b);
    const double share_b = mass_a / (mass_a + mass_b);
    for (int repeat = 0; repeat < tolerance::impulse_repeats; ++repeat) {
        if (!approaching(separation, velocity_a, velocity_b)) break;
        const double closing = dot(velocity_a - velocity_b, impact.normal);
        const double change = (1 + restitution) * closing;
        velocity_a -= impact.normal * (change * share_a);
        velocity_b += impact.normal * (change * share_b);
        impact.closing_speed += closing;
        impact.impulse += change * share_a * mass_a;
    }
    return impact;
}

/// The same against something fixed, which lies along `normal`.
template <int D>
Impact<D> collide_with_surface(Vec<D> normal, Vec<D>& velocity, double mass, double restitution) {
    Impact<D> impact{normal};
    for (int repeat = 0; repeat < tolerance::impulse_repeats; ++repeat) {
        if (!approaching(normal, velocity, {})) break;
        const double closing = dot(velocity, normal);
        velocity = (velocity - normal * closing) - normal * (restitution * closing);
        impact.closing_speed += closing;
        impact.impulse += (1 + restitution) * closing * mass;
    }
    return impact;
}

/// One side of an impact with friction. As it stands, it is something fixed.
template <int D> struct Rubbing {
    Vec<D> velocity{};
    Vec3 spin{};
    double radius = 1;
    double inverse_mass = 0;
    double inertia = 1;
};

/// The velocity that spin gives the point at `offset`. In 2D only the spin about z counts.
constexpr Vec2 turning(Vec3 spin, Vec2 offset) { return {-spin.z * offset.y, spin.z * offset.x}; }
constexpr Vec3 turning(Vec3 spin, Vec3 offset) { return cross(spin, offset); }
constexpr Vec3 moment(Vec2 arm, Vec2 force) { return {0, 0, cross(arm, force)}; }
constexpr Vec3 moment(Vec3 arm, Vec3 force) { return cross(arm, force); }

/// Coulomb friction: an impulse against the slip, which stops it if `friction` allows.
template <int D> void rub(const Impact<D>& impact, double friction, Rubbing<D>& a, Rubbing<D>& b) {
    const Vec<D> normal = impact.normal;
    const Vec<D> relative = b.velocity - a.velocity;
    const Vec<D> slip = relative - normal * dot(relative, normal) -
                        turning(a.spin * a.radius + b.spin * b.radius, normal);
    const double speed = length(slip);
    if (speed == 0) return;
    const double yield =
        a.inverse_mass * (1 + 1 / a.inertia) + b.inverse_mass * (1 + 1 / b.inertia);
    const Vec<D> on_a = slip * (std::min(friction * impact.impulse, speed / yield) / speed);
    a.velocity += on_a * a.inverse_mass;
    b.velocity -= on_a * b.inverse_mass;
    const Vec3 twist = moment(normal, on_a);
    a.spin += twist * (a.inverse_mass / (a.inertia * a.radius));
    b.spin += twist * (b.inverse_mass / (b.inertia * b.radius));
}

} // namespace carom::detail
