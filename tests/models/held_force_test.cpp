// Forces on balls that roll, hang or push each other, and so move in ticks.
#include "support/guarantees.hpp"

namespace carom::test {
namespace {

constexpr double rolling_mass = 1.4; ///< Of a solid sphere whose mass is 1.
constexpr std::array frame_rates{60, 144, 1000};

World3 floor_of(WorldDef3 definition) {
    definition.gravity.z = -g;
    definition.restitution = 0;
    definition.rolling_resistance = 0;
    World3 world(definition);
    world.add_obstacle({.type = ObstacleType::plane, .normal = {0, 0, 1}});
    return world;
}

BallDef3 roller(double speed) {
    return {.position = {0, 0, 0.5},
            .velocity = {speed, 0, 0},
            .radius = 0.5,
            .angular_velocity = {0, 2 * speed, 0}};
}

void expect_roll(WorldDef3 definition, const std::function<double(double)>& way) {
    for (const double tolerance : {1e-4, 1e-6}) {
        definition.friction = 4;
        definition.path_tolerance = tolerance;
        World3 world = floor_of(definition);
        const BallId ball = world.add_ball(roller(4));
        for (const double time : {0.1, 0.35, 2.0}) {
            world.advance_to(time);
            EXPECT_NEAR(world.position(ball).x, way(time), tolerance * way(time)) << time;
        }
    }
}

TEST(RollingBall, IsSlowedByEachKindOfDragWithinThePathTolerance) {
    const auto decaying = [](double rate) {
        return [rate](double time) { return 4 * (1 - std::exp(-rate * time)) / rate; };
    };
    for (const double drag : {2.0, 20.0}) {
        expect_roll({.drag = drag}, decaying(drag / rolling_mass));
        expect_roll({.angular_drag = drag}, decaying(drag * 0.4 / rolling_mass));
        const double rate = drag / 10 / rolling_mass;
        expect_roll({.quadratic_drag = drag / 10},
                    [rate](double time) { return std::log1p(4 * rate * time) / rate; });
    }
}

// The closed form is that of the same putt seen from above.
TEST(SlidingBall, CurvesAcrossASlopeAsTheClosedFormSays) {
    constexpr double slope = 0.6;
    World3 world = floor_of({.gravity = {0, slope, 0}, .deceleration = 1});
    const BallId ball = world.add_ball(roller(3));
    world.advance(6);
    const Vec3 end{18 / (4 - slope * slope), slope * 9 / (4 * (1 - slope * slope)), 0.5};
    EXPECT_THAT(world.position(ball), IsNear(end, 1e-4 * norm(end)));
}

TEST(Drag, TakesNoWeightOffARod) {
    for (const double drag : {5.0, 1e4}) {
        World2 world({.gravity = {0, -g}, .drag = drag});
        const BallId bob = world.add_ball({.position = {0, -1}, .radius = 0.1});
        const JointId rod = world.add_joint({.type = JointType::rod, .a = bob, .anchor = Vec2{}});
        world.advance(3);
        EXPECT_NEAR(world.tension(rod), g, 1e-6);
    }
}

TEST(Drag, DampsASpringAsTheClosedFormSays) {
    World2 world({.drag = 6});
    const BallId ball = world.add_ball({.position = {3, 0}, .radius = 0.1});
    world.add_joint(
        {.type = JointType::spring, .a = ball, .anchor = Vec2{}, .length = 2, .stiffness = 25});
    world.advance(0.5);
    EXPECT_NEAR(world.position(ball).x, 2 + std::exp(-1.5) * (std::cos(2) + 0.75 * std::sin(2)),
                1e-4);
}

/// Five balls in a row, of which the first has this force.
World2 train(double deceleration, double force, bool has_rods) {
    World2 world({.restitution = 0, .deceleration = deceleration});
    BallId last = world.add_ball({.radius = 0.5, .force = {force, 0}});
    for (int place = 1; place < 5; ++place) {
        const BallId ball = world.add_ball({.position = {1.0 * place, 0}, .radius = 0.5});
        if (has_rods) world.add_joint({.type = JointType::rod, .a = last, .b = ball});
        last = ball;
    }
    return world;
}

TEST(Deceleration, HoldsBallsThatAnotherPushesTooWeakly) {
    for (const bool has_rods : {false, true}) {
        World2 held = train(2, 9, has_rods);
        EXPECT_EQ(held.advance(10, {.until_rest = true}).stop, Stop::rest);
        EXPECT_LT(held.position(held.balls()[0]).x, 0.005);

        World2 moved = train(2, 20, has_rods);
        moved.advance(10);
        EXPECT_NEAR(moved.position(moved.balls()[0]).x, 100, 0.2);
    }
}

TEST(Deceleration, HoldsABallAgainstAWeakTorque) {
    World3 world = floor_of({.friction = 1, .deceleration = 2});
    const BallId ball = world.add_ball(roller(0));
    world.set_torque(ball, {0, 0.8, 0});
    EXPECT_EQ(world.advance(10, {.until_rest = true}).stop, Stop::rest);
    EXPECT_LT(world.position(ball).x, 1e-3);
}

/// Plays two seconds, with an edit before each frame that gets a number too small to matter.
template <int D> void play(World<D>& world, int rate, const std::function<void(double)>& edit) {
    for (int frame = 0; frame < 2 * rate; ++frame) {
        edit(frame % 2 * 1e-9);
        world.advance(1.0 / rate);
    }
}

TEST(ForceThatIsSetInEachFrame, TowsATrainAtAnyFrameRate) {
    for (const int rate : frame_rates) {
        World2 world = train(0, 5, true);
        const BallId first = world.balls()[0];
        play(world, rate, [&](double little) { world.set_force(first, {5 + little, 0}); });
        EXPECT_NEAR(world.position(first).x, 2, 1e-4) << rate;
    }
}

TEST(ForceThatIsSetInEachFrame, MovesABallOverTheFloorHoweverItIsSet) {
    for (const int rate : frame_rates) {
        World3 by_ball = floor_of({});
        const BallId ball = by_ball.add_ball(roller(1));
        World3 by_zone = by_ball;
        play(by_ball, rate, [&](double little) {
            BallDef3 pushed = by_ball.ball(ball);
            pushed.force.x = 1 + little;
            by_ball.set_ball(ball, pushed);
        });
        EXPECT_NEAR(by_ball.position(ball).x, 4, 4e-4) << rate;

        const auto slope = [](double pull) {
            return ObstacleDef3{.radius = 9, .zone = ZoneDef3{.gravity = Vec3{pull, 0, -g}}};
        };
        const ObstacleId zone = by_zone.add_obstacle(slope(1));
        play(by_zone, rate, [&](double little) { by_zone.set_obstacle(zone, slope(1 + little)); });
        EXPECT_NEAR(by_zone.position(ball).x, 4, 4e-4) << rate;
    }
}

// At its top speed v, a force f turns it so that it goes (v^2 / f) ln cosh(f t / v) along that.
TEST(ForceThatIsSetInEachFrame, TurnsABallAtItsTopSpeed) {
    for (const int rate : frame_rates) {
        World3 world = floor_of({});
        BallDef3 limited = roller(3);
        limited.max_speed = 3;
        const BallId ball = world.add_ball(limited);
        play(world, rate, [&](double little) { world.set_force(ball, {0, 3 + little, 0}); });
        EXPECT_NEAR(world.position(ball).y, 3 * std::log(std::cosh(2)), 0.02) << rate;
    }
}

TEST(SteeringThatIsSetInEachFrame, KeepsABallOnTheFloorUnderItsTarget) {
    for (const int rate : frame_rates) {
        World3 world = floor_of({});
        const BallId ball = world.add_ball(roller(3));
        play(world, rate, [&](double /*little*/) {
            world.steer(ball, {.target = {3 * world.time(), 0, 0.49},
                               .max_force = 500,
                               .velocity = {3, 0, 0},
                               .duration = 1.0 / rate});
        });
        EXPECT_NEAR(world.position(ball).x, 6, 1e-4) << rate;
        EXPECT_NEAR(world.velocity(ball).x, 3, 1e-3) << rate;
    }
}

constexpr double mount_error = 0.006; ///< Half of what its speed changes by in a step.

ObstacleDef2 platform(const SliderDef2& slider) {
    return {.type = ObstacleType::block, .size = {2, 0.2}, .slider = slider};
}

TEST(Slider, TakesItsForcesInFullHoweverOftenTheyAreSet) {
    for (const int rate : frame_rates) {
        World2 driven;
        const ObstacleId slider = driven.add_obstacle(platform({.mass = 2, .axis = {0, 1}}));
        World2 tilted = driven;
        play(driven, rate, [&](double little) { driven.set_motor(slider, 99, 2 + little); });
        play(tilted, rate, [&](double little) { tilted.set_gravity({0, 1 + little}); });
        for (const World2* world : {&driven, &tilted}) {
            EXPECT_NEAR(world->obstacle(slider).velocity.y, 2, 1e-6) << rate;
            EXPECT_NEAR(world->obstacle(slider).position.y, 2, 2 * mount_error) << rate;
        }
    }
}

TEST(Slider, IsDampedAlikeHoweverOftenItIsHitOrEdited) {
    for (const int rate : frame_rates) {
        World2 pelted;
        const ObstacleId slider =
            pelted.add_obstacle(platform({.mass = 2, .axis = {0, 1}, .damping = 1}));
        pelted.set_motion(slider, {.velocity = {0, 1}});
        World2 edited = pelted;
        play(pelted, rate, [&](double /*little*/) {
            for (const BallId speck : pelted.balls()) pelted.remove_ball(speck);
            pelted.add_ball({.position = pelted.obstacle(slider).position + Vec2{0, 0.2001},
                             .velocity = {0, -1},
                             .radius = 0.1,
                             .mass = 1e-12});
        });
        EXPECT_EQ(pelted.collision_counts().obstacle, 2U * static_cast<unsigned>(rate));
        play(edited, rate, [&](double little) {
            ObstacleDef2 rougher = edited.obstacle(slider);
            rougher.friction = little;
            edited.set_obstacle(slider, rougher);
        });
        for (const World2* world : {&pelted, &edited})
            EXPECT_NEAR(world->obstacle(slider).velocity.y, std::exp(-1), 1e-6) << rate;
    }
}

TEST(Slider, LiftsABallAlikeHoweverOftenTheForcesAreSet) {
    for (const int rate : frame_rates) {
        World2 world({.gravity = {0, -10}, .restitution = 0});
        const ObstacleId lift =
            world.add_obstacle(platform({.mass = 2, .axis = {0, 1}, .motor = SliderMotor{99, 36}}));
        world.add_ball({.position = {0, 0.6}, .radius = 0.5});
        play(world, rate, [&](double little) { world.set_gravity({0, little - 10}); });
        EXPECT_NEAR(world.obstacle(lift).position.y, 4, 4e-4) << rate;
    }
}

} // namespace
} // namespace carom::test
