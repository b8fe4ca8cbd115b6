#include "collision/cascade.hpp"

#include "collision/linked_impact.hpp"
#include "collision/speed_limit.hpp"
#include "collision/thermal_wall.hpp"

#include <numeric>

namespace carom::detail {
namespace {

/// Whether the ball is in a run of collisions that a cascade has failed to end.
template <int D> bool has_given_up(const WorldState<D>& state, Index ball) {
    const Run& run = state.bodies[ball].run;
    const double waited = state.clock.now - state.motions.paths[ball].time;
    if (run.jammed || !run.collapsed) return run.jammed;
    const double speed = length(state.motions.paths[ball].velocity);
    return waited < tolerance::quick_bounce * state.natural_tick(ball, speed);
}

/// What joints or a mount would pass an impulse on from is left to a collision of its own.
template <int D>
void find_loose_touching(WorldState<D>& state, Index ball, std::vector<Index>& out) {
    state.find_touching(ball, tolerance::touch_gap, true, out);
    std::erase_if(out, [&](Index partner) { return is_linked(state.motions, partner); });
}

template <int D> bool leads_on(const WorldState<D>& state, Index ball) {
    if (has_given_up(state, ball)) return false;
    if (!state.motions.is_general()) return true;
    const std::span<const Index> held = state.motions.partners[ball];
    return std::none_of(held.begin(), held.end(), is_ball);
}

} // namespace

template <int D> bool Cascade<D>::gather(WorldState<D>& state, Index ball, Index partner) {
    const Motions<D>& motions = state.motions;
    bool alone = true;
    for (const Index one : {ball, partner}) {
        if (!is_ball(one)) continue;
        if (has_given_up(state, one)) return false;
        if (!alone || !state.scheduler.may_touch_more(one, 1) || !leads_on(state, one)) continue;
        find_loose_touching(state, one, touching_);
        alone = std::all_of(touching_.begin(), touching_.end(),
                            [&](Index other) { return other == ball || other == partner; });
    }
    if (alone) return false;
    // In so small a box the pair may have met in another image than the nearest.
    if (is_ball(partner) &&
        spans_box(motions.space, motions.paths[ball].radius + motions.paths[partner].radius)) {
        return false;
    }

    member_of_ball_.resize(motions.size(), no_index);
    add_link(state, ball, partner);
    for (Member& member : members_) member.struck = true;
    for (Index member = 0; member < members_.size(); ++member) {
        if (leads_on(state, members_[member].ball)) search(state, member);
    }
    for (const Member& member : members_) member_of_ball_[member.ball] = no_index;
    return true;
}

template <int D> Index Cascade<D>::member_of(Index ball) {
    Index& member = member_of_ball_[ball];
    if (member == no_index) {
        member = static_cast<Index>(members_.size());
        members_.push_back({ball});
    }
    return member;
}

template <int D> void Cascade<D>::search(WorldState<D>& state, Index member) {
    const Index ball = members_[member].ball;
    // Two pieces that meet where the ball touches them are one surface.
    const auto is_known = [&](Index partner) {
        const Vec<D> normal = is_ball(partner)
                                  ? Vec<D>{}
                                  : state.motions.touch(ball, partner, state.clock.now).normal;
        for (Index end = members_[member].first_end; end != no_index;
             end = links_[end / 2].next_ends[end % 2]) {
            const Encounter<D>& known = links_[end / 2].encounter;
            if (known.ball == partner || known.partner == partner) return true;
            if (!is_ball(known.partner) &&
                length(known.separation - normal) < tolerance::same_normal)
                return true;
        }
        return false;
    };
    find_loose_touching(state, ball, touching_);
    for (const Index partner : touching_) {
        if (!is_known(partner)) add_link(state, std::min(ball, partner), std::max(ball, partner));
    }
}

template <int D> void Cascade<D>::add_link(const WorldState<D>& state, Index ball, Index partner) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    Vec<D> separation = is_ball(partner)
                            ? motions.position(partner, now) - motions.position(ball, now)
                            : motions.touch(ball, partner, now).normal;
    if (is_ball(partner)) separation = motions.space.nearest(separation, now);
    Link link{{member_of(ball), is_ball(partner) ? member_of(partner) : no_index},
              encounter_of(motions, ball, partner, separation, now)};
    const auto index = static_cast<Index>(links_.size());
    for (Index side = 0; side < 2 && link.members[side] != no_index; ++side) {
        link.next_ends[side] =
            std::exchange(members_[link.members[side]].first_end, 2 * index + side);
    }
    links_.push_back(link);
}

template <int D> void Cascade<D>::start(WorldState<D>& state) {
    waiting_.resize(links_.size());
    std::iota(waiting_.begin(), waiting_.end(), Index{0});
    choose_round(state);
}

template <int D> void Cascade<D>::choose_round(const WorldState<D>& state) {
    const Motions<D>& motions = state.motions;
    double fastest = 0;
    std::erase_if(waiting_, [&](Index index) {
        Link& link = links_[index];
        const Encounter<D>& encounter = link.encounter;
        const double closing = link.impact.closing_speed = closing_speed(state, encounter);
        const bool has_contact = motions.in_contact(encounter.ball, encounter.partner);
        link.waiting =
            closing > (has_contact ? motions.threshold(encounter.ball, encounter.partner) : 0);
        if (link.waiting) fastest = std::max(fastest, closing);
        return !link.waiting;
    });
    round_.clear();
    for (const Index index : waiting_) {
        const double closing = links_[index].impact.closing_speed;
        if (closing >= tolerance::simultaneous_speed * fastest) round_.push_back(index);
    }
    std::sort(round_.begin(), round_.end());
    if (round_.empty() || !collapsing_) return;

    // Where something drives the cluster, there may be no way to stop every approach.
    round_.clear();
    for (Index index = 0; index < links_.size(); ++index) {
        const Encounter<D>& encounter = links_[index].encounter;
        if (!motions.is_driven(encounter.ball, encounter.partner)) round_.push_back(index);
    }
}

template <int D> Index Cascade<D>::load_of(const Link& link) const {
    const auto [a, b] = link.members;
    return std::max(members_[a].load, b == no_index ? 0 : members_[b].load);
}

template <int D>
void Cascade<D>::step(WorldState<D>& state, Contacts<D>& contacts, Watchdog<D>& watchdog) {
    for (const Index index : round_) {
        for_each_member(links_[index], [&](Member& member) {
            ++member.load;
            if (std::exchange(member.struck, true)) return;
            member.waited = state.clock.now - state.motions.paths[member.ball].time;
            contacts.wake(state, member.ball);
            state.anchor(member.ball);
        });
    }
    shared_.clear();
    for (const Index index : round_) {
        Link& link = links_[index];
        if (collapsing_ || load_of(link) > 1) {
            shared_.push_back(index);
            continue;
        }
        const Encounter<D>& pair = link.encounter;
        link.impact = bounce(
            state, pair, state.restitution_at(pair.ball, pair.partner, link.impact.closing_speed));
        add_energy(state, pair, link.impact);
    }
    if (!shared_.empty()) resolve_together(state);

    const bool was_last = collapsing_;
    bool jammed = false;
    for (const Index index : round_) {
        const Link& link = links_[index];
        const Encounter<D>& pair = link.encounter;
        if (link.impact.impulse > 0 && !state.drives.empty()) limit_speeds(state, pair);
        if (link.impact.impulse > 0) state.report_hit(pair.ball, pair.partner, link.impact);
        if (state.motions.is_driven(pair.ball, pair.partner)) {
            std::uint8_t& squeezes = state.bodies[pair.ball].squeezes;
            count_in_a_row(squeezes, true);
            jammed = jammed || squeezes >= tolerance::storm_bounces;
        }
        for_each_member(link, [&](Member& member) {
            watchdog.note(state, member.ball, pair, std::exchange(member.waited, 0), link.impact);
            const Run& run = state.bodies[member.ball].run;
            jammed = jammed || run.jammed;
            collapsing_ = collapsing_ || run.loss > tolerance::collapse_loss;
            if (std::exchange(member.load, 0) > 0) put_links_to_wait(member);
        });
    }
    if (was_last || jammed) {
        for (const Member& member : members_) {
            if (member.struck) state.bodies[member.ball].run.collapsed = true;
        }
        return finish(state);
    }
    choose_round(state);
    if (round_.empty()) finish(state);
}

template <int D> void Cascade<D>::put_links_to_wait(const Member& member) {
    for (Index end = member.first_end; end != no_index; end = links_[end / 2].next_ends[end % 2]) {
        if (!std::exchange(links_[end / 2].waiting, true)) waiting_.push_back(end / 2);
    }
}

template <int D> void Cascade<D>::resolve_together(WorldState<D>& state) {
    LargeVector<Path<D>>& paths = state.motions.paths;
    inverse_masses_.assign(1, 0);
    shared_contacts_.clear();
    for (const Index index : shared_) {
        Link& link = links_[index];
        for_each_member(link, [&](Member& member) {
            if (member.place != 0) return;
            member.place = static_cast<Index>(inverse_masses_.size());
            inverse_masses_.push_back(1 / state.bodies[member.ball].mass);
        });
        const auto [a, b] = link.members;
        const Encounter<D>& pair = link.encounter;
        const Vec<D> other = b == no_index ? pair.drift : paths[pair.partner].velocity + pair.drift;
        const Vec<D> normal = pair.normal();
        link.impact = {normal, dot(paths[pair.ball].velocity + pair.growth_rate - other, normal)};
        shared_contacts_.push_back({members_[a].place, b == no_index ? 0 : members_[b].place,
                                    normal, link.impact.closing_speed,
                                    collapsing_ ? 0
                                                : state.restitution_at(pair.ball, pair.partner,
                                                                       link.impact.closing_speed)});
    }
    impulses_.solve(shared_contacts_, inverse_masses_);

    for (std::size_t i = 0; i < shared_.size(); ++i) {
        Link& link = links_[shared_[i]];
        const SharedContact<D>& solved = shared_contacts_[i];
        link.impact.impulse = solved.impulse;
        const Vec<D> push = solved.normal * solved.impulse;
        paths[link.encounter.ball].velocity -= push * inverse_masses_[solved.a];
        if (solved.b != 0)
            paths[link.encounter.partner].velocity += push * inverse_masses_[solved.b];
        for_each_member(link, [](Member& member) { member.place = 0; });
    }
    // All friction follows from one state. Each contact stops only its share of its slip, so that
    // together they add no energy.
    grips_.clear();
    for (const Index index : shared_) {
        const Link& link = links_[index];
        grips_.push_back(
            FrictionPair<D>(state, link.encounter).impulse(link.impact, 1.0 / load_of(link)));
    }
    for (std::size_t i = 0; i < shared_.size(); ++i) {
        Link& link = links_[shared_[i]];
        if (grips_[i] != Vec3{})
            FrictionPair<D>(state, link.encounter).apply(link.impact, grips_[i]);
        if (!collapsing_) add_energy(state, link.encounter, link.impact, 1.0 / load_of(link));
    }
}

template <int D> void Cascade<D>::finish(WorldState<D>& state) {
    std::erase_if(members_, [](const Member& member) { return !member.struck; });
    for (const Member& member : members_) {
        state.lift_off(member.ball);
        state.start_leg(member.ball);
    }
    for (const Member& member : members_)
        state.scheduler.predict(state.motions, member.ball, state.clock.now);
    members_.clear();
    links_.clear();
    collapsing_ = false;
}

template class Cascade<2>;
template class Cascade<3>;

} // namespace carom::detail
