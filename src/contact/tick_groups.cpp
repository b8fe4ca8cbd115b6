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
    const auto count = static_cast<Index>(groups_.size());
    Index best = no_index;
    Index unused = count;
    for (Index group = 0; group < count; ++group) {
        if (groups_[group].tick == 0) unused = group;
        if (groups_[group].tick < finest || !is_fine_enough(state, group, tick)) continue;
        if (best == no_index || groups_[group].size > groups_[best].size) best = group;
    }
    if (best != no_index) return best;
    if (unused == count) groups_.emplace_back();
    groups_[unused].tick = tick;
    // The present velocities then stand for the middle of a step.
    hasten(unused, end_of_step(state, tick / 2));
    return unused;
}

template <int D> void TickGroups<D>::gather_strays(const WorldState<D>& state) {
    for (Index group = 0; group < groups_.size(); ++group) {
        if (!std::exchange(groups_[group].has_strays, false)) continue;
        std::erase_if(sorted(group), [&](const Contact<D>& contact) {
            const Index home = state.steps[contact.ball].home;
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
    const auto by_key = [](const Contact<D>& a, const Contact<D>& b) { return a.key() < b.key(); };
    // A pair that was dropped and is in contact again is listed twice, and the older must come
    // first.
    dropped.empty() ? std::sort(fresh.begin(), fresh.end(), by_key)
                    : std::stable_sort(fresh.begin(), fresh.end(), by_key);
    merged_.resize(awake.size() + fresh.size());
    std::merge(awake.begin(), awake.end(), fresh.begin(), fresh.end(), merged_.begin(), by_key);
    awake.swap(merged_);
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
