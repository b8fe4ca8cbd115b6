// An output may have the name of the input only where nothing is lost.
#include "program.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace carom::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class OutputOverInput : public InFolder {
protected:
    void expect_refused(const std::string& arguments, const std::string& file,
                        const std::string& cause) {
        const std::string before = folder.read(file);
        EXPECT_TRUE(failed(carom(arguments), 2, cause)) << arguments;
        EXPECT_TRUE(folder.read(file) == before) << arguments;
    }

    /// Signals the run once it has written another checkpoint.
    Outcome stop_with(int signal, const std::string& arguments) {
        const std::string before = folder.read("c.carom");
        Program program(folder, arguments);
        // A run that is refused must not leave the test waiting for ever.
        for (int wait = 0; wait < 60'000 && folder.read("c.carom") == before; ++wait)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        program.send(signal);
        return program.wait();
    }
};

TEST_F(OutputOverInput, IsRefusedForAFilmInAnyFormat) {
    carom("run cradle --until 1 --fps 2 --trajectory f.xyz");
    carom("run cradle --until 1 --fps 2 --trajectory f.csv");
    folder.write("f.sph", "1\n9 9 9\na 1 1 1 1\n1\n9 9 9\na 2 1 1 1\n");
    for (const std::string film : {"f.xyz", "f.csv", "f.sph"}) {
        for (const char* frame : {"", " --frame 0", " --frame 1"}) {
            const std::string scene = film + frame + " --radius 0.01 ";
            expect_refused(("run " + scene).append("--out ").append(film), film,
                           "would lose other frames");
            expect_refused(("convert " + scene).append(film), film, "would lose other frames");
        }
    }
}

TEST_F(OutputOverInput, IsRecognisedThroughLinks) {
    carom("run cradle --until 1 --fps 2 --trajectory f.xyz");
    for (const char* link : {"soft.xyz", "soft.png", "soft.csv", "soft.carom"})
        fs::create_symlink("f.xyz", folder.path(link));
    fs::create_hard_link(folder.path("f.xyz"), folder.path("hard.xyz"));
    for (const char* arguments :
         {"run f.xyz --out soft.xyz", "run soft.xyz --out ./f.xyz", "convert hard.xyz f.xyz"})
        expect_refused(arguments, "f.xyz", "would lose other frames");
    for (const std::string flag :
         {"--trajectory", "--events", "--rdf", "--msd", "--speeds", "--energy"})
        expect_refused("run f.xyz " + flag + " soft.csv", "f.xyz",
                       flag + " would overwrite the scene");
    expect_refused("run f.xyz --checkpoint soft.carom", "f.xyz", "would overwrite the scene");
    expect_refused("render f.xyz --out soft.png", "f.xyz", "--out would overwrite the scene");
    EXPECT_TRUE(failed(carom("convert - /dev/stdin", {.input = folder.read("f.xyz")}), 2,
                       "would lose other frames"));
    fs::copy_file(folder.path("f.xyz"), folder.path("t.xyz.carom-part"));
    expect_refused("run t.xyz.carom-part --trajectory t.xyz --checkpoint c.carom",
                   "t.xyz.carom-part", "would overwrite the scene");
}

TEST_F(OutputOverInput, IsRefusedWhereTheFileHoldsMoreThanItsScene) {
    folder.write("notes.csv", "x,y,r,notes\n0,0,1,chipped\n");
    expect_refused("run notes.csv --out notes.csv", "notes.csv", R"(lose the column "notes")");
    folder.write("title.csv", "Lab 3\nx,y,r\n0,0,1\n");
    expect_refused("run title.csv --out title.csv", "title.csv", "lose the lines above");
    for (const std::string header : {"water", "Properties=species:S:1:pos:R:3 energy=-14.2"}) {
        folder.write("a.xyz", "1\n" + header + "\nO 0 0 1\n");
        expect_refused("convert a.xyz a.xyz --radius 1", "a.xyz", "lose a part of its second line");
    }
    folder.write("long.txt", "1\n.5 .5 0 0 .1 1 0 0 0\n.2 .2 0 0 .1 1 0 0 0\n");
    expect_refused("convert long.txt long.txt", "long.txt", "lose more lines than its count");
    folder.write("table.txt", "x,y,r,name\n0,0,1,a\n");
    expect_refused("run table.txt --out table.txt", "table.txt", "change its format");
    carom("run cradle --until 1 --checkpoint c.carom");
    expect_refused("run c.carom --until 2 --out c.carom", "c.carom", "lose the measurements");
}

TEST_F(OutputOverInput, MovesASceneOnInAnyFormat) {
    for (const std::string name : {"s.json", "s.csv", "s.xyz", "s.sph", "s.txt", "s.carom"}) {
        carom("convert pool-break " + name);
        const Outcome outcome = carom(("run " + name).append(" --until 0.1 --out ").append(name));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
}

TEST_F(OutputOverInput, WithACheckpointResumesAfterAnySignalToTheEndOfAnUnbrokenRun) {
    carom("make gas --balls 100 --dimensions 2 --packing 0.4 --periodic --out s.json");
    const std::string start = folder.read("s.json");
    const std::string run =
        "run s.json --json --out s.json --checkpoint c.carom --checkpoint-every 0.002 --until ";
    EXPECT_EQ(stop_with(SIGTERM, run + "1e9").status, 128 + SIGTERM);
    ASSERT_TRUE(folder.read("s.json") == start);
    stop_with(SIGKILL, run + "1e9");
    const std::string end =
        std::to_string(stop_with(SIGTERM, run + "1e9").summary().at("time") + 1);
    carom("run s.json --out whole.json --until " + end);
    EXPECT_THAT(carom(run + end).err, HasSubstr("resuming from c.carom"));
    EXPECT_TRUE(folder.read("s.json") == folder.read("whole.json"));
}

TEST_F(OutputOverInput, ThatIsDoneStillResumesFromItsCheckpoint) {
    for (const std::string name : {"s.json", "s.xyz", "s.carom"}) {
        SCOPED_TRACE(name);
        fs::remove(folder.path("c.carom"));
        carom("make gas --balls 50 --dimensions 2 --packing 0.4 --out " + name);
        carom("run " + name + " --restitution 0.99 --until 2 --out whole.json");
        const std::string run = ("run " + name).append(" --checkpoint c.carom --out ").append(name);
        ASSERT_EQ(carom(run + " --restitution 0.99 --until 1").status, 0);
        expect_refused(run + " --restitution 0.5 --until 2", name,
                       "`carom run c.carom` resumes it");
        ASSERT_THAT(carom(run + " --restitution 0.99 --until 2").err,
                    HasSubstr("resuming from c.carom at time 1"));
        carom("run c.carom --out resumed.json");
        EXPECT_TRUE(folder.read("resumed.json") == folder.read("whole.json"));
        stop_with(SIGKILL, run + " --checkpoint-every 0.002 --until 1e9");
        EXPECT_EQ(stop_with(SIGTERM, run + " --checkpoint-every 0.002 --until 1e9").status,
                  128 + SIGTERM);
    }
}

} // namespace
} // namespace carom::test
