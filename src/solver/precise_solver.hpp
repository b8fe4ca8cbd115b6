#pragma once

#include "core/tolerances.hpp"
#include "solver/linkage.hpp"

#include <vector>

namespace carom::detail {

/// Finds the impulses of an island in doubles, at any ratio of masses. Sweeps of Gauss-Seidel tell
/// which contacts push and which grip, and conjugate gradients then solve for those together.
class PreciseSolver {
public:
    using Motion = SolverMotion;

    struct Ball {
        Motion motion{};
        double inverse_mass = 0;
        double inverse_inertia = 0; ///< m r^2 / I.
        double inverse_radius = 0;
    };

    /// A value for each way in which a contact acts.
    struct Action {
        double push = 0;
        Vec3 slip{};
        Vec3 roll{};
    };

    struct Contact {
        Index a = 0;
        Index b = 0;
        Vec3 normal{};
        double least_opening = 0;
        double friction = 0;
        Action change{};    ///< Of the pair's relative velocity: the start, and then the result.
        double impulse = 0; ///< Along the normal.
        double mass = 0;    ///< That `change` is measured in.
        Index lever = no_index; ///< If `b` is carried by a mount.
        Vec3 drift{};           ///< What shear adds to the slip.
    };

    /// A mount is a ball that moves along x. It adds to the motion of a contact's `b` this times
    /// its own.
    struct Lever {
        Index mount = 0;
        Motion motion{};
    };

    std::vector<Ball> balls;
    std::vector<Contact> contacts;
    std::vector<Lever> levers;
    Linkage linkage; ///< Its rows name the same balls.
    int most_passes = tolerance::precise_passes;

    /// Speeds should be of the order of 1. Returns whether it has converged. Unless something
    /// `closes` in on the balls, only friction can crush them, and is then given up.
    bool solve(double rolling_resistance, bool closes);
    /// In place of that, for a pile, in which nothing converges. It stops at a sweep that changes
    /// no rate by more than `change`.
    void only_sweep(double rolling_resistance, int sweeps, double change);
    [[nodiscard]] const Motion& motion(std::size_t ball) const { return motions_[ball]; }

    [[nodiscard]] double bending_work() const { return linkage.bending_work(motions_); }

private:
    /// What the solver derives and seeks for a contact.
    struct Unknown {
        Action impulse{};
        double yield_a = 0; ///< The inverse masses.
        double yield_b = 0;
        double turn_a = 0; ///< The same for the rims.
        double turn_b = 0;
        double lever_a = 0;
        double lever_b = 0;
        double rolling = 0;
        double pair_mass = 0; ///< That `change` is measured in. A mount has no part in it.
        /// The impulse that changes each rate by 1, and the same but zero for what lies at a bound.
        std::array<double, 3> masses{};
        std::array<double, 3> free_masses{};
        Action residual{};
        Action direction{};
        Action response{};
        Action best{}; ///< The impulse when the change was least.
    };

    /// A step, and the impulse whose bound ends it.
    struct Stride {
        double length = 0;
        std::size_t contact = 0;
        int part = -1;
    };

    /// Returns the change that is left, or zero.
    double converge(double most_yield, double rolling_resistance);
    [[nodiscard]] bool is_crushed() const;
    void keep_best();
    void give_results();
    void add_mount(std::size_t contact);
    void prepare(double most_yield, double rolling_resistance);
    /// Returns the greatest change of a rate.
    double sweep();
    /// Returns how many steps it took. `sticks` tries whether no contact need slip at all.
    int descend(double enough, int most_steps, bool sticks);
    [[nodiscard]] Stride longest_step(double step, bool sticks) const;
    [[nodiscard]] Action rates(std::size_t contact, const std::vector<Motion>& motions) const;
    void apply(std::size_t contact, const Action& impulse, std::vector<Motion>& motions) const;

    std::vector<Unknown> unknowns_;
    std::vector<Motion> motions_;
    std::vector<Motion> best_motions_;
    std::vector<Motion> trial_;
    std::vector<double> first_impulses_; ///< Of the linkage, like the next.
    std::vector<double> best_impulses_;
    double most_impulse_ = 0;
};

} // namespace carom::detail
