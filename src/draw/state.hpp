// All that can be seen of a world at one instant, in the same form for 2D and 3D.
#pragma once

#include "draw/colors.hpp"
#include "draw/geometry.hpp"

#include <carom/world.hpp>

#include <optional>
#include <vector>

namespace carom::draw {

struct Ball {
    BallId id{};
    Vec3 position{};
    Vec3 velocity{};
    Vec3 spin{};
    double radius = 0;
    double mass = 1;
    Rotation orientation{};
    Rgba color{};
    bool asleep = false;
    bool named = false;
};

struct Obstacle {
    ObstacleId id{};
    ObstacleDef3 shape{};
};

struct State {
    int dimensions = 2;
    double time = 0;
    std::optional<Bounds> box{};
    std::array<bool, 3> periodic{};
    Vec3 gravity{};
    double restitution = 1;
    double friction = 0;
    bool shows_spin = false; ///< Whether any ball spins, or could come to.
    std::vector<Obstacle> obstacles{};
    std::vector<Ball> balls{}; ///< In the order of their indices.

    /// Null for a ball that is gone.
    [[nodiscard]] const Ball* find(BallId id) const;
};

/// The box, or in open space what is there, with room round it.
Bounds bounds_of(const State& state);

/// The segments of a chain, each as its two ends.
std::vector<std::array<Vec3, 2>> segments_of(const ObstacleDef3& chain);

/// How far a point is from the solid part of an obstacle. Negative inside it.
double clearance(const ObstacleDef3& obstacle, Vec3 point);

/// The sizes that suit a scene, whatever its units.
struct Scales {
    double radius = 1; ///< Of a typical ball.
    double mass = 1;
    double speed = 1; ///< That balls have, or will have once they have fallen.
    double pace = 1;  ///< Simulated time in a second of watching: 1 unless that shows nothing.
};

Scales scales_of(const State& state);

} // namespace carom::draw
