#include "support/engines.hpp"
#include "support/pile.hpp"
#include "support/rough_scenes.hpp"

#include <carom/pool.hpp>

namespace carom::test {
namespace {

constexpr PreviewOptions one_hit_among_still{.others_still = true};

TEST(StillPreview, BouncesOffAMovingBallWhereItStandsNow) {
    World2 world;
    const BallId other = world.add_ball({.velocity = {0, 50}, .radius = 0.5, .restitution = 0.5});
    const BallId ball = world.add_ball({.position = {-5, 0.5}, .velocity = {10, 0}, .radius = 0.5});
    const std::uint64_t before = world.hash();
    const std::vector<Leg<2>> legs = world.preview(ball, one_hit_among_still);
    ASSERT_EQ(legs.size(), 2);
    EXPECT_EQ(legs[1].hit, (Thing{.kind = Kind::ball, .ball = other}));
    EXPECT_NEAR(legs[1].time, (5 - std::sqrt(0.75)) / 10, 1e-15);
    // It meets it at 30 degrees, and keeps half of its closing speed.
    EXPECT_THAT(legs[1].velocity, IsNear(Vec2{-1.25, 3.75 * std::sqrt(3)}, 1e-13));
    EXPECT_EQ(world.hash(), before);
}

/// The oracle is the whole world, with a peg for each ball but the first.
template <int D> int hits_compared_with_pegs(const TestScene<D>& scene) {
    constexpr std::uint64_t hits = 4; // Each multiplies the round-off.
    TestScene<D> pegged{scene.world, {scene.balls[0]}};
    for (const BallDef<D>& ball : std::span(scene.balls).subspan(1)) {
        pegged.world.obstacles.push_back({.position = ball.position,
                                          .radius = ball.radius,
                                          .restitution = ball.restitution,
                                          .friction = ball.friction});
    }
    const Running<D> run(scene);
    const auto legs = run.world.preview(run.ids[0], {hits, 5, 20'000, true});
    const auto expected = engine_of(pegged).trace(0, {hits, 5, 20'000});
    const auto is_hit = [](const Leg<D>& leg) { return leg.hit.kind != Kind::none; };
    int compared = 0;
    auto leg = legs.begin();
    for (const Leg<D>& wanted : expected) {
        if (!is_hit(wanted)) continue;
        leg = std::find_if(leg, legs.end(), is_hit);
        if (leg == legs.end()) return ADD_FAILURE() << "a hit is missing", compared;
        Thing hit = wanted.hit;
        const auto first_peg = static_cast<std::uint32_t>(scene.world.obstacles.size());
        if (hit.kind == Kind::obstacle && hit.obstacle.index >= first_peg)
            hit = {.kind = Kind::ball, .ball = run.ids[hit.obstacle.index - first_peg + 1]};
        EXPECT_EQ(leg->hit, hit);
        EXPECT_THAT(leg->position, IsNear(wanted.position, 1e-6 * scene.balls[0].radius));
        ++leg;
        ++compared;
    }
    return compared;
}

TEST(StillPreview, IsThePathAmongPegs) {
    int compared = 0;
    for (int seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        if (const auto scene = rough_scene<2>(seed); !scene.balls.empty())
            compared += hits_compared_with_pegs(scene);
        if (const auto scene = rough_scene<3>(seed); !scene.balls.empty())
            compared += hits_compared_with_pegs(scene);
    }
    EXPECT_GT(compared, 300);
}

TEST(StillPreview, MeetsAnObstacleThatComesFromAfar) {
    World2 world({.obstacles = {{.position = {0, 9}, .radius = 1},
                                {.position = {1000, 0}, .radius = 1, .velocity = {-500, 0}}}});
    const auto legs = world.preview(world.add_ball({.radius = 1}), one_hit_among_still);
    EXPECT_EQ(legs.back().hit.obstacle, world.obstacles()[1]);
    EXPECT_NEAR(legs.back().time, 998.0 / 500, 1e-12);
    EXPECT_THAT(legs.back().velocity, IsNear(Vec2{-1000, 0}, 1e-9));
}

TEST(StillPreview, PassesWhatItCannotMeetAndEndsInAPocket) {
    World2 world(
        {.obstacles = {{.position = {3, 0}, .radius = 1, .sensor = true},
                       {.type = ObstacleType::pocket, .position = {9000, 0}, .radius = 1}}});
    world.add_ball({.position = {6, 0}, .radius = 1, .group = 2});
    world.add_ball({.position = {9, 0}, .radius = 1, .mask = 2});
    world.add_ball({.position = {12, 0}, .radius = 1, .pocketed = true});
    const auto legs =
        world.preview_shot({.velocity = {1000, 0}, .radius = 0.5, .mask = 1}, one_hit_among_still);
    ASSERT_EQ(legs.size(), 2);
    EXPECT_EQ(legs[1].hit.obstacle, world.obstacles()[1]);
    EXPECT_NEAR(legs[1].time, 8.999, 1e-12);
}

TEST(StillPreview, CrossesEmptySpaceInFewSteps) {
    const World3 world({.gravity = {0, -2, 0}});
    const auto legs = world.preview_shot({.radius = 1}, {1, 1e9, 200, true});
    EXPECT_EQ(legs.back().time, 1e9);
    EXPECT_EQ(legs.back().position, (Vec3{0, -1e18, 0}));
}

TEST(ShotPreview, IsWhatThenHappensToANewBallOrAChangedOne) {
    Running<2> run(pile<2>({.balls = 30, .width = 6}));
    run.world.advance(0.7);
    const BallDef2 shot{.position = {1, 9}, .velocity = {4, -3}, .radius = 0.3};
    for (const BallId replaced : {BallId{}, run.ids[3]}) {
        World2 world = run.world;
        const std::vector<Leg<2>> legs = world.preview_shot(shot, {.hits = 3}, replaced);
        EXPECT_EQ(world.hash(), run.world.hash());
        if (replaced != BallId{}) world.set_ball(replaced, shot);
        const BallId ball = replaced != BallId{} ? replaced : world.add_ball(shot);
        // Hit by hit, since the pile may hit it again at the instant of the last.
        for (int hits = 0; hits < 3;) {
            ASSERT_EQ(world.advance(10, {.stop_at = EventType::hit}).stop, Stop::event);
            const Event2& hit = world.events().back();
            hits += hit.ball == ball || hit.other.ball == ball;
        }
        EXPECT_EQ(world.time(), legs.back().time);
        EXPECT_EQ(world.position(ball), legs.back().position);
        EXPECT_EQ(world.velocity(ball), legs.back().velocity);
    }
}

TEST(ShotPreview, DoesNotMeetTheBallThatItReplaces) {
    World2 world({.box = Box2{{0, 0}, {10, 10}}});
    const BallId ball = world.add_ball({.position = {5, 5}, .radius = 1});
    const BallDef2 shot{.position = {2, 5}, .velocity = {1, 0}, .radius = 1};
    EXPECT_EQ(world.preview_shot(shot, one_hit_among_still).back().time, 1);
    EXPECT_EQ(world.preview_shot(shot, one_hit_among_still, ball).back().time, 7);
    EXPECT_THROW((void)world.preview_shot({.radius = -1}, one_hit_among_still), Error);
    world.remove_ball(ball);
    EXPECT_THROW((void)world.preview_shot(shot, one_hit_among_still, ball), Error);
}

/// Returns whether the ball could be traced alone. The oracle is the trace of the whole world.
template <int D>
bool is_traced_alone(const Engine<D>& engine, detail::Index ball, const PreviewOptions& options) {
    const auto legs = engine.trace_alone(ball, options);
    if (legs) {
        EXPECT_TRUE(*legs == Engine<D>(engine).trace(ball, options));
    }
    return legs.has_value();
}

template <int D> int shots_traced_alone_over_sleepers(std::uint64_t seed) {
    TestScene<D> scene = pile<D>({.balls = 20, .width = 8, .seed = seed});
    Random random(seed);
    Box<D> above = *scene.world.box;
    above.min.y = 5;
    for (int i = 0; i < 4; ++i) {
        ObstacleDef<D> obstacle = random_obstacle<D>(random, above, 1);
        if (obstacle.type <= ObstacleType::chain && obstacle.type != ObstacleType::plane)
            scene.world.obstacles.push_back(obstacle);
    }
    Engine<D> settled = engine_of(scene);
    settled.advance_to(30, {.until_rest = true});
    int alone = 0;
    for (int shot = 0; shot < 20; ++shot) {
        Engine<D> engine = settled;
        const detail::Index ball = engine.add_ball({.position = (above.min + above.max) / 2,
                                                    .velocity = random.normal_vector<D>() * 10,
                                                    .radius = 0.3,
                                                    .gravity_scale = shot % 3 * 0.5});
        if (shot % 2 == 0) engine.advance_to(engine.time() + 0.1);
        alone += is_traced_alone(engine, ball, {.hits = 1U + shot % 4, .duration = 2});
    }
    return alone;
}

TEST(LonePreview, OverSleepersHasTheBitsOfTheWholeWorld) {
    int alone = 0;
    for (int seed = 1; seed <= 5; ++seed)
        alone +=
            shots_traced_alone_over_sleepers<2>(seed) + shots_traced_alone_over_sleepers<3>(seed);
    EXPECT_GT(alone, 80);
    EXPECT_LT(alone, 190) << "some shots should reach the pile";
}

TEST(LonePreview, OverAnAwakePileHasTheBitsOfTheWholeWorld) {
    TestScene<2> scene = pile<2>({.balls = 40, .width = 6});
    scene.world.box->max.y = 100;
    scene.world.rest.sleep = false;
    Engine<2> world = engine_of(scene);
    world.advance_to(1);
    Random random(1);
    std::array<int, 2> alone{};
    // These 12 s hold the work of several epochs.
    for (int shot = 0; shot < 60; ++shot) {
        world.advance_to(world.time() + 0.2);
        Engine<2> engine = world;
        const bool is_high = shot % 2 == 0;
        const detail::Index ball = engine.add_ball({.position = {3, is_high ? 60 : 5.5},
                                                    .velocity = {random.between(5, 9), -3},
                                                    .radius = 0.3});
        alone[is_high] += is_traced_alone(engine, ball, {});
    }
    EXPECT_EQ(alone[1], 30);
    EXPECT_EQ(alone[0], 0);
}

TEST(LonePreview, IsNotTakenWhereALightBallIsShotUpFromBelow) {
    // A heavy ball bounces, and throws up the light one that falls behind it.
    Engine<2> engine({.box = Box2{{0, 0}, {20, 100}}, .gravity = {0, -g}});
    engine.add_ball({.position = {15, 0.5}, .radius = 0.5, .restitution = 0});
    engine.add_ball({.position = {5, 2}, .velocity = {0, -5}, .radius = 1, .mass = 1000});
    engine.add_ball({.position = {5, 3.6}, .velocity = {0, -5}, .radius = 0.5});
    engine.advance_to(0.05);
    const detail::Index ball =
        engine.add_ball({.position = {5, 10}, .radius = 0.5, .gravity_scale = 0});
    EXPECT_TRUE(is_traced_alone(engine, ball, {.duration = 0.01}));
    EXPECT_FALSE(is_traced_alone(engine, ball, {.duration = 1}));
    EXPECT_EQ(engine.trace(ball, {.duration = 1}).back().hit.ball.index, 2);
}

TEST(LonePreview, OnClothHasTheBitsOfTheWholeWorld) {
    Engine<2> racked =
        engine_of<2>({billiard_table(Billiards::pool), billiard_rack(Billiards::pool)});
    racked.advance_to(1);
    Random random(1);
    int alone = 0;
    for (int shot = 0; shot < 60; ++shot) {
        Engine<2> engine = racked;
        engine.set_velocities(0, random.normal_vector<2>(), random.normal_vector<3>() * 30);
        alone += is_traced_alone(engine, 0, {.hits = 3});
    }
    EXPECT_GT(alone, 30);
    EXPECT_LT(alone, 60);
}

TEST(LonePreview, LeavesTheEndOfAnEpochAndAChangeOfGravityToTheWholeWorld) {
    Engine<2> engine({.box = Box2{{0, 0}, {10, 10}}, .timeline = {{5000, {0, -1}}}});
    engine.add_ball({.position = {5, 8}, .velocity = {9.7, 0}, .radius = 0.3});
    engine.add_ball({.position = {5, 2}, .radius = 1});
    int whole = 0;
    for (int time = 100; time < 5000; time += 100) {
        engine.advance_to(time);
        whole += !is_traced_alone(engine, 0, {.hits = 1000, .duration = 150});
    }
    // An epoch of this world is 2,560 hits, or 2,481 s. Two previews span the first end, and two
    // the second or the change.
    EXPECT_GE(whole, 2);
    EXPECT_LE(whole, 4);
}

} // namespace
} // namespace carom::test
