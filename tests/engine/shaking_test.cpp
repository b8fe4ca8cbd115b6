#include "support/guarantees.hpp"

namespace carom::test {
namespace {

constexpr double cycle = 2 * std::numbers::pi;

/// A floor that starts on its way up, with a ball that does not bounce.
struct ShakenFloor {
    double amplitude = 0;
    double strength = 0; ///< Its greatest acceleration, over gravity.
    double radius = 0.25;

    [[nodiscard]] double frequency() const { return std::sqrt(strength * g / amplitude); }
    [[nodiscard]] Oscillation2 oscillation() const { return {{0, amplitude}, cycle / frequency()}; }
    [[nodiscard]] World2 world(ObstacleDef2 floor) const {
        floor.oscillation = oscillation();
        World2 made({.gravity = {0, -g}, .restitution = 0, .obstacles = {floor}});
        made.add_ball(
            {.position = {0, radius}, .velocity = {0, amplitude * frequency()}, .radius = radius});
        return made;
    }
    /// The ball leaves where the floor begins to fall away faster than gravity.
    [[nodiscard]] double apex() const {
        const double phase = std::asin(1 / strength);
        return amplitude * std::sin(phase) +
               std::pow(amplitude * frequency() * std::cos(phase), 2) / (2 * g);
    }
};

const ObstacleDef2 plane_floor{.type = ObstacleType::plane, .normal = {0, 1}};

TEST(Oscillation, DisplacesAnObstacleByTheSineOfTheWorldsClock) {
    World2 world({.time = 1000.3,
                  .obstacles = {{.position = {1, 2},
                                 .radius = 1,
                                 .velocity = {0.5, 0},
                                 .oscillation = {{{0.3, -0.4}, 0.7, 1.1}}}}});
    const ObstacleId peg = world.obstacles()[0];
    for (const double elapsed : {0.0, 0.2, 5.0, 77.7}) {
        world.advance_to(1000.3 + elapsed);
        const Vec2 shaken = Vec2{0.3, -0.4} * std::sin(cycle * world.time() / 0.7 + 1.1);
        EXPECT_THAT(world.displacement(peg), IsNear(shaken, 1e-10));
        EXPECT_THAT(world.obstacle(peg).position, IsNear(Vec2{1 + elapsed / 2, 2}, 1e-10));
        const auto hit =
            world.cast({.origin = {1 + elapsed / 2 + shaken.x, 10}, .direction = {0, -1}});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->point.y, 3 + shaken.y, 1e-9);
    }
}

TEST(ShakenFloor, ThrowsABallAsHighAsTheClosedFormSaysInEveryCycle) {
    const ObstacleDef2 slab{.type = ObstacleType::block, .position = {0, -1}, .size = {4, 2}};
    for (const ObstacleDef2& floor : {plane_floor, slab, bar<2>({-2, 0}, {2, 0})}) {
        for (const ShakenFloor shaken : {ShakenFloor{0.1, 2}, {0.002, 1.5}, {2, 2.5}}) {
            World2 world = shaken.world(floor);
            const double period = shaken.oscillation().period;
            for (int round = 0; round < 3; ++round) {
                double highest = 0;
                for (int frame = 0; frame < 400; ++frame) {
                    world.advance(period / 400);
                    highest = std::max(highest, world.position(world.balls()[0]).y - shaken.radius);
                }
                EXPECT_NEAR(highest, shaken.apex(), 0.002 * shaken.apex())
                    << shaken.amplitude << " " << round;
            }
        }
    }
}

TEST(ShakenFloor, CarriesABallForEverWhileItIsWeakerThanGravity) {
    const ShakenFloor shaken{0.1, 0.9};
    World2 world = shaken.world(plane_floor);
    for (int frame = 0; frame < 500; ++frame) {
        world.advance(0.0371);
        ASSERT_NEAR(world.position(world.balls()[0]).y - 0.25,
                    0.1 * std::sin(shaken.frequency() * world.time()), 1e-4);
    }
}

// A bounce that takes one period needs the floor to rise at g T (1 - e) / 2 (1 + e).
TEST(ShakenFloor, LocksABouncingBallToItsPeriod) {
    const double period = 0.5;
    const double e = 0.8;
    const double rising = g * period * (1 - e) / (2 * (1 + e));
    const double phase = 0.6;
    const double amplitude = rising / std::cos(phase) * period / cycle;
    ObstacleDef2 floor = plane_floor;
    floor.oscillation = {{0, amplitude}, period, phase};
    World2 world({.gravity = {0, -g}, .restitution = e, .obstacles = {floor}});
    world.add_ball({.position = {0, 0.1 + amplitude * std::sin(phase)},
                    .velocity = {0, g * period / 2},
                    .radius = 0.1});
    const auto hits = events_in(world, 50.25, EventType::hit);
    ASSERT_EQ(hits.size(), 100);
    for (std::size_t i = 0; i < hits.size(); ++i)
        EXPECT_NEAR(hits[i].time, period * static_cast<double>(i + 1), 1e-10);
}

// Without slip, a solid sphere takes 2/7 of the floor's motion.
TEST(ShakenFloor, RollsABallToAndFroWhenItShakesSideways) {
    ObstacleDef2 floor = plane_floor;
    floor.oscillation = {{0.1, 0}, 1, -cycle / 4};
    World2 world({.gravity = {0, -g},
                  .restitution = 0,
                  .friction = 1,
                  .rolling_resistance = 0,
                  .obstacles = {floor}});
    const BallId ball = world.add_ball({.position = {0, 0.25}, .radius = 0.25});
    for (int frame = 0; frame < 100; ++frame) {
        world.advance(0.0313);
        ASSERT_NEAR(world.position(ball).x, 2.0 / 7 * 0.1 * (1 - std::cos(cycle * world.time())),
                    1e-4);
    }
}

TEST(Oscillation, EndsWhereItIsAfterItsDurationOrANewMotion) {
    const Oscillation2 shaking{{1, 0}, 4};
    World2 world({.obstacles = {{.radius = 1, .duration = 1, .oscillation = shaking}}});
    const ObstacleId peg = world.obstacles()[0];
    const auto place = [&] { return world.obstacle(peg).position + world.displacement(peg); };
    EXPECT_EQ(world.advance(3, {.until_rest = true}).time, 1);
    world.advance_to(3);
    EXPECT_THAT(world.obstacle(peg).position, IsNear(Vec2{1, 0}, 1e-14));
    world.set_motion(peg, {.oscillation = shaking});
    EXPECT_THAT(place(), IsNear(Vec2{1, 0}, 1e-14));
    world.advance_to(5);
    EXPECT_THAT(place(), IsNear(Vec2{3, 0}, 1e-14));
    world.set_motion(peg, {});
    world.advance_to(6);
    EXPECT_THAT(place(), IsNear(Vec2{3, 0}, 1e-14));
}

TEST(ShakenBowl, KeepsEveryGuarantee) {
    World3 world(
        {.gravity = {0, -g, 0},
         .restitution = 0.4,
         .friction = 0.3,
         .obstacles = {
             {.type = ObstacleType::bowl, .radius = 3, .oscillation = {{{0.05, 0.2, 0}, 0.6}}}}});
    world.add_ball({.position = {0.5, -1, 0.2}, .radius = 0.3});
    expect_guarantees(world, 2, 0.02);
}

TEST(Oscillation, IsRefusedOnAMount) {
    const ObstacleDef2 both{.radius = 1, .oscillation = {{{1, 0}, 1}}, .hinge = HingeDef{1}};
    EXPECT_EQ(refused_field([&] { World2().add_obstacle(both); }), "oscillation");
}

} // namespace
} // namespace carom::test
