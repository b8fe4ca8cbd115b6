// What a scene file holds, whatever its format.
#pragma once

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

/// All of a scene but its balls.
template <int D> struct SceneSettings {
    std::string description{};
    WorldDef<D> world{};
    double duration = 10;
    bool allow_overlap = false; ///< Lifts the limit on how deep the balls may overlap at the start.
};

template <int D> struct Scene : SceneSettings<D> {
    std::vector<BallDef<D>> balls{};
    Labels labels{};
    /// From a snapshot: the world itself, which holds more than the fields above can tell.
    std::optional<World<D>> resumed{};
    std::string foreign_attachment{};       ///< What a game has put into that snapshot.
    std::vector<std::uint8_t> checkpoint{}; ///< What a run has put there, to go on from it.
};

using AnyScene = std::variant<Scene<2>, Scene<3>>;

} // namespace carom::formats
