#pragma once

#include "impact/body.hpp"
#include "motion/clock.hpp"
#include "schedule/scheduler.hpp"

namespace carom::detail {

/// The state that collisions, contacts and edits all work on.
template <int D> struct Matter {
    Clock clock;
    Motions<D> motions;
    Scheduler<D> scheduler;
    LargeVector<Body> bodies{};
    LargeVector<Vec3> spins{};

    double restitution = 1;
    double friction = 0;
    double rolling_resistance = 0;
    bool may_sleep = true;
    double tick = 0; ///< Zero until the defaults are derived.
    double next_tick = 0;

    [[nodiscard]] const Material& material_of(Index partner) const {
        return is_ball(partner) ? bodies[partner].material : motions.surfaces[partner].material;
    }
    [[nodiscard]] double restitution_of(Index ball, Index partner) const {
        return lower_of(material_of(ball).restitution, material_of(partner).restitution,
                        restitution);
    }
    [[nodiscard]] double friction_of(Index ball, Index partner) const {
        return higher_of(material_of(ball).friction, material_of(partner).friction, friction);
    }

    /// Makes room for balls that do not simply fall.
    void mix() {
        if (!motions.is_mixed()) scheduler.invalidate();
        motions.drives.resize(motions.size(), {motions.gravity});
        motions.latches.resize(motions.size());
        motions.nudged.resize(motions.size());
    }

    /// The acceleration of a free ball.
    [[nodiscard]] Vec<D> free_acceleration(Vec<D> velocity) const {
        if (motions.deceleration == 0) return motions.gravity;
        const double speed = length(velocity);
        return speed > 0 ? velocity * (-motions.deceleration / speed) : Vec<D>{};
    }

    /// Sets the acceleration of a ball that has just been anchored.
    void drive(Index ball) {
        if (!motions.is_mixed()) return;
        Body& body = bodies[ball];
        Drive<D>& drive = motions.drives[ball];
        const bool free = body.phase == Phase::free;
        drive.acceleration = free ? free_acceleration(motions.paths[ball].velocity) : Vec<D>{};
        drive.until = std::min(motions.stop_time(ball), body.ticks ? next_tick : never);
        const bool stopped = free && motions.deceleration > 0 && drive.until == never;
        if (stopped && may_sleep) body.phase = Phase::asleep;
    }

    /// For a ball whose velocity has just changed.
    void repredict(Index ball) {
        drive(ball);
        scheduler.mark_changed(ball);
        scheduler.predict(motions, ball, clock.now);
    }
};

} // namespace carom::detail
