// Scenes whose balls come and go, and the outputs that granular studies need.
#include "load.hpp"
#include "program.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Grains = InFolder;

// The first ball is removed at time 0.5, and its index is free for the source's.
const char* const conveyor = R"({"duration": 3.5, "box": {"min": [0, 0], "max": [9, 9]},
    "obstacles": [{"type": "pocket", "position": [8, 1], "radius": 1, "removes": true}],
    "sources": [{"ball": {"radius": 0.25, "velocity": [1, 0], "name": "grain", "color": "#f00"},
                 "min": [1, 5], "max": [1, 5], "rate": 1, "count": 5}],
    "time": 0.25,
    "balls": [{"position": [6, 1], "velocity": [4, 0], "radius": 0.5, "name": "first"}]})";

TEST_F(Grains, ThatArePouredHaveTheirSourcesLabelInEveryFile) {
    const auto summary =
        carom("run - --json --until 2.5 --out s.carom", {.input = conveyor}).summary();
    EXPECT_EQ(summary.at("poured"), 2);
    EXPECT_EQ(summary.at("removed"), 1);
    EXPECT_EQ(summary.at("balls"), 2);
    EXPECT_EQ(carom("run s.carom --json --until 3.5 --out s.json").summary().at("poured"), 1);
    ASSERT_EQ(carom("run s.json --until 9 --out t.json").status, 0);
    const formats::Scene<2> end = load<2>(folder.path("t.json"));
    ASSERT_EQ(end.balls.size(), 5);
    for (std::size_t ball = 0; ball < end.balls.size(); ++ball)
        EXPECT_EQ(end.labels.get(ball), (formats::Label{formats::Color{255, 0, 0}, "grain"}));
}

TEST_F(Grains, HaveEventsWhenTheyComeAndGo) {
    ASSERT_EQ(carom("run - --until 1.5 --events e.csv", {.input = conveyor}).status, 0);
    EXPECT_EQ(folder.read("e.csv"),
              "time,kind,a,b,x,y,impulse\n0.5,pocket,0,0,7,1,0\n1,pour,0,,1,5,0\n");
}

TEST_F(Grains, ThatAPocketKeepsHaveNoEvent) {
    ASSERT_EQ(carom("run - --events e.csv", {.input = R"({
        "obstacles": [{"type": "pocket", "position": [3, 0], "radius": 1}],
        "balls": [{"position": [0, 0], "velocity": [3, 0], "radius": 0.5}]})"})
                  .status,
              0);
    EXPECT_EQ(folder.read("e.csv"), "time,kind,a,b,x,y,impulse\n");
}

TEST_F(Grains, ComeAndGoTheSameThroughACheckpoint) {
    folder.write("s.json", conveyor);
    const std::string flags =
        " --json --by name --profile p.csv --msd m.csv --events e.csv --trajectory t.csv";
    const auto outputs = [&](const std::string& arguments) {
        auto summary = carom("run s.json" + flags + arguments).summary();
        summary.erase("simulate_seconds");
        return std::tuple(summary, folder.read("p.csv"), folder.read("m.csv"), folder.read("e.csv"),
                          folder.read("t.csv"));
    };
    const auto whole = outputs("");
    EXPECT_EQ(outputs(" --checkpoint c.carom"), whole);
    EXPECT_EQ(outputs(" --checkpoint c.carom"), whole);
    EXPECT_TRUE(failed(carom("run c.carom --profile p.csv --profile-axis x"), 2,
                       "with another --profile-axis"));
}

std::string silo(const std::string& source, const std::string& more = "") {
    return R"({"box": {"min": [0, 0], "max": [1.01, 6]}, "gravity": [0, -10], "restitution": 0, )" +
           more +
           R"("sources": [{"ball": {"radius": 0.5, "mass": 2}, "min": [0.505, 5], "max": [0.505, 5], "rate": 0.1)" +
           source + "}]}";
}

TEST_F(Grains, RestOnceAllArePouredAndThenPressOnEachOtherWithTheirWeight) {
    const Outcome outcome =
        carom("run - --until rest --json --contacts c.csv", {.input = silo(R"(, "count": 2)")});
    EXPECT_EQ(outcome.summary().at("asleep"), 2);
    const Table rows = parse_csv(folder.read("c.csv"));
    ASSERT_EQ(rows.size(), 3);
    EXPECT_THAT(rows[0], ElementsAre("kind", "a", "b", "x", "y", "fx", "fy"));
    std::map<std::string, double> lifts;
    for (std::size_t i = 1; i < rows.size(); ++i)
        lifts[rows[i][0] + " " + rows[i][1] + " " + rows[i][2]] = std::stod(rows[i][6]);
    EXPECT_NEAR(lifts["wall 0 ymin"], 40, 0.4);
    EXPECT_NEAR(lifts["ball 0 1"], -20, 0.2);
}

TEST_F(Grains, ThatAreDrivenForEverAreNotWaitedFor) {
    const auto gives_up = [&](const std::string& scene, const char* cause) {
        return failed(carom("run - --until rest", {.input = scene}), 1, cause);
    };
    EXPECT_TRUE(gives_up(silo(""), "sources[0] pours for ever"));
    EXPECT_TRUE(gives_up(silo(R"(, "count": 9)"), "has no room"));
    EXPECT_TRUE(gives_up(silo(R"(, "count": 1)", R"("thermostat": {"temperature": 1, "rate": 1},)"),
                         "thermostat"));
    EXPECT_TRUE(
        gives_up(silo(R"(, "count": 1)", R"("obstacles": [{"type": "plane", "position": [0, 1],
        "normal": [0, 1], "oscillation": {"amplitude": [0, 0.1], "period": 1}}],)"),
                 "obstacles[0] moves for ever"));
}

TEST_F(Grains, MustBeClearOfAShakenFloorWhereItIsAtTheStart) {
    const auto check = [&](const std::string& time) {
        return carom("check -",
                     {.input = R"({"time": )" + time + R"(, "obstacles": [{"type": "plane",
            "position": [0, 0], "normal": [0, 1], "oscillation": {"amplitude": [0, 1], "period": 4}}],
            "balls": [{"position": [0, 0], "radius": 0.5}]})"});
    };
    EXPECT_TRUE(failed(check("1"), 2, "is behind obstacles[0]"));
    EXPECT_EQ(check("3").status, 0);
}

TEST_F(Grains, NeedNoListIfThereIsASource) {
    EXPECT_THAT(carom("check -", {.input = silo("")}).out, HasSubstr("0 balls and 1 source"));
    EXPECT_TRUE(failed(carom("check -", {.input = "{}"}), 2, R"(missing key "balls")"));
}

TEST_F(Grains, HaveUnwrappedPositionsOnRequest) {
    const char* const lapper =
        R"({"duration": 2, "box": {"min": [0, 0], "max": [4, 4], "periodic": [true, true]},
        "balls": [{"position": [1, 1], "velocity": [5, -1], "radius": 0.5}]})";
    ASSERT_EQ(carom("run - --unwrapped --trajectory t.csv --fps 0.5 --out o.csv", {.input = lapper})
                  .status,
              0);
    EXPECT_THAT(parse_csv(folder.read("t.csv")).back(),
                ElementsAre("2", "0", "11", "-1", "5", "-1"));
    EXPECT_THAT(folder.read("o.csv"), HasSubstr("11,-1,"));
    EXPECT_TRUE(failed(carom("run - --unwrapped --shear-rate 1 --out o.json", {.input = lapper}), 2,
                       "can't be read back"));
}

TEST_F(Grains, OfEachNameGetColumnsThatStayText) {
    const char* const pair = R"({"duration": 1, "box": {"min": [0, 0], "max": [9, 9]}, "balls": [
        {"position": [1, 1], "velocity": [2, 0], "radius": 0.5, "name": "=a,\"b"},
        {"position": [5, 5], "radius": 0.5}]})";
    const auto summary = carom("run - --json --by name --speeds s.csv", {.input = pair}).summary();
    EXPECT_DOUBLE_EQ(summary.at("species/=a,\"b/temperature"), 2);
    EXPECT_EQ(summary.at("species//temperature"), 0);
    EXPECT_THAT(
        folder.read("s.csv"),
        testing::StartsWith(R"(speed,density,maxwell,density[],"density[=a,""b]",density_error,)"));
}

TEST_F(Grains, TakeThermalSettingsFromFlags) {
    ASSERT_EQ(
        carom("make gas --balls 50 --dimensions 2 --packing 0.1 --periodic --out g.json").status,
        0);
    ASSERT_EQ(
        carom("convert g.json h.json --well 1.5,2 --thermostat 3 0.5 --shear-rate -4 --seed 7")
            .status,
        0);
    const WorldDef2 world = load<2>(folder.path("h.json")).world;
    EXPECT_EQ(world.well, (Well{1.5, 2}));
    EXPECT_EQ(world.thermostat, (Thermostat{3, 0.5}));
    EXPECT_EQ(world.box.value_or(Box2{}).shear_rate, -4);
    EXPECT_EQ(world.seed, 7);
    EXPECT_TRUE(failed(carom("check g.json --well 1.5"), 2, "a range and a depth"));
    EXPECT_TRUE(failed(carom("check bowl --wall-temperature 1"), 2, "needs a box"));
    EXPECT_TRUE(failed(carom("run g.json --profile p.csv --profile-axis z"), 2, "x or y in 2D"));
}

} // namespace
} // namespace carom::test
