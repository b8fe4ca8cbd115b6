#include "load.hpp"
#include "program.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

using testing::HasSubstr;
using Snapshot = InFolder;

std::vector<std::uint8_t> bytes_of(const std::string& text) { return {text.begin(), text.end()}; }

TEST_F(Snapshot, GoesOnWithTheBitsAndTheLabelsOfAnUnbrokenRun) {
    for (const std::string scene : {"turning-gravity", "gas-3d", "bowl"}) {
        const Outcome whole = carom("run " + scene + " --until 2 --json --out whole.json");
        const Outcome first = carom("run " + scene + " --until 1.3 --json --out half.carom");
        // Its first bytes tell what it is.
        const Outcome second =
            carom("run - --until 2 --json --out pieced.json", {.input = folder.read("half.carom")});
        ASSERT_EQ(second.err, "");
        EXPECT_EQ(folder.read("pieced.json"), folder.read("whole.json")) << scene;
        EXPECT_EQ(first.summary().at("ball_collisions") + second.summary().at("ball_collisions"),
                  whole.summary().at("ball_collisions"));
    }
}

TEST_F(Snapshot, ThatIsCutShortOrAlteredIsRefused) {
    ASSERT_EQ(carom("convert cradle a.carom").status, 0);
    const std::string whole = folder.read("a.carom");
    for (const std::size_t place :
         {std::size_t{0}, std::size_t{9}, std::size_t{12}, whole.size() / 2, whole.size() - 1}) {
        std::string altered = whole;
        altered[place] ^= 1;
        for (const std::string& bad : {altered, whole.substr(0, place)}) {
            folder.write("bad.carom", bad);
            EXPECT_TRUE(failed(carom("run bad.carom"), 2, "damaged")) << place;
        }
    }
}

TEST_F(Snapshot, PassesBetweenAGameAndTheCommandLine) {
    folder.write("t.csv", "x,y,vx,r,name\n0,0,1,1,gone\n5,0,-1,1,kept\n");
    ASSERT_EQ(carom("convert t.csv a.carom").status, 0);
    std::string attachment;
    World2 world = World2::load(bytes_of(folder.read("a.carom")), &attachment);
    world.remove_ball(world.balls()[0]);
    const auto save = [&](std::string_view attached) {
        const std::vector<std::uint8_t> bytes = world.save(attached);
        folder.write("game.carom", {bytes.begin(), bytes.end()});
    };
    save(attachment);
    ASSERT_EQ(carom("run game.carom --until 1 --out b.csv").status, 0);
    EXPECT_EQ(folder.read("b.csv"), "x,y,vx,vy,radius,mass,name\n4,0,-1,0,1,1,kept\n");

    save("score 7");
    ASSERT_EQ(carom("run game.carom --until 3 --out b.carom").status, 0);
    world.advance_to(3);
    EXPECT_EQ(World2::load(bytes_of(folder.read("b.carom")), &attachment).hash(), world.hash());
    EXPECT_EQ(attachment, "score 7");
}

TEST_F(Snapshot, WithADeepOverlapBecomesASceneThatAllowsIt) {
    const Surroundings heap{.input = R"({"allow_overlap": true, "balls": [
        {"position": [0, 0], "radius": 1}, {"position": [1, 0], "radius": 1}]})"};
    ASSERT_EQ(carom("convert - a.carom", heap).status, 0);
    EXPECT_THAT(carom("convert a.carom -").out, HasSubstr(R"("allow_overlap": true)"));
    EXPECT_THAT(carom("check a.carom --restitution 0").out, HasSubstr("overlaps are allowed"));
}

TEST_F(Snapshot, ThatAFlagChangesStartsAfreshAndSaysSo) {
    ASSERT_EQ(carom("convert cradle a.carom").status, 0);
    EXPECT_THAT(carom("run a.carom --until 0 --restitution 0.5 --out a.json").err,
                HasSubstr("starts afresh"));
    EXPECT_EQ(load<2>(folder.path("a.json")).world.restitution, 0.5);
    EXPECT_TRUE(failed(carom("check a.carom --radius 1e60"), 2, "a.carom: ball 1"));
}

} // namespace
} // namespace carom::test
