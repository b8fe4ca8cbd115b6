#include "contact/island_solver.hpp"

namespace carom::detail {
namespace {

/// The change of a free ball's velocity in `duration`.
template <int D>
inline Vec<D> kick(const Matter<D>& matter, const Member<D>& member, double duration) {
    if (matter.cloth) {
        return coasted(*matter.cloth, matter.on_cloth(member.ball), duration).velocity -
               member.velocity;
    }
    if (matter.deceleration == 0) return matter.gravity_of(member.ball) * duration;
    const double speed = length(member.velocity);
    const double loss = matter.deceleration * duration;
    return loss >= speed ? -member.velocity : member.velocity * (-loss / speed);
}

/// How fast a moving obstacle or growth can push a pair.
template <int D>
double driving_speed(const Matter<D>& matter, const Island<D>& island, const Pair<D>& pair) {
    const Motions<D>& motions = matter.motions;
    const Contact<D>& contact = *pair.contact;
    const double swelling = std::max(motions.swelling(contact.ball, contact.partner), 0.0);
    if (pair.b != 0) return swelling;
    const Member<D>& member = island.members[pair.a - 1];
    const Vec<D> point = member.position + pair.normal * member.radius;
    return swelling +
           length(motions.surfaces.velocity_at(contact.partner, point, matter.clock.now));
}

template <int D> PerAxis<float, spin_axes<D>> felt_floats(Vec3 spin) {
    PerAxis<float, spin_axes<D>> values{};
    for (int axis = 0; axis < spin_axes<D>; ++axis) {
        values[axis] = static_cast<float>(spin[3 - spin_axes<D> + axis]);
    }
    return values;
}

template <int D> Vec<D> to_vec(const PerAxis<float, D>& values) {
    Vec<D> vector;
    for (int axis = 0; axis < D; ++axis) vector[axis] = values[axis];
    return vector;
}

template <int D> PerAxis<float, D> to_floats(Vec<D> vector) {
    PerAxis<float, D> values{};
    for (int axis = 0; axis < D; ++axis) values[axis] = static_cast<float>(vector[axis]);
    return values;
}

template <int D> Impulses<D> scaled(Impulses<D> impulses, float factor) {
    impulses.normal *= factor;
    for (float& slip : impulses.slip) slip *= factor;
    for (float& roll : impulses.roll) roll *= factor;
    return impulses;
}

template <int D> bool is_creeping(const Motions<D>& motions, const Island<D>& island) {
    const std::size_t count = island.members.size();
    if (count < tolerance::heap_balls || motions.gravity == Vec<D>{}) return false;
    double squares = 0;
    for (const Member<D>& member : island.members) squares += squared(member.velocity);
    const double slow = squared(tolerance::creep_speed * motions.threshold_speed);
    return squares < slow * static_cast<double>(count);
}

float ratio(double value) {
    return static_cast<float>(
        std::clamp(value, 1 / tolerance::solver_ratio, tolerance::solver_ratio));
}

} // namespace

// A loaded ball moves straight, at the velocity of the middle of the tick. So a ball takes half a
// tick of gravity when it becomes loaded, and the other half when it is let go.
template <int D> void IslandSolver<D>::tick(Matter<D>& matter, const Island<D>& island) {
    const auto was_loaded = [&](const Member<D>& member) {
        return matter.bodies[member.ball].phase == Phase::loaded;
    };
    if (!island.pairs.empty()) {
        arrange(matter, island);
        shift_out_of_overlaps(matter, island);
        kicks_.resize(island.members.size());
        for (std::size_t i = 0; i < kicks_.size(); ++i) {
            const Member<D>& member = island.members[i];
            kicks_[i] = kick(matter, member, matter.tick * (was_loaded(member) ? 1 : 0.5));
        }
        solve_velocities(matter, island, true);
    }
    for (Member<D>& member : island.members) {
        const double halves =
            static_cast<int>(member.loaded) + static_cast<int>(was_loaded(member));
        if (!member.loaded && halves > 0) member.velocity += kick(matter, member, matter.tick / 2);
        if (!matter.cloth || halves == 0) continue;
        matter.spins[member.ball] =
            coasted(*matter.cloth, matter.on_cloth(member.ball), matter.tick * halves / 2).spin;
    }
}

template <int D> void IslandSolver<D>::absorb_impact(Matter<D>& matter, const Island<D>& island) {
    arrange(matter, island);
    kicks_.assign(island.members.size(), {});
    solve_velocities(matter, island, false);
}

template <int D> void IslandSolver<D>::arrange(const Matter<D>& matter, const Island<D>& island) {
    contacts_.resize(island.pairs.size());
    frictions_.resize(island.pairs.size());
    ball_count_ = island.members.size() + 1;
    double grip = 0;
    std::size_t cold = 0;
    bool grounded = false;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        const Contact<D>& contact = *pair.contact;
        const bool moves =
            pair.driven && pair.b == 0 && matter.motions.surfaces[contact.partner].moves;
        contacts_[i].a = pair.a;
        contacts_[i].b = moves ? static_cast<Index>(ball_count_++) : pair.b;
        contacts_[i].normal = to_floats(pair.normal);
        const double friction = matter.friction_of(contact.ball, contact.partner);
        frictions_[i] = friction > 0 ? ratio(friction) : 0;
        grip += std::min(friction, tolerance::firm_friction);
        cold += static_cast<std::size_t>(contact.unit == 0);
        grounded |= pair.b == 0;
    }
    const auto count = static_cast<double>(contacts_.size());
    survey_ = {grip / tolerance::firm_friction / count, static_cast<double>(cold) / count,
               grounded};
    solver_.arrange(ball_count_, contacts_, matter.scheduler.tuning().simd);
}

// Takes the balls as equally heavy, and leaves their velocities alone: pushing them apart with a
// velocity would keep a pile awake.
template <int D>
void IslandSolver<D>::shift_out_of_overlaps(const Matter<D>& matter, const Island<D>& island) {
    double unit = 0;
    for (const Pair<D>& pair : island.pairs) {
        Contact<D>& contact = *pair.contact;
        if (contact.allowance > 0) {
            const bool nudged = matter.motions.is_nudged(contact.ball, contact.partner);
            contact.allowance = nudged ? 0 : std::clamp(-pair.gap, 0.0, contact.allowance);
        }
        if (excess_depth(pair) > matter.motions.slop * pair.radius)
            unit = std::max(unit, pair.radius);
    }
    if (unit == 0) {
        for (const Pair<D>& pair : island.pairs) pair.contact->shift = 0;
        return;
    }

    balls_.assign(island.members.size() + 1, {.inverse_mass = 1});
    balls_[0] = {};
    balls_.resize(ball_count_);
    solver_.begin(Grip::none, balls_);
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        const double excess =
            excess_depth(pair) - (matter.cloth ? 0 : tolerance::rest_depth) * pair.radius;
        const double wanted =
            std::min({excess, excess * (matter.cloth ? 1 : tolerance::shift_share),
                      tolerance::largest_shift * pair.radius});
        const double start =
            matter.cloth ? 0 : pair.contact->shift * tolerance::shift_memory / unit;
        solver_.set(i, static_cast<float>(std::max(wanted / unit, -1.0)), 0,
                    {static_cast<float>(start)});
    }
    // Balls that are wedged in a pocket's jaws need many sweeps to get within the slop of cloth.
    const SolverLimits on_cloth{tolerance::most_sweeps,
                                static_cast<float>(tolerance::slop_on_cloth / 10)};
    solver_.solve(matter.cloth ? on_cloth
                               : SolverLimits{tolerance::shift_sweeps, tolerance::shift_change});
    take_shifts(island, unit);
}

// One factor for the whole island: holding back single balls would press them into the rest.
template <int D> void IslandSolver<D>::take_shifts(const Island<D>& island, double unit) {
    const auto shift_of = [this](std::size_t ball) { return solver_.velocity(ball); };
    double factor = unit;
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        const double most = tolerance::largest_shift * island.members[i].radius;
        if (squared(shift_of(i + 1) * factor) > squared(most))
            factor = most / length(shift_of(i + 1));
    }
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        island.members[i].position += shift_of(i + 1) * factor;
        island.members[i].shifted = shift_of(i + 1) != Vec<D>{};
    }
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        Pair<D>& pair = island.pairs[i];
        pair.gap += dot(shift_of(pair.b) - shift_of(pair.a), pair.normal) * factor;
        pair.contact->shift = solver_.push(i) * factor;
    }
}

template <int D>
void IslandSolver<D>::solve_velocities(Matter<D>& matter, const Island<D>& island, bool warm) {
    grip_ = choose_grip(matter, island, warm);
    frame_ = frame_of(matter, island);
    load_balls(matter, island);
    load_contacts(matter, island, warm);
    solver_.solve(limits(matter),
                  matter.rolling_resistance > 0 ? ratio(matter.rolling_resistance) : 0);
    note_pushes(island, warm);
    take_velocities(matter, island);
}

template <int D>
Grip IslandSolver<D>::choose_grip(const Matter<D>& matter, const Island<D>& island,
                                  bool warm) const {
    if (survey_.firm > 0) return Grip::full;
    const bool creeps = warm && survey_.grounded && is_creeping(matter.motions, island);
    return creeps ? Grip::spinless : Grip::none;
}

template <int D> SolverLimits IslandSolver<D>::limits(const Matter<D>& matter) const {
    const double threshold = matter.motions.threshold_speed * (1 / frame_.unit);
    const double warm = std::max<double>(
        tolerance::sweep_work / static_cast<double>(contacts_.size()), tolerance::fewest_sweeps);
    const auto sweeps = static_cast<int>(std::min<double>(
        warm * (1 + (tolerance::cold_sweeps - 1) * survey_.cold), tolerance::most_sweeps));
    const auto change = static_cast<float>(
        std::max(tolerance::solver_change * threshold, tolerance::solver_round_off));
    if (grip_ == Grip::spinless) return {2 * sweeps, change};
    return {sweeps, change, static_cast<int>(tolerance::rough_sweeps * (1 - survey_.firm)),
            static_cast<float>(tolerance::rough_change * threshold)};
}

template <int D>
void IslandSolver<D>::load_contacts(const Matter<D>& matter, const Island<D>& island, bool warm) {
    const double per_unit = 1 / frame_.unit;
    const double per_length = per_unit / matter.tick;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        const Contact<D>& contact = *pair.contact;
        double gap = std::max(pair.gap, 0.0);
        if (pair.hollow != 0 && warm) {
            // Along a chord of the bowl, since the tangent would run into it and lose speed.
            const Surfaces<D>& surfaces = matter.motions.surfaces;
            const Vec<D> velocity = island.members[pair.a - 1].velocity + kicks_[pair.a - 1] -
                                    surfaces.mover_of(surfaces[contact.partner].owner).velocity;
            const double along = squared(velocity) - squared(dot(velocity, pair.normal));
            gap -= std::min(0.5 * pair.hollow * along * squared(matter.tick),
                            std::sqrt(std::abs(along)) * matter.tick);
        }
        if (pair.driven)
            gap -= matter.motions.swelling(contact.ball, contact.partner) * matter.tick;
        if (grip_ == Grip::spinless) frictions_[i] = pair.b == 0 ? 0 : tolerance::creep_friction;
        solver_.set(i, static_cast<float>(std::max(-gap * per_length, -tolerance::solver_ratio)),
                    frictions_[i],
                    warm ? scaled(contact.impulses, ratio(contact.unit * per_unit))
                         : Impulses<D>{});
    }
}

template <int D> void IslandSolver<D>::note_pushes(const Island<D>& island, bool warm) {
    constexpr std::uint16_t loaded = 1;
    constexpr std::uint16_t gripped = 2;
    const bool rubs = grip_ == Grip::full;
    pushes_.assign(ball_count_, 0);
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Impulses<D> impulses = solver_.impulses(i);
        const std::uint16_t kind = rubs && frictions_[i] > 0 ? loaded | gripped : loaded;
        const auto push = select<std::uint16_t>(impulses.normal > 0, kind, 0);
        pushes_[contacts_[i].a] |= push;
        pushes_[contacts_[i].b] |= push;
        if (!warm) continue;
        island.pairs[i].contact->impulses = impulses;
        island.pairs[i].contact->unit = frame_.unit;
    }
    for (std::size_t i = 0; i < island.members.size(); ++i) {
        island.members[i].loaded = (pushes_[i + 1] & loaded) != 0;
        island.members[i].gripped = (pushes_[i + 1] & gripped) != 0;
    }
}

// A bowl does work on purpose, when it turns a ball onto the next chord.
template <int D>
double IslandSolver<D>::work_allowed(const Matter<D>& matter, const Island<D>& island) const {
    double work = 0;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        double speed = std::max(solver_.least_opening(i), 0.0F);
        if (pair.driven)
            speed += (1 + frictions_[i]) * driving_speed(matter, island, pair) / frame_.unit;
        work += matter.bodies[pair.contact->ball].mass * speed * solver_.push(i);
    }
    return 2 * work * squared(frame_.unit);
}

template <int D>
auto IslandSolver<D>::frame_of(const Matter<D>& matter, const Island<D>& island) const -> Frame {
    Frame frame;
    if (!survey_.grounded) {
        double mass = 0;
        for (std::size_t i = 0; i < kicks_.size(); ++i) {
            const double own = matter.bodies[island.members[i].ball].mass;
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
            fastest = std::max(fastest, squared(matter.spins[member.ball] * member.radius));
    }
    for (const Pair<D>& pair : island.driven ? island.pairs : std::span<Pair<D>>()) {
        if (pair.driven) fastest = std::max(fastest, squared(driving_speed(matter, island, pair)));
    }
    frame.unit = matter.motions.threshold_speed + std::sqrt(fastest);
    return frame;
}

template <int D>
void IslandSolver<D>::load_balls(const Matter<D>& matter, const Island<D>& island) {
    const Member<D>& first = island.members[0];
    const double reference_mass = matter.bodies[first.ball].mass;
    const double per_unit = 1 / frame_.unit;
    balls_.assign(ball_count_, {});
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        const Member<D>& member = island.members[i];
        const Body& body = matter.bodies[member.ball];
        SolverBall<D>& ball = balls_[i + 1];
        ball.velocity = to_floats((member.velocity + kicks_[i] - frame_.velocity) * per_unit);
        ball.inverse_mass = ratio(reference_mass / body.mass);
        if (grip_ != Grip::full) continue;
        ball.rim_velocity = felt_floats<D>(matter.spins[member.ball] * (member.radius * per_unit));
        ball.inverse_inertia = static_cast<float>(1 / body.inertia);
        ball.inverse_radius = ratio(first.radius / member.radius);
    }
    if (ball_count_ > island.members.size() + 1) load_movers(matter, island);
    solver_.begin(grip_, balls_);
}

// A moving obstacle acts as the ball's mirror image, which is fixed to it and does not yield.
template <int D>
void IslandSolver<D>::load_movers(const Matter<D>& matter, const Island<D>& island) {
    const Surfaces<D>& surfaces = matter.motions.surfaces;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        if (contacts_[i].b == pair.b) continue;
        const Member<D>& member = island.members[pair.a - 1];
        const Index surface = pair.contact->partner;
        const Vec<D> centre = member.position + pair.normal * (2 * member.radius);
        const Vec3 spin = surfaces.mover_of(surfaces[surface].owner).spin;
        balls_[contacts_[i].b] = {
            .velocity =
                to_floats(surfaces.velocity_at(surface, centre, matter.clock.now) / frame_.unit),
            .rim_velocity = felt_floats<D>(spin * (member.radius / frame_.unit)),
            .inverse_radius = balls_[pair.a].inverse_radius};
    }
}

// Adds the solver's changes, so that what it left alone keeps every digit. A solve that has not
// converged can add energy, and is then scaled down.
template <int D> void IslandSolver<D>::take_velocities(Matter<D>& matter, const Island<D>& island) {
    double before = 0; // Twice the kinetic energy, like `after`.
    double after = 0;
    double work = 0;
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        Member<D>& member = island.members[i];
        if (!member.loaded) continue;
        const Body& body = matter.bodies[member.ball];
        const SolverBall<D>& from = balls_[i + 1];
        before += body.mass * (squared(member.velocity - frame_.velocity) +
                               tolerance::solver_round_off * squared(frame_.unit));
        member.velocity +=
            kicks_[i] + (solver_.velocity(i + 1) - to_vec<D>(from.velocity)) * frame_.unit;
        after += body.mass * squared(member.velocity - frame_.velocity);
        work += body.mass * dot(kicks_[i], member.velocity - frame_.velocity);
        if (grip_ != Grip::full) continue;
        Vec3& spin = matter.spins[member.ball];
        const double inertia = body.mass * body.inertia * squared(member.radius);
        before += inertia * squared(felt_spin<D>(spin));
        for (int axis = 0; axis < spin_axes<D>; ++axis) {
            const double change =
                double{solver_.rim_velocity(i + 1, axis)} - from.rim_velocity[axis];
            spin[3 - spin_axes<D> + axis] += change * frame_.unit / member.radius;
        }
        after += inertia * squared(felt_spin<D>(spin));
    }
    if (after - 2 * work > before) before += work_allowed(matter, island);
    if (after == 0 || after - 2 * work <= before) return;

    const double factor = work / after + std::sqrt(squared(work / after) + before / after);
    for (Member<D>& member : island.members) {
        if (!member.loaded) continue;
        member.velocity = frame_.velocity + (member.velocity - frame_.velocity) * factor;
        if (grip_ == Grip::full)
            matter.spins[member.ball] -= felt_spin<D>(matter.spins[member.ball]) * (1 - factor);
    }
}

template class IslandSolver<2>;
template class IslandSolver<3>;

} // namespace carom::detail
