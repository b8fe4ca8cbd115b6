#include "support/events.hpp"
#include "support/levels.hpp"

namespace carom::test {
namespace {

/// Radians.
double angle_between(Quaternion one, Quaternion other) {
    const Quaternion way = one * inverse(other);
    return 2 * norm(Vec3{way.x, way.y, way.z});
}

TEST(Quaternion, TurnsAnticlockwise) {
    const double quarter = std::numbers::pi / 2;
    EXPECT_THAT((Quaternion(quarter) * Vec3{1, 0, 0}), IsNear(Vec3{0, 1, 0}, 1e-15));
    EXPECT_THAT((Quaternion({3, 0, 0}, quarter) * Quaternion(quarter) * Vec3{1, 0, 0}),
                IsNear(Vec3{0, 0, 1}, 1e-15));
    for (const double angle : {0.1, 0.49, 0.51, 3.0}) {
        EXPECT_NEAR(Quaternion(angle).z, std::sin(angle / 2), 2e-16);
        EXPECT_NEAR(Quaternion(angle).w, std::cos(angle / 2), 2e-16);
        EXPECT_NEAR(Quaternion(-angle).angle(), -angle, 1e-15);
    }
}

TEST(Orientation, IsExactUnderAConstantSpin) {
    const Quaternion start({1, 2, 3}, 1);
    World3 world({.box = Box3{{0, 0, 0}, {3, 3, 3}}});
    const BallId ball = world.add_ball({.position = {1, 1, 1},
                                        .velocity = {90, 70, 50},
                                        .radius = 0.5,
                                        .angular_velocity = {3, -4, 12},
                                        .orientation = start});
    world.advance(100);
    EXPECT_LT(angle_between(world.orientation(ball), Quaternion({3, -4, 12}, 1300) * start), 1e-11);
}

TEST(Orientation, OfABallThatRollsDownASlopeIsItsWayOverItsRadius) {
    World2 world(
        {.box = Box2{{0, 0}, {99, 9}}, .gravity = {2, -g}, .friction = 1, .rolling_resistance = 0});
    const BallId ball = world.add_ball({.position = {1, 0.25}, .radius = 0.25});
    world.advance(5);
    const double angle = -(world.position(ball).x - 1) / 0.25;
    EXPECT_LT(angle_between(world.orientation(ball), angle), 1e-4);
    std::array<double, 1> angles{};
    world.angles(angles);
    EXPECT_NEAR(angles[0], std::remainder(angle, 2 * std::numbers::pi), 1e-4);
}

/// Sums the spins that a copy of the world reports, in small steps that end where the spins jump.
template <int D> void check_against_its_spin(World<D> world, double duration) {
    const std::vector<BallId> balls = world.balls();
    World<D> fine = world;
    std::vector<Quaternion> sums(balls.size());
    fine.orientations(sums);
    while (fine.time() < duration) {
        const double start = fine.time();
        World<D> middle = fine;
        const double end = fine.advance_to(std::min(start + 2e-4, duration), {.max_work = 1}).time;
        middle.advance_to((start + end) / 2);
        for (std::size_t i = 0; i < balls.size(); ++i) {
            const Vec3 spin = middle.angular_velocity(balls[i]);
            if (spin != Vec3{}) sums[i] = Quaternion(spin, norm(spin) * (end - start)) * sums[i];
        }
    }
    world.advance_to(duration / 3);
    world = World<D>::load(world.save());
    world.advance_to(duration);
    for (std::size_t i = 0; i < balls.size(); ++i) {
        EXPECT_LT(angle_between(world.orientation(balls[i]), sums[i]), 3e-5);
        EXPECT_EQ(world.orientation(balls[i]), fine.orientation(balls[i]));
    }
}

TEST(Orientation, FollowsTheSpinOnClothAtAnyFrameRate) {
    World2 world(
        {.box = Box2{{0, 0}, {2, 1}}, .restitution = 0.9, .friction = 0.1, .cloth = ClothDef{}});
    world.add_ball({.position = {0.3, 0.5},
                    .velocity = {3, 0},
                    .radius = 0.03,
                    .angular_velocity = {60, -40, 15}});
    world.add_ball({.position = {1.2, 0.52}, .radius = 0.03});
    check_against_its_spin(world, 3);
}

TEST(Orientation, FollowsTheSpinInABowlAtAnyFrameRate) {
    World3 world({.gravity = {0, -g, 0},
                  .restitution = 0.3,
                  .friction = 0.3,
                  .obstacles = {{.type = ObstacleType::bowl, .radius = 1}}});
    Random random(1);
    for (int i = 0; i < 3; ++i)
        world.add_ball({.position = {0.5 * (i - 1), -0.4, 0},
                        .velocity = random.normal_vector<3>(),
                        .radius = 0.2});
    check_against_its_spin(world, 2);
}

TEST(Orientation, FollowsTheSpinInAPileOfDiscsAtAnyFrameRate) {
    World2 world(
        {.box = Box2{{0, 0}, {2.2, 9}}, .gravity = {0, -g}, .restitution = 0.3, .friction = 0.3});
    Random random(1);
    for (int i = 1; i <= 6; ++i)
        world.add_ball({.position = {random.between(0.4, 1.8), 0.7 * i}, .radius = 0.3});
    check_against_its_spin(world, 2);
}

TEST(Orientation, OfAnObstacleComposesItsTurns) {
    const Quaternion start({1, 1, 0}, 0.5);
    World3 world(
        {.obstacles = {{.type = ObstacleType::block, .size = {1, 2, 3}, .orientation = start},
                       {.type = ObstacleType::plane, .normal = {0, 1, 0}}}});
    for (const Vec3 spin : {Vec3{1, 0, 0}, Vec3{0, 0, 2}}) {
        for (const ObstacleId id : world.obstacles())
            world.set_motion(id, {.angular_velocity = spin});
        world.advance(1);
    }
    const Quaternion turn = Quaternion(2) * Quaternion({1, 0, 0}, 1);
    world = World3::load(world.save());
    EXPECT_LT(angle_between(world.orientation(world.obstacles()[0]), turn * start), 1e-14);
    EXPECT_LT(angle_between(world.orientation(world.obstacles()[1]), turn), 1e-14);
}

TEST(PushAtAPoint, SetsABallRollingFromSevenFifthsOfItsRadius) {
    World2 world({.box = Box2{{0, 0}, {99, 9}},
                  .gravity = {0, -g},
                  .restitution = 0.5,
                  .friction = 0.3,
                  .rolling_resistance = 0});
    const BallId ball = world.add_ball({.position = {1, 0.5}, .radius = 0.5, .mass = 2});
    const auto contact_events = [&] {
        return events_in(world, 2, EventType::contact_begin | EventType::contact_end).size();
    };
    ASSERT_EQ(contact_events(), 1);
    world.push_at(ball, {6, 0}, {0.5, 0.7});
    EXPECT_EQ(contact_events(), 0);
    EXPECT_NEAR(world.velocity(ball).x, 3, 1e-9);

    // The angular momentum about the floor, 7/5 m r v, stays while friction ends the slip.
    world.twist(ball, {9, 9, -1.4});
    EXPECT_THAT(world.angular_velocity(ball), IsNear(Vec3{0, 0, -13}, 1e-9));
    EXPECT_EQ(contact_events(), 0);
    EXPECT_NEAR(world.velocity(ball).x, 4, 1e-6);
    world.set_angular_velocity(ball, {});
    EXPECT_EQ(contact_events(), 0);
    EXPECT_NEAR(world.velocity(ball).x, 4 * 5.0 / 7, 1e-6);
}

} // namespace
} // namespace carom::test
