// The rules of Breakout. They know nothing of windows.
#pragma once

#include <carom/carom.hpp>

#include <optional>
#include <span>
#include <vector>

namespace breakout {

// The court runs from the origin to its width and height. A ball below y = 0 is lost.
constexpr double court_width = 14;
constexpr double court_height = 15;
constexpr double ball_radius = 0.2;
constexpr int rows = 6;
constexpr int columns = 10;

struct Brick {
    carom::Vec2 centre{};
    carom::Vec2 size{};
    int row = 0; ///< From the bottom. A brick is worth one point more than this.
};

/// Break every brick with three balls. The ball gets faster as the bricks get fewer.
class Game {
public:
    Game();

    /// The paddle slides there, or as near as the walls let it. It stops if it meets the ball.
    void aim(double x);
    /// Does nothing unless `can_serve`.
    void serve();
    void advance(double seconds);

    [[nodiscard]] bool can_serve() const { return !ball_ && !over(); }
    [[nodiscard]] bool cleared() const { return bricks_left_ == 0; }
    [[nodiscard]] bool over() const { return cleared() || balls_left_ == 0; }

    [[nodiscard]] const carom::World2& world() const { return world_; }
    [[nodiscard]] carom::ObstacleDef2 paddle() const { return world_.obstacle(paddle_); }
    /// Of the ball in play, or of the one that waits on the paddle.
    [[nodiscard]] carom::Vec2 ball_position() const;
    [[nodiscard]] std::vector<Brick> bricks() const;
    /// Those that the last advance broke.
    [[nodiscard]] std::span<const Brick> broken() const { return broken_; }
    [[nodiscard]] int score() const { return score_; }
    /// With the one in play.
    [[nodiscard]] int balls_left() const { return balls_left_; }

private:
    [[nodiscard]] Brick brick_of(carom::ObstacleId id) const;
    [[nodiscard]] double speed() const;
    /// Of unit length.
    [[nodiscard]] carom::Vec2 way_after(const carom::Event2& hit) const;
    void react(const carom::Event2& event);

    carom::World2 world_;
    carom::ObstacleId paddle_;
    carom::ObstacleId drain_;
    std::optional<carom::BallId> ball_;
    std::vector<Brick> broken_;
    int bricks_left_ = rows * columns;
    int balls_left_ = 3;
    int score_ = 0;
};

} // namespace breakout
