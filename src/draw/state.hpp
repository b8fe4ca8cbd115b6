// All that can be seen of a world at one instant, in the same form for 2D and 3D.
#pragma once

#include "draw/colors.hpp"
#include "draw/facets.hpp"
#include "shapes/obstacle.hpp"

#include <carom/world.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace carom::draw {

using detail::Form;
using detail::form_of;
using detail::outline_of;
using detail::pivot_of;
using detail::segments_of;

struct Ball {
    BallId id{};
    Vec3 position{};
    Vec3 velocity{};
    Vec3 spin{};
    double radius = 0;
    double final_radius = 0; ///< Zero unless it is on its way there.
    double mass = 1;
    Quaternion orientation{};
    Rgba color{};
    Marking marking = Marking::marble;
    bool asleep = false;
    bool pocketed = false;
    bool named = false;
};

struct Obstacle {
    ObstacleId id{};
    ObstacleDef3 shape{};
    double glow = 0;   ///< 1 as a ball visits a bumper, a sensor or a pocket, and 0 soon after.
    Quaternion turn{}; ///< As `World::orientation` gives it.
    std::shared_ptr<const Facets> facets{}; ///< Null unless it `has_facets`.
    Vec3 displacement{};                    ///< By its `oscillation`. It is a part of `shape` too.
    double warmth = 1; ///< From 0 for the coldest `temperature` in the scene to 1 for the hottest.
};

struct Joint {
    JointType type = JointType::rope;
    BallId a{};
    BallId b{};
    std::optional<Vec3> anchor{}; ///< In place of `b`.
    double length = 0;
    double stiffness = 0;
};

struct Source {
    Bounds region{}; ///< Of the centres.
    Ball ball{};
    bool is_spent = false;
};

/// A lasting contact.
struct Load {
    BallId ball{};
    BallId other{}; ///< None for a wall or an obstacle.
    Vec3 normal{};  ///< Away from `ball`.
    double force = 0;
};

/// A ball that is out of play.
struct Pocketed {
    Ball ball{};
    Vec3 rim{};      ///< Where it went in.
    double time = 0; ///< Of its fall.
    double sunk = 1; ///< From 0 then, to 1 once it is out of sight.
};

struct State {
    int dimensions = 2;
    double time = 0;
    std::optional<Bounds> box{};
    std::array<bool, 3> periodic{};
    std::optional<double> wall_warmth{}; ///< If they have a `temperature`. As an obstacle's.
    double hottest = 0;                  ///< The highest kT of the thermostat, walls and obstacles.
    double shear_rate = 0;
    double well_range = 0; ///< Zero if there is no well.
    Vec3 gravity{};
    Vec3 wind{};
    double restitution = 1;
    double friction = 0;
    bool has_cloth = false;
    bool shows_spin = false; ///< Whether any ball spins, or could come to.
    std::vector<Obstacle> obstacles{};
    std::vector<Attractor<3>> attractors{};
    std::vector<Joint> joints{};
    std::vector<Source> sources{};
    std::vector<Load> loads{};        ///< Only for a `Look` that has force chains.
    std::vector<Ball> balls{};        ///< Those in play, in the order of their indices.
    std::vector<Pocketed> pocketed{}; ///< In the order in which they fell.

    /// Null for a ball that is gone, or pocketed.
    [[nodiscard]] const Ball* find(BallId id) const;
};

/// The box, or in open space what is there, with room round it. With cloth, the whole table.
Bounds bounds_of(const State& state);

/// The box, or in open space just what is there.
Bounds extent_of(const State& state);

/// Calls `visit` with spheres that cover the balls, sources, anchors, attractors and the obstacles
/// but planes, also on their way where they turn, slide, shake, swing or orbit.
void for_each_part(const State& state, const std::function<void(Vec3, double)>& visit);

/// Whether any obstacle has facets.
bool has_solids(const State& state);

/// Whether `outline_of` describes it: a chain, an arc, a polygon or a flat block.
bool has_outline(const ObstacleDef3& obstacle);
/// How far it reaches beyond its outline, or else its radius.
double thickness_of(const ObstacleDef3& obstacle);

bool is_turning(const ObstacleDef3& obstacle);
bool is_moving(const ObstacleDef3& obstacle);
/// Whether it moves, or has a pivot to move about.
inline bool is_machine(const ObstacleDef3& obstacle) {
    return obstacle.pivot || obstacle.hinge || obstacle.slider || is_moving(obstacle);
}
/// Whether balls go through it: a sensor or a zone.
inline bool is_see_through(const ObstacleDef3& obstacle) {
    return obstacle.sensor || obstacle.zone;
}

/// Of unit length.
Vec3 axis_of(const HingeDef& hinge);

/// How far a point is from the solid part of an obstacle, or from a pocket. Negative inside it.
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
