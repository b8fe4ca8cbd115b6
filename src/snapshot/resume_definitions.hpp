// The public structs in the resume part of a snapshot.
#pragma once

#include <carom/events.hpp>

namespace carom::detail {

void fields(auto& io, MaterialPair& pair) { io(pair.a, pair.b, pair.restitution, pair.friction); }
void fields(auto& io, RestDef& rest) { io(rest.tick, rest.speed, rest.sleep); }
void fields(auto& io, BallId& id) { io(id.index, id.generation); }
void fields(auto& io, ObstacleId& id) { io(id.index, id.generation); }
template <int D> void fields(auto& io, GravityChange<D>& change) {
    io(change.time, change.gravity);
}

void fields(auto& io, ClothDef& cloth) {
    io(cloth.sliding, cloth.rolling, cloth.spinning, cloth.gravity, cloth.ball_throw,
       cloth.cushion_height);
}

template <int D> void fields(auto& io, Box<D>& box) {
    io(box.min, box.max, box.periodic, box.restitution, box.friction, box.material);
}

/// The settings that an engine is made from.
template <int D> void fields(auto& io, WorldDef<D>& world) {
    io(world.box, world.time, world.restitution, world.friction, world.rolling_resistance,
       world.deceleration, world.materials, world.cloth);
}

template <int D> void fields(auto& io, ObstacleDef<D>& obstacle) {
    io(obstacle.type, obstacle.position, obstacle.radius, obstacle.normal, obstacle.points,
       obstacle.closed, obstacle.restitution, obstacle.friction, obstacle.velocity,
       obstacle.angular_velocity, obstacle.pivot, obstacle.duration, obstacle.kick, obstacle.sensor,
       obstacle.group, obstacle.mask, obstacle.material, obstacle.user);
}

template <int D> void fields(auto& io, Event<D>& event) {
    Thing& other = event.other;
    io(event.time, event.type, event.ball, other.kind, other.wall, other.ball, other.obstacle,
       event.point, event.normal, event.impulse, event.closing_speed);
    io.require(other.kind <= Kind::obstacle && static_cast<int>(other.wall) < 2 * D, "an event");
}

} // namespace carom::detail
