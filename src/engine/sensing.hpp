#pragma once

#include "state/world_state.hpp"

namespace carom::detail {

/// A ball crosses the edge of a piece of a sensor. It is reported only if the ball thereby enters
/// or leaves the sensor as a whole.
template <int D> void cross_sensor(WorldState<D>& state, Index ball, Index zone) {
    Motions<D>& motions = state.motions;
    Sensors<D>& sensors = motions.sensors;
    const double now = state.clock.now;
    const Index sensor = sensors.zones[zone].owner;
    const bool was_in = sensors.is_in_sensor(ball, sensor);
    sensors.cross(ball, zone, now);
    if (was_in && !sensors.is_in_sensor(ball, sensor)) {
        // A ball or a sensor that has jumped may be in another piece, and any ball in another
        // image.
        const Bounds<D> own = bounds_of(motions.position(ball, now), motions.paths[ball].radius);
        sensors.zones.for_each_near(own, [&](Index other) {
            if (sensors.zones[other].owner != sensor || sensors.holds(other, ball)) return;
            const bool overlaps = motions.may_meet(ball, other) &&
                                  motions.touch(ball, other, now).gap <
                                      -tolerance::touch_gap * motions.paths[ball].radius;
            if (overlaps) sensors.cross(ball, other, now);
        });
    }
    if (was_in != sensors.is_in_sensor(ball, sensor)) {
        state.report(was_in ? EventType::sensor_exit : EventType::sensor_enter, ball, zone);
    }
    state.scheduler.predict(motions, ball, now);
}

/// For a ball that crosses the rim of a pocket, or has slowed down over it.
template <int D> bool is_captured(const WorldState<D>& state, Index ball, Index pocket) {
    const Motions<D>& motions = state.motions;
    const Surface<D>& piece = motions.sensors.zones[pocket];
    const double now = state.clock.now;
    const Vec<D> position = motions.position(ball, now);
    const Vec<D> drift = motions.sensors.zones.mover_of(piece.owner).velocity;
    const double slack = tolerance::speed_slack * length(motions.paths[ball].velocity - drift);
    const bool is_over = !motions.sensors.holds(pocket, ball) ||
                         motions.sensors.zones.touch(pocket, position, 0, now).gap <=
                             tolerance::touch_gap * piece.radius;
    return is_over && motions.may_meet(ball, pocket) &&
           length(motions.velocity(ball, now) - drift) <= piece.capture_speed + slack;
}

} // namespace carom::detail
