// The real window, on an X server with no screen.
#include "cli/program.hpp"
#include "desktop.hpp"
#include "draw/stages.hpp"
#include "make/gas.hpp"
#include "view/window/app.hpp"
#include "view/window/gl.hpp"

#include <gmock/gmock.h>

#include <dlfcn.h>

namespace {
int instanced_calls = 0;
GLsizei most_instances = 0;
} // namespace

/// Takes the place of the library's function in this program, and counts on the way to it.
extern "C" void glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count,
                                      GLsizei instancecount) {
    ++instanced_calls;
    most_instances = std::max(most_instances, instancecount);
    reinterpret_cast<PFNGLDRAWARRAYSINSTANCEDPROC>(dlsym(RTLD_NEXT, "glDrawArraysInstanced"))(
        mode, first, count, instancecount);
}

namespace carom::test {
namespace {

using testing::HasSubstr;

/// The layout of a window of 900 by 600.
const draw::Viewport scene_area{{0, 103}, {668, 450}};
const Vec2 time_slider_at_a_third{420, 576};

class TheWindow : public InFolder {
protected:
    void start(const std::string& arguments) {
        program.emplace(folder, arguments);
        desktop.find_window();
    }

    void view(const std::string& scene, const std::string& flags = "--paused") {
        start("view " + scene + " --size 900x600 " + flags);
        const bool is_file = folder.names().contains(scene);
        const draw::Stage stage(formats::load_scene(is_file ? folder.path(scene) : scene));
        camera = draw::Camera(stage.state(), false);
    }

    [[nodiscard]] Vec2 at(Vec3 point) const {
        return draw::Projection(camera, scene_area).of(point).pixel;
    }

    bool title_comes_to_have(const std::string& words) {
        return eventually([&] { return desktop.title().find(words) != std::string::npos; });
    }

    bool comes_to_be_red(Vec2 pixel) {
        return eventually([&] { return is_red(desktop.pixel(pixel)); });
    }

    /// Input is handled in order, so the file shows all that was done before.
    std::string save() {
        const std::string name = "saved" + std::to_string(++saves);
        Desktop::press({"ctrl+s"});
        Desktop::type(name + "\r");
        EXPECT_TRUE(eventually([&] { return folder.names().contains(name + ".json"); }));
        return folder.read(name + ".json");
    }

    formats::Scene<2> saved_scene() { return std::get<formats::Scene<2>>(parsed(save())); }

    /// Whether the scene comes to look as the painter of files shows it.
    bool comes_to_show(const draw::Stage& stage, const draw::Viewport& area, double unlike = 1e-4) {
        const draw::Size size{static_cast<int>(area.size.x), static_cast<int>(area.size.y)};
        const draw::State state = stage.state();
        draw::Picture picture;
        draw::compose({state, stage.scales(), {}}, {}, {{state, false}, {{}, area.size, area.unit}},
                      picture);
        draw::Image expected(size);
        draw::paint(picture, expected);
        return eventually([&] {
            return share_unlike(desktop.screenshot(area.corner, size), expected, 6) < unlike;
        });
    }

    Desktop desktop;
    std::optional<Program> program;
    draw::Camera camera;
    int saves = 0;
};

TEST_F(TheWindow, OpensOnTurningGravityWithNoArgumentsAndQuitsOnAKey) {
    Program bare(folder, "");
    desktop.find_window();
    EXPECT_THAT(desktop.title(), HasSubstr("turning-gravity"));
    Desktop::press({"ctrl+q"});
    EXPECT_EQ(bare.wait().status, 0);
}

TEST_F(TheWindow, TakesKeysAndADraggedBallAndSavesThem) {
    view("turning-gravity");
    const Vec3 from{2, 6, 0};
    const Vec3 to{13, 1, 0};
    ASSERT_TRUE(comes_to_be_red(at(from)));
    Desktop::press({"Right", "period"});
    ASSERT_TRUE(title_comes_to_have("paused at 0.0166667"));
    Desktop::press({"comma"});
    ASSERT_TRUE(title_comes_to_have("paused at 0)"));
    Desktop::drag(at(from), at(to));

    const formats::Scene<2> scene = saved_scene();
    EXPECT_EQ(scene.world.gravity, Vec2(9.81, 0));
    EXPECT_EQ(scene.labels.get(0).name, "heavy");
    EXPECT_LT(draw::length(draw::in_space(scene.balls[0].position) - to), 0.04);
    EXPECT_EQ(scene.balls[1].position, Vec2(14.7, 8.1));
    EXPECT_TRUE(comes_to_be_red(at(to)));
    EXPECT_FALSE(is_red(desktop.pixel(at(from))));
}

TEST_F(TheWindow, WatchesTenSecondsToTheBitsOfRunAlsoAfterARewind) {
    ASSERT_EQ(carom("run turning-gravity --until 10 --out run.json").status, 0);
    view("turning-gravity", "--until 10 --speed 8");
    ASSERT_TRUE(title_comes_to_have("paused at 10)"));
    EXPECT_EQ(save(), folder.read("run.json"));

    Desktop::click(time_slider_at_a_third);
    ASSERT_TRUE(eventually(
        [&] { return testing::Value(desktop.title(), testing::ContainsRegex("at [1-9]\\.")); }));
    EXPECT_NE(save(), folder.read("run.json"));
    Desktop::press({"space"});
    ASSERT_TRUE(title_comes_to_have("paused at 10)"));
    EXPECT_EQ(save(), folder.read("run.json"));
}

TEST_F(TheWindow, LooksAsThePicturesDoAtAnySizeAndDensity) {
    view("gas-3d");
    const draw::Stage stage(formats::load_scene("gas-3d"));
    EXPECT_TRUE(comes_to_show(stage, scene_area));
    desktop.resize({1280, 800});
    EXPECT_TRUE(comes_to_show(stage, {{0, 103}, {1008, 650}}));
}

TEST_F(TheWindow, PaintsSolidsAsThePicturesDo) {
    view("marble-run");
    const draw::Stage stage(formats::load_scene("marble-run"));
    // OpenGL may choose other samples at the edge of a triangle.
    EXPECT_TRUE(comes_to_show(stage, scene_area, 2e-3));
}

TEST_F(TheWindow, UsesEveryPixelOfADenseScreen) {
    start("view turning-gravity --paused --size 1400x900 --scale 2");
    const draw::Stage stage(formats::load_scene("turning-gravity"));
    const draw::Viewport area{{0, 206}, {936, 600}, 2};
    EXPECT_TRUE(comes_to_show(stage, area));
    Desktop::click({2 * 67, 2 * 426}); // The previous frame, and then the next collision.
    Desktop::click({2 * 190, 2 * 426});
    EXPECT_TRUE(title_comes_to_have("paused at 0."));
}

TEST_F(TheWindow, EditsABallInTheSidePanelAndBuildsWithTheTools) {
    view("cradle");
    Desktop::click(at({2, 2, 0}));
    Desktop::click({760, 120}); // The first field of the velocity.
    Desktop::type("-2.5\r");
    Desktop::press({"2"});
    Desktop::click(at({13, 3, 0}));
    Desktop::press({"4"});
    Desktop::drag(at({3, 3.5, 0}), at({6, 3.5, 0}));
    Desktop::press({"1"});
    Desktop::click(at({7, 2, 0}));
    Desktop::press({"Delete"});

    const formats::Scene<2> scene = saved_scene();
    EXPECT_EQ(scene.balls.at(0).velocity, Vec2(-2.5, 0));
    ASSERT_EQ(scene.balls.size(), 6U);
    EXPECT_EQ(scene.balls[2].position.x, 8);
    EXPECT_NEAR(scene.balls[5].position.x, 13, 0.04);
    ASSERT_EQ(scene.world.obstacles.size(), 1U);
    EXPECT_EQ(scene.world.obstacles[0].type, ObstacleType::chain);
}

TEST_F(TheWindow, OpensAFileThatIsDroppedOrNamedAndKeepsTheSceneIfItCannot) {
    folder.write("%s##1.json", R"({"description": "%s%n##", "balls": [
        {"position": [0, 0], "radius": 1, "color": "#e8402a", "name": "%s%n##"}]})");
    folder.write("bad.json", "{\"balls\": 3}");
    view("cradle");
    const std::string before = save();
    Desktop::press({"ctrl+o"});
    Desktop::type("bad.json\r");
    EXPECT_TRUE(eventually([&] { return desktop.pixel({334, 535}) == view::theme::error; }));
    EXPECT_EQ(save(), before);

    desktop.drop_file(folder.path("%25s##1.json"));
    ASSERT_TRUE(title_comes_to_have("%s##1.json"));
    EXPECT_TRUE(comes_to_be_red(scene_area.centre()));
    Desktop::click(scene_area.centre());
    Desktop::press({"g"});
    Desktop::click({450, 150}); // The second card of the gallery.
    EXPECT_TRUE(title_comes_to_have(std::string(formats::built_in_scenes()[1].name)));
}

TEST_F(TheWindow, OpensAMeshThatIsNamedOrDropped) {
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n";
    folder.write("one.obj", corners + "f 1 2 3\n");
    folder.write("two.obj", corners + "f 1 2 3 4\n");
    const auto triangles = [&] {
        return std::get<1>(parsed(save())).world.obstacles.at(0).triangles.size();
    };
    start("view one.obj --paused");
    EXPECT_EQ(triangles(), 1U);
    desktop.drop_file(folder.path("two.obj"));
    ASSERT_TRUE(title_comes_to_have("two.obj"));
    EXPECT_EQ(triangles(), 2U);
}

TEST_F(TheWindow, ReplacesAFileOnlyAtTheSecondAsking) {
    folder.write("old.json", "old");
    view("cradle");
    Desktop::press({"ctrl+s"});
    Desktop::type("old\r");
    Desktop::press({"Escape"});
    const std::string state = save();
    EXPECT_EQ(folder.read("old.json"), "old");
    Desktop::press({"ctrl+s"});
    Desktop::type("old\r\r");
    EXPECT_TRUE(eventually([&] { return folder.read("old.json") == state; }));
}

TEST_F(TheWindow, SlowsDownAndStillAnswersWhenASceneIsTooHeavy) {
    formats::Scene<2> scene = make::make_gas<2>({.balls = 20'000, .packing = 0.6});
    for (BallDef2& ball : scene.balls) ball.velocity = ball.velocity * 1000;
    folder.write("heavy.json", json_of(draw::Stage(scene)));
    view("heavy.json", "--speed 64");
    ASSERT_TRUE(title_comes_to_have("slowed down"));
    EXPECT_TRUE(eventually([&] { return desktop.pixel({334, 122}) == view::theme::warning; }));
    Desktop::press({"space"});
    EXPECT_TRUE(title_comes_to_have("paused at"));
}

TEST_F(TheWindow, PlaysPinballOnTheArrowKeys) {
    view("pinball");
    const auto comes_to_have_a_part_at = [&](Vec3 point) {
        return eventually([&] { return desktop.pixel(at(point)) == draw::color::machine; });
    };
    Desktop::hold("Left", true);
    ASSERT_TRUE(comes_to_have_a_part_at({-1.2, 3.1, 0}));
    Desktop::hold("Left", false);
    ASSERT_TRUE(comes_to_have_a_part_at({-1.2, 2.35, 0}));
    Desktop::hold("Down", true);
    ASSERT_TRUE(comes_to_have_a_part_at({4.85, 0.6, 0}));
    Desktop::press({"space"});
    const formats::Scene<2> pulled = saved_scene();
    EXPECT_EQ(pulled.world.gravity, Vec2(0, -14));
    EXPECT_LT(pulled.balls.at(0).position.y, 1.5);
    Desktop::hold("Down", false);
    Desktop::press({"space"});
    EXPECT_TRUE(comes_to_have_a_part_at({4.85, 1.8, 0}));
}

TEST_F(TheWindow, PlaysAPoolShotWithTheMouseAndTakesItBack) {
    view("pool");
    const std::string before = save();
    const Vec3 cue_ball = draw::in_space(std::get<0>(parsed(before)).balls.at(0).position);
    const Vec2 target = at(cue_ball) - Vec2{0, 60};
    Desktop::drag(target, target + Vec2{0, 45});
    ASSERT_TRUE(eventually(
        [&] { return testing::Value(desktop.title(), testing::ContainsRegex("at [1-9]")); }));
    const Vec2 end = saved_scene().balls.at(0).position;
    EXPECT_NEAR(end.x, cue_ball.x, 0.02);
    EXPECT_GT(end.y, cue_ball.y + 0.1);
    Desktop::press({"ctrl+z"});
    ASSERT_TRUE(title_comes_to_have("paused at 0)"));
    EXPECT_EQ(save(), before);
}

TEST_F(TheWindow, DrawsAnyNumberOfBallsInThreeCalls) {
    for (const int balls : {1000, 30'000}) {
        const make::GasOptions gas{.balls = static_cast<std::size_t>(balls), .packing = 0.1};
        view::Sandbox sandbox("gas", make::make_gas<2>(gas), {.trails = true, .arrows = true});
        view::App app(sandbox, {});
        instanced_calls = 0;
        app.prepare();
        app.paint();
        EXPECT_EQ(instanced_calls, 3);
        EXPECT_GE(most_instances, balls);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
}

} // namespace
} // namespace carom::test
