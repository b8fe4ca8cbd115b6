// The classroom format and .sph.
#include "support/file_text.hpp"

namespace carom::formats {
namespace {

TEST(Classroom, HasItsBallsInTheUnitBox) {
    const File file{"c.txt", "2\r\n .25 .5 1.0E-2 -.02 .1 3 1 0 1\r\n\r\n0.75 .5 0 0 .1 1 0 0 0"};
    const Scene<2> scene = file.scene<2>();
    EXPECT_EQ(scene.world.box.value_or(Box2{}).max, Vec2(1, 1));
    ASSERT_EQ(scene.balls.size(), 2U);
    EXPECT_EQ(scene.balls[0].position, Vec2(0.25, 0.5));
    EXPECT_EQ(scene.balls[0].velocity, Vec2(0.01, -0.02));
    EXPECT_EQ(scene.balls[0].radius, 0.1);
    EXPECT_EQ(scene.balls[0].mass, 3);
    EXPECT_EQ(scene.labels.get(0).color, (Color{1, 0, 1}));
    EXPECT_THAT(file.warnings(), IsEmpty());
    EXPECT_EQ((File{"standard input", file.text}.json()), file.json());
}

TEST(Classroom, SeparatesItsBallsUnaskedButLeavesThoseThatTouch) {
    const File outside{"c.txt", "1\n-0.5 0.5 0 0 0.125 1 0 0 0"};
    EXPECT_EQ(outside.scene<2>().balls[0].position, Vec2(0.125, 0.5));
    EXPECT_THAT(outside.warnings(), ElementsAre(HasSubstr("moved 1 of 1 ball")));
    EXPECT_EQ((File{"c.txt", "1\n0.12 0.5 0 0 0.125 1 0 0 0"}.scene<2>().balls[0].position.x),
              0.12);
}

TEST(Classroom, HoldsItsCountAgainstItsLines) {
    const std::string ball = "\n0.5 0.5 0 0 0.1 1 0 0 0";
    EXPECT_THAT((File{"c.txt", "2" + ball}.refusal()),
                HasSubstr("the count is 2, but the file ends after 1 ball"));
    EXPECT_THAT((File{"c.txt", "1" + ball + ball}.warnings()),
                ElementsAre(HasSubstr("line 3: the count is 1")));
    EXPECT_THAT((File{"c.txt", "1" + ball + " 7"}.refusal()),
                HasSubstr("line 2: the line has 10 values"));
}

TEST(Classroom, TakesAnotherBoxByScalingIt) {
    const File scene{"s.json", R"({"box": {"min": [2, 2], "max": [10, 10]}, "gravity": [0, -1],
        "balls": [{"position": [4, 6], "velocity": [2, 0], "radius": 1, "color": "#f00", "name": "a"}]})"};
    Warnings losses;
    EXPECT_EQ(scene.converted("c.txt", &losses).text, "1\n0.25 0.5 0.25 0 0.125 1 255 0 0\n");
    EXPECT_THAT(losses, ElementsAre(HasSubstr("scene's gravity"), HasSubstr("balls' name"),
                                    HasSubstr("divided by 8")));
}

TEST(Sph, HasSpheresAtRestInAPeriodicBox) {
    const File file{"a.sph", "1\n9 9 9\na 0 0 0 0.5\n&2 1.5\n4 5 6\na 1 2 3 0.5\nb -1 2 9 0.25\n"};
    const Scene<3> scene = file.scene<3>();
    EXPECT_EQ(scene.world.box.value_or(Box3{}).max, Vec3(4, 5, 6));
    EXPECT_THAT(scene.world.box.value_or(Box3{}).periodic, ElementsAre(true, true, true));
    EXPECT_EQ(scene.world.time, 1.5);
    EXPECT_EQ(scene.balls.at(1).position, Vec3(-1, 2, 9));
    EXPECT_THAT(file.warnings(),
                ElementsAre(HasSubstr("last of 2 frames"), HasSubstr("no velocities")));
    EXPECT_EQ(file.converted("b.sph").text, "2\n4 5 6\na 1 2 3 0.5\nb -1 2 9 0.25\n");
    EXPECT_EQ((File{"standard input", file.text}.json()), file.json());
    EXPECT_THAT((File{"a.sph", "1\n9 9\na 0 0 0 0.5"}.refusal()),
                HasSubstr("line 2: expected the three sides"));
}

TEST(Sph, GivesABoxToBallsThatHaveNone) {
    Warnings losses;
    const File file = File{"t.csv", "x,y,vx,r\n-5,0,1,1\n5,0,0,1"}.converted("a.sph", &losses);
    EXPECT_EQ(file.text, "2\n16 6 0\na 3 3 0 1\na 13 3 0 1\n");
    EXPECT_THAT(losses, ElementsAre(HasSubstr("balls' velocity"), HasSubstr("needs a box"),
                                    HasSubstr("origin")));
}

} // namespace
} // namespace carom::formats
