// How `Contacts` finds the pairs that latch without a collision. Only contacts.cpp includes this.
#pragma once

#include "contact/contacts.hpp"
#include "contact/scales.hpp"

namespace carom::detail {

/// Whether a pair closes or parts so slowly that latching it takes no more than its bounces would.
template <int D>
bool is_settled(const Matter<D>& matter, Index ball, Index partner, const Touch<D>& touch) {
    const double restitution = matter.restitution_of(ball, partner);
    const double share = restitution == 1 ? 0 : latch_share(matter, restitution);
    const Forcing forcing = forcing_of(matter, ball, partner, touch);
    return std::abs(matter.motions.closing_speed(ball, partner, touch.normal, matter.clock.now)) <=
           scale_of(matter, forcing).slow * std::max(share, tolerance::still_speed);
}

template <int D> bool is_upright(const Motions<D>& motions, const Touch<D>& touch) {
    return std::abs(dot(touch.normal, motions.gravity)) >
           tolerance::support * length(motions.gravity);
}

template <int D>
const std::vector<Index>& Contacts<D>::unlatched_near(Matter<D>& matter, Index ball, double gap,
                                                      bool with_balls) {
    std::vector<Index>& near = near_;
    matter.find_touching(ball, gap, with_balls, near);
    std::erase_if(near, [&](Index partner) { return matter.motions.is_latched(ball, partner); });
    return near;
}

template <int D> void Contacts<D>::welcome(Matter<D>& matter, Index ball) {
    const Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;
    if (matter.bodies[ball].phase == Phase::asleep) {
        if (matter.gravity_of(ball) == Vec<D>{}) return;
        const std::vector<Index>& near = unlatched_near(matter, ball, tolerance::margin, true);
        const auto moves = [&](Index partner) {
            if (!is_ball(partner)) return motions.surfaces[partner].moves;
            return matter.bodies[partner].phase != Phase::asleep &&
                   dot(motions.touch(ball, partner, now).normal, matter.gravity_of(ball)) > 0;
        };
        if (std::any_of(near.begin(), near.end(), moves)) wake(matter, ball);
        return;
    }
    // A copy, because waking looks round too.
    const std::vector<Index> partners = unlatched_near(matter, ball, -tolerance::slop, true);
    for (const Index partner : partners) {
        const Touch<D> touch = motions.touch(ball, partner, now);
        const bool deep =
            -touch.gap > tolerance::given_overlap * motions.pair_radius(ball, partner);
        if (!deep && !is_settled(matter, ball, partner, touch)) continue;
        if (is_ball(partner)) wake(matter, partner);
        latch_and_disturb(matter, ball, partner);
    }
    // What stands on the ground must not sink before its first tick.
    const auto lay = [&](Index one, Index support) {
        if (!is_ball(one) || matter.bodies[one].phase != Phase::free) return;
        matter.lay_on(one, support);
        if (matter.bodies[one].phase == Phase::loaded) disturbed_.push_back(one);
    };
    for (std::size_t next = 0; next < disturbed_.size();) {
        const Index one = disturbed_[next++];
        for (const Index partner : motions.latches[one]) {
            lay(one, partner);
            lay(partner, one);
        }
    }
    predict_disturbed(matter);
}

template <int D> void Contacts<D>::latch_covered(Matter<D>& matter, Index ball, Index obstacle) {
    std::vector<Index> pieces;
    matter.find_touching(ball, -tolerance::slop, false, pieces);
    for (const Index piece : pieces) {
        if (matter.motions.surfaces[piece].owner != obstacle) continue;
        wake(matter, ball);
        // Waking may have latched it as one that it lay on.
        if (matter.motions.is_latched(ball, piece)) drop(matter, ball, piece);
        Contact<D>* contact = latch_and_disturb(matter, ball, piece);
        contact->allowance = 0;
        contact->late = matter.motions.marks[ball].covered = true;
    }
    predict_disturbed(matter);
}

template <int D> void Contacts<D>::take_over(Matter<D>& matter) {
    Motions<D>& motions = matter.motions;
    for (Index ball = 0; ball < motions.size(); ++ball) {
        const bool falls = matter.gravity_of(ball) != Vec<D>{};
        if (!falls && !matter.scheduler.may_touch_more(ball, 0)) continue;
        const double gap = falls ? tolerance::slop : -tolerance::slop;
        for (const Index partner : unlatched_near(matter, ball, gap, true)) {
            const Touch<D> touch = motions.touch(ball, partner, matter.clock.now);
            const bool deep = -touch.gap > tolerance::slop * motions.pair_radius(ball, partner);
            const bool rests = matter.restitution_of(ball, partner) < 1 &&
                               is_settled(matter, ball, partner, touch);
            if (deep || rests) latch_and_disturb(matter, ball, partner)->allowance = 0;
        }
    }
    for (const Index ball : disturbed_) {
        groups_.hasten(matter.steps[ball].home, matter.clock.now);
        matter.steps[ball].end = matter.clock.now;
    }
    predict_disturbed(matter);
}

template <int D> void Contacts<D>::latch_supports(Matter<D>& matter, Index ball, bool was_asleep) {
    const Motions<D>& motions = matter.motions;
    const double gap = was_asleep ? tolerance::margin : tolerance::slop;
    for (const Index partner : unlatched_near(matter, ball, gap, true)) {
        const Touch<D> touch = motions.touch(ball, partner, matter.clock.now);
        const bool supports = is_upright(motions, touch);
        const Phase phase = is_ball(partner) ? matter.bodies[partner].phase : Phase::loaded;
        const bool latches =
            was_asleep
                ? phase != Phase::free && (supports || matter.restitution_of(ball, partner) < 1)
                : phase != Phase::asleep && supports && is_settled(matter, ball, partner, touch);
        if (!latches) continue;
        if (phase == Phase::asleep) wake_alone(matter, partner);
        latch_and_disturb(matter, ball, partner);
    }
}

template <int D> void Contacts<D>::hand_on(Matter<D>& matter, Index ball) {
    const Motions<D>& motions = matter.motions;
    const double now = matter.clock.now;
    const double margin = matter.steps[ball].margin();
    for (const Index piece : unlatched_near(matter, ball, margin, false)) {
        // A piece that the ball runs into is a collision of its own.
        const Vec<D> normal = motions.touch(ball, piece, now).normal;
        if (motions.closing_speed(ball, piece, normal, now) <= motions.thresholds[ball])
            latch_and_disturb(matter, ball, piece);
    }
}

template <int D> void Contacts<D>::update(Matter<D>& matter, Index group) {
    Motions<D>& motions = matter.motions;
    // The order of the loose balls depends on when strays were gathered, which a snapshot changes.
    const auto gather = [&] {
        groups_.gather_strays(matter);
        std::sort(groups_[group].loose.begin(), groups_[group].loose.end());
    };
    gather();
    for (std::size_t next = 0; next < groups_[group].loose.size();) {
        const Index ball = groups_[group].loose[next++];
        if (!motions.marks[ball].joined || !matter.bodies[ball].ticks) continue;
        motions.marks[ball].joined = false;
        if (motions.gravity != Vec<D>{}) latch_supports(matter, ball, false);
    }
    if (!motions.surfaces.pieces().empty()) {
        leaving_.clear();
        for (const Contact<D>& contact : groups_.sorted(group)) {
            if (contact.partner >= first_surface + 2 * D &&
                !motions.touch(contact.ball, contact.partner, matter.clock.now).facing)
                leaving_.emplace_back(contact.ball, contact.partner);
        }
        for (const auto& [ball, piece] : leaving_) {
            hand_on(matter, ball);
            drop(matter, ball, piece);
        }
    }
    predict_disturbed(matter, group);
    gather();
}

} // namespace carom::detail
