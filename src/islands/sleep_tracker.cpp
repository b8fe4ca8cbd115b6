#include "islands/sleep_tracker.hpp"

namespace carom::detail {
namespace {

/// The ticks for which a ball must be calm.
template <int D> double needed_ticks(const WorldState<D>& state, const IslandTick<D>& tick) {
    const bool falls = tick.forcing.weight > 0 && state.rules.table_gravity == 0;
    return tolerance::calm_ticks * std::max(falls ? tick.natural.tick / tick.length : 0, 1.0);
}

/// Of its centre or its rim, squared.
template <int D> inline double speed_of(const WorldState<D>& state, const Member<D>& member) {
    return std::max(squared(member.velocity),
                    squared(stoppable_spin(state, member)) * squared(member.radius));
}

/// Whether what acts on it is changing by itself.
template <int D> bool is_restless(const WorldState<D>& state, Index ball) {
    const auto& steering = state.drive(ball).steering;
    return state.motions.trait(ball).growth.rate != 0 ||
           (steering && steering->moves(state.clock.now));
}

/// Of the fastest mount, where a ball lies on it.
template <int D> double mount_speed(const Island<D>& island) {
    double fastest = 0;
    for (const Carriage& carriage : island.carriages)
        fastest = std::max(fastest, std::abs(carriage.rate) * carriage.arm);
    return fastest;
}

/// Whether the island has a momentum that nothing takes from it.
template <int D>
bool drifts(const WorldState<D>& state, const Island<D>& island, const IslandTick<D>& tick) {
    if (tick.grounded || state.is_table()) return false;
    Vec<D> momentum;
    double mass = 0;
    for (const Member<D>& member : island.members) {
        momentum += member.velocity * member.mass;
        mass += member.mass;
    }
    return length(momentum / mass) > tolerance::exact_speed * tick.slow;
}

template <int D> bool is_deep(const WorldState<D>& state, const Pair<D>& pair) {
    return excess_depth(pair) > state.rules.sleep_depth * pair.radius;
}

/// For each ball of the solver, `rings` says how many contacts away the nearest one is that moves.
constexpr Index far_ring = tolerance::awake_rings + 1;

template <int D> void count_rings(const Island<D>& island, std::vector<Index>& rings) {
    for (int ring = 0; ring < tolerance::awake_rings; ++ring) {
        for (const auto [a, b] : island.ends) {
            rings[a] = std::min(rings[a], rings[b] + 1);
            rings[b] = std::min(rings[b], rings[a] + 1);
        }
    }
}

/// Keeps awake the lumps of far balls that are small, or that only awake balls hold. They would
/// stand among those like pegs.
template <int D> void drop_lumps(const Island<D>& island, std::vector<Index>& rings) {
    const auto members = static_cast<Index>(island.members.size());
    DisjointSets lumps(members + 1);
    for (const auto [a, b] : island.ends.subspan(island.on_surfaces + island.on_props)) {
        if (rings[a] == far_ring && rings[b] == far_ring) lumps.unite(a, b);
    }
    std::vector<Index> sizes(members + 1);
    std::vector<Index> least(members + 1, no_index);
    for (Index place = 1; place <= members; ++place) ++sizes[lumps.root(place)];
    for (Index i = 0; i < island.on_surfaces + island.on_props; ++i) {
        const Index member = std::min(island.ends[i].a, island.ends[i].b);
        least[lumps.root(member)] = i < island.on_surfaces ? tolerance::least_part : 1;
    }
    for (Index place = 1; place <= members; ++place) {
        if (sizes[lumps.root(place)] < least[lumps.root(place)]) rings[place] = 0;
    }
}

} // namespace

/// Of some balls. The speeds are squared.
template <int D> struct SleepTracker<D>::Tally {
    double least_ticks = never;
    double most_ticks = 0;
    std::size_t calm = 0; ///< Those that have been so for long enough.
    double fastest = 0;
    double fastest_gaining = 0;
    double energy = 0;
    double recent_energy = 0;
    double fastest_lately = 0;

    static Tally of(const Calm& calm, double speed, double mass, double needed) {
        return {calm.ticks,
                calm.ticks,
                static_cast<std::size_t>(calm.ticks >= needed),
                speed,
                static_cast<double>(speed > calm.recent_speed) * speed,
                mass * speed,
                mass * calm.recent_speed,
                calm.recent_speed};
    }
    void add(const Tally& other) {
        least_ticks = std::min(least_ticks, other.least_ticks);
        most_ticks = std::max(most_ticks, other.most_ticks);
        calm += other.calm;
        fastest = std::max(fastest, other.fastest);
        fastest_gaining = std::max(fastest_gaining, other.fastest_gaining);
        energy += other.energy;
        recent_energy += other.recent_energy;
        fastest_lately = std::max(fastest_lately, other.fastest_lately);
    }

    /// The rest of a pile may be dying down while one ball starts to roll off.
    [[nodiscard]] bool is_quiet(const IslandTick<D>& tick, double needed) const {
        return least_ticks >= needed &&
               fastest_gaining <= squared(tolerance::rough_change * tick.slow);
    }
    /// Floats leave a tremor, which tells from a true motion in that it dies down.
    [[nodiscard]] bool has_stopped(const IslandTick<D>& tick) const {
        const auto is_below = [&](double share) { return fastest <= squared(share * tick.slow); };
        return tick.exact ? is_below(tolerance::long_round_off) ||
                                (is_below(tolerance::exact_speed) && energy <= recent_energy)
                          : is_below(tolerance::still_speed) ||
                                energy < recent_energy * (tick.rough ? 1 : tolerance::losing);
    }
};

template <int D>
auto SleepTracker<D>::note_balls(const WorldState<D>& state, const Island<D>& island,
                                 const IslandTick<D>& tick, IndexRange range) -> Tally {
    const double needed = needed_ticks(state, tick);
    const double calm_speed = squared(tolerance::calm_speed * tick.slow);
    const double memory = 2 / needed;
    Tally tally;
    for (const Member<D>& member : island.members.subspan(range.begin, range.end - range.begin)) {
        const double speed = speed_of(state, member);
        Calm& calm = calms_[member.ball];
        if (speed >= calm_speed ||
            (!state.motions.traits.empty() && is_restless(state, member.ball))) {
            calm.ticks = tally.least_ticks = 0;
            continue;
        }
        // A ball that is being eased out of a crowd has no speed, but is not wedged.
        if (calm.ticks == 0 || squared(member.position - calm.place) > squared(member.radius))
            calm = {0, speed, member.position};
        calm.recent_speed += (speed - calm.recent_speed) * memory;
        ++calm.ticks;
        tally.add(Tally::of(calm, speed, member.mass, needed));
    }
    return tally;
}

template <int D>
Rest SleepTracker<D>::note_tick(const WorldState<D>& state, const Island<D>& island,
                                IslandTick<D>& tick, Team team) {
    const Tally tally = team.sum(island.members.size(), [&](IndexRange range) {
        return note_balls(state, island, tick, range);
    });
    const double needed = needed_ticks(state, tick);
    if (tick.stirs) return Rest::moving;
    if (!tally.is_quiet(tick, needed)) {
        const bool is_due =
            tally.calm >= tolerance::least_part &&
            static_cast<std::uint64_t>(tally.most_ticks) % tolerance::ticks_between_parts == 0;
        return is_due && find_still_part(state, island, tick) ? Rest::partly : Rest::moving;
    }

    bool deep = tick.misfits;
    for (const Pair<D>& pair : island.pairs) {
        const Surface<D>* piece =
            pair.b == 0 ? &state.motions.surfaces[pair.contact->partner] : nullptr;
        if (pair.driven && !(piece && piece->is_mounted && piece->belt == Vec<D>{}))
            return Rest::moving;
        deep = deep || is_deep(state, pair);
    }
    if (deep && !island.props.empty()) {
        for (Member<D>& prop : island.props) prop.stirred = tick.stirs = true;
        return Rest::moving;
    }
    if (deep && tally.least_ticks < tolerance::wedged_calm * needed) return Rest::moving;
    // A swing is still for a moment at each of its ends, so it must have been so for a while.
    const bool swings =
        island.has_mechanism() && island.pairs.size() <= tolerance::precise_when_calm;
    const bool stopped =
        swings ? std::max(std::sqrt(std::max(tally.fastest, tally.fastest_lately)),
                          mount_speed(island)) <= tolerance::still_speed * tick.slow
               : tally.has_stopped(tick) && (tick.exact || !drifts(state, island, tick)) &&
                     mount_speed(island) <= tolerance::rough_change * tick.slow;
    return !stopped ? Rest::moving : deep ? Rest::wedged : Rest::stopped;
}

// The part must pass the tests of a whole island.
template <int D>
bool SleepTracker<D>::find_still_part(const WorldState<D>& state, const Island<D>& island,
                                      const IslandTick<D>& tick) const {
    if (!tick.grounded || island.pressed || island.has_mechanism() || !may_sleep_in_parts(state))
        return false;
    const double needed = needed_ticks(state, tick);
    // An island that only its damping holds still has forces that are far from balance.
    if (tick.damping < tolerance::losing) return false;
    const auto tally_of = [&](const Member<D>& member) {
        return Tally::of(calms_[member.ball], speed_of(state, member), member.mass, needed);
    };
    std::vector<Index> rings(1 + island.balls().size() + island.on_surfaces, far_ring);
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        if (!tally_of(island.members[i]).is_quiet(tick, needed)) rings[i + 1] = 0;
    }
    for (const Pair<D>& pair : island.deep_radius > 0 ? island.pairs : std::span<Pair<D>>()) {
        if (is_deep(state, pair)) rings[pair.a] = rings[pair.b] = 0;
    }
    count_rings(island, rings);
    drop_lumps(island, rings);

    Tally part;
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        if (rings[i + 1] == far_ring) part.add(tally_of(island.members[i]));
    }
    const double least =
        std::max<double>(tolerance::least_part,
                         tolerance::least_part_share * static_cast<double>(island.members.size()));
    if (static_cast<double>(part.calm) < least || !part.has_stopped(tick)) return false;
    for (std::size_t i = 0; i < island.members.size(); ++i)
        island.members[i].asleep = rings[i + 1] == far_ring;
    return true;
}

template class SleepTracker<2>;
template class SleepTracker<3>;

} // namespace carom::detail
