#include "support/file_text.hpp"

#include <numbers>

namespace carom::formats {
namespace {

/// Its sections start on line 10, if there is no more of the header.
File data(const std::string& sections, const std::string& header = "", LoadOptions options = {}) {
    return {"f.data",
            "3 atoms in the title\n\n2 atoms # Counted\n2 atom types\n0 9 xlo xhi\n0 8 ylo yhi\n"
            "-1 6 zlo zhi\n" +
                header + "\n\n" + sections,
            std::move(options)};
}

std::string spheres() { return "Atoms # sphere\n\n5 2 1 6 1 2 3\n2 1 2 3 4 5 3\n"; }

TEST(DataFile, GivesSpheresInTheOrderOfTheirIds) {
    File file = data(spheres() + "\nVelocities\n\n5 1 2 3 4 5 6\n2 0 0 -1 0 0 0\n",
                     "0 bonds\n0 0 0 xy xz yz");
    const Scene<3> scene = file.scene<3>();
    EXPECT_EQ(scene.world.box, (Box3{{0, 0, -1}, {9, 8, 6}, {true, true, true}}));
    ASSERT_EQ(scene.balls.size(), 2);
    EXPECT_EQ(scene.balls[0].velocity, Vec3(0, 0, -1));
    EXPECT_DOUBLE_EQ(scene.balls[0].mass, 4 * std::numbers::pi);
    EXPECT_EQ(scene.balls[1].position, Vec3(1, 2, 3));
    EXPECT_EQ(scene.balls[1].angular_velocity, Vec3(4, 5, 6));
    EXPECT_EQ(scene.balls[1].radius, 0.5);
    EXPECT_EQ(scene.labels.get(1).name, "2");
    EXPECT_THAT(file.warnings(), ElementsAre(HasSubstr("--periodic none gives it walls")));

    const std::string by_name = file.json();
    file.name = "data.chute";
    EXPECT_EQ(file.json(), by_name);
}

TEST(DataFile, ReadsEachStyleOfPointAtomsWithTheMassesOfTheirTypes) {
    const std::string masses = "Atom Type Labels\n\n1 Ar\n2 Kr\n\nMasses\n\nAr 40\n2 84 # Kr\n\n"
                               "Pair Coeffs # lj/cut\n\n1 1 1\n2 1 1\n\n";
    for (const auto& [atoms, header] : std::vector<std::pair<std::string, std::string>>{
             {"Atoms\n\n1 1 1 2 3\n2 Kr 4 5 3\n", ""},
             {"Atoms\n\n1 1 1 2 3 0 1 0\n2 2 4 5 3 -2 0 0\n", ""},
             {"Atoms\n\n1 1 2 1 2 3\n2 2 1 4 5 3\n", ""},
             {"Atoms\n\n1 7 1 1 2 3\n2 7 2 4 5 3\n", "1 bond types"},
             {"Atoms # bond\n\n1 7 1 1 2 3\n2 7 2 4 5 3\n", ""},
             {"Atoms\n\n1 7 1 0.5 1 2 3\n2 7 2 0.5 4 5 3\n", ""},
             {"Atoms # full/kk\n\n1 7 1 0.5 1 2 3 0 0 0\n2 7 2 0.5 4 5 3 0 0 0\n", ""}}) {
        const Scene<3> scene = data(masses + atoms, header, {.radius = 1}).scene<3>();
        EXPECT_THAT(scene.balls,
                    ElementsAre(BallDef3{.position = {1, 2, 3}, .radius = 1, .mass = 40},
                                BallDef3{.position = {4, 5, 3}, .radius = 1, .mass = 84}))
            << atoms;
        EXPECT_EQ(scene.labels.get(1).name, "Kr");
    }
}

TEST(DataFile, WarnsWhereItGuessesTheStyle) {
    const File file = data("Atoms\n\n5 2 1 6 1 2 3\n2 1 2 3 4 5 3\n");
    EXPECT_EQ(file.json(), data(spheres()).json());
    EXPECT_THAT(file.warnings(), testing::Contains(HasSubstr("so it is read as sphere")));
}

TEST(DataFile, OfAnotherStyleIsReadWithTheNamesOfItsColumns) {
    File file = data("Atoms # hybrid\n\n5 2 1 2 3 1 6 9\n2 1 4 5 3 2 3 9\n");
    EXPECT_THAT(file.refusal(), HasSubstr("the atom style hybrid"));
    file.options.columns = {"id", "type", "x", "y", "z", "diameter", "density", "skip"};
    EXPECT_EQ(file.json(), data(spheres()).json());
}

TEST(DataFile, RefusesByNameWhatCaromCannotHold) {
    for (const auto& [file, cause] : std::vector<std::pair<File, std::string>>{
             {data(spheres(), "1 bonds"), "line 8: the file has bonds"},
             {data(spheres(), "2 ellipsoids"), "the file has ellipsoids"},
             {data(spheres() + "Angles\n\n1 1 1 2 3\n"), "the file has angles"},
             {data(spheres(), "0 -2 0 xy xz yz"), "triclinic, with a tilt of -2"},
             {data(spheres(), "9 0 0 avec"), "triclinic"},
             {data(spheres(), "5 walls"), "unknown line \"5 walls\""},
             {data(spheres() + "Molecules\n\n5 1\n"),
              "line 14: carom does not read the section \"Molecules\""},
             {data(spheres(), "100000001 atoms"), "at most 100,000,000 balls"},
             {data(spheres(), "3 atoms"),
              "line 10: the header counts 3 atoms, but this section has 2"},
             {data(spheres(), "1 atoms"), "but this section has more"},
             {data(""), "no section Atoms"},
             {data(spheres() + "Velocities\n\n5 0 0 0\n"), "but this section has 1"},
             {data(spheres() + "Velocities\n\n5 0 0 0\n5 0 0 0\n"),
              "the id 5 has a second velocity"},
             {data(spheres() + "Velocities\n\n5 0 0 0\n3 0 0 0\n"),
              "line 17: no atom has the id 3"},
             {data(spheres() + "Masses\n\n1 1\n"), "spheres have no section Masses"},
             {data("Atoms\n\n1 1 1 2 3\n2 2 4 5 3\n"), "--radius R"},
             {data("Atoms\n\n1 1 6 0 0.5 1.0 2.0 3.0\n"),
              "no atom style that carom knows has 8 columns"},
             {data("Masses\n\n1 1\nAtoms\n\n1 1 1 2 3\n2 2 4 5 3\n", "", {.radius = 1}),
              "line 16: the section Masses lacks the type \"2\""}})
        EXPECT_THAT(file.refusal(), HasSubstr(cause));
}

TEST(DataFile, ThatIsNamedSoButHoldsATableIsReadAsThat) {
    EXPECT_EQ((File{"f.data", "x,y,radius\n4,5,1\n"}).scene<2>().balls[0].position, Vec2(4, 5));
}

TEST(DataFile, BringsBackTheWallsTheNamesAndTheDimensions) {
    for (const char* scene : {
             R"({"box": {"min": [-1, 0], "max": [7.1, 9], "periodic": [true, false]},
                 "balls": [{"position": [0.1, 1], "velocity": [1, 3], "radius": 0.5, "name": "né #1",
                            "angular_velocity": 2}, {"position": [3, 3], "radius": 1}]})",
             R"({"balls": [{"position": [0, 0, 0], "radius": 1, "name": "7"}]})"}) {
        const File given{"a.json", scene};
        Warnings losses;
        const File written = given.converted("a.data", &losses);
        EXPECT_EQ(written.json(), given.json());
        EXPECT_THAT(losses, IsEmpty());
        EXPECT_THAT(written.warnings(), IsEmpty());
    }
}

TEST(DataFile, TellsWhatItCannotHold) {
    Warnings losses;
    static_cast<void>(
        File{"a.json", R"({"time": 1, "box": {"min": [0, 0], "max": [9, 9], "temperature": 2},
                                          "balls": [{"position": [3, 3], "radius": 1, "inertia": 0.5}]})"}
            .converted("a.data", &losses));
    EXPECT_THAT(losses, ElementsAre(HasSubstr("scene's time, box.temperature"),
                                    HasSubstr("balls' inertia")));
}

} // namespace
} // namespace carom::formats
