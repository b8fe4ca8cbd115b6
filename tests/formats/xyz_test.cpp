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
             "Lattice=\"4\u00a05\u00a06\"\u00a0pbc=T\u202fProperties=species:S:1:pos:R:3:rad:R:"
             "1\u00a0",
             R"(note="a \" Lattice=1" Lattice="4,0 0 0 3e-16 5,0 0 0 0 6" gravity=9.81 )"
             "Properties=species:S:1:x:R:1:y:R:1:z:R:1:r:R:1",
         }) {
        EXPECT_EQ(xyz(header, "X\t1,0 2 3 5.0D-1\r").json(), clean) << header;
    }
    EXPECT_EQ((File{"standard input", "\u00a01\n" + in_cell() + "\nX\u00a01\u00a02 3 0.5\n\u00a0\n"}
                   .json()),
              clean);
}

TEST(Xyz, GivesVelocitiesOrMomenta) {
    const std::string start = "Properties=species:S:1:pos:R:2:radius:R:1:";
    const auto velocity = [&](const std::string& properties, const std::string& values) {
        return xyz(start + properties, "He 0 0 1 " + values).scene<2>().balls[0].velocity.x;
    };
    EXPECT_EQ(velocity("velo:R:2", "3 0"), 3);
    EXPECT_EQ(velocity("momenta:R:2:masses:R:1", "6 0 4"), 1.5);
    EXPECT_EQ(velocity("momenta:R:2", "8.005204 0"), 2);
}

TEST(Xyz, WhereTwoColumnsDisagreeTakesTheOneThatItsLastWriterKnowsAndSaysSo) {
    const std::string properties =
        "Properties=pos:R:2:radius:R:1:velo:R:2:mass:R:1:momenta:R:2:masses:R:1";
    const File of_ase = xyz(properties + R"( pbc="F F F")",
                            "0.00000000 0.00000000 1.00000000 3.00000000 0.00000000 2.00000000 "
                            "6.00000000 8.00000000 4.00000000");
    EXPECT_EQ(of_ase.scene<2>().balls[0].mass, 4);
    EXPECT_EQ(of_ase.scene<2>().balls[0].velocity, Vec2(1.5, 2));
    EXPECT_THAT(of_ase.warnings(),
                ElementsAre(HasSubstr("took masses"),
                            HasSubstr("1 ball, first for ball 0; took the momenta")));
    // From OVITO, and from a text editor.
    for (const char* more : {"", R"( pbc="F F F" carom=1)"}) {
        const File edited = xyz(properties + more, "0.0 0.0 1.0 3.0 0.0 2.0 6.0 8.0 4.0");
        EXPECT_EQ(edited.scene<2>().balls[0].mass, 2);
        EXPECT_EQ(edited.scene<2>().balls[0].velocity, Vec2(3, 0));
        EXPECT_THAT(edited.warnings(),
                    ElementsAre(HasSubstr("took mass,"), HasSubstr("took the velocities")));
    }
    EXPECT_THAT(xyz(properties, "0 0 1 333333.3333 0 3e6 1e12 0 3e6").warnings(), IsEmpty());
}

TEST(Xyz, GivesAnAtomTheMassOfItsElementAndSaysSo) {
    for (const auto& [property, word] :
         std::vector<std::pair<std::string, std::string>>{{"species:S:1", "Ar"},
                                                          {"element:S:1", "AR"},
                                                          {"type:S:1", "Ar"},
                                                          {"Z:I:1", "18"},
                                                          {"species:I:1:Z:I:1", "1 18"},
                                                          {"name:S:1:species:S:1", "first Ar"}}) {
        const File file =
            xyz("Properties=pos:R:2:radius:R:1:momenta:R:2:" + property, "0 0 1 79.896 0 " + word);
        EXPECT_EQ(file.scene<2>().balls[0].mass, 39.948) << property;
        EXPECT_EQ(file.scene<2>().balls[0].velocity.x, 2) << property;
        EXPECT_THAT(file.warnings(), ElementsAre(HasSubstr("39.948 for Ar"))) << property;
    }
    EXPECT_EQ(xyz("water", "O 1 2 3", {.radius = 1}).scene<3>().balls[0].mass, 15.999);
    EXPECT_EQ(xyz("Properties=Z:I:1:pos:R:2:r:R:1", "118 0 0 1").scene<2>().labels.get(0).name,
              "Og");
    EXPECT_EQ(
        xyz("Properties=species:S:1:pos:R:2:r:R:1:m:R:1", "Ar 0 0 1 3").scene<2>().balls[0].mass,
        3);
}

TEST(Xyz, TakesOtherSpeciesForMereNames) {
    for (const auto& [first, second] :
         std::map<std::string, std::string>{{"18", "2"}, {"B", "A"}}) {
        const File file{"f.xyz",
                        ("2\n\n" + first).append(" 1 2 3\n").append(second).append(" 5 2 3\n"),
                        {.radius = 1}};
        const Scene<3> scene = file.scene<3>();
        EXPECT_EQ(scene.labels.get(0).name, first);
        EXPECT_EQ(scene.balls[0].position, Vec3(1, 2, 3));
        EXPECT_EQ(scene.balls[0].mass, 1);
    }
    EXPECT_THAT((File{"f.xyz", "2\n\n0 0 1 1\n2.5 0 1 1\n", {.radius = 1}}.refusal()),
                HasSubstr("does not name its 4 columns"));
}

TEST(Xyz, TakesCapitalZForAnAxisBesideCapitalX) {
    EXPECT_EQ(xyz("Properties=X:R:1:Y:R:1:Z:R:1:rad:R:1", "1 2 3 1").scene<3>().balls[0].position,
              Vec3(1, 2, 3));
}

TEST(Xyz, WithASkewedCellNeedsABoxOnlyWhereItIsPeriodic) {
    const auto skewed = [](const std::string& lattice, const std::string& pbc) {
        return xyz("Lattice=\"" + lattice + "\" pbc=\"" + pbc + "\" Properties=pos:R:3:radius:R:1",
                   "1 2 3 0.5");
    };
    const File molecule = skewed("4 0 0 2 5 0 0 0 6", "F F F");
    EXPECT_FALSE(molecule.scene<3>().world.box);
    EXPECT_THAT(molecule.warnings(), testing::Contains(HasSubstr("space is open")));
    // The faces of a slab stay where they are if its third vector leans.
    EXPECT_EQ(skewed("4 0 0 0 5 0 1 1 6", "T T F").json(),
              skewed("4 0 0 0 5 0 0 0 6", "T T F").json());
    for (const char* pbc : {"F F T", "F T F"})
        EXPECT_THAT(skewed("4 0 0 0 5 0 1 0 6", pbc).refusal(), HasSubstr("the cell is skewed"));
}

TEST(Xyz, TakesOneFlagForAllAxesAndSaysIfThereIsNone) {
    const auto wraps = [](const File& file) {
        return file.scene<3>().world.box.value_or(Box3{}).periodic;
    };
    EXPECT_THAT(wraps(xyz(in_cell("pbc=T"), "X 1 2 3 0.5")), ElementsAre(true, true, true));
    EXPECT_THAT(wraps(xyz(in_cell("pbc=False"), "X 1 2 3 0.5")), ElementsAre(false, false, false));
    EXPECT_THAT(xyz(in_cell(), "X 1 2 3 0.5").warnings(),
                testing::Contains(HasSubstr("--periodic none")));
}

TEST(Xyz, TakesTheCornerFromCellOrigin) {
    EXPECT_EQ(xyz(in_cell(R"(cell_origin="-1 -2 -3")"), "X 1 2 1 0.5")
                  .scene<3>()
                  .world.box.value_or(Box3{})
                  .min,
              Vec3(-1, -2, -3));
}

TEST(Xyz, OfDiscsHasACellOfDepthOneThatStaysTwoDimensionalWithoutCaromsKeys) {
    const File scene{"s.json", R"({"box": {"min": [1, 2], "max": [5, 7], "periodic": [true, true]},
                                   "balls": [{"position": [3, 3], "radius": 0.25}]})"};
    const std::string cell = R"(Lattice="4 0 0 0 5 0 0 0 1" Origin="1 2 -0.5")";
    EXPECT_THAT(scene.converted("f.xyz").text, HasSubstr(cell));
    EXPECT_EQ(xyz(cell + " Properties=pos:R:3:radius:R:1", "3 3 0 0.25").json(), scene.json());
}

TEST(Xyz, KeepsItsSettingsWhereOnlyTheCellAndTheColumnsSurvive) {
    for (
        const char* settings : {
            R"("box": {"min": [0, 0], "max": [4, 5], "periodic": [true, false]}, "time": 2, "duration": 3,
                "gravity": [0, -9], "restitution": 0.5, "friction": 0.25, "allow_overlap": true,
                "balls": [{"position": [1, 1], "radius": 1}])",
            R"("box": {"min": [0, 0, -2], "max": [4, 5, 2]}, "balls": [{"position": [1, 1, 0], "radius": 1}])",
            R"("balls": [{"position": [1, 1], "radius": 1}])"}) {
        const File scene{"s.json", std::string("{") + settings + "}"};
        File saved = scene.converted("f.xyz");
        const std::size_t keys = saved.text.find(" pbc=");
        saved.text.erase(keys, saved.text.find('\n', keys) - keys);
        if (saved.text.find("Lattice") == std::string::npos)
            saved.text.insert(2, R"(Lattice="1 0 0 0 1 0 0 0 1" )");
        EXPECT_EQ(saved.json(), scene.json());
        EXPECT_THAT(saved.warnings(), IsEmpty());
    }
}

// This is how version 1 wrote the scene. It must never change.
TEST(Xyz, OfAnEarlierCaromStillOpensWhole) {
    const File scene{
        "s.json", R"({"description": "né pbc 5%", "time": 2, "gravity": [0, -9], "restitution": 0.5,
        "box": {"min": [1, 2], "max": [5, 7], "periodic": [true, false]}, "balls": [
        {"position": [2, 3], "velocity": [1, 2], "radius": 0.5, "mass": 3, "angular_velocity": [0, 0, 4], "name": "né 8", "color": "#ff8800"},
        {"position": [4, 5], "radius": 0.5, "name": "Ar"}, {"position": [2, 5], "radius": 0.5}]})"};
    const File old{
        "f.xyz",
        "3\nLattice=\"4 0 0 0 5 0 0 0 0\" Origin=\"1 2 0\" "
        "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:masses:R:1:momenta:R:3:wz:R:1:color:R:"
        "3:name:S:1 pbc=\"T F F\" Time=2 carom=1 dimensions=2 gravity=\"0 -9 0\" restitution=0.5 "
        "description=\"né pbc 5%25\"\nX 2 3 0 1 2 0 0.5 3 3 6 0 4 1 0.533 0 né%208\nAr 4 5 0 0 0 0 "
        "0.5 1 0 0 0 0 0.24 0.55 0.99 Ar\nX 2 5 0 0 0 0 0.5 1 0 0 0 0 0.24 0.55 0.99 -\n"};
    EXPECT_EQ(old.json(), scene.json());
    EXPECT_THAT(old.warnings(), IsEmpty());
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
        xyz("Properties=pos:R:3:id:I:1:forces:R:3:radius:R:1:velo:R:3", "1 2 3 18 0 0 0 1 0 0 0");
    EXPECT_EQ(file.scene<3>().balls[0].position.z, 3);
    EXPECT_THAT(file.warnings(), ElementsAre(HasSubstr(R"(unknown column "forces")")));
}

TEST(Xyz, ThatIsWrongGetsItsCause) {
    const std::string properties = " Properties=pos:R:3:radius:R:1";
    for (const auto& [header, cause] : std::map<std::string, std::string>{
             {R"(Lattice="4 0 0 2 5 0 0 0 6")" + properties, "line 2: the cell is skewed"},
             {R"(Lattice="4 0 0 0 5 0 0 0 0")" + properties, "the cell has no length along z"},
             {R"(Lattice="4 5 6 7 8")" + properties, "Lattice must be 9 numbers"},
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
    EXPECT_THAT(written.text, HasSubstr(R"( description="a%22%20Lattice%3D%221%0A2")"));
    EXPECT_THAT(written.text, HasSubstr(" n%C3%A9%205%25%1B%C2%A0 "));
    EXPECT_EQ(written.json(), scene.json());
}

} // namespace
} // namespace carom::formats
