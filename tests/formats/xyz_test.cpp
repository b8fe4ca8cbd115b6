#include "support/file_text.hpp"

#include <map>

namespace carom::formats {
namespace {

File xyz(const std::string& header, const std::string& ball, LoadOptions options = {}) {
    return {"f.xyz", "1\n" + header + "\n" + ball + "\n", std::move(options)};
}

std::string in_cell(const std::string& more = "") {
    return R"(Lattice="4 0 0 0 5 0 0 0 6" Properties=species:S:1:pos:R:3:radius:R:1 )" + more;
}

TEST(Xyz, TakesItsBoxFromTheLatticeAndIsPeriodicUnlessTold) {
    const Scene<3> scene = xyz(in_cell("Time=2.5"), "Ar 41 -2 3 0.5").scene<3>();
    const Box3 box = scene.world.box.value_or(Box3{});
    EXPECT_EQ(box.max, Vec3(4, 5, 6));
    EXPECT_THAT(box.periodic, ElementsAre(true, true, true));
    EXPECT_EQ(scene.world.time, 2.5);
    EXPECT_EQ(scene.labels.get(0).name, "Ar");
    const World3 world = LiveScene<3>(Scene<3>(scene)).world();
    EXPECT_EQ(world.position(world.balls()[0]), Vec3(1, 3, 3));

    const Box3 told = xyz(in_cell(R"(pbc="T F F" Origin="-1 -1 -1")"), "X 1 2 3 0.5")
                          .scene<3>()
                          .world.box.value_or(Box3{});
    EXPECT_EQ(told.max, Vec3(3, 4, 5));
    EXPECT_THAT(told.periodic, ElementsAre(true, false, false));
}

TEST(Xyz, ReadsEachSpellingOfItsHeader) {
    const std::string clean = xyz(in_cell(), "X 1 2 3 0.5").json();
    for (const char* header : {
             "properties = species:S:1:Position:R:3:Radius:R:1 lattice='4 0 0 0 5 0 0 0 6'",
             "Lattice=[[4, 0, 0], [0, 5, 0], [0, 0, 6]] pbc=[T,True,true] it's=1 "
             "Properties=\"species:S:1:pos:R:3:radii:R:1\"",
             R"(note="a \" Lattice=1" Lattice="4,0 0 0 3e-16 5,0 0 0 0 6" gravity=9.81 )"
             "Properties=species:S:1:x:R:1:y:R:1:z:R:1:r:R:1",
         }) {
        EXPECT_EQ(xyz(header, "X\t1,0 2 3 5.0D-1\r").json(), clean) << header;
    }
}

TEST(Xyz, GivesVelocitiesOrMomenta) {
    const std::string start = "Properties=species:S:1:pos:R:2:radius:R:1:";
    const auto velocity = [&](const std::string& properties, const std::string& values) {
        return xyz(start + properties, "He 0 0 1 " + values).scene<2>().balls[0].velocity.x;
    };
    EXPECT_EQ(velocity("velo:R:2", "3 0"), 3);
    EXPECT_EQ(velocity("momenta:R:2:masses:R:1", "6 0 4"), 1.5);
    EXPECT_EQ(velocity("momenta:R:2", "8.005204 0"), 2);
    EXPECT_EQ(velocity("velo:R:2:momenta:R:2:masses:R:1", "3 0 6 0 4"), 1.5);
}

TEST(Xyz, IsTwoDimensionalWhereNothingLeavesThePlane) {
    const std::string properties = "Properties=pos:R:3:radius:R:1";
    EXPECT_EQ(xyz(properties, "1 2 0 0.5").read().index(), 0U);
    EXPECT_EQ(xyz(R"(Lattice="4 0 0 0 5 0 0 0 0" )" + properties, "1 2 0 0.5").read().index(), 0U);
    EXPECT_EQ(xyz(in_cell(R"(pbc="T T F")"), "X 1 2 0 0.5").read().index(), 0U);
    EXPECT_EQ(xyz(in_cell(), "X 1 2 0 0.5").read().index(), 1U);
    EXPECT_EQ(xyz(properties + ":vel:R:3", "1 2 0 0.5 0 0 1").read().index(), 1U);
}

TEST(Xyz, OfManyFramesGivesTheLastOrTheOneAskedFor) {
    File film{"f.xyz", ""};
    for (const char* x : {"1", "2", "3"})
        film.text += xyz(in_cell(), std::string("X ") + x + " 2 3 0.5").text;
    EXPECT_EQ(film.scene<3>().balls.at(0).position.x, 3);
    EXPECT_THAT(film.warnings(), testing::Contains(HasSubstr("took the last of 3 frames")));
    film.options.frame = 3;
    EXPECT_THAT(film.refusal(), HasSubstr("there is no frame 3: the file has 3 frames"));
    film.text += "1\n";
    EXPECT_THAT(film.refusal(),
                HasSubstr("line 10: the count is 1, but the frame ends after 0 balls; --frame 2"));
    film.options.frame = 1;
    EXPECT_EQ(film.scene<3>().balls.at(0).position.x, 2);
}

TEST(Xyz, ThatNamesNoColumnsNeedsThemNamed) {
    EXPECT_THAT(xyz("0", "2 0.7 3 4 5 6").refusal(),
                HasSubstr("does not name its 6 columns; name them in order with --columns"));
    const BallDef2 ball =
        xyz("0", "2 0.7 3 4 5 6", {.columns = {"mass", "radius", "x", "y", "vx", "vy"}})
            .scene<2>()
            .balls[0];
    EXPECT_EQ(ball.mass, 2);
    EXPECT_EQ(ball.position, Vec2(3, 4));
    EXPECT_EQ(ball.velocity, Vec2(5, 6));
    EXPECT_THAT(xyz("water", "O 1 2 3").refusal(), HasSubstr("--radius"));
    EXPECT_EQ(xyz("water", "O 1 2 3", {.radius = 1}).scene<3>().balls[0].position, Vec3(1, 2, 3));
}

TEST(Xyz, NamesABallByItsSpeciesBeforeItsType) {
    const File file = xyz("Properties=type:I:1:species:S:1:pos:R:2:radius:R:1", "2 Cu 0 0 1");
    EXPECT_EQ(file.scene<2>().labels.get(0).name, "Cu");
}

TEST(Xyz, WarnsOnceOfEachUnknownProperty) {
    const File file =
        xyz("Properties=pos:R:3:Z:I:1:forces:R:3:radius:R:1:velo:R:3", "1 2 3 18 0 0 0 1 0 0 0");
    EXPECT_EQ(file.scene<3>().balls[0].position.z, 3);
    EXPECT_THAT(file.warnings(), ElementsAre(HasSubstr(R"(unknown column "forces")")));
}

TEST(Xyz, ThatIsWrongGetsItsCause) {
    const std::string properties = " Properties=pos:R:3:radius:R:1";
    for (const auto& [header, cause] : std::map<std::string, std::string>{
             {R"(Lattice="4 0 0 2 5 0 0 0 6")" + properties, "line 2: the cell is skewed"},
             {R"(Lattice="4 0 0 0 5 0 0 0 0")" + properties, "the cell has no length along z"},
             {R"(Lattice="4 5 6")" + properties, "Lattice must be 9 numbers"},
             {R"(Lattice="4 0 0 0 5 0 0 0 6" pbc="T T maybe")" + properties, "pbc must be 3 flags"},
             {"Properties=pos:R", "Properties must be like"},
             {"Properties=pos:R:3:radius:R:1:a:R:1",
              "line 3: the line has 4 values, but there are 5"},
             {"Properties=pos:R:4000000000", "more than 16,384 columns"},
         }) {
        EXPECT_THAT(xyz(header, "1 2 3 0.5").refusal(), HasSubstr(cause));
    }
    EXPECT_THAT(xyz(properties, "1 2 3 0.5\n5 5 5 0.5").refusal(),
                HasSubstr("line 4: there are more balls than the 1 that line 1 counts"));
}

TEST(Xyz, WritesTextThatCannotPassForSyntax) {
    const File scene{"s.json", R"({"description": "a\" Lattice=\"1\n2", "balls": [
        {"position": [0, 0], "radius": 1, "name": "né 5%\u001b\u00a0"}]})"};
    const File written = scene.converted("f.xyz");
    EXPECT_THAT(written.text, HasSubstr(R"( description="a%22 Lattice%3D%221%0A2")"));
    EXPECT_THAT(written.text, testing::EndsWith(" né%205%25%1B%C2%A0\n"));
    EXPECT_EQ(written.json(), scene.json());
}

} // namespace
} // namespace carom::formats
