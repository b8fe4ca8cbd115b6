#include "draw/stages.hpp"
#include "support/temporary_folder.hpp"
#include "view/sandbox.hpp"

#include <gmock/gmock.h>

#include <sys/stat.h>

#include <random>

namespace carom::test {
namespace {

using draw::length;
using testing::HasSubstr;

const std::string two_balls = R"({"box": {"min": [0, 0], "max": [16, 9]}, "balls": [
    {"position": [3, 4], "radius": 0.5, "mass": 2, "restitution": 0.9, "name": "left"},
    {"position": [9, 4], "radius": 0.5, "mass": 2, "color": "#ff0000", "name": "right"}]})";

class InSandbox : public testing::Test {
protected:
    InSandbox() { bench().player.pause(); }

    view::Workbench& bench() { return sandbox.bench(); }
    const std::vector<draw::Ball>& balls() { return bench().state().balls; }
    view::Pointer at(Vec3 point) { return {bench().view().of(point).pixel, seconds}; }
    view::Notice notice() { return sandbox.notice.value_or(view::Notice{}); }

    void frame() {
        sandbox.update(0.02, 1e6);
        seconds += 0.02;
    }

    void choose(std::string_view tool) {
        const auto kinds = view::tool_kinds();
        const auto named = [&](const view::ToolKind& kind) { return kind.name == tool; };
        sandbox.choose_tool(std::find_if(kinds.begin(), kinds.end(), named) - kinds.begin());
    }

    /// Takes a second, and then waits for `rest` frames before it lets go.
    void drag(Vec3 from, Vec3 to, int rest = 0) {
        sandbox.press(at(from));
        for (int step = 1; step <= 50 + rest; ++step) {
            frame();
            if (step <= 50) sandbox.move(at(draw::between(from, to, step / 50.0)));
        }
        sandbox.release(at(to));
    }

    void click(Vec3 point) {
        sandbox.press(at(point));
        sandbox.release(at(point));
    }

    view::Sandbox sandbox{"test", parsed(two_balls), {}};
    double seconds = 0;
    TemporaryFolder folder;
};

using Grabbing = InSandbox;
using Building = InSandbox;
using Gravity = InSandbox;
using Files = InSandbox;
using Pouring = InSandbox;

TEST_F(Pouring, ABallThatIsRemovedFromTheHandLeavesNoSelectionAndComesBackInARewind) {
    sandbox.open("test", parsed(R"({"box": {"min": [0, 0], "max": [16, 9]}, "balls": [],
        "obstacles": [{"type": "pocket", "position": [12, 4], "radius": 2, "removes": true}],
        "sources": [{"ball": {"radius": 0.5}, "min": [3, 4], "max": [3, 4], "rate": 1}]})"));
    while (bench().state().time < 1.1) frame();
    const BallId first = balls().at(0).id;
    drag({3, 4, 0}, {12, 4, 0}, 60);
    EXPECT_FALSE(sandbox.notice);
    EXPECT_EQ(bench().player.stage().turnover().removed, 1U);
    EXPECT_FALSE(balls().empty());
    EXPECT_EQ(bench().selected_ball(), nullptr);
    bench().player.seek(1.1);
    frame();
    ASSERT_NE(bench().selected_ball(), nullptr);
    EXPECT_EQ(bench().selected_ball()->id, first);
}

TEST_F(Pouring, ATableWhosePocketsRemoveIsNotPlayedWithACue) {
    formats::Scene<2> scene = std::get<0>(formats::load_scene("pool"));
    for (ObstacleDef2& obstacle : scene.world.obstacles)
        obstacle.removes = obstacle.type == ObstacleType::pocket;
    sandbox.open("test", scene);
    EXPECT_EQ(sandbox.game_as(), nullptr);
}

TEST_F(Gravity, ForceChainsComeAndGoWhileTheSceneIsPaused) {
    sandbox.open("test", parsed(R"({"box": {"min": [0, 0], "max": [16, 9]}, "gravity": [0, -10],
        "restitution": 0, "balls": [{"position": [3, 0.5], "radius": 0.5}]})"));
    bench().player.seek(1);
    frame();
    for (const bool shown : {false, true, false}) {
        sandbox.look.force_chains = shown;
        sandbox.observe();
        EXPECT_EQ(bench().state().loads.size(), shown ? 1U : 0U);
    }
}

TEST_F(Grabbing, UndoTakesBackAWholeDragAndForgetsIt) {
    bench().set_gravity_strength(1);
    bench().player.play();
    frame();
    drag({3, 4, 0}, {12, 7, 0});
    sandbox.undo();
    frame();
    EXPECT_LT(bench().state().time, 0.1);
    EXPECT_EQ(balls()[0].position.x, 3);
    bench().player.seek(1);
    frame();
    EXPECT_EQ(balls()[0].position.x, 3);
    EXPECT_EQ(bench().state().gravity, Vec3(0, -1, 0));
    sandbox.undo();
    frame();
    EXPECT_EQ(bench().state().gravity, Vec3());
}

TEST_F(Grabbing, AClickSelectsABallAndChangesNoBit) {
    const std::string before = json_of(bench().player.stage());
    click({9.2, 4, 0});
    EXPECT_EQ(bench().selected, balls()[1].id);
    click({6, 7, 0});
    EXPECT_EQ(bench().selected_ball(), nullptr);
    EXPECT_EQ(json_of(bench().player.stage()), before);
}

TEST_F(Grabbing, ThrowsABallAsFastAsThePointerMoved) {
    drag({3, 4, 0}, {6, 8, 0});
    EXPECT_LT(length(balls()[0].position - Vec3{6, 8, 0}), 1e-9);
    EXPECT_LT(length(balls()[0].velocity - Vec3{3, 4, 0}), 1.1);
    EXPECT_THAT(json_of(bench().player.stage()), HasSubstr("\"restitution\": 0.9"));
}

TEST_F(Grabbing, SetsABallDownIfThePointerHadStopped) {
    drag({3, 4, 0}, {6, 8, 0}, 10);
    EXPECT_EQ(balls()[0].velocity, Vec3());
}

TEST_F(Grabbing, WhilePausedKeepsABallOutOfOthersAndInsideTheBox) {
    drag({3, 4, 0}, {9.1, 4, 0});
    EXPECT_NEAR(length(balls()[0].position - balls()[1].position), 1.1, 0.1);
    drag(balls()[0].position, {9, 12, 0});
    EXPECT_NEAR(balls()[0].position.y, 8.5, 1e-9);
}

TEST_F(InSandbox, TheAimOfANewBallBouncesOffTheOthersAsTheyStand) {
    const draw::Ball ball{.position = {6, 4, 0}, .velocity = {1, 0, 0}, .radius = 0.5, .mass = 2};
    const std::vector<Vec3> dots =
        bench().player.stage().aim(ball, {.hits = 2, .duration = 4.5}, 3);
    EXPECT_THAT(dots, testing::ElementsAre(Vec3{7.5, 4, 0}, Vec3{7, 4, 0}));
}

TEST_F(Grabbing, WhilePlayingKnocksOtherBallsAway) {
    bench().player.play();
    drag({3, 4, 0}, {9, 4, 0}, 15);
    EXPECT_NEAR(balls()[0].position.x, 9, 0.1);
    EXPECT_GT(length(balls()[1].velocity), 5);
}

const std::string pendulum = R"({"box": {"min": [0, 0], "max": [16, 9]}, "gravity": [0, -10],
    "balls": [{"position": [8, 5], "radius": 0.5}, {"position": [8, 3], "radius": 0.5}],
    "joints": [{"type": "rod", "a": 0, "anchor": [8, 8]}, {"type": "rope", "a": 1, "b": 0}]})";

TEST_F(Grabbing, AHeldBallStaysOnItsRod) {
    sandbox.open("pendulum", parsed(pendulum));
    bench().player.play();
    drag({8, 5, 0}, {12, 5, 0}, 50);
    EXPECT_NEAR(length(balls()[0].position - Vec3{8, 8, 0}), 3, 3e-3);
    // On the line from the anchor to the pointer.
    EXPECT_LT(length(balls()[0].position - Vec3{10.4, 6.2, 0}), 0.15);
}

TEST_F(Grabbing, ABallIsLetGoHoweverItsDragEnds) {
    const auto is_steered = [&] {
        return bench().player.stage().world_2d().steering(balls()[0].id).has_value();
    };
    bench().player.play();
    sandbox.press(at({3, 4, 0}));
    sandbox.move(at({3, 6, 0}));
    frame();
    EXPECT_TRUE(is_steered());
    sandbox.cancel_gesture();
    frame();
    EXPECT_FALSE(is_steered());

    drag(balls()[0].position, {5, 2, 0});
    EXPECT_FALSE(is_steered());
    bench().player.seek(0.5);
    frame();
    frame();
    EXPECT_TRUE(is_steered());
    bench().set_gravity_strength(1);
    frame();
    EXPECT_FALSE(is_steered());
}

TEST_F(Building, JointsOutlastEditsRewindsAndFilesAndGoWithTheirBalls) {
    sandbox.open("pendulum", parsed(pendulum));
    const auto joints = [&] { return bench().state().joints.size(); };
    bench().change_ball(balls()[1].id, [](draw::Ball& ball) { ball.mass = 3; });
    frame();
    bench().remove_ball(balls()[1].id);
    EXPECT_EQ(joints(), 1U);
    sandbox.undo();
    frame();
    EXPECT_EQ(joints(), 2U);
    for (const std::string file : {"saved.json", "saved.carom"}) {
        ASSERT_TRUE(sandbox.save(folder.path(file)));
        ASSERT_TRUE(sandbox.open(folder.path(file)));
        ASSERT_EQ(joints(), 2U);
        EXPECT_EQ(bench().state().joints[1].length, 2);
    }
}

TEST_F(Grabbing, TheBackgroundPansIn2DAndOrbitsIn3D) {
    const auto pull = [&] {
        sandbox.press({{20, 20}, 0});
        sandbox.release({{120, 20}, 1});
    };
    const double before = at({0, 0, 0}).pixel.x;
    pull();
    EXPECT_NEAR(at({0, 0, 0}).pixel.x, before + 100, 1e-9);
    sandbox.open("gas-3d");
    const draw::Camera first = bench().camera;
    pull();
    EXPECT_LT(bench().camera.yaw, first.yaw - 0.5);
    EXPECT_EQ(bench().camera.target, first.target);
}

TEST_F(Building, AddsABallAsDenseAsTheOthersThatMovesTheWayItWasDrawn) {
    choose("Ball");
    bench().new_radius = 1;
    drag({12, 6, 0}, {12, 3, 0});
    ASSERT_EQ(balls().size(), 3U);
    EXPECT_LT(length(balls()[2].position - Vec3{12, 6, 0}), 1e-9);
    EXPECT_LT(length(balls()[2].velocity - Vec3{0, -10, 0}), 1e-9);
    EXPECT_EQ(balls()[2].mass, 8);
}

TEST_F(Building, RefusesABallThatHasNoRoom) {
    choose("Peg");
    drag({13, 4, 0}, {16, 4, 0});
    choose("Ball");
    click({13, 4, 0});
    EXPECT_EQ(balls().size(), 2U);
    EXPECT_THAT(notice().title, HasSubstr("no room"));
}

TEST_F(Building, DrawsPegsAndChainsThatBallsBounceOff) {
    choose("Peg");
    click({3, 1, 0});
    choose("Chain");
    drag({7, 2, 0}, {11, 2, 0});
    bench().point_gravity({0, -1});
    bench().player.play();
    for (int i = 0; i < 40; ++i) frame();
    EXPECT_EQ(bench().player.stage().collision_counts().obstacle, 2U);
}

TEST_F(Building, DrawsABlockFromCornerToCorner) {
    choose("Block");
    drag({14, 3, 0}, {10, 1, 0});
    const ObstacleDef3 block = bench().state().obstacles.at(0).shape;
    EXPECT_EQ(block.type, ObstacleType::block);
    EXPECT_LT(length(block.position - Vec3{12, 2, 0}) + length(block.size - Vec3{4, 2, 0}), 1e-9);
    choose("Ball");
    bench().new_radius = 0.2;
    click({12, 2, 0});
    EXPECT_THAT(notice().title, HasSubstr("no room"));
}

TEST_F(Building, DrawsAPolygonByItsCornersAndRefusesOneThatCrossesItself) {
    choose("Polygon");
    const auto draw_through = [&](const std::vector<Vec3>& corners) {
        for (const Vec3 corner : corners) click(corner);
        click(corners.front());
    };
    draw_through({{11, 1, 0}, {15, 1, 0}, {11, 4, 0}, {14, 4, 0}});
    EXPECT_THAT(notice().title, HasSubstr("points"));
    EXPECT_TRUE(bench().state().obstacles.empty());
    click({1, 1, 0});
    EXPECT_TRUE(sandbox.is_under_way());
    sandbox.cancel_gesture();
    draw_through({{11, 1, 0}, {15, 1, 0}, {13, 2, 0}, {11, 4, 0}});
    EXPECT_NEAR(draw::area_of(bench().state().obstacles.at(0).shape.points), 5, 1e-9);
}

TEST_F(Building, DrawsAPolygonInOneDragThatOvershootsItsStart) {
    choose("Polygon");
    const auto round = [&](double angle) {
        return at(Vec3{13, 4, 0} + Quaternion(angle) * Vec3{2, 0, 0});
    };
    sandbox.press(round(0));
    for (int step = 1; step < 140; ++step) sandbox.move(round(step / 20.0));
    sandbox.release(round(7));
    EXPECT_NEAR(draw::area_of(bench().state().obstacles.at(0).shape.points), 12.57, 0.1);
}

TEST_F(Grabbing, SelectsMovesAndRemovesEveryNewShape) {
    using enum ObstacleType;
    const std::vector<Vec3> wedge{{-2, -1, 0}, {2, -1, 0}, {0, 2, 0}};
    const std::vector<std::pair<const char*, ObstacleDef3>> shapes{
        {"cradle", {.type = polygon, .points = wedge}},
        {"cradle", {.type = block, .size = {2, 1, 0}}},
        {"cradle", {.type = arc, .position = {0, -2, 0}, .radius = 2, .angles = {1, 2}}},
        {"gas-3d", {.type = block, .size = {2, 1, 2}}},
        {"gas-3d", {.type = lathe, .axis = {0, 1, 0}, .points = {{1, -2, 0}, {2, 2, 0}}}},
        {"gas-3d", {.type = mesh, .vertices = wedge, .triangles = {{0, 1, 2}}}}};
    for (const auto& [scene, shape] : shapes) {
        SCOPED_TRACE(static_cast<int>(shape.type));
        sandbox.open(scene);
        bench().player.pause();
        while (!balls().empty()) bench().remove_ball(balls()[0].id);
        bench().add_obstacle(shape);
        click({});
        ASSERT_NE(bench().selected_obstacle(), nullptr);
        const Vec3 way = bench().view().right() * 3;
        const Vec3 before = draw::pivot_of(bench().selected_obstacle()->shape);
        drag({}, way);
        EXPECT_LT(length(draw::pivot_of(bench().selected_obstacle()->shape) - before - way), 0.15);
        bench().remove_selected();
        EXPECT_TRUE(bench().state().obstacles.empty());
    }
}

TEST_F(Building, ErasesBallsAndObstaclesAndPassesNoNameOn) {
    choose("Chain");
    drag({7, 2, 0}, {11, 2, 0});
    choose("Erase");
    click({8, 2, 0});
    click({3, 4, 0});
    EXPECT_TRUE(bench().state().obstacles.empty());
    ASSERT_EQ(balls().size(), 1U);
    const auto saved = std::get<formats::Scene<2>>(parsed(json_of(bench().player.stage())));
    EXPECT_EQ(saved.labels.get(0).name, "right");
    choose("Ball");
    click({5, 5, 0});
    EXPECT_THAT(json_of(bench().player.stage()), testing::Not(HasSubstr("left")));
}

TEST_F(Building, ARefusedNumberIsANoticeAndChangesNothing) {
    const std::string before = json_of(bench().player.stage());
    sandbox.attempt(
        [&] { bench().change_ball(balls()[0].id, [](draw::Ball& ball) { ball.radius = -1; }); });
    EXPECT_THAT(notice().title, HasSubstr("radius"));
    bench().player.seek(0);
    frame();
    EXPECT_EQ(json_of(bench().player.stage()), before);
}

TEST_F(Gravity, FollowsTheScreenAndRemembersItsStrength) {
    bench().set_gravity_strength(3);
    bench().point_gravity({});
    EXPECT_EQ(bench().state().gravity, Vec3());
    bench().point_gravity({-1, 0});
    EXPECT_EQ(bench().state().gravity, Vec3(-3, 0, 0));
    bench().reset_camera(true);
    bench().point_gravity({0, -1});
    EXPECT_EQ(bench().state().gravity, Vec3(0, 3, 0));
}

TEST_F(Files, ASavedSceneOpensInTheSameState) {
    drag({3, 4, 0}, {6, 8, 0});
    const std::string state = json_of(bench().player.stage());
    ASSERT_TRUE(sandbox.save(folder.path("a.json")));
    sandbox.restart();
    EXPECT_EQ(balls()[0].position, Vec3(3, 4, 0));
    ASSERT_TRUE(sandbox.open(folder.path("a.json")));
    EXPECT_EQ(json_of(bench().player.stage()), state);
}

TEST_F(Files, OfOtherFormatsOpenAndSaveWithTheirWarnings) {
    ASSERT_TRUE(sandbox.save(folder.path("a.csv")));
    EXPECT_THAT(notice().details, testing::Contains(HasSubstr("cannot hold the scene's box")));
    folder.write("a.txt", "1\n0 0.5 0 0 0.25 1 0 0 0");
    ASSERT_TRUE(sandbox.open(folder.path("a.txt")));
    EXPECT_THAT(notice().details, testing::Contains(HasSubstr("moved 1 of 1 ball")));
    ASSERT_TRUE(sandbox.save(folder.path("a.carom")));
    ASSERT_TRUE(sandbox.open(folder.path("a.carom")));
    EXPECT_NEAR(balls().at(0).position.x, 0.25, 1e-12);
}

TEST_F(Files, ASceneThatWillNotLoadIsAMessageAndThePresentOneStays) {
    folder.write("bad.json", R"({"balls": [{"position": [0, 0], "radios": 1}]})");
    ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
    for (const auto& [name, cause] : {std::pair{"bad.json", "radius"},
                                      {"absent.json", "No such file"},
                                      {"pipe", "not an ordinary file"}}) {
        EXPECT_FALSE(sandbox.open(folder.path(name)));
        EXPECT_TRUE(notice().is_error);
        EXPECT_THAT(notice().details, testing::Contains(HasSubstr(cause)));
        EXPECT_EQ(sandbox.name(), "test");
        EXPECT_EQ(balls().size(), 2U);
    }
}

TEST_F(Files, AMeshOpensUnderMarblesThatFallOnItInAnyUnits) {
    for (const std::string corners : {"v 0 0 0\nv 1e-3 0 0\nv 0 0 1e-3\nv 0 -1e-3 0\n",
                                      "v 0 0 0\nv 5000 0 0\nv 0 0 5000\nv 0 -5000 0\n"}) {
        folder.write("top.obj", corners + "f 1 2 3\nf 1 2 4\n");
        ASSERT_TRUE(sandbox.open(folder.path("top.obj")));
        ASSERT_EQ(balls().size(), 40U);
        for (int i = 0; i < 30; ++i) frame();
        EXPECT_GE(bench().player.stage().collision_counts().obstacle, 40U);
        for (const draw::Ball& ball : balls()) {
            EXPECT_TRUE(bench().viewport.contains(at(ball.position).pixel));
        }
    }
    folder.write("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    EXPECT_FALSE(sandbox.open(folder.path("bad.obj")));
    EXPECT_THAT(sandbox.name(), HasSubstr("top.obj"));
}

TEST_F(Files, AFailedSaveIsAMessage) {
    EXPECT_FALSE(sandbox.save(folder.path("absent/a.json")));
    EXPECT_THAT(notice().title, HasSubstr("Cannot save"));
}

TEST_F(Files, APegDrawnOverABallStillOpens) {
    choose("Peg");
    click({3.2, 4, 0});
    ASSERT_TRUE(sandbox.save(folder.path("a.json")));
    EXPECT_TRUE(sandbox.open(folder.path("a.json")));
}

/// One thing that a restless user might do.
void fidget(view::Sandbox& sandbox, std::mt19937& random, double seconds) {
    view::Workbench& bench = sandbox.bench();
    view::Player& player = bench.player;
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    const view::Pointer pointer{{below(700) + 290, below(720)}, seconds};
    const double share = below(100) / 100.0;
    const std::vector<std::function<void()>> actions{
        [&] { sandbox.choose_tool(below(8)); },
        [&] { below(4) == 0 ? sandbox.undo() : player.play(); },
        [&] { sandbox.in_gesture() ? sandbox.release(pointer) : sandbox.press(pointer); },
        [&] { sandbox.in_gesture() ? sandbox.move(pointer) : sandbox.press(pointer); },
        [&] { sandbox.in_gesture() ? sandbox.release(pointer) : player.play(); },
        [&] { player.play(); },
        [&] { player.find_next_collision(); },
        [&] { player.seek(player.stage().time() - share / 10); },
        [&] {
            bench.point_gravity({below(3) - 1, below(3) - 1});
        },
        [&] { player.edit([share](draw::Stage& stage) { stage.set_friction(share); }); },
        [&] { player.edit([share](draw::Stage& stage) { stage.set_restitution(share); }); }};
    sandbox.attempt(actions[below(actions.size())]);
}

TEST(SlowFidgeting, LeavesAHistoryThatRepeatsAndASceneThatOpens) {
    for (const char* scene :
         {"turning-gravity", "bowl", "gas-3d", "marbles", "cradle", "pinball", "pool-break", "belt",
          "maze", "newtons-cradle", "mini-golf", "hopper", "sheared-gas"}) {
        SCOPED_TRACE(scene);
        view::Sandbox sandbox(scene, formats::load_scene(scene),
                              {.trails = true, .arrows = true, .force_chains = true});
        view::Player& player = sandbox.bench().player;
        std::mt19937 random(1);
        draw::Picture picture;
        for (int frame = 0; frame < 400; ++frame) {
            fidget(sandbox, random, frame * 0.05);
            sandbox.update(0.05, 1e6);
            sandbox.observe();
            sandbox.compose(Vec2{600, 400}, picture);
            ASSERT_FALSE(sandbox.notice && sandbox.notice->is_error);
        }
        const double end = player.history().end() + 0.1;
        const auto state_at = [&](double time) {
            player.seek(time);
            player.update(0, 1e6);
            return json_of(player.stage());
        };
        const std::string last = state_at(end);
        EXPECT_NO_THROW(parsed(last));
        state_at(0);
        // In small steps, or it would leap to the last copy and repeat nothing.
        for (player.stop_at(end), player.play(); player.playing();) player.update(0.1, 1e6);
        EXPECT_EQ(json_of(player.stage()), last);
    }
}

} // namespace
} // namespace carom::test
