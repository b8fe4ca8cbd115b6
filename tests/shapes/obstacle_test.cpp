#include "support/matchers.hpp"

namespace carom::test {
namespace {

ObstacleDef2 chain(std::vector<Vec2> points) {
    return {.type = ObstacleType::chain, .points = std::move(points)};
}

/// The same level floor as one chain, and as two that meet at the origin.
std::vector<std::vector<ObstacleDef2>> seamed_floors() {
    return {{chain({{-30, 0}, {-0.1, 0}, {0, 0}, {30, 0}})},
            {chain({{-30, 0}, {0, 0}}), chain({{30, 0}, {0, 0}})}};
}

TEST(Seam, OfTwoLevelSegmentsBouncesABallStraightUp) {
    for (const auto& floor : seamed_floors()) {
        for (const double x : {0.0, 1e-17, -1e-9, 1e-6}) {
            Running<2> run({{.restitution = 0.8, .obstacles = floor},
                            {{.position = {x, 2}, .velocity = {0, -5}, .radius = 0.5}}});
            run.world.advance(1);
            EXPECT_THAT(run.velocity(0), IsNear(Vec2{0, 4}, 1e-14));
            EXPECT_EQ(run.world.collision_counts().obstacle, 1);
        }
    }
}

TEST(Seam, DoesNotCatchABallThatRollsOverItEvenSunkIn) {
    for (const auto& floor : seamed_floors()) {
        for (const double depth : {0.0, 0.02}) {
            const BallDef2 ball{.position = {-3, 0.5 - depth},
                                .velocity = {3, 0},
                                .radius = 0.5,
                                .angular_velocity = {0, 0, -6}};
            Running<2> run(
                {{.gravity = {0, -g}, .friction = 0.3, .rolling_resistance = 0, .obstacles = floor},
                 {ball}});
            run.world.advance(2);
            EXPECT_THAT(run.position(0), IsNear(Vec2{3, 0.5 - depth}, 1e-4));
            EXPECT_THAT(run.velocity(0), IsNear(Vec2{3, 0}, 1e-4));
        }
    }
}

TEST(Seam, AtASlightBendTurnsASunkBallAlongTheNextSegment) {
    Running<2> run({{.obstacles = {chain({{-9, 0}, {0, 0}, {100, 1}})}},
                    {{.position = {-3, 0.48}, .velocity = {10, 0}, .radius = 0.5}}});
    run.world.advance(5);
    EXPECT_NEAR(run.velocity(0).y, 10 * std::sin(std::atan(0.01)), 1e-9);
}

TEST(EndOfAChain, IsRound) {
    Running<2> run({{.obstacles = {chain({{0, 0}, {9, 0}})}},
                    {{.position = {-5, 0.5}, .velocity = {10, 0}, .radius = 1}}});
    run.world.advance(1);
    EXPECT_THAT(run.velocity(0), IsNear(Vec2{-5, 5 * std::sqrt(3)}, 1e-12));
}

// Built backwards from the contact, at a point where the parabola comes from outside.
template <int D> void check_falls_onto(ObstacleType type) {
    Random random(7);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec<D> gravity = random.direction<D>() * g;
        const Vec<D> outward = trial < 20 ? gravity / -g : random.direction<D>();
        const bool bowl = type == ObstacleType::bowl;
        const Vec<D> normal = bowl ? outward : -outward;
        const Vec<D> sideways = trial < 20 ? Vec<D>{} : random.direction<D>();
        const Vec<D> arrival = normal * random.between(6, 12) + sideways * 2;
        const double time = random.between(0.01, 0.3);
        const Vec<D> place = outward * (bowl ? 19.5 : 1.5);
        Running<D> run(
            {{.gravity = gravity, .obstacles = {{.type = type, .radius = bowl ? 20.0 : 1.0}}},
             {{.position = place - arrival * time + gravity * (time * time / 2),
               .velocity = arrival - gravity * time,
               .radius = 0.5}}});
        run.world.advance(1, {.max_collisions = 1, .record = EventType::hit});
        ASSERT_EQ(run.world.events().size(), 1);
        EXPECT_EQ(run.world.events()[0].other.obstacle, run.world.obstacles()[0]);
        EXPECT_NEAR(run.world.time(), time, 1e-13);
        EXPECT_THAT(run.velocity(0), IsNear(arrival - normal * (2 * dot(arrival, normal)), 1e-11));
    }
}

TEST(FallingBall, MeetsAPegAtTheExactTime) {
    check_falls_onto<2>(ObstacleType::peg);
    check_falls_onto<3>(ObstacleType::peg);
}

TEST(FallingBall, MeetsABowlAtTheExactTime) {
    check_falls_onto<2>(ObstacleType::bowl);
    check_falls_onto<3>(ObstacleType::bowl);
}

TEST(FallingBall, BouncesOnTopOfAPegForAThousandPeriods) {
    Running<2> run({{.gravity = {0, -g}, .obstacles = {{.radius = 1}}},
                    {{.position = {0, 6.5}, .radius = 0.5}}});
    run.world.advance(1000 * 2 * std::sqrt(2 * 5 / g));
    EXPECT_EQ(run.world.collision_counts().obstacle, 1000);
    EXPECT_NEAR(run.position(0).y, 6.5, 1e-9);
}

TEST(ThrownBall, PassesBesideASegmentAndLandsOnItComingDown) {
    Running<2> run({{.gravity = {0, -10}, .obstacles = {chain({{3, 2}, {9, 2}})}},
                    {{.velocity = {3, 10}, .radius = 0.2}}});
    run.world.advance(9, {.max_collisions = 1});
    EXPECT_NEAR(run.world.time(), 1 + std::sqrt(2 * 2.8 / 10), 1e-13);
}

TEST(Obstacle, HasItsOwnMaterial) {
    ObstacleDef2 peg{.radius = 1, .restitution = 0.25};
    Running<2> run(
        {{.obstacles = {peg}}, {{.position = {-3, 0}, .velocity = {4, 0}, .radius = 1}}});
    run.world.advance(1);
    EXPECT_EQ(run.velocity(0), (Vec2{-1, 0}));
}

TEST(Obstacle, RepeatsWithAPeriodicBox) {
    const Box2 ring{{0, 0}, {10, 10}, {true, false}};
    Running<2> hits({{.box = ring, .obstacles = {{.position = {0.2, 5}, .radius = 0.5}}},
                     {{.position = {5, 5}, .velocity = {1, 0}, .radius = 0.5}}});
    hits.world.advance(5.2);
    EXPECT_THAT(hits.position(0), IsNear(Vec2{8.2, 5}, 1e-12));

    Running<2> slides({{.box = ring, .gravity = {0, -g}, .obstacles = {chain({{0, 3}, {10, 3}})}},
                       {{.position = {5, 3.5}, .velocity = {4, 0}, .radius = 0.5}}});
    slides.world.advance(8);
    EXPECT_THAT(slides.position(0), IsNear(Vec2{7, 3.5}, 1e-4));
}

TEST(Obstacle, CountsInTheOverlap) {
    Running<2> run(
        {{.obstacles = {chain({{0, 0}, {4, 0}})}}, {{.position = {2, 0.25}, .radius = 1}}});
    EXPECT_EQ(run.world.max_overlap(), 0.75);
}

TEST(BadObstacle, IsRefusedByNameAndChangesNothing) {
    World2 world({.box = Box2{{0, 0}, {9, 9}, {true, false}}});
    const auto refused = [&](const ObstacleDef2& obstacle, const char* cause) {
        EXPECT_THAT([&] { world.add_obstacle(obstacle); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    };
    refused({}, "radius");
    refused(chain({{1, 1}}), "points");
    refused({.type = ObstacleType::plane}, "normal");
    refused({.type = ObstacleType::plane, .normal = {1, 1}}, "periodic");
    refused({.type = ObstacleType::bowl, .radius = 3}, "periodic");
    refused({.radius = 1, .friction = -1}, "friction");
    EXPECT_TRUE(world.obstacles().empty());
}

TEST(BallThatFallsPastAllObstacles, ReachesAnyTime) {
    Running<2> run(
        {{.gravity = {0, -2}, .obstacles = {{.position = {5, -5}, .radius = 1}}}, {{.radius = 1}}});
    run.world.advance_to(1e12);
    EXPECT_EQ(run.position(0), (Vec2{0, -1e24}));
}

} // namespace
} // namespace carom::test
