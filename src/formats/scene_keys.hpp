// The keys of a JSON scene. The reader, the writer and the suggestions for a misspelt key all
// follow these lists, so a new key is one line here.
#pragma once

#include "formats/scene.hpp"

#include <cstdint>

namespace carom::formats {

constexpr int scene_version = 1;

enum class Need : std::uint8_t { optional, required };

/// Stands for the list of balls, which is read and written as a stream.
struct BallList {};

/// A field that is written only where it differs from its default.
template <class T> struct UnlessDefault {
    T& value;
    T usual{};
};
template <class T> UnlessDefault(T&) -> UnlessDefault<T>;
template <class T> UnlessDefault(T&, T) -> UnlessDefault<T>;

/// An angular velocity, written only if it is not zero. In 2D a number serves for z.
template <int D> struct Spin { Vec3& value; };

template <int D> struct SceneObject {
    double version = scene_version;
    double dimensions = D;
    SceneSettings<D> settings{};
    BallList balls{};
};

template <int D> struct BallObject {
    BallDef<D> ball{};
    Label label{};
};

template <int D> void for_each_key(SceneObject<D>& scene, auto&& key) {
    WorldDef<D>& world = scene.settings.world;
    key("version", scene.version, Need::optional);
    key("description", scene.settings.description, Need::optional);
    key("dimensions", scene.dimensions, Need::optional);
    key("time", world.time, Need::optional);
    key("duration", scene.settings.duration, Need::optional);
    key("box", world.box, Need::optional);
    key("gravity", world.gravity, Need::optional);
    key("timeline", world.timeline, Need::optional);
    key("restitution", world.restitution, Need::optional);
    key("friction", UnlessDefault{world.friction}, Need::optional);
    key("rolling_resistance",
        UnlessDefault{world.rolling_resistance, WorldDef<D>{}.rolling_resistance}, Need::optional);
    key("deceleration", UnlessDefault{world.deceleration}, Need::optional);
    key("rest", UnlessDefault{world.rest}, Need::optional);
    key("allow_overlap", UnlessDefault{scene.settings.allow_overlap}, Need::optional);
    key("obstacles", world.obstacles, Need::optional);
    key("balls", scene.balls, Need::required);
}

template <int D> void for_each_key(Box<D>& box, auto&& key) {
    key("min", box.min, Need::required);
    key("max", box.max, Need::required);
    key("periodic", box.periodic, Need::optional);
    key("restitution", box.restitution, Need::optional);
    key("friction", box.friction, Need::optional);
}

void for_each_key(RestDef& rest, auto&& key) {
    key("tick", rest.tick, Need::optional);
    key("speed", rest.speed, Need::optional);
    key("sleep", UnlessDefault{rest.sleep, true}, Need::optional);
}

/// Only the keys of the obstacle's type.
template <int D> void for_each_key(ObstacleDef<D>& obstacle, auto&& key) {
    key("type", obstacle.type, Need::required);
    switch (obstacle.type) {
    case ObstacleType::peg:
    case ObstacleType::bowl:
        key("position", obstacle.position, Need::required);
        key("radius", obstacle.radius, Need::required);
        break;
    case ObstacleType::plane:
        key("position", obstacle.position, Need::required);
        key("normal", obstacle.normal, Need::required);
        break;
    case ObstacleType::chain:
        key("points", obstacle.points, Need::required);
        key("closed", UnlessDefault{obstacle.closed}, Need::optional);
        key("radius", UnlessDefault{obstacle.radius}, Need::optional);
        break;
    }
    key("restitution", obstacle.restitution, Need::optional);
    key("friction", obstacle.friction, Need::optional);
}

template <int D> void for_each_key(GravityChange<D>& change, auto&& key) {
    key("time", change.time, Need::required);
    key("gravity", change.gravity, Need::required);
}

template <int D> void for_each_key(BallObject<D>& object, auto&& key) {
    key("position", object.ball.position, Need::required);
    key("velocity", object.ball.velocity, Need::optional);
    key("radius", object.ball.radius, Need::required);
    key("mass", object.ball.mass, Need::optional);
    key("restitution", object.ball.restitution, Need::optional);
    key("friction", object.ball.friction, Need::optional);
    key("angular_velocity", Spin<D>{object.ball.angular_velocity}, Need::optional);
    key("inertia", UnlessDefault{object.ball.inertia, BallDef<D>{}.inertia}, Need::optional);
    key("asleep", UnlessDefault{object.ball.asleep}, Need::optional);
    key("color", object.label.color, Need::optional);
    key("name", object.label.name, Need::optional);
}

} // namespace carom::formats
