#include "engine/obstacles.hpp"

#include "engine/passages.hpp"

namespace carom::detail {
namespace {

/// Spares most of the balls near a peg a search.
template <int D> bool may_cover(const WorldState<D>& state, Index ball, Index obstacle) {
    const std::span<const Index> pieces = state.motions.surfaces.pieces_of(obstacle);
    return pieces.size() > 1 || state.motions.touch(ball, pieces[0], state.clock.now).gap < 0;
}

/// A ball that has been sent away keeps its contact until its next tick, and may by then be beyond
/// the balls that count as near.
template <int D> bool is_held_by(const WorldState<D>& state, Index ball, Index obstacle) {
    const Motions<D>& motions = state.motions;
    const auto holds = [&](Index partner) {
        return !is_ball(partner) && motions.surfaces[partner].owner == obstacle &&
               motions.touch(ball, partner, state.clock.now).gap <=
                   2 * tolerance::margin * motions.paths[ball].radius;
    };
    return motions.is_general() &&
           std::any_of(motions.partners[ball].begin(), motions.partners[ball].end(), holds);
}

/// How far it reaches from `point`.
template <int D> double reach_from(Vec<D> point, const ObstacleDef<D>& obstacle) {
    const auto [min, max] = bounds_of(obstacle);
    return length((min + max) / 2 - point) + length(max - min) / 2;
}

template <int D> double size_of(const ObstacleDef<D>& obstacle) {
    return std::max(reach_from(points_of(obstacle)[0], obstacle), 1 / tolerance::largest_number);
}

/// Gives an obstacle the motion of its mount at this rate, and returns whether that is another.
template <int D> bool take_motion(const MountLaw& law, double rate, ObstacleDef<D>& obstacle) {
    const Vec3 motion = law.axis * rate + Vec3{};
    if (law.turns) return std::exchange(obstacle.angular_velocity, motion) != motion;
    return std::exchange(obstacle.velocity, from_space<D>(motion)) != from_space<D>(motion);
}

/// Whether it differs at most in its surface, so that balls may go on lying on it.
template <int D> bool keeps_place(ObstacleDef<D> old, const ObstacleDef<D>& obstacle) {
    old.restitution = obstacle.restitution;
    old.friction = obstacle.friction;
    old.material = obstacle.material;
    old.surface_velocity = obstacle.surface_velocity;
    old.user = obstacle.user;
    old.restitution_falloff = obstacle.restitution_falloff;
    old.tangential_restitution = obstacle.tangential_restitution;
    if (old.hinge && obstacle.hinge) old.hinge = obstacle.hinge;
    if (old.slider && obstacle.slider) old.slider = obstacle.slider;
    return old == obstacle;
}

template <int D>
double interval_of(const ObstacleDef<D>& obstacle, const RigidMotion<D>& mover,
                   const Space<D>& space, double stride) {
    const double rate = length(mover.shape_spin());
    double interval = rate > 0 ? tolerance::interval_angle / rate : never;
    if (mover.shaking.exists()) interval = std::min(interval, obstacle.oscillation->period);
    if (is_endless(obstacle)) return interval;
    if (mover.velocity != Vec<D>{}) interval = std::min(interval, stride / length(mover.velocity));
    const double periods = length(scale(mover.velocity, space.inverse_period)) +
                           rate * reach_from(mover.pivot, obstacle) * length(space.inverse_period);
    return periods > 0 ? std::min(interval, tolerance::interval_period / periods) : interval;
}

} // namespace

template <int D>
Index Obstacles<D>::add(WorldState<D>& state, Contacts<D>& contacts,
                        const ObstacleDef<D>& obstacle) {
    surfaces_for(state.motions, obstacle).require_room(obstacle);
    if (free_.empty()) {
        free_.push_back(static_cast<Index>(entries_.size()));
        entries_.emplace_back();
    }
    const Index slot = free_.back();
    free_.pop_back();
    state.journal.obstacles.issue(slot);
    state.journal.push(slot, -state.journal.impulse_on(slot));
    entries_[slot].obstacle = obstacle;
    start(state, contacts, slot, Change::place);
    return slot;
}

template <int D>
void Obstacles<D>::set(WorldState<D>& state, Contacts<D>& contacts, Index slot,
                       const ObstacleDef<D>& obstacle) {
    surfaces_for(state.motions, obstacle).require_room(obstacle);
    const ObstacleDef<D>& old = as_placed(slot);
    // A sensor keeps its balls, so that it reports only those that it really gains or loses.
    const bool senses_on = old.sensor && obstacle.sensor;
    const bool stays = is_solid(old) && keeps_place(now(state, slot), obstacle);
    senses_on || stays ? leave(state, contacts, slot) : take_away(state, contacts, slot);
    entries_[slot].obstacle = obstacle;
    entries_[slot].rotation = {};
    start(state, contacts, slot, stays ? Change::surface : Change::place);
}

template <int D>
void Obstacles<D>::set_motion(WorldState<D>& state, Contacts<D>& contacts, Index slot,
                              const Motion<D>& motion) {
    ObstacleDef<D>& obstacle = entries_[slot].obstacle;
    const RigidMotion<D> before = surfaces_for(state.motions, obstacle).mover_of(slot);
    const RigidMotion<D> wanted{
        .velocity = motion.velocity,
        .spin = felt_spin<D>(motion.angular_velocity),
        .shaking = Shaking<D>::of(motion.oscillation, state.clock.origin, state.clock.now)};
    const bool moves = wanted.moves();
    entries_[slot].rotation = rotation(state, slot);
    carry(obstacle, before, state.motions.space, state.clock.now);
    stop_shaking(state, slot);
    if (motion.pivot) obstacle.pivot = motion.pivot;
    displace(obstacle, -wanted.shaking.at(0).displacement, state.motions.space);
    obstacle.oscillation = motion.oscillation;
    if (!moves && !before.moves()) return;
    obstacle.velocity = motion.velocity;
    obstacle.angular_velocity = motion.angular_velocity;
    obstacle.duration = motion.duration;
    // Seams of other chains that it leaves behind are near where it lands, too.
    start(state, contacts, slot, Change::motion);
    if (!moves) reclaim_balls(state, contacts, slot);
}

template <int D> Vec<D> Obstacles<D>::displacement(const WorldState<D>& state, Index slot) const {
    const RigidMotion<D>& mover = surfaces_for(state.motions, as_placed(slot)).mover_of(slot);
    return mover.shaking.at(state.clock.now - mover.time).displacement;
}

template <int D> void Obstacles<D>::stop_shaking(const WorldState<D>& state, Index slot) {
    displace(entries_[slot].obstacle, displacement(state, slot), state.motions.space);
    entries_[slot].obstacle.oscillation.reset();
}

template <int D>
void Obstacles<D>::remove(WorldState<D>& state, Contacts<D>& contacts, Index slot) {
    take_away(state, contacts, slot);
    predict_near(state);
    schedule(slot, never, false);
    entries_[slot] = {};
    set_up_mount(state, slot, Change::place);
    free_.push_back(slot);
    state.journal.obstacles.retire(slot);
}

template <int D> void Obstacles<D>::leave(WorldState<D>& state, Contacts<D>& contacts, Index slot) {
    find_near(state, slot, Change::place);
    wake_touching(state, contacts, slot);
}

template <int D>
void Obstacles<D>::take_away(WorldState<D>& state, Contacts<D>& contacts, Index slot) {
    leave(state, contacts, slot);
    end_passages_if(state, [slot](Index /*ball*/, Index through) { return through == slot; });
    Surfaces<D>& surfaces = surfaces_for(state.motions, as_placed(slot));
    if (is_solid(as_placed(slot))) {
        for (const Index ball : near_) contacts.let_go(state, ball, slot);
    } else {
        state.motions.sensors.forget_sensor(slot);
    }
    surfaces.remove(slot, state.clock.now);
}

template <int D>
void Obstacles<D>::start(WorldState<D>& state, Contacts<D>& contacts, Index slot, Change change) {
    Entry& entry = entries_[slot];
    const ObstacleDef<D>& obstacle = entry.obstacle;
    set_up_mount(state, slot, change);
    state.has_falloff = state.has_falloff || obstacle.restitution_falloff > 0;
    state.has_tangential = state.has_tangential || obstacle.tangential_restitution > 0;
    const bool moves = mover_for(obstacle, 0).moves();
    entry.stop = moves ? state.clock.now + obstacle.duration.value_or(never) : never;
    entry.stride = size_of(obstacle);
    begin_interval(state, slot, change);
    wake_touching(state, contacts, slot);
    for (const Index ball : is_solid(obstacle) ? std::span(near_) : std::span<Index>()) {
        if (change == Change::place && may_cover(state, ball, slot))
            contacts.ease_out_of(state, ball, slot);
        // Not for all that are near, since that depends on the grid.
        if (moves && is_held_by(state, ball, slot)) contacts.check_tick(state, ball);
    }
    if (!only_senses(obstacle) && !state.motions.passages.empty())
        state.next_review = state.clock.now;
    contacts.predict_disturbed(state);
    predict_near(state);
}

template <int D> MountLaw Obstacles<D>::law_of(Index slot) const {
    const ObstacleDef<D>& obstacle = as_placed(slot);
    if (!is_mounted(obstacle)) return {};
    return MountLaw::of(obstacle, is_endless(obstacle) ? 1 : size_of(obstacle));
}

template <int D> void Obstacles<D>::set_up_mount(WorldState<D>& state, Index slot, Change change) {
    ObstacleDef<D>& obstacle = entries_[slot].obstacle;
    if (!is_mounted(obstacle) && slot >= state.mounts.size()) return;
    state.mounts.resize(std::max<std::size_t>(state.mounts.size(), slot + 1));
    state.changed_mounts.push_back(slot);
    Mount& mount = state.mounts[slot];
    if (!is_mounted(obstacle)) return void(mount = {});
    const double now = state.clock.now;
    if (change != Change::motion) {
        mount.law = law_of(slot);
        mount.coordinate = obstacle.hinge ? obstacle.hinge->angle : obstacle.slider->offset;
        mount.since = now;
    }
    mount.set_rate(dot(mount.law.axis,
                       obstacle.hinge ? obstacle.angular_velocity : in_space(obstacle.velocity)),
                   now);
    mount.step_anew(now);
    take_motion(mount.law, mount.rate, obstacle);
}

template <int D>
void Obstacles<D>::set_motor(WorldState<D>& state, Index slot, double speed, double strength) {
    ObstacleDef<D>& obstacle = entries_[slot].obstacle;
    if (obstacle.hinge)
        obstacle.hinge->motor =
            strength > 0 ? std::optional(HingeMotor{speed, strength}) : std::nullopt;
    if (obstacle.slider)
        obstacle.slider->motor =
            strength > 0 ? std::optional(SliderMotor{speed, strength}) : std::nullopt;
    state.interrupt_mount(slot);
    MountLaw& law = state.mounts[slot].law;
    law.motor_speed = strength > 0 ? speed : 0;
    law.motor_strength = strength;
}

template <int D>
void Obstacles<D>::follow_mount(WorldState<D>& state, Contacts<D>& contacts, Index slot) {
    ObstacleDef<D>& obstacle = entries_[slot].obstacle;
    const Mount& mount = state.mounts[slot];
    if (!is_mounted(obstacle) || !take_motion(mount.law, mount.rate, obstacle)) return;
    const RigidMotion<D> before = state.motions.surfaces.mover_of(slot);
    entries_[slot].rotation = rotation(state, slot);
    carry(obstacle, before, state.motions.space, state.clock.now);
    begin_interval(state, slot, Change::motion);
    if (!before.moves()) wake_touching(state, contacts, slot);
    if (!state.motions.passages.empty()) state.next_review = state.clock.now;
    predict_near(state);
}

template <int D>
void Obstacles<D>::reclaim_balls(WorldState<D>& state, Contacts<D>& contacts, Index slot) {
    const auto ends = [&](Index ball, Index through) {
        return through == slot && !is_swallowed(state, ball, slot);
    };
    for (const Index ball : end_passages_if(state, ends)) contacts.ease_out_of(state, ball, slot);
}

template <int D> void Obstacles<D>::change_next(WorldState<D>& state, Contacts<D>& contacts) {
    const Index slot = changes_.first_slot();
    Entry& entry = entries_[slot];
    ObstacleDef<D>& obstacle = entry.obstacle;
    carry(obstacle, surfaces_for(state.motions, obstacle).mover_of(slot), state.motions.space,
          state.clock.now);
    entry.rotation = rotation(state, slot);
    entry.stride *= tolerance::interval_growth;
    const bool stops = entry.stop <= state.clock.now;
    if (stops) {
        stop_shaking(state, slot);
        obstacle.velocity = {};
        obstacle.angular_velocity = {};
        obstacle.duration.reset();
        entry.stop = never;
    }
    begin_interval(state, slot, Change::motion);
    predict_near(state);
    if (stops) reclaim_balls(state, contacts, slot);
}

template <int D>
void Obstacles<D>::begin_interval(WorldState<D>& state, Index slot, Change change) {
    const Entry& entry = entries_[slot];
    const double now = state.clock.now;
    const double interval = interval_of(entry.obstacle, mover_for(entry.obstacle, now),
                                        state.motions.space, entry.stride);
    place(state.motions, slot, now,
          std::min(entry.stop, std::max(now + interval, std::nextafter(now, never))),
          Shaking<D>::of(entry.obstacle.oscillation, state.clock.origin, now).phase);
    find_near(state, slot, change);
}

template <int D>
bool Obstacles<D>::is_sound_interval(const WorldState<D>& state, Index slot,
                                     const RigidMotion<D>& read) const {
    const Entry& entry = entries_[slot];
    const double interval = interval_of(entry.obstacle, mover_for(entry.obstacle, 0),
                                        state.motions.space, entry.stride);
    const double now = state.clock.now;
    const double slack = tolerance::horizon_slack * (now + std::abs(read.time));
    constexpr double most_phase = 8 * std::numbers::pi;
    return std::isfinite(read.time) && std::abs(read.shaking.phase) <= most_phase &&
           read.time <= now + slack && read.until >= now - slack &&
           read.until <= read.time + 2 * interval + slack && read.until <= entry.stop + slack;
}

template <int D>
void Obstacles<D>::place(Motions<D>& motions, Index slot, double time, double until, double phase) {
    const ObstacleDef<D>& obstacle = as_placed(slot);
    RigidMotion<D> mover = mover_for(obstacle, time);
    mover.until = until;
    mover.shaking.phase = phase;
    surfaces_for(motions, obstacle).place(slot, obstacle, mover);
    if (std::vector<ZoneDef<D>>& forces = motions.sensors.forces; obstacle.zone) {
        forces.resize(std::max<std::size_t>(forces.size(), slot + 1));
        forces[slot] = *obstacle.zone;
    }
    schedule(slot, until, mover.moves() && !only_senses(obstacle));
}

template <int D> void Obstacles<D>::schedule(Index slot, double time, bool counts) {
    moving_ += static_cast<std::size_t>(counts);
    moving_ -= static_cast<std::size_t>(std::exchange(entries_[slot].counted, counts));
    changes_.set(slot, time);
    next_change_ = changes_.first_time();
}

template <int D> void Obstacles<D>::shift_clock(const Motions<D>& motions, double by) {
    if (next_change_ == never) return;
    changes_.reset(static_cast<Index>(entries_.size()));
    for (Index slot = 0; slot < entries_.size(); ++slot) {
        Entry& entry = entries_[slot];
        entry.stop += by;
        const double until = surfaces_for(motions, entry.obstacle).mover_of(slot).until;
        if (until != never) schedule(slot, until, entry.counted);
    }
}

template <int D> void Obstacles<D>::find_near(WorldState<D>& state, Index slot, Change change) {
    const Motions<D>& motions = state.motions;
    if (motions.size() == 0) return;
    const ObstacleDef<D>& obstacle = as_placed(slot);
    const Surfaces<D>& surfaces = surfaces_for(motions, obstacle);
    Scheduler<D>& scheduler = state.scheduler;
    const double now = state.clock.now;
    std::vector<Index>& near = near_;
    if (is_endless(obstacle) && (change != Change::motion || !is_solid(obstacle))) {
        if (scheduler.is_valid()) scheduler.mark_endless_placed(motions, now);
        near.clear();
        for (Index ball = 0; ball < motions.size(); ++ball) {
            if (motions.exists(ball)) near.push_back(ball);
        }
        return;
    }
    // Far enough for the balls that sleep on it, a margin away.
    scheduler.prepare(motions, now);
    const double reach = 2 * tolerance::margin * scheduler.largest_radius();
    for (const Index piece : surfaces.pieces_of(slot)) {
        if (is_endless(surfaces[piece])) {
            scheduler.mark_endless_moved(motions, now, piece, reach, near);
        } else if (surfaces[piece].exists()) {
            scheduler.mark_placed(surfaces.reach_of(piece));
            scheduler.collect_near(motions, now, surfaces.reach_of(piece), reach, near);
        }
    }
    std::sort(near.begin(), near.end());
    near.erase(std::unique(near.begin(), near.end()), near.end());
}

template <int D>
void Obstacles<D>::wake_touching(WorldState<D>& state, Contacts<D>& contacts, Index slot) {
    if (!is_solid(as_placed(slot))) return;
    const Motions<D>& motions = state.motions;
    for (const Index ball : near_) {
        if (motions.lies_on(ball, slot)) contacts.end_coasting(state, ball);
        if (state.bodies[ball].regime != Regime::asleep) continue;
        const Path<D>& path = motions.paths[ball];
        const double margin = 2 * tolerance::margin * path.radius;
        bool touches = false;
        motions.surfaces.for_each_near(
            bounds_of(path.position, path.radius + margin), [&](Index surface) {
                if (motions.surfaces[surface].owner != slot || !motions.may_meet(ball, surface))
                    return;
                const Touch<D> touch = motions.touch(ball, surface, state.clock.now);
                touches = touches || (touch.facing && touch.gap <= margin);
            });

        if (touches && !state.stands_alone(ball)) contacts.wake(state, ball);
    }
}

template <int D> void Obstacles<D>::predict_near(WorldState<D>& state) {
    state.scheduler.mark_obstacle_changed();
    for (const Index ball : near_) state.scheduler.predict_later(ball);
    near_.clear();
}

template <int D> Turned Obstacles<D>::rotation(const WorldState<D>& state, Index slot) const {
    const RigidMotion<D>& mover = surfaces_for(state.motions, as_placed(slot)).mover_of(slot);
    const auto [rotation, orientation] = entries_[slot].rotation;
    return {rotation + mover.spin * (state.clock.now - mover.time),
            mover.turned(orientation, state.clock.now)};
}

template <int D> ObstacleDef<D> Obstacles<D>::now(const WorldState<D>& state, Index slot) const {
    ObstacleDef<D> obstacle = as_placed(slot);
    carry(obstacle, surfaces_for(state.motions, obstacle).mover_of(slot), state.motions.space,
          state.clock.now);
    if (is_mounted(obstacle)) {
        const Mount& mount = state.mounts[slot];
        const double now = state.clock.now;
        (obstacle.hinge ? obstacle.hinge->angle : obstacle.slider->offset) = mount.at(now);
        take_motion(mount.law, mount.rate_at(in_space(state.motions.gravity), now), obstacle);
    }
    if (entries_[slot].stop != never)
        obstacle.duration = std::max(entries_[slot].stop - state.clock.now, 0.0);
    return obstacle;
}

template class Obstacles<2>;
template class Obstacles<3>;

} // namespace carom::detail
