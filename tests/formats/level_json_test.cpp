// Polygons, blocks, arcs, lathes and meshes in JSON.
#include "scene_text.hpp"
#include "text/limits.hpp"

#include <gmock/gmock.h>

namespace carom::formats {
namespace {

std::string level(const std::string& obstacles, const std::string& balls = "") {
    return R"({"obstacles": [)" + obstacles + R"(], "balls": [)" + balls + "]}";
}

std::string one_triangle(const std::string& triangles,
                         const std::string& last_vertex = "[0, 1, 0]") {
    return level(R"({"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], )" + last_vertex +
                 R"(], "triangles": )" + triangles + "}");
}

TEST(LevelJson, HoldsTheShapesOfThePlane) {
    const Scene<2> scene = read<2>(level(R"(
        {"angles": [1, 2], "type": "arc", "position": [3, 4], "radius": 5, "one_way": true},
        {"type": "polygon", "points": [[0, 0], [1, 0], [0, 1]], "surface_velocity": [6, 7]},
        {"type": "block", "position": [0, 0], "size": [8, 9], "orientation": [0, 0, 1, 0]})"));
    const std::vector<ObstacleDef2> expected{
        {.type = ObstacleType::arc,
         .position = {3, 4},
         .radius = 5,
         .angles = {1, 2},
         .one_way = true},
        {.type = ObstacleType::polygon,
         .points = {{0, 0}, {1, 0}, {0, 1}},
         .surface_velocity = {6, 7}},
        {.type = ObstacleType::block, .size = {8, 9}, .orientation = {0, 0, 1, 0}}};
    EXPECT_EQ(scene.world.obstacles, expected);
    EXPECT_EQ(read<2>(written(scene)).world.obstacles, expected);
}

TEST(LevelJson, TakesThePairsOfALatheForNoSignOfTwoDimensions) {
    const Scene<3> scene = read<3>(level(
        R"({"points": [[1, 0], [4, 3]], "type": "lathe", "position": [0, 0, 0], "axis": [0, 1, 0]})"));
    EXPECT_THAT(scene.world.obstacles[0].points,
                testing::ElementsAre(Vec3{1, 0, 0}, Vec3{4, 3, 0}));
    EXPECT_THAT(written(scene), testing::HasSubstr(R"("points": [[1, 0], [4, 3]])"));
    EXPECT_TRUE(refused(level(R"({"type": "lathe", "position": [0, 0, 0], "axis": [0, 1, 0],
                                  "points": [[1, 0], [4, 3, 0]]})"),
                        "line 2: obstacles[0].points[1] must be a pair"));
}

TEST(LevelJson, ReadsBackAMeshWithMoreValuesThanTheRestOfASceneMayHave) {
    ObstacleDef3 mesh{.type = ObstacleType::mesh, .position = {1, 2, 3}, .scale = 0.1};
    for (std::uint32_t i = 0; i < limit::json_values_held / 7; ++i) {
        mesh.vertices.push_back({i / 3.0, i % 2, 0.1});
        if (i >= 2) mesh.triangles.push_back({i - 2, i - 1, i});
    }
    Scene<3> scene;
    scene.world.obstacles = {mesh};
    EXPECT_TRUE(read<3>(written(scene)).world.obstacles[0] == mesh);
}

TEST(LevelJson, NamesTheItemOfAMeshThatIsWrong) {
    const std::string start = "line 1: obstacles[0].";
    EXPECT_TRUE(
        refused(one_triangle("[[0, 1, 2], [0, 1, 3]]"), start + "triangles[1] names vertex 3"));
    EXPECT_TRUE(refused(one_triangle("[[0, 1, 2], [0, -1, 2]]"),
                        start + "triangles[1][1] must be a whole"));
    EXPECT_TRUE(refused(one_triangle("[[0, 1, 2], [0, 1], [0, 1, 2], 7]"),
                        start + "triangles[1] must be a list of 3 indices, not a list of 2"));
    EXPECT_TRUE(refused(one_triangle("[0, 1, 2]"), start + "triangles[0] must be a list of 3"));
    EXPECT_TRUE(refused(one_triangle("[[0, 1, 2]]", "[0, null, 0]"),
                        start + "vertices[2][1] must be a number"));
    EXPECT_TRUE(
        refused(one_triangle("[[0, 1, 2]]", "[0, NaN, 0]"), "line 1: vertices[2]: broken JSON"));
}

TEST(LevelJson, RefusesAMeshInThePlaneOrWithoutOneSourceOfTriangles) {
    EXPECT_TRUE(
        refused(R"({"gravity": [0, -1],
                            "obstacles": [{"type": "mesh", "file": "a.obj"}], "balls": []})",
                "line 2: obstacles[0] is a mesh, which needs 3D, but line 1 makes the scene 2D"));
    for (const std::string& text : {level(R"({"type": "mesh", "triangles": [[0, 1, 2]]})"),
                                    one_triangle(R"([[0, 1, 2]], "file": "a.obj")")}) {
        EXPECT_TRUE(refused(text, "line 1: obstacles[0], a mesh, takes either"));
    }
}

TEST(LevelJson, SaysWhatToDoWhereThereAreNoFiles) {
    EXPECT_TRUE(refused(level(R"({"type": "mesh", "file": "a.obj"})"),
                        "line 1: obstacles[0].file cannot be opened from here; `carom convert"));
}

TEST(LevelJson, RefusesABallInsideASolidButNotOneInAGate) {
    const std::string ball = R"({"position": [1, 1], "radius": 0.5})";
    EXPECT_TRUE(refused(level(R"({"type": "block", "position": [0, 0], "size": [9, 9]})", ball),
                        "line 1: ball 0 is inside obstacles[0], the block"));
    EXPECT_TRUE(refused(level(R"({"type": "polygon", "points": [[0, 0], [9, 0], [0, 9]]})", ball),
                        "line 1: ball 0 is inside obstacles[0], the polygon"));
    EXPECT_THAT(problems_of(level(
                    R"({"type": "chain", "points": [[0, 1], [9, 1]], "one_way": true})", ball)),
                testing::IsEmpty());
}

} // namespace
} // namespace carom::formats
