#include "pool_balls.hpp"

namespace carom::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Cue, CentreHitGivesTheBallMoreThanTheCuesSpeedAndNoSpin) {
    const BallDef2 ball = struck(pool_ball({}), {.speed = 1, .direction = {-30, 40}});
    EXPECT_THAT(ball.velocity, IsNear(Vec2{-0.6, 0.8} * 1.53847, 5e-6));
    EXPECT_EQ(ball.angular_velocity, Vec3{});
}

TEST(Cue, HitAtTwoFifthsOfARadiusAboveTheCentreRollsAtOnce) {
    const BallDef2 ball = struck(pool_ball({}), {.speed = 1, .direction = {0, 1}, .tip = {0, 0.4}});
    EXPECT_THAT(ball.angular_velocity, IsNear(Vec3{-ball.velocity.y / ball_radius, 0, 0}, 1e-13));
}

TEST(Cue, LevelStrikeConservesEnergy) {
    const CueStrike cue{.speed = 3, .direction = {1, 0}, .tip = {-0.3, 0.4}, .cue_mass = 0.5};
    const BallDef2 ball = struck(pool_ball({}), cue);
    const double left = cue.speed - ball.velocity.x * ball.mass / cue.cue_mass;
    EXPECT_NEAR(Running<2>({{.cloth = ClothDef{}}, {ball}}).world.energy(),
                cue.cue_mass * (cue.speed * cue.speed - left * left) / 2, 1e-14);
}

TEST(Cue, WakesABallThatHasComeToRest) {
    Running<2> run = played({billiard_table(Billiards::carom), {pool_ball({})}}, 1);
    ASSERT_EQ(run.world.asleep_count(), 1);
    const BallId ball = run.ids[0];
    run.world.set_ball(ball, struck(run.world.ball(ball), {.speed = 1, .direction = {1, 0}}));
    run.world.advance(0.1);
    EXPECT_GT(run.position(0).x, 0.1);
}

TEST(Cue, RefusesABadStrikeByTheNameOfItsField) {
    const auto expect_refusal = [](const BallDef2& ball, const CueStrike& cue, const char* cause) {
        EXPECT_THAT([&] { return struck(ball, cue); }, ThrowsMessage<Error>(HasSubstr(cause)));
    };
    BallDef2 ball = pool_ball({});
    expect_refusal(ball, {.speed = 1, .direction = {1, 0}, .tip = {0.4, -0.31}}, "miscue");
    expect_refusal(ball, {.speed = 1, .direction = {1, 0}, .tip = {NAN, 0}}, "tip");
    expect_refusal(ball, {.speed = -1, .direction = {1, 0}}, "speed");
    expect_refusal(ball, {.speed = 1}, "direction");
    expect_refusal(ball, {.speed = 1, .direction = {1, 0}, .elevation = 30}, "radians");
    expect_refusal(ball, {.speed = 1, .direction = {1, 0}, .cue_mass = 0}, "cue_mass");
    expect_refusal({}, {.speed = 1, .direction = {1, 0}}, "radius");
    ball.pocketed = true;
    expect_refusal(ball, {.speed = 1, .direction = {1, 0}}, "pocketed");
}

} // namespace
} // namespace carom::test
