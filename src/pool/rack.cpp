#include "pool/equipment.hpp"

#include <array>
#include <numbers>

namespace carom {
namespace {

using detail::Equipment;

/// Fifteen touching balls, row by row from the apex.
std::vector<Vec2> triangle(double apex, double radius) {
    std::vector<Vec2> spots;
    for (int row = 0; row < 5; ++row) {
        for (int across = -row; across <= row; across += 2) {
            spots.emplace_back(apex + row * std::numbers::sqrt3 * radius, across * radius);
        }
    }
    return spots;
}

// For eight-ball: the 8 in the middle, and a solid and a stripe at the back corners.
std::vector<Vec2> pool_spots(const Equipment& equipment) {
    constexpr std::array<std::size_t, 15> numbers{1,  9, 2, 3,  8, 10, 11, 4,
                                                  12, 5, 6, 13, 7, 14, 15};
    const double foot_spot = equipment.bed.x / 4;
    const std::vector<Vec2> places = triangle(foot_spot, equipment.ball_radius);
    std::vector<Vec2> spots(1 + numbers.size(), {-foot_spot, 0});
    for (std::size_t place = 0; place < numbers.size(); ++place) {
        spots[numbers[place]] = places[place];
    }
    return spots;
}

std::vector<Vec2> snooker_spots(const Equipment& equipment) {
    constexpr double half_circle = 0.292;
    constexpr double behind_pink = 0.001; // The reds must not touch it.
    const double baulk = 0.737 - equipment.bed.x / 2;
    const double pink = equipment.bed.x / 4;
    const double black = equipment.bed.x / 2 - 0.324;
    std::vector<Vec2> spots =
        triangle(pink + 2 * equipment.ball_radius + behind_pink, equipment.ball_radius);
    spots.insert(spots.begin(), Vec2{baulk, -half_circle / 2});
    spots.insert(
        spots.end(),
        {{baulk, -half_circle}, {baulk, half_circle}, {baulk, 0}, {0, 0}, {pink, 0}, {black, 0}});
    return spots;
}

std::vector<Vec2> carom_spots(const Equipment& equipment) {
    constexpr double beside = 0.1825;
    const double foot_spot = equipment.bed.x / 4;
    return {{-foot_spot, -beside}, {-foot_spot, 0}, {foot_spot, 0}};
}

std::vector<Vec2> spots_of(Billiards game, const Equipment& equipment) {
    if (game == Billiards::pool) return pool_spots(equipment);
    return game == Billiards::snooker ? snooker_spots(equipment) : carom_spots(equipment);
}

} // namespace

std::vector<BallDef2> billiard_rack(Billiards game) {
    const Equipment equipment = detail::equipment_of(game);
    std::vector<BallDef2> balls;
    for (const Vec2 spot : spots_of(game, equipment)) {
        balls.push_back(
            {.position = spot, .radius = equipment.ball_radius, .mass = equipment.ball_mass});
    }
    return balls;
}

} // namespace carom
