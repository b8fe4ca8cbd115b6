// Runs that do not reach their end.
#include "formats/load_scene.hpp"
#include "program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace carom::test {
namespace {

using Names = std::set<std::string>;
using FailedRun = InFolder;
using InterruptedRun = InFolder;

/// Waits until an output has reached the disk, which shows that the run is under way.
void wait_for_bytes(const TemporaryFolder& folder) {
    while (true) {
        for (const std::string& name : folder.names()) {
            if (std::filesystem::file_size(folder.path(name)) > 0) return;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

// The final state fits. The trajectory fills the disk, at 100 during the run and at 10 only in
// the last write.
TEST_F(FailedRun, OnAFullDiskReplacesNoFile) {
    for (const std::string fps : {"100", "10"}) {
        folder.write("end.json", "old");
        folder.write("t.csv", "old");
        const Outcome outcome = carom("run cradle --out end.json --trajectory t.csv --fps " + fps,
                                      {.file_size_limit = 4096});
        EXPECT_TRUE(failed(outcome, 1, "cannot write t.csv"));
        EXPECT_EQ(folder.read("end.json"), "old");
        EXPECT_EQ(folder.read("t.csv"), "old");
        EXPECT_EQ(folder.names(), (Names{"end.json", "t.csv"}));
    }
}

TEST_F(FailedRun, FindsABadOutputBeforeItStarts) {
    EXPECT_TRUE(failed(carom("run bolas --until 1e12 --events e.csv --out missing/end.json"), 1,
                       "cannot write missing/end.json"));
    EXPECT_EQ(folder.names(), Names{});
}

TEST_F(InterruptedRun, LeavesValidOutputsForTheTimeReached) {
    Program program(folder, "run bolas --until 1e9 --json --out end.json --events e.csv "
                            "--trajectory t.csv --fps 4");
    wait_for_bytes(folder);
    program.send(SIGINT);
    const Outcome outcome = program.wait();
    ASSERT_EQ(outcome.status, 128 + SIGINT) << outcome.err;
    EXPECT_EQ(folder.names(), (Names{"e.csv", "end.json", "t.csv"}));

    const auto summary = outcome.summary();
    const auto end = std::get<formats::Scene<2>>(formats::load_scene(folder.path("end.json")));
    EXPECT_EQ(summary.at("interrupted"), 1);
    EXPECT_EQ(end.world.time, summary.at("time"));
    EXPECT_EQ(parse_csv(folder.read("e.csv")).size() - 1,
              summary.at("ball_collisions") + summary.at("wall_collisions"));
    const auto frames = static_cast<std::size_t>(4 * end.world.time) + 1;
    EXPECT_EQ(parse_csv(folder.read("t.csv")).size() - 1, frames * end.balls.size());
}

TEST_F(InterruptedRun, ShowedAProgressBarOnItsTerminal) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    Program program(folder, "run bolas --until 1e9", {.error_device = ptsname(terminal)});
    std::string screen;
    for (char next = 0; next != '%' && read(terminal, &next, 1) == 1;) screen += next;
    EXPECT_EQ(screen, "\r[....................]   0%");
    program.send(SIGTERM);
    EXPECT_EQ(program.wait().status, 128 + SIGTERM);
    close(terminal);
}

} // namespace
} // namespace carom::test
