// What a scene file holds, whatever its format.
#pragma once

#include "scene/packed_balls.hpp"

#include <carom/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace carom::formats {

struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const Color&) const = default;
};

/// What a ball has that does not move it.
struct Label {
    std::optional<Color> color{};
    std::string name{};

    bool operator==(const Label&) const = default;
};

/// The labels of all balls. They take no memory in a scene that has none.
class Labels {
public:
    void set(std::size_t ball, Label label);
    [[nodiscard]] Label get(std::size_t ball) const;

private:
    std::vector<std::optional<Color>> colors_;
    std::vector<std::string> names_;
};

/// A ball as messages call it: `ball 3`, or `ball 3 ("heavy")`.
std::string describe_ball(std::size_t ball, std::string_view name);

/// What a new world calls the ball that it is given at this place.
constexpr BallId ball_at(std::uint32_t place) { return {place, 1}; }

/// All of a scene but its balls.
template <int D> struct SceneSettings {
    std::string description{};
    WorldDef<D> world{};
    double duration = 10;
    bool allow_overlap = false; ///< Lifts the limit on how deep the balls may overlap at the start.
    std::vector<JointDef<D>> joints{};  ///< Their ends are `ball_at` the places in the scene.
    std::vector<Label> source_labels{}; ///< Of the balls of each source. It may end early.
};

template <int D, class Balls = std::vector<BallDef<D>>> struct Scene : SceneSettings<D> {
    Balls balls{};
    Labels labels{};
    /// From a snapshot: the world itself, which holds more than the fields above can tell.
    std::optional<World<D>> resumed{};
    std::string foreign_attachment{};       ///< What a game has put into that snapshot.
    std::vector<std::uint8_t> checkpoint{}; ///< What a run has put there, to go on from it.
};

using AnyScene = std::variant<Scene<2>, Scene<3>>;

/// A scene as the readers give it, in a quarter of the memory.
template <int D> using PackedScene = Scene<D, PackedBalls<D>>;
using AnyPackedScene = std::variant<PackedScene<2>, PackedScene<3>>;

template <int D> PackedScene<D> packed(Scene<D> scene);
template <int D> Scene<D> unpacked(PackedScene<D> scene);
AnyPackedScene packed(AnyScene scene);
AnyScene unpacked(AnyPackedScene scene);

/// The joints of a world, as a scene with its balls has them.
template <int D> std::vector<JointDef<D>> scene_joints(const World<D>& world);

} // namespace carom::formats
