#include "contact/contacts.hpp"

#include "contact/adoption.hpp"
#include "contact/contact_search.hpp"
#include "contact/scales.hpp"

namespace carom::detail {
namespace {

/// For a pair that is not latched: whether the ball is latched to another piece of the obstacle.
template <int D> bool holds_elsewhere(const Motions<D>& motions, Index ball, Index partner) {
    return partner >= first_surface + 2 * D &&
           motions.lies_on(ball, motions.surfaces[partner].owner);
}

} // namespace

template <int D> void Contacts<D>::enlist(Matter<D>& matter, Index ball, Index group) {
    Step& step = matter.steps[ball];
    step.home = group;
    step.end = groups_[group].next;
    matter.bodies[ball].ticks = true;
    double& until = matter.motions.drives[ball].until;
    until = std::min(until, step.end);
}

template <int D> void Contacts<D>::move_island(Matter<D>& matter, Index ball, Index group) {
    if (matter.steps[ball].home == group) return;
    groups_[matter.steps[ball].home].has_strays = true;
    const auto move = [&](Index member) {
        if (!is_ball(member) || matter.steps[member].home == group) return;
        enlist(matter, member, group);
        disturbed_.push_back(member);
    };
    std::size_t next = disturbed_.size();
    for (move(ball); next < disturbed_.size(); ++next) {
        for (const Index partner : matter.motions.latches[disturbed_[next]]) move(partner);
    }
}

template <int D> void Contacts<D>::predict_disturbed(Matter<D>& matter, Index unless_in) {
    if (disturbed_.empty()) return;
    std::sort(disturbed_.begin(), disturbed_.end());
    disturbed_.erase(std::unique(disturbed_.begin(), disturbed_.end()), disturbed_.end());
    std::erase_if(disturbed_, [&](Index ball) { return matter.steps[ball].home == unless_in; });
    for (const Index ball : disturbed_) {
        matter.anchor(ball);
        matter.drive(ball);
        matter.scheduler.mark_changed(ball);
    }
    for (const Index ball : disturbed_)
        matter.scheduler.predict(matter.motions, ball, matter.clock.now);
    disturbed_.clear();
}

template <int D> Contact<D>* Contacts<D>::latch(Matter<D>& matter, Index ball, Index partner) {
    Motions<D>& motions = matter.motions;
    if (!motions.is_mixed()) matter.mix();
    const Touch<D> touch = motions.touch(ball, partner, matter.clock.now);
    Forcing forcing = forcing_of(matter, ball, partner, touch);
    forcing.eases = -touch.gap > tolerance::given_overlap * forcing.radius;
    const std::array ends{ball, partner};
    const std::span balls(ends.data(), is_ball(partner) ? 2 : 1);
    // A pair that is wedged is as good as dead, and one that joins an island takes on its pace.
    bool jammed = false;
    for (const Index one : balls) {
        jammed = jammed || matter.bodies[one].run.jammed;
        if (matter.bodies[one].ticks) forcing.pace = std::max(forcing.pace, matter.steps[one].pace);
    }
    const Scale scale = scale_of(matter, forcing);
    const double share = jammed ? 1 : absorbed_share(matter, matter.restitution_of(ball, partner));

    Index group = no_index;
    for (const Index one : balls) {
        const Index home = matter.steps[one].home;
        if (!matter.bodies[one].ticks || !groups_.is_fine_enough(matter, home, scale.tick))
            continue;
        if (group == no_index || groups_[home].tick < groups_[group].tick) group = home;
    }
    if (group == no_index) group = groups_.group_for(matter, scale.tick);
    for (const Index one : balls) {
        Step& step = matter.steps[one];
        if (matter.bodies[one].ticks) {
            move_island(matter, one, group);
        } else {
            step = {};
            motions.thresholds[one] = 0;
            motions.marks[one].joined = true;
            groups_[group].loose.push_back(one);
            enlist(matter, one, group);
        }
        step.pace = std::max(step.pace, forcing.pace);
        step.absorbed = std::max(step.absorbed, static_cast<float>(share));
        motions.thresholds[one] = std::max(motions.thresholds[one], scale.slow * share);
    }
    if (motions.is_latched(ball, partner)) return nullptr;

    Contact<D> contact{std::min(ball, partner), std::max(ball, partner)};
    contact.late =
        partner >= first_surface + 2 * D &&
        (motions.surfaces.advances(partner) || (forcing.eases && motions.marks[ball].covered));
    contact.intruded = forcing.eases;
    if (!motions.is_nudged(ball, partner) && !forcing.eases)
        contact.allowance = std::max(-touch.gap, 0.0);
    if (!holds_elsewhere(motions, ball, partner))
        matter.report(EventType::contact_begin, contact.ball, contact.partner);
    motions.latches.insert(ball, partner);
    if (is_ball(partner)) motions.latches.insert(partner, ball);
    return &groups_[group].fresh.emplace_back(contact);
}

template <int D>
Contact<D>* Contacts<D>::latch_and_disturb(Matter<D>& matter, Index ball, Index partner) {
    disturbed_.push_back(ball);
    if (is_ball(partner)) disturbed_.push_back(partner);
    return latch(matter, ball, partner);
}

template <int D> void Contacts<D>::check_tick(Matter<D>& matter, Index ball) {
    if (!matter.bodies[ball].ticks) return;
    const Motions<D>& motions = matter.motions;
    const double threshold = motions.thresholds[ball];
    near_.assign(motions.latches[ball].begin(), motions.latches[ball].end());
    std::sort(near_.begin(), near_.end());
    for (const Index partner : near_) {
        if (!is_ball(partner)) latch(matter, ball, partner);
    }
    if (motions.thresholds[ball] != threshold) disturbed_.push_back(ball);
}

template <int D> void Contacts<D>::check_ticks(Matter<D>& matter) {
    const double now = matter.clock.now;
    for (Index ball = 0; ball < matter.steps.size(); ++ball) {
        if (!matter.bodies[ball].ticks) continue;
        const Scale scale = scale_of(matter, forcing_of(matter, ball));
        const Index group = matter.steps[ball].home;
        if (groups_.is_fine_enough(matter, group, scale.tick)) continue;
        groups_.hasten(group, std::max(now + scale.tick / 2, std::nextafter(now, never)));
    }
    for (Index ball = 0; ball < matter.steps.size(); ++ball) {
        Step& step = matter.steps[ball];
        if (!matter.bodies[ball].ticks || step.end == groups_[step.home].next) continue;
        step.end = groups_[step.home].next;
        step.lead = now;
    }
}

template <int D> void Contacts<D>::unlatch(Matter<D>& matter, const Contact<D>& contact) {
    matter.motions.latches.erase(contact.ball, contact.partner);
    if (is_ball(contact.partner)) matter.motions.latches.erase(contact.partner, contact.ball);
    if (!holds_elsewhere(matter.motions, contact.ball, contact.partner)) {
        matter.report(EventType::contact_end, contact.ball, contact.partner);
    }
}

template <int D> void Contacts<D>::drop(Matter<D>& matter, Index ball, Index partner) {
    groups_.gather_strays(matter);
    const Contact<D> contact{std::min(ball, partner), std::max(ball, partner)};
    unlatch(matter, contact);
    TickGroup<D>& group = groups_[matter.steps[ball].home];
    group.dropped.push_back(contact.key());
    group.loose.push_back(contact.ball);
    if (is_ball(contact.partner)) group.loose.push_back(contact.partner);
}

template <int D> void Contacts<D>::let_go(Matter<D>& matter, Index ball, Index obstacle) {
    const Motions<D>& motions = matter.motions;
    if (!motions.is_mixed()) return;
    near_.assign(motions.latches[ball].begin(), motions.latches[ball].end());
    std::sort(near_.begin(), near_.end());
    for (const Index partner : near_) {
        const Index owner = is_ball(partner) ? no_index : motions.surfaces[partner].owner;
        if (obstacle == no_index || owner == obstacle) drop(matter, ball, partner);
    }
}

template <int D>
void Contacts<D>::put_to_sleep(Matter<D>& matter, std::vector<Contact<D>> contacts, double tick,
                               const Loads<D>& forces, double since) {
    if (free_sleepers_.empty()) {
        free_sleepers_.push_back(static_cast<Index>(sleepers_.size()));
        sleepers_.emplace_back();
    }
    const Index place = free_sleepers_.back();
    free_sleepers_.pop_back();
    for (const Contact<D>& contact : contacts) {
        matter.steps[contact.ball].home = place;
        if (is_ball(contact.partner)) matter.steps[contact.partner].home = place;
    }
    sleepers_[place] = {std::move(contacts), tick, forces, since};
}

template <int D> void Contacts<D>::wake(Matter<D>& matter, Index ball) {
    if (matter.bodies[ball].phase != Phase::asleep || matter.motions.trait(ball).pocketed) return;
    wake_alone(matter, ball);
    if (!has_strangers_ || matter.motions.gravity == Vec<D>{}) return waking_.clear();
    // Latching a stranger wakes it, which adds to the list.
    for (std::size_t next = 0; next < waking_.size();)
        latch_supports(matter, waking_[next++], true);
    waking_.clear();
    predict_disturbed(matter);
}

// Wakes what is known to sleep with the ball, and adds it to `waking_`.
template <int D> void Contacts<D>::wake_alone(Matter<D>& matter, Index ball) {
    const auto rouse = [&](Index sleeper, Index group) {
        if (!is_ball(sleeper) || matter.bodies[sleeper].phase != Phase::asleep) return;
        matter.bodies[sleeper].phase = Phase::loaded;
        matter.steps[sleeper].lead = matter.clock.now;
        enlist(matter, sleeper, group);
        waking_.push_back(sleeper);
        matter.report(EventType::wake, sleeper);
    };
    const Index place = matter.steps[ball].home;
    if (!matter.motions.latches[ball].empty()) {
        const Sleeper island = std::exchange(sleepers_[place], {});
        free_sleepers_.push_back(place);
        island.loads_at(matter.clock.time()).add_to(matter.journal);
        const Index group = groups_.group_for(matter, matter.rest.tick.value_or(island.tick));
        groups_[group].size += island.contacts.size();
        for (const Contact<D>& contact : island.contacts) {
            rouse(contact.ball, group);
            rouse(contact.partner, group);
            groups_[group].fresh.push_back(contact);
        }
    } else if (matter.motions.gravity == Vec<D>{}) {
        matter.bodies[ball].phase = Phase::free;
        matter.report(EventType::wake, ball);
    } else {
        const Scale scale = scale_of(matter, forcing_of(matter, ball));
        const Index group = groups_.group_for(matter, scale.tick);
        rouse(ball, group);
        groups_[group].loose.push_back(ball);
    }
}

template class Contacts<2>;
template class Contacts<3>;

} // namespace carom::detail
