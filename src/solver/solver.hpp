#pragma once

#include "solver/lane_solver.hpp"
#include "solver/precise_solver.hpp"

namespace carom::detail {

/// Finds the impulses of one island, quickly in floats or precisely in doubles. The calls that name
/// one ball or one contact may come from several threads at once.
template <int D> class Solver {
public:
    /// Fixes the contacts for all the solves that follow. Each must then be given to `place` once.
    /// `may_widen` changes the speed alone.
    void arrange(std::size_t balls, std::span<const Ends> contacts, bool precise, bool may_widen) {
        is_precise_ = precise;
        only_sweeps_ = false;
        if (!precise) return lanes_.arrange(balls, contacts, may_widen);
        precise_.balls.resize(balls);
        precise_.contacts.resize(contacts.size());
    }
    /// After that, for a pile that needs doubles only for its joints and mounts.
    void keep_to_sweeps() { only_sweeps_ = true; }
    void place(std::size_t contact, Ends ends, Vec<D> normal) {
        if (!is_precise_) return lanes_.place(contact, ends, normal);
        precise_.contacts[contact] = {ends.a, ends.b, in_space(normal)};
    }

    /// Starts a solve. Each ball from 1 on and each contact must then be set.
    void begin(Grip grip) {
        if (!is_precise_) return lanes_.begin(grip);
        precise_.levers.clear();
        precise_.linkage.rows.clear();
        precise_.most_passes = tolerance::precise_passes;
    }
    /// Only in doubles: for the joints and the mounts, which `begin` leaves with none.
    PreciseSolver& precise() { return precise_; }
    [[nodiscard]] const PreciseSolver& precise() const { return precise_; }
    void set_ball(std::size_t index, const SolverBall<D>& ball) {
        if (!is_precise_) return lanes_.set_ball(index, ball);
        precise_.balls[index] = {{in_space(ball.velocity), spin_from(ball.rim_velocity)},
                                 ball.inverse_mass,
                                 ball.inverse_inertia,
                                 ball.inverse_radius};
    }
    /// In place of that, for a ball at rest in a solve with no grip.
    void set_mass(std::size_t index, double inverse_mass) {
        if (!is_precise_) return lanes_.set_mass(index, inverse_mass);
        precise_.balls[index] = {.inverse_mass = inverse_mass};
    }
    /// The pair must part at least as fast as `least_opening`, which is negative across a gap.
    void set(std::size_t contact, double least_opening, double friction, const Impulses<D>& start) {
        if (!is_precise_) {
            return lanes_.set(contact, static_cast<float>(least_opening),
                              static_cast<float>(friction), start);
        }
        PreciseSolver::Contact& own = precise_.contacts[contact];
        own.least_opening = least_opening;
        own.friction = friction;
        own.change = {start.normal, spin_from(start.slip), spin_from(start.roll)};
        if (D == 2) own.change.slip = cross(own.change.slip, own.normal);
    }

    /// Returns whether the result is exact, as one in floats never is.
    bool solve(Team team, SolverLimits limits, double rolling_resistance = 0, bool closes = true) {
        if (only_sweeps_) {
            precise_.only_sweep(rolling_resistance, limits.sweeps, limits.change);
            return false;
        }
        if (is_precise_) return precise_.solve(rolling_resistance, closes);
        lanes_.solve(limits, static_cast<float>(rolling_resistance), team);
        return false;
    }

    /// For a ball that was given to `set_ball`.
    [[nodiscard]] Vec<D> velocity_change(std::size_t ball) const {
        if (!is_precise_) return lanes_.velocity_change(ball);
        return from_space<D>(precise_.motion(ball).velocity - precise_.balls[ball].motion.velocity);
    }
    [[nodiscard]] Vec<D> velocity(std::size_t ball) const {
        return is_precise_ ? from_space<D>(precise_.motion(ball).velocity) : lanes_.velocity(ball);
    }
    /// Only in doubles.
    [[nodiscard]] Vec<D> given_velocity(std::size_t ball) const {
        return from_space<D>(precise_.balls[ball].motion.velocity);
    }
    /// Only with full grip.
    [[nodiscard]] Vec3 rim_change(std::size_t ball) const {
        if (is_precise_) return precise_.motion(ball).rim - precise_.balls[ball].motion.rim;
        PerAxis<double, spin_axes<D>> change{};
        for (int axis = 0; axis < spin_axes<D>; ++axis)
            change[axis] = lanes_.rim_change(ball, axis);
        return spin_from(change);
    }
    [[nodiscard]] double least_opening(std::size_t contact) const {
        return is_precise_ ? precise_.contacts[contact].least_opening
                           : lanes_.least_opening(contact);
    }
    /// The `normal` of `impulses`.
    [[nodiscard]] float push(std::size_t contact) const {
        return is_precise_ ? static_cast<float>(precise_.contacts[contact].change.push)
                           : lanes_.push(contact);
    }
    /// Along the normal.
    [[nodiscard]] double impulse(std::size_t contact) const {
        return is_precise_ ? precise_.contacts[contact].impulse : lanes_.impulse(contact);
    }
    /// What turns `impulses` into momenta.
    [[nodiscard]] double pair_mass(std::size_t contact) const {
        return is_precise_ ? precise_.contacts[contact].mass : lanes_.weight(contact);
    }
    [[nodiscard]] Impulses<D> impulses(std::size_t contact) const {
        if (!is_precise_) return lanes_.impulses(contact);
        const PreciseSolver::Contact& own = precise_.contacts[contact];
        const Vec3 slip = D == 2 ? cross(own.normal, own.change.slip) : own.change.slip;
        Impulses<D> result{static_cast<float>(own.change.push)};
        for (int axis = 0; axis < spin_axes<D>; ++axis) {
            result.slip[axis] = static_cast<float>(slip[3 - spin_axes<D> + axis]);
            result.roll[axis] = static_cast<float>(own.change.roll[3 - spin_axes<D> + axis]);
        }
        return result;
    }

private:
    static Vec3 spin_from(const auto& values) {
        Vec3 spin;
        for (int axis = 0; axis < spin_axes<D>; ++axis)
            spin[3 - spin_axes<D> + axis] = values[axis];
        return spin;
    }

    bool is_precise_ = false;
    bool only_sweeps_ = false;
    LaneSolver<D> lanes_;
    PreciseSolver precise_;
};

} // namespace carom::detail
