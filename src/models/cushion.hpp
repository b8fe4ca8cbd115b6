#pragma once

#include "models/friction.hpp"
#include "models/impact.hpp"

namespace carom::detail {

/// Han's model (2005): an impact with friction at the cushion's nose, `height` radii above the
/// cloth, of which the table takes the vertical part. `normal` is level.
inline void bounce_off_cushion(Vec3 normal, double height, double restitution, double friction,
                               double tangential, FrictionSide& ball) {
    const double sine = height - 1;
    const Vec3 to_nose = normal * std::sqrt(1 - squared(sine)) + Vec3{0, 0, sine};
    const double mass = 1 / ball.inverse_mass;
    const double impulse = collide_with_surface(to_nose, ball.velocity, mass, restitution).impulse;
    FrictionSide cushion;
    const Vec3 slip = slip_between(to_nose, ball, cushion);
    rub(to_nose, grip(slip, friction * impulse, 1 + tangential, ball, cushion), ball, cushion);
    ball.velocity.z = 0;
    // A dead cushion would leave the ball still moving into it.
    collide_with_surface(normal, ball.velocity, mass, 0);
}

} // namespace carom::detail
