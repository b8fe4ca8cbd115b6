// The parts of a pinball table that a player moves. They are told from their shape, so any scene
// that has them plays.
#pragma once

#include <carom/world.hpp>

#include <optional>
#include <vector>

namespace carom::view {

/// A chain with a pivot at one end. It swings up, against gravity.
struct Flipper {
    ObstacleId id{};
    bool left = true;
    double rest_angle = 0; ///< Of the line from the pivot to the tip.
    double rise = 1;       ///< 1 if anticlockwise is up, or else -1.
    double rate = 0;       ///< In radians in a unit of time.

    /// Whether it is up, or on its way there.
    [[nodiscard]] bool is_held(const World2& world) const;
    void hold(World2& world, bool held) const;
};

/// A chain or a polygon on a slider with limits and a spring. One that has only a pivot well behind
/// it, at the end of its rod, is put on such a slider when it is first drawn back.
struct Plunger {
    ObstacleId id{};
    Vec2 rest{};      ///< Of its middle.
    Vec2 direction{}; ///< Of a launch.
    double travel = 0;
    double pull_speed = 0;
    double pull_force = 0;
    SliderDef<2> slider{};

    /// Whether it is back, or on its way there.
    [[nodiscard]] bool is_held(const World2& world) const;
    /// Its motor draws it back, and its spring launches the ball.
    void hold(World2& world, bool held) const;
    /// Where a ball lies on it.
    [[nodiscard]] Vec2 seat(const World2& world, double radius) const;
};

struct PinballParts {
    std::vector<Flipper> flippers{};
    std::optional<Plunger> plunger{};
};

/// Nothing, unless the world has gravity, a pocket and a flipper. Their speeds suit a table of
/// this `height`.
std::optional<PinballParts> find_pinball_parts(const World2& world, double height);

} // namespace carom::view
