// Forces, zones and joints in files.
#include "scene_text.hpp"
#include "support/file_text.hpp"

namespace carom::formats {
namespace {

const char* const two_balls = R"("balls": [{"position": [0, 0], "radius": 1},
                                           {"position": [0.5, 0], "radius": 1}]})";

std::string joined_by(const std::string& joint) {
    return "{\"joints\": [\n" + joint + "],\n" + two_balls;
}

TEST(JointsInAScene, NameBallsByTheirPlacesAndReadBackTheSame) {
    const Scene<2> scene = read<2>(joined_by(R"({"type": "rod", "a": 1, "b": 0},
        {"type": "spring", "a": 0, "anchor": [3, 4], "stiffness": 2, "length": 0})"));
    EXPECT_THAT(scene.joints, ElementsAre(JointDef2{JointType::rod, ball_at(1), ball_at(0)},
                                          JointDef2{.type = JointType::spring,
                                                    .a = ball_at(0),
                                                    .anchor = Vec2{3, 4},
                                                    .length = 0,
                                                    .stiffness = 2}));
    EXPECT_EQ(read<2>(written(scene)).joints, scene.joints);
}

TEST(JointsInAScene, LetOnlyTheBallsOfARodOverlap) {
    EXPECT_THAT(problems_of(joined_by(R"({"type": "rod", "a": 0, "b": 1})")), IsEmpty());
    EXPECT_TRUE(refused(joined_by(R"({"type": "rope", "a": 0, "b": 1})"),
                        "line 3: ball 0 overlaps ball 1"));
    const File apart{"a.json", joined_by(R"({"type": "rod", "a": 0, "b": 1})"), {.separate = true}};
    EXPECT_EQ(apart.scene<2>().balls[1].position, Vec2(0.5, 0));
}

TEST(JointsInAScene, AreRefusedWithTheirLineAndCause) {
    for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"("a": 0, "b": 2)", "b names ball 2, but the scene has 2 balls"},
             {R"("a": -1, "b": 1)", "a must be the index of a ball"},
             {R"("a": 0, "b": 1, "length": -1)", "length must not be negative"},
             {R"("a": 1, "b": 1)", "b "},
             {R"("a": 1)", ""},
             {R"("a": 1, "b": 0, "anchor": [0, 9])", ""}}) {
        EXPECT_TRUE(
            refused(joined_by(R"({"type": "rod", )" + keys + "}"), "line 2: joints[0]." + cause));
    }
}

TEST(JointsInAScene, NeedALengthWhereTheirEndsCoincide) {
    EXPECT_TRUE(refused(
        joined_by(R"({"type": "rod", "a": 0, "b": 1}, {"type": "rod", "a": 0, "anchor": [0, 0]})"),
        "line 2: joints[1].length must be positive"));
}

TEST(ACloth, RefusesTheForcesOfBallsAndZones) {
    EXPECT_TRUE(refused(R"({"cloth": {}, "balls": [{"position": [0, 0], "radius": 1, "drag": 1}]})",
                        "line 1: ball 0: drag can't be used with cloth"));
    EXPECT_TRUE(refused(R"({"cloth": {}, "balls": [], "obstacles": [
        {"type": "peg", "position": [0, 0], "radius": 1, "zone": {}}]})",
                        "line 2: obstacles[0].zone can't be used with cloth"));
}

TEST(JointsInAScene, FollowTheirBallsPastRemovedOnesAndThroughASnapshot) {
    LiveScene<2> live(
        read<2>(R"({"joints": [{"type": "rope", "a": 0, "b": 1}, {"type": "rod", "a": 2, "b": 1}],
        "balls": [{"position": [0, 0], "radius": 1}, {"position": [3, 0], "radius": 1},
                  {"position": [3, 4], "radius": 1}]})"));
    live.world().remove_ball(live.world().balls()[0]);
    const JointDef2 rod{.type = JointType::rod, .a = ball_at(1), .b = ball_at(0), .length = 4};
    EXPECT_THAT(read<2>(written(live)).joints, ElementsAre(rod));
    std::ostringstream snapshot;
    save_scene(snapshot, Format::snapshot, live);
    EXPECT_THAT(read<2>(File{"a.carom", snapshot.str()}.json()).joints, ElementsAre(rod));
}

TEST(AZone, MayHoldABallAtTheStart) {
    const std::string start = R"({"balls": [{"position": [0, 0], "radius": 1}],
        "obstacles": [{"type": "peg", "position": [0, 0], "radius": 5)";
    EXPECT_THAT(problems_of(start + R"(, "zone": {}}]})"), IsEmpty());
    EXPECT_TRUE(read<2>(written(read<2>(start + R"(, "zone": {}}]})"))).world.obstacles[0].zone);
    EXPECT_EQ(problems_of(start + "}]}").size(), 1U);
}

TEST(AHinge, TakesTwoLimitsIn3DToo) {
    const std::string start =
        R"({"balls": [], "obstacles": [{"type": "block", "position": [0, 0, 0],
        "size": [1, 1, 1], "hinge": {"inertia": 1, "axis": [0, 1, 0], "limits": )";
    const HingeDef hinge{.inertia = 1, .axis = {0, 1, 0}, .limits = Vec2{-1, 2}};
    EXPECT_EQ(read<3>(written(read<3>(start + "[-1, 2]}}]}"))).world.obstacles[0].hinge, hinge);
    EXPECT_TRUE(refused(start + "[0, 1, 2]}}]}",
                        "line 2: obstacles[0].hinge.limits must be a list of 2 numbers"));
}

TEST(ForcesOfBalls, SurviveTablesAndXyzWhichTellOfWhatTheyLose) {
    const File file{"a.json",
                    R"({"drag": 1, "joints": [{"type": "rope", "a": 0, "b": 1}], "balls": [
        {"position": [0, 0], "radius": 1, "force": [1, -2], "torque": 3, "drag": 0, "max_speed": 4},
        {"position": [5, 0], "radius": 1, "deceleration": 0.5, "restitution_falloff": 0.25}]})"};
    EXPECT_EQ(file.scene<2>().balls[0].force, Vec2(1, -2));
    for (const char* name : {"a.csv", "a.xyz"}) {
        Warnings losses;
        EXPECT_EQ(file.converted(name, &losses).scene<2>().balls, file.scene<2>().balls) << name;
        EXPECT_THAT(losses, ElementsAre("the format cannot hold the scene's drag, joints"));
    }
}

TEST(ForcesOfAnInstant, ThatOtherProgramsWriteDoNotLast) {
    const File table{"a.csv", "x,y,r,Force.X,torque_z\n0,0,1,5,6"};
    const File ovito{"a.xyz",
                     "1\nProperties=pos:R:3:radius:R:1:force:R:3:torque:R:3\n0 0 0 1 5 5 5 6 6 6"};
    for (const File& file : {table, ovito})
        EXPECT_THAT(file.scene<2>().balls, ElementsAre(BallDef2{.radius = 1}));
    EXPECT_THAT(table.warnings(), testing::Contains(HasSubstr(
                                      R"("Force.X" is ignored; did you mean "lasting_force_x"?)")));
}

} // namespace
} // namespace carom::formats
