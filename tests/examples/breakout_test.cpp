#include "breakout/game.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace breakout {
namespace {

using carom::Vec2;

/// How far the ball's centre is outside the nearest brick.
double room_of_ball(const Game& game) {
    double room = court_width;
    for (const Brick& brick : game.bricks()) {
        const Vec2 offset = game.ball_position() - brick.centre;
        room = std::min(room, std::hypot(std::max(std::abs(offset.x) - brick.size.x / 2, 0.0),
                                         std::max(std::abs(offset.y) - brick.size.y / 2, 0.0)));
    }
    return room;
}

TEST(BreakoutGame, AServeBreaksOneBrickAndComesBackHoweverLongTheFrame) {
    Game game;
    game.serve();
    const Vec2 start = game.ball_position();
    game.advance(1.3);
    // It leaves at 0.35 from the vertical, and the bricks begin at 9.2.
    const double x = start.x + std::tan(0.35) * (9.2 - ball_radius - start.y);
    ASSERT_EQ(game.broken().size(), 1U);
    EXPECT_NEAR(game.broken()[0].centre.x, x, game.broken()[0].size.x / 2);
    EXPECT_EQ(game.score(), 1);
    EXPECT_EQ(game.bricks().size(), 59U);
    EXPECT_LT(game.ball_position().y, 7);
}

TEST(BreakoutGame, ThePaddleSlidesToTheAimAndStopsAtTheWall) {
    Game game;
    game.aim(4);
    game.advance(1);
    EXPECT_NEAR(game.paddle().position.x, 4, 1e-12);
    EXPECT_NEAR(game.ball_position().x, 4, 1e-12);
    game.aim(-50);
    game.advance(1);
    const carom::ObstacleDef2 paddle = game.paddle();
    EXPECT_NEAR(paddle.position.x - paddle.size.x / 2 - paddle.radius, 0, 1e-12);
}

TEST(BreakoutGame, EndsWhenThreeBallsAreMissed) {
    Game game;
    for (const int left : {2, 1, 0}) {
        game.aim(7);
        game.advance(1);
        game.serve();
        game.aim(0);
        game.advance(5);
        EXPECT_EQ(game.balls_left(), left);
    }
    EXPECT_TRUE(game.over());
    game.serve();
    EXPECT_EQ(game.world().ball_count(), 0U);
}

TEST(BreakoutGame, APlayerWhoFollowsTheBallClearsTheWallAndNoBrickSwallowsIt) {
    Game game;
    std::mt19937 random(1);
    game.serve();
    for (int frame = 0; !game.over() && frame < 60'000; ++frame) {
        game.aim(game.ball_position().x + static_cast<double>(random() % 15) / 10 - 0.7);
        game.advance(1.0 / 60);
        ASSERT_GT(room_of_ball(game), ball_radius - 1e-9);
    }
    EXPECT_TRUE(game.cleared());
    EXPECT_EQ(game.balls_left(), 3);
    EXPECT_EQ(game.score(), columns * (1 + 2 + 3 + 4 + 5 + 6));
}

TEST(BreakoutGame, APaddleThatSweepsWildlyStillLetsTheGameEnd) {
    for (std::uint32_t seed = 1; seed <= 200; ++seed) {
        Game game;
        std::mt19937 random(seed);
        for (int frame = 0; !game.over() && frame < 20'000; ++frame) {
            game.serve();
            game.aim(static_cast<double>(random() % 2) * court_width);
            game.advance(0.1);
            ASSERT_NEAR(game.ball_position().x, court_width / 2, court_width / 2) << seed;
        }
        EXPECT_TRUE(game.over()) << seed;
    }
}

} // namespace
} // namespace breakout
