#include "cli/load.hpp"
#include "formats/scene_json.hpp"

#include <carom/pool.hpp>

#include <gtest/gtest.h>

#include <sstream>

namespace carom::test {
namespace {

std::string text_of(const formats::Scene<2>& scene) {
    std::ostringstream text;
    formats::write_scene_json(text, scene);
    return text.str();
}

void expect_scene(const std::string& name, Billiards game, const std::vector<BallDef2>& balls) {
    const formats::Scene<2> built_in = load<2>(name);
    formats::Scene<2> expected = built_in;
    expected.world = billiard_table(game);
    expected.balls = balls;
    EXPECT_EQ(text_of(built_in), text_of(expected)) << name << " should be:\n" << text_of(expected);
    EXPECT_EQ(built_in.labels.get(0).name, "cue ball");
}

TEST(BilliardScenes, AreTheTablesAndRacksOfTheLibrary) {
    expect_scene("pool", Billiards::pool, billiard_rack(Billiards::pool));
    expect_scene("snooker", Billiards::snooker, billiard_rack(Billiards::snooker));
    expect_scene("carom", Billiards::carom, billiard_rack(Billiards::carom));

    std::vector<BallDef2> balls = billiard_rack(Billiards::pool);
    balls[0] = struck(balls[0], {.speed = 6, .direction = {1, 0}});
    expect_scene("pool-break", Billiards::pool, balls);
}

} // namespace
} // namespace carom::test
