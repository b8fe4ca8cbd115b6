#include "pool_balls.hpp"

namespace carom::test {
namespace {

const WorldDef2 open_cloth{.cloth = ClothDef{}};
/// On it a ball keeps the velocity at which it begins to roll.
const WorldDef2 endless_roll{.cloth = ClothDef{.rolling = 0}};

/// The velocities, once both roll, after a full hit at 1 m/s by a ball whose rim moves at `rim`.
std::array<Vec2, 2> after_full_hit(double rim) {
    const Running<2> run = played(
        {endless_roll,
         {pool_ball({}, {1, 0}, {0, rim / ball_radius, 0}), pool_ball({2 * ball_radius, 0})}},
        2);
    return {run.velocity(0), run.velocity(1)};
}

TEST(Cloth, BallWithoutSpinRollsAtFiveSeventhsOfItsSpeed) {
    const Running<2> run({open_cloth, {pool_ball({}, {2, 0})}});
    const std::vector<Leg<2>> legs = run.world.preview(run.ids[0], {.duration = 20});
    ASSERT_GE(legs.size(), 3);
    EXPECT_NEAR(legs[1].time, 0.291248, 5e-7);
    EXPECT_NEAR(legs[1].position.x, 0.499282, 5e-7);
    EXPECT_NEAR(legs[1].velocity.x, 10.0 / 7, 1e-14);
    EXPECT_NEAR(legs[2].time - legs[1].time, 10.0 / 7 / (0.01 * g), 1e-12);
    EXPECT_EQ(legs[2].velocity, Vec2{});
}

TEST(Cloth, HalfBallHitDeflectsARollingBallByTheNaturalAngle) {
    const Running<2> run =
        played({open_cloth,
                {pool_ball({}, {1, 0}, {0, 1 / ball_radius, 0}), pool_ball({0.3, -ball_radius})}},
               1);
    EXPECT_NEAR(degrees_of(run.velocity(0)), 33.670, 5e-4);
    EXPECT_NEAR(degrees_of(run.velocity(1)), -30, 1e-10);
}

TEST(Cloth, StunStopsTheCueBallDead) {
    const auto [cue_ball, object_ball] = after_full_hit(0);
    EXPECT_EQ(cue_ball, Vec2{});
    EXPECT_THAT(object_ball, IsNear(Vec2{5.0 / 7, 0}, 1e-14));
}

TEST(Cloth, FollowCarriesTheCueBallOnAtTwoSeventhsOfItsSpin) {
    EXPECT_THAT(after_full_hit(1)[0], IsNear(Vec2{2.0 / 7, 0}, 1e-14));
}

TEST(Cloth, DrawBringsTheCueBallBack) {
    EXPECT_THAT(after_full_hit(-1.25)[0], IsNear(Vec2{-2.5 / 7, 0}, 1e-14));
}

TEST(Cloth, SideSpinDecaysOnItsOwnAndBendsNoPath) {
    const Running<2> plain = played_to_rest({open_cloth, {pool_ball({}, {0.3, 0.1})}});
    const Running<2> spun = played_to_rest({open_cloth, {pool_ball({}, {0.3, 0.1}, {0, 0, -80})}});
    EXPECT_THAT(spun.position(0), IsNear(plain.position(0), 1e-14));
    EXPECT_NEAR(spun.world.time(), 80 / (2.5 * 0.0127 * g / ball_radius), 1e-12);
}

// A cushion at the height of the centre grips, and turns 2/7 of the rim's speed into velocity.
TEST(Cloth, RightSideSpinComesOffACushionToTheRight) {
    WorldDef2 table = open_cloth;
    table.box = Box2{.min = {-1, -1}, .max = {ball_radius, 1}, .friction = 0.2};
    const Running<2> run = played({table, {pool_ball({}, {1, 0}, {0, 0, 0.7 / ball_radius})}}, 0);
    EXPECT_THAT(run.velocity(0), IsNear(Vec2{-1, -0.2}, 1e-14));
}

// Coriolis's rule: the ball ends up heading for the point where the cue's line meets the cloth.
TEST(Cloth, RaisedCueSwervesTheBallTowardsItsAimOnTheCloth) {
    const Vec2 tip{0.4, -0.2};
    for (const double elevation : {10 * degree, 45 * degree, 85 * degree}) {
        const BallDef2 ball = struck(
            pool_ball({}), {.speed = 2, .direction = {1, 0}, .tip = tip, .elevation = elevation});
        const Vec2 aim{(std::cos(elevation) + tip.y) / std::sin(elevation), -tip.x};
        EXPECT_EQ(degrees_of(ball.velocity), 0);
        EXPECT_NEAR(degrees_of(played({endless_roll, {ball}}, 3).velocity(0)), degrees_of(aim),
                    1e-10);
    }
}

// The cloth can't change the pair's angular momentum about a line on it, so they end at 1/7 of the
// rim's speed. The pusher slides all the way, which takes 6/7 of it over 5/2 of mu g.
TEST(Cloth, BallWithTopSpinPushesAnotherAlongAtAnyTick) {
    constexpr double rim = 1.4;
    const double duration = rim * 6 / 7 / (2.5 * 0.2 * g);
    for (const double tick : {4e-3, 1e-3, 1e-4}) {
        WorldDef2 cloth = endless_roll;
        cloth.restitution = 0.95;
        cloth.rest.tick = tick;
        const Running<2> run = played(
            {cloth,
             {pool_ball({}, {}, {0, rim / ball_radius, 0}), pool_ball({2 * ball_radius, 0})}},
            2 * duration);
        for (const int ball : {0, 1}) EXPECT_NEAR(run.velocity(ball).x, rim / 7, tick) << tick;
        EXPECT_NEAR(run.position(0).x, rim / 7 * duration * 1.5, tick / 2) << tick;
        EXPECT_LT(run.world.max_overlap(), 0.002);
    }
}

TEST(Cloth, LastingContactEndsWithThePush) {
    WorldDef2 cloth = endless_roll;
    cloth.rest.tick = 1e-3;
    Running<2> run(
        {cloth, {pool_ball({}, {}, {0, 1.4 / ball_radius, 0}), pool_ball({2 * ball_radius, 0})}});
    const AdvanceResult end = run.world.advance(1, {.stop_at = EventType::contact_end});
    const double push = 1.2 / (2.5 * 0.2 * g);
    EXPECT_GT(end.time, push);
    EXPECT_LT(end.time, push + 0.04); // The last slip dies away over a few dozen ticks.
}

} // namespace
} // namespace carom::test
