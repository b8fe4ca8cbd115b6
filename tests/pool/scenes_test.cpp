#include "cli/load.hpp"
#include "cli/program.hpp"
#include "formats/json/scene_json.hpp"

#include <carom/pool.hpp>

#include <nlohmann/json.hpp>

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

using ReferenceShots = InFolder;

TEST_F(ReferenceShots, EndWithinANanometreAndANanosecondOfTheirExactResults) {
    std::ifstream file(CAROM_REFERENCE_SHOTS);
    if (!file) GTEST_SKIP() << "It reads ../shared/reference, which is not beside this checkout.";
    const nlohmann::json shots = nlohmann::json::parse(file).at("shots");
    ASSERT_FALSE(shots.empty());
    for (const nlohmann::json& shot : shots) {
        SCOPED_TRACE(shot.at("name").get<std::string>());
        folder.write("shot.json", shot.at("scene").dump());
        const Outcome outcome = carom("run shot.json --until rest --json --out end.json");
        ASSERT_EQ(outcome.status, 0) << outcome.err;

        const nlohmann::json& exact = shot.at("exact");
        EXPECT_NEAR(outcome.summary().at("time"), exact.at("stop_time").get<double>(), 1e-9);
        EXPECT_EQ(outcome.summary().at("ball_collisions"), exact.at("ball_collisions").get<int>());
        const std::vector<BallDef2> balls = load<2>(folder.path("end.json")).balls;
        ASSERT_EQ(balls.size(), exact.at("final_positions").size());
        for (std::size_t i = 0; i < balls.size(); ++i) {
            const auto [x, y] = exact.at("final_positions")[i].get<std::array<double, 2>>();
            EXPECT_LE(std::hypot(balls[i].position.x - x, balls[i].position.y - y), 1e-9);
        }
    }
}

} // namespace
} // namespace carom::test
