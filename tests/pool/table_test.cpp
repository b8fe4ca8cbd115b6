#include "pool_balls.hpp"

namespace carom::test {
namespace {

constexpr std::array games{Billiards::pool, Billiards::snooker, Billiards::carom};

/// The game's cue ball alone.
Running<2> shot_from(Billiards game, Vec2 from, Vec2 direction, double speed) {
    BallDef2 ball = billiard_rack(game)[0];
    ball.position = from;
    return played_to_rest(
        {billiard_table(game), {struck(ball, {.speed = speed, .direction = direction})}});
}

bool is_potted(const Running<2>& run) { return run.world.ball(run.ids[0]).pocketed; }

TEST(BilliardTable, HasTheBedOfItsGame) {
    const std::array<Vec2, 3> beds{{{1.9812, 0.9906}, {3.569, 1.778}, {2.84, 1.42}}};
    for (std::size_t i = 0; i < games.size(); ++i) {
        const World2 world(billiard_table(games[i]));
        const auto room = [&](Vec2 direction) {
            return world.cast({{0.3, 0.1}, direction}).value_or(CastHit<2>{}).distance;
        };
        EXPECT_NEAR(room({1, 0}) + room({-1, 0}), beds[i].x, 1e-12);
        EXPECT_NEAR(room({0, 1}) + room({0, -1}), beds[i].y, 1e-12);
    }
}

TEST(BilliardTable, EveryPocketTakesABallThatIsAimedAtIt) {
    for (const Billiards game : {Billiards::pool, Billiards::snooker}) {
        int pockets = 0;
        for (const ObstacleDef2& pocket : billiard_table(game).obstacles) {
            if (pocket.type != ObstacleType::pocket) continue;
            ++pockets;
            const Vec2 hole = pocket.position;
            const Vec2 way{hole.x == 0 ? 0 : std::copysign(0.4, hole.x),
                           std::copysign(0.4, hole.y)};
            const Running<2> run = shot_from(game, hole - way, way, 1);
            EXPECT_TRUE(is_potted(run));
            EXPECT_EQ(run.position(0), hole);
            EXPECT_EQ(run.world.collision_counts().obstacle, 0);
        }
        EXPECT_EQ(pockets, 6);
    }
}

TEST(BilliardTable, BallAlongTheCushionPassesTheSidePocketAndDropsInTheCorner) {
    const Running<2> run = shot_from(Billiards::pool, {-0.5, 0.4953 - ball_radius}, {1, 0}, 0.7);
    EXPECT_TRUE(is_potted(run));
    EXPECT_GT(run.position(0).x, 1);
}

TEST(BilliardTable, JawOfASidePocketTurnsAwayABallAtAShallowAngle) {
    const Running<2> run = shot_from(Billiards::pool, {-0.6, 0.4}, {0.65, 0.08}, 0.5);
    EXPECT_FALSE(is_potted(run));
    EXPECT_LT(run.position(0).y, 0.3);
}

TEST(BilliardRack, LiesStillWithNoOverlap) {
    const std::array<std::size_t, 3> counts{16, 22, 3};
    for (std::size_t i = 0; i < games.size(); ++i) {
        const Running<2> run = played({billiard_table(games[i]), billiard_rack(games[i])}, 1);
        EXPECT_EQ(run.world.asleep_count(), counts[i]);
        EXPECT_LT(run.world.max_overlap(), 1e-13);
    }
}

TEST(BilliardRack, HasTheEightAmongSixBallsThatTouchIt) {
    const Running<2> run({billiard_table(Billiards::pool), billiard_rack(Billiards::pool)});
    EXPECT_EQ(run.world.overlapping(run.position(8), ball_radius * (1 + 1e-12)).size(), 7);
}

TEST(BilliardRack, OfAnUnknownGameIsRefused) {
    EXPECT_THROW(static_cast<void>(billiard_rack(static_cast<Billiards>(3))), Error);
}

} // namespace
} // namespace carom::test
