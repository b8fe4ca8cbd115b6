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

    void arrange(const Island<D>& island);
    void shift_out_of_overlaps(const Matter<D>& matter, const Island<D>& island);
    void solve_velocities(Matter<D>& matter, const Island<D>& island, bool warm);
    [[nodiscard]] Frame frame_of(const Matter<D>& matter, const Island<D>& island, bool rubs) const;
    void load_balls(const Matter<D>& matter, const Island<D>& island, Frame frame, bool rubs);
    void take_velocities(Matter<D>& matter, const Island<D>& island, Frame frame, bool rubs);

    Solver<D> solver_;
    std::vector<SolverBall<D>> balls_;
    std::vector<SolverBall<D>> balls_before_;
    std::vector<SolverContact<D>> contacts_;
    std::vector<Vec<D>> kicks_; ///< What gravity adds to each member's velocity in this solve.
};

/// How deep a pair is beyond the overlap that it was given.
template <int D> double excess_depth(const Pair<D>& pair) {
    return -pair.gap - pair.contact->allowance;
}

/// The part of a spin that contacts feel.
template <int D> Vec3 felt_spin(Vec3 spin) { return D == 2 ? Vec3{0, 0, spin.z} : spin; }

extern template class IslandSolver<2>;
extern template class IslandSolver<3>;

} // namespace carom::detail
