#include "game.hpp"

#include <algorithm>
#include <cmath>

namespace breakout {
namespace {

using carom::EventType;
using carom::ObstacleId;
using carom::ObstacleType;
using carom::Vec2;

constexpr Vec2 brick_size{court_width / columns, 0.6};
constexpr double lowest_row = 9.5;
constexpr double paddle_reach = 1.2; ///< From its middle to its end.
constexpr double paddle_radius = 0.18;
constexpr double paddle_speed = 60;
constexpr double first_speed = 9;
constexpr double last_speed = 15;
/// From the vertical, in radians. A flatter ball would take an age to come back.
constexpr double widest_angle = 1.1;

Vec2 heading(double from_vertical) { return {std::sin(from_vertical), std::cos(from_vertical)}; }

} // namespace

Game::Game()
    : world_({.box = carom::Box2{{0, -2}, {court_width, court_height}}}),
      paddle_(world_.add_obstacle({.type = ObstacleType::block,
                                   .position = {court_width / 2, 1},
                                   .radius = paddle_radius,
                                   .size = {2 * (paddle_reach - paddle_radius), 0.02}})),
      drain_(world_.add_obstacle({.type = ObstacleType::block,
                                  .position = {court_width / 2, -1.2},
                                  .size = {court_width, 1.6},
                                  .sensor = true})) {
    // The bricks abut, and a ball meets no edge between two of them. A brick's `user` is its worth.
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            world_.add_obstacle(
                {.type = ObstacleType::block,
                 .position = {(column + 0.5) * brick_size.x, lowest_row + row * brick_size.y},
                 .size = brick_size,
                 .user = static_cast<std::uint64_t>(row + 1)});
        }
    }
}

void Game::aim(double x) {
    // It moves and is not placed, so that it strikes a ball in its way however fast it goes.
    const double way =
        std::clamp(x, paddle_reach, court_width - paddle_reach) - paddle().position.x;
    world_.set_motion(paddle_, {.velocity = {std::copysign(paddle_speed, way), 0},
                                .duration = std::abs(way) / paddle_speed});
}

void Game::serve() {
    if (!can_serve()) return;
    ball_ = world_.add_ball(
        {.position = ball_position(), .velocity = heading(0.35) * speed(), .radius = ball_radius});
}

void Game::advance(double seconds) {
    broken_.clear();
    // The world stops at each hit, so a brick is gone before the ball can meet it again.
    const double end = world_.time() + seconds;
    const carom::AdvanceOptions options{.stop_at = EventType::hit | EventType::sensor_enter};
    while (world_.advance_to(end, options).stop == carom::Stop::event) {
        react(world_.events().back());
    }
}

void Game::react(const carom::Event2& event) {
    if (!world_.contains(event.ball)) return;
    const ObstacleId other = event.other.obstacle;
    if (world_.contains(other) && world_.user(other) > 0) {
        broken_.push_back(brick_of(other));
        score_ += broken_.back().row + 1;
        --bricks_left_;
        world_.remove_obstacle(other);
    }
    if (other == drain_) --balls_left_;
    if (other == drain_ || cleared()) {
        world_.remove_ball(event.ball);
        ball_.reset();
        return;
    }
    // A paddle that went on would run into the ball again, or crush it against the wall.
    if (other == paddle_) world_.set_motion(paddle_, {});
    world_.set_velocity(event.ball, way_after(event) * speed());
}

Vec2 Game::way_after(const carom::Event2& hit) const {
    const bool on_paddle = hit.other.obstacle == paddle_;
    if (on_paddle && hit.normal.y < -0.5) { // The place on its top sets the angle.
        return heading(widest_angle * (hit.point.x - paddle().position.x) / paddle_reach);
    }
    const Vec2 velocity = world_.velocity(hit.ball);
    const double angle = std::atan2(velocity.x, std::abs(velocity.y));
    const Vec2 way = heading(std::clamp(angle, -widest_angle, widest_angle));
    return {way.x, std::copysign(way.y, on_paddle ? -hit.normal.y : velocity.y)};
}

double Game::speed() const {
    return last_speed - (last_speed - first_speed) * bricks_left_ / (rows * columns);
}

Vec2 Game::ball_position() const {
    if (ball_) return world_.position(*ball_);
    return paddle().position + Vec2{0, paddle_radius + ball_radius + 0.03};
}

Brick Game::brick_of(ObstacleId id) const {
    const carom::ObstacleDef2 block = world_.obstacle(id);
    return {block.position, block.size, static_cast<int>(block.user) - 1};
}

std::vector<Brick> Game::bricks() const {
    std::vector<Brick> standing;
    for (const ObstacleId id : world_.obstacles()) {
        if (world_.user(id) > 0) standing.push_back(brick_of(id));
    }
    return standing;
}

} // namespace breakout
