#include "contact/contacts.hpp"

namespace carom::detail {
namespace {

/// The first multiple of the tick from now on.
template <int D> double first_tick(const Matter<D>& matter) {
    const Clock& clock = matter.clock;
    if (matter.tick == 0) return clock.now;
    const double multiple = std::ceil(clock.time() / matter.tick) * matter.tick - clock.origin;
    return std::clamp(multiple, clock.now, clock.now + matter.tick);
}

/// For a pair that is not latched: whether the ball is latched to another piece of the obstacle.
template <int D> bool holds_elsewhere(const Motions<D>& motions, Index ball, Index partner) {
    if (partner < first_surface + 2 * D) return false;
    const std::span<const Index> held = motions.latches[ball];
    return std::any_of(held.begin(), held.end(), [&](Index other) {
        return !is_ball(other) && motions.surfaces[other].owner == motions.surfaces[partner].owner;
    });
}

} // namespace

template <int D> void Contacts<D>::enlist(Matter<D>& matter, Index ball) {
    if (matter.next_tick < matter.clock.now) matter.next_tick = first_tick(matter);
    matter.bodies[ball].ticks = true;
    double& until = matter.motions.drives[ball].until;
    until = std::min(until, matter.next_tick);
}

template <int D> void Contacts<D>::latch(Matter<D>& matter, Index ball, Index partner) {
    Motions<D>& motions = matter.motions;
    if (motions.is_latched(ball, partner)) return;
    if (!motions.is_mixed()) matter.mix();
    Contact<D> contact{std::min(ball, partner), std::max(ball, partner)};
    if (!motions.is_nudged(ball, partner)) {
        const double depth = -motions.touch(ball, partner, matter.clock.now).gap;
        const bool given = depth <= tolerance::given_overlap * motions.pair_radius(ball, partner);
        contact.allowance = given ? std::max(depth, 0.0) : 0;
    }
    fresh_.push_back(contact);
    if (!holds_elsewhere(motions, ball, partner)) {
        matter.report(EventType::contact_begin, contact.ball, contact.partner);
    }
    for (const auto& [one, other] : {std::pair(ball, partner), std::pair(partner, ball)}) {
        if (!is_ball(one)) continue;
        motions.latches.insert(one, other);
        if (!matter.bodies[one].ticks) joined_.push_back(one);
        enlist(matter, one);
    }
}

template <int D> void Contacts<D>::unlatch(Matter<D>& matter, const Contact<D>& contact) {
    matter.motions.latches.erase(contact.ball, contact.partner);
    if (is_ball(contact.partner)) matter.motions.latches.erase(contact.partner, contact.ball);
    if (!holds_elsewhere(matter.motions, contact.ball, contact.partner)) {
        matter.report(EventType::contact_end, contact.ball, contact.partner);
    }
}

// A latch changes when its pair collides, so outside a tick or a collision it needs a new forecast.
template <int D> void Contacts<D>::latch_and_predict(Matter<D>& matter, Index ball, Index partner) {
    latch(matter, ball, partner);
    matter.scheduler.mark_changed(ball);
    matter.scheduler.predict(matter.motions, ball, matter.clock.now);
}

template <int D> void Contacts<D>::let_go(Matter<D>& matter, Index ball, Index obstacle) {
    const Motions<D>& motions = matter.motions;
    if (!motions.is_mixed()) return;
    near_.assign(motions.latches[ball].begin(), motions.latches[ball].end());
    std::sort(near_.begin(), near_.end());
    for (const Index partner : near_) {
        const Index owner = is_ball(partner) ? no_index : motions.surfaces[partner].owner;
        if (obstacle != no_index && owner != obstacle) continue;
        const Contact<D> contact{std::min(ball, partner), std::max(ball, partner)};
        unlatch(matter, contact);
        dropped_.push_back(contact.key());
        loose_.push_back(contact.ball);
        if (is_ball(contact.partner)) loose_.push_back(contact.partner);
    }
}

template <int D> void Contacts<D>::latch_intruder(Matter<D>& matter, Index ball) {
    // A copy, because waking looks round too.
    const std::vector<Index> partners =
        unlatched_near(matter, ball, -tolerance::given_overlap, true);
    for (const Index partner : partners) {
        wake(matter, ball);
        if (is_ball(partner)) wake(matter, partner);
        latch_and_predict(matter, ball, partner);
    }
}

template <int D> void Contacts<D>::put_to_sleep(Matter<D>& matter, std::vector<Contact<D>> island) {
    if (free_islands_.empty()) {
        free_islands_.push_back(static_cast<Index>(islands_.size()));
        islands_.emplace_back();
    }
    const Index place = free_islands_.back();
    free_islands_.pop_back();
    for (const Contact<D>& contact : island) {
        matter.bodies[contact.ball].island = place;
        if (is_ball(contact.partner)) matter.bodies[contact.partner].island = place;
    }
    islands_[place] = std::move(island);
}

template <int D> void Contacts<D>::wake(Matter<D>& matter, Index ball) {
    if (matter.bodies[ball].phase != Phase::asleep || matter.motions.trait(ball).pocketed) return;
    wake_alone(matter, ball);
    if (!has_strangers_ || matter.motions.gravity == Vec<D>{}) return waking_.clear();
    // Latching a stranger wakes it, which adds to the list.
    for (std::size_t next = 0; next < waking_.size();)
        latch_supports(matter, waking_[next++], true);
    waking_.clear();
}

// Wakes what is known to sleep with the ball, and adds it to `waking_`.
template <int D> void Contacts<D>::wake_alone(Matter<D>& matter, Index ball) {
    const auto rouse = [&](Index sleeper) {
        if (!is_ball(sleeper) || matter.bodies[sleeper].phase != Phase::asleep) return;
        matter.bodies[sleeper].phase = Phase::loaded;
        matter.bodies[sleeper].island = no_index;
        enlist(matter, sleeper);
        waking_.push_back(sleeper);
        matter.report(EventType::wake, sleeper);
    };
    const Index island = matter.bodies[ball].island;
    if (island != no_index) {
        for (const Contact<D>& contact : std::exchange(islands_[island], {})) {
            rouse(contact.ball);
            rouse(contact.partner);
            fresh_.push_back(contact);
        }
        free_islands_.push_back(island);
    } else if (matter.motions.gravity == Vec<D>{}) {
        matter.bodies[ball].phase = Phase::free;
        matter.report(EventType::wake, ball);
    } else {
        rouse(ball);
        loose_.push_back(ball);
    }
}

template <int D>
const std::vector<Index>& Contacts<D>::unlatched_near(Matter<D>& matter, Index ball, double gap,
                                                      bool with_balls) {
    std::vector<Index>& near = near_;
    matter.find_touching(ball, gap, with_balls, near);
    std::erase_if(near, [&](Index partner) { return matter.motions.is_latched(ball, partner); });
    return near;
}

template <int D> void Contacts<D>::latch_supports(Matter<D>& matter, Index ball, bool was_asleep) {
    const Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;
    const double gap = was_asleep ? tolerance::margin : tolerance::slop;
    for (const Index partner : unlatched_near(matter, ball, gap, true)) {
        const Touch<D> touch = motions.touch(ball, partner, now);
        const bool elastic = matter.restitution_of(ball, partner) == 1;
        const bool supports = std::abs(dot(touch.normal, motions.gravity)) >
                              tolerance::support * length(motions.gravity);
        const bool sleeps = is_ball(partner) && matter.bodies[partner].phase == Phase::asleep;
        if (was_asleep) {
            if ((is_ball(partner) && !sleeps && matter.bodies[partner].phase == Phase::free) ||
                (elastic && !supports)) {
                continue;
            }
        } else {
            const double closing = motions.closing_speed(ball, partner, touch.normal, now);
            const double still = motions.threshold_speed * (elastic ? tolerance::still_speed : 1);
            if (!supports || sleeps || std::abs(closing) > still) continue;
        }
        if (sleeps) wake_alone(matter, partner);
        was_asleep ? latch_and_predict(matter, ball, partner) : latch(matter, ball, partner);
    }
}

template <int D> void Contacts<D>::hand_on(Matter<D>& matter, const Contact<D>& contact) {
    const Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;

    for (const Index piece : unlatched_near(matter, contact.ball, tolerance::margin, false)) {
        // A piece that the ball runs into is a collision of its own.
        const Vec<D> normal = motions.touch(contact.ball, piece, now).normal;
        if (motions.closing_speed(contact.ball, piece, normal, now) <= motions.threshold_speed)
            latch(matter, contact.ball, piece);
    }
}

template <int D> void Contacts<D>::update(Matter<D>& matter) {
    const Motions<D>& motions = matter.motions;
    for (std::size_t next = 0; next < joined_.size() && motions.gravity != Vec<D>{};) {
        const Index ball = joined_[next++];
        if (matter.bodies[ball].ticks) latch_supports(matter, ball, false);
    }
    joined_.clear();
    if (motions.surfaces.pieces().empty()) return;
    std::erase_if(sorted(), [&](const Contact<D>& contact) {
        if (contact.partner < first_surface + 2 * D) return false;
        if (motions.touch(contact.ball, contact.partner, matter.clock.now).facing) return false;
        hand_on(matter, contact);
        unlatch(matter, contact);
        loose_.push_back(contact.ball);
        return true;
    });
}

template <int D> std::vector<Contact<D>>& Contacts<D>::sorted() {
    if (fresh_.empty() && dropped_.empty()) return awake_;
    const auto by_key = [](const Contact<D>& a, const Contact<D>& b) { return a.key() < b.key(); };
    // A pair that was dropped and has latched again stands twice, and the older must come first.
    dropped_.empty() ? std::sort(fresh_.begin(), fresh_.end(), by_key)
                     : std::stable_sort(fresh_.begin(), fresh_.end(), by_key);
    merged_.resize(awake_.size() + fresh_.size());
    std::merge(awake_.begin(), awake_.end(), fresh_.begin(), fresh_.end(), merged_.begin(), by_key);
    awake_.swap(merged_);
    fresh_.clear();
    if (dropped_.empty()) return awake_;

    std::sort(dropped_.begin(), dropped_.end());
    auto next = dropped_.begin();
    auto kept = awake_.begin();
    for (const Contact<D>& contact : awake_) {
        if (next != dropped_.end() && *next == contact.key()) {
            ++next;
        } else {
            *kept++ = contact;
        }
    }
    awake_.erase(kept, awake_.end());
    dropped_.clear();
    return awake_;
}

template class Contacts<2>;
template class Contacts<3>;

} // namespace carom::detail
