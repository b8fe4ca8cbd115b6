// Runs with --until rest.
#include "load.hpp"
#include "program.hpp"

namespace carom::test {
namespace {

using UntilRest = InFolder;

// At a deceleration of 2, the balls stop at t = 1 + 3/2 and 1 + 5/2, after 9/4 and 25/4.
const char* const table = R"({"time": 1, "duration": 0.5, "deceleration": 2, "balls": [
    {"position": [0, 0], "velocity": [3, 0], "radius": 1},
    {"position": [0, 9], "velocity": [0, 5], "radius": 1}]})";

/// A ball of radius 1 at (5, 5) with these members, in a scene with those.
Surroundings one_ball(const std::string& settings, const std::string& members = "") {
    return {.input = "{" + settings + R"(, "balls": [{"position": [5, 5], "radius": 1)" + members +
                     "}]}"};
}

const char* const box = R"("box": {"min": [0, 0], "max": [10, 10]})";

std::string falling_in_box(const std::string& settings) {
    return box + (R"(, "gravity": [0, -8], )" + settings);
}

TEST_F(UntilRest, StopsAtTheInstantTheLastBallStops) {
    const Outcome outcome = carom("run - --until rest --json --out end.json", {.input = table});
    EXPECT_EQ(outcome.summary().at("time"), 3.5);
    const formats::Scene<2> end = load<2>(folder.path("end.json"));
    EXPECT_EQ(end.balls.at(0).position, Vec2(2.25, 0));
    EXPECT_EQ(end.balls.at(1).position, Vec2(0, 15.25));
    EXPECT_EQ(end.balls.at(1).velocity, Vec2());
}

TEST_F(UntilRest, WaitsForAnElasticBallOnAClothAndForItsSpin) {
    const std::string cloth = R"("cloth": {"sliding": 0.2, "rolling": 0.01, "gravity": 10})";
    // It slides for 2v / (7 * 2), and then rolls from 5v / 7 at a deceleration of 0.1.
    const Outcome shot =
        carom("run - --until rest --json", one_ball(cloth, R"(, "velocity": [7, 0])"));
    EXPECT_NEAR(shot.summary().at("time"), 1 + 50, 1e-9);
    EXPECT_EQ(carom("run - --until rest", one_ball(cloth, R"(, "angular_velocity": 900)")).status,
              0);
}

TEST_F(UntilRest, WaitsForAnObstacleThatStopsAndRefusesOneThatNeverDoes) {
    const std::string peg =
        R"("obstacles": [{"type": "peg", "position": [0, 0], "radius": 1, "velocity": [-1, 0])";
    EXPECT_EQ(carom("run - --until rest --json", one_ball(peg + R"(, "duration": 9000}])"))
                  .summary()
                  .at("time"),
              9000);
    EXPECT_TRUE(failed(carom("run - --until rest", one_ball(peg + "}]")), 1,
                       "obstacles[0] moves for ever"));
}

TEST_F(UntilRest, WritesTheFramesUpToThatInstant) {
    carom("run - --until rest --trajectory t.csv --fps 2", {.input = table});
    const Table rows = parse_csv(folder.read("t.csv"));
    ASSERT_EQ(rows.size(), 1U + 6 * 2);
    EXPECT_EQ(rows.back(), (std::vector<std::string>{"3.5", "1", "0", "15.25", "0", "0"}));
}

TEST_F(UntilRest, EndsInTheSameBitsWhateverItRecords) {
    carom("run bowl --until rest --out plain.json");
    carom("run bowl --until rest --out filmed.json --trajectory t.csv --fps 7 --events e.csv");
    EXPECT_NE(folder.read("plain.json"), "");
    EXPECT_EQ(folder.read("plain.json"), folder.read("filmed.json"));
}

TEST_F(UntilRest, FindsItsOwnOutputAsleepAtOnce) {
    const Surroundings dropped = one_ball(falling_in_box(R"("restitution": 0.5)"));
    const auto first = carom("run - --until rest --json --out end.json", dropped).summary();
    const auto second = carom("run end.json --until rest --json").summary();
    EXPECT_EQ(first.at("asleep"), 1);
    EXPECT_EQ(second.at("asleep"), 1);
    EXPECT_EQ(second.at("time"), first.at("time"));
    EXPECT_EQ(carom("check end.json").out, "end.json: ok, 1 ball (1 asleep) in 2D\n");
}

TEST_F(UntilRest, HasNothingToWaitForWithoutBalls) {
    const Surroundings empty{.input = R"({"time": 2, "gravity": [0, -1], "balls": []})"};
    EXPECT_EQ(carom("run - --until rest --json", empty).summary().at("time"), 2);
}

TEST_F(UntilRest, WaitsForTheLastChangeOfGravity) {
    const std::string turn = R"("restitution": 0, "timeline": [{"time": 1e6, "gravity": [0, 8]}])";
    carom("run - --until rest --out end.json", one_ball(falling_in_box(turn)));
    EXPECT_NEAR(load<2>(folder.path("end.json")).balls.at(0).position.y, 9, 0.005);
}

// A drop of one second bounces for (1 + e) / (1 - e) seconds, less the bounces below the threshold.
TEST_F(UntilRest, WaitsForABallThatLosesVeryLittle) {
    const Surroundings lively = one_ball(falling_in_box(R"("restitution": 0.9999)"));
    const double time = carom("run - --until rest --json", lively).summary().at("time");
    EXPECT_TRUE(time > 0.8 * 19'999 && time < 19'999 + 10) << time;
}

TEST_F(UntilRest, WaitsForABallThatIsThrownFarOutOfSight) {
    const Surroundings thrown = one_ball(R"("gravity": [0, -1], "restitution": 0, "obstacles": [
        {"type": "plane", "position": [5, 4], "normal": [0, 1]}])",
                                         R"(, "velocity": [0, 1e4])");
    EXPECT_NEAR(carom("run - --until rest --json", thrown).summary().at("time"), 2e4, 20);
}

TEST_F(UntilRest, WaitsForAnElasticRowThatIsWedged) {
    const Surroundings wedged =
        one_ball(R"("box": {"min": [4, 0], "max": [6, 10]})", R"(, "velocity": [1, 0])");
    EXPECT_EQ(carom("run - --until rest", wedged).status, 0);
}

TEST_F(UntilRest, SaysWhyASceneCannotRestAndKeepsOldFiles) {
    const std::string moving = R"(, "velocity": [3, 0], "name": "a")";
    const std::string lossy = R"("restitution": 0.5)";
    const std::string endless_shaft = R"(, "gravity": [0, -8],
        "box": {"min": [0, 0], "max": [10, 10], "periodic": [false, true]},
        "obstacles": [{"type": "peg", "position": [4.7, 2], "radius": 2}])";
    folder.write("end.json", "old");
    for (const auto& [cause, scene] : std::map<std::string, Surroundings>{
             {R"(ball 0 ("a") moves, and nothing takes its energy)", one_ball(box, moving)},
             {"rest.sleep is false",
              one_ball(falling_in_box(lossy + R"(, "rest": {"sleep": false})"))},
             {"ball 0 has fallen out", one_ball(lossy + R"(, "gravity": [0, -8])")},
             {R"(lost next to no energy, and ball 0 ("a") still moves at a speed of 3)",
              one_ball(lossy, moving)},
             {"lost next to no energy", one_ball(lossy + endless_shaft)},
             {"rest: at time", one_ball(box + (", " + lossy), moving)},
         }) {
        EXPECT_TRUE(failed(carom("run - --until rest --out end.json", scene), 1, cause));
    }
    EXPECT_EQ(folder.read("end.json"), "old");
}

TEST_F(UntilRest, WaitsForSandSlopesDragAndDampedSprings) {
    const std::string sand =
        R"("obstacles": [{"type": "plane", "position": [8, 0], "normal": [-1, 0],
        "zone": {"deceleration": 2}}])";
    const std::string moving = R"(, "velocity": [3, 0])";
    const auto time_of = [&](const Surroundings& scene) {
        const Outcome outcome = carom("run - --until rest --json", scene);
        EXPECT_EQ(outcome.err, "") << scene.input;
        return outcome.status == 0 ? outcome.summary().at("time") : 0;
    };
    EXPECT_NEAR(time_of(one_ball(sand, moving)), 1 + 1.5, 1e-9);
    EXPECT_NEAR(time_of(one_ball(R"("deceleration": 2, "gravity": [1.5, 0])", moving)), 6, 1e-9);
    EXPECT_NEAR(time_of(one_ball(R"("time": 0)", moving + R"(, "deceleration": 0.001)")), 3000,
                1e-6);
    // The speed halves in 693.
    EXPECT_GT(time_of(one_ball(R"("drag": 0.001)", moving)), 693);
    EXPECT_GT(time_of(one_ball(R"("gravity": [0, -1], "joints": [{"type": "spring", "a": 0,
        "anchor": [5, 6], "stiffness": 1, "damping": 0.5}])")),
              4);
}

std::string bar_with(const std::string& hinge) {
    return R"("obstacles": [{"type": "block", "position": [0, 0], "size": [2, 1], )" + hinge + "}]";
}

TEST_F(UntilRest, WaitsForAMotorToReachItsLimitAndForABrake) {
    const auto time_with = [&](const std::string& hinge) {
        return carom("run - --until rest --json", one_ball(bar_with(hinge))).summary().at("time");
    };
    EXPECT_NEAR(
        time_with(
            R"("hinge": {"inertia": 1, "limits": [0, 100], "motor": {"speed": 2, "torque": 1}})"),
        51, 0.5);
    EXPECT_NEAR(
        time_with(
            R"("angular_velocity": 4, "hinge": {"inertia": 2, "motor": {"speed": 0, "torque": 1}})"),
        8, 0.5);
}

TEST_F(UntilRest, SaysThatWindMotorsSlopesAndSwingsGoOn) {
    for (const auto& [settings, cause] : std::map<std::string, std::string>{
             {R"("drag": 1, "wind": [2, 0])", "ball 0 still moves at a speed of 2"},
             {R"("drag": 1, "gravity": [0, -8])", "ball 0 has fallen out"},
             {R"("deceleration": 1, "gravity": [0, -2])", "ball 0 has fallen out"},
             {bar_with(R"("hinge": {"inertia": 1, "motor": {"speed": 2, "torque": 1}})"),
              "obstacles[0] still moves"},
             {R"("gravity": [0, -8], "joints": [{"type": "rod", "a": 0, "anchor": [0, 5]}])",
              "nothing takes its energy"}}) {
        EXPECT_TRUE(failed(carom("run - --until rest", one_ball(settings)), 1, cause)) << settings;
    }
}

TEST_F(UntilRest, GivesUpAtTheSameTimeWhateverItRecords) {
    const Surroundings drifting = one_ball(R"("restitution": 0.5)", R"(, "velocity": [3, 0])");
    const Outcome plain = carom("run - --until rest", drifting);
    EXPECT_TRUE(failed(plain, 1, "from time "));
    EXPECT_EQ(carom("run - --until rest --trajectory t.csv --fps 7", drifting).err, plain.err);
}

} // namespace
} // namespace carom::test
