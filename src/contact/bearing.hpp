#pragma once

#include "contact/contact.hpp"
#include "state/world_state.hpp"

namespace carom::detail {

/// What a contact bears, by its last tick.
template <int D> struct Bearing {
    Vec<D> normal{};
    Vec<D> force{}; ///< On the partner.
    Loads<D> loads{};
};

template <int D> Bearing<D> bearing_of(const WorldState<D>& state, const Contact<D>& contact) {
    const Motions<D>& motions = state.motions;
    const auto [ball, partner] = std::pair(contact.ball, contact.partner);
    const Vec<D> normal = motions.touch(ball, partner, state.clock.now).normal;
    if (state.is_coasting(ball)) return {normal, state.steady_load(ball)};
    const double yield =
        1 / state.bodies[ball].mass + (is_ball(partner) ? 1 / state.bodies[partner].mass : 0);
    const double unit = contact.unit / yield;
    Bearing<D> bearing{normal, along(normal, contact.impulses) * unit};
    const double push = contact.impulses.normal * unit;
    if (is_ball(partner)) {
        const double apart = motions.paths[ball].radius + motions.paths[partner].radius;
        bearing.loads.virial = push * apart;
        bearing.loads.tensor = Tensor<D>::of(bearing.force, normal * apart);
    } else if (partner < first_surface + 2 * D) {
        bearing.loads.walls[partner - first_surface] = push;
    }
    return bearing;
}

} // namespace carom::detail
