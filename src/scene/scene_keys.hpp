// The keys of a JSON scene. The reader, the writer and the suggestions for a misspelt key all
// follow these lists, so a new key is one line here, and an entry in scene.schema.json.
#pragma once

#include "scene/scene.hpp"

#include <cstdint>

namespace carom::formats {

constexpr int scene_version = 2;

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
template <class T> inline constexpr bool is_unless_default = false;
template <class T> inline constexpr bool is_unless_default<UnlessDefault<T>> = true;

/// An angular velocity, written only if it is not zero. In 2D a number serves for z.
template <int D> struct Spin { Vec3& value; };

template <int D> struct SceneObject {
    std::string schema{}; ///< For editors. It is read, and then forgotten.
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
    key("$schema", scene.schema, Need::optional);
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
    key("cloth", world.cloth, Need::optional);
    key("materials", world.materials, Need::optional);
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
    key("material", UnlessDefault{box.material}, Need::optional);
}

void for_each_key(MaterialPair& pair, auto&& key) {
    key("a", pair.a, Need::required);
    key("b", pair.b, Need::required);
    key("restitution", pair.restitution, Need::optional);
    key("friction", pair.friction, Need::optional);
}

void for_each_key(ClothDef& cloth, auto&& key) {
    key("sliding", cloth.sliding, Need::optional);
    key("rolling", cloth.rolling, Need::optional);
    key("spinning", cloth.spinning, Need::optional);
    key("gravity", cloth.gravity, Need::optional);
    key("ball_throw", UnlessDefault{cloth.ball_throw}, Need::optional);
    key("cushion_height", UnlessDefault{cloth.cushion_height, ClothDef{}.cushion_height},
        Need::optional);
}

/// Of a ball or an obstacle.
void for_each_group_key(auto& thing, auto&& key) {
    key("group", UnlessDefault{thing.group, 1U}, Need::optional);
    key("mask", UnlessDefault{thing.mask, all_groups}, Need::optional);
    key("material", UnlessDefault{thing.material}, Need::optional);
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
    case ObstacleType::pocket:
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
    key("velocity", UnlessDefault{obstacle.velocity}, Need::optional);
    key("angular_velocity", Spin<D>{obstacle.angular_velocity}, Need::optional);
    key("pivot", obstacle.pivot, Need::optional);
    key("duration", obstacle.duration, Need::optional);
    key("kick", UnlessDefault{obstacle.kick}, Need::optional);
    key("sensor", UnlessDefault{obstacle.sensor}, Need::optional);
    for_each_group_key(obstacle, key);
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
    key("pocketed", UnlessDefault{object.ball.pocketed}, Need::optional);
    for_each_group_key(object.ball, key);
    key("gravity_scale", UnlessDefault{object.ball.gravity_scale, 1.0}, Need::optional);
    key("growth", UnlessDefault{object.ball.growth}, Need::optional);
    key("final_radius", object.ball.final_radius, Need::optional);
    key("color", object.label.color, Need::optional);
    key("name", object.label.name, Need::optional);
}

} // namespace carom::formats
