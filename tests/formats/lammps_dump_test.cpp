#include "support/file_text.hpp"

#include <numbers>

namespace carom::formats {
namespace {

constexpr std::string_view usual_box = "pp ff pp\n-2 6\n0 10\n1 5";

std::string frame(const std::string& columns, const std::string& atoms,
                  std::string_view box = usual_box) {
    return "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n" +
           std::to_string(std::count(atoms.begin(), atoms.end(), '\n')) + "\nITEM: BOX BOUNDS " +
           std::string(box) + "\nITEM: ATOMS " + columns + "\n" + atoms;
}

File dump(const std::string& columns, const std::string& atoms, std::string_view box = usual_box,
          LoadOptions options = {}) {
    return {"f.dump", frame(columns, atoms, box), std::move(options)};
}

Box3 box_of(const File& file) { return file.scene<3>().world.box.value_or(Box3{}); }

TEST(Dump, GivesItsBoxAndItsAtomsInTheOrderOfTheirIds) {
    const File file = dump("id type type x y z vx vy vz fx omegax omegay omegaz radius mass",
                           "10 2 2 1 2 3 4 5 6 0 7 8 9 0.5 3\n9 1 1 4 5 2 0 0 0 0 0 0 0 0.25 2\n");
    const Scene<3> scene = file.scene<3>();
    EXPECT_EQ(box_of(file), (Box3{{-2, 0, 1}, {6, 10, 5}, {true, false, true}}));
    EXPECT_THAT(scene.balls, ElementsAre(BallDef3{.position = {4, 5, 2}, .radius = 0.25, .mass = 2},
                                         BallDef3{.position = {1, 2, 3},
                                                  .velocity = {4, 5, 6},
                                                  .radius = 0.5,
                                                  .mass = 3,
                                                  .angular_velocity = {7, 8, 9}}));
    EXPECT_EQ(scene.labels.get(0).name, "1");
    EXPECT_EQ(scene.labels.get(1).name, "2");
    EXPECT_THAT(file.warnings(), IsEmpty());
}

TEST(Dump, PutsABallAtTheSamePlaceWhateverItsCoordinates) {
    for (const auto& [columns, values] :
         std::vector<std::pair<std::string, std::string>>{{"x y z", "0 5 4"},
                                                          {"x y z ix iy iz", "0 5 4 2 0 -1"},
                                                          {"xs ys zs", "0.25 0.5 0.75"},
                                                          {"xu yu zu", "16 5 0"},
                                                          {"xsu ysu zsu", "2.25 0.5 -0.25"},
                                                          {"zu xs y", "0 0.25 5"}}) {
        const World3 world =
            LiveScene<3>(dump("diameter " + columns, "1 " + values + "\n").scene<3>()).world();
        EXPECT_EQ(world.position(world.balls()[0]), Vec3(0, 5, 4)) << columns;
        EXPECT_EQ(world.ball(world.balls()[0]).radius, 0.5);
    }
}

TEST(Dump, TakesAMassFromTheDensityOfTheBallThatTheFileHas) {
    const File file = dump("x y z radius density", "0 5 4 0.5 6\n", usual_box, {.radius = 0.1});
    EXPECT_DOUBLE_EQ(file.scene<3>().balls[0].mass, std::numbers::pi);
}

TEST(Dump, WarnsOfWhatItLacksAndOfWhatIsIgnored) {
    EXPECT_THAT(
        dump("id x y z radius v_x c_pe[1]", "1 0 5 4 1 0 0\n1 4 5 4 1 0 0\n", "\n0 9\n0 9\n0 9")
            .warnings(),
        ElementsAre(HasSubstr("these columns are ignored: v_x, c_pe[1]"),
                    HasSubstr("no velocities"), HasSubstr("no masses"),
                    HasSubstr("line 11: line 10 also has the id 1"),
                    HasSubstr("does not give the boundaries, so the box is periodic")));
}

TEST(Dump, IsOpenSpaceIfAllSidesAreShrinkWrapped) {
    EXPECT_FALSE(dump("x y z radius", "0 0 1 1\n", "ss ss ss\n0 0\n0 0\n1 1").scene<3>().world.box);
}

TEST(Dump, MovesAWallOutToWhereItsBallsFit) {
    const std::string box = "pp pp fs\n0 9\n0 9\n0 7";
    File file = dump("x y z radius", "1 1 0.25 1\n5 5 7 0.5\n", box);
    EXPECT_EQ(box_of(file), (Box3{{0, 0, -0.75}, {9, 9, 7.5}, {true, true, false}}));
    EXPECT_THAT(file.warnings(), testing::Contains(HasSubstr("zlo, so its wall is put at -0.75")));
    file.options.separate = true;
    EXPECT_EQ(box_of(file).min.z, 0);
    EXPECT_EQ(box_of(dump("x y z radius", "1 1 0.99 1\n", box)).min.z, 0);
    EXPECT_THAT(dump("x y z radius", "1 1 -3 1\n", box).refusal(), HasSubstr("line 10: ball 0"));
}

TEST(Dump, IsFlatIfItsAtomsAndItsBoxAre) {
    const auto dimensions = [](const std::string& atom, const std::string& z,
                               LoadOptions options = {}) {
        return 2 + dump("x y zs vz radius", atom, "pp pp pp\n0 40\n0 40\n" + z, std::move(options))
                       .read()
                       .index();
    };
    EXPECT_EQ(dimensions("1 1 0.5 0 0.1\n", "-0.5 0.5"), 2);
    EXPECT_EQ(dimensions("1 1 0.5 0 0.1\n", "-2.5 2.5"), 2);
    EXPECT_EQ(dimensions("1 1 0.5 1 0.1\n", "-0.5 0.5"), 3);
    EXPECT_EQ(dimensions("1 1 0.5 0 0.1\n", "-20 20"), 3);
    EXPECT_EQ(dimensions("1 1 0.5 0 0.1\n", "-20 20", {.gravity = {0, -1}}), 2);
    EXPECT_EQ(dump("x y radius", "1 1 1\n").read().index(), 0);
}

TEST(Dump, GivesItsLastFrameOrTheOneAskedFor) {
    File film{"dump.pour", frame("x y z radius", "") + "ITEM: UNITS\nsi\nITEM: TIME\n2.5\n" +
                               frame("x y z radius", "0 5 3 1\n") +
                               frame("x y z radius", "1 5 3 1\n4 5 3 1\n")};
    EXPECT_EQ(film.scene<3>().balls.size(), 2);
    EXPECT_THAT(film.warnings(), testing::Contains(HasSubstr("took the last of 3 frames")));
    film.options.frame = 3;
    EXPECT_THAT(film.refusal(), HasSubstr("there is no frame 3: the file has 3 frames"));

    film.text.resize(film.text.size() - 4);
    film.options.frame.reset();
    EXPECT_THAT(film.refusal(),
                HasSubstr("line 27: the count is 2, but the frame ends after 1 atom; "
                          "--frame 1 reads the frame before"));
    film.options.frame = 1;
    EXPECT_EQ(film.scene<3>().world.time, 2.5);
    EXPECT_EQ(film.scene<3>().balls.size(), 1);
}

TEST(Dump, ReadsATriclinicBoxThatHasNoTilt) {
    for (const char* box : {"xy xz yz pp ff pp\n-2 6 0\n0 10 0\n1 5 0",
                            "abc origin pp ff pp\n8 0 0 -2\n0 10 0 0\n0 0 4 1"})
        EXPECT_EQ(dump("x y z radius", "0 5 3 1\n", box).json(),
                  dump("x y z radius", "0 5 3 1\n").json());
}

TEST(Dump, RefusesByNameWhatCaromCannotHold) {
    const std::string ball = "0 5 3 1\n";
    for (const auto& [file, cause] : std::vector<std::pair<File, std::string>>{
             {dump("x y z radius", ball, "xy xz yz pp pp pp\n0 9 0\n0 9 1.5\n0 9 0"),
              "line 7: the box is triclinic, with a tilt of 1.5"},
             {dump("x y z radius", ball, "abc origin pp pp pp\n9 0 0 0\n2 9 0 0\n0 0 9 0"),
              "a tilt of 2"},
             {dump("x y z radius", ball, "pf pp pp\n0 9\n0 9\n0 9"), "expected three boundaries"},
             {dump("x y z shapex", ball), "ellipsoids"},
             {dump("x y z type", ball), "line 9: the atoms have no radius or diameter; --radius"},
             {dump("id y z radius", ball), "no column is x, xs, xu or xsu"},
             {dump("", ball), "the columns have no names"},
             {dump("x y z radius", "0 5 -nan 1\n"),
              "line 10: z must be a finite number, not \"-nan\""},
             {dump("x y z radius", "0 5 3\n" + ball), "line 10: the line has 3 values"},
             {{"f.dump", frame("x y z radius", ball) + ball}, "the frame before may count too few"},
             {{"f.dump", "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ENTRIES\n0\n"}, "NUMBER OF ENTRIES"},
             {{"f.dump", "ITEM: NUMBER OF ATOMS\n100000001\n"}, "at most 100,000,000 balls"}})
        EXPECT_THAT(file.refusal(), HasSubstr(cause));
}

TEST(Dump, TakesTheNamesOfItsColumnsFromTheFlag) {
    EXPECT_EQ(
        dump("", "7 0.25 0.5 0.5 1\n", usual_box, {.columns = {"skip", "xs", "ys", "zs", "radius"}})
            .json(),
        dump("x y z radius", "0 5 3 1\n").json());
}

TEST(Dump, ThatIsNamedSoButHoldsAnotherFormatIsReadAsThat) {
    EXPECT_EQ((File{"f.dump", "1\nAtoms\n1 4 5 6\n", {.radius = 1}}).scene<3>().balls[0].position,
              Vec3(4, 5, 6));
}

TEST(Dump, BringsBackEveryBitOfWhatItHolds) {
    for (const char* scene : {
             R"({"time": 0.1, "box": {"min": [-1, 0], "max": [7.1, 9], "periodic": [true, false]},
                 "balls": [{"position": [0.1, 1], "velocity": [1e-300, 3], "radius": 0.3, "mass": 0.7,
                            "name": "né #1", "angular_velocity": 2, "inertia": 0.5, "orientation": 1},
                           {"position": [3, 3], "radius": 1}]})",
             R"({"balls": [{"position": [0, 0, 0], "radius": 1, "name": "7"},
                           {"position": [3, 0, 0], "radius": 1, "name": "12"}]})"}) {
        const File given{"a.json", scene};
        Warnings losses;
        EXPECT_EQ(given.converted("a.lammpstrj", &losses).json(), given.json());
        EXPECT_THAT(losses, IsEmpty());
    }
}

} // namespace
} // namespace carom::formats
