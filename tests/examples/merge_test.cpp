#include "merge/game.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace merge {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

std::vector<int> levels_in(const Game& game) {
    std::vector<int> found;
    for (const carom::BallId ball : game.world().balls()) found.push_back(game.level_of(ball));
    return found;
}

void play(Game& game, double seconds) {
    for (int frame = 0; frame < 60 * seconds; ++frame) game.advance(1.0 / 60);
}

/// A ball of level n stands for 2^n of the first level.
int worth_of(const Game& game) {
    int worth = 0;
    for (const int level : levels_in(game)) worth += 1 << level;
    return worth;
}

TEST(MergeGame, EqualBallsMergeWhereTheyTouchHoweverLongTheFrame) {
    Game game(1);
    game.place(1, {2, 10}, {10, 0});
    game.place(1, {8, 10}, {-10, 0});
    game.advance(0.5);
    // The gap of 5 closes at 20 in a quarter of a second, while they fall by g t^2 / 2.
    ASSERT_EQ(game.merges().size(), 1U);
    EXPECT_NEAR(std::abs(game.merges()[0].position.x - 5), radius_of(1), 1e-12);
    EXPECT_NEAR(game.merges()[0].position.y, 10 - 30 * 0.25 * 0.25 / 2, 1e-12);
    EXPECT_THAT(levels_in(game), ElementsAre(2));
    EXPECT_EQ(game.score(), 3);
}

TEST(MergeGame, UnequalBallsStayTwo) {
    Game game(1);
    game.place(1, {5, 0.5});
    game.place(2, {5.1, 3});
    play(game, 2);
    EXPECT_THAT(levels_in(game), ElementsAre(1, 2));
    EXPECT_EQ(game.score(), 0);
}

TEST(MergeGame, ThreeThatTouchAtOneInstantMergeOnce) {
    Game game(1);
    game.place(1, {3, 10}, {4, 0});
    game.place(1, {5, 10});
    game.place(1, {7, 10}, {-4, 0});
    game.advance(0.4);
    EXPECT_THAT(levels_in(game), UnorderedElementsAre(1, 2));
}

TEST(MergeGame, AMergedBallGrowsIntoItsEqualAndMergesAgain) {
    Game game(1);
    game.place(2, {radius_of(2), radius_of(2)});
    game.place(1, {1.95, 0.5});
    game.place(1, {1.95, 2});
    play(game, 2);
    ASSERT_THAT(levels_in(game), ElementsAre(3));
    EXPECT_EQ(game.world().ball(game.world().balls()[0]).radius, radius_of(3));
}

TEST(MergeGame, TwoOfTheLargestVanish) {
    Game game(1);
    game.place(levels - 1, {5, 2.65});
    game.place(levels - 1, {5, 9});
    play(game, 1);
    EXPECT_EQ(game.world().ball_count(), 0U);
    EXPECT_EQ(game.score(), 55);
}

TEST(MergeGame, TheHandStaysOverTheJarAndReloads) {
    Game game(1);
    EXPECT_EQ(game.landing(-3).x, radius_of(0));
    EXPECT_NEAR(game.landing(-3).y, radius_of(0), 1e-12);
    const int next = game.next();
    game.drop(-3);
    game.drop(5);
    EXPECT_EQ(game.world().ball_count(), 1U);
    EXPECT_EQ(game.in_hand(), next);
    play(game, 0.5);
    EXPECT_TRUE(game.can_drop());
}

/// Drops at random until the game is over, and checks the jar after each drop.
void play_to_the_end(std::uint32_t seed, int& scores) {
    Game game(seed);
    std::mt19937 random(seed);
    int dropped = 0;
    int drops = 0;
    for (; !game.over() && drops < 2000; ++drops) {
        dropped -= worth_of(game);
        game.drop(static_cast<double>(random() % 1000) / 100);
        dropped += worth_of(game);
        play(game, 0.5);
        ASSERT_EQ((dropped - worth_of(game)) % (1 << levels), 0);
        ASSERT_LT(game.world().max_overlap(), 0.05) << "after " << drops << " drops";
    }
    ASSERT_TRUE(game.over());
    EXPECT_GT(drops, 50);
    scores += game.score();

    const std::uint64_t at_the_end = game.world().hash();
    game.drop(5);
    game.advance(1);
    EXPECT_EQ(game.world().hash(), at_the_end);
}

TEST(MergeGame, CarelessPlayFillsTheJarAndLosesNoBall) {
    int score = 0;
    play_to_the_end(1, score);
    EXPECT_GT(score, 300);
}

TEST(SlowMergeGame, EveryGameComesToAnEnd) {
    int scores = 0;
    for (std::uint32_t seed = 2; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        play_to_the_end(seed, scores);
    }
    // One game scores about 600, give or take 230, so only their mean says anything.
    EXPECT_GT(scores / 10, 400);
}

} // namespace
} // namespace merge
