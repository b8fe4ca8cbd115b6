#include "contact/sleepers.hpp"

#include "contact/bearing.hpp"

namespace carom::detail {
namespace {

template <int D> bool sleeps(const WorldState<D>& state, Index partner) {
    return is_ball(partner) && state.bodies[partner].regime == Regime::asleep;
}

} // namespace

template <int D>
void Sleepers<D>::add(WorldState<D>& state, std::span<const Index> balls,
                      std::span<Contact<D>* const> contacts, double tick, double since) {
    if (free_parts_.empty()) {
        free_parts_.push_back(static_cast<Index>(parts_.size()));
        parts_.emplace_back();
    }
    const Index place = free_parts_.back();
    free_parts_.pop_back();
    Part& part = parts_[place] = {{}, tick, {}, since, {}, static_cast<Index>(balls.size())};
    if (burdens_.size() <= balls.back()) burdens_.resize(balls.back() + 1);
    for (const Index ball : balls) {
        state.steps[ball].home = place;
        const Vec<D> weight = state.pull_of(ball) * state.bodies[ball].mass;
        burdens_[ball] = {weight, length(weight) / 2};
    }

    Vec<D> held; // Along each axis, by all that holds the island.
    for (Contact<D>* contact : contacts) {
        const auto [normal, force, loads] = bearing_of(state, *contact);
        const bool taken = sleeps(state, contact->ball) &&
                           (!is_ball(contact->partner) || sleeps(state, contact->partner));
        for (const auto& [one, own] :
             {std::pair(contact->ball, -force), std::pair(contact->partner, force)}) {
            if (is_ball(one) && !sleeps(state, one)) continue;
            if (is_ball(one) && state.steps[one].home == place) {
                burdens_[one].load += length(own) / 2;
                if (taken) burdens_[one].force += own;
                continue;
            }
            for (int wall = 0; wall < 2 * D; ++wall) {
                const double size = std::abs(own[wall / 2]);
                held[wall / 2] += size / 2;
                part.shares.walls[wall] +=
                    is_ball(one) ? parts_[state.steps[one].home].shares.walls[wall] * size
                                 : loads.walls[wall];
            }
            share_footing(state, part.footing, one, own, taken);
            if (is_ball(one) && taken) add_force(state, one, own, since);
        }
        if (!taken) continue;
        part.forces.add(loads);
        part.contacts.push_back(*contact);
        contact->ball = no_index;
    }
    std::sort(part.contacts.begin(), part.contacts.end(), comes_before<D>);
    for (int wall = 0; wall < 2 * D; ++wall)
        part.shares.walls[wall] = held[wall / 2] > 0 ? part.shares.walls[wall] / held[wall / 2] : 0;
    for (auto& foot : part.footing.feet) {
        for (int axis = 0; axis < D; ++axis)
            foot.share[axis] = held[axis] > 0 ? foot.share[axis] / held[axis] : 0;
    }
    for (const Index ball : balls) {
        part.forces.add(passed_on(state, ball, burdens_[ball].force));
        part.footing.excess += burdens_[ball].force;
    }
}

template <int D>
void Sleepers<D>::share_footing(const WorldState<D>& state, Footing<D>& footing, Index support,
                                Vec<D> force, bool taken) const {
    if (is_ball(support)) {
        for (const auto& foot : parts_[state.steps[support].home].footing.feet)
            footing.on(foot.bearer).share += scale(foot.share, magnitudes(force));
        return;
    }
    auto& foot = footing.on(bearer_of(state.motions.surfaces, support));
    foot.share += magnitudes(force);
    if (taken) foot.force += force;
}

template <int D> Vec<D> Sleepers<D>::impulse_on(Index obstacle, double time) const {
    Vec<D> impulse;
    for (const Part& part : parts_) {
        for (const auto& foot : part.footing.feet) {
            if (foot.bearer == obstacle)
                impulse += part.footing.impulse_on(foot, std::max(time - part.since, 0.0));
        }
    }
    return impulse;
}

template <int D>
Footing<D> Sleepers<D>::passing(const WorldState<D>& state,
                                std::span<const Contact<D>> contacts) const {
    std::vector<Vec<D>> pushes(parts_.size());
    for (const Contact<D>& contact : contacts) {
        const bool first = sleeps(state, contact.ball);
        if (!is_ball(contact.partner) || first == sleeps(state, contact.partner)) continue;
        pushes[state.steps[first ? contact.ball : contact.partner].home] +=
            bearing_of(state, contact).force * (first ? -1 : 1);
    }
    Footing<D> sum;
    for (std::size_t i = 0; i < parts_.size(); ++i)
        parts_[i].footing.pass_to(sum, parts_[i].footing.excess + pushes[i]);
    return sum;
}

template <int D>
void Sleepers<D>::remove(WorldState<D>& state, Index ball, double until,
                         std::vector<Contact<D>>& awake) {
    const Index home = state.steps[ball].home;
    const std::span<const Index> partners = state.motions.partners[ball];
    partners_.assign(partners.begin(), partners.end());
    std::sort(partners_.begin(), partners_.end());
    for (const Index partner : partners_) {
        if (is_ball(partner) && !sleeps(state, partner)) continue;
        const std::uint64_t key =
            Contact<D>{std::min(ball, partner), std::max(ball, partner)}.key();
        Index place = home;
        Contact<D>* contact = find(place, key);
        if (contact == nullptr) contact = find(place = state.steps[partner].home, key);
        const auto [normal, force, loads] = bearing_of(state, awake.emplace_back(*contact));
        change_loads(state, place, loads.times(-1), until);
        if (!is_ball(partner))
            parts_[place].footing.on(bearer_of(state.motions.surfaces, partner)).force -= force;
        if (is_ball(partner)) add_force(state, partner, partner < ball ? force : -force, until);
        contact->has_woken = true;
        Part& part = parts_[place];
        if (std::size_t{2} * ++part.woken_contacts > part.contacts.size())
            part.drop_woken_contacts();
    }
    add_force(state, ball, -burdens_[ball].force, until);
    if (--parts_[home].balls > 0) return;
    parts_[home] = {};
    free_parts_.push_back(home);
}

template <int D> Contact<D>* Sleepers<D>::find(Index place, std::uint64_t key) {
    std::vector<Contact<D>>& contacts = parts_[place].contacts;
    const auto found = std::partition_point(
        contacts.begin(), contacts.end(), [key](const Contact<D>& one) { return one.key() < key; });
    return found != contacts.end() && found->key() == key && !found->has_woken ? &*found : nullptr;
}

template <int D>
void Sleepers<D>::change_loads(WorldState<D>& state, Index place, const Loads<D>& change,
                               double time) {
    Part& part = parts_[place];
    if (time != part.since) part.forces.times(time - part.since).add_to(state.journal);
    if (Footing<D>& footing = part.footing; time != part.since || footing.passed != Vec<D>{}) {
        for (const auto& foot : footing.feet) {
            if (foot.is_obstacle())
                state.journal.push(foot.bearer, footing.impulse_on(foot, time - part.since));
        }
        footing.passed = {};
    }
    part.since = time;
    part.forces.add(change);
}

template <int D>
void Sleepers<D>::add_force(WorldState<D>& state, Index ball, Vec<D> force, double time) {
    burdens_[ball].force += force;
    change_loads(state, state.steps[ball].home, passed_on(state, ball, force), time);
    parts_[state.steps[ball].home].footing.excess += force;
}

template <int D>
Loads<D> Sleepers<D>::passed_on(const WorldState<D>& state, Index ball, Vec<D> force) const {
    Loads<D> loads = parts_[state.steps[ball].home].shares;
    for (int axis = 0; axis < D; ++axis) {
        loads.walls[2 * axis] *= -force[axis];
        loads.walls[2 * axis + 1] *= force[axis];
    }
    return loads;
}

template <int D>
std::span<const Index> Sleepers<D>::reach_from(const WorldState<D>& state,
                                               std::span<const Index> balls, double force) {
    const Motions<D>& motions = state.motions;
    marks_.resize(burdens_.size());
    reached_.clear();
    const auto reach = [&](Index ball) {
        if (!sleeps(state, ball) || motions.partners[ball].empty() || marks_[ball] != Mark::none)
            return;
        marks_[ball] = Mark::reached;
        reached_.push_back(ball);
    };
    for (const Index ball : balls) reach(ball);
    const std::size_t least = reached_.size() + tolerance::least_part;
    if (!may_sleep_in_parts(state)) force = never;
    for (std::size_t done = 0; done < reached_.size();) {
        // The order of a ball's partners depends on its history, and must not reach a sum.
        std::sort(reached_.begin() + static_cast<std::ptrdiff_t>(done), reached_.end());
        const std::size_t end = reached_.size();
        for (std::size_t i = done; i < end; ++i)
            force -= state.weight_of(reached_[i]) * state.bodies[reached_[i]].mass;
        if (end >= least && force <= 0) break;
        for (; done < end; ++done) {
            for (const Index partner : motions.partners[reached_[done]]) reach(partner);
        }
    }
    reach_remnants(state);
    for (const Index ball : reached_) marks_[ball] = Mark::none;
    std::sort(reached_.begin(), reached_.end());
    return reached_;
}

// Among awake balls, a few that sleep would stand like pegs.
template <int D> void Sleepers<D>::reach_remnants(const WorldState<D>& state) {
    const SmallSets& partners = state.motions.partners;
    const auto reach = [&](Index ball) {
        if (!sleeps(state, ball)) return false;
        if (marks_[ball] != Mark::none) return marks_[ball] == Mark::sleeps_on;
        marks_[ball] = Mark::reached;
        reached_.push_back(ball);
        return false;
    };
    sleeping_on_.clear();
    // By index, since the list grows meanwhile.
    for (std::size_t i = reached_.size(); i-- > 0;) {
        for (const Index start : partners[reached_[i]]) {
            const std::size_t first = reached_.size();
            bool is_large = reach(start);
            for (std::size_t next = first; next < reached_.size() && !is_large; ++next) {
                for (const Index partner : partners[reached_[next]]) is_large |= reach(partner);
                is_large |= reached_.size() - first >= tolerance::least_part;
            }
            for (; is_large && reached_.size() > first; reached_.pop_back())
                marks_[sleeping_on_.emplace_back(reached_.back())] = Mark::sleeps_on;
        }
    }
    for (const Index ball : sleeping_on_) marks_[ball] = Mark::none;
}

template class Sleepers<2>;
template class Sleepers<3>;

} // namespace carom::detail
