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
    key("balls", scene.balls, Need::required);
}

template <int D> void for_each_key(Box<D>& box, auto&& key) {
    key("min", box.min, Need::required);
    key("max", box.max, Need::required);
    key("periodic", box.periodic, Need::optional);
    key("restitution", box.restitution, Need::optional);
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
    key("color", object.label.color, Need::optional);
    key("name", object.label.name, Need::optional);
}

} // namespace carom::formats
