#include "load.hpp"
#include "program.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

using RunCommand = InFolder;
using SlowRun = InFolder;
using MakeGasCommand = InFolder;

// The balls touch at t = 1 and x = 6, and leave at speeds 1 and 4 after an impulse of 16. The
// light one reaches the wall at t = 2, which takes an impulse of 32.
const char* const head_on = R"({"duration": 2.25, "box": {"min": [0, 0], "max": [12, 4]}, "balls": [
    {"position": [2, 2], "velocity": [3, 0], "radius": 1, "mass": 8, "color": "#e8402a"},
    {"position": [7, 2], "radius": 1, "mass": 4, "name": "light"}]})";

TEST_F(RunCommand, SummarisesAsOneJsonObject) {
    const Outcome outcome = carom("run - --json", {.input = head_on});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    std::map<std::string, double> summary = outcome.summary();
    EXPECT_EQ(summary.erase("simulate_seconds"), 1U);
    const std::map<std::string, double> expected{
        {"time", 2.25},         {"balls", 2},         {"ball_collisions", 1},
        {"wall_collisions", 1}, {"energy_start", 36}, {"energy_end", 36},
        {"max_overlap", 0},     {"interrupted", 0},   {"obstacle_collisions", 0},
        {"asleep", 0}};
    EXPECT_THAT(summary, testing::IsSupersetOf(expected));
    EXPECT_DOUBLE_EQ(summary.at("wall_pressure_xmax"), 32 / 2.25 / 4);
}

TEST_F(RunCommand, SummarisesInWords) {
    const Outcome outcome = carom("run -", {.input = head_on});
    EXPECT_NE(outcome.out.find("1 between balls, 1 with walls"), std::string::npos) << outcome.out;
}

TEST_F(RunCommand, WritesTheFinalState) {
    ASSERT_EQ(carom("run - --until 1.5 --out end.json", {.input = head_on}).status, 0);
    const formats::Scene<2> end = load<2>(folder.path("end.json"));
    EXPECT_EQ(end.world.time, 1.5);
    EXPECT_EQ(end.balls.at(0).position, Vec2(5.5, 2));
    EXPECT_EQ(end.balls.at(0).velocity, Vec2(1, 0));
    EXPECT_EQ(end.balls.at(1).position, Vec2(9, 2));
    EXPECT_EQ(end.balls.at(1).velocity, Vec2(4, 0));
    EXPECT_EQ(end.labels.get(0).color, (formats::Color{0xe8, 0x40, 0x2a}));
    EXPECT_EQ(end.labels.get(1).name, "light");
}

TEST_F(RunCommand, GoesOnFromItsOwnOutputInPlace) {
    folder.write("s.json", R"({"duration": 2, "gravity": [0, -2], "timeline": [
        {"time": 1, "gravity": [2, 0]}, {"time": 3, "gravity": [0, 2]}],
        "balls": [{"position": [0, 0], "radius": 1}]})");
    ASSERT_EQ(carom("run s.json --out s.json").status, 0);
    ASSERT_EQ(carom("run s.json --out s.json").status, 0);
    const formats::Scene<2> end = load<2>(folder.path("s.json"));
    EXPECT_EQ(end.world.time, 4);
    EXPECT_EQ(end.balls.at(0).position, Vec2(8, -6));
    EXPECT_EQ(end.balls.at(0).velocity, Vec2(4, 0));
}

TEST_F(RunCommand, ListsEachCollision) {
    ASSERT_EQ(carom("run - --events e.csv", {.input = head_on}).status, 0);
    EXPECT_EQ(folder.read("e.csv"), "time,kind,a,b,x,y,impulse\n"
                                    "1,ball,0,1,6,2,16\n"
                                    "2,wall,1,xmax,12,2,32\n");
}

TEST_F(RunCommand, ListsAndCountsCollisionsWithObstacles) {
    const char* const peg = R"({"obstacles": [
        {"type": "peg", "position": [0, 9], "radius": 1},
        {"type": "peg", "position": [7, 0], "radius": 2, "restitution": 0.5}],
        "balls": [{"position": [0, 0], "velocity": [2, 0], "radius": 1, "mass": 3}]})";
    const auto summary = carom("run - --json --events e.csv", {.input = peg}).summary();
    EXPECT_EQ(summary.at("obstacle_collisions"), 1);
    EXPECT_EQ(folder.read("e.csv"), "time,kind,a,b,x,y,impulse\n2,obstacle,0,1,5,0,9\n");
    EXPECT_NE(carom("run -", {.input = peg}).out.find("1 with obstacles"), std::string::npos);
}

TEST_F(RunCommand, ListsEveryCollisionOfARunOfManySlices) {
    const auto summary = carom("run brownian --until 10 --json --events e.csv").summary();
    const Table rows = parse_csv(folder.read("e.csv"));
    EXPECT_EQ(rows.size() - 1, summary.at("ball_collisions") + summary.at("wall_collisions"));
    for (std::size_t row = 2; row < rows.size(); ++row) {
        ASSERT_LE(std::stod(rows[row - 1][0]), std::stod(rows[row][0]));
    }
}

TEST_F(RunCommand, WritesFramesFromTheScenesTime) {
    const char* const flight = R"({"time": 10, "duration": 1.2, "gravity": [0, 0, -8],
        "balls": [{"position": [0, 1, 0], "velocity": [2, 0, 0], "radius": 1}]})";
    ASSERT_EQ(carom("run - --trajectory t.csv --fps 2", {.input = flight}).status, 0);
    EXPECT_EQ(folder.read("t.csv"), "time,id,x,y,z,vx,vy,vz\n"
                                    "10,0,0,1,0,2,0,0\n"
                                    "10.5,0,1,1,-1,2,0,-4\n"
                                    "11,0,2,1,-4,2,0,-8\n");
}

TEST_F(RunCommand, KeepsALastFrameThatRoundOffPutsPastTheEnd) {
    const char* const still = R"({"time": 0.1, "balls": [{"position": [0, 0], "radius": 1}]})";
    ASSERT_EQ(carom("run - --until 0.3 --trajectory t.csv --fps 10", {.input = still}).status, 0);
    EXPECT_EQ(folder.read("t.csv"), "time,id,x,y,vx,vy\n"
                                    "0.1,0,0,0,0,0\n0.2,0,0,0,0,0\n0.3,0,0,0,0,0\n");
}

TEST_F(RunCommand, EndsInTheSameBitsWhateverItRecords) {
    carom("run turning-gravity --out plain.json");
    carom("run turning-gravity --out filmed.json --trajectory t.csv --fps 7 --events e.csv "
          "--threads 2 --warmup 1 --msd m.csv");
    EXPECT_NE(folder.read("plain.json"), "");
    EXPECT_EQ(folder.read("plain.json"), folder.read("filmed.json"));
}

TEST_F(RunCommand, MovesTheSummaryAsideForAnOutputOnStandardOutput) {
    for (const std::string name : {"-", "/dev/stdout"}) {
        const Outcome outcome = carom("run - --events " + name, {.input = head_on});
        EXPECT_EQ(parse_csv(outcome.out).size(), 3U);
        EXPECT_NE(outcome.err.find("Collisions"), std::string::npos);
    }
}

TEST_F(RunCommand, PrefersAFileToABuiltInSceneOfItsName) {
    folder.write("bolas", head_on);
    EXPECT_EQ(carom("run bolas --json").summary().at("balls"), 2);
}

TEST_F(RunCommand, DoesNotTakeAProgramForTheBuiltInSceneOfItsName) {
    folder.write("carom", "#!/bin/sh\n");
    std::filesystem::permissions(folder.path("carom"), std::filesystem::perms::owner_all);
    EXPECT_EQ(carom("run carom --json").summary().at("balls"), 3);
}

TEST_F(SlowRun, OfAMillionBallsFitsInFiveHundredMegabytes) {
    const Outcome made =
        carom("make gas --balls 1000000 --dimensions 3 --packing 0.3 --periodic --out gas.json");
    ASSERT_EQ(made.status, 0) << made.err;
    const Outcome run = carom("run gas.json --until 0.2 --out gas.json");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_LT(run.peak_kilobytes * 1024, 500'000'000);
}

TEST_F(MakeGasCommand, WritesTheSceneThatItsFlagsDescribe) {
    const std::string make = "make gas --balls 50 --dimensions 3 --packing 0.4 --periodic "
                             "--radii 2 3 --out ";
    ASSERT_EQ(carom(make + "gas.json --seed 7").status, 0);
    const formats::Scene<3> gas = load<3>(folder.path("gas.json"));
    EXPECT_EQ(gas.balls.size(), 50U);
    EXPECT_TRUE(gas.world.box.value_or(Box3{}).periodic[2]);
    for (const BallDef3& ball : gas.balls) EXPECT_TRUE(ball.radius > 2 && ball.radius < 3);
    EXPECT_EQ(carom(make + "- --seed 7").out, folder.read("gas.json"));
    EXPECT_NE(carom(make + "- --seed 8").out, folder.read("gas.json"));
    EXPECT_EQ(carom("run gas.json").status, 0);
}

} // namespace
} // namespace carom::test
