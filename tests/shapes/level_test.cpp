// Polygons, blocks, arcs, lathes and meshes: when they are touched, and what they hold.
#include "support/events.hpp"
#include "support/levels.hpp"

namespace carom::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// In one of three ways: still, sliding, or sliding and turning.
template <int D> ObstacleDef<D> moving_shape(int seed, Random& random) {
    ObstacleDef<D> shape = random_shape<D>(seed, random.normal_vector<D>() * 0.1, 1, random);
    if (seed / 3 % 3 > 0) shape.velocity = random.normal_vector<D>() * 0.2;
    if (seed / 3 % 3 > 1)
        shape.angular_velocity = D == 2 ? Vec3{0, 0, random.normal()} : random.normal_vector<3>();
    return shape;
}

template <int D> BallDef<D> shot_at_origin(Random& random) {
    const Vec<D> way = random.direction<D>();
    return {.position = way * 2.7,
            .velocity = (random.normal_vector<D>() * 0.4 - way * 2.7) * 2,
            .radius = random.log_between(0.01, 0.5)};
}

template <int D> void check_touches() {
    int hits = 0;
    for (int seed = 0; seed < 270; ++seed) {
        SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
        Random random(seed);
        World<D> world({.gravity = random.normal_vector<D>() * (seed % 2),
                        .obstacles = {moving_shape<D>(seed, random)}});
        const BallDef<D> shot = shot_at_origin<D>(random);
        const BallId ball = world.add_ball(shot);
        while (world.time() < 1 && world.collision_counts().obstacle < 20) {
            const bool hit = world.advance(0.01, {.stop_at = EventType::hit}).stop == Stop::event;
            const ObstacleDef<D> shape = world.obstacle(world.obstacles()[0]);
            const double gap = distance_to(shape, world.position(ball)) - shot.radius;
            ASSERT_GT(gap, -1e-12);
            if (!hit) continue;
            ++hits;
            ASSERT_LT(gap, 1e-12);
            ASSERT_NEAR(distance_to(shape, world.events()[0].point), 0, 1e-11);
        }
    }
    EXPECT_GT(hits, 150);
}

TEST(EveryShape, IsHitAtTheInstantOfItsTouch) {
    check_touches<2>();
    check_touches<3>();
}

template <int D> void check_sensors() {
    int crossings = 0;
    for (int seed = 0; seed < 135; ++seed) {
        SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
        Random random(seed);
        ObstacleDef<D> sensor = moving_shape<D>(seed, random);
        sensor.sensor = true;
        World<D> world({.gravity = random.normal_vector<D>(), .obstacles = {sensor}});
        const BallDef<D> shot = shot_at_origin<D>(random);
        const BallId ball = world.add_ball(shot);
        bool inside = false;
        for (int frame = 0; world.time() < 1; ++frame) {
            if (frame % 16 == 0) world = World<D>::load(world.save());
            const bool crossed =
                world.advance(0.01, {.stop_at = EventType::all}).stop == Stop::event;
            const double gap =
                distance_to(world.obstacle(world.obstacles()[0]), world.position(ball)) -
                shot.radius;
            if (crossed) {
                ++crossings;
                ASSERT_EQ(world.events()[0].type,
                          inside ? EventType::sensor_exit : EventType::sensor_enter);
                ASSERT_NEAR(gap, 0, 1e-11);
                inside = !inside;
            } else {
                ASSERT_EQ(gap < 0, inside);
            }
        }
    }
    EXPECT_GT(crossings, 150);
}

TEST(EveryShape, SensesABallExactlyWhileTheyOverlap) {
    check_sensors<2>();
    check_sensors<3>();
}

template <int D> void check_queries() {
    for (int seed = 0; seed < 90; ++seed) {
        SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
        Random random(seed);
        World<D> world({.obstacles = {moving_shape<D>(seed, random)}});
        world.advance(0.2);
        const ObstacleDef<D> shape = world.obstacle(world.obstacles()[0]);
        for (int query = 0; query < 6; ++query) {
            const Vec<D> point = random.normal_vector<D>() * 0.6;
            const double distance = distance_to(shape, point);
            EXPECT_EQ(world.overlapping(point).size(), distance <= 0);
            EXPECT_EQ(world.overlapping(point, std::max(distance, 0.0) + 1e-9).size(), 1);
            Vec<D> half;
            for (int axis = 0; axis < D; ++axis) half[axis] = std::max(distance, 0.0) + 1e-9;
            EXPECT_EQ(world.overlapping_box(point - half, point + half).size(), 1);
            if (distance > 1e-6) {
                EXPECT_THAT(world.overlapping(point, distance - 1e-9), IsEmpty());
                half = half * (0.99 / std::sqrt(D));
                EXPECT_THAT(world.overlapping_box(point - half, point + half), IsEmpty());
            }

            const BallDef<D> shot = shot_at_origin<D>(random);
            const Cast<D> cast{shot.position, shot.velocity, query % 2 * shot.radius, 6};
            double clear = 0;
            double gap = 1;
            while (gap > 1e-7 && clear < 6) {
                gap = distance_to(shape,
                                  cast.origin + cast.direction * (clear / norm(cast.direction))) -
                      cast.radius;
                clear += gap;
            }
            const auto hit = world.cast(cast);
            ASSERT_EQ(hit.has_value(), clear < 6);
            if (!hit) continue;
            EXPECT_NEAR(hit->distance, clear, 1e-4);
            EXPECT_NEAR(distance_to(shape, hit->point - hit->normal * 1e-5), 1e-5, 1e-7);
        }
    }
}

TEST(EveryShape, AnswersQueriesAsItsDistanceDoes) {
    check_queries<2>();
    check_queries<3>();
}

/// With its hollow upwards, and 4 wide.
template <int D> void carry_a_pile(const std::vector<ObstacleDef<D>>& cup) {
    WorldDef<D> level{.restitution = 0.3, .friction = 0.4, .obstacles = cup};
    level.gravity.y = -g;
    World<D> world(level);
    Random random(1);
    for (int i = 0; i < 24; ++i) {
        BallDef<D> ball{.position = random.direction<D>() * 0.5, .radius = 0.2};
        ball.position.y = 0.45 * (i - 1);
        world.add_ball(ball);
    }
    ASSERT_EQ(world.advance(90, {.until_rest = true}).stop, Stop::rest);
    EXPECT_LT(world.max_overlap(), 0.005);
    const double energy = world.energy();
    Motion<D> lift;
    lift.velocity.y = 0.25;
    lift.duration = 4;
    for (const ObstacleId part : world.obstacles()) world.set_motion(part, lift);
    ASSERT_EQ(world.advance(90, {.stop_at = EventType::jam, .until_rest = true}).stop, Stop::rest);
    EXPECT_NEAR((world.energy() - energy) / (24 * g), 1, 0.05);
}

TEST(EveryShape, CarriesAPile) {
    const double pi = std::numbers::pi;
    carry_a_pile<2>({{.type = ObstacleType::arc, .radius = 2, .angles = {2, 1 + 2 * pi}}});
    carry_a_pile<2>({{.type = ObstacleType::polygon,
                      .points = {{-2, 9}, {-2, -1}, {0, -2}, {2, -1}, {2, 9}, {3, -3}, {-3, -3}}}});
    carry_a_pile<2>(
        {{.type = ObstacleType::block, .position = {-2, -1}, .size = {12, 1}, .orientation = -1},
         {.type = ObstacleType::block, .position = {2, -1}, .size = {12, 1}, .orientation = 1}});
    carry_a_pile<3>({{.type = ObstacleType::lathe,
                      .axis = {0, 1, 0},
                      .points = {{0, -2, 0}, {2, -1, 0}, {2, 9, 0}}}});
    Random random(1);
    const ObstacleDef3 bowl = sheet(24, 24, [](int column, int row) {
        const Vec2 place = Vec2{column - 12, row - 12} / 4;
        return Vec3{place.x, dot(place, place) - 2, place.y};
    });
    carry_a_pile<3>({bowl});
    carry_a_pile<3>({as_exported(bowl, random)});
}

TEST(Solid, NeverKeepsABall) {
    const ObstacleDef2 comb{
        .type = ObstacleType::polygon,
        .points = {{-2, -2}, {2, -2}, {2, 2}, {0.5, 2}, {0.5, 0}, {-0.5, 0}, {-0.5, 2}, {-2, 2}}};
    const ObstacleDef2 block{
        .type = ObstacleType::block, .radius = 0.1, .size = {4, 3}, .orientation = 0.3};
    for (int seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const ObstacleDef2& solid = seed % 2 == 0 ? comb : block;
        World2 world({.gravity = {0, seed % 3 == 0 ? 0 : -g}, .restitution = 0.5});
        if (seed % 4 < 2) world.add_obstacle(solid);
        const BallId ball =
            world.add_ball({.position = random.direction<2>() * random.between(0, 1.9),
                            .velocity = random.normal_vector<2>() * (seed % 5),
                            .radius = 0.25});
        if (seed % 4 >= 2) world.add_obstacle(solid);
        world.advance(5);
        EXPECT_GT(distance_to(solid, world.position(ball)), 0.249);
    }
}

TEST(Solid, PutsOutABallThatCannotBeEasedOut) {
    WorldDef2 level{.box = Box2{{-9, 0}, {9, 9}}, .gravity = {0, -g}, .restitution = 0.5};
    for (int i = 0; i < 25; ++i) {
        const int row = i / 5;
        level.obstacles.push_back(
            {.type = ObstacleType::block, .position = {i % 5 * 2 - 4, row + 0.5}, .size = {2, 1}});
    }
    for (const double height : {0.25, 1.8, 3.1}) {
        World2 world(level);
        const BallId ball = world.add_ball({.position = {0.3, height}, .radius = 0.25});
        EXPECT_EQ(events_in(world, 10, EventType::jam).size(), 1);
        EXPECT_THAT(world.overlapping(world.position(ball), 0.24, {.ignore = ball}), IsEmpty())
            << height;
    }
    // One that is put on a ball, and one that comes down on it.
    for (const double drop : {0.0, 2.0}) {
        World2 world({.box = level.box, .gravity = level.gravity, .restitution = 0.5});
        const BallId ball = world.add_ball({.position = {0.3, 0.25}, .radius = 0.25});
        world.advance(1);
        world.add_obstacle({.type = ObstacleType::polygon,
                            .points = {{-3, drop}, {3, drop}, {0, drop + 3}},
                            .velocity = {0, -drop},
                            .duration = 1});
        world.advance(10);
        EXPECT_THAT(world.overlapping(world.position(ball), 0.24, {.ignore = ball}), IsEmpty())
            << drop;
    }
}

void bounce_in_closed_meshes(int meshes, std::uint64_t collisions) {
    for (int seed = 0; seed < meshes; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        ObstacleDef3 shell = lumpy_ball(1, 4 + seed % 3 * 4, random);
        if (seed % 2 == 1) shell = as_exported(shell, random);
        World3 world({.gravity = {0, seed % 4 < 2 ? 0 : -g, 0}, .obstacles = {shell}});
        const double radius = random.log_between(1e-4, 0.2);
        const BallId ball = world.add_ball({.radius = radius});
        // Each shot is aimed at a corner or at an edge, and then goes its own way.
        while (world.collision_counts().obstacle < collisions) {
            const auto [a, b, c] = shell.triangles[static_cast<std::size_t>(
                random.between(0, 1) * shell.triangles.size())];
            const double along = random.chance(0.5) ? 0 : random.between(0, 1);
            const Vec3 target = shell.vertices[a] + (shell.vertices[b] - shell.vertices[a]) * along;
            world.set_ball(ball,
                           {.velocity = target * random.log_between(10, 1e6), .radius = radius});
            const double energy = world.energy();
            ASSERT_EQ(world.advance(100, {.max_collisions = 200}).stop, Stop::budget);
            ASSERT_LT(norm(world.position(ball)), 1);
            ASSERT_NEAR(world.energy() / energy, 1, 1e-12);
        }
    }
}

TEST(ClosedMesh, KeepsAnElasticBallAndItsEnergy) { bounce_in_closed_meshes(12, 5000); }
TEST(SlowClosedMesh, KeepsAnElasticBallAndItsEnergy) { bounce_in_closed_meshes(24, 100'000); }
// This takes minutes, and runs only with --gtest_also_run_disabled_tests.
TEST(SlowClosedMesh, DISABLED_DoesSoForAHundredMillionCollisions) {
    bounce_in_closed_meshes(1000, 100'000);
}

TEST(Mesh, IsSharedByCopiesAndKeptBySnapshots) {
    Random random(1);
    ObstacleDef3 floor = irregular_floor(4, random);
    World3 world({.gravity = {0, -g, 0}, .restitution = 0.3, .obstacles = {floor}});
    world.add_ball({.position = {1, 1, 0}, .velocity = {1, 0, 0}, .radius = 0.25});
    world.advance(1.5);
    World3 copy = world;
    EXPECT_EQ(copy.definition().obstacles[0].triangles.data(), floor.triangles.data());
    World3 loaded = World3::load(world.save());
    EXPECT_EQ(loaded.definition().obstacles[0], floor);

    const auto twins =
        World3::load(World3({.obstacles = {floor, floor}}).save()).definition().obstacles;
    EXPECT_EQ(twins[0].triangles.data(), twins[1].triangles.data());

    floor.vertices.edit()[0].y = 1;
    EXPECT_EQ(copy.definition().obstacles[0].vertices[0].y, 0);
    copy.set_obstacle(copy.obstacles()[0], floor);
    EXPECT_EQ(copy.overlapping(floor.vertices[0], 0.01).size(), 1);
    EXPECT_NE(World3({.obstacles = {floor}}).hash(),
              World3({.obstacles = loaded.definition().obstacles}).hash());
    world.advance(1);
    loaded.advance(1);
    EXPECT_EQ(loaded.hash(), world.hash());
}

template <int D> void expect_refused(const ObstacleDef<D>& shape, const char* message) {
    World<D> world;
    EXPECT_THAT([&] { world.add_obstacle(shape); }, ThrowsMessage<Error>(HasSubstr(message)));
    EXPECT_THAT(world.obstacles(), IsEmpty());
}

TEST(BadShape, IsRefusedWithItsPlaceAndCause) {
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, NAN, 1}};
    expect_refused<3>(
        {.type = ObstacleType::mesh, .vertices = corners, .triangles = {{0, 1, 2}, {0, 1, 4}}},
        "triangles[1] names vertex 4");
    expect_refused<3>(
        {.type = ObstacleType::mesh, .vertices = corners, .triangles = {{0, 1, 2}, {0, 3, 1}}},
        "triangles[1] must have finite corners");
    expect_refused<3>({.type = ObstacleType::mesh, .vertices = corners, .triangles = {{0, 1, 2}}},
                      "vertices[3] must be finite");
    expect_refused<3>({.type = ObstacleType::mesh}, "triangles must number at least 1");
    expect_refused<2>({.type = ObstacleType::mesh}, "mesh needs a world of 3 dimensions");
    expect_refused<2>({.type = ObstacleType::polygon, .points = {{0, 0}, {2, 2}, {2, 0}, {0, 1}}},
                      "from point 0 crosses that from point 2");
    expect_refused<2>({.type = ObstacleType::polygon, .points = {{0, 0}, {1, 1}, {2, 2}}},
                      "must enclose an area");
    expect_refused<2>({.type = ObstacleType::arc, .radius = 1, .angles = {0, 90}},
                      "angles are in radians");
    expect_refused<3>(
        {.type = ObstacleType::lathe, .axis = {0, 1, 0}, .points = {{1, 0, 0}, {-1, 1, 0}}},
        "points[1] must not have a negative");
    expect_refused<3>({.type = ObstacleType::block, .size = {1, 1, 0}}, "is 0 along z");
    expect_refused<3>(
        {.type = ObstacleType::block, .size = {1, 1, 1}, .orientation = {0, 0, 90, 1}},
        "orientation must be a quaternion");
    expect_refused<2>({.type = ObstacleType::block, .size = {1, 1}, .one_way = true},
                      "one_way needs a chain, an arc or a mesh");
}

} // namespace
} // namespace carom::test
