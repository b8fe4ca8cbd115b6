#pragma once

#include "schedule/scheduler.hpp"
#include "world/clock.hpp"
#include "world/watchdog.hpp"

#include <carom/world.hpp>

namespace carom::detail {

/// The generation of every handle, as long as no ball can be removed.
inline constexpr std::uint32_t first_generation = 1;

/// The loop that handles collisions in time order. It trusts its arguments: `World` checks them.
template <int D> class Engine {
public:
    explicit Engine(const WorldDef<D>& definition, Tuning tuning = {});

    Index add_ball(const BallDef<D>& ball);
    AdvanceResult advance_to(double time, const AdvanceOptions& options = {});

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] Index size() const { return motions_.size(); }
    [[nodiscard]] Vec<D> gravity() const { return motions_.gravity; }
    [[nodiscard]] const std::optional<Box<D>>& box() const { return box_; }

    [[nodiscard]] Vec<D> position(Index ball) const {
        return motions_.space.wrapped(motions_.position(ball, clock_.now));
    }
    [[nodiscard]] Vec<D> velocity(Index ball) const { return motions_.velocity(ball, clock_.now); }
    [[nodiscard]] BallDef<D> ball(Index ball) const;
    void positions(std::span<Vec<D>> out) const;
    [[nodiscard]] double energy() const;

    [[nodiscard]] CollisionCounts counts() const { return counts_; }
    [[nodiscard]] const std::vector<Collision<D>>& collisions() const { return collisions_; }
    [[nodiscard]] const std::vector<Index>& stuck() const { return stuck_; }

private:
    void collide_balls(const Hit& hit, bool record);
    void collide_wall(const Hit& hit, bool record);
    void watch(Index ball, double restitution);
    void log(const Hit& hit, const Impact<D>& impact);
    void start_epoch();

    std::optional<Box<D>> box_;
    double restitution_;
    OwnValue wall_restitution_;
    std::vector<GravityChange<D>> timeline_; ///< What is still to come, the latest first.

    Clock clock_;
    double time_;
    Motions<D> motions_;
    LargeVector<Body> bodies_;
    /// The sum of mass times the shifts that wrapped balls back into the box. It keeps the
    /// potential energy continuous under gravity along a periodic axis.
    Vec<D> wound_mass_;
    Scheduler<D> scheduler_;
    Watchdog<D> watchdog_;

    CollisionCounts counts_;
    std::uint64_t epoch_collisions_ = 0;
    std::vector<Collision<D>> collisions_;
    std::vector<Index> stuck_;
};

extern template class Engine<2>;
extern template class Engine<3>;

} // namespace carom::detail
