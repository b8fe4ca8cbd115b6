#pragma once

#include "contact/scales.hpp"
#include "islands/islands.hpp"

namespace carom::detail {

/// One solve of an island: what it is told, and what it finds.
template <int D> struct IslandTick {
    Forcing forcing{};
    Scale natural{};
    double slow = 0;   ///< The threshold speed.
    double length = 0; ///< Of its group's ticks.
    double step = 0;   ///< To its next tick, which is less where it has changed its group.
    double haste = 1;  ///< As in `Step`.
    Index home = 0;    ///< The group of that tick.
    double end = 0;    ///< Its time.
    bool calm = false; ///< Whether it has been all but still for a while.
    /// Whether earlier solves have failed to end its storm. Without friction there is a solution.
    bool locked = false;

    double span = 0; ///< The time that its impulses stand for.
    Loads<D> loads{};
    double absorbed = 0; ///< The greatest `absorbed_share` of its pairs.
    bool exact = false;
    bool misfits = false; ///< Whether a rope or a rod is still being drawn to its length.
    bool steady = false;  ///< Whether it only went on with a smooth motion.
    bool grounded = false;
    /// Whether it is shifted by mass, each ball as far as its own size allows.
    bool shifts_by_mass = false;
    bool rough = false;   ///< Whether friction stops every motion over a surface.
    bool stirs = false;   ///< Whether any of its props must wake.
    double overload = 0;  ///< The force on its props beyond what they can bear asleep.
    bool is_void = false; ///< That force would have moved them, so it must be solved again.
    /// What its velocities were scaled by, so that it gained no energy.
    double damping = 1;

    /// How far ahead its contacts look. Over a much shorter time, round-off would be a speed.
    [[nodiscard]] double horizon() const { return std::max(step, length / 16); }
};

/// Before a solve changes the ball's spin.
template <int D> inline void bring_spin_to_now(WorldState<D>& state, Index ball) {
    state.rules.full_spin ? state.anchor(ball) : state.turn_to_now(ball);
}

/// In place of its gravity alone.
template <int D>
[[gnu::noinline]] void add_forces(const WorldState<D>& state, const Island<D>& island,
                                  Forcing& forcing) {
    const Motions<D>& motions = state.motions;
    // Forces that are the same everywhere need only be asked once.
    const bool alike = state.ambient.attractors.empty();
    bool has_plain = false;
    forcing.weight = 0;
    for (const Member<D>& member : island.balls()) {
        const Trait& trait = motions.trait(member.ball);
        const bool plain = alike && !trait.forced && !trait.jointed && trait.gravity_scale == 1;
        if (plain && std::exchange(has_plain, true)) continue;
        forcing.weight = std::max(forcing.weight, state.weight_of(member.ball));
        forcing.longest_tick = std::min({forcing.longest_tick, longest_tick_of(state, member.ball),
                                         longest_damped_tick(state, member.ball)});
    }
    for (const Pair<D>& pair :
         island.carriages.empty() ? std::span<Pair<D>>() : island.surface_pairs())
        forcing.longest_tick =
            std::min(forcing.longest_tick, longest_tick_on(state, pair.contact->partner));
}

template <int D> Forcing forcing_of(const WorldState<D>& state, const Island<D>& island) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    Forcing forcing;
    double gravity_scale = 0;
    for (const Member<D>& member : island.balls()) {
        forcing.radius = std::min(forcing.radius, member.radius);
        gravity_scale = std::max(gravity_scale, std::abs(motions.trait(member.ball).gravity_scale));
    }
    forcing.weight = state.rules.table_gravity > 0 ? state.rules.table_gravity
                                                   : length(motions.gravity * gravity_scale);
    if (state.may_force() || island.has_mechanism()) add_forces(state, island, forcing);
    if (forcing.weight > 0 && !motions.surfaces.has_obstacles()) return forcing;

    const bool all_count = forcing.weight == 0 || island.pressed;
    for (const Pair<D>& pair : all_count ? island.pairs : island.surface_pairs()) {
        const Contact<D>& contact = *pair.contact;
        if (forcing.weight > 0 && !pair.driven && pair.curvature == 0) continue;
        if (pair.b == 0) {
            const Member<D>& member = island.members[pair.a - 1];
            const double turning_acceleration =
                turning_acceleration_of(motions.surfaces, contact.partner, member.position,
                                        member.velocity, member.radius, pair.curvature, now);
            forcing.turning_acceleration =
                std::max(forcing.turning_acceleration, turning_acceleration);
            forcing.frequency =
                std::max(forcing.frequency, motions.surfaces.shaking_of(contact.partner).frequency);
        }
        if (pair.driven) forcing.pace = std::max(forcing.pace, driving_speed(state, island, pair));
        forcing.eases = forcing.eases || excess_depth(pair) > tolerance::sleep_depth * pair.radius;
    }
    if (forcing.weight > 0) return forcing;
    for (const Member<D>& member : island.members) {
        const double kept =
            std::min(state.steps[member.ball].pace, tolerance::idle_pace * forcing.radius);
        forcing.pace = std::max(
            {forcing.pace, state.pace_of(member.position, member.velocity, member.radius), kept});
    }
    return forcing;
}

} // namespace carom::detail
