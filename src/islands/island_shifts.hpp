// How `IslandSolver` moves balls out of overlaps. It leaves their velocities alone: pushing them
// apart with a velocity would keep a pile awake. Only island_solver.cpp includes this.
#pragma once

#include "islands/island_solver.hpp"

namespace carom::detail {

/// In a tall pile the sweeps end early, and limits cut shifts short, so the shifts may press some
/// pairs further together. This takes that back for those that would end deeper than the guard.
template <int D> void spare_deep_pairs(const Island<D>& island, std::vector<Vec<D>>& shifts) {
    const auto moves = [&](Index place) { return place <= island.members.size() ? 1.0 : 0.0; };
    constexpr int most_passes = 4;
    bool found = true;
    for (int pass = 0; pass < most_passes && found; ++pass) {
        found = false;
        for (const Pair<D>& pair : island.pairs.subspan(island.on_surfaces)) {
            const double room = std::max(tolerance::guard * pair.radius - excess_depth(pair), 0.0);
            const double excess = dot(shifts[pair.a] - shifts[pair.b], pair.normal) - room;
            if (excess <= tolerance::slop * pair.radius) continue;
            const Vec<D> back = pair.normal * (excess / (moves(pair.a) + moves(pair.b)));
            shifts[pair.a] -= back * moves(pair.a);
            shifts[pair.b] += back * moves(pair.b);
            found = true;
        }
    }
}

// It also places the contacts in the solver. The next solve applies the shifts, as it loads the
// balls and the pairs.
template <int D>
void IslandSolver<D>::shift_out_of_overlaps(const WorldState<D>& state, const Island<D>& island) {
    shift_unit_ = island.ties.empty() ? island.deep_radius
                                      : std::max(island.deep_radius, measure_ties(state, island));
    shifts_.assign(island.balls().size() + 1, {});
    // Equal masses converge sooner, and do no harm where a pile only settles on the ground.
    tick_->shifts_by_mass = shift_unit_ > 0 && (precise_ || !tick_->grounded || island.intruded);
    solve_shifts(state, island);
    if (shift_unit_ > 0) take_shifts(island);
    if (shift_unit_ > 0 && !tick_->shifts_by_mass) spare_deep_pairs(island, shifts_);

    const double least = squared(tolerance::slop * tick_->forcing.radius);
    bool any = shift_unit_ > 0;
    auto own = on_surfaces_.begin();
    for (Index place = 1; place <= island.members.size(); ++place) {
        const Member<D>& member = island.at(place);
        Vec<D>& shift = shifts_[place];
        const bool lies = own != on_surfaces_.end() && own->front().a == place;
        if (!lies &&
            (squared(shift) <= least || squared(shift) <= squared(tolerance::slop * member.radius)))
            continue;
        hold_.limit_shift(state, member, lies ? *own++ : std::span<Pair<D>>(),
                          tick_->forcing.radius, shift);
        any = any || shift != Vec<D>{};
    }
    if (!any) shifts_.clear();
}

template <int D>
void IslandSolver<D>::solve_shifts(const WorldState<D>& state, const Island<D>& island) {
    const bool needed = shift_unit_ > 0;
    if (needed) solver_.begin(Grip::none);
    team_.each(island.pairs.size(), [&](IndexRange range) {
        const Rules rules = state.rules;
        const double per_unit = needed ? 1 / shift_unit_ : 0;
        const double memory = rules.shift_memory * per_unit;
        for (Index i = range.begin; i < range.end; ++i) {
            const Pair<D>& pair = island.pairs[i];
            solver_.place(i, island.ends[i], pair.normal);
            if (!needed) continue;
            const double kept = pair.b == 0 ? 0 : rules.rest_depth;
            const double excess = excess_depth(pair) - kept * pair.radius;
            const double wanted = std::min(std::min(excess, excess * rules.shift_share),
                                           tolerance::largest_shift * pair.radius);
            solver_.set(i, std::max(wanted * per_unit, -1.0), 0,
                        {static_cast<float>(pair.contact->shift * memory)});
        }
    });
    if (!needed) return;
    team_.each(island.balls().size() + island.on_surfaces + island.carriages.size(),
               [&](IndexRange range) {
                   const bool by_mass = tick_->shifts_by_mass;
                   for (Index i = range.begin; i < range.end; ++i) {
                       solver_.set_mass(i + 1, i >= island.members.size() ? 0
                                               : by_mass
                                                   ? island.members[0].mass / island.members[i].mass
                                                   : 1);
                   }
               });
    if (!island.ties.empty()) load_misfits(state, island);
    solver_.solve(team_, {state.rules.shift_sweeps, state.rules.shift_change});
}

// One factor for all keeps the centre of mass, but would let a few balls hold back a tall pile.
// There the smallest ball sets the limit, since a large one may be shifted into it with no contact.
template <int D> void IslandSolver<D>::take_shifts(const Island<D>& island) {
    for (Index place = 1; tick_->shifts_by_mass && place <= island.members.size(); ++place) {
        const Vec<D> shift = solver_.velocity(place);
        const double most = tolerance::largest_shift * island.at(place).radius;
        if (squared(shift * shift_unit_) > squared(most)) shift_unit_ = most / length(shift);
    }
    team_.each(island.members.size(), [&](IndexRange range) {
        const double unit = shift_unit_;
        const double most =
            tick_->shifts_by_mass ? never : tolerance::largest_shift * tick_->forcing.radius;
        for (Index place = range.begin + 1; place <= range.end; ++place) {
            const Vec<D> shift = solver_.velocity(place) * unit;
            shifts_[place] =
                squared(shift) > squared(most) ? shift * (most / length(shift)) : shift;
        }
    });
}

} // namespace carom::detail
