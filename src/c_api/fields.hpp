// Which field of a C struct is which of its C++ twin. One list serves both directions: `copy` is
// a `FromC` or a `ToC`.
#pragma once

#include <carom/carom.h>
#include <carom/pool.hpp>
#include <carom/world.hpp>

#include <concepts>
#include <type_traits>

namespace carom::c_api {

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

/// For a field with the same name on both sides.
#define CAROM_FIELD(name) copy(#name, c.name, cpp.name)

void fields(auto& copy, Is<carom_ball_def> auto& c, auto& cpp) {
    CAROM_FIELD(position);
    CAROM_FIELD(velocity);
    CAROM_FIELD(angular_velocity);
    CAROM_FIELD(radius);
    CAROM_FIELD(mass);
    CAROM_FIELD(inertia);
    CAROM_FIELD(restitution);
    CAROM_FIELD(friction);
    CAROM_FIELD(gravity_scale);
    CAROM_FIELD(growth);
    CAROM_FIELD(final_radius);
    CAROM_FIELD(user);
    CAROM_FIELD(group);
    CAROM_FIELD(mask);
    CAROM_FIELD(material);
    CAROM_FIELD(asleep);
    CAROM_FIELD(pocketed);
}

/// `cpp` is a `Motion`, or an `ObstacleDef`, which has the same fields.
void fields(auto& copy, Is<carom_motion> auto& c, auto& cpp) {
    CAROM_FIELD(velocity);
    CAROM_FIELD(angular_velocity);
    CAROM_FIELD(duration);
    copy.flagged("pivot", c.has_pivot, c.pivot, cpp.pivot);
}

void fields(auto& copy, Is<carom_obstacle_def> auto& c, auto& cpp) {
    CAROM_FIELD(type);
    CAROM_FIELD(sensor);
    CAROM_FIELD(position);
    CAROM_FIELD(normal);
    CAROM_FIELD(radius);
    CAROM_FIELD(restitution);
    CAROM_FIELD(friction);
    CAROM_FIELD(kick);
    copy("motion", c.motion, cpp);
    CAROM_FIELD(user);
    CAROM_FIELD(group);
    CAROM_FIELD(mask);
    CAROM_FIELD(material);
    CAROM_FIELD(closed);
    copy.list("points", c.points, c.point_count, cpp.points);
}

void fields(auto& copy, Is<carom_box> auto& c, auto& cpp) {
    CAROM_FIELD(min);
    CAROM_FIELD(max);
    CAROM_FIELD(restitution);
    CAROM_FIELD(friction);
    CAROM_FIELD(periodic);
    CAROM_FIELD(material);
}

void fields(auto& copy, Is<carom_rest_def> auto& c, auto& cpp) {
    CAROM_FIELD(tick);
    CAROM_FIELD(speed);
    CAROM_FIELD(sleep);
}

void fields(auto& copy, Is<carom_cloth_def> auto& c, auto& cpp) {
    CAROM_FIELD(sliding);
    CAROM_FIELD(rolling);
    CAROM_FIELD(spinning);
    CAROM_FIELD(gravity);
    CAROM_FIELD(cushion_height);
    CAROM_FIELD(ball_throw);
}

void fields(auto& copy, Is<carom_material_pair> auto& c, auto& cpp) {
    CAROM_FIELD(a);
    CAROM_FIELD(b);
    CAROM_FIELD(restitution);
    CAROM_FIELD(friction);
}

void fields(auto& copy, Is<carom_gravity_change> auto& c, auto& cpp) {
    CAROM_FIELD(time);
    CAROM_FIELD(gravity);
}

void fields(auto& copy, Is<carom_world_def> auto& c, auto& cpp) {
    CAROM_FIELD(box);
    CAROM_FIELD(gravity);
    CAROM_FIELD(time);
    CAROM_FIELD(restitution);
    CAROM_FIELD(friction);
    CAROM_FIELD(rolling_resistance);
    CAROM_FIELD(deceleration);
    CAROM_FIELD(rest);
    copy.flagged("cloth", c.has_cloth, c.cloth, cpp.cloth);
    copy.list("timeline", c.timeline, c.timeline_count, cpp.timeline);
    copy.list("obstacles", c.obstacles, c.obstacle_count, cpp.obstacles);
    copy.list("materials", c.materials, c.material_count, cpp.materials);
}

void fields(auto& copy, Is<carom_advance_options> auto& c, auto& cpp) {
    CAROM_FIELD(max_collisions);
    CAROM_FIELD(record);
    CAROM_FIELD(stop_at);
    CAROM_FIELD(until_rest);
    CAROM_FIELD(threads);
    CAROM_FIELD(max_work);
}

void fields(auto& copy, Is<carom_advance_result> auto& c, auto& cpp) {
    CAROM_FIELD(time);
    CAROM_FIELD(stop);
}

template <class Id>
requires Is<Id, carom_ball_id> || Is<Id, carom_obstacle_id>
void fields(auto& copy, Id& c, auto& cpp) {
    CAROM_FIELD(index);
    CAROM_FIELD(generation);
}

void fields(auto& copy, Is<carom_thing> auto& c, auto& cpp) {
    CAROM_FIELD(kind);
    CAROM_FIELD(wall);
    CAROM_FIELD(ball);
    CAROM_FIELD(obstacle);
}

void fields(auto& copy, Is<carom_event> auto& c, auto& cpp) {
    CAROM_FIELD(time);
    CAROM_FIELD(type);
    CAROM_FIELD(ball);
    CAROM_FIELD(other);
    CAROM_FIELD(point);
    CAROM_FIELD(normal);
    CAROM_FIELD(impulse);
    CAROM_FIELD(closing_speed);
}

void fields(auto& copy, Is<carom_collision_counts> auto& c, auto& cpp) {
    CAROM_FIELD(ball);
    CAROM_FIELD(wall);
    CAROM_FIELD(obstacle);
}

void fields(auto& copy, Is<carom_collision_sums> auto& c, auto& cpp) {
    CAROM_FIELD(virial);
    for (std::size_t wall = 0; wall < cpp.wall_impulse.size(); ++wall)
        CAROM_FIELD(wall_impulse[wall]);
}

void fields(auto& copy, Is<carom_filter> auto& c, auto& cpp) {
    CAROM_FIELD(mask);
    CAROM_FIELD(sensors);
    CAROM_FIELD(ignore);
}

void fields(auto& copy, Is<carom_cast> auto& c, auto& cpp) {
    CAROM_FIELD(origin);
    CAROM_FIELD(direction);
    CAROM_FIELD(radius);
    CAROM_FIELD(distance);
}

void fields(auto& copy, Is<carom_cast_hit> auto& c, auto& cpp) {
    CAROM_FIELD(thing);
    CAROM_FIELD(distance);
    CAROM_FIELD(point);
    CAROM_FIELD(normal);
}

void fields(auto& copy, Is<carom_preview_options> auto& c, auto& cpp) {
    CAROM_FIELD(hits);
    CAROM_FIELD(duration);
    CAROM_FIELD(max_steps);
}

void fields(auto& copy, Is<carom_leg> auto& c, auto& cpp) {
    CAROM_FIELD(time);
    CAROM_FIELD(position);
    CAROM_FIELD(velocity);
    CAROM_FIELD(acceleration);
    CAROM_FIELD(hit);
}

void fields(auto& copy, Is<carom_cue_strike> auto& c, auto& cpp) {
    CAROM_FIELD(speed);
    CAROM_FIELD(direction);
    CAROM_FIELD(tip);
    CAROM_FIELD(elevation);
    CAROM_FIELD(cue_mass);
}

#undef CAROM_FIELD

/// A struct that programs fill in, and that must start as a default.
template <class Struct>
concept Stamped = requires(Struct c) {
    c.reserved.words;
};

// Enumerations cross the boundary as their numbers.
static_assert(CAROM_OBSTACLE_POCKET == static_cast<int>(ObstacleType::pocket));
static_assert(CAROM_EVENT_ALL == static_cast<int>(EventType::all));
static_assert(CAROM_STOP_EVENT == static_cast<int>(Stop::event));
static_assert(CAROM_KIND_OBSTACLE == static_cast<int>(Kind::obstacle));
static_assert(CAROM_WALL_ZMAX == static_cast<int>(Wall::zmax));
static_assert(CAROM_BILLIARDS_CAROM == static_cast<int>(Billiards::carom));

} // namespace carom::c_api
