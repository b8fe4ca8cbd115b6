#pragma once

#include "collision/bounce.hpp"
#include "models/heat.hpp"

namespace carom::detail {

/// After a bounce off a surface with a temperature: draws the velocity, and the spin if friction
/// could change that.
template <int D>
[[gnu::noinline]] void draw_off_wall(WorldState<D>& state, const Encounter<D>& encounter,
                                     Impact<D>& impact) {
    const Index ball = encounter.ball;
    Path<D>& path = state.motions.paths[ball];
    const Body& body = state.bodies[ball];
    // Not by its index, which is another in a preview.
    Draws draws(state.seed, Draws::Purpose::wall, {state.clock.time()});
    draws.take(path.position);
    draws.take(path.velocity);
    const double spread = state.thermal_speed_off(ball, encounter.partner);
    const Vec<D> drawn =
        encounter.drift - encounter.growth_rate + velocity_off_wall(impact.normal, spread, draws);
    const Vec<D> given = (std::exchange(path.velocity, drawn) - drawn) * body.mass;
    impact.impulse += dot(given, impact.normal);
    impact.grip += given - impact.normal * dot(given, impact.normal);
    if (!FrictionPair<D>::is_felt(state, encounter)) return;
    const double rim = state.motions.radius(ball, path.time) * std::sqrt(body.inertia);
    state.turn_to_now(ball);
    state.spins[ball] = felt_spin<D>(draws.normal<3>() * (spread / rim));
}

/// After a bounce: what a thermal wall makes of it, or `share` of what a bumper adds.
template <int D>
void add_energy(WorldState<D>& state, const Encounter<D>& encounter, Impact<D>& impact,
                double share = 1) {
    if (is_ball(encounter.partner)) return;
    if (state.motions.surfaces[encounter.partner].temperature > 0)
        return draw_off_wall(state, encounter, impact);
    add_kick(state, encounter, impact, share);
}

} // namespace carom::detail
