#pragma once

#include "contact/islands.hpp"
#include "contact/solver.hpp"

namespace carom::detail {

/// Puts one island to the solver, in units and a frame that suit its floats. It writes only
/// what belongs to that island, so several may work at once.
template <int D> class IslandSolver {
public:
    /// One tick. Leaves each member's position, its velocity and whether it is loaded, and the
    /// spins in `matter`.
    void tick(Matter<D>& matter, const Island<D>& island);
    /// Stops every approach at once, with no gravity and no change of the warm start.
    void absorb_impact(Matter<D>& matter, const Island<D>& island);

private:
    /// Velocities in the solver are relative to `velocity`, in multiples of `unit`.
    struct Frame {
        Vec<D> velocity;
        double unit = 0;
    };

    /// What `arrange` learns of the contacts.
    struct Survey {
        double firm = 0; ///< The share that have ample friction.
        double cold = 0; ///< The share that are new.
        bool grounded = false;
    };

    void arrange(const Matter<D>& matter, const Island<D>& island);
    void shift_out_of_overlaps(const Matter<D>& matter, const Island<D>& island);
    void take_shifts(const Island<D>& island, double unit);
    void solve_velocities(Matter<D>& matter, const Island<D>& island, bool warm);
    [[nodiscard]] Grip choose_grip(const Matter<D>& matter, const Island<D>& island,
                                   bool warm) const;
    [[nodiscard]] SolverLimits limits(const Matter<D>& matter) const;
    [[nodiscard]] Frame frame_of(const Matter<D>& matter, const Island<D>& island) const;
    void load_balls(const Matter<D>& matter, const Island<D>& island);
    void load_movers(const Matter<D>& matter, const Island<D>& island);
    void load_contacts(const Matter<D>& matter, const Island<D>& island, bool warm);
    void note_pushes(const Island<D>& island, bool warm);
    void take_velocities(Matter<D>& matter, const Island<D>& island);
    /// Twice the most that bowls, moving obstacles and growth can have added to the energy.
    [[nodiscard]] double work_allowed(const Matter<D>& matter, const Island<D>& island) const;

    Solver<D> solver_;
    Survey survey_;
    Grip grip_ = Grip::none;
    Frame frame_;
    /// Ball 0, the members, and a ball that does not yield for each contact with a moving obstacle.
    std::size_t ball_count_ = 0;
    std::vector<SolverBall<D>> balls_; ///< As they were before the solve.
    std::vector<SolverContact<D>> contacts_;
    std::vector<float> frictions_;
    std::vector<std::uint16_t> pushes_; ///< For each ball, bits for how it is pushed.
    std::vector<Vec<D>> kicks_; ///< What gravity or the table adds to each member's velocity.
};

extern template class IslandSolver<2>;
extern template class IslandSolver<3>;

} // namespace carom::detail
