// Runs of scenes with forces and joints.
#include "load.hpp"
#include "program.hpp"

namespace carom::test {
namespace {

using WithForces = InFolder;

TEST_F(WithForces, TheEventsHaveTheRopeThatSnapsTaut) {
    const Surroundings scene{.input = R"({"duration": 3, "joints": [
        {"type": "rope", "a": 0, "anchor": [0, 9], "length": 99},
        {"type": "rope", "a": 0, "anchor": [0, 0], "length": 5}],
        "balls": [{"position": [1, 0], "velocity": [2, 0], "radius": 1, "mass": 3}]})"};
    EXPECT_EQ(carom("check -", scene).out, "standard input: ok, 1 ball and 2 joints in 2D\n");
    carom("run - --events e.csv", scene);
    const Table rows = parse_csv(folder.read("e.csv"));
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_NEAR(std::stod(rows[1][0]), 2, 1e-12);
    EXPECT_EQ(rows[1][1] + " " + rows[1][2] + " " + rows[1][3], "taut 0 1");
    EXPECT_NEAR(std::stod(rows[1].back()), 6, 1e-9);
}

TEST_F(WithForces, TheOutputHasAHingeAsItNowTurns) {
    carom("run - --out end.json", {.input = R"({"duration": 2, "balls": [], "obstacles": [
        {"type": "block", "position": [0, 0], "size": [2, 1],
         "hinge": {"inertia": 4, "motor": {"speed": 9, "torque": 2}}}]})"});
    const ObstacleDef2 bar = load<2>(folder.path("end.json")).world.obstacles.at(0);
    EXPECT_NEAR(bar.angular_velocity.z, 1, 0.02);
    EXPECT_NEAR(bar.hinge.value_or(HingeDef{}).angle, 1, 0.02);
}

/// Two balls in a box, with these keys for the scene and for the first ball.
Surroundings pair_with(const std::string& settings, const std::string& members = "") {
    return {.input = R"({"duration": 1, "box": {"min": [0, 0], "max": [20, 20]}, )" + settings +
                     R"("balls": [{"position": [5, 5], "velocity": [0, 3], "radius": 1)" + members +
                     R"(}, {"position": [9, 5], "velocity": [0, 3], "radius": 1}]})"};
}

TEST_F(WithForces, NoPressureIsGivenThatTheVirialOfCollisionsWouldGetWrong) {
    EXPECT_TRUE(carom("run - --json", pair_with("")).summary().contains("pressure"));
    const std::string peg = R"("obstacles": [{"type": "peg", "position": [15, 15], "radius": 1, )";
    for (const Surroundings& scene :
         {pair_with(R"("drag": 1,)"), pair_with(R"("quadratic_drag": 1,)"),
          pair_with(R"("attractors": [{"position": [0, 0], "strength": 1}],)"),
          pair_with(R"("joints": [{"type": "spring", "a": 0, "b": 1, "stiffness": 1}],)"),
          pair_with(peg + R"("zone": {"drag": 1}}],)"),
          pair_with(peg + R"("slider": {"mass": 1, "axis": [1, 0]}}],)"),
          pair_with("", R"(, "force": [1, 0])"), pair_with("", R"(, "max_speed": 9)")}) {
        const auto summary = carom("run - --json", scene).summary();
        EXPECT_TRUE(summary.contains("temperature") && !summary.contains("pressure"))
            << scene.input;
    }
}

TEST_F(WithForces, ARodTakesADegreeOfFreedomFromTheTemperature) {
    const Surroundings scene = pair_with(R"("joints": [{"type": "rod", "a": 0, "b": 1}],)");
    EXPECT_NEAR(carom("run - --json", scene).summary().at("temperature"), 2 * 9.0 / 3, 1e-9);
}

} // namespace
} // namespace carom::test
