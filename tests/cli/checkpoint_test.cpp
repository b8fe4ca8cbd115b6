#include "program.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace carom::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Checkpoint : public InFolder {
protected:
    static constexpr std::array outputs{"end.json", "e.csv", "t.xyz", "g.csv",
                                        "m.csv",    "s.csv", "k.csv"};
    const std::string flags = " --json --out end.json --events e.csv --trajectory t.xyz --fps 2 "
                              "--rdf g.csv --msd m.csv --speeds s.csv --energy k.csv";
    const std::string run = "run gas.json --restitution 0.999 --warmup 5 --until 60" + flags;
    const std::string kept = run + " --checkpoint c.carom --checkpoint-every 0.002";

    void SetUp() override {
        carom("make gas --balls 100 --dimensions 2 --packing 0.4 --periodic --out gas.json");
    }

    /// Takes the outputs away, and returns them with the summary.
    std::pair<std::map<std::string, double>, std::vector<std::size_t>>
    results_of(const Outcome& outcome) {
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::map<std::string, double> summary = outcome.summary();
        summary.erase("simulate_seconds");
        std::vector<std::size_t> files;
        for (const char* name : outputs) {
            files.push_back(std::hash<std::string>()(folder.read(name)));
            EXPECT_TRUE(fs::remove(folder.path(name))) << name;
        }
        return {summary, files};
    }
};

TEST_F(Checkpoint, ResumesToEveryByteOfAnUnbrokenRunHoweverOftenItIsKilled) {
    const auto unbroken = results_of(carom(run));
    for (int round = 0; round < 12 && !fs::exists(folder.path("end.json")); ++round) {
        const std::string before = folder.read("c.carom");
        Program program(folder, kept + " --threads " + std::to_string(1 + round % 2));
        while (folder.read("c.carom") == before && !fs::exists(folder.path("end.json")))
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        std::this_thread::sleep_for(std::chrono::microseconds(700 * round));
        program.send(SIGKILL);
        program.wait();
    }
    const Outcome last = carom(kept);
    EXPECT_THAT(last.err, HasSubstr("resuming from c.carom"));
    EXPECT_EQ(results_of(last), unbroken);
    EXPECT_EQ(folder.names(), (std::set<std::string>{"c.carom", "gas.json"}));
}

// The signal is the only thing that can end this run, or make it write a checkpoint.
TEST_F(Checkpoint, IsWrittenOnSigtermAndRunsAsAScene) {
    const std::string endless = "run gas.json --until 1e9" + flags;
    Program program(folder, endless + " --checkpoint c.carom --checkpoint-every 1e9");
    while (folder.read("e.csv.carom-part").empty())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    EXPECT_TRUE(failed(carom(endless + " --checkpoint c.carom"), 1, "another run is writing it"));
    program.send(SIGTERM);
    const Outcome stopped = program.wait();
    ASSERT_EQ(stopped.status, 128 + SIGTERM);

    const std::string until = " --until " + std::to_string(stopped.summary().at("time") + 3);
    ASSERT_EQ(carom("run c.carom" + until + flags).status, 0);
    carom("run gas.json --out whole.json --events whole.csv --trajectory whole.xyz --fps 2" +
          until);
    EXPECT_TRUE(folder.read("end.json") == folder.read("whole.json"));
    EXPECT_TRUE(folder.read("e.csv") == folder.read("whole.csv"));
    EXPECT_TRUE(folder.read("t.xyz") == folder.read("whole.xyz"));
}

TEST_F(Checkpoint, OfAnotherRunIsRefusedAndKept) {
    const std::string first = "run gas.json --checkpoint c.carom --until 1 --events e.csv";
    ASSERT_EQ(carom(first).status, 0);
    const std::string stored = folder.read("c.carom");
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {first + " --restitution 0.5", "not a checkpoint of this scene"},
             {"run gas-3d --checkpoint c.carom", "not a checkpoint of this scene"},
             {first + " --warmup 0.5", "began with another --warmup"},
             {first + " --msd m.csv", "began without --msd"},
             {"run gas.json --checkpoint c.carom", "began with --events"},
             {"run c.carom --until 0.5", "before the scene's time"},
             {"run c.carom --events -", "must be a plain file"},
         }) {
        EXPECT_TRUE(failed(carom(arguments), 2, cause)) << arguments;
    }
    folder.write("e.csv", folder.read("e.csv").substr(1) + "\n");
    EXPECT_TRUE(failed(carom(first), 1, "cannot go on with e.csv"));
    EXPECT_TRUE(folder.read("c.carom") == stored);
    EXPECT_EQ(folder.names(), (std::set<std::string>{"c.carom", "e.csv", "gas.json"}));
}

// The file is a run of two discs from time 0 to 2, with every table, as that version wrote it. It
// must never change. The first disc is called "red", and both keep a speed of 1.
TEST_F(Checkpoint, OfFormatVersion1StillOpensWhole) {
    const auto summary =
        carom("run " CAROM_FIXTURES "/checkpoint-1.carom --until 4 --json --out end.csv "
              "--rdf g.csv --msd m.csv --speeds s.csv --energy k.csv")
            .summary();
    EXPECT_EQ(summary.at("ball_collisions"), 2);
    EXPECT_DOUBLE_EQ(summary.at("compressibility"), 1 + 2 * 2 / (2 * 2 * 1 * 4.0));
    EXPECT_THAT(folder.read("end.csv"), HasSubstr("red"));
    EXPECT_EQ(parse_csv(folder.read("k.csv")).at(1),
              (std::vector<std::string>{"0", "1", "1", "1"}));
    EXPECT_EQ(parse_csv(folder.read("m.csv")).back().at(0), "4");
}

// The file is a run from time 0 to 6, with every table, in version 1 of the measurement. It must
// never change. A plane leaves 6 of a floor of 10. Two discs cross a gap of 3 up and down, at
// speeds of 1 and 2, and a third is pocketed.
TEST_F(Checkpoint, WithAMeasurementOfVersion1GoesOnByThePresentDefinitions) {
    ASSERT_EQ(
        carom("run " CAROM_FIXTURES "/measurement-1.carom --until 9 --checkpoint c.carom").status,
        0);
    const auto summary = carom("run c.carom --until 12 --json --energy k.csv").summary();
    EXPECT_NEAR(summary.at("temperature"), (1 + 4) / 4.0, 1e-12);
    EXPECT_NEAR(summary.at("wall_pressure_ymin"), (1 + 4) / 3.0 / 6, 1e-12);
    EXPECT_EQ(parse_csv(folder.read("k.csv")).at(1).at(0), "0");
}

// The file is a run of the scene below to time 4, with the same flags, in version 2 of the
// measurement. It must never change.
TEST_F(Checkpoint, WithAMeasurementOfVersion2KeepsItsTablesAndItsLaps) {
    const std::string tables = " --json --rdf g.csv --msd m.csv --speeds s.csv --energy k.csv";
    const auto numbers = [&](const std::string& arguments) {
        const auto summary = carom(arguments + tables).summary();
        std::vector<double> all{summary.at("pressure"), summary.at("stress/0/0")};
        for (const char* name : {"g.csv", "m.csv", "s.csv", "k.csv"}) {
            const Table rows = parse_csv(folder.read(name));
            for (std::size_t row = 1; row < rows.size(); ++row)
                all.push_back(std::stod(rows[row].at(1)));
        }
        return all;
    };
    carom("run - --checkpoint c.carom" + tables, {.input = R"({"duration": 4,
        "box": {"min": [0, 0], "max": [6, 5], "periodic": [true, true]}, "balls": [
        {"position": [1, 1], "velocity": [7, 0], "radius": 0.5},
        {"position": [4, 2.3], "velocity": [-7, 0], "radius": 0.5}]})"});
    EXPECT_THAT(numbers("run " CAROM_FIXTURES "/measurement-2.carom --until 8"),
                testing::Pointwise(testing::DoubleNear(1e-9), numbers("run c.carom --until 8")));
}

} // namespace
} // namespace carom::test
