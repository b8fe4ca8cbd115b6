#include "at_play.hpp"
#include "draw/table.hpp"
#include "view/games/pool.hpp"

#include <numbers>

namespace carom::test {
namespace {

using draw::length;
using Phase = view::Pool::Phase;
using testing::HasSubstr;

/// The two balls line up with the pocket.
const std::string table =
    R"({"box": {"min": [0, 0], "max": [2, 1]}, "cloth": {}, "restitution": 0.9,
    "obstacles": [{"type": "pocket", "position": [2, 0.5], "radius": 0.08}], "balls": [
    {"position": [1, 0.5], "radius": 0.028575, "mass": 0.17},
    {"position": [1.3, 0.5], "radius": 0.028575, "mass": 0.17}]})";

class Pool : public AtPlay<view::Pool> {
protected:
    Pool() : AtPlay(parsed(table)) { wait(0.1); }

    Phase phase() { return view::Pool::phase(bench()); }

    void play(const view::Shot& shot) {
        game().set_shot(shot);
        game().shoot(bench());
        wait(30);
    }

    /// Presses at `target`, and pulls back by so many pixels.
    view::Pointer pull(Vec2 target, double pixels) {
        sandbox.move(at(target));
        sandbox.press(at(target));
        const view::Pointer end{at(target).pixel - Vec2{pixels, 0}};
        sandbox.move(end);
        return end;
    }
};

TEST_F(Pool, ThePointerAimsAndADragSetsThePower) {
    sandbox.release(pull({1.2, 0.7}, 110));
    // Half power is a quarter of the top speed, and a centre hit gives 2 / (1 + 0.3) of the cue's.
    const double speed = 13.2 * std::sqrt(9.81 * 0.028575) / 4 * 2 / 1.3;
    EXPECT_NEAR(ball().velocity.x, speed / std::numbers::sqrt2, 1e-9);
    EXPECT_NEAR(ball().velocity.y, speed / std::numbers::sqrt2, 1e-9);
    EXPECT_EQ(phase(), Phase::rolling);
}

TEST_F(Pool, AClickFixesTheAimAndNeitherItNorACancelledDragStrikes) {
    const std::uint64_t before = world().hash();
    click({1, 0.9});
    const view::Shot fixed = game().shot();
    EXPECT_NEAR(fixed.angle, std::numbers::pi / 2, 1e-9);
    const view::Pointer end = pull({0.2, 0.2}, 200);
    sandbox.cancel_gesture();
    sandbox.release(end);
    pull({0.2, 0.2}, 200);
    sandbox.release(at({0.2, 0.2}));
    EXPECT_EQ(game().shot(), fixed);
    EXPECT_EQ(world().hash(), before);
}

TEST_F(Pool, ThePreviewOfBothBallsIsWhatHappensToTheBit) {
    game().set_shot({.angle = 0.05, .power = 0.6, .tip = {0.3, -0.2}, .elevation = 0.3});
    const view::Forecast forecast = game().forecast(bench());
    ASSERT_EQ(forecast.target, world().balls()[1]);
    game().shoot(bench());
    for (const std::size_t index : {0, 1}) {
        const std::vector<Leg<2>>& legs = index == 0 ? forecast.cue_ball : forecast.target_ball;
        ASSERT_GE(legs.size(), 3U);
        for (const Leg<2>& leg : legs) {
            seek(leg.time);
            EXPECT_EQ(ball(index).position, leg.position);
        }
    }
}

TEST_F(Pool, ALowTipDrawsTheCueBallBackAndAHighOneFollowsThrough) {
    for (const double height : {-0.5, 0.5}) {
        sandbox.restart();
        game().set_shot({.power = 0.55, .tip = {0, height}});
        game().shoot(bench());
        wait(0.6);
        EXPECT_GT(ball().velocity.x * height, 0.05);
    }
}

TEST_F(Pool, APottedBallCountsAndTheClockStopsBetweenShots) {
    play({.power = 0.45, .tip = {0, -0.4}});
    EXPECT_TRUE(ball(1).pocketed);
    EXPECT_EQ(board().status, "1 shot, 1 pocketed");
    EXPECT_THAT(board().hint, HasSubstr("Cleared"));
    EXPECT_FALSE(player().playing());
    EXPECT_LT(world().time(), 15);
}

TEST_F(Pool, AfterAScratchTheCueBallGoesToAFreePlaceOnTheTable) {
    put_ball({1.7, 0.5});
    play({});
    ASSERT_EQ(phase(), Phase::in_hand);
    game().shoot(bench());
    EXPECT_EQ(board().status, "1 shot");
    for (const Vec2 wanted : {Vec2{1.3, 0.5}, Vec2{1.93, 0.5}, Vec2{0.5, 1.05}}) {
        click(wanted);
        ASSERT_EQ(phase(), Phase::aiming);
        EXPECT_LT(length(ball().position - wanted), 0.09);
        EXPECT_GT(length(ball().position - Vec2{2, 0.5}), 0.08);
        EXPECT_LT(world().max_overlap(), 1e-12);
        sandbox.undo();
        wait(0.1);
        ASSERT_EQ(phase(), Phase::in_hand);
    }
}

TEST_F(Pool, UndoTakesBackOneShotAtATimeEvenWhileTheBallsRoll) {
    const std::uint64_t first = world().hash();
    play({.angle = 2});
    const std::uint64_t second = world().hash();
    game().shoot(bench());
    wait(0.5);
    for (const std::uint64_t hash : {second, first}) {
        sandbox.undo();
        wait(1);
        EXPECT_EQ(world().hash(), hash);
        EXPECT_EQ(phase(), Phase::aiming);
    }
    EXPECT_EQ(board().status, "0 shots");
    sandbox.undo();
    EXPECT_THAT(sandbox.notice.value_or(view::Notice{}).title, HasSubstr("nothing to undo"));
}

TEST_F(Pool, TwoQuickUndosTakeBackJustTwoShots) {
    play({.angle = 2});
    const std::uint64_t after_one = world().hash();
    play({.angle = 4});
    play({.angle = 2});
    sandbox.undo();
    sandbox.undo();
    wait(1);
    EXPECT_EQ(world().hash(), after_one);
}

TEST_F(Pool, AReplayRunsThroughThePausesBetweenShots) {
    play({.angle = 2});
    seek(world().time() + 1);
    play({.angle = 4});
    const Vec2 end = ball().position;
    seek(0);
    player().play();
    wait(60);
    EXPECT_EQ(ball().position, end);
    EXPECT_FALSE(player().playing());
}

TEST_F(Pool, AnEmptyTableTakesEveryInput) {
    for (const BallId id : world().balls()) bench().remove_ball(id);
    sandbox.release(pull({1, 0.5}, 100));
    game().shoot(bench());
    draw::Picture picture;
    sandbox.compose(at({1, 0.5}).pixel, picture);
    EXPECT_THAT(board().hint, HasSubstr("Add a ball"));
    EXPECT_FALSE(sandbox.notice);
}

TEST_F(Pool, EveryBuiltInTableIsDrawnAsOneAndPlays) {
    for (const char* name : {"pool-break", "pool", "snooker", "carom"}) {
        SCOPED_TRACE(name);
        ASSERT_TRUE(sandbox.open(name));
        EXPECT_TRUE(draw::table_of(bench().state()));
        wait(30);
        if (phase() == Phase::in_hand) click(ball(1).position);
        const Vec2 before = ball().position;
        play(game().shot());
        EXPECT_NE(ball().position, before);
        EXPECT_FALSE(player().playing());
    }
}

} // namespace
} // namespace carom::test
