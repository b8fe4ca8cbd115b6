#pragma once

#include "state/world_state.hpp"

namespace carom::detail {

/// Ends an advance when its budget has gone on laps of a periodic box, which cost time although
/// nothing collides. Each lap of the fastest ball counts for all.
template <int D> class LapLimit {
public:
    /// Before an advance to `time`.
    void start(const WorldState<D>& state, std::size_t balls, std::uint64_t max_work, double time) {
        const Motions<D>& motions = state.motions;
        const bool is_alone = balls <= 1 && !motions.space.shears() &&
                              !motions.surfaces.has_obstacles() &&
                              !motions.sensors.zones.has_obstacles();
        time_ = time;
        counts_ = motions.space.has_period && !is_alone && balls > 0 &&
                  max_work != std::numeric_limits<std::uint64_t>::max();
        if (!counts_) return;
        laps_ = std::max(static_cast<double>(max_work) / static_cast<double>(balls), 1.0);
        note_all(state);
    }

    /// For a ball or a surface whose motion may have changed.
    void note(const WorldState<D>& state, Index ball) {
        if (!counts_ || !is_ball(ball) || !state.motions.exists(ball)) return;
        const Motions<D>& motions = state.motions;
        const Vec<D> per_lap = motions.space.inverse_period;
        const double wait =
            time_to_close(laps_,
                          -length(scale(motions.velocity(ball, state.clock.now), per_lap)) -
                              std::abs(motions.space.slide) * per_lap.x,
                          -length(scale(motions.acceleration(ball), per_lap)));
        const double now = state.clock.time();
        if (now + wait < time_) time_ = std::max(now + wait, std::nextafter(now, never));
    }
    void note_all(const WorldState<D>& state) {
        for (Index ball = 0; counts_ && ball < state.motions.size(); ++ball) note(state, ball);
    }

    /// How far the advance may go.
    [[nodiscard]] double time() const { return time_; }

private:
    bool counts_ = false;
    double laps_ = 0;
    double time_ = never;
};

} // namespace carom::detail
