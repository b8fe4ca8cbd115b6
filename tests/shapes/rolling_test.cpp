// A ball that rolls over a level feels its slopes and curves, and none of its seams.
#include "support/events.hpp"
#include "support/levels.hpp"

namespace carom::test {
namespace {

constexpr double pi = std::numbers::pi;

struct Ride {
    std::size_t hits = 0;
    double hop = 0; ///< Radii.
};

/// `gap` takes the ball's centre.
template <int D> Ride ride(World<D>& world, BallId ball, double duration, const auto& gap) {
    Ride result;
    for (int frame = 0; frame < 500; ++frame) {
        result.hits += events_in(world, duration / 500, EventType::hit).size();
        const double radius = world.ball(ball).radius;
        result.hop = std::max(result.hop, std::abs(gap(world.position(ball)) / radius - 1));
    }
    return result;
}

TEST(RampOfIrregularTriangles, RollsABallAtFiveSeventhsOfGravityWithNoHop) {
    for (int seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const double slope = random.between(0.1, 0.5);
        const double radius = std::array{0.05, 0.25, 1.5}[seed % 3];
        ObstacleDef3 ramp = irregular_floor(20, random);
        const Quaternion tilt = ramp.orientation = Quaternion({0, 1, 0}, seed) * Quaternion(-slope);
        World3 world({.gravity = {0, -g, 0},
                      .restitution = seed % 4 / 3.0,
                      .friction = 1,
                      .rolling_resistance = 0,
                      .obstacles = {seed % 2 == 0 ? ramp : as_exported(ramp, random)}});
        const BallId ball =
            world.add_ball({.position = tilt * Vec3{1, radius, 0.1}, .radius = radius});
        const double acceleration = 5.0 / 7 * g * std::sin(slope);
        const double duration = std::sqrt(2 * 18 / acceleration);
        const auto height = [&](Vec3 centre) { return dot(centre, tilt * Vec3{0, 1, 0}); };
        // Floats leave the ball a hair above the ramp, and an elastic one would never lose that.
        world.set_restitution(0);
        world.advance(0.05);
        world.set_restitution(seed % 4 / 3.0);
        const auto [hits, hop] = ride(world, ball, duration - 0.05, height);
        EXPECT_NEAR(norm(world.velocity(ball)) / (acceleration * duration), 1, 0.001);
        EXPECT_LT(hop, 0.001);
        EXPECT_EQ(hits, 0);
    }
}

template <int D> void roll_over_blocks(double overlap, double roughness, double speed) {
    SCOPED_TRACE(testing::Message() << D << "D " << overlap << " " << roughness << " " << speed);
    Random random(1);
    WorldDef<D> level{.restitution = 0.5, .friction = 0.5, .rolling_resistance = 0};
    level.gravity.y = -g;
    for (int i = 0; i < 22; ++i) {
        ObstacleDef<D> tile{.type = ObstacleType::block};
        for (int axis = 0; axis < D; ++axis) tile.size[axis] = 1 + (axis == 0 ? overlap : 0);
        tile.position.x = i;
        tile.position.y = -0.5 + (i > 0 ? random.between(-roughness, roughness) : 0);
        if constexpr (D == 2) {
            const double half = tile.size.x / 2;
            const double top = tile.position.y + 0.5;
            if (i % 3 == 2)
                tile = {.type = ObstacleType::polygon,
                        .points = {{i - half, top}, {i + half, top}, {i, -1}}};
        }
        level.obstacles.push_back(tile);
    }
    World<D> world(level);
    BallDef<D> start{.radius = 0.25, .angular_velocity = {0, 0, -speed / 0.25}};
    start.position.y = 0.25;
    start.velocity.x = speed;
    const BallId ball = world.add_ball(start);
    const auto [hits, hop] = ride(world, ball, 20 / speed, [](Vec<D> centre) { return centre.y; });
    EXPECT_NEAR(world.velocity(ball).x / speed, 1, 1e-4);
    EXPECT_LT(hop, 0.001);
    EXPECT_EQ(hits, 0);
}

TEST(FloorOfBlocksAndPolygons, HasNoSeamThatABallFeels) {
    for (const double overlap : {0.0, 0.3, -1e-6}) {
        for (const double roughness : {0.0, 1e-6}) {
            for (const double speed : {0.5, 8.0, 300.0}) {
                roll_over_blocks<2>(overlap, roughness, speed);
                roll_over_blocks<3>(overlap, roughness, speed);
            }
        }
    }
}

TEST(Step, IsAHitWhenItIsHigherThanTheSlop) {
    World2 world(
        {.box = Box2{{-9, 0}, {9, 9}},
         .gravity = {0, -g},
         .restitution = 0,
         .obstacles = {{.type = ObstacleType::block, .position = {3, 0}, .size = {2, 0.01}}}});
    world.add_ball({.position = {0, 0.25}, .velocity = {5, 0}, .radius = 0.25});
    const auto hits = events_in(world, 0.41, EventType::hit);
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].closing_speed, 5 * std::sqrt(1 - 0.98 * 0.98), 1e-9);
}

TEST(ArcThatContinuesAChain, TurnsABallWithAllItsSpeed) {
    for (const double gravity : {0.0, g}) {
        for (const double speed : {11.0, 40.0}) {
            for (const double friction : {0.0, 1.0}) {
                SCOPED_TRACE(testing::Message() << gravity << " " << speed << " " << friction);
                const ObstacleDef2 arc{.type = ObstacleType::arc,
                                       .position = {0, 2},
                                       .radius = 2,
                                       .angles = {-pi / 2, 0}};
                World2 world(
                    {.gravity = {0, -gravity},
                     .restitution = 0,
                     .friction = friction,
                     .rolling_resistance = 0,
                     .obstacles = {bar<2>({-9, 0}, {0, 0}), arc, bar<2>({2, 2}, {2, 20})}});
                const BallId ball = world.add_ball({.position = {-3, 0.25},
                                                    .velocity = {speed, 0},
                                                    .radius = 0.25,
                                                    .angular_velocity = {0, 0, -speed / 0.25}});
                const double energy = world.energy();
                const auto [hits, hop] = ride(world, ball, 8 / speed, [&](Vec2 centre) {
                    return centre.x < 0   ? centre.y
                           : centre.y > 2 ? 2 - centre.x
                                          : distance_to(arc, centre);
                });
                EXPECT_GT(world.position(ball).y, 2.5);
                EXPECT_NEAR(world.energy() / energy, 1, 0.002);
                EXPECT_LT(hop, 0.02);
                EXPECT_EQ(hits, 0);
            }
        }
    }
}

TEST(HalfPipeOfFlatPieces, ReturnsABallToItsHeight) {
    for (const int pieces : {16, 64, 1000}) {
        for (const double friction : {0.0, 1.0}) {
            SCOPED_TRACE(testing::Message() << pieces << " " << friction);
            const ObstacleDef3 pipe = sheet(pieces, 20, [&](int column, int row) {
                return Vec3{-3 * std::cos(pi * column / pieces),
                            -3 * std::sin(pi * column / pieces), row - 2};
            });
            World3 world({.gravity = {0, -g, 0},
                          .restitution = 0,
                          .friction = friction,
                          .rolling_resistance = 0,
                          .obstacles = {pipe}});
            const double angle = pi * (std::floor(pieces / 8.0) + 0.5) / pieces;
            const double reach = 3 * std::cos(pi / 2 / pieces) - 0.25;
            world.add_ball({.position = {-reach * std::cos(angle), -reach * std::sin(angle), 0},
                            .velocity = {0, 0, 1},
                            .radius = 0.25});
            world.advance(0.1);
            const double energy = world.energy();
            EXPECT_THAT(events_in(world, 3.5, EventType::hit), testing::IsEmpty());
            EXPECT_NEAR(world.energy(), energy, 0.005 * g * 1.7);
        }
    }
}

TEST(Hills, TakeNoSpeedFromABallThatKeepsToThem) {
    for (const auto& [friction, facets] :
         {std::pair(0.0, 48), std::pair(1.0, 48), std::pair(1.0, 1000)}) {
        const ObstacleDef3 hills = sheet(4 * facets, 4, [count = facets](int column, int row) {
            return Vec3{column * 12.0 / count, 0.5 * std::cos(2 * pi * column / count),
                        row * 2 - 4};
        });
        World3 world({.gravity = {0, -g, 0},
                      .restitution = 0.4,
                      .friction = friction,
                      .rolling_resistance = 0,
                      .obstacles = {hills}});
        const BallId ball = world.add_ball({.position = {0, 0.75, 0.3},
                                            .velocity = {3, 0, 0.1},
                                            .radius = 0.25,
                                            .angular_velocity = {0.4, 0, -12}});
        world.advance(0.1);
        const double energy = world.energy();
        EXPECT_THAT(events_in(world, 7, EventType::hit | EventType::contact_end),
                    testing::IsEmpty());
        EXPECT_GT(world.position(ball).x, 24);
        EXPECT_NEAR(world.energy(), energy, 0.002 * g);
    }
}

TEST(Dome, LosesASlidingBallAtTwoThirdsOfItsHeight) {
    for (const int facets : {100, 300, 3000}) {
        const ObstacleDef3 dome = sheet(facets, 1, [&](int column, int row) {
            const double angle = 1.5 * column / facets;
            return Vec3{4.75 * std::sin(angle), 4.75 * std::cos(angle), row - 0.4};
        });
        World3 world({.gravity = {0, -g, 0}, .restitution = 0, .obstacles = {dome}});
        const BallId ball = world.add_ball(
            {.position = Vec3{std::sin(0.05), std::cos(0.05), 0} * 5, .radius = 0.25});
        while (world.position(ball).y > 0) world.advance(0.1);
        // From there on it keeps its speed across.
        const double height = 2.0 / 3 * std::cos(0.05);
        EXPECT_NEAR(world.velocity(ball).x / (height * std::sqrt(5 * g * height)), 1, 0.005)
            << facets;
    }
}

/// A ball that has rolled for a second at 4 along a level mesh that ends at x = 8.
World3 rolling_on_a_mesh() {
    Random random(1);
    World3 world({.gravity = {0, -g, 0},
                  .restitution = 0.5,
                  .friction = 0.5,
                  .rolling_resistance = 0,
                  .obstacles = {irregular_floor(8, random)}});
    world.add_ball({.position = {1, 0.25, 0.1},
                    .velocity = {4, 0, 0},
                    .radius = 0.25,
                    .angular_velocity = {0, 0, -16}});
    world.advance(1);
    return world;
}

TEST(BallThatRollsOnAMesh, TakesFewTicksAndFallsOffItsEdgeInTime) {
    World3 world = rolling_on_a_mesh();
    EXPECT_EQ(world.advance(0.5, {.max_work = 25}).stop, Stop::reached);
    world.advance_to(2.25);
    EXPECT_THAT(world.position(world.balls()[0]),
                IsNear(Vec3{10, 0.25 - g / 8, 0.1}, 0.5 * g / 150));
}

TEST(BallThatRollsOnAMesh, AnswersEachEditAtOnce) {
    const auto velocity_after = [](const auto& edit) {
        World3 world = World3::load(rolling_on_a_mesh().save());
        edit(world, world.obstacles()[0]);
        world.advance(0.1);
        return world.velocity(world.balls()[0]);
    };
    EXPECT_THAT(velocity_after([](World3& world, ObstacleId mesh) { world.remove_obstacle(mesh); }),
                IsNear(Vec3{4, -0.1 * g, 0}, 1e-6));
    EXPECT_THAT(velocity_after([](World3& world, ObstacleId mesh) {
                    world.set_motion(mesh, {.velocity = {0, -5, 0}});
                }),
                IsNear(Vec3{4, -0.1 * g, 0}, 1e-6));
    EXPECT_THAT(velocity_after([](World3& world, ObstacleId) {
                    world.set_gravity({0, -g, 7});
                }),
                IsNear(Vec3{4, 0, 0.5}, 1e-4));
    EXPECT_THAT(velocity_after([](World3& world, ObstacleId) {
                    world.set_angular_velocity(world.balls()[0], {});
                }),
                IsNear(Vec3{4 - 0.05 * g, 0, 0}, 0.02));
}

TEST(BallThatRollsOnAMesh, IsSlowedAsOnAPlane) {
    Random random(1);
    const ObstacleDef3 plane{.type = ObstacleType::plane, .normal = {0, 1, 0}};
    std::vector<Vec3> ends;
    for (const ObstacleDef3& floor : {irregular_floor(20, random), plane}) {
        World3 world({.gravity = {0, -g, -0.3},
                      .restitution = 0,
                      .friction = 0.5,
                      .rolling_resistance = 0.05,
                      .obstacles = {floor}});
        const BallId ball =
            world.add_ball({.position = {1, 0.25, 0}, .velocity = {4, 0, 1}, .radius = 0.25});
        ASSERT_EQ(world.advance(60, {.until_rest = true}).stop, Stop::rest);
        ends.push_back(world.position(ball));
    }
    EXPECT_THAT(ends[0], IsNear(ends[1], 0.002 * ends[1].x));
}

TEST(LaneOfFlatPiecesSeenFromAbove, TurnsAnInelasticBallWithAllItsSpeed) {
    for (const double restitution : {0.0, 0.4}) {
        ObstacleDef2 lane{.type = ObstacleType::chain, .closed = true};
        for (int i = 0; i < 64; ++i) lane.points.push_back(turned({2, 0}, pi * i / 32));
        World2 world({.restitution = restitution, .obstacles = {lane}});
        const BallId ball =
            world.add_ball({.position = {1.74, 0}, .velocity = {0, 6}, .radius = 0.25});
        world.advance(10);
        EXPECT_LE(world.collision_counts().obstacle, 2);
        EXPECT_NEAR(norm(world.velocity(ball)), 6, 0.06);
    }
}

TEST(SharpBend, TakesThePartOfTheSpeedThatRunsIntoIt) {
    const ObstacleDef2 ramp{.type = ObstacleType::polygon,
                            .points = {{0, 0}, {9, 0}, turned({9, 0}, 0.3)}};
    World2 world(
        {.box = Box2{{-9, 0}, {9, 9}}, .gravity = {0, -g}, .restitution = 0, .obstacles = {ramp}});
    const BallId ball =
        world.add_ball({.position = {-2, 0.25}, .velocity = {5, 0}, .radius = 0.25});
    ASSERT_EQ(world.advance(1, {.stop_at = EventType::hit}).stop, Stop::event);
    EXPECT_NEAR(norm(world.velocity(ball)), 5 * std::cos(0.3), 1e-9);
}

TEST(Tube, KeepsTheAngularMomentumOfABall) {
    const Vec3 axis{0, 1, 0};
    for (const double gravity : {0.0, g}) {
        World3 world(
            {.gravity = axis * -gravity,
             .restitution = 0,
             .obstacles = {{.type = ObstacleType::lathe,
                            .axis = axis,
                            .points = {{2, 5, 0}, {2, -1, 0}, {2, -20, 0}, {2, -200, 0}}}}});
        const BallId ball =
            world.add_ball({.position = {1.75, 0, 0}, .velocity = {0, -1, 6}, .radius = 0.25});
        const auto [hits, hop] =
            ride(world, ball, 5, [](Vec3 at) { return 2 - std::hypot(at.x, at.z); });
        EXPECT_NEAR(dot(crossed(world.position(ball), world.velocity(ball)), axis) / (-1.75 * 6), 1,
                    1e-3);
        EXPECT_NEAR(world.velocity(ball).y, -1 - 5 * gravity, 0.05);
        EXPECT_LT(hop, 0.001);
        EXPECT_EQ(hits, 0);
    }
}

TEST(Funnel, HoldsABallThatIsTooLargeForItUntilItSleeps) {
    for (const double slant : {0.2, 0.6, 0.8, 1.3}) {
        for (const double aside : {0.0, 0.01, 0.1, 0.4}) {
            for (const double friction : {0.1, 0.3}) {
                SCOPED_TRACE(testing::Message() << slant << " " << aside << " " << friction);
                World3 world({.gravity = {0, -g, 0},
                              .restitution = 0.4,
                              .friction = friction,
                              .obstacles = {{.type = ObstacleType::lathe,
                                             .axis = {0, 1, 0},
                                             .points = {{0.1, 0.1 / std::tan(slant), 0},
                                                        {4, 4 / std::tan(slant), 0}}}}});
                const BallId ball = world.add_ball({.position = {aside, 1.2 / std::sin(slant), 0},
                                                    .velocity = {0, 0, aside},
                                                    .radius = 0.5});
                ASSERT_EQ(world.advance(100, {.until_rest = true, .max_work = 200'000}).stop,
                          Stop::rest);
                EXPECT_THAT(world.position(ball), IsNear(Vec3{0, 0.5 / std::sin(slant), 0}, 0.002));
            }
        }
    }
}

TEST(BallThatIsWedgedAgainstACurve, GainsNoSpeedFromIt) {
    for (int seed = 0; seed < 20; ++seed) {
        Random random(seed);
        World2 world({.box = Box2{{-5, -5}, {5, 5}}, .gravity = {0, -g}});
        const BallId ball = world.add_ball(
            {.position = {0, -3.8}, .velocity = {random.between(-3, 3), 0}, .radius = 1.2});
        world.add_obstacle({.type = ObstacleType::arc,
                            .position = {random.between(-0.3, 0.3), -3.9},
                            .radius = 0.9,
                            .angles = {0.3, 2.8}});
        ASSERT_EQ(world.advance(1, {.max_work = 100'000}).stop, Stop::reached) << seed;
        // It may have been eased out over the top, and have fallen from there.
        EXPECT_LT(norm(world.velocity(ball)), std::sqrt(9 + 2 * g * 2)) << seed;
    }
}

TEST(Cup, HoldsABallThatIsTooLargeForItOnBothEnds) {
    World2 world(
        {.gravity = {0, -g},
         .restitution = 0.3,
         .friction = 0.3,
         .obstacles = {{.type = ObstacleType::arc, .radius = 0.6, .angles = {pi, 2 * pi}}}});
    const BallId ball = world.add_ball({.position = {0.2, 1.1}, .radius = 1});
    ASSERT_EQ(world.advance(20, {.until_rest = true}).stop, Stop::rest);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{0, 0.8}, 1e-6));
}

TEST(Gap, LetsABallSleepOnTheCornersOfTwoBlocks) {
    const auto block = [](double x) {
        return ObstacleDef2{.type = ObstacleType::block, .position = {x, -1}, .size = {2, 2}};
    };
    for (const double friction : {0.0, 0.3}) {
        World2 world({.gravity = {0, -g},
                      .restitution = 0.3,
                      .friction = friction,
                      .obstacles = {block(-1.6), block(1.6)}});
        const BallId ball = world.add_ball({.position = {0.2, 1.1}, .radius = 1});
        ASSERT_EQ(world.advance(20, {.until_rest = true}).stop, Stop::rest);
        EXPECT_THAT(world.position(ball), IsNear(Vec2{0, 0.8}, 1e-6));
    }
}

TEST(Belt, LeavesABallAtTwoSeventhsOfItsSpeed) {
    Random random(1);
    ObstacleDef3 floor = irregular_floor(20, random);
    floor.position.x = -1;
    const ObstacleDef3 block{
        .type = ObstacleType::block, .position = {0, -1, 0}, .size = {99, 2, 9}};
    const ObstacleDef3 plane{.type = ObstacleType::plane, .normal = {0, 1, 0}};
    for (ObstacleDef3 belt : {floor, block, plane}) {
        for (const double drop : {0.0, 0.3}) {
            belt.surface_velocity = {3.5, 2, 0};
            World3 world({.gravity = {0, -g, 0},
                          .restitution = 0.5,
                          .friction = 0.4,
                          .rolling_resistance = 0,
                          .obstacles = {belt}});
            const BallId ball = world.add_ball({.position = {0, 0.25 + drop, 0}, .radius = 0.25});
            world.advance(3);
            EXPECT_THAT(world.velocity(ball), IsNear(Vec3{1, 0, 0}, 1e-6));
            EXPECT_EQ(world.definition().obstacles[0], belt);
        }
    }
}

TEST(Belt, WakesASleeperAndCarriesItAcrossAPeriodicBox) {
    ObstacleDef2 belt{.type = ObstacleType::block, .position = {2, -1}, .size = {4, 2}};
    World2 world({.box = Box2{{0, -5}, {4, 5}, {true, false}},
                  .gravity = {0, -g},
                  .restitution = 0.5,
                  .friction = 0.4,
                  .obstacles = {belt}});
    const BallId ball = world.add_ball({.position = {1, 0.25}, .radius = 0.25});
    ASSERT_EQ(world.advance(5, {.until_rest = true}).stop, Stop::rest);
    belt.surface_velocity = {2, 0};
    world.set_obstacle(world.obstacles()[0], belt);
    // Rolling resistance stops its spin, and so brings it up to the belt's speed.
    EXPECT_THAT(events_in(world, 30, EventType::hit), testing::IsEmpty());
    EXPECT_THAT(world.velocity(ball), IsNear(Vec2{2, 0}, 1e-6));
}

} // namespace
} // namespace carom::test
