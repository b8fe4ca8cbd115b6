// Each island has the scales of its own balls, and of what acts on them now.
#include "support/events.hpp"

#include <set>

namespace carom::test {
namespace {

const Box2 room{{0, 0}, {4, 40}};

void pour(World2& world, double radius = 0.25, int count = 60) {
    Random random(1);
    for (int i = 0; i < count; ++i) {
        const int row = i / 6;
        const Vec2 place{1.2 + i % 6 * 2.4 + random.between(0, 0.3), 1.2 + row * 2.4};
        world.add_ball({.position = place * radius, .radius = radius});
    }
}

/// In thousands.
int work_to(World2& world, double time) {
    int slices = 0;
    while (world.advance_to(time, {.max_work = 1000}).stop == Stop::budget) ++slices;
    return slices;
}

TEST(DistantSpeck, DoesNotShortenTheTicksOfAPile) {
    World2 alone({.box = room, .gravity = {0, -g}, .restitution = 0.3, .friction = 0.4});
    pour(alone);
    World2 with_speck = alone;
    with_speck.add_obstacle(bar<2>({1, 30}, {3, 30}));
    with_speck.add_ball({.position = {2, 30.002}, .radius = 0.002});
    EXPECT_LE(work_to(with_speck, 2), work_to(alone, 2) + 1);
}

TEST(PileThatComesLater, IsAsTightAndSleepsAsSoon) {
    const auto settle = [](World2& world) {
        pour(world, 0.02);
        const double start = world.time();
        while (world.asleep_count() < world.ball_count() && world.time() < start + 20) {
            world.advance(0.002);
            EXPECT_LT(world.max_overlap(), 0.05);
        }
        EXPECT_LT(world.max_overlap(), 0.005);
        return world.time() - start;
    };
    const WorldDef2 narrow{.box = Box2{{0, 0}, {0.32, 40}}, .restitution = 0.3, .friction = 0.4};
    World2 at_once(narrow);
    at_once.set_gravity({0, -g});
    World2 later(narrow);
    const BallId large =
        later.add_ball({.position = {0.16, 30}, .velocity = {0, 1e-3}, .radius = 0.15});
    later.advance(5);
    later.remove_ball(large);
    later.set_gravity({0, -g});
    EXPECT_LT(settle(later), 2 * settle(at_once));
}

TEST(RestSettings, HoldOnlyWhatWasSet) {
    World2 world({.box = room, .gravity = {0, -g}, .restitution = 0.3});
    pour(world);
    world.advance(1);
    EXPECT_EQ(world.definition().rest, RestDef{});
    world.set_rest({.speed = 3});
    world.advance(1);
    EXPECT_EQ(world.definition().rest, RestDef{.speed = 3});
}

TEST(TickThatIsSet, IsObeyed) {
    World2 world({.box = room, .gravity = {0, -g}, .rest = {.tick = 0.01, .sleep = false}});
    world.add_ball({.position = {2, 0.01}, .radius = 0.01});
    const double first = world.advance(1, {.max_work = 10}).time;
    const double second = world.advance(1, {.max_work = 1}).time;
    EXPECT_NEAR(second - first, 0.01, 1e-12);
}

TEST(WorkBudget, CountsTicksAndChangesNoBit) {
    World2 sliced({.box = room, .gravity = {0, -g}, .restitution = 0, .rest = {.sleep = false}});
    sliced.add_ball({.position = {2, 0.5}, .radius = 0.5});
    World2 whole = sliced;
    EXPECT_GT(work_to(sliced, 100), 10);
    whole.advance_to(100);
    EXPECT_EQ(sliced.hash(), whole.hash());
}

TEST(WorkBudget, CountsLapsOfAPeriodicBox) {
    World2 world({.box = Box2{{0, 0}, {10, 10}, {true, true}}});
    world.add_ball({.position = {1, 1}, .velocity = {1e9, 0}, .radius = 0.5});
    world.add_ball({.position = {5, 5}, .radius = 0.5});
    const AdvanceResult result = world.advance(1e3, {.max_work = 2000});
    EXPECT_EQ(result.stop, Stop::budget);
    EXPECT_NEAR(result.time, 1000 * 10 / 1e9, 1e-12);
}

TEST(WorldStoppedAtAHit, HasTheBitsOfItsCopyAtThatTime) {
    World2 world({.box = Box2{{0, 0}, {4, 8}},
                  .gravity = {0, -g},
                  .timeline = {{0.7, {3, -5}}},
                  .restitution = 0.9});
    pour(world, 0.25, 12);
    world.advance(0.9);
    for (int hit = 0; hit < 100; ++hit) {
        World2 copy = world;
        copy.advance_to(world.advance(1, {.stop_at = EventType::hit}).time);
        ASSERT_EQ(copy.hash(), world.hash()) << hit;
    }
}

TEST(Hash, CoversAllThatDecidesTheFuture) {
    const auto hash_of = [](const WorldDef2& definition, BallDef2 ball) {
        World2 world(definition);
        ball.radius = 1;
        world.add_ball(ball);
        return world.hash();
    };
    const ObstacleDef2 peg{.position = {9, 9}, .radius = 1};
    std::set<std::uint64_t> hashes{hash_of({}, {}),
                                   hash_of({}, {.restitution = 0.5}),
                                   hash_of({}, {.inertia = 0.5}),
                                   hash_of({}, {.mask = 1}),
                                   hash_of({}, {.gravity_scale = 2}),
                                   hash_of({}, {.growth = 1}),
                                   hash_of({.timeline = {{1, {0, 1}}}}, {}),
                                   hash_of({.friction = 1}, {}),
                                   hash_of({.rest = {.sleep = false}}, {}),
                                   hash_of({.obstacles = {peg}}, {})};
    ObstacleDef2 bumper = peg;
    bumper.kick = 1;
    hashes.insert(hash_of({.obstacles = {bumper}}, {}));
    EXPECT_EQ(hashes.size(), 11);
}

TEST(BallUnderASteadyPush, DoesNotSleep) {
    World2 world({.box = Box2{{0, 0}, {40, 9}}, .gravity = {0, -g}, .restitution = 0});
    const BallId light = world.add_ball({.position = {1, 0.5}, .radius = 0.5});
    const BallId heavy = world.add_ball({.position = {2, 0.5}, .radius = 0.5, .mass = 100});
    for (int frame = 0; frame < 600; ++frame) {
        world.push(light, {1e-5, 0});
        world.advance(1.0 / 60);
    }
    EXPECT_NEAR(world.velocity(light).x + 100 * world.velocity(heavy).x, 600e-5, 1e-12);
}

TEST(SmoothRow, GlidesOnAsOne) {
    World2 world({.box = Box2{{0, 0}, {400, 9}}, .gravity = {0, -g}, .restitution = 0});
    for (int i = 0; i < 100; ++i)
        world.add_ball(
            {.position = {1 + i, 0.5}, .velocity = {i == 0 ? 0.5 : 0, 0}, .radius = 0.5});
    world.advance(10);
    double momentum = 0;
    for (const BallId ball : world.balls()) momentum += world.velocity(ball).x;
    EXPECT_NEAR(momentum, 0.5, 1e-3);
}

TEST(BallInASmoothBowl, HasItsEnergyAtEveryInstant) {
    World2 world({.gravity = {0, -g},
                  .restitution = 0,
                  .obstacles = {{.type = ObstacleType::bowl, .radius = 5.5}}});
    world.add_ball({.position = {3, -4}, .radius = 0.5});
    for (int frame = 0; frame < 2000; ++frame) {
        world.advance(0.031);
        ASSERT_NEAR(world.energy(), -4 * g, 2e-4 * g) << world.time();
    }
}

TEST(PileAtRest, PressesOnTheFloorWithItsWeight) {
    World2 world({.box = room, .gravity = {0, -g}, .restitution = 0.3});
    pour(world);
    ASSERT_EQ(world.advance(60, {.until_rest = true}).stop, Stop::rest);
    world.advance(1);
    const CollisionSums before = world.collision_sums();
    world.advance(10);
    const CollisionSums after = world.collision_sums();
    EXPECT_NEAR((after.wall_impulse[2] - before.wall_impulse[2]) / 10, 60 * g, 0.002 * 60 * g);
    EXPECT_GT(after.virial, before.virial);
}

TEST(BallThatIsAddedAsleep, LeavesTheSumsIncomplete) {
    World2 world({.box = room, .gravity = {0, -g}});
    EXPECT_TRUE(world.collision_sums().complete);
    world.add_ball({.position = {2, 0.5}, .radius = 0.5, .asleep = true});
    EXPECT_FALSE(world.collision_sums().complete);
}

/// Eight layers of discs on a floor that is shaken at 1.5 g.
double shaken_temperature(RestDef rest) {
    constexpr double rate = 3;
    constexpr int parts = 32;
    constexpr double step = 2 * std::numbers::pi / rate / parts;
    World2 world({.box = Box2{{0, -9}, {10, 200}, {true, false}},
                  .gravity = {0, -1},
                  .restitution = 0.95,
                  .rest = rest});
    const ObstacleId floor = world.add_obstacle({.type = ObstacleType::plane, .normal = {0, 1}});
    Random random(1);
    for (int i = 0; i < 80; ++i) {
        const int row = i / 8;
        world.add_ball({.position = {i % 8 * 1.25, 0.6 + row * 1.25},
                        .velocity = random.normal_vector<2>(),
                        .radius = 0.5});
    }
    double sum = 0;
    int samples = 0;
    for (int part = 0; part < 70 * parts; ++part) {
        const double rise = std::sin(rate * step * (part + 1)) - std::sin(rate * step * part);
        world.set_motion(floor, {.velocity = {0, 1.5 / (rate * rate) * rise / step}});
        world.advance(step);
        if (part < 20 * parts) continue;
        for (const BallId ball : world.balls()) sum += std::pow(norm(world.velocity(ball)), 2) / 2;
        samples += 80;
    }
    return sum / samples;
}

TEST(ShakenBed, IsAsHotAsWithNoLastingContacts) {
    const double limit = shaken_temperature({.speed = 1e-4});
    EXPECT_NEAR(shaken_temperature({}), limit, 0.1 * limit);
}

struct SpinningBall {
    Vec2 position;
    Vec2 velocity;
    double radius = 0;
    double mass = 1;
    double angular_velocity = 0;
};

TEST(OwnBallWithSpin, ComesToRollAtFiveSevenths) {
    std::vector<SpinningBall> balls{{{1, 0.5}, {7, 0}, 0.5}};
    const WorldDef2 world{.box = Box2{{0, 0}, {90, 9}},
                          .gravity = {0, -g},
                          .restitution = 0.3,
                          .friction = 0.3,
                          .rolling_resistance = 0};
    for (int frame = 0; frame < 120; ++frame) advance(balls, 1.0 / 60, world);
    EXPECT_NEAR(balls[0].velocity.x, 5, 1e-4);
    EXPECT_NEAR(balls[0].angular_velocity, -10, 1e-3);
}

TEST(OwnBalls, LieAsTightlyAsThoseOfAWorld) {
    const WorldDef2 definition{
        .box = room, .gravity = {0, -g}, .restitution = 0.3, .friction = 0.4};
    World2 poured(definition);
    pour(poured, 0.25, 120);
    std::vector<SpinningBall> balls;
    for (const BallId ball : poured.balls()) balls.push_back({poured.position(ball), {}, 0.25});
    for (int frame = 0; frame < 480; ++frame) advance(balls, 1.0 / 60, definition);
    World2 settled(definition);
    for (const SpinningBall& ball : balls) {
        settled.add_ball({.position = ball.position, .radius = ball.radius});
        EXPECT_LT(norm(ball.velocity), 0.02);
    }
    EXPECT_LT(settled.max_overlap(), 0.005);
}

} // namespace
} // namespace carom::test
