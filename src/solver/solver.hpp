#pragma once

#include "solver/lane_solver.hpp"
#include "solver/precise_solver.hpp"

namespace carom::detail {

/// Finds the impulses of one island, quickly in floats or precisely in doubles.
template <int D> class Solver {
public:
    /// Fixes the contacts for all the solves that follow. `may_widen` changes the speed alone.
    void arrange(std::size_t balls, std::span<const SolverContact<D>> contacts, bool precise,
                 bool may_widen) {
        is_precise_ = precise;
        if (!precise) return lanes_.arrange(balls, contacts, may_widen);
        precise_.contacts.clear();
        for (const SolverContact<D>& contact : contacts)
            precise_.contacts.push_back({contact.a, contact.b, in_space(contact.normal)});
    }

    /// Starts a solve. Each contact must then be `set`. `balls` must outlast the solve.
    void begin(Grip grip, std::span<const SolverBall<D>> balls) {
        balls_ = balls;
        if (!is_precise_) return lanes_.begin(grip, balls);
        precise_.balls.clear();
        for (const SolverBall<D>& ball : balls) {
            precise_.balls.push_back({{in_space(ball.velocity), spin_from(ball.rim_velocity)},
                                      ball.inverse_mass,
                                      ball.inverse_inertia,
                                      ball.inverse_radius});
        }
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
    bool solve(SolverLimits limits, double rolling_resistance = 0, bool closes = true) {
        if (is_precise_) return precise_.solve(rolling_resistance, closes);
        lanes_.solve(limits, static_cast<float>(rolling_resistance));
        return false;
    }

    [[nodiscard]] Vec<D> velocity_change(std::size_t ball) const {
        const Vec<D> before = balls_[ball].velocity;
        if (is_precise_) return from_space<D>(precise_.motion(ball).velocity) - before;
        Vec<D> change = lanes_.velocity(ball);
        // In floats, since compilers gave other bits for a double rounded to a float and back.
        for (int axis = 0; axis < D; ++axis)
            change[axis] = static_cast<float>(change[axis]) - static_cast<float>(before[axis]);
        return change;
    }
    /// Only with full grip.
    [[nodiscard]] Vec3 rim_change(std::size_t ball) const {
        const PerAxis<double, spin_axes<D>>& before = balls_[ball].rim_velocity;
        if (is_precise_) return precise_.motion(ball).rim - spin_from(before);
        PerAxis<double, spin_axes<D>> change{};
        for (int axis = 0; axis < spin_axes<D>; ++axis)
            change[axis] = lanes_.rim_velocity(ball, axis) - static_cast<float>(before[axis]);
        return spin_from(change);
    }
    /// Along the normal.
    [[nodiscard]] double impulse(std::size_t contact) const {
        return is_precise_ ? precise_.contacts[contact].impulse : lanes_.impulse(contact);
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
    std::span<const SolverBall<D>> balls_;
    LaneSolver<D> lanes_;
    PreciseSolver precise_;
};

} // namespace carom::detail
