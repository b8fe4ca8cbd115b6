// How `IslandSolver` moves balls out of overlaps. It leaves their velocities alone: pushing them
// apart with a velocity would keep a pile awake. Only island_solver.cpp includes this.
#pragma once

#include "islands/island_solver.hpp"

namespace carom::detail {

template <int D>
void IslandSolver<D>::shift_out_of_overlaps(const WorldState<D>& state, const Island<D>& island) {
    double unit = 0;
    bool intruded = false;
    for (const Pair<D>& pair : island.pairs) {
        Contact<D>& contact = *pair.contact;
        if (contact.allowance > 0) {
            const bool shifted = state.motions.was_shifted(contact.ball, contact.partner);
            contact.allowance = shifted ? 0 : std::clamp(-pair.gap, 0.0, contact.allowance);
        }
        const bool deep = excess_depth(pair) > state.motions.slop * pair.radius;
        unit = std::max(unit, deep ? pair.radius : 0);
        contact.intruded = contact.intruded && deep;
        intruded = intruded || contact.intruded;
    }
    shifts_.assign(island.members.size() + 1, {});
    if (unit > 0) {
        // Equal masses converge sooner, and do no harm where a pile only settles on the ground.
        tick_->shifts_by_mass = survey_.precise || !tick_->grounded || intruded;
        solve_shifts(state, island, unit);
    } else {
        for (const Pair<D>& pair : island.pairs) pair.contact->shift = 0;
    }

    bool any = false;
    auto own = on_surfaces_.begin();
    for (Index place = 1; place < shifts_.size(); ++place) {
        Member<D>& member = island.members[place - 1];
        Vec<D>& shift = shifts_[place];
        const bool lies = own != on_surfaces_.end() && own->front().a == place;
        if (lies || squared(shift) > squared(tolerance::slop * member.radius))
            hold_.limit_shift(state, member, lies ? *own++ : std::span<Pair<D>>(),
                              tick_->forcing.radius, shift);
        member.position += shift;
        member.shifted = shift != Vec<D>{};
        any = any || member.shifted;
    }
    for (Pair<D>& pair : any ? island.pairs : std::span<Pair<D>>())
        pair.gap += dot(shifts_[pair.b] - shifts_[pair.a], pair.normal);
}

template <int D>
void IslandSolver<D>::solve_shifts(const WorldState<D>& state, const Island<D>& island,
                                   double unit) {
    const bool by_mass = tick_->shifts_by_mass;
    const double reference_mass = state.bodies[island.members[0].ball].mass;
    balls_.assign(ball_count_, {});
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        balls_[i + 1].inverse_mass =
            by_mass ? reference_mass / state.bodies[island.members[i].ball].mass : 1;
    }
    solver_.begin(Grip::none, balls_);
    const double per_unit = 1 / unit;
    const Rules& rules = state.rules;
    const double memory = rules.shift_memory * per_unit;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        const double kept = pair.b == 0 ? 0 : rules.rest_depth;
        const double excess = excess_depth(pair) - kept * pair.radius;
        const double wanted =
            std::min({excess, excess * rules.shift_share, tolerance::largest_shift * pair.radius});
        solver_.set(i, std::max(wanted * per_unit, -1.0), 0,
                    {static_cast<float>(pair.contact->shift * memory)});
    }
    solver_.solve({rules.shift_sweeps, rules.shift_change});

    // One factor for all keeps the centre of mass, but would let a few balls hold back a tall pile.
    // There the smallest ball sets the limit, since a large one may be shifted into it with no
    // contact.
    double factor = unit;
    for (std::size_t place = 1; place < shifts_.size(); ++place) {
        Vec<D>& shift = shifts_[place] = solver_.velocity_change(place);
        const double most = tolerance::largest_shift *
                            (by_mass ? island.members[place - 1].radius : tick_->forcing.radius);
        if (squared(shift * factor) <= squared(most)) continue;
        if (by_mass) {
            factor = most / length(shift);
        } else {
            shift = shift * (most / length(shift * factor));
        }
    }
    for (Vec<D>& shift : shifts_) shift = shift * factor;
    for (std::size_t i = 0; i < contacts_.size(); ++i)
        island.pairs[i].contact->shift = solver_.impulses(i).normal * factor;
}

} // namespace carom::detail
