#include "support/matchers.hpp"
#include "support/pile.hpp"

namespace carom::test {
namespace {

constexpr double frame = 1.0 / 60;

/// Stops the few balls that would glide to and fro for ever on a smooth floor.
template <int D> void bring_to_rest(World<D>& world) {
    for (int tries = 0; tries < 20 && world.advance(4, {.until_rest = true}).stop != Stop::rest;
         ++tries) {
        for (const BallId id : world.balls()) {
            const Vec<D> velocity = world.velocity(id);
            if (velocity != Vec<D>{}) world.set_velocity(id, {});
        }
    }
    ASSERT_EQ(world.asleep_count(), world.ball_count());
}

/// A wide pile that has fallen asleep. Its walls are smooth, so only the floor holds it up.
template <int D> const World<D>& sleeping_pile() {
    static const World<D> slept = [] {
        TestScene<D> scene = pile<D>({.balls = D == 2 ? 900 : 500, .width = D == 2 ? 60.0 : 8.0});
        scene.world.box->friction = 0;
        World<D> world = Running<D>(scene).world;
        bring_to_rest(world);
        return world;
    }();
    return slept;
}

template <int D> std::size_t awake_count(const World<D>& world) {
    return world.ball_count() - world.asleep_count();
}

/// From `height` above the pile, near a corner of the box.
template <int D> BallId drop(World<D>& world, double mass, double height) {
    BallDef<D> ball{.radius = 0.4, .mass = mass};
    for (int axis = 0; axis < D; ++axis) ball.position[axis] = 3;
    for (const BallId id : world.balls())
        ball.position.y = std::max(ball.position.y, world.position(id).y + 1 + height);
    return world.add_ball(ball);
}

TEST(SleepingPile, WakesOnlyNearABallThatDropsOnIt) {
    const World2& before = sleeping_pile<2>();
    World2 world = before;
    drop(world, 0.6, 1);
    std::size_t most_awake = 0;
    for (int frames = 0; frames < 1200 && awake_count(world) > 0; ++frames) {
        world.advance(frame);
        most_awake = std::max(most_awake, awake_count(world));
        EXPECT_LT(world.max_overlap(), 0.05);
    }
    EXPECT_GT(most_awake, 10);
    EXPECT_LT(most_awake, 600);
    EXPECT_EQ(awake_count(world), 0);
    EXPECT_LT(world.max_overlap(), 0.005);
    for (const BallId id : before.balls()) {
        if (before.position(id).x < 45) continue;
        EXPECT_EQ(world.position(id), before.position(id));
    }
}

// The balls are at rest before and after, so the walls have taken just what gravity has given.
template <int D> void expect_walls_to_balance(double mass) {
    World<D> world = sleeping_pile<D>();
    world.advance(1);
    const auto impulses = [&] { return world.collision_sums().wall_impulse; };
    const auto before = impulses();
    drop(world, mass, 2);
    double weight = 0;
    for (const BallId id : world.balls()) weight += g * world.ball(id).mass;
    const double start = world.time();
    bring_to_rest(world);
    world.advance(1);
    const auto after = impulses();
    // The fall itself brings several times this much.
    const double slack = 0.2 * g * mass;
    constexpr auto floor = static_cast<std::size_t>(Wall::ymin);
    EXPECT_NEAR(after[floor] - before[floor], weight * (world.time() - start), slack);
    EXPECT_NEAR(after[0] - before[0], after[1] - before[1], slack);

    world.advance(100);
    EXPECT_NEAR((impulses()[floor] - after[floor]) / 100, weight, 1e-3 * g * mass);
}

TEST(SleepingPile, PassesTheWeightAndTheFallOfABallToTheFloor) {
    expect_walls_to_balance<2>(0.6);
    expect_walls_to_balance<2>(30);
    expect_walls_to_balance<3>(0.6);
}

TEST(SleepingPile, GivesTheSameBitsThroughSnapshotsWhileAPartIsAwake) {
    World2 world = sleeping_pile<2>();
    drop(world, 2, 1);
    World2 twin = world;
    int partly_awake = 0;
    for (int step = 0; step < 25; ++step) {
        world.advance(0.1);
        twin.advance(0.037);
        twin = World2::load(twin.save());
        twin.advance_to(world.time());
        ASSERT_EQ(twin.hash(), world.hash()) << world.time();
        EXPECT_EQ(twin.collision_sums().wall_impulse, world.collision_sums().wall_impulse);
        partly_awake += static_cast<int>(awake_count(world) > 10 && world.asleep_count() > 10);
    }
    EXPECT_GT(partly_awake, 2);
}

TEST(StillPartOfAPile, SleepsWhileABallIsKeptSpinningOnTop) {
    World2 world = sleeping_pile<2>();
    const BallId top = drop(world, 0.3, 0);
    world.advance(3);
    world.set_gravity({0, -1.001 * g});
    ASSERT_EQ(world.asleep_count(), 0);
    for (int frames = 0; frames < 120; ++frames) {
        BallDef2 ball = world.ball(top);
        ball.angular_velocity.z = frames % 2 == 0 ? 1 : -1;
        world.set_ball(top, ball);
        world.advance(frame);
    }
    EXPECT_FALSE(world.ball(top).asleep);
    EXPECT_GT(world.asleep_count(), 600);
}

/// Two hundred balls that have fallen asleep in a row, pressed together by gravity along x.
Running<2> sleeping_row() {
    TestScene<2> scene{{.box = Box2{{0, -5}, {400, 5}}, .gravity = {-g, 0}, .restitution = 0}, {}};
    for (int i = 0; i < 200; ++i) scene.balls.push_back({.position = {0.5 + i, 0}, .radius = 0.5});
    Running<2> run(scene);
    EXPECT_EQ(run.world.advance(60, {.until_rest = true}).stop, Stop::rest);
    return run;
}

TEST(TallSleepingStack, FallsAsAWholeWhenItsLowestBallGoes) {
    Running<2> run = sleeping_row();
    World2 awake = run.world;
    awake.set_rest({.sleep = false});
    const double top = run.position(199).x;
    for (World2* world : {&run.world, &awake}) {
        world->remove_ball(run.ids[0]);
        world->advance(0.4);
    }
    EXPECT_GT(top - run.position(199).x, 0.6);
    EXPECT_NEAR(run.position(199).x, awake.position(run.ids[199]).x, 0.03);
}

TEST(TallSleepingStack, IsLiftedByAHeavyBallThatComesSlowly) {
    Running<2> run = sleeping_row();
    const double top = run.position(199).x;
    BallDef2 lowest = run.world.ball(run.ids[0]);
    lowest.mass = 1e6;
    lowest.gravity_scale = 0;
    lowest.velocity.x = 0.2;
    lowest.asleep = false;
    run.world.set_ball(run.ids[0], lowest);
    run.world.advance(1);
    // The weight of the others slows it by a hundredth.
    EXPECT_NEAR(run.position(199).x - top, 0.2, 0.01);
}

} // namespace
} // namespace carom::test
