// The orientations of balls, in each format that holds them.
#include "support/file_text.hpp"

#include <cmath>

namespace carom::formats {
namespace {

using testing::Not;

File turned_by(const std::string& orientation) {
    return {"a.json", R"({"balls": [{"position": [0, 0, 0], "radius": 1},
                                    {"position": [5, 0, 1], "radius": 1, "orientation": )" +
                          orientation + "}]}"};
}

TEST(Orientation, IsAnAngleInThePlaneButNotInSpace) {
    for (const File& file :
         {File{"a.json", R"({"balls": [{"position": [0, 0], "radius": 1, "orientation": 1}]})"},
          File{"a.csv", "x,y,radius,orientation\n0,0,1,1\n"}}) {
        const Quaternion turn = file.scene<2>().balls[0].orientation;
        EXPECT_NEAR(turn.z, std::sin(0.5), 1e-15);
        EXPECT_NEAR(turn.w, std::cos(0.5), 1e-15);
        EXPECT_THAT(file.json(), HasSubstr(R"("orientation": [0, 0, 0.479425538604)"));
    }
    EXPECT_THAT(turned_by("1").refusal(), HasSubstr("must be a quaternion [x, y, z, w] in 3D"));
    EXPECT_THAT((File{"a.csv", "x,y,z,radius,orientation\n0,0,0,1,1\n"}.refusal()),
                HasSubstr("in 3D an orientation takes the columns qx"));
}

TEST(Orientation, SurvivesTablesAndXyzWithAllFourParts) {
    const File file = turned_by("[0, 0.6, 0, 0.8]");
    EXPECT_THAT(file.converted("a.csv").text, HasSubstr("mass,qx,qy,qz,qw\n"));
    EXPECT_THAT(file.converted("a.xyz").text, HasSubstr(":orientation:R:4"));
    for (const char* name : {"a.csv", "a.xyz"}) {
        EXPECT_EQ(file.converted(name).scene<3>().balls[1].orientation, Quaternion(0, 0.6, 0, 0.8));
    }
    Warnings losses;
    static_cast<void>(file.converted("a.sph", &losses));
    EXPECT_THAT(losses, testing::Contains("the format cannot hold the balls' orientation"));
}

TEST(Orientation, IsWrittenOnlyWhenSet) {
    const File file = turned_by("[0, 0, 0, 1]");
    EXPECT_THAT(file.json(), Not(HasSubstr("orientation")));
    EXPECT_THAT(file.converted("a.xyz").text, Not(HasSubstr("orientation")));
    EXPECT_THAT(file.converted("a.csv").text, Not(HasSubstr("qw")));
}

} // namespace
} // namespace carom::formats
