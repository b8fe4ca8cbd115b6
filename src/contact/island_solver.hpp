#pragma once

#include "contact/islands.hpp"

namespace carom::detail {

/// Puts one island to the solver, in units and a frame that suit its floats.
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

    void arrange(const Matter<D>& matter, const Island<D>& island);
    void shift_out_of_overlaps(const Matter<D>& matter, const Island<D>& island);
    void solve_velocities(Matter<D>& matter, const Island<D>& island, bool warm);
    /// Returns the share of the contacts that have ample friction.
    double load_frictions(const Matter<D>& matter, const Island<D>& island);
    /// Returns the share of the contacts that are new.
    double load_openings(const Matter<D>& matter, const Island<D>& island, Frame frame, bool warm);
    void load_movers(const Matter<D>& matter, const Island<D>& island, Frame frame);
    void note_pushes(const Island<D>& island, Frame frame, bool rubs, bool warm);
    /// Twice the most that bowls, moving obstacles and growth can have added to the energy.
    [[nodiscard]] double work_allowed(const Matter<D>& matter, const Island<D>& island,
                                      Frame frame) const;
    [[nodiscard]] Frame frame_of(const Matter<D>& matter, const Island<D>& island, bool rubs) const;
    void load_balls(const Matter<D>& matter, const Island<D>& island, Frame frame, bool rubs);
    void take_velocities(Matter<D>& matter, const Island<D>& island, Frame frame, bool rubs);

    Solver<D> solver_;
    /// Ball 0, the members, and a ball that does not yield for each contact with a moving obstacle.
    std::size_t ball_count_ = 0;
    std::vector<SolverBall<D>> balls_;
    std::vector<SolverBall<D>> balls_before_;
    std::vector<SolverContact<D>> contacts_;
    std::vector<Vec<D>> kicks_; ///< What gravity or the table adds to each member's velocity.
};

/// How deep a pair is beyond the overlap that it was given.
template <int D> double excess_depth(const Pair<D>& pair) {
    return -pair.gap - pair.contact->allowance;
}

extern template class IslandSolver<2>;
extern template class IslandSolver<3>;

} // namespace carom::detail
