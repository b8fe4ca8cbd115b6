#include "at_play.hpp"
#include "view/games/pinball.hpp"

#include <numbers>
#include <random>

namespace carom::test {
namespace {

using enum view::Pinball::Button;
using draw::length;

// The places of the built-in table.
constexpr std::size_t left_flipper = 0;
constexpr std::size_t right_flipper = 1;
const Vec2 over_the_drain{0, 1.6};
const Vec2 under_a_bumper{0.3, 10};
const Vec2 in_a_lane{0.75, 16};
constexpr double seat = 2.17; ///< The height of a ball on the plunger at rest.

class Pinball : public AtPlay<view::Pinball> {
protected:
    Pinball() : AtPlay(formats::load_scene("pinball")) {}

    void set(view::Pinball::Button button, bool down) { game().set_button(bench(), button, down); }
    std::uint64_t score() { return view::Pinball::score(player().stage()); }

    void launch(double pull_seconds) {
        set(plunger, true);
        wait(pull_seconds);
        set(plunger, false);
    }

    /// In degrees above the level.
    double slope_of(std::size_t flipper) {
        const ObstacleDef2 chain = world().obstacle(world().obstacles().at(flipper));
        const Vec2 arm = chain.points.at(1) - chain.pivot.value_or(Vec2{});
        return std::asin(arm.y / length(arm)) * 180 / std::numbers::pi;
    }

    /// Flips at a ball that comes near, late or early. Returns the highest that a ball got.
    double play_a_ball(std::mt19937& random) {
        launch(static_cast<double>(random() % 60) / 60);
        double highest = 0;
        for (int turn = 0; turn < 10'000 && !ball().pocketed; ++turn) {
            const Vec2 place = ball().position;
            highest = std::max(highest, place.y);
            if (place.x > 4.7 && place.y < 2.5 && length(ball().velocity) < 0.1) launch(1);
            if (place.y < 3.2 && std::abs(place.x) < 1.8 && random() % 3 == 0) {
                set(place.x < 0 ? left : right, true);
                wait(0.2);
                set(place.x < 0 ? left : right, false);
            }
            wait(2.0 / 60);
        }
        EXPECT_TRUE(ball().pocketed)
            << "stuck at " << ball().position.x << ", " << ball().position.y;
        EXPECT_LT(length(ball().position - Vec2{0, 0.55}), 0.51);
        return highest;
    }

    void play_a_game(std::uint32_t seed) {
        std::mt19937 random(seed);
        for (int turn = 0; turn < 3; ++turn) EXPECT_GT(play_a_ball(random), 12);
        EXPECT_EQ(board().status, "Game over");
    }
};
using SlowPinball = Pinball;

TEST_F(Pinball, WithNobodyPlayingTheBallScoresAndDrainsAsInARun) {
    draw::Stage run(formats::load_scene("pinball"));
    while (!ball().pocketed && world().time() < 200) wait(1);
    EXPECT_TRUE(ball().pocketed);
    EXPECT_GE(score(), 500U);
    EXPECT_EQ(board().status, "Practice");
    run.world_2d().advance_to(world().time());
    EXPECT_EQ(world().hash(), run.world_2d().hash());
}

TEST_F(Pinball, AFlipperSwingsBetweenTheSameTwoStopsHoweverItIsRattled) {
    const double rest = slope_of(left_flipper);
    for (int tap = 1; tap < 20; ++tap) {
        set(left, tap % 2 == 1);
        wait(tap % 4 / 60.0);
    }
    wait(0.2);
    EXPECT_NEAR(slope_of(left_flipper), rest + 55, 0.01);
    EXPECT_EQ(slope_of(right_flipper), rest);
    set(left, false);
    wait(0.3);
    EXPECT_NEAR(slope_of(left_flipper), rest, 1e-9);
}

TEST_F(Pinball, AHeldFlipperCradlesTheBallAndAFlipSendsItToTheTop) {
    set(left, true);
    put_ball({-2.6, 3.8});
    wait(8);
    ASSERT_LT(length(ball().position - Vec2{-1.9, 3.25}), 0.3);
    set(left, false);
    while (ball().position.x < -0.9 && world().time() < 10) wait(1.0 / 60);
    set(left, true);
    wait(0.1);
    const double speed = ball().velocity.y;
    EXPECT_GT(ball().position.y + speed * speed / (2 * 14), 15);
}

TEST_F(Pinball, ALongerPullLaunchesFasterWithTheEnergyOfTheSpring) {
    const auto speed_after = [&](double pull_seconds) {
        sandbox.restart();
        wait(0.1);
        launch(pull_seconds);
        wait(0.2);
        return std::sqrt(draw::squared(ball().velocity) + 2 * 14 * (ball().position.y - seat));
    };
    EXPECT_GT(speed_after(0.3), speed_after(0.1) + 5);
    EXPECT_GT(speed_after(1), speed_after(0.3) + 5);
    // The spring lifts the ball by 1.2, and speeds up a mass of 4.
    const double work = 750 * (2.4 * 2.4 - 1.2 * 1.2) / 2 - 14 * 1.2;
    EXPECT_NEAR(speed_after(3), std::sqrt(2 * work / 4), 0.3);
}

TEST_F(Pinball, APlungerWithOnlyAPivotBehindItGetsASpring) {
    sandbox.open("table", parsed(R"({"box": {"min": [0, 0], "max": [10, 18]}, "gravity": [0, -14],
        "balls": [{"position": [9, 2.37], "radius": 0.27}], "obstacles": [
        {"type": "pocket", "position": [4, 0.5], "radius": 0.5},
        {"type": "chain", "points": [[2, 3], [3.5, 2]], "pivot": [2, 3]},
        {"type": "chain", "points": [[8.8, 2], [9.2, 2]], "radius": 0.1, "pivot": [9, 0], "restitution": 0}]})"));
    launch(2);
    wait(0.2);
    const double speed =
        std::sqrt(draw::squared(ball().velocity) + 2 * 14 * (ball().position.y - 2.37));
    EXPECT_NEAR(speed, 1.25 * std::sqrt(2 * 14 * 18), 0.3);
}

TEST_F(Pinball, ABallSetsTheSpinnerTurningAndScores) {
    put_ball({0.7, 7}, {0, 8});
    wait(0.1);
    EXPECT_GT(world().obstacle(world().obstacles().back()).angular_velocity.z, 5);
    EXPECT_GE(score(), 50U);
}

TEST_F(Pinball, TheGateKeepsABallFromGoingBackDownTheLane) {
    put_ball({3.6, 16}, {6, -8});
    wait(0.5);
    EXPECT_LT(ball().position.x, 4.3);
}

TEST_F(Pinball, ScoresBumpersAndLanesAndEndsAfterThreeBalls) {
    launch(0.1);
    put_ball(under_a_bumper, {0, 6});
    wait(0.2);
    EXPECT_EQ(score(), 100U);
    put_ball(in_a_lane);
    wait(0.3);
    EXPECT_EQ(board().score, "600");
    for (const std::string number : {"1", "2", "3"}) {
        EXPECT_EQ(board().status, "Ball " + number + " of 3");
        put_ball(over_the_drain);
        wait(1);
        EXPECT_EQ(score(), 600U);
        EXPECT_EQ(board().status, number == "3" ? "Game over" : "Ball " + number + " lost");
        launch(0.1);
    }
    EXPECT_EQ(board().status, "Ball 1 of 3");
    EXPECT_EQ(score(), 0U);
    EXPECT_EQ(world().ball_count(), 1U);
}

TEST_F(Pinball, AWholeGameReplaysToTheSameBitsAndScore) {
    play_a_game(1);
    const double end = world().time();
    const std::uint64_t hash = world().hash();
    const std::uint64_t final_score = score();
    seek(end / 3);
    EXPECT_LT(score(), final_score);
    player().stop_at(end);
    player().play();
    wait(end);
    EXPECT_EQ(world().hash(), hash);
    EXPECT_EQ(score(), final_score);
}

TEST_F(Pinball, UndoTakesBackAWholeBall) {
    wait(2);
    const std::uint64_t before = world().hash();
    launch(0.5);
    set(right, true);
    wait(1);
    sandbox.undo();
    wait(1);
    EXPECT_EQ(world().hash(), before);
    EXPECT_EQ(board().status, "Practice");
}

TEST_F(Pinball, ACopySavedWithAFlipperUpStillPlays) {
    const double rest = slope_of(right_flipper);
    set(right, true);
    for (const double seconds : {1.0 / 60, 1.0}) {
        wait(seconds);
        sandbox.open("copy", parsed(json_of(player().stage())));
        ASSERT_NE(sandbox.game_as<view::Pinball>(), nullptr);
        wait(0.5);
        EXPECT_NEAR(slope_of(right_flipper), rest, 1e-9);
        set(right, true);
    }
    launch(1);
    wait(0.1);
    EXPECT_GT(ball().velocity.y, 20);
}

TEST_F(Pinball, PlaysOnWhenItsPartsAreErased) {
    for (const ObstacleId id : world().obstacles()) {
        player().edit([id](draw::Stage& stage) { stage.remove_obstacle(id); });
    }
    bench().remove_ball(world().balls().front());
    set(left, true);
    launch(0.1);
    EXPECT_EQ(world().ball_count(), 1U);
    EXPECT_FALSE(sandbox.notice);
}

TEST_F(Pinball, TheMousePullsThePlungerAndThenFlipsOnItsSide) {
    sandbox.press(at({-3, 9}));
    wait(1);
    sandbox.release(at({-3, 9}));
    wait(0.3);
    EXPECT_EQ(board().status, "Ball 1 of 3");
    EXPECT_GT(ball().position.y, 6);
    sandbox.press(at({3, 9}));
    wait(0.2);
    EXPECT_GT(slope_of(right_flipper), 0);
    EXPECT_LT(slope_of(left_flipper), 0);
}

TEST_F(Pinball, AMillThatTurnsByItselfIsNoFlipper) {
    sandbox.open("mill",
                 parsed(R"({"gravity": [0, -1], "balls": [{"position": [0, 3], "radius": 1}],
        "obstacles": [{"type": "pocket", "position": [0, -5], "radius": 1},
        {"type": "chain", "points": [[0, 0], [1, 0]], "pivot": [0, 0], "angular_velocity": 1}]})"));
    EXPECT_EQ(sandbox.game_as(), nullptr);
    EXPECT_EQ(sandbox.tool_index(), 0U);
}

TEST_F(SlowPinball, NoBallSticksOrLeavesTheTable) {
    for (std::uint32_t seed = 2; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        sandbox.restart();
        play_a_game(seed);
    }
}

} // namespace
} // namespace carom::test
