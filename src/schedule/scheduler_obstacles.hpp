// How the `Scheduler` follows obstacles. Only scheduler.cpp includes this.
#pragma once

#include "schedule/grid/grid_walks.hpp"
#include "schedule/scheduler.hpp"

namespace carom::detail {

template <int D> void Scheduler<D>::mark_obstacle_changed() {
    if (++obstacle_changes_ == 0) invalidate();
}

template <int D> void Scheduler<D>::mark_placed(const Bounds<D>& reach) {
    nearby_.turn_on(finest().grid());
    nearby_.forget_near(finest().grid(), reach);
}

template <int D> void Scheduler<D>::mark_endless_placed(const Motions<D>& motions, double now) {
    nearby_.reset();
    nearby_.turn_on(finest().grid());
    sway_ = {finest_cell(), never};
    plan_sway(motions, now);
}

template <int D>
void Scheduler<D>::mark_endless_moved(const Motions<D>& motions, double now, Index surface,
                                      double reach, std::vector<Index>& out) {
    sway_.width = finest_cell();
    plan_sway(motions, now);
    collect_within_sway(motions, now, surface, reach, out);
}

template <int D> void Scheduler<D>::plan_sway(const Motions<D>& motions, double now) {
    const Surfaces<D>& surfaces = motions.surfaces;
    for (const Index surface : surfaces.endless()) {
        if (!surfaces.advances(surface) || sway_.width == never) continue;
        const RigidMotion<D>& mover = surfaces.mover_of(surfaces[surface].owner);
        double arm = 0;
        for (const Level<D>& level : levels_) {
            const auto [min, max] = level.grid().bounds();
            arm = std::max(arm, length((min + max) / 2 - mover.pivot_at(now)) + length(max - min));
        }
        const double speed = length(mover.velocity) + mover.shaking.most_speed() +
                             length(mover.shape_spin()) * (arm + sway_.width);
        const double wait = (1 - tuning::sieve_slack) * sway_.width / speed;
        sway_.until = std::min(sway_.until, now + wait);
    }
}

// The sway doubles, so that a plane that is left to move soon costs nothing.
template <int D> void Scheduler<D>::renew_sway(const Motions<D>& motions, double now) {
    sway_ = {2 * sway_.width, never};
    plan_sway(motions, now);
    std::vector<Index> near;
    for (const Index surface : motions.surfaces.endless()) {
        if (motions.surfaces.advances(surface)) collect_within_sway(motions, now, surface, 0, near);
    }
    for (const Index ball : near) predict(motions, ball, now);
}

template <int D>
void Scheduler<D>::collect_within_sway(const Motions<D>& motions, double now, Index surface,
                                       double reach, std::vector<Index>& out) {
    const auto gap_at = [&](Vec<D> point) {
        return motions.surfaces.touch(surface, point, 0, now).gap;
    };
    for (const Level<D>& level : levels_) {
        const Grid<D>& grid = level.grid();
        const auto take = [&](std::size_t slot) {
            if (&level == &finest()) nearby_.forget(slot);
            level.for_each_in(slot, [&](Index ball) { out.push_back(ball); });
        };
        if (grid.shares_slots()) {
            for (std::size_t slot = 0; slot < grid.slots(); ++slot) take(slot);
            continue;
        }
        const double radius = grid.max_radius() * (1 + 2 * tuning::sieve_slack);
        grid.for_each_slot_within(gap_at, reach + radius + sway_.width, take);
    }
}

} // namespace carom::detail
