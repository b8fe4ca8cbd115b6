#include "program.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Measuring = InFolder;
using SlowReproduction = InFolder;

// They meet at times 1 and 3, each time with an impulse of 2 at a distance of 1.
const char* const two_discs = R"({"duration": 4,
    "box": {"min": [0, 0], "max": [6, 5], "periodic": [true, true]}, "balls": [
    {"position": [1, 1], "velocity": [1, 0], "radius": 0.5},
    {"position": [4, 1], "velocity": [-1, 0], "radius": 0.5}]})";

TEST_F(Measuring, StartsAtTheWarmUp) {
    const auto summary = carom("run - --json --warmup 2.5", {.input = two_discs}).summary();
    EXPECT_EQ(summary.at("ball_collisions"), 2);
    EXPECT_DOUBLE_EQ(summary.at("temperature"), 1);
    EXPECT_DOUBLE_EQ(summary.at("compressibility"), 1 + 2 / (2 * 2 * 1.5));
    EXPECT_DOUBLE_EQ(summary.at("pressure"), summary.at("compressibility") * 2 / 30);
    EXPECT_DOUBLE_EQ(summary.at("collision_rate"), 1 / 1.5);
    // One block in 32 has all of the virial, so the error is as large as the excess.
    EXPECT_NEAR(summary.at("compressibility_error"), 1.0 / 3, 1e-12);
    EXPECT_THAT(carom("run - --warmup 2.5", {.input = two_discs}).out,
                HasSubstr("PV/NkT = 1.33 ± 0.33"));
}

TEST_F(Measuring, GivesNullForWhatASceneDoesNotDefine) {
    EXPECT_THAT(carom("run bowl --until 0.1 --json").out, HasSubstr(R"("compressibility": null)"));
}

TEST_F(Measuring, CountsAPocketedBallApartFromTheSleepers) {
    const char* const table = R"({"duration": 4, "deceleration": 1,
        "obstacles": [{"type": "pocket", "position": [3, 0], "radius": 1}],
        "balls": [{"position": [0, 0], "velocity": [3, 0], "radius": 0.5}]})";
    const auto summary = carom("run - --json", {.input = table}).summary();
    EXPECT_EQ(summary.at("pocketed"), 1);
    EXPECT_EQ(summary.at("asleep"), 0);
    EXPECT_THAT(carom("run -", {.input = table}).out, HasSubstr("1 in 2D, 1 pocketed"));
}

TEST_F(Measuring, GivesNoFigureForARoomThatIsNotKnown) {
    const char* const divided = R"({"duration": 1, "box": {"min": [0, 0], "max": [9, 9]},
        "obstacles": [{"type": "chain", "points": [[4, 0], [4, 9]]}],
        "balls": [{"position": [2, 2], "radius": 0.5}, {"position": [7, 2], "radius": 0.5}]})";
    const Outcome outcome = carom("run - --json --rdf g.csv", {.input = divided});
    EXPECT_THAT(outcome.out, HasSubstr(R"("wall_pressure_ymin": null)"));
    EXPECT_THAT(outcome.err, HasSubstr("g.csv is empty"));
    EXPECT_EQ(folder.read("g.csv"), "r,g\n");
}

TEST_F(Measuring, WritesEachTableAsCsv) {
    ASSERT_EQ(carom("run - --rdf g.csv --rdf-range 2 --rdf-bin 1 --msd m.csv --speeds s.csv "
                    "--energy k.csv --samples 2",
                    {.input = two_discs})
                  .status,
              0);
    EXPECT_EQ(folder.read("k.csv"), "time,kinetic,total,temperature\n0,1,1,1\n2,1,1,1\n4,1,1,1\n");
    EXPECT_EQ(folder.read("g.csv"), "r,g\n0.5,0\n1.5,0\n");
    EXPECT_THAT(parse_csv(folder.read("m.csv")).at(0),
                ElementsAre("lag", "msd", "windows", "enskog"));
    EXPECT_THAT(parse_csv(folder.read("s.csv")).back(), ElementsAre("1.0078125", "64", testing::_));
}

TEST_F(Measuring, AddsErrorsAtTheEndOfEachRowOnRequest) {
    ASSERT_EQ(carom("run - --errors --msd m.csv --profile p.csv", {.input = two_discs}).status, 0);
    EXPECT_THAT(parse_csv(folder.read("m.csv")).at(0),
                ElementsAre("lag", "msd", "windows", "enskog", "msd_error"));
    EXPECT_THAT(parse_csv(folder.read("p.csv")).at(0),
                ElementsAre("y", "packing", "vx", "vy", "temperature", "packing_error", "vx_error",
                            "vy_error", "temperature_error"));
}

TEST_F(Measuring, FollowsTheEnergyUntilRest) {
    const char* const puck = R"({"duration": 1, "deceleration": 1,
        "balls": [{"position": [0, 0], "velocity": [6, 0], "radius": 1}]})";
    ASSERT_EQ(carom("run - --until rest --energy k.csv --samples 1", {.input = puck}).status, 0);
    EXPECT_EQ(folder.read("k.csv"), "time,kinetic,total,temperature\n0,18,18,18\n1,12.5,12.5,12.5\n"
                                    "3,4.5,4.5,4.5\n6,0,0,0\n");
}

TEST_F(SlowReproduction, AgreesWithEveryPublishedValue) {
    const Outcome outcome = carom("reproduce --collisions 300000");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    for (const char* published : {"1.5216", "3.9840", "9.4041", "2.0633", "4.1064", "6.4553",
                                  "0.896", "-3.672", "0.1132", "0.5236"})
        EXPECT_THAT(outcome.out, HasSubstr(published));
}

} // namespace
} // namespace carom::test
