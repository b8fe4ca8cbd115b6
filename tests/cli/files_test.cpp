#include "load.hpp"
#include "program.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

using testing::HasSubstr;
using Convert = InFolder;
using SceneFlags = InFolder;
using Limits = InFolder;

TEST_F(Convert, GoesBetweenAnyTwoFormats) {
    const std::vector<std::string> extensions{".json", ".csv", ".tsv",  ".xyz",
                                              ".sph",  ".TXT", ".carom"};
    for (const std::string& from : extensions) {
        ASSERT_EQ(carom("run turning-gravity --until 1 --out a" + from).status, 0);
        for (const std::string& to : extensions) {
            const std::string target = "b" + to;
            EXPECT_EQ(carom(("convert a" + from).append(" ").append(target)).status, 0)
                << from << to;
            EXPECT_EQ(carom("check " + target).out, target + ": ok, 25 balls in 2D\n") << from;
        }
    }
}

TEST_F(Convert, WarnsOfWhatTheTargetCannotHold) {
    EXPECT_EQ(carom("convert cradle a.xyz").err, "");
    EXPECT_THAT(carom("convert bowl a.xyz").err,
                HasSubstr("warning: a.xyz: the format cannot hold the scene's"));
    EXPECT_THAT(carom("run bowl --until 0 --out a.csv").err, HasSubstr("obstacles"));
}

TEST_F(Convert, ThatFailsLeavesTheTargetAsItWas) {
    folder.write("a.txt", "old");
    EXPECT_TRUE(failed(carom("convert gas-3d a.txt"), 2, "is 2D, but the scene is 3D"));
    EXPECT_TRUE(failed(carom("run gas-3d --until 1e9 --out a.txt"), 2, "is 2D"));
    EXPECT_TRUE(failed(carom("convert cradle a.xlsx"), 2, "unknown format \".xlsx\""));
    EXPECT_EQ(folder.read("a.txt"), "old");
    EXPECT_EQ(folder.names().size(), 1U);
}

TEST_F(SceneFlags, TurnATableIntoADroppedBall) {
    folder.write("t.csv", "x;y\n2;5,5\n");
    for (const char* flags : {"t.csv --box 4,9 --gravity 0,-10", "--box 4 9 --gravity 0 -10 t.csv",
                              "--gravity=0,-10 --box 4x9 --periodic x t.csv",
                              "--box -1,0,4,9 --periodic=none --gravity -0,-10 t.csv"}) {
        // It lands at time 1 with a speed of 10, and leaves with half of that.
        const Outcome outcome = carom(
            std::string("run --radius 0.5 --restitution 0.5 --until 1.5 --out e.json ") + flags);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_NEAR(load<2>(folder.path("e.json")).balls[0].position.y, 1.75, 1e-12) << flags;
    }
    EXPECT_THAT(carom("convert --box 4,9 --radius 1 --periodic t.csv -").out,
                HasSubstr("[true, true]"));
}

TEST_F(SceneFlags, WithABadValueAreNamed) {
    for (const auto& [flag, cause] : std::map<std::string, std::string>{
             {"--box 5", "--box takes a length for each axis"},
             {"--box a,b", "--box must be a finite number"},
             {"--periodic=w", "--periodic takes all, none"},
             {"--gravity 9.81", "--gravity takes a number for each axis"},
             {"--restitution 2", "--restitution must be from 0 to 1"},
             {"--radius 0", "--radius must be above 0"},
             {"--frame -1", "--frame must be a whole number"},
         }) {
        EXPECT_TRUE(failed(carom("check cradle " + flag), 2, cause)) << flag;
    }
}

TEST_F(SceneFlags, SeparateIsSuggestedForAnOverlapAndMendsIt) {
    const Surroundings table{.input = "x,y,r,colur\n0,0,1\n1,0,1\n"};
    const Outcome refused = carom("run -", table);
    EXPECT_TRUE(failed(refused, 2, "--separate moves the balls apart"));
    EXPECT_THAT(refused.err, HasSubstr("did you mean \"color\"?"));
    const Outcome mended = carom("run - --separate --json", table);
    EXPECT_THAT(mended.err, HasSubstr("warning: standard input: moved 2 of 2 balls"));
    EXPECT_LT(mended.summary().at("max_overlap"), 1e-9);
}

std::string repeated(const std::string& piece, std::size_t times) {
    std::string text;
    for (std::size_t i = 0; i < times; ++i) text += piece;
    return text;
}

TEST_F(Limits, AreNamedWhenAFileGoesPastThem) {
    const std::string trillion = "1000000000000\n";
    const std::string most_balls = "line 1: a scene can have at most 100,000,000 balls";
    struct Case {
        std::string name, text, cause;
    };
    for (const auto& [name, text, cause] : std::vector<Case>{
             {"a.xyz", trillion + "\n", most_balls},
             {"a.sph", repeated("9", 99) + "\n1 1 1\n", most_balls},
             {"a.txt", trillion, most_balls},
             {"a.txt", "100000000\n", "the file ends after 0 balls"},
             {"a.csv", repeated("a", 1'000'001), "the line is longer than 1,000,000 bytes"},
             {"a.csv", "x,y,r\n\"" + repeated("abcdefghi\n", 200'000) + "\"",
              "a quotation mark opens"},
             {"a.csv", "x,y,r" + repeated(",a", 16'384), "more than 16,384 columns"},
             {"a.csv", repeated("title\n", 101) + "x,y,r\n", "none of the first 101 rows"},
             {"a.csv", "x,y,r,name\n0,0,1," + repeated("a", 100'001), "longer than 100,000 bytes"},
             {"a.json", "{\"description\": \"" + repeated("a", 1'000'001), "longer than 1,000,000"},
             {"a.json", "{\"a\": [" + repeated("[0],", 250'000), "more than 500,000 values"},
             {"a.json", "{\"a\": [" + repeated('"' + repeated("a", 999) + "\",", 4100),
              "bytes of text"},
         }) {
        folder.write(name, text);
        EXPECT_TRUE(failed(carom("check " + name), 2, cause)) << cause;
    }
    std::filesystem::resize_file(folder.path("a.csv"), 64'000'000'001);
    EXPECT_TRUE(failed(carom("check a.csv"), 2, "larger than 64,000,000,000 bytes"));
    EXPECT_TRUE(failed(carom("check /dev/zero"), 2, "it has a zero byte"));
}

} // namespace
} // namespace carom::test
