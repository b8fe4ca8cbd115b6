// The scenes of tests/scene/cases, each of which once went wrong with default settings.
#include "formats/json/scene_json.hpp"
#include "support/events.hpp"

#include <fstream>

namespace carom::test {
namespace {

template <int D = 2> Running<D> load(const std::string& name) {
    std::ifstream in(CAROM_CASES "/" + name + ".json");
    const auto scene = std::get<formats::Scene<D>>(formats::read_scene_json(in, name));
    return Running<D>({scene.world, scene.balls});
}

/// Calls `check` after each frame.
void watch(World2& world, double until, const auto& check) {
    while (world.time() < until && !testing::Test::HasFailure()) {
        world.advance(1.0 / 240);
        check();
    }
}

TEST(FastBallInABowl, KeepsItsEnergy) {
    for (const auto& [speed, restitution] : {std::pair(100.0, 1.0), std::pair(150.0, 0.0)}) {
        Running<2> run = load("fast-in-bowl");
        run.world.set_restitution(restitution);
        run.world.set_velocity(run.ids[0], {speed, 0});
        const double energy = run.world.energy();
        watch(run.world, 7.5, [&] { EXPECT_NEAR(run.world.energy(), energy, 2e-4 * energy); });
    }
}

TEST(LightBallThatPushesAHeavyOne, GivesItItsOwnMomentum) {
    Running<2> run = load("light-pushes-heavy");
    run.world.advance(10);
    EXPECT_NEAR(run.velocity(0).x + 1e6 * run.velocity(1).x, 30, 1e-6);
}

TEST(AlmostElasticBed, StaysAGas) {
    Running<2> run = load("almost-elastic-bed");
    const double energy = run.world.energy();
    run.world.advance(50);
    EXPECT_NEAR(energy - run.world.energy(), 3, 1);
}

TEST(PinchWithFriction, LetsTheClockGoOn) {
    Running<3> run = load<3>("pinch-with-friction");
    EXPECT_EQ(run.world.advance(0.2, {.max_collisions = 50'000}).stop, Stop::reached);
}

TEST(TurningDrum, KeepsItsBall) {
    Running<2> run = load("drum");
    watch(run.world, 10, [&] { EXPECT_LT(norm(run.position(0)), 2.8 * std::sqrt(2) + 1e-3); });
}

TEST(MalletInACorner, LeavesThePuckInsideTheRail) {
    Running<2> run = load("mallet-in-corner");
    watch(run.world, 10,
          [&] { EXPECT_GT(std::min(run.position(0).x, run.position(0).y), 0.0298); });
}

TEST(CrushOnCloth, LetsThePegGiveWay) {
    Running<2> run = load("crush-on-cloth");
    World2 whole = run.world;
    watch(run.world, 4, [&] { EXPECT_LT(std::max(run.position(0).x, run.position(0).y), 5.11); });
    EXPECT_EQ(events_in(whole, 4, EventType::jam).size(), 1);
}

TEST(PaddleInAV, LeavesNoBallInAPlane) {
    Running<2> run = load("paddle-in-a-v");
    run.world.advance(30);
    for (const double side : {-1.0, 1.0}) {
        const Vec2 normal = Vec2{side, 0.5} / std::sqrt(1.25);
        for (const std::size_t ball : {0, 1})
            EXPECT_GT(dot(run.position(ball) - Vec2{8, 0}, normal), 0.9 * 0.995);
    }
}

TEST(OverlappingTiles, CannotBeFelt) {
    Running<2> run = load("overlapping-tiles");
    run.world.advance(1);
    const std::uint64_t hits = run.world.collision_counts().obstacle;
    watch(run.world, 2, [&] { EXPECT_NEAR(run.position(0).y, 0.021, 1e-9); });
    EXPECT_GT(run.position(0).x, 9);
    EXPECT_EQ(run.world.collision_counts().obstacle, hits);
}

TEST(SlowGlide, GoesOn) {
    Running<2> run = load("slow-glide");
    run.world.advance(20);
    EXPECT_NEAR(run.position(0).x, 1.2, 1e-9);
}

TEST(PuttUphill, RollsBack) {
    Running<2> run = load("putt-uphill");
    run.world.advance(10);
    const double slope = 2 * std::numbers::pi / 180;
    const double up = 5.0 / 7 * g * (std::sin(slope) + 0.02 * std::cos(slope));
    const double down = 5.0 / 7 * g * (std::sin(slope) - 0.02 * std::cos(slope));
    const double way = 0.6 * 0.6 / (2 * up) - down * std::pow(10 - 0.6 / up, 2) / 2;
    EXPECT_NEAR(dot(run.position(0), turned({1, 0}, slope)), way, 0.002 * -way);
}

TEST(SleeperOnALift, GoesDownWithIt) {
    Running<2> run = load("sleeper-on-lift");
    run.world.advance(3);
    EXPECT_NEAR(run.position(0).y, -2.5, 1e-6);
}

TEST(DeadStop, ComesToRest) {
    Running<2> run = load("dead-stop");
    const AdvanceResult result = run.world.advance(100, {.until_rest = true});
    EXPECT_EQ(result.stop, Stop::rest);
    run.world.advance(1e-9);
    EXPECT_EQ(run.world.asleep_count(), 2);
}

} // namespace
} // namespace carom::test
