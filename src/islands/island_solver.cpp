#include "islands/island_solver.hpp"

#include "islands/island_results.hpp"
#include "islands/island_shifts.hpp"

namespace carom::detail {
namespace {

/// The change of a free ball's velocity in `duration`.
template <int D>
inline Vec<D> kick(const WorldState<D>& state, const Member<D>& member, double duration) {
    return state.with_model(member.ball, [&](auto model) {
        return model.kick(state.motion_of(member.ball), member.velocity, duration);
    });
}

/// The time for which a ball has yet to take its gravity. Negative if it has taken some ahead.
template <int D> double owed_time(const WorldState<D>& state, Index ball) {
    const bool held = state.bodies[ball].regime == Regime::held;
    return held ? state.clock.now - state.steps[ball].lead : 0;
}

/// How fast a ball may move along the normal, so as to end its step on a surface that curves or
/// turns. It then follows chords, and keeps its speed. `velocity` is that along the surface.
template <int D>
double closing_to_follow(const WorldState<D>& state, const Member<D>& member, const Pair<D>& pair,
                         Vec<D> velocity, double horizon) {
    const double radius = member.radius + state.motions.trait(member.ball).growth.rate * horizon;
    const Surfaces<D>& surfaces = state.motions.surfaces;
    const Index surface = pair.contact->partner;
    const double now = state.clock.now;
    const double gap = member.shifted
                           ? surfaces.touch(surface, member.position, member.radius, now).gap
                           : pair.gap;
    const double sunk = std::min(gap, 0.0);
    // Where the surface is straight, a step that went on to another part of it would not follow it.
    if (pair.curvature != 0 && !pair.on_edge && !surfaces.advances(surface))
        velocity = surfaces.bent_part(surface, member.position, velocity, now);
    const Vec<D> end = member.position + velocity * horizon;
    double way = 0;
    constexpr int newton_steps = 2;
    for (int step = 0; step < newton_steps; ++step) {
        const Touch<D> touch =
            surfaces.touch(surface, end + pair.normal * way, radius, now + horizon);
        way += (touch.gap - sunk) / std::max(dot(touch.normal, pair.normal), 0.5);
    }
    return way / horizon;
}

/// No more than the ball already moves: one that lies on two edges would sink between them.
template <int D> Vec<D> kick_off_edge(Vec<D> velocity, Vec<D> kick) {
    return squared(kick) <= squared(velocity) ? kick : kick * (length(velocity) / length(kick));
}

template <int D>
double approach_of(const WorldState<D>& state, const Island<D>& island, const Pair<D>& pair) {
    const Contact<D>& contact = *pair.contact;
    const Member<D>& member = island.members[pair.a - 1];
    const Vec<D> other =
        pair.b != 0
            ? island.members[pair.b - 1].velocity
            : state.motions.surfaces.velocity_at(contact.partner, member.position, state.clock.now);
    return dot(member.velocity - other, pair.normal) +
           state.motions.growth_rate(contact.ball, contact.partner);
}

/// Whether the solves so far have failed to hold a pair apart.
template <int D> bool has_sunk(const Island<D>& island) {
    return std::any_of(island.pairs.begin(), island.pairs.end(), [](const Pair<D>& pair) {
        return excess_depth(pair) > tolerance::crush_depth * pair.radius && !pair.contact->intruded;
    });
}

template <int D> PerAxis<double, spin_axes<D>> felt_axes(Vec3 spin) {
    PerAxis<double, spin_axes<D>> values{};
    for (int axis = 0; axis < spin_axes<D>; ++axis) values[axis] = spin[3 - spin_axes<D> + axis];
    return values;
}

template <int D> Impulses<D> scaled(Impulses<D> impulses, double ratio) {
    const auto factor = static_cast<float>(std::min(ratio, tolerance::solver_ratio));
    impulses.normal *= factor;
    for (float& slip : impulses.slip) slip *= factor;
    for (float& roll : impulses.roll) roll *= factor;
    return impulses;
}

} // namespace

// A leapfrog step: a held ball gets the velocity of the middle of its step. So it takes gravity
// up to there, and the rest at its next tick.
template <int D>
void IslandSolver<D>::tick(WorldState<D>& state, const Island<D>& island, IslandTick<D>& tick) {
    tick_ = &tick;
    const double half = tick.step / 2;
    if (!island.pairs.empty()) {
        arrange(state, island, true);
        shift_out_of_overlaps(state, island);
        kicks_.resize(island.members.size());
        tick.span = tick.horizon() / 2;
        for (std::size_t i = 0; i < kicks_.size(); ++i) {
            const double duration = std::max(owed_time(state, island.members[i].ball) + half, 0.0);
            kicks_[i] = kick(state, island.members[i], duration);
            tick.span = std::max(tick.span, duration);
        }
        solve_velocities(state, island, true);
        tick.steady = tick.exact && !state.is_table() && was_steady(island);
    }
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        Member<D>& member = island.members[i];
        const double owed = owed_time(state, member.ball);
        const double duration = std::max(owed + (member.held ? half : 0), 0.0);
        if (!member.held && duration > 0) member.velocity += kick(state, member, duration);
        state.slow_spin(member.ball, duration);
        state.steps[member.ball].lead = state.clock.now + std::max(half, -owed);
        const bool has_trend =
            member.held && survey_.precise && !state.is_table() && duration >= tick.span / 4;
        state.motions.flags[member.ball].steady = has_trend;
        if (has_trend)
            state.trends[member.ball] = trend_of(state, island, i, duration, tick.steady);
    }
}

template <int D>
void IslandSolver<D>::absorb_impact(WorldState<D>& state, const Island<D>& island,
                                    IslandTick<D>& tick) {
    tick_ = &tick;
    arrange(state, island, false);
    kicks_.assign(island.members.size(), {});
    solve_velocities(state, island, false);
}

template <int D>
void IslandSolver<D>::arrange(const WorldState<D>& state, const Island<D>& island, bool warm) {
    contacts_.resize(island.pairs.size());
    frictions_.resize(island.pairs.size());
    on_surfaces_.clear();
    ball_count_ = island.members.size() + 1;
    double grip = 0;
    double absorbed = absorbed_share(state, 1);
    std::size_t cold = 0;
    // Friction can lock balls so that a surface that only spins would feed them into each other.
    const bool overfed = island.pressed && has_sunk(island);
    tick_->rough = state.rolling_resistance > 0;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        const Contact<D>& contact = *pair.contact;
        contacts_[i] = {pair.a, pair.b, pair.normal};
        const double friction =
            tick_->locked ? 0 : state.friction_of(contact.ball, contact.partner);
        frictions_[i] = std::min(friction, tolerance::solver_ratio);
        grip += std::min(friction, tolerance::firm_friction);
        if (absorbed < 1) {
            const double restitution = state.restitution_of(contact.ball, contact.partner);
            absorbed = std::max(absorbed, absorbed_share(state, restitution));
        }
        cold += static_cast<std::size_t>(contact.unit == 0);
        if (pair.b != 0) continue;
        if (state.motions.surfaces[contact.partner].moves) {
            contacts_[i].b = static_cast<Index>(ball_count_++);
            if (overfed && !state.motions.surfaces.advances(contact.partner)) frictions_[i] = 0;
        }
        tick_->rough = tick_->rough && friction > 0;
        // A ball's pairs with surfaces lie together.
        const bool same = !on_surfaces_.empty() && on_surfaces_.back().front().a == pair.a;
        if (!same) on_surfaces_.push_back(island.pairs.subspan(i, 0));
        on_surfaces_.back() = {on_surfaces_.back().data(), on_surfaces_.back().size() + 1};
    }
    std::sort(on_surfaces_.begin(), on_surfaces_.end(),
              [](const auto& a, const auto& b) { return a.front().a < b.front().a; });
    const auto count = static_cast<double>(contacts_.size());
    tick_->grounded = !on_surfaces_.empty();
    tick_->absorbed = absorbed;
    survey_ = {grip / tolerance::firm_friction / count, static_cast<double>(cold) / count};
    survey_.precise = needs_precision(state, island, warm);
    solver_.arrange(ball_count_, contacts_, survey_.precise, state.scheduler.tuning().simd);
}

// Sweeps grow with the root of the ratio of masses, and conjugate gradients with the contacts.
template <int D>
bool IslandSolver<D>::needs_precision(const WorldState<D>& state, const Island<D>& island,
                                      bool warm) const {
    const std::size_t count = contacts_.size();
    // Balls that rub on each other lose far more than floats do.
    const bool keeps_energy = survey_.firm == 0 && count <= tolerance::precise_contacts;
    if (island.members.size() == 1 || keeps_energy) return true;
    if (count <= tolerance::precise_when_calm && (tick_->calm || has_sunk(island))) return true;
    double lightest = never;
    double heaviest = 0;
    for (const Member<D>& member : island.members) {
        lightest = std::min(lightest, state.bodies[member.ball].mass);
        heaviest = std::max(heaviest, state.bodies[member.ball].mass);
    }
    const auto sweeps = static_cast<double>(std::max(count, tolerance::precise_contacts));
    if (heaviest > lightest * squared(sweeps)) return true;
    if (heaviest <= lightest * tolerance::float_ratio) return false;
    // A speck that bears no load needs none.
    const double heavy = std::sqrt(tolerance::float_ratio) * tick_->slow / tick_->natural.tick;
    const auto is_heavy = [heavy](const Pair<D>& pair) {
        return pair.contact->impulses.normal * pair.contact->unit > heavy;
    };
    return !warm || survey_.cold > 0.5 ||
           std::any_of(island.pairs.begin(), island.pairs.end(), is_heavy);
}

template <int D>
void IslandSolver<D>::solve_velocities(WorldState<D>& state, const Island<D>& island, bool warm) {
    grip_ = survey_.firm > 0 ? Grip::full : Grip::none;
    frame_ = frame_of(state, island);
    load_balls(state, island);
    load_contacts(state, island, warm);
    const auto closes = [&](const Pair<D>& pair) {
        return state.motions.is_driven(pair.contact->ball, pair.contact->partner);
    };
    tick_->exact = solver_.solve(
        limits(), std::min(state.rolling_resistance, tolerance::solver_ratio),
        island.pressed && std::any_of(island.pairs.begin(), island.pairs.end(), closes));
    note_pushes(state, island, warm);
    take_velocities(state, island);
    hold_velocities(state, island);
}

template <int D> SolverLimits IslandSolver<D>::limits() const {
    const double threshold = tick_->slow / frame_.unit;
    const double warm = std::max<double>(
        tolerance::sweep_work / static_cast<double>(contacts_.size()), tolerance::fewest_sweeps);
    const auto sweeps = static_cast<int>(std::min<double>(
        warm * (1 + (tolerance::cold_sweeps - 1) * survey_.cold), tolerance::most_sweeps));
    const auto change = static_cast<float>(
        std::max(tolerance::solver_change * threshold, tolerance::solver_round_off));
    return {sweeps, change, static_cast<int>(tolerance::rough_sweeps * (1 - survey_.firm)),
            static_cast<float>(tolerance::rough_change * threshold)};
}

template <int D>
void IslandSolver<D>::load_contacts(const WorldState<D>& state, const Island<D>& island,
                                    bool warm) {
    const Motions<D>& motions = state.motions;
    const double horizon = tick_->horizon();
    const double per_time = 1 / horizon;
    const double per_unit = 1 / frame_.unit;
    const double per_acceleration = warm ? tick_->span * per_unit : 0;
    least_openings_.resize(contacts_.size());
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        Pair<D>& pair = island.pairs[i];
        const Contact<D>& contact = *pair.contact;
        double closing = std::max(pair.gap, 0.0) * per_time;
        if (pair.driven) closing -= motions.growth_rate(contact.ball, contact.partner);
        if (pair.b == 0) {
            const Member<D>& member = island.members[pair.a - 1];
            const double receding =
                dot(motions.surfaces.velocity_at(contact.partner, member.position, state.clock.now),
                    pair.normal);
            // An edge's tangent would lift a ball that only grazes it.
            const bool bends =
                !pair.image && (pair.on_edge || motions.surfaces.bends(contact.partner));
            const Vec<D> kick = kicks_[pair.a - 1];
            const Vec<D> velocity =
                member.velocity + (pair.on_edge ? kick_off_edge<D>(member.velocity, kick) : kick);
            if (bends && (pair.driven || velocity != Vec<D>{})) {
                const Vec<D> along = velocity - pair.normal * dot(velocity, pair.normal);
                const double follows =
                    closing_to_follow(state, member, pair, along, horizon) - receding;
                // An edge that stands still only falls away.
                const double least = pair.on_edge && !pair.driven ? closing : -never;
                // An impact must end the approach of this instant, whatever curves away later.
                closing = std::max(warm ? follows : std::min(follows, closing), least);
            }
            pair.most_closing = closing + receding;
        }
        if (warm && tick_->absorbed < 1 && pair.gap > 0) {
            // A bouncy pair that is about to collide is left to do so.
            const double approach = approach_of(state, island, pair);
            if (approach > tick_->slow * tick_->absorbed &&
                !motions.is_pinched(contact.ball, contact.partner)) {
                const double spare = std::max(approach + tick_->slow - closing, 0.0);
                closing += spare;
                pair.most_closing += spare;
            }
        }
        least_openings_[i] =
            std::clamp(-closing * per_unit, -tolerance::solver_ratio, tolerance::solver_ratio);
        solver_.set(i, least_openings_[i], frictions_[i],
                    scaled(contact.impulses, contact.unit * per_acceleration));
    }
}

template <int D>
void IslandSolver<D>::note_pushes(const WorldState<D>& state, const Island<D>& island, bool warm) {
    constexpr std::uint16_t held = 1;
    constexpr std::uint16_t gripped = 2;
    const double impulse_unit = state.bodies[island.members[0].ball].mass * frame_.unit;
    const double acceleration_unit = warm ? frame_.unit / tick_->span : 0;
    Loads<D> loads;
    pushes_.assign(ball_count_, 0);
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        Pair<D>& pair = island.pairs[i];
        Contact<D>& contact = *pair.contact;
        pair.impulse = solver_.impulse(i) * impulse_unit;
        const Impulses<D> impulses = solver_.impulses(i);
        // A push that is only round-off would take for ever to stop a spin.
        const bool grips = frictions_[i] > 0 && impulses.normal > tolerance::solver_round_off;
        const std::uint16_t kind = grips ? held | gripped : held;
        const auto push = select<std::uint16_t>(pair.impulse > 0, kind, 0);
        pushes_[contacts_[i].a] |= push;
        pushes_[contacts_[i].b] |= push;
        if (pair.b != 0) {
            loads.virial += pair.impulse *
                            (island.members[pair.a - 1].radius + island.members[pair.b - 1].radius);
        } else if (contact.partner < first_surface + 2 * D) {
            loads.walls[contact.partner - first_surface] += pair.impulse;
        }
        if (!warm) continue;
        contact.impulses = impulses;
        contact.unit = acceleration_unit;
    }
    tick_->loads = loads;
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        Member<D>& member = island.members[i];
        member.held = (pushes_[i + 1] & held) != 0 || (warm && owed_time(state, member.ball) < 0);
        member.gripped = (pushes_[i + 1] & gripped) != 0;
    }
}

template <int D>
auto IslandSolver<D>::frame_of(const WorldState<D>& state, const Island<D>& island) const -> Frame {
    Frame frame;
    if (!tick_->grounded) {
        double mass = 0;
        for (std::size_t i = 0; i < kicks_.size(); ++i) {
            const double own = state.bodies[island.members[i].ball].mass;
            frame.velocity += (island.members[i].velocity + kicks_[i]) * own;
            mass += own;
        }
        frame.velocity = frame.velocity / mass;
    }
    double fastest = 0;
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        const Member<D>& member = island.members[i];
        fastest = std::max(fastest, squared(member.velocity + kicks_[i] - frame.velocity));
        if (grip_ == Grip::full)
            fastest = std::max(fastest, squared(state.spins[member.ball] * member.radius));
    }
    for (const Pair<D>& pair : island.pressed ? island.pairs : std::span<Pair<D>>()) {
        if (pair.driven) fastest = std::max(fastest, squared(driving_speed(state, island, pair)));
    }
    frame.unit = tick_->slow + std::sqrt(fastest);
    return frame;
}

template <int D>
void IslandSolver<D>::load_balls(const WorldState<D>& state, const Island<D>& island) {
    const Member<D>& first = island.members[0];
    const double reference_mass = state.bodies[first.ball].mass;
    const double per_unit = 1 / frame_.unit;
    balls_.assign(ball_count_, {});
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        const Member<D>& member = island.members[i];
        const Body& body = state.bodies[member.ball];
        SolverBall<D>& ball = balls_[i + 1];
        ball.velocity = (member.velocity + kicks_[i] - frame_.velocity) * per_unit;
        ball.inverse_mass = reference_mass / body.mass;
        if (grip_ != Grip::full) continue;
        ball.rim_velocity = felt_axes<D>(state.spins[member.ball] * (member.radius * per_unit));
        ball.inverse_inertia = 1 / body.inertia;
        ball.inverse_radius = first.radius / member.radius;
    }
    if (ball_count_ > island.members.size() + 1) load_movers(state, island);
    solver_.begin(grip_, balls_);
}

// A moving obstacle acts as the ball's mirror image, which is fixed to it and does not yield.
template <int D>
void IslandSolver<D>::load_movers(const WorldState<D>& state, const Island<D>& island) {
    const Surfaces<D>& surfaces = state.motions.surfaces;
    const double now = state.clock.now;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        if (contacts_[i].b == pair.b) continue;
        const Member<D>& member = island.members[pair.a - 1];
        const Index surface = pair.contact->partner;
        const Vec<D> centre = member.position + pair.normal * (2 * member.radius);
        const Vec3 spin = surfaces.mover_of(surfaces[surface].owner).spin;
        balls_[contacts_[i].b] = {.velocity = (surfaces.velocity_at(surface, centre, now) +
                                               surfaces.drag_at(surface, pair.normal, now)) /
                                              frame_.unit,
                                  .rim_velocity =
                                      felt_axes<D>(spin * (member.radius / frame_.unit)),
                                  .inverse_radius = balls_[pair.a].inverse_radius};
    }
}

template class IslandSolver<2>;
template class IslandSolver<3>;

} // namespace carom::detail
