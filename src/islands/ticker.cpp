#include "islands/ticker.hpp"

#include "islands/island_solver.hpp"
#include "schedule/tick_predictor.hpp"

namespace carom::detail {
namespace {

/// Ends a shift once it has taken the ball deep enough into a free ball for a contact to begin. A
/// large ball could otherwise swallow a small one.
template <int D>
void stop_at_free_balls(WorldState<D>& state, Member<D>& member, std::vector<Index>& near) {
    if (!member.shifted) return;
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    const Vec<D> start = motions.position(member.ball, now);
    const Vec<D> shift = member.position - start;
    near.clear();
    state.scheduler.collect_around(motions, now, member.ball, member.radius + length(shift), near);
    double share = 1;
    for (const Index other : near) {
        if (other == member.ball || !motions.may_meet(member.ball, other) ||
            motions.in_contact(member.ball, other))
            continue;
        const Touch<D> touch = motions.touch(member.ball, other, now);
        const double radius = motions.pair_radius(member.ball, other);
        const double room = std::max(touch.gap, 0.0) + tolerance::largest_shift * radius;
        if (const double way = dot(shift, touch.normal); way > room)
            share = std::min(share, room / way);
    }
    if (share < 1) member.position = start + shift * share;
}

template <int D>
bool is_lone_roller(const WorldState<D>& state, const Island<D>& island,
                    const IslandTick<D>& tick) {
    if (island.pairs.size() != 1 || island.members.size() != 1 || !tick.steady) return false;
    const Pair<D>& pair = island.pairs[0];
    return state.motions.surfaces.is_triangle(pair.contact->partner) && !pair.on_edge &&
           pair.impulse > 0 && std::abs(pair.gap) <= tolerance::flush * pair.radius &&
           state.is_steady(pair.contact->ball);
}

template <int D> void bring_spins_to_now(WorldState<D>& state, const Island<D>& island) {
    for (const Member<D>& member : island.members)
        state.rules.full_spin ? state.anchor(member.ball) : state.turn_to_now(member.ball);
}

} // namespace

template <int D> struct Ticker<D>::Workspace {
    /// Apart in memory, since each is for another thread.
    struct alignas(64) Worker {
        IslandSolver<D> solver;
    };

    Islands<D> islands;
    std::vector<Worker> workers = std::vector<Worker>(1);
    std::vector<std::size_t> chunk_ends;
    std::vector<IslandTick<D>> ticks; ///< For each island, like `rests`.
    std::vector<Rest> rests;
    std::vector<Index> near;
    TickPredictor<D> predictor;

    /// Splits the islands into chunks. All are in one unless threads would pay.
    void split(unsigned threads) {
        chunk_ends.clear();
        std::size_t all = 0;
        std::size_t largest = 0;
        for (std::size_t i = 0, assigned = 0; threads > 1 && i < islands.size(); ++i) {
            const std::size_t contacts = islands[i].pairs.size();
            all += contacts;
            largest = std::max(largest, contacts);
            if (all - assigned < tuning::contacts_in_a_chunk || i + 1 == islands.size()) continue;
            chunk_ends.push_back(i + 1);
            assigned = all;
        }
        if (all - largest < tuning::contacts_worth_threads) chunk_ends.clear();
        chunk_ends.push_back(islands.size());
        if (chunk_ends.size() > 1 && workers.size() < threads) workers.resize(threads);
    }
};

template <int D> auto Ticker<D>::workspace() -> Workspace& {
    if (!workspace_) workspace_.reset(new Workspace);
    return *workspace_;
}

template <int D> std::size_t Ticker<D>::tick(WorldState<D>& state, Contacts<D>& contacts) {
    TickGroups<D>& groups = contacts.groups();
    const Index group = groups.due();
    Workspace& work = workspace();
    crushed_.clear();
    contacts.update(state, group);
    work.islands.find(state, groups.sorted(group), groups[group].loose, group);
    groups.plan_next(state, group);
    groups[group].loose.clear();

    // A contact that leaves the list is marked by losing its ball.
    for (Contact<D>* contact : work.islands.opened()) {
        contacts.end_contact(state, *contact);
        contact->ball = no_index;
    }
    sleep_tracker_.make_room(state.motions.size());
    work.ticks.resize(work.islands.size());
    for (std::size_t i = 0; i < work.islands.size(); ++i)
        work.ticks[i] = plan(state, groups, work.islands[i], group);
    solve_islands(state);
    for (std::size_t i = 0; i < work.islands.size(); ++i) {
        if (!work.ticks[i].shifts_by_mass) continue;
        for (Member<D>& member : work.islands[i].members)
            stop_at_free_balls(state, member, work.near);
    }
    for (std::size_t i = 0; i < work.islands.size(); ++i) {
        const Island<D> island = work.islands[i];
        const Rest rest = work.rests[i];
        const bool wedged = rest == Rest::wedged;
        work.ticks[i].loads.add_to(state.journal);
        const CrushWatch watch(state, island);
        if (((island.pressed || wedged) && watch.look(wedged, crushed_)) ||
            (wedged && (watch.look_for_outgrown(crushed_) || watch.look_for_buried(crushed_)))) {
            if (wedged) forget(island.members[0].ball);
        } else if (rest != Rest::moving && state.rest.sleep) {
            fall_asleep(state, contacts, island, work.ticks[i]);
        } else if (D == 3 && is_lone_roller(state, island, work.ticks[i])) {
            const Pair<D>& pair = island.pairs[0];
            contacts.begin_coasting(state, *pair.contact, pair.normal, island.members[0].velocity);
            if (state.steps[pair.contact->ball].home != group) groups[group].has_strays = true;
        }
        for (const Member<D>& member : island.members) launch(state, member);
    }
    std::erase_if(groups[group].awake,
                  [](const Contact<D>& contact) { return contact.ball == no_index; });
    groups.gather_strays(state);
    return predict_launched(state, groups[group].next);
}

template <int D>
IslandTick<D> Ticker<D>::plan(WorldState<D>& state, TickGroups<D>& groups, const Island<D>& island,
                              Index group) {
    bring_spins_to_now(state, island);
    state.steps[island.members[0].ball].facet = no_index;
    IslandTick<D> tick;
    if (island.pairs.empty()) return tick;
    tick.forcing = forcing_of(state, island);
    tick.natural = natural_scale(state, tick.forcing);
    const Scale scale = with_settings(state, tick.natural);
    const Index home = groups.group_for(state, scale.tick);
    groups[group].has_strays = groups[group].has_strays || home != group;
    // A group that is due at this very instant solves the island again.
    const double end = groups[home].next;
    tick.slow = scale.slow;
    tick.length = groups[home].tick;
    tick.step = end - state.clock.now;
    tick.calm = sleep_tracker_.is_calm(island);
    Index last = 0;
    for (const Member<D>& member : island.members) {
        Step& step = state.steps[member.ball];
        step.home = home;
        step.end = end;
        step.pace = tick.forcing.pace;
        last = std::max(last, member.ball);
    }
    if (state.trends.size() <= last) state.trends.resize(last + 1);
    return tick;
}

// What has an order, such as events, stays with the calling thread.
template <int D> void Ticker<D>::solve_islands(WorldState<D>& state) {
    Workspace& work = *workspace_;
    const auto solve = [&](const Island<D>& island, IslandTick<D>& tick, IslandSolver<D>& solver) {
        solver.tick(state, island, tick);
        const bool has_contact = !island.pairs.empty();
        for (const Member<D>& member : island.members) {
            Body& body = state.bodies[member.ball];
            body.regime = member.held ? Regime::held : state.free_regime;
            body.ticks = has_contact;
            body.run = {};
            body.quick_loss = 0;
            Flags& flags = state.motions.flags[member.ball];
            flags.pinched = flags.stuck = false;
            state.steps[member.ball].absorbed = static_cast<float>(tick.absorbed);
            state.motions.thresholds[member.ball] = tick.slow * tick.absorbed;
            if (!has_contact) forget(member.ball);
        }
        const bool watched = has_contact && (state.rest.sleep || island.pressed);
        return watched ? sleep_tracker_.note_tick(state, island, tick) : Rest::moving;
    };
    work.split(state.thread_pool.size());
    work.rests.resize(work.islands.size());
    state.thread_pool.run(work.chunk_ends.size(), [&](std::size_t chunk, unsigned worker) {
        for (std::size_t i = chunk == 0 ? 0 : work.chunk_ends[chunk - 1];
             i < work.chunk_ends[chunk]; ++i)
            work.rests[i] = solve(work.islands[i], work.ticks[i], work.workers[worker].solver);
    });
}

// The balls stay in their storm, so that whatever the solve sends them into joins them.
template <int D>
std::size_t Ticker<D>::solve_storm(WorldState<D>& state, Contacts<D>& contacts, Index group) {
    TickGroups<D>& groups = contacts.groups();
    crushed_.clear();
    groups.gather_strays(state);
    groups[group].storm_collisions = 0;
    Islands<D>& islands = workspace().islands;
    islands.find(state, groups.sorted(group), {}, group);
    const auto in_storm = [&](const Member<D>& member) {
        return state.bodies[member.ball].quick_loss >= tolerance::storm_bounces ||
               state.motions.flags[member.ball].pinched;
    };
    const auto is_stalled = [&](const Member<D>& member) {
        return state.bodies[member.ball].run.length >= tolerance::pinch_run;
    };
    const auto is_jammed = [&](const Member<D>& member) {
        return state.bodies[member.ball].run.jammed;
    };
    for (std::size_t i = 0; i < islands.size(); ++i) {
        const Island<D> island = islands[i];
        if (island.pairs.empty() ||
            std::none_of(island.members.begin(), island.members.end(), in_storm)) {
            continue;
        }
        bring_spins_to_now(state, island);
        // The storm is among the velocities of this instant.
        for (Member<D>& member : island.members) {
            member.velocity = state.motions.velocity(member.ball, state.clock.now);
            state.drop_trend(member.ball);
        }
        IslandTick<D> tick{.forcing = forcing_of(state, island)};
        tick.natural = natural_scale(state, tick.forcing);
        tick.slow = with_settings(state, tick.natural).slow;
        tick.length = groups[group].tick;
        tick.step = tick.length;
        tick.locked =
            !island.pressed && std::any_of(island.members.begin(), island.members.end(), is_jammed);
        workspace_->workers[0].solver.absorb_impact(state, island, tick);
        tick.loads.add_to(state.journal);
        if (island.pressed) CrushWatch(state, island).look(false, crushed_);
        // Where something drives the island, the solver may only have fed the storm.
        const bool pinched =
            tick.locked || (island.pressed &&
                            std::any_of(island.members.begin(), island.members.end(), is_stalled));
        for (const Member<D>& member : island.members) {
            if (pinched) state.motions.flags[member.ball].pinched = true;
            if (member.held || pinched || state.rules.full_spin || state.is_steady(member.ball))
                launch(state, member);
        }
    }
    return predict_launched(state, groups[group].next);
}

template <int D>
void Ticker<D>::fall_asleep(WorldState<D>& state, Contacts<D>& contacts, const Island<D>& island,
                            const IslandTick<D>& tick) {
    for (Member<D>& member : island.members) {
        member.velocity = {};
        state.spins[member.ball] -= stoppable_spin(state, member);
        state.bodies[member.ball].regime = Regime::asleep;
        state.bodies[member.ball].ticks = false;
        state.motions.flags[member.ball].steady = false;
        forget(member.ball);
        state.report(EventType::sleep, member.ball);
    }
    std::vector<Contact<D>> sleeping;
    sleeping.reserve(island.pairs.size());
    for (const Pair<D>& pair : island.pairs) {
        if (!pair.image) sleeping.push_back(*pair.contact);
        pair.contact->ball = no_index;
    }
    contacts.put_to_sleep(state, std::move(sleeping), tick.length, tick.loads.times(1 / tick.span),
                          state.clock.time() + tick.step / 2);
}

template <int D> void Ticker<D>::launch(WorldState<D>& state, const Member<D>& member) {
    const Index ball = member.ball;
    Path<D>& path = state.motions.paths[ball];
    path = {member.position, member.velocity, state.clock.now, path.radius};
    if (state.is_steady(ball))
        path.velocity += state.trends[ball].acceleration * (path.time - state.steps[ball].lead);
    state.start_leg(ball);
    if (member.shifted) {
        state.motions.flags[ball].shifted = true;
        state.scheduler.mark_shifted(state.motions, ball);
    } else {
        state.scheduler.mark_changed(ball);
    }
    launched_.push_back(ball);
}

template <int D> std::size_t Ticker<D>::predict_launched(WorldState<D>& state, double until) {
    const std::size_t count = launched_.size();
    workspace_->predictor.predict(state.scheduler, state.motions, launched_, state.clock.now,
                                  until);
    launched_.clear();
    return count;
}

template class Ticker<2>;
template class Ticker<3>;

} // namespace carom::detail
