#include "support/guarantees.hpp"

namespace carom::test {
namespace {

/// Of a pendulum of length 1, by the mean of Gauss.
double period_at(double angle) {
    double a = 1;
    double b = std::cos(angle / 2);
    for (int step = 0; step < 8; ++step) a = (a + std::exchange(b, std::sqrt(a * b))) / 2;
    return 2 * std::numbers::pi / std::sqrt(g) / a;
}

template <int D> void expect_pendulum(JointType type, double angle) {
    Vec<D> gravity;
    Vec<D> start;
    gravity.y = -g;
    start[D == 2 ? 0 : 2] = std::sin(angle);
    start.y = -std::cos(angle);
    World<D> world({.gravity = gravity});
    const BallId bob = world.add_ball({.position = start, .radius = 0.1});
    world.add_joint({.type = type, .a = bob, .anchor = Vec<D>{}});
    const double energy = world.energy();
    const double swing = g * (1 - std::cos(angle));
    // At the bottom its place tells the time.
    world.advance(period_at(angle) * 1.25);
    EXPECT_NEAR(world.position(bob)[D == 2 ? 0 : 2], 0, 1e-4 * 5 * angle);
    for (int look = 0; look < 1000; ++look) {
        world.advance(period_at(angle) * 0.1003);
        ASSERT_NEAR(world.energy(), energy, 1e-3 * swing) << look;
        ASSERT_NEAR(norm(world.position(bob)), 1, 1e-6) << look;
    }
}

TEST(Pendulum, HasThePeriodOfAWideSwingAndKeepsItsEnergyForAHundred) {
    expect_pendulum<2>(JointType::rod, 2.5);
    expect_pendulum<3>(JointType::rope, 1.4);
}

TEST(Pendulum, PullsOnItsRodAsTheClosedFormSays) {
    World2 world({.gravity = {0, -g}});
    const JointId rod =
        world.add_joint({.type = JointType::rod,
                         .a = world.add_ball({.position = {1, 0}, .radius = 0.1, .mass = 2}),
                         .anchor = Vec2{}});
    world.advance(period_at(std::numbers::pi / 2) / 4);
    EXPECT_NEAR(world.tension(rod), 3 * 2 * g, 0.01);
}

TEST(Pendulum, ComesToRestByDragAndFallsWhenItIsCut) {
    World2 world({.gravity = {0, -g}, .drag = 2});
    const BallId bob = world.add_ball({.position = {0.6, -0.8}, .radius = 0.1});
    const JointId rope = world.add_joint({.a = bob, .anchor = Vec2{}});
    ASSERT_EQ(world.advance(60, {.until_rest = true}).stop, Stop::rest);
    EXPECT_THAT(world.position(bob), IsNear(Vec2{0, -1}, 1e-4));
    EXPECT_NEAR(world.tension(rope), g, 0.1);
    expect_guarantees(world, 1);
    world.remove_joint(rope);
    world.advance(1);
    EXPECT_NEAR(world.velocity(bob).y, -g / 2 * (1 - std::exp(-2)), 1e-3);
}

TEST(DoublePendulum, KeepsItsEnergy) {
    World2 world({.gravity = {0, -g}});
    const BallId upper = world.add_ball({.position = {1, 0}, .radius = 0.1});
    const BallId lower = world.add_ball({.position = {1, 1}, .radius = 0.1});
    world.add_joint({.type = JointType::rod, .a = upper, .anchor = Vec2{}});
    world.add_joint({.type = JointType::rod, .a = upper, .b = lower});
    expect_guarantees(world, 1);
    for (int look = 0; look < 100; ++look) {
        world.advance(0.3);
        ASSERT_NEAR(world.energy(), g, 1e-3 * 4 * g) << look;
    }
}

TEST(Spring, HasItsPeriodAndKeepsTheMomentum) {
    World3 world;
    const BallId light = world.add_ball({.velocity = {0, 1, 0}, .radius = 0.1});
    const BallId heavy =
        world.add_ball({.position = {2.5, 0, 0}, .velocity = {0, 1, 0}, .radius = 0.1, .mass = 3});
    const JointId spring = world.add_joint(
        {.type = JointType::spring, .a = light, .b = heavy, .length = 2, .stiffness = 12});
    EXPECT_EQ(world.tension(spring), 6);
    for (const double time : {0.3, 1.0, 20.0}) {
        world.advance_to(time);
        // The reduced mass is 3 / 4.
        EXPECT_NEAR(world.position(heavy).x - world.position(light).x, 2 + 0.5 * std::cos(4 * time),
                    1e-4 * time);
        EXPECT_THAT(world.velocity(light) + world.velocity(heavy) * 3, IsNear(Vec3{0, 4, 0}, 1e-9));
    }
}

TEST(Spring, DiesDownByItsDampingAndSleepsStretchedByItsLoad) {
    World2 world({.gravity = {0, -10}});
    const BallId ball = world.add_ball({.position = {0, -1}, .radius = 0.1});
    world.add_joint(
        {.type = JointType::spring, .a = ball, .anchor = Vec2{}, .stiffness = 25, .damping = 6});
    world.advance(0.5);
    EXPECT_NEAR(world.position(ball).y,
                -1.4 + 0.4 * std::exp(-1.5) * (std::cos(2) + 0.75 * std::sin(2)), 1e-4);
    EXPECT_EQ(world.advance(30, {.until_rest = true}).stop, Stop::rest);
    EXPECT_NEAR(world.position(ball).y, -1.4, 1e-4);
}

TEST(Spring, OfAnyStiffnessHoldsItsBall) {
    World2 world({.gravity = {0, -g}});
    const BallId ball = world.add_ball({.position = {1, 0}, .radius = 0.1});
    world.add_joint(
        {.type = JointType::spring, .a = ball, .anchor = Vec2{}, .stiffness = 1e9, .damping = 1e3});
    world.advance(period_at(std::numbers::pi / 2) / 4);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{0, -1}, 1e-3));
}

TEST(Rope, SnapsTautAtItsExactInstantAndReportsIt) {
    World2 world({.gravity = {0, -10}});
    const BallId ball = world.add_ball({.radius = 0.1, .mass = 2});
    const JointId rope =
        world.add_joint({.a = ball, .anchor = Vec2{}, .length = 5, .restitution = 0.5});
    expect_guarantees(world, 4);
    const auto events = events_in(world, 2.2, EventType::all);
    ASSERT_THAT(types_of(events), testing::ElementsAre(EventType::taut, EventType::taut));
    EXPECT_NEAR(events[0].time, 1, 1e-14);
    EXPECT_NEAR(events[1].time, 2, 1e-14);
    EXPECT_EQ(events[0].joint, rope);
    EXPECT_NEAR(events[0].impulse, 2 * 15, 1e-12);
    EXPECT_EQ(world.advance(9, {.until_rest = true}).stop, Stop::rest);
}

TEST(Rope, TowsAnotherBallWithTheMomentumOfBoth) {
    World3 world;
    const BallId tug =
        world.add_ball({.position = {1, 0, 0}, .velocity = {4, 0, 0}, .radius = 0.1});
    const BallId barge = world.add_ball({.radius = 0.1, .mass = 3});
    world.add_joint({.a = barge, .b = tug, .length = 3});
    const auto events = events_in(world, 2, EventType::taut);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].other.ball, tug);
    EXPECT_THAT(world.position(barge), IsNear(Vec3{1.5, 0, 0}, 1e-9));
}

// It leaves the circle where the sine of its height above the anchor is (v^2 / g - 2) / 3.
TEST(Rope, GoesSlackAboveItsAnchor) {
    World2 world({.gravity = {0, -g}});
    const BallId ball =
        world.add_ball({.position = {0, -1}, .velocity = {std::sqrt(3.5 * g), 0}, .radius = 0.1});
    world.add_joint({.a = ball, .anchor = Vec2{}});
    ASSERT_EQ(world.advance(3, {.stop_at = EventType::taut}).stop, Stop::event);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{0, -1}, 2e-3));
}

TEST(Rope, ThatAHitSlackensTakesNoPartInItsFriction) {
    World2 world({.friction = 0.2});
    world.add_obstacle({.type = ObstacleType::plane, .position = {0, -3.5}, .normal = {0, 1}});
    const BallId ball = world.add_ball({.position = {5, 0}, .velocity = {0, -5}, .radius = 0.5});
    world.add_joint({.type = JointType::rope, .a = ball, .anchor = Vec2{}});
    world.advance(1, {.stop_at = EventType::hit});
    // It comes with (-3, -4), and friction takes 2/7 of a solid sphere's slip.
    EXPECT_THAT(world.velocity(ball), IsNear(Vec2{-3 * 5.0 / 7, 4}, 1e-3));
}

TEST(Joints, ThatAnObstacleWouldTearMakeItGiveWay) {
    for (const JointType type : {JointType::rope, JointType::rod}) {
        for (const double speed : {0.5, 5.0, 50.0}) {
            World2 world({.gravity = {0, -g}, .restitution = 0.5, .friction = 0.3});
            const BallId bob = world.add_ball({.position = {0, -2}, .radius = 0.15});
            world.add_joint({.type = type, .a = bob, .anchor = Vec2{}});
            world.add_obstacle({.type = ObstacleType::block,
                                .position = {-3, 0},
                                .size = {1, 20},
                                .velocity = {speed, 0}});
            std::size_t jams = 0;
            for (int frame = 0; frame < 500; ++frame) {
                world.advance(0.02 / speed, {.record = EventType::jam});
                jams += world.events().size();
                ASSERT_LT(norm(world.position(bob)), 2.04) << speed;
                // Near dead centre a rigid lever would give any speed.
                ASSERT_LT(norm(world.velocity(bob)), 20 * speed) << speed;
            }
            EXPECT_EQ(jams, 1U) << speed;
        }
    }
}

TEST(Rod, PassesOnAPaddlesBounceToABallOfAnyMass) {
    World2 world;
    const BallId light = world.add_ball({.radius = 0.5});
    const BallId heavy = world.add_ball({.position = {3, 0}, .radius = 0.5, .mass = 1000});
    world.add_joint({.type = JointType::rod, .a = light, .b = heavy});
    world.add_obstacle({.position = {-2, 0}, .radius = 0.5, .velocity = {2, 0}});
    world.advance(1);
    EXPECT_NEAR(world.velocity(heavy).x, 4, 1e-6);
}

TEST(Rod, PassesOnAHitAtOnce) {
    World2 world;
    const BallId near = world.add_ball({.radius = 0.5});
    const BallId far = world.add_ball({.position = {3, 0}, .radius = 0.5});
    const BallId shot = world.add_ball({.position = {-2, 0}, .velocity = {3, 0}, .radius = 0.5});
    world.add_joint({.type = JointType::rod, .a = near, .b = far});
    world.advance(1, {.stop_at = EventType::hit});
    EXPECT_NEAR(world.velocity(shot).x, -1, 1e-8);
    EXPECT_NEAR(world.velocity(far).x, 2, 1e-8);
}

TEST(Rod, TakesTheVelocitiesOfBothItsBallsFromEditsAtOneInstant) {
    World2 world;
    const std::array balls{world.add_ball({.radius = 0.5}),
                           world.add_ball({.position = {0.7, 0}, .radius = 0.5})};
    world.add_joint({.type = JointType::rod, .a = balls[0], .b = balls[1]});
    world.advance(1);
    for (const BallId ball : balls) world.set_velocity(ball, {2, 0});
    world.advance(1);
    EXPECT_THAT(world.position(balls[1]), IsNear(Vec2{2.7, 0}, 1e-9));
    world.push(balls[0], {2, 0});
    world.advance(1);
    EXPECT_THAT(world.position(balls[1]), IsNear(Vec2{5.7, 0}, 1e-8));
    EXPECT_EQ(world.max_overlap(), 0);
}

TEST(Rod, ThatDoesNotFitDrawsItsBallsTogetherWithNoSpeed) {
    World2 world;
    const std::array balls{world.add_ball({.radius = 0.2}),
                           world.add_ball({.position = {3, 0}, .radius = 0.2})};
    world.add_joint({.type = JointType::rod, .a = balls[0], .b = balls[1], .length = 1});
    world.advance(5);
    EXPECT_THAT(world.position(balls[0]), IsNear(Vec2{1, 0}, 1e-5));
    EXPECT_NEAR(world.energy(), 0, 1e-8);
}

TEST(Rods, ThatRepeatEachOtherMakeARigidBodyThatLandsAndSleeps) {
    World2 world(
        {.box = Box2{{-9, 0}, {9, 9}}, .gravity = {0, -g}, .restitution = 0.3, .friction = 0.5});
    std::array<BallId, 4> corners;
    for (int i = 0; i < 4; ++i)
        corners[i] =
            world.add_ball({.position = Vec2{0, 3} + turned({1, 0}, 0.3 + i * std::numbers::pi / 2),
                            .radius = 0.2});
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = 0; j < i; ++j)
            world.add_joint({.type = JointType::rod, .a = corners[i], .b = corners[j]});
    }
    EXPECT_EQ(world.advance(30, {.until_rest = true}).stop, Stop::rest);
    EXPECT_NEAR(world.energy(), 4 * g * (0.2 + std::sqrt(0.5)), 1e-3);
}

TEST(CradleOnStrings, PassesItsHitToTheFarEndAgainAndAgain) {
    World2 world({.gravity = {0, -g}});
    std::vector<BallId> balls;
    for (int i = 0; i < 5; ++i) {
        const Vec2 anchor{0.2 * i, 0};
        balls.push_back(world.add_ball(
            {.position = anchor + turned({0, -1}, i == 0 ? -0.5 : 0), .radius = 0.1}));
        world.add_joint({.a = balls.back(), .anchor = anchor});
    }
    const double energy = world.energy();
    world.advance(period_at(0.5) * 20.5);
    EXPECT_THAT(world.position(balls[4]), IsNear(Vec2{0.8, 0} + turned({0, -1}, 0.5), 5e-3));
    EXPECT_THAT(world.position(balls[2]), IsNear(Vec2{0.4, -1}, 2e-3));
    EXPECT_NEAR(world.energy(), energy, 2e-3 * g * (1 - std::cos(0.5)));
}

TEST(Chain, WithABobAThousandTimesAsHeavyDoesNotStretch) {
    for (const JointType type : {JointType::rod, JointType::rope}) {
        World2 world({.gravity = {0, -g}});
        std::vector<BallId> links;
        for (int i = 1; i <= 100; ++i) {
            links.push_back(world.add_ball({.position = turned({0, -0.1 * i}, 0.5),
                                            .radius = 0.04,
                                            .mass = i == 100 ? 1000.0 : 1}));
            world.add_joint(i == 1 ? JointDef2{type, links[0], {}, Vec2{}}
                                   : JointDef2{type, links[i - 2], links.back()});
        }
        for (int frame = 0; frame < 30; ++frame) {
            world.advance(1.0 / 30);
            double length = norm(world.position(links[0]));
            for (std::size_t i = 1; i < links.size(); ++i)
                length += norm(world.position(links[i]) - world.position(links[i - 1]));
            ASSERT_NEAR(length, 10, 1e-4);
        }
        EXPECT_LT(world.position(links.back()).x, 3);
    }
}

TEST(Chain, ThatSnapsStraightGainsNoEnergyAtAnyRatioOfMasses) {
    for (const double mass : {1e2, 1e5, 1e6, 1e8}) {
        World2 world({.gravity = {0, -g}});
        const BallId link = world.add_ball({.position = {1, -1}, .radius = 0.1});
        const BallId bob = world.add_ball(
            {.position = {0.1, -2}, .velocity = {0, -5}, .radius = 0.1, .mass = mass});
        world.add_joint({.type = JointType::rod, .a = link, .anchor = Vec2{}});
        world.add_joint({.type = JointType::rod, .a = link, .b = bob});
        const double energy = world.energy();
        world.advance(0.3);
        EXPECT_LT(world.energy(), energy + 0.2 * mass) << mass;
        if (mass > 1e6) continue;
        EXPECT_NEAR(norm(world.position(link)), std::sqrt(2), 1e-6) << mass;
    }
}

TEST(Rods, ThatContradictEachOtherLeaveTheirBallsCalm) {
    World2 world({.gravity = {0, -g}});
    const BallId ball = world.add_ball({.position = {0, -1}, .radius = 0.1});
    for (const double length : {1.0, 1 + 1e-7, 1.2})
        world.add_joint({.type = JointType::rod, .a = ball, .anchor = Vec2{}, .length = length});
    EXPECT_EQ(world.advance(1, {.max_work = 100'000}).stop, Stop::reached);
    EXPECT_THAT(world.position(ball), IsNear(Vec2{0, -1.1}, 0.1));
}

TEST(Beads, ThatTouchOnARopeFallAndRest) {
    World2 world({.box = Box2{{-9, 0}, {9, 9}},
                  .gravity = {0, -g},
                  .restitution = 0.3,
                  .friction = 0.3,
                  .drag = 0.5});
    BallId last;
    for (int i = 0; i < 10; ++i) {
        const BallId bead =
            world.add_ball({.position = Vec2{0, 1} + turned({0.4 * i, 0}, 0.7), .radius = 0.2});
        if (i > 0) world.add_joint({.a = last, .b = bead});
        last = bead;
    }
    EXPECT_EQ(world.advance(60, {.until_rest = true, .max_work = 500'000}).stop, Stop::rest);
}

TEST(Joint, GoesWithItsBall) {
    World2 world({.gravity = {0, -10}});
    const BallId upper = world.add_ball({.position = {0, -1}, .radius = 0.1});
    const BallId lower = world.add_ball({.position = {0, -2}, .radius = 0.1});
    world.add_joint({.a = upper, .anchor = Vec2{}});
    const JointId between = world.add_joint({.a = upper, .b = lower});
    ASSERT_EQ(world.advance(5, {.until_rest = true}).stop, Stop::rest);
    world.remove_ball(upper);
    EXPECT_FALSE(world.contains(between));
    EXPECT_TRUE(world.joints().empty());
    EXPECT_THROW((void)world.tension(between), Error);
    expect_guarantees(world, 1);
    world.advance(1);
    EXPECT_NEAR(world.position(lower).y, -7, 1e-6);
}

TEST(Joint, ThatIsRefusedChangesNothing) {
    World2 world;
    const BallId a = world.add_ball({.radius = 0.1});
    const BallId b = world.add_ball({.position = {1, 0}, .radius = 0.1});
    const JointId rope = world.add_joint({.a = a, .b = b});
    const Bytes before = world.save();
    EXPECT_EQ(refused_field([&] { world.add_joint({.a = a, .b = b, .length = -1}); }), "length");
    EXPECT_EQ(refused_field([&] { world.add_joint({.a = a, .b = a}); }), "b");
    EXPECT_EQ(refused_field([&] { world.add_joint({.a = a}); }), "b");
    EXPECT_EQ(refused_field([&] { world.add_joint({.a = a, .b = b, .anchor = Vec2{}}); }),
              "anchor");
    EXPECT_EQ(refused_field([&] { world.set_joint(rope, {.a = a, .b = b, .stiffness = 1}); }),
              "stiffness");
    EXPECT_THROW(world.add_joint({.a = a, .b = {7, 1}}), Error);
    EXPECT_EQ(world.save(), before);
}

} // namespace
} // namespace carom::test
