// Version 1 wrote the values of `rest` that it had derived, here from a radius of 0.5.
#include "scene_text.hpp"

#include <cmath>
#include <iomanip>

namespace carom::formats {
namespace {

RestDef rest_read(int version, double tick, double speed, const std::string& settings = "") {
    std::ostringstream text;
    text << std::setprecision(17) << R"({"version": )" << version << ", " << settings
         << R"("rest": {"tick": )" << tick << R"(, "speed": )" << speed << R"(}, "balls": [
            {"position": [0, 0], "radius": 0.5, "velocity": [2, 0]},
            {"position": [3, 0], "radius": 1, "velocity": [0, 2]}]})";
    return read<2>(text.str()).world.rest;
}

const double fall = std::sqrt(9.81 * 0.5);
const double tick = 0.0418 * 0.5 / fall;
const char* const gravity = R"("gravity": [0, -9.81], )";

TEST(SceneOfVersion1, LosesEachValueOfRestThatIsTheDerivedOne) {
    EXPECT_EQ(rest_read(1, tick, 0.32 * fall, gravity), RestDef{});
    EXPECT_EQ(rest_read(1, tick, 0.3, gravity), RestDef{.speed = 0.3});
    EXPECT_EQ(rest_read(1, 0.002, 0.32 * fall, gravity), RestDef{.tick = 0.002});
    EXPECT_EQ(rest_read(1, tick, 1e-3 * fall, R"("cloth": {}, )"), RestDef{});
    EXPECT_EQ(rest_read(1, 0.025, 0.02), RestDef{});
}

TEST(SceneOfVersion1, LosesAPairThatWasDerivedBeforeItsGasCooledOrItsGravityChanged) {
    EXPECT_EQ(rest_read(1, 0.05 / std::sqrt(7), 0.01 * std::sqrt(7)), RestDef{});
    EXPECT_EQ(rest_read(1, tick, 0.32 * fall, R"("gravity": [1, 0], )"), RestDef{});
}

TEST(SceneOfVersion1, KeepsRoundValuesThatOnlyHappenToFitEachOther) {
    EXPECT_EQ(rest_read(1, 0.005, 0.1), (RestDef{0.005, 0.1}));
}

TEST(SceneOfVersion2, KeepsEveryValueOfRestAndIsWhatIsWritten) {
    EXPECT_EQ(rest_read(2, tick, 0.32 * fall, gravity), (RestDef{tick, 0.32 * fall}));
    EXPECT_NE(written(Scene<2>{}).find(R"("version": 2,)"), std::string::npos);
}

} // namespace
} // namespace carom::formats
