#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <vector>

namespace carom::detail {

/// Finds the impulses of an island in doubles, at any ratio of masses. Sweeps of Gauss-Seidel tell
/// which contacts push and which grip, and conjugate gradients then solve for those together.
class PreciseSolver {
public:
    struct Motion {
        Vec3 velocity{};
        Vec3 rim{}; ///< Spin times radius.
    };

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
    };

    std::vector<Ball> balls;
    std::vector<Contact> contacts;

    /// Speeds should be of the order of 1. Returns whether it has converged. Unless something
    /// `closes` in on the balls, only friction can crush them, and is then given up.
    bool solve(double rolling_resistance, bool closes);
    [[nodiscard]] const Motion& motion(std::size_t ball) const { return motions_[ball]; }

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
    double most_impulse_ = 0;
};

} // namespace carom::detail
