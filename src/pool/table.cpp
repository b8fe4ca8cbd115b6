#include "core/series.hpp"
#include "pool/equipment.hpp"

#include <utility>

namespace carom {
namespace {

using namespace detail;

constexpr double ball_restitution = 0.95;
constexpr double cushion_restitution = 0.85;
constexpr double cushion_friction = 0.2;
constexpr double rail_width = 0.14;
constexpr double root_half = std::numbers::sqrt2 / 2;

ObstacleDef2 cushion(const Equipment& equipment, std::vector<Vec2> points, bool closed = false) {
    return {.type = ObstacleType::chain,
            .radius = equipment.cushion_radius,
            .points = std::move(points),
            .closed = closed,
            .restitution = cushion_restitution,
            .friction = cushion_friction};
}

/// Two points of a cushion's centre line.
struct Jaw {
    Vec2 bend;
    Vec2 back;
};

/// For a nose that runs `along` to `tip`, with the bed on the side opposite `outward`.
Jaw jaw_at(Vec2 tip, Vec2 along, Vec2 outward, double degrees, double radius, double depth) {
    const auto [sine, cosine] = sine_and_cosine(degrees * (std::numbers::pi / 180));
    const Vec2 bend = tip + (outward - along * (sine / (1 + cosine))) * radius;
    const double straight = (depth - radius * (1 - cosine)) / sine;
    return {bend, bend + (along * cosine + outward * sine) * straight};
}

// One quarter is worked out and mirrored, so that the table is symmetric to the bit.
std::vector<ObstacleDef2> cushions_and_pockets(const Equipment& equipment, const Pockets& pockets) {
    const Vec2 corner = equipment.bed / 2;
    const double cut = pockets.corner.mouth * root_half;
    const auto jaw = [&](Vec2 tip, Vec2 along, Vec2 outward, const PocketSize& pocket) {
        return jaw_at(tip, along, outward, pocket.jaw_angle, equipment.cushion_radius,
                      pockets.jaw_depth);
    };
    const Jaw middle = jaw({pockets.side.mouth / 2, corner.y}, {-1, 0}, {0, 1}, pockets.side);
    const Jaw side = jaw({corner.x - cut, corner.y}, {1, 0}, {0, 1}, pockets.corner);
    const Jaw end = jaw({corner.x, corner.y - cut}, {0, 1}, {1, 0}, pockets.corner);

    std::vector<ObstacleDef2> obstacles;
    const auto add_cushion = [&](const Jaw& from, Vec2 from_mirror, const Jaw& to, Vec2 to_mirror) {
        obstacles.push_back(
            cushion(equipment, {scale(from.back, from_mirror), scale(from.bend, from_mirror),
                                scale(to.bend, to_mirror), scale(to.back, to_mirror)}));
    };
    for (const Vec2 mirror : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
        add_cushion(middle, mirror, side, mirror);
    }
    for (const int x : {-1, 1}) add_cushion(end, {x, -1}, end, {x, 1});

    for (const int y : {-1, 1}) {
        for (const int x : {-1, 0, 1}) {
            const PocketSize& size = x == 0 ? pockets.side : pockets.corner;
            const double behind = x == 0 ? size.set_back : size.set_back * root_half;
            obstacles.push_back({.type = ObstacleType::pocket,
                                 .position = scale(corner + Vec2{behind, behind}, {x, y}),
                                 .radius = size.radius});
        }
    }
    return obstacles;
}

ObstacleDef2 unbroken_cushion(const Equipment& equipment) {
    const double x = equipment.bed.x / 2 + equipment.cushion_radius;
    const double y = equipment.bed.y / 2 + equipment.cushion_radius;
    return cushion(equipment, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, true);
}

} // namespace

WorldDef2 billiard_table(Billiards game) {
    const Equipment equipment = equipment_of(game);
    const Vec2 edge = equipment.bed / 2 + Vec2{rail_width, rail_width};
    WorldDef2 table;
    table.box = Box2{-edge, edge};
    table.restitution = ball_restitution;
    table.cloth = ClothDef{.ball_throw = true, .cushion_height = equipment.cushion_height};
    if (equipment.pockets) {
        table.obstacles = cushions_and_pockets(equipment, *equipment.pockets);
    } else {
        table.obstacles.push_back(unbroken_cushion(equipment));
    }
    return table;
}

} // namespace carom
