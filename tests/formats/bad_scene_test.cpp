#include "scene_text.hpp"
#include "text/problems.hpp"

namespace carom::formats {
namespace {

/// A good ball on line 2, and one with these members on line 3.
std::string with_ball(const std::string& members) {
    return R"({"box": {"min": [0, 0], "max": [10, 10]}, "balls": [
        {"position": [2, 2], "radius": 1, "name": "first"},
        {)" +
           members + "}]}";
}

/// A good obstacle on line 2, one with these members on line 3, and a ball on line 4.
std::string with_obstacle(const std::string& members) {
    return R"({"obstacles": [
        {"type": "peg", "position": [9, 9], "radius": 1},
        {)" +
           members + R"(}],
        "balls": [{"position": [0, 0], "radius": 1, "name": "a"}]})";
}

TEST(BadScene, EmptyTextIsCalledEmpty) {
    EXPECT_TRUE(refused("", "line 1: the file is empty"));
    EXPECT_TRUE(refused(" \n", "line 1: the file is empty"));
}

TEST(BadScene, BrokenJsonIsPlacedOnItsLine) {
    EXPECT_TRUE(refused("{\n\"balls\": [\n}", "line 3: broken JSON: unexpected '}'"));
    EXPECT_TRUE(refused("{\n\"balls\": [", "line 2: broken JSON: unexpected end of input"));
    EXPECT_TRUE(refused("{\"balls\": []}\n{}", "line 2: broken JSON"));
    EXPECT_TRUE(refused(R"({"balls": []})" + std::string(1, '\0'), "line 1: this is not UTF-8"));
    EXPECT_TRUE(refused("[]", "line 1: expected an object"));
}

TEST(BadScene, DeepNestingIsRefused) {
    EXPECT_TRUE(refused("{\"balls\": " + std::string(100'000, '['), "line 1: the JSON is nested"));
}

TEST(BadScene, AnUnknownKeySuggestsTheNearest) {
    EXPECT_TRUE(refused(with_ball(R"("position": [5, 5], "raduis": 1)"),
                        R"(line 3: ball 1: unknown key "raduis"; did you mean "radius"?)"));
    EXPECT_TRUE(refused(R"({"balls": [], "box": {"min": [0, 0], "max": [1, 1], "wrap": 1}})",
                        R"(line 1: unknown key "wrap" in box; the keys are min, max, periodic)"));
}

TEST(BadScene, AKeyGivenTwiceIsRefused) {
    EXPECT_TRUE(refused("{\"balls\": [],\n\"balls\": []}", R"(line 2: duplicate key "balls")"));
    EXPECT_TRUE(refused(with_ball(R"("position": [5, 5], "radius": 1, "radius": 2)"),
                        R"(line 3: ball 1: duplicate key "radius")"));
}

TEST(BadScene, AMissingKeyIsNamed) {
    EXPECT_TRUE(refused("{}", R"(line 1: missing key "balls")"));
    EXPECT_TRUE(refused(with_ball(R"("radius": 1)"), R"(line 3: ball 1: missing key "position")"));
    EXPECT_TRUE(refused(R"({"balls": [], "timeline": [{"time": 1}]})",
                        R"(line 1: missing key "gravity" in timeline[0])"));
}

TEST(BadScene, ANewerVersionHidesTheKeysThatCameWithIt) {
    EXPECT_TRUE(
        refused("{\"balls\": [{\"charge\": 1}],\n\"version\": 3\n}", "line 2: version 3 is newer"));
    EXPECT_TRUE(refused(R"({"balls": [], "version": 0})", "line 1: version must be 1 or 2"));
}

TEST(BadScene, AValueOfTheWrongTypeIsShown) {
    EXPECT_TRUE(refused(with_ball(R"("position": [5, "5"], "radius": 1)"),
                        R"(line 3: ball 1: position[1] must be a number, not the text "5")"));
    EXPECT_TRUE(refused(with_ball(R"("position": [5, 5], "radius": 1, "color": "#12345g")"),
                        "line 3: ball 1: color must be a colour"));
    EXPECT_TRUE(refused(R"({"balls": [7]})", "line 1: ball 0: it must be an object, not 7"));
    EXPECT_TRUE(refused(R"({"balls": null})", "line 1: balls must be a list, not null"));
}

TEST(BadScene, RadiusAndMassMustBePositiveAndFinite) {
    const std::string placed = R"("position": [5, 5], )";
    EXPECT_TRUE(refused(with_ball(placed + R"("radius": 0)"), "line 3: ball 1: radius"));
    EXPECT_TRUE(refused(with_ball(placed + R"("radius": 1, "mass": -1)"), "line 3: ball 1: mass"));
    EXPECT_TRUE(
        refused(with_ball(placed + R"("radius": 1e999)"), "line 3: ball 1: radius is not finite"));
    EXPECT_TRUE(refused(with_ball(placed + R"("radius": 1, "mass": NaN)"),
                        "line 3: ball 1: broken JSON after the key \"mass\""));
}

TEST(BadScene, BadSettingsArePlacedOnTheirLine) {
    EXPECT_TRUE(refused("{\"balls\": [],\n\"restitution\": 2}", "line 2: restitution"));
    EXPECT_TRUE(refused("{\"balls\": [],\n\"duration\": -1}", "line 2: duration"));
    EXPECT_TRUE(refused("{\"balls\": [],\n\"dimensions\": 4}", "line 2: dimensions must be 2 or"));
    EXPECT_TRUE(
        refused("{\"balls\": [],\n\"box\": {\"min\": [1, 1], \"max\": [0, 2]}}", "line 2: box"));
}

TEST(BadScene, MixedDimensionsNameBothLines) {
    EXPECT_TRUE(refused(with_ball(R"("position": [5, 5, 5], "radius": 1)"),
                        "line 3: ball 1: mixed dimensions: position has 3 components, but line 1 "
                        "makes the scene 2D"));
    EXPECT_TRUE(refused("{\"balls\": [{\"position\": [0, 0], \"radius\": 1}],\n\"dimensions\": 3}",
                        "line 2: dimensions is 3, but line 1 makes the scene 2D"));
}

TEST(BadScene, ADeepOverlapNamesBothBalls) {
    EXPECT_TRUE(refused(with_ball(R"("position": [3.47, 2], "radius": 0.5)"),
                        R"(line 2: ball 0 ("first") overlaps ball 1, on line 3, by 6% of)"));
}

TEST(BadScene, ABallMustBeInsideItsBox) {
    EXPECT_TRUE(refused(with_ball(R"("position": [5, 20], "radius": 1)"),
                        "line 3: ball 1 is outside the box, beyond ymax"));
    EXPECT_TRUE(refused(with_ball(R"("position": [0.9, 5], "radius": 1)"),
                        "line 3: ball 1 overlaps the box's wall xmin by 10%"));
}

TEST(BadScene, ListsSeveralProblemsInTheOrderOfTheirLines) {
    const std::vector<std::string> problems = problems_of(R"({"gravty": [0, 1], "balls": [
        {"position": [0, 0], "radius": -1},
        {"position": [9, 0]}]})");
    ASSERT_EQ(problems.size(), 3U);
    EXPECT_TRUE(problems[0].starts_with("s.json: line 1: unknown key"));
    EXPECT_TRUE(problems[1].starts_with("s.json: line 2: ball 0: radius"));
    EXPECT_TRUE(problems[2].starts_with("s.json: line 3: ball 1: missing"));
}

TEST(BadScene, AHeapOfBallsOnOneSpotGetsAShortList) {
    std::string text = R"({"balls": [{"position": [0, 0], "radius": 1})";
    for (int ball = 1; ball < 1000; ++ball) text += R"(, {"position": [0, 0], "radius": 1})";
    const std::vector<std::string> problems = problems_of(text + "]}");
    ASSERT_EQ(problems.size(), Problems::most_listed + 1);
    EXPECT_EQ(problems.back(), "s.json: there are more than these problems");
}

TEST(BadScene, CannotSteerTheTerminalThroughItsMessage) {
    EXPECT_TRUE(refused(with_ball(R"("position": [5, 5], "radius": 0, "name": "\u001b[2J")"),
                        R"(line 3: ball 1 ("\u001b[2J"): radius)"));
}

TEST(BadScene, SpinHasThreeComponentsOrInTwoDimensionsOne) {
    EXPECT_TRUE(
        refused(with_ball(R"("position": [5, 5], "radius": 1, "angular_velocity": [1, 2])"),
                "line 3: ball 1: angular_velocity must be a number or a list of 3 numbers"));
    EXPECT_TRUE(
        refused(R"({"balls": [{"position": [0, 0, 0], "radius": 1, "angular_velocity": 2}]})",
                "line 1: ball 0: angular_velocity must be a list of 3 numbers in 3D, not 2"));
}

TEST(BadScene, BadContactSettingsArePlacedOnTheirLine) {
    EXPECT_TRUE(refused("{\"balls\": [],\n\"friction\": -1}", "line 2: friction"));
    EXPECT_TRUE(refused("{\"balls\": [], \"rest\": {\n\"tick\": 0}}", "line 2: rest.tick"));
    EXPECT_TRUE(
        refused("{\"balls\": [], \"cloth\": {},\n\"gravity\": [0, -1]}", "line 2: gravity"));
    EXPECT_TRUE(refused(with_ball(R"("position": [5, 5], "radius": 1, "inertia": 0)"),
                        "line 3: ball 1: inertia"));
}

TEST(BadObstacle, WithoutAKnownTypeGetsOneMessage) {
    EXPECT_TRUE(refused(
        with_obstacle(R"("type": "wall", "normal": [0, 1])"),
        "line 3: obstacles[1].type must be one of peg, plane, chain, bowl, pocket, polygon,"));
    EXPECT_TRUE(refused(with_obstacle(R"("normal": [0, 1])"),
                        R"(line 3: missing key "type" in obstacles[1])"));
}

TEST(BadObstacle, MayNotHaveTheKeyOfAnotherType) {
    EXPECT_TRUE(refused(
        with_obstacle(R"("type": "plane", "position": [0, -2], "normal": [0, 1], "radius": 1)"),
        R"(line 3: unknown key "radius" in obstacles[1], a plane; the keys are type, position, normal)"));
    EXPECT_TRUE(refused(
        with_obstacle(R"("type": "bowl", "position": [0, 0], "radius": 20, "closed": true)"),
        R"(line 3: unknown key "closed" in obstacles[1], a bowl)"));
}

TEST(BadObstacle, NeedsTheKeysOfItsType) {
    EXPECT_TRUE(refused(with_obstacle(R"("type": "peg", "position": [5, 5])"),
                        R"(line 3: missing key "radius" in obstacles[1], a peg)"));
    EXPECT_TRUE(refused(with_obstacle(R"("type": "plane", "position": [5, 5])"),
                        R"(line 3: missing key "normal")"));
    EXPECT_TRUE(refused(with_obstacle(R"("type": "chain")"), R"(line 3: missing key "points")"));
}

TEST(BadObstacle, MixedDimensionsNameThePoint) {
    EXPECT_TRUE(
        refused(with_obstacle(R"("type": "chain", "points": [[5, 5], [6, 5, 0]])"),
                "line 3: mixed dimensions: obstacles[1].points[1] has 3 components, but line 2"));
}

TEST(BadObstacle, IsListedOnTheLineOfItsBadNumberBesideTheOthers) {
    const std::vector<std::string> problems = problems_of(R"({"balls": [], "obstacles": [
        {"type": "plane", "position": [0, 0], "normal": [0, 0]},
        {"type": "peg", "position": [0, 0],
         "radius": -1}]})");
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_TRUE(problems[0].starts_with("s.json: line 2: obstacles[0].normal must"));
    EXPECT_TRUE(problems[1].starts_with("s.json: line 4: obstacles[1].radius must"));
}

TEST(BadScene, ABallThatAWellRefusesIsNamed) {
    EXPECT_TRUE(refused(R"({"well": {"range": 1.5, "depth": 1}, "balls": [
        {"position": [0, 0], "radius": 1, "growth": 1}]})",
                        "line 2: ball 0: growth can't be used with a well"));
}

TEST(BadScene, ADeepOverlapNamesTheBallAndTheObstacle) {
    const std::string ball = R"(line 4: ball 0 ("a") )";
    EXPECT_TRUE(refused(with_obstacle(R"("type": "peg", "position": [2.94, 0], "radius": 2)"),
                        ball + "overlaps obstacles[1], the peg on line 3, by 6% of"));
    EXPECT_TRUE(
        refused(with_obstacle(R"("type": "chain", "points": [[-5, 1], [5, 1]], "radius": 0.25)"),
                ball + "overlaps obstacles[1], the chain on line 3, by 25% of"));
    EXPECT_TRUE(refused(with_obstacle(R"("type": "plane", "position": [0, 5], "normal": [0, 1])"),
                        ball + "is behind obstacles[1], the plane on line 3"));
    EXPECT_TRUE(refused(with_obstacle(R"("type": "bowl", "position": [0, 50], "radius": 3)"),
                        ball + "is outside obstacles[1], the bowl on line 3"));
    EXPECT_TRUE(
        problems_of(with_obstacle(R"("type": "peg", "position": [2.95, 0], "radius": 2)")).empty());
}

} // namespace
} // namespace carom::formats
