#include "support/events.hpp"
#include "support/rough_scenes.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;

Thing thing(BallId ball) { return {.kind = Kind::ball, .ball = ball}; }
Thing thing(ObstacleId obstacle) { return {.kind = Kind::obstacle, .obstacle = obstacle}; }

TEST(Preview, PastAPegIsWhatThenHappens) {
    World2 world;
    const ObstacleId peg = world.add_obstacle({.radius = 0.5});
    const BallId ball = world.add_ball({.position = {-5, 0.5}, .velocity = {10, 0}, .radius = 0.5});
    const std::vector<Leg<2>> legs = world.preview(ball);
    ASSERT_EQ(legs.size(), 2);
    EXPECT_EQ(legs[1].hit, thing(peg));
    EXPECT_NEAR(legs[1].time, 0.4134, 1e-4);
    EXPECT_NEAR(legs[1].time, (5 - std::sqrt(0.75)) / 10, 1e-15);
    EXPECT_THAT(legs[1].velocity, IsNear(Vec2{-5, 5 * std::sqrt(3)}, 1e-13));

    EXPECT_EQ(world.advance(1, {.stop_at = EventType::hit}).time, legs[1].time);
    EXPECT_EQ(world.position(ball), legs[1].position);
    EXPECT_EQ(world.velocity(ball), legs[1].velocity);
}

TEST(Preview, FollowsABallThroughACrowdAndToRest) {
    for (int seed = 0; seed < 10; ++seed) {
        Running<2> run(rough_scene<2>(seed, 20));
        if (run.ids.empty()) continue;
        run.world.advance(0.1);
        const std::vector<Leg<2>> legs =
            run.world.preview(run.ids[0], {.hits = 1000, .duration = 1});
        const double radius = run.world.ball(run.ids[0]).radius;
        for (std::size_t i = 0; i + 1 < legs.size(); ++i) {
            const Leg<2>& leg = legs[i];
            const double t = (legs[i + 1].time - leg.time) / 2;
            if (t < 1e-9) continue;
            run.world.advance_to(leg.time + t);
            const Vec2 expected = leg.position + leg.velocity * t + leg.acceleration * (t * t / 2);
            ASSERT_THAT(run.world.overlapping(expected), testing::Contains(thing(run.ids[0])));
            ASSERT_THAT(run.velocity(0),
                        IsNear(leg.velocity + leg.acceleration * t, 1e-8 * radius));
        }
    }
}

TEST(Preview, EndsAfterItsStepsThoughNothingCollides) {
    World2 world({.obstacles = {{.type = ObstacleType::chain,
                                 .points = {{0, 0}, {1, 0}},
                                 .angular_velocity = {0, 0, 1}}}});
    const BallId ball = world.add_ball({.position = {9, 9}, .radius = 1});
    EXPECT_LT(world.preview(ball, {.duration = 1e30, .max_steps = 10}).back().time, 10);
}

TEST(Overlapping, FindsEachKindOfThing) {
    World2 world({.box = Box2{{0, 0}, {10, 10}}});
    const BallId ball =
        world.add_ball({.position = {2, 2}, .velocity = {1, 0}, .radius = 1, .group = 2});
    const ObstacleId slant = world.add_obstacle(bar<2>({5, 9}, {9, 5}));
    const ObstacleId sensor = world.add_obstacle({.position = {3, 2}, .radius = 1, .sensor = true});
    world.advance(1);
    EXPECT_THAT(world.overlapping({3.9, 2}), ElementsAre(thing(ball)));
    EXPECT_THAT(world.overlapping({3.9, 2}, 0, {.mask = 1, .sensors = true}),
                ElementsAre(thing(sensor)));
    EXPECT_THAT(world.overlapping({3.8, 2.8}), testing::IsEmpty());
    EXPECT_THAT(world.overlapping({3, 0.6}, 0.7),
                ElementsAre(thing(ball), Thing{Kind::wall, Wall::ymin}));
    EXPECT_THAT(world.overlapping_box({5, 5}, {6.9, 7}), testing::IsEmpty());
    EXPECT_THAT(world.overlapping_box({3.7, 2.7}, {7.1, 7}),
                ElementsAre(thing(ball), thing(slant)));
}

TEST(Cast, MeetsAThinChainAndATurningOne) {
    World2 world;
    const ObstacleId chain = world.add_obstacle(bar<2>({7, -3}, {7, 3}));
    const CastHit<2> ray =
        world.cast({.origin = {1, 1}, .direction = {3, -1}}).value_or(CastHit<2>{});
    EXPECT_EQ(ray.thing, thing(chain));
    EXPECT_THAT(ray.point, IsNear(Vec2{7, -1}, 1e-12));
    EXPECT_THAT(ray.normal, IsNear(Vec2{1, 0}, 1e-12));
    EXPECT_FALSE(world.cast({.origin = {1, 1}, .direction = {3, -1}, .distance = 6}));
    EXPECT_FALSE(world.cast({.origin = {1, 1}, .direction = {-1, 0}}));

    world.set_motion(chain, {.angular_velocity = {0, 0, std::numbers::pi / 2}});
    world.advance(1);
    const auto ball = world.cast({.origin = {4, 1e9}, .direction = {0, -1}, .radius = 0.5});
    EXPECT_NEAR(ball.value_or(CastHit<2>{}).distance, 1e9 + 2.5, 1e-6);
}

// Against every ball in 27 images, by the textbook formula.
template <int D> void compare_with_all_balls(int seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const TestScene<D> scene = random_scene<D>(seed, 1, 300);
    Running<D> run(scene);
    run.world.advance(0.3);
    Random random(seed);
    const Box<D> box = scene.world.box.value_or(Box<D>{});
    const Cast<D> cast{run.position(0), random.direction<D>(), random.chance(0.5) ? 0 : 0.02, 0.5};
    double nearest = cast.distance;
    std::vector<Thing> touched;
    for (const BallId ball : run.ids) {
        for (int image = 0; image < (D == 2 ? 9 : 27); ++image) {
            Vec<D> d = run.world.position(ball) - cast.origin;
            for (int axis = 0, rest = image; axis < D; ++axis, rest /= 3) {
                if (box.periodic[axis]) d[axis] += (rest % 3 - 1) * (box.max[axis] - box.min[axis]);
            }
            const double radius = run.world.ball(ball).radius;
            if (norm(d) <= radius + 1 && (touched.empty() || touched.back().ball != ball))
                touched.push_back(thing(ball));
            const double along = dot(d, cast.direction);
            const double chord = along * along - dot(d, d) + std::pow(radius + cast.radius, 2);
            if (ball != run.ids[0] && along > 0 && chord > 0)
                nearest = std::min(nearest, along - std::sqrt(chord));
        }
    }
    std::vector<Thing> found = run.world.overlapping(cast.origin, 1);
    std::erase_if(found, [](const Thing& one) { return one.kind == Kind::wall; });
    EXPECT_EQ(found, touched);
    const auto hit = run.world.cast(cast, {.ignore = run.ids[0]})
                         .value_or(CastHit<D>{.distance = cast.distance});
    if (hit.thing.kind == Kind::wall) {
        EXPECT_LE(hit.distance, nearest);
    } else {
        EXPECT_NEAR(hit.distance, nearest, 1e-11);
    }
}

TEST(Queries, AgreeWithASearchOfAllBalls) {
    for (int seed = 0; seed < 60; ++seed) {
        compare_with_all_balls<2>(seed);
        compare_with_all_balls<3>(seed);
    }
}

} // namespace
} // namespace carom::test
