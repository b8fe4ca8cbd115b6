#include "program.hpp"

namespace carom::test {
namespace {

using Usage = InFolder;
using CheckCommand = InFolder;

TEST_F(Usage, HelpShowsEachCommandWithItsFlags) {
    for (const auto& [arguments, expected] : std::map<std::string, std::string>{
             {"--help", "scenes"},
             {"run --help", "--trajectory FILE"},
             {"check -h", "Usage: carom check"},
             {"make gas --help", "Usage: carom make gas"},
             {"--version", "carom 0."},
         }) {
        const Outcome outcome = carom(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_NE(outcome.out.find(expected), std::string::npos) << outcome.out;
    }
}

TEST_F(Usage, AMistakeGetsStatusTwoAndItsCause) {
    const std::string gas = "make gas --out gas.json --balls ";
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {"rnu cradle", "did you mean run?"},
             {"run", "SCENE is required"},
             {"run cradle --untill 3", "did you mean --until?"},
             {"run cradle bolas", "unexpected argument \"bolas\""},
             {"run craddle", "did you mean the built-in scene cradle?"},
             {"run missing.json", "cannot read missing.json"},
             {"run .", "cannot read ."},
             {"run cradle --until soon", "--until must be a finite number or rest"},
             {"run cradle --until inf", "--until must be a finite number"},
             {"run cradle --until -1", "before the scene's time"},
             {"run cradle --fps 30", "--trajectory"},
             {"run cradle --trajectory t.csv --fps 0", "--fps must be above 0"},
             {"run cradle --trajectory t.csv --fps 1e20", "cannot tell the frames apart"},
             {"run cradle --out end.png", "unknown format \".png\""},
             {"run cradle --trajectory a.csv --events ./a.csv", "name the same file"},
             {"run cradle --out - --events /dev/stdout", "name the same file"},
             {"run cradle --out - --json", "both want standard output"},
             {"run cradle --threads -1", "--threads must be a whole number"},
             {"run cradle --warmup 11 --until 10", "--warmup 11 is after the end"},
             {"run cradle --warmup -1", "--warmup -1 is before the scene's time"},
             {"run cradle --msd m.jpg", "end the name with .csv, .png, .pdf or .svg"},
             {"run cradle --msd a.csv --speeds a.csv", "name the same file"},
             {"run gas-3d --rdf g.csv --rdf-range 1000", "half the box"},
             {"run cradle --checkpoint c.json", "end the name with .carom"},
             {"reproduce --collisions 5", "at least 100000"},
             {gas + "100000001 --dimensions 3 --packing 0.3", "balls must be 1 to 100000000"},
             {gas + "50 --dimensions 2 --packing 0.3 --lattice fcc", "square or hexagonal in 2D"},
             {gas + "50 --dimensions 2 --packing 0.3 --mixture 0.5", "--radii"},
             {gas + "-5 --dimensions 2 --packing 0.3", "--balls must be a whole number"},
             {gas + "50 --dimensions 4 --packing 0.3", "--dimensions must be 2 or 3"},
             {gas + "50 --dimensions 3 --packing 0.8", "packing 0.8 cannot be reached"},
             {gas + "50 --dimensions 3", "--packing is required"},
         }) {
        EXPECT_TRUE(failed(carom(arguments), 2, cause)) << arguments;
    }
    EXPECT_TRUE(folder.names().empty());
}

TEST_F(Usage, ArgumentsCannotSteerTheTerminal) {
    for (const char* arguments : {"\x1b[2J", "run \x1b[2J", "run cradle --out \x1b[2J/a.json"}) {
        const Outcome outcome = carom(arguments);
        EXPECT_NE(outcome.err.find("\\u001b[2J"), std::string::npos);
        EXPECT_EQ(outcome.err.find('\x1b'), std::string::npos);
    }
}

TEST_F(Usage, ARecordMayNotOverwriteTheScene) {
    folder.write("s.json", R"({"balls": []})");
    EXPECT_TRUE(failed(carom("run s.json --events s.json"), 2, "would overwrite the scene"));
}

TEST_F(CheckCommand, SaysWhatAGoodSceneHolds) {
    const Outcome outcome = carom("check galperin");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "galperin: ok, 2 balls in 2D\n");
    EXPECT_EQ(carom("check bowl").out, "bowl: ok, 60 balls and 1 obstacle in 2D\n");
}

TEST_F(CheckCommand, ListsTheProblemsThatRunRefuses) {
    folder.write("s.json", "{\"colour\": 1, \"balls\": [\n{\"position\": [0, 0], \"radius\": 0}]}");
    for (const char* arguments : {"check s.json", "run s.json --json"}) {
        const Outcome outcome = carom(arguments);
        EXPECT_TRUE(failed(outcome, 2, "s.json: line 1: unknown key \"colour\""));
        EXPECT_TRUE(failed(outcome, 2, "s.json: line 2: ball 0: radius"));
    }
}

} // namespace
} // namespace carom::test
