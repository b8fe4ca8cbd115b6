#pragma once

#include "islands/island_tick.hpp"
#include "islands/surface_hold.hpp"
#include "solver/solver.hpp"

namespace carom::detail {

/// Puts one island to the solver, in units and a frame that suit it. It writes only what belongs
/// to that island, so several may work at once.
template <int D> class IslandSolver {
public:
    /// One tick. Leaves each member's position, its velocity and whether it is held, and the
    /// spins and trends in `state`.
    void tick(WorldState<D>& state, const Island<D>& island, IslandTick<D>& tick);
    /// Stops every approach at once, with no gravity and no change of the warm start.
    void absorb_impact(WorldState<D>& state, const Island<D>& island, IslandTick<D>& tick);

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
        bool precise = false;
    };

    void arrange(const WorldState<D>& state, const Island<D>& island, bool warm);
    [[nodiscard]] bool needs_precision(const WorldState<D>& state, const Island<D>& island,
                                       bool warm) const;

    void shift_out_of_overlaps(const WorldState<D>& state, const Island<D>& island);
    void solve_shifts(const WorldState<D>& state, const Island<D>& island, double unit);

    void solve_velocities(WorldState<D>& state, const Island<D>& island, bool warm);
    [[nodiscard]] SolverLimits limits() const;
    [[nodiscard]] Frame frame_of(const WorldState<D>& state, const Island<D>& island) const;
    void load_balls(const WorldState<D>& state, const Island<D>& island);
    void load_movers(const WorldState<D>& state, const Island<D>& island);
    void load_contacts(const WorldState<D>& state, const Island<D>& island, bool warm);
    void note_pushes(const WorldState<D>& state, const Island<D>& island, bool warm);
    void take_velocities(WorldState<D>& state, const Island<D>& island);
    /// Twice the most that curves, moving obstacles and growth can have added to the energy.
    [[nodiscard]] double work_allowed(const WorldState<D>& state, const Island<D>& island) const;
    void hold_velocities(const WorldState<D>& state, const Island<D>& island);
    /// Whether the solve only went on with a smooth motion, and absorbed no impact.
    [[nodiscard]] bool was_steady(const Island<D>& island) const;
    [[nodiscard]] Trend<D> trend_of(const WorldState<D>& state, const Island<D>& island,
                                    std::size_t i, double duration, bool steady) const;

    Solver<D> solver_;
    SurfaceHold<D> hold_;
    IslandTick<D>* tick_ = nullptr;
    Survey survey_;
    Grip grip_ = Grip::none;
    Frame frame_;
    /// Ball 0, the members, and a ball that does not yield for each contact with a moving obstacle.
    std::size_t ball_count_ = 0;
    std::vector<SolverBall<D>> balls_; ///< As they were before the solve.
    std::vector<SolverContact<D>> contacts_;
    std::vector<double> frictions_;
    std::vector<double> least_openings_;
    std::vector<std::span<Pair<D>>> on_surfaces_; ///< For each member that has any, those pairs.
    std::vector<std::uint16_t> pushes_;           ///< For each ball, bits for how it is pushed.
    std::vector<Vec<D>> kicks_; ///< What gravity or the table adds to each member's velocity.
    std::vector<Vec<D>> shifts_;
};

extern template class IslandSolver<2>;
extern template class IslandSolver<3>;

} // namespace carom::detail
