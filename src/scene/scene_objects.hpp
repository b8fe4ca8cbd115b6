// What the generated lists of keys, in scene_keys.hpp, are made of. `for_each_key(thing, key)`
// calls `key(name, field, need)`, and serves the reader, the writer and Python.
#pragma once

#include "scene/scene.hpp"

#include <cstdint>
#include <utility>

namespace carom::formats {

constexpr int scene_version = 2;

/// Both `optional` and `shown` keys may be missing, but the second are written whatever they hold.
enum class Need : std::uint8_t { optional, shown, required };

/// Stands for the list of balls, which is read and written as a stream.
struct BallList {};

/// A field, and what it holds if its key is missing.
template <class T> struct Defaulted {
    T& value;
    T usual{};
};
template <class T, class... Usual> Defaulted(T&, Usual...) -> Defaulted<T>;

/// An angular velocity, which is zero if its key is missing. In 2D a number serves for z.
template <int D> struct Spin : Defaulted<Vec3> {
    explicit Spin(Vec3& spin) : Defaulted{spin} {}
};

/// It turns nothing if its key is missing. In 2D an angle serves for the quaternion.
template <int D> struct Orientation : Defaulted<Quaternion> {
    explicit Orientation(Quaternion& orientation) : Defaulted{orientation} {}
};

/// Two numbers, in any number of dimensions.
struct Pair {
    Vec2& value;
};

struct OptionalPair : Defaulted<std::optional<Vec2>> {
    explicit OptionalPair(std::optional<Vec2>& pair) : Defaulted{pair} {}
};

/// The points of a lathe, which are pairs in any number of dimensions.
template <int D> struct Profile {
    std::vector<Vec<D>>& points;

    [[nodiscard]] std::vector<Vec2> pairs() const {
        std::vector<Vec2> all;
        all.reserve(points.size());
        for (const Vec<D>& point : points) all.push_back({point.x, point.y});
        return all;
    }
};

template <int D> struct BallObject {
    BallDef<D> ball{};
    Label label{};
};

/// The `ball` of a source, which needs no position.
template <int D> struct PouredBall : BallObject<D> {};

template <int D> struct SourceObject {
    carom::Source<D> source{}; ///< But for its ball.
    PouredBall<D> ball{};
};

template <int D>
std::vector<SourceObject<D>> source_objects(const std::vector<carom::Source<D>>& sources,
                                            const std::vector<Label>& labels) {
    std::vector<SourceObject<D>> objects;
    for (const carom::Source<D>& source : sources) {
        const Label label = objects.size() < labels.size() ? labels[objects.size()] : Label{};
        objects.push_back({source, {{source.ball, label}}});
    }
    return objects;
}

/// The reverse of `source_objects`.
template <int D>
std::pair<std::vector<carom::Source<D>>, std::vector<Label>>
sources_and_labels(const std::vector<SourceObject<D>>& objects) {
    std::pair<std::vector<carom::Source<D>>, std::vector<Label>> parts;
    for (const SourceObject<D>& object : objects) {
        parts.first.emplace_back(object.source).ball = object.ball.ball;
        parts.second.push_back(object.ball.label);
    }
    return parts;
}

template <int D> struct SceneObject {
    std::string schema{}; ///< For editors. It is read, and then forgotten.
    double version = scene_version;
    double dimensions = D;
    SceneSettings<D> settings{};
    /// They stand for those of the settings.
    std::vector<SourceObject<D>> sources =
        source_objects(settings.world.sources, settings.source_labels);
    BallList balls{};
};

} // namespace carom::formats
