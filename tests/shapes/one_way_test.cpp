#include "support/events.hpp"
#include "support/levels.hpp"

namespace carom::test {
namespace {

/// Throws a ball up through a platform at y = 0, until it is so far clear of it.
template <int D>
double height_after_a_jump(ObstacleDef<D> platform, double clearance, double drift) {
    platform.one_way = true;
    WorldDef<D> level{.restitution = 0.2, .obstacles = {platform}};
    level.gravity.y = -g;
    World<D> world(level);
    BallDef<D> jumper{.radius = 0.25};
    jumper.position.x = jumper.velocity.x = drift;
    jumper.position.x += 1;
    jumper.position.y = -1;
    jumper.velocity.y = std::sqrt(2 * g * (1.25 + clearance));
    const BallId ball = world.add_ball(jumper);
    world.advance(2.5);
    return world.position(ball).y;
}

TEST(OneWayPlatform, CatchesOnlyABallThatCameWhollyClear) {
    Random random(1);
    const ObstacleDef3 floor = irregular_floor(20, random);
    ObstacleDef2 chain{.type = ObstacleType::chain};
    for (int i = 0; i < 60; ++i) chain.points.emplace_back(i / 3.0, 0);
    for (const double drift : {0.0, 0.7, 4.0}) {
        for (const double clearance : {1e-4, 0.5}) {
            EXPECT_NEAR(height_after_a_jump(chain, clearance, drift), 0.25, 1e-9) << drift;
            EXPECT_NEAR(height_after_a_jump(floor, clearance, drift), 0.25, 1e-9) << drift;
        }
        for (const double clearance : {-0.002, -0.1, -0.3}) {
            EXPECT_LT(height_after_a_jump(chain, clearance, drift), -5) << drift << clearance;
            EXPECT_LT(height_after_a_jump(floor, clearance, drift), -5) << drift << clearance;
        }
    }
}

TEST(OneWayArc, LetsABallInAndNeverOut) {
    World2 world({.obstacles = {{.type = ObstacleType::arc,
                                 .radius = 2,
                                 .angles = {0, 2 * std::numbers::pi},
                                 .one_way = true}}});
    const BallId ball = world.add_ball({.position = {-4, 0}, .velocity = {1, 0}, .radius = 0.5});
    EXPECT_NEAR(world.cast({{-3, 0}, {1, 0}}).value_or(CastHit2{}).distance, 5, 1e-9);
    const auto hits = events_in(world, 12, EventType::hit);
    ASSERT_EQ(hits.size(), 3);
    EXPECT_NEAR(hits[0].time, 5.5, 1e-12);
    EXPECT_NEAR(world.position(ball).x, 1, 1e-12);
}

TEST(OneWayGate, LetsARollingBallThroughAndStopsItsReturn) {
    ObstacleDef2 gate = bar<2>({3, 2}, {3, 0});
    gate.one_way = true;
    World2 world({.box = Box2{{0, 0}, {6, 3}}, .gravity = {0, -g}, .obstacles = {gate}});
    const BallId ball = world.add_ball({.position = {1, 0.25}, .velocity = {2, 0}, .radius = 0.25});
    world.advance(1.1);
    EXPECT_EQ(world.max_overlap(), 0);
    world.advance(3.9);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{5.5, 0.25}, 1e-9));
    EXPECT_EQ(world.collision_counts().obstacle, 1);
}

TEST(OneWayPlatform, CarriesAPileThatRains) {
    ObstacleDef2 platform = bar<2>({-1, 0}, {1, 0});
    platform.one_way = true;
    World2 world({.box = Box2{{-1, -9}, {1, 99}},
                  .gravity = {0, -g},
                  .restitution = 0.3,
                  .friction = 0.3,
                  .obstacles = {platform}});
    Random random(1);
    for (int i = 1; i <= 60; ++i)
        world.add_ball({.position = {random.between(-0.7, 0.7), i * 0.5}, .radius = 0.2});
    ASSERT_EQ(world.advance(60, {.until_rest = true}).stop, Stop::rest);
    for (const BallId ball : world.balls()) EXPECT_GT(world.position(ball).y, 0.199);
}

} // namespace
} // namespace carom::test
