#include "contact/tick_groups.hpp"

namespace carom::detail {
namespace {

template <int D> double end_of_step(const WorldState<D>& state, double duration) {
    const double now = state.clock.now;
    const double last = state.clock.local(state.last_time);
    const double end = std::max(now + duration, std::nextafter(now, never));
    return now < last ? std::min(end, last) : end;
}

} // namespace

template <int D> Index TickGroups<D>::due() const {
    Index group = 0;
    while (groups_[group].next != next_tick_) ++group;
    return group;
}

template <int D> void TickGroups<D>::find_next_tick() {
    next_tick_ = never;
    for (const TickGroup<D>& group : groups_) next_tick_ = std::min(next_tick_, group.next);
}

template <int D> void TickGroups<D>::plan_next(const WorldState<D>& state, Index group) {
    TickGroup<D>& own = groups_[group];
    own.size = own.count();
    if (own.size == 0 && own.loose.empty()) own.tick = 0;
    own.next = own.tick == 0 ? never : end_of_step(state, own.tick);
    own.storm_collisions = 0;
    find_next_tick();
}

template <int D> void TickGroups<D>::hasten(Index group, double time) {
    groups_[group].next = std::min(groups_[group].next, time);
    next_tick_ = std::min(next_tick_, time);
}

template <int D> void TickGroups<D>::shift_clock(double by) {
    for (TickGroup<D>& group : groups_) group.next += by;
    next_tick_ += by;
}

template <int D> Index TickGroups<D>::group_for(const WorldState<D>& state, double tick) {
    const double finest = state.rest.tick ? tick : tick / tolerance::tick_below;
    Index best = no_index;
    for (Index group = 0; group < groups_.size(); ++group) {
        if (groups_[group].tick < finest || !is_fine_enough(state, group, tick)) continue;
        if (best == no_index || groups_[group].size > groups_[best].size) best = group;
    }
    // The present velocities then stand for the middle of a step.
    return best != no_index ? best : add(tick, end_of_step(state, tick / 2));
}

template <int D> Index TickGroups<D>::add(double tick, double next) {
    auto unused = static_cast<Index>(groups_.size());
    for (Index group = 0; group < groups_.size(); ++group) {
        if (groups_[group].tick == 0) unused = group;
    }
    if (unused == groups_.size()) groups_.emplace_back();
    groups_[unused].tick = tick;
    hasten(unused, next);
    return unused;
}

template <int D> void TickGroups<D>::gather_strays(const WorldState<D>& state) {
    for (Index group = 0; group < groups_.size(); ++group) {
        if (!std::exchange(groups_[group].has_strays, false)) continue;
        std::erase_if(sorted(group), [&](const Contact<D>& contact) {
            const Index home = state.steps[awake_end(state, contact)].home;
            if (home != group) groups_[home].fresh.push_back(contact);
            return home != group;
        });
        std::erase_if(groups_[group].loose, [&](Index ball) {
            if (!state.bodies[ball].ticks) return true;
            const Index home = state.steps[ball].home;
            if (home != group) groups_[home].loose.push_back(ball);
            return home != group;
        });
    }
}

template <int D> std::vector<Contact<D>>& TickGroups<D>::sorted(Index group) {
    std::vector<Contact<D>>& awake = groups_[group].awake;
    std::vector<Contact<D>>& fresh = groups_[group].fresh;
    std::vector<std::uint64_t>& dropped = groups_[group].dropped;
    if (fresh.empty() && dropped.empty()) return awake;
    const auto by_key = [](const Contact<D>& a, const Contact<D>& b) { return comes_before(a, b); };
    // A pair that was dropped and is in contact again is listed twice, and the older must come
    // first.
    dropped.empty() ? std::sort(fresh.begin(), fresh.end(), by_key)
                    : std::stable_sort(fresh.begin(), fresh.end(), by_key);
    // From the back, so that each stretch between two new contacts moves once and as a whole.
    awake.resize(awake.size() + fresh.size());
    auto unmoved = awake.end() - static_cast<std::ptrdiff_t>(fresh.size());
    auto placed = awake.end();
    for (auto next = fresh.rbegin(); next != fresh.rend(); ++next) {
        const auto later = std::upper_bound(awake.begin(), unmoved, *next, by_key);
        placed = std::move_backward(later, std::exchange(unmoved, later), placed);
        *--placed = *next;
    }
    fresh.clear();
    if (dropped.empty()) return awake;

    std::sort(dropped.begin(), dropped.end());
    auto next = dropped.begin();
    std::erase_if(awake, [&](const Contact<D>& contact) {
        const bool gone = next != dropped.end() && *next == contact.key();
        if (gone) ++next;
        return gone;
    });
    dropped.clear();
    return awake;
}

template class TickGroups<2>;
template class TickGroups<3>;

} // namespace carom::detail
