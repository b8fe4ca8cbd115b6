#include "load.hpp"
#include "program.hpp"

#include <algorithm>
#include <cmath>

namespace carom::test {
namespace {

using BuiltInScenes = InFolder;
using SlowBuiltInScenes = InFolder;

class SettlingScene : public InFolder {
protected:
    /// The scene at rest, which it must reach within its duration.
    template <int D> formats::Scene<D> settle(const std::string& name) {
        const Outcome outcome = carom("run " + name + " --until rest --out end.json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        formats::Scene<D> end = load<D>(folder.path("end.json"));
        EXPECT_LT(end.world.time, end.duration);
        return end;
    }
};
using SlowSettlingScene = SettlingScene;

template <int D> double top_of(const formats::Scene<D>& scene) {
    double top = scene.balls.at(0).position.y;
    for (const BallDef<D>& ball : scene.balls) top = std::max(top, ball.position.y);
    return top;
}

TEST_F(BuiltInScenes, AreTheFilesUnderScenesAndRun) {
    const std::string list = "\n" + carom("scenes").out;
    for (const auto& file : std::filesystem::directory_iterator(CAROM_SCENES)) {
        const std::string name = file.path().stem();
        SCOPED_TRACE(name);
        const auto expect_run = [&](const auto& scene) {
            EXPECT_NE(list.find("\n" + name + " "), std::string::npos);
            EXPECT_NE(list.find(" " + scene.description + "\n"), std::string::npos);
            const Outcome outcome = carom("run " + name + " --until 0.5 --json --out end.json");
            ASSERT_EQ(outcome.status, 0) << outcome.err;
            EXPECT_EQ(outcome.summary().at("time"), 0.5);
            const auto summary = outcome.summary();
            EXPECT_EQ(summary.at("balls") - summary.at("poured") + summary.at("removed"),
                      scene.balls.size());
            EXPECT_EQ(carom("check end.json").status, 0);
        };
        std::visit(expect_run, formats::load_scene(file.path()));
    }
}

TEST_F(BuiltInScenes, GalperinCountsTheDigitsOfPi) {
    const auto summary = carom("run galperin --json").summary();
    EXPECT_EQ(summary.at("ball_collisions") + summary.at("wall_collisions"), 3141);
}

TEST_F(BuiltInScenes, CradleMovesOnlyTheFarBall) {
    ASSERT_EQ(carom("run cradle --until 1 --out end.json").status, 0);
    const formats::Scene<2> end = load<2>(folder.path("end.json"));
    for (const BallDef2& ball : end.balls) {
        EXPECT_EQ(ball.velocity, Vec2(&ball == &end.balls.back() ? 4 : 0, 0));
    }
}

TEST_F(SettlingScene, MarblesAreAllMoved) {
    const formats::Scene<2> start = load<2>("marbles");
    const formats::Scene<2> end = settle<2>("marbles");
    for (std::size_t i = 0; i < start.balls.size(); ++i) {
        EXPECT_NE(end.balls.at(i).position, start.balls[i].position);
    }
}

TEST_F(BuiltInScenes, HalfPipeHasNoHitAndKeepsItsEnergy) {
    const auto summary = carom("run half-pipe --json").summary();
    EXPECT_EQ(summary.at("obstacle_collisions"), 0);
    // The five balls would lose 168 by coming to rest at the bottom.
    EXPECT_NEAR(summary.at("energy_end"), summary.at("energy_start"), 0.5);
}

TEST_F(SlowBuiltInScenes, ShakenBedLiftsTheLargeBallAboveMostOfTheOthers) {
    ASSERT_EQ(carom("run shaken-bed --out end.json").status, 0);
    const std::vector<BallDef2> balls = load<2>(folder.path("end.json")).balls;
    const auto is_lower = [&](const BallDef2& ball) {
        return ball.position.y < balls[0].position.y;
    };
    EXPECT_GT(std::ranges::count_if(balls, is_lower), 0.7 * balls.size());
}

TEST_F(SettlingScene, EveryMarbleEndsInTheDishOrTheCup) {
    for (const char* name : {"marble-run", "funnel-3d"}) {
        const formats::Scene<3> end = settle<3>(name);
        const ObstacleDef3& vessel = end.world.obstacles.back();
        for (const BallDef3& ball : end.balls) {
            const Vec3 offset = ball.position - vessel.position;
            EXPECT_LT(std::hypot(offset.x, offset.z), vessel.points.back().x) << name;
            EXPECT_GT(offset.y, vessel.points.front().y) << name;
            EXPECT_LT(offset.y, vessel.points.back().y) << name;
        }
    }
}

// The balls cover about 45 square units: with their gaps, a segment about 5 high.
TEST_F(SettlingScene, BowlEndsWithItsBallsAtTheBottom) { EXPECT_LT(top_of(settle<2>("bowl")), -2); }

// 1,000 discs of mean area 0.458 stand 28.6 high in a width of 20, at a packing of 0.8.
TEST_F(SlowSettlingScene, PileIsDenselyPacked) { EXPECT_NEAR(top_of(settle<2>("pile")), 28.6, 2); }

// 1,000 spheres of mean volume 0.245 stand 5.3 high on 81 square units, at a packing of 0.57.
TEST_F(SlowSettlingScene, PileInSpaceIsDenselyPacked) {
    EXPECT_NEAR(top_of(settle<3>("pile-3d")), 5.3, 0.8);
}

TEST_F(SlowSettlingScene, HourglassDrainsToTheLastGrain) {
    EXPECT_LT(top_of(settle<2>("hourglass")), 0);
}

// A normal distribution has 68% of its mass within one standard deviation, and an even one 58%.
TEST_F(SlowSettlingScene, GaltonBoardFillsItsBinsToABell) {
    const formats::Scene<2> end = settle<2>("galton-board");
    constexpr double lowest_pegs = 6.7;
    EXPECT_LT(top_of(end), lowest_pegs);
    const double count = end.balls.size();
    double variance = 0;
    for (const BallDef2& ball : end.balls) variance += ball.position.x * ball.position.x / count;
    const auto near_the_middle =
        std::count_if(end.balls.begin(), end.balls.end(), [&](const auto& ball) {
            return std::abs(ball.position.x) < std::sqrt(variance);
        });
    EXPECT_NEAR(near_the_middle / count, 0.68, 0.06);
}

} // namespace
} // namespace carom::test
