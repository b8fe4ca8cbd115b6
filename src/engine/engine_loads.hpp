// What `Engine` tells of forces and impulses. Only engine.cpp includes this.
#pragma once

#include "contact/bearing.hpp"
#include "engine/engine.hpp"

namespace carom::detail {

template <int D> CollisionSums Engine<D>::sums() const {
    struct {
        VirialSum<D> virial;
        std::array<ExactSum, std::size_t{2} * D> wall_impulse;
    } all{journal().virial, journal().wall_impulse};
    contacts_.sleepers().add_loads(time_, all);
    CollisionSums sums{.virial = all.virial.value(),
                       .complete = !contacts_.has_unweighed() || state_.motions.gravity == Vec<D>{},
                       .virial_tensor = all.virial.tensor().in_space()};
    for (std::size_t wall = 0; wall < all.wall_impulse.size(); ++wall)
        sums.wall_impulse[wall] = all.wall_impulse[wall].value();
    return sums;
}

template <int D> std::vector<ContactForce<D>> Engine<D>::contact_forces() const {
    const Motions<D>& motions = state_.motions;
    const double now = state_.clock.now;
    std::vector<ContactForce<D>> forces;
    for (const Contact<D>& contact : contacts_.all(state_)) {
        const Bearing<D> bearing = bearing_of(state_, contact);
        const Vec<D> point = motions.position(contact.ball, now) +
                             bearing.normal * motions.radius(contact.ball, now);
        forces.push_back(
            {journal().balls.of(contact.ball), journal().thing(motions, contact.partner),
             motions.space.inside(point, now), bearing.normal, Vec<D>{} - bearing.force});
    }
    return forces;
}

template <int D> Vec<D> Engine<D>::force_on(Index obstacle) const {
    const Sleepers<D>& sleepers = contacts_.sleepers();
    const auto sleeps = [&](Index one) {
        return is_ball(one) && state_.bodies[one].regime == Regime::asleep;
    };
    Vec<D> force = sleepers.force_on(obstacle);
    for (const Contact<D>& contact : contacts_.all(state_)) {
        const auto [ball, partner] = std::pair(contact.ball, contact.partner);
        if (!is_ball(partner)) {
            if (!sleeps(ball) && state_.motions.surfaces[partner].owner == obstacle)
                force += bearing_of(state_, contact).force;
        } else if (sleeps(ball) != sleeps(partner)) {
            const Vec<D> push = bearing_of(state_, contact).force;
            force += sleepers.passed_to(state_, obstacle, sleeps(ball) ? ball : partner,
                                        sleeps(ball) ? -push : push);
        }
    }
    return force;
}

template <int D> Vec<D> Engine<D>::impulse_on(Index obstacle) const {
    Vec<D> impulse =
        journal().impulse_on(obstacle) + contacts_.sleepers().impulse_on(obstacle, time_);
    const bool is_mesh = obstacles_.as_placed(obstacle).type == ObstacleType::mesh;
    for (Index ball = 0; is_mesh && ball < size(); ++ball) {
        if (state_.is_coasting(ball) && state_.motions.lies_on(ball, obstacle))
            impulse += state_.steady_load(ball) * (state_.clock.now - state_.steps[ball].lead);
    }
    return impulse;
}

template <int D> std::array<double, 9> Engine<D>::stress() const {
    const Motions<D>& motions = state_.motions;
    Tensor<D> sum;
    for (Index ball = 0; ball < size(); ++ball) {
        if (!motions.exists(ball) || motions.trait(ball).pocketed) continue;
        const Vec<D> own = velocity(ball) - motions.space.flow_at(position(ball));
        sum.add(Tensor<D>::of(own, own), state_.bodies[ball].mass);
    }
    for (const Contact<D>& contact : contacts_.all(state_))
        sum.add(bearing_of(state_, contact).loads.tensor);
    double volume = 1;
    for (int axis = 0; axis < D; ++axis) volume *= box_->max[axis] - box_->min[axis];
    Tensor<D> mean;
    mean.add(sum, 1 / volume);
    return mean.in_space();
}

} // namespace carom::detail
