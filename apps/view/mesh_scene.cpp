#include "view/mesh_scene.hpp"

#include "shapes/obstacle.hpp"
#include "view/grouped.hpp"

#include <array>

namespace carom::view {
namespace {

constexpr std::size_t marble_count = 40;
constexpr int drops_tried = 2000;
// In diagonals of the mesh, so that it looks and plays alike in any units.
constexpr double marble_radius = 0.013;
constexpr double room_beside = 0.06;
constexpr double room_above = 0.12;
constexpr double gravity_strength = 0.8;

constexpr std::array<formats::Color, 5> marble_colors{
    {{255, 93, 115}, {255, 154, 77}, {255, 216, 77}, {127, 220, 90}, {69, 196, 245}}};

/// Spreads evenly over a square, however many are taken.
Vec2 scattered(int index) {
    return {std::fmod(0.5 + 0.7548776662 * index, 1.0), std::fmod(0.5 + 0.5698402910 * index, 1.0)};
}

} // namespace

formats::Scene<3> scene_around(const ObstacleDef3& mesh) {
    World3 world({.obstacles = {mesh}});
    const detail::Bounds<3> bounds = detail::bounds_of(mesh);
    const Vec3 size = bounds.max - bounds.min;
    const double diagonal = detail::length(size);
    if (!std::isnormal(diagonal)) throw Error("the mesh has no size");
    const double radius = marble_radius * diagonal;
    const double beside = room_beside * diagonal;

    formats::Scene<3> scene;
    const std::size_t triangles = mesh.triangles.size();
    scene.description = "Marbles on a mesh of " + grouped(triangles) +
                        (triangles == 1 ? " triangle" : " triangles");
    scene.duration = 20;
    scene.world = {.box = Box3{bounds.min - Vec3{beside, 3 * radius, beside},
                               bounds.max + Vec3{beside, room_above * diagonal, beside}},
                   .gravity = {0, -gravity_strength * diagonal, 0},
                   .restitution = 0.4,
                   .friction = 0.3,
                   .obstacles = {mesh}};
    // First over the mesh. If it is too narrow for them all, beside it too.
    for (int index = 0; index < 2 * drops_tried && scene.balls.size() < marble_count; ++index) {
        const Vec2 share = scattered(index);
        const Vec3 place{bounds.min.x + share.x * size.x,
                         bounds.max.y + radius * (2 + 2.5 * (index % 3)),
                         bounds.min.z + share.y * size.z};
        if (!world.overlapping(place, 1.1 * radius).empty()) continue;
        const bool hits =
            world.cast({place, {0, -1, 0}, radius / 2}, {.mask = mesh.group}).has_value();
        if (!hits && index < drops_tried) continue;
        // In other groups, so that the casts see only the mesh.
        world.add_ball({.position = place, .radius = radius, .group = ~mesh.group});
        scene.labels.set(scene.balls.size(),
                         {marble_colors[scene.balls.size() % marble_colors.size()]});
        scene.balls.push_back({.position = place, .radius = radius});
    }
    return scene;
}

} // namespace carom::view
