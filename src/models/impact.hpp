// What a collision does to the velocities along its normal.
#pragma once

#include "geometry/touch_time.hpp"

namespace carom::detail {

template <int D> struct Impact {
    Vec<D> normal; ///< From the first ball towards what it hit.
    double closing_speed = 0;
    double impulse = 0;
    Vec<D> grip{}; ///< The impulse across the normal, on what was hit.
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

} // namespace carom::detail
