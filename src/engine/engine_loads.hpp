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

// What sleeping balls pass on to a surface is spread over its contacts, by what they bear already.
template <int D> std::vector<ContactForce<D>> Engine<D>::contact_forces() const {
    const Motions<D>& motions = state_.motions;
    const double now = state_.clock.now;
    const std::vector<Contact<D>> contacts = contacts_.all(state_);
    Footing<D> passing = contacts_.sleepers().passing(state_, contacts);
    std::vector<ContactForce<D>> forces;
    forces.reserve(contacts.size());
    for (const Contact<D>& contact : contacts) {
        const Bearing<D> bearing = bearing_of(state_, contact);
        const Vec<D> point = motions.position(contact.ball, now) +
                             bearing.normal * motions.radius(contact.ball, now);
        forces.push_back(
            {journal().balls.of(contact.ball), journal().thing(motions, contact.partner),
             motions.space.inside(point, now), bearing.normal, Vec<D>{} - bearing.force});
        if (!is_ball(contact.partner))
            passing.on(bearer_of(motions.surfaces, contact.partner)).share +=
                magnitudes(bearing.force);
    }
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        if (is_ball(contacts[i].partner)) continue;
        const auto& foot = passing.on(bearer_of(motions.surfaces, contacts[i].partner));
        for (int axis = 0; axis < D; ++axis) {
            double& own = forces[i].force[axis];
            if (own != 0) own -= foot.force[axis] * (std::abs(own) / foot.share[axis]);
        }
    }
    return forces;
}

template <int D> Vec<D> Engine<D>::force_on(Index obstacle) const {
    Vec<D> force;
    for (const ContactForce<D>& contact : contact_forces()) {
        if (contact.other.obstacle == journal().obstacles.of(obstacle)) force -= contact.force;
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
