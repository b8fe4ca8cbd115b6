#include "contact/ticker.hpp"

#include "contact/island_solver.hpp"
#include "schedule/crowd.hpp"

namespace carom::detail {

template <int D> struct Ticker<D>::Workspace {
    /// Apart in memory, since each is for another thread.
    struct alignas(64) Hand {
        IslandSolver<D> solver;
    };

    Islands<D> islands;
    std::vector<Hand> hands = std::vector<Hand>(1);
    std::vector<std::size_t> lot_ends;
    std::vector<std::uint8_t> drowsy; ///< For each island, whether it falls asleep.
    Crowd<D> crowd;

    /// Deals the islands into lots. All are in one unless threads would pay.
    void deal(unsigned threads) {
        lot_ends.clear();
        std::size_t all = 0;
        std::size_t largest = 0;
        for (std::size_t i = 0, dealt = 0; threads > 1 && i < islands.size(); ++i) {
            const std::size_t contacts = islands[i].pairs.size();
            all += contacts;
            largest = std::max(largest, contacts);
            if (all - dealt < tuning::contacts_in_a_lot || i + 1 == islands.size()) continue;
            lot_ends.push_back(i + 1);
            dealt = all;
        }
        if (all - largest < tuning::contacts_worth_threads) lot_ends.clear();
        lot_ends.push_back(islands.size());
        if (lot_ends.size() > 1 && hands.size() < threads) hands.resize(threads);
    }
};

template <int D> auto Ticker<D>::workspace() -> Workspace& {
    if (!workspace_) workspace_.reset(new Workspace);
    return *workspace_;
}

template <int D> std::size_t Ticker<D>::tick(Matter<D>& matter, Contacts<D>& contacts) {
    crushed_.clear();
    contacts.update(matter);
    std::vector<Contact<D>>& awake = contacts.sorted();
    Islands<D>& islands = workspace().islands;
    islands.find(matter, awake, contacts.loose());
    contacts.loose().clear();
    // From the clock, so that a snapshot whose next tick is long past has none to catch up on.
    matter.next_tick = matter.clock.now + matter.tick;

    // A contact that leaves the list is marked by losing its ball.
    for (Contact<D>* contact : islands.opened()) {
        contacts.unlatch(matter, *contact);
        contact->ball = no_index;
    }
    solve_islands(matter);
    for (std::size_t i = 0; i < islands.size(); ++i) {
        const Island<D> island = islands[i];
        if (workspace_->drowsy[i] != 0) fall_asleep(matter, contacts, island);
        for (const Member<D>& member : island.members) launch(matter, member);
    }
    std::erase_if(awake, [](const Contact<D>& contact) { return contact.ball == no_index; });
    const std::size_t visited = launched_.size();
    predict_launched(matter);
    return visited;
}

// What has an order, such as events, stays with the calling thread.
template <int D> void Ticker<D>::solve_islands(Matter<D>& matter) {
    Workspace& work = *workspace_;
    for (std::size_t i = 0; i < work.islands.size(); ++i) {
        const Island<D> island = work.islands[i];
        begin_solve(matter, island);
        if (matter.may_sleep && !island.pairs.empty()) drowsiness_.make_room(matter.motions.size());
    }
    const auto solve = [&](const Island<D>& island, IslandSolver<D>& solver) {
        solver.tick(matter, island);
        const bool latched = !island.pairs.empty();
        for (const Member<D>& member : island.members) {
            Body& body = matter.bodies[member.ball];
            body.phase = member.loaded ? Phase::loaded : Phase::free;
            body.ticks = latched;
            body.run = {};
            matter.motions.marks[member.ball].strained = false;
            if (!latched) forget(member.ball);
        }
        return latched && matter.may_sleep && drowsiness_.note_tick(matter, island);
    };
    work.deal(matter.crew.size());
    work.drowsy.resize(work.islands.size());
    matter.crew.run(work.lot_ends.size(), [&](std::size_t lot, unsigned hand) {
        for (std::size_t i = lot == 0 ? 0 : work.lot_ends[lot - 1]; i < work.lot_ends[lot]; ++i)
            work.drowsy[i] = solve(work.islands[i], work.hands[hand].solver);
    });
}

template <int D> void Ticker<D>::calm_storm(Matter<D>& matter, Contacts<D>& contacts) {
    crushed_.clear();
    Islands<D>& islands = workspace().islands;
    islands.find(matter, contacts.sorted(), {});
    const auto in_storm = [&](const Member<D>& member) {
        return matter.bodies[member.ball].quick_bounces >= tolerance::storm_bounces ||
               matter.motions.marks[member.ball].strained;
    };
    const auto is_stalled = [&](const Member<D>& member) {
        return matter.bodies[member.ball].run.length >= tolerance::strain_run;
    };
    for (std::size_t i = 0; i < islands.size(); ++i) {
        const Island<D> island = islands[i];
        if (island.pairs.empty() ||
            std::none_of(island.members.begin(), island.members.end(), in_storm)) {
            continue;
        }
        begin_solve(matter, island);
        workspace_->hands[0].solver.absorb_impact(matter, island);
        // Where something drives the island, the solver may only have fed the storm.
        const bool strained =
            island.driven && std::any_of(island.members.begin(), island.members.end(), is_stalled);
        for (const Member<D>& member : island.members) {
            if (strained) matter.motions.marks[member.ball].strained = true;
            if (member.loaded || strained || matter.cloth) launch(matter, member);
        }
    }
    predict_launched(matter);
}

template <int D> void Ticker<D>::begin_solve(Matter<D>& matter, const Island<D>& island) {
    if (matter.cloth) {
        for (const Member<D>& member : island.members) matter.anchor(member.ball);
    }
    const auto load = [](const Pair<D>& pair) {
        return pair.driven ? pair.contact->impulses.normal * pair.contact->unit : -1;
    };
    if (!island.driven) return;
    // What gives way need not be the driven pair itself, but may be the floor under it.
    const Pair<D>* culprit = nullptr;
    bool sunk = false;
    for (const Pair<D>& pair : island.pairs) {
        Contact<D>& contact = *pair.contact;
        contact.shallowest = std::min(contact.shallowest, std::max(-pair.gap, 0.0));
        const bool deep = -pair.gap > contact.shallowest + tolerance::crush_depth * pair.radius;
        if (deep)
            contact.shallowest =
                -pair.gap - tolerance::crush_depth * pair.radius * tolerance::crush_memory;
        if (deep && pair.driven) crushed_.emplace_back(contact.ball, contact.partner);
        sunk = sunk || deep;
        if (culprit == nullptr || load(pair) > load(*culprit)) culprit = &pair;
    }
    if (!sunk) return;
    crushed_.emplace_back(culprit->contact->ball, culprit->contact->partner);
    // The impulses have grown without bound, and would throw the balls once they are free.
    for (const Pair<D>& pair : island.pairs) pair.contact->impulses = {};
}

template <int D>
void Ticker<D>::fall_asleep(Matter<D>& matter, Contacts<D>& contacts, const Island<D>& island) {
    for (Member<D>& member : island.members) {
        member.velocity = {};
        matter.spins[member.ball] -= stoppable_spin(matter, member);
        matter.bodies[member.ball].phase = Phase::asleep;
        matter.bodies[member.ball].ticks = false;
        forget(member.ball);
        matter.report(EventType::sleep, member.ball);
    }
    std::vector<Contact<D>> sleeping;
    sleeping.reserve(island.pairs.size());
    for (const Pair<D>& pair : island.pairs) {
        if (!pair.echo) sleeping.push_back(*pair.contact);
        pair.contact->ball = no_index;
    }
    contacts.put_to_sleep(matter, std::move(sleeping));
}

template <int D> void Ticker<D>::launch(Matter<D>& matter, const Member<D>& member) {
    const Index ball = member.ball;
    Path<D>& path = matter.motions.paths[ball];
    path = {member.position, member.velocity, matter.clock.now, path.radius};
    matter.bodies[ball].quick_bounces = 0;
    matter.drive(ball);
    if (member.shifted) {
        matter.motions.marks[ball].nudged = true;
        matter.scheduler.mark_shifted(matter.motions, ball);
    } else {
        matter.scheduler.mark_changed(ball);
    }
    launched_.push_back(ball);
}

template <int D> void Ticker<D>::predict_launched(Matter<D>& matter) {
    workspace_->crowd.predict(matter.scheduler, matter.motions, launched_, matter.clock.now,
                              matter.next_tick);
    launched_.clear();
}

template class Ticker<2>;
template class Ticker<3>;

} // namespace carom::detail
