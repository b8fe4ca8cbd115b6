#include "contact/island_solver.hpp"

namespace carom::detail {
namespace {

/// The change of a free ball's velocity in `duration`.
template <int D> Vec<D> kick(const Matter<D>& matter, Vec<D> velocity, double duration) {
    const Vec<D> change = matter.free_acceleration(velocity) * duration;
    const bool stops = matter.motions.deceleration > 0 && squared(change) >= squared(velocity);
    return stops ? -velocity : change;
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

template <int D> bool is_grounded(const Island<D>& island) {
    return std::any_of(island.pairs.begin(), island.pairs.end(),
                       [](const Pair<D>& pair) { return pair.b == 0; });
}

template <int D> bool is_creeping(const Motions<D>& motions, const Island<D>& island) {
    const std::size_t count = island.members.size();
    if (count < tolerance::heap_balls || motions.gravity == Vec<D>{}) return false;
    double squares = 0;
    for (const Member<D>& member : island.members) squares += squared(member.velocity);
    const double slow = squared(tolerance::creep_speed * motions.threshold_speed);
    return squares < slow * static_cast<double>(count) && is_grounded(island);
}

float ratio(double value) {
    return static_cast<float>(
        std::clamp(value, 1 / tolerance::solver_ratio, tolerance::solver_ratio));
}

/// `cold` and `firm` are the shares of the contacts that are new, and that have ample friction.
/// `threshold` is in the solver's units.
SolverLimits limits_for(double contacts, double cold, double firm, double threshold) {
    const double warm =
        std::max<double>(tolerance::sweep_work / contacts, tolerance::fewest_sweeps);
    const double sweeps = warm * (1 + (tolerance::cold_sweeps - 1) * cold);
    return {static_cast<int>(std::min<double>(sweeps, tolerance::most_sweeps)),
            static_cast<float>(
                std::max(tolerance::solver_change * threshold, tolerance::solver_round_off)),
            static_cast<int>(tolerance::rough_sweeps * (1 - firm)),
            static_cast<float>(tolerance::rough_change * threshold)};
}

} // namespace

// A loaded ball moves straight, at the velocity of the middle of the tick. So a ball takes half a
// tick of gravity when it becomes loaded, and the other half when it is let go.
template <int D> void IslandSolver<D>::tick(Matter<D>& matter, const Island<D>& island) {
    const auto was_loaded = [&](const Member<D>& member) {
        return matter.bodies[member.ball].phase == Phase::loaded;
    };
    if (!island.pairs.empty()) {
        arrange(island);
        shift_out_of_overlaps(matter, island);
        kicks_.clear();
        for (const Member<D>& member : island.members) {
            kicks_.push_back(
                kick(matter, member.velocity, matter.tick * (was_loaded(member) ? 1 : 0.5)));
        }
        solve_velocities(matter, island, true);
    }
    for (Member<D>& member : island.members) {
        if (member.loaded || !was_loaded(member)) continue;
        member.velocity += kick(matter, member.velocity, matter.tick / 2);
    }
}

template <int D> void IslandSolver<D>::absorb_impact(Matter<D>& matter, const Island<D>& island) {
    arrange(island);
    kicks_.assign(island.members.size(), {});
    solve_velocities(matter, island, false);
}

template <int D> void IslandSolver<D>::arrange(const Island<D>& island) {
    contacts_.resize(island.pairs.size());
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        contacts_[i] = {pair.a, pair.b, to_floats(pair.normal)};
    }
    solver_.arrange(island.members.size() + 1, contacts_);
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
        if (excess_depth(pair) > tolerance::slop * pair.radius) unit = std::max(unit, pair.radius);
    }
    if (unit == 0) {
        for (const Pair<D>& pair : island.pairs) pair.contact->shift = 0;
        return;
    }

    balls_.assign(island.members.size() + 1, {.inverse_mass = 1});
    balls_[0] = {};
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        const double excess = excess_depth(pair) - tolerance::rest_depth * pair.radius;
        const double wanted = std::min(
            {excess, excess * tolerance::shift_share, tolerance::largest_shift * pair.radius});
        contacts_[i].least_opening = static_cast<float>(std::max(wanted / unit, -1.0));
        contacts_[i].impulses.normal =
            static_cast<float>(pair.contact->shift * tolerance::shift_memory / unit);
    }
    solver_.solve(balls_, contacts_, {tolerance::shift_sweeps, tolerance::shift_change});

    // One factor for the whole island: holding back single balls would press them into the rest.
    const auto shift_of = [this](std::size_t ball) { return to_vec<D>(balls_[ball].velocity); };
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
        pair.contact->shift = contacts_[i].impulses.normal * factor;
    }
}

template <int D>
void IslandSolver<D>::solve_velocities(Matter<D>& matter, const Island<D>& island, bool warm) {
    double grip = 0;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Contact<D>& contact = *island.pairs[i].contact;
        const double friction = matter.friction_of(contact.ball, contact.partner);
        contacts_[i].friction = friction > 0 ? ratio(friction) : 0;
        grip += std::min(friction, tolerance::firm_friction);
    }
    const bool rubs = grip > 0;
    const Frame frame = frame_of(matter, island, rubs);
    load_balls(matter, island, frame, rubs);

    const double per_unit = 1 / frame.unit;
    const double per_length = per_unit / matter.tick;
    std::size_t cold = 0;
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        double gap = std::max(pair.gap, 0.0);
        if (pair.hollow != 0 && warm) {
            // Along a chord of the bowl, since the tangent would run into it and lose speed.
            const Vec<D> velocity = island.members[pair.a - 1].velocity + kicks_[pair.a - 1];
            const double along = squared(velocity) - squared(dot(velocity, pair.normal));
            gap -= std::min(0.5 * pair.hollow * along * squared(matter.tick),
                            std::sqrt(std::abs(along)) * matter.tick);
        }
        contacts_[i].least_opening =
            static_cast<float>(std::max(-gap * per_length, -tolerance::solver_ratio));
        const Contact<D>& contact = *pair.contact;
        contacts_[i].impulses =
            warm ? scaled(contact.impulses, ratio(contact.unit * per_unit)) : Impulses<D>{};
        cold += static_cast<std::size_t>(contact.unit == 0);
    }

    const auto count = static_cast<double>(contacts_.size());
    const SolverLimits limits = limits_for(count, static_cast<double>(cold) / count,
                                           grip / tolerance::firm_friction / count,
                                           matter.motions.threshold_speed * per_unit);
    if (rubs) {
        const auto rolling = matter.rolling_resistance > 0 ? ratio(matter.rolling_resistance) : 0;
        solver_.solve_with_friction(balls_, contacts_, rolling, limits);
    } else if (warm && is_creeping(matter.motions, island)) {
        for (SolverContact<D>& contact : contacts_)
            contact.friction = contact.b == 0 ? 0 : tolerance::creep_friction;
        solver_.solve_with_friction(balls_, contacts_, 0, {2 * limits.sweeps, limits.change});
    } else {
        solver_.solve(balls_, contacts_, limits);
    }

    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Pair<D>& pair = island.pairs[i];
        const bool pushes = contacts_[i].impulses.normal > 0;
        const bool grips = pushes && rubs && contacts_[i].friction > 0;
        for (const Index side : {pair.a, select(pair.b == 0, pair.a, pair.b)}) {
            island.members[side - 1].loaded |= pushes;
            island.members[side - 1].gripped |= grips;
        }
        if (!warm) continue;
        pair.contact->impulses = contacts_[i].impulses;
        pair.contact->unit = frame.unit;
    }
    take_velocities(matter, island, frame, rubs);
}

template <int D>
auto IslandSolver<D>::frame_of(const Matter<D>& matter, const Island<D>& island, bool rubs) const
    -> Frame {
    Frame frame;
    if (!is_grounded(island)) {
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
        if (rubs) fastest = std::max(fastest, squared(matter.spins[member.ball] * member.radius));
    }
    frame.unit = matter.motions.threshold_speed + std::sqrt(fastest);
    return frame;
}

template <int D>
void IslandSolver<D>::load_balls(const Matter<D>& matter, const Island<D>& island, Frame frame,
                                 bool rubs) {
    const Member<D>& first = island.members[0];
    const double reference_mass = matter.bodies[first.ball].mass;
    const double per_unit = 1 / frame.unit;
    balls_.assign(island.members.size() + 1, {});
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        const Member<D>& member = island.members[i];
        const Body& body = matter.bodies[member.ball];
        SolverBall<D>& ball = balls_[i + 1];
        ball.velocity = to_floats((member.velocity + kicks_[i] - frame.velocity) * per_unit);
        ball.inverse_mass = ratio(reference_mass / body.mass);
        if (!rubs) continue;
        const Vec3 rim = matter.spins[member.ball] * (member.radius * per_unit);
        for (int axis = 0; axis < spin_axes<D>; ++axis) {
            ball.rim_velocity[axis] = static_cast<float>(rim[3 - spin_axes<D> + axis]);
        }
        ball.inverse_inertia = static_cast<float>(1 / body.inertia);
        ball.inverse_radius = ratio(first.radius / member.radius);
    }
    balls_before_ = balls_;
}

// Adds the solver's changes, so that what it left alone keeps every digit. A solve that has not
// converged can add energy, and is then scaled down.
template <int D>
void IslandSolver<D>::take_velocities(Matter<D>& matter, const Island<D>& island, Frame frame,
                                      bool rubs) {
    double before = 0; // Twice the kinetic energy, like `after`.
    double after = 0;
    double work = 0;
    for (std::size_t i = 0; i < kicks_.size(); ++i) {
        Member<D>& member = island.members[i];
        if (!member.loaded) continue;
        const Body& body = matter.bodies[member.ball];
        const SolverBall<D>& from = balls_before_[i + 1];
        const SolverBall<D>& to = balls_[i + 1];
        before += body.mass * (squared(member.velocity - frame.velocity) +
                               tolerance::solver_round_off * squared(frame.unit));
        member.velocity +=
            kicks_[i] + (to_vec<D>(to.velocity) - to_vec<D>(from.velocity)) * frame.unit;
        after += body.mass * squared(member.velocity - frame.velocity);
        work += body.mass * dot(kicks_[i], member.velocity - frame.velocity);
        if (!rubs) continue;
        Vec3& spin = matter.spins[member.ball];
        const double inertia = body.mass * body.inertia * squared(member.radius);
        before += inertia * squared(felt_spin<D>(spin));
        for (int axis = 0; axis < spin_axes<D>; ++axis) {
            const double change = double{to.rim_velocity[axis]} - from.rim_velocity[axis];
            spin[3 - spin_axes<D> + axis] += change * frame.unit / member.radius;
        }
        after += inertia * squared(felt_spin<D>(spin));
    }
    // A bowl does work on purpose, when it turns a ball onto the next chord.
    for (std::size_t i = 0; i < contacts_.size() && after - 2 * work > before; ++i) {
        const double turn =
            std::max(contacts_[i].least_opening, 0.0F) * contacts_[i].impulses.normal;
        before +=
            2 * matter.bodies[island.pairs[i].contact->ball].mass * turn * squared(frame.unit);
    }
    if (after == 0 || after - 2 * work <= before) return;

    const double factor = work / after + std::sqrt(squared(work / after) + before / after);
    for (Member<D>& member : island.members) {
        if (!member.loaded) continue;
        member.velocity = frame.velocity + (member.velocity - frame.velocity) * factor;
        if (rubs)
            matter.spins[member.ball] -= felt_spin<D>(matter.spins[member.ball]) * (1 - factor);
    }
}

template class IslandSolver<2>;
template class IslandSolver<3>;

} // namespace carom::detail
