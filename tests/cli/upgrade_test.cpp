// Files that revision 1 of the physics wrote, which must never change. Those called pile come from
// `run pile-1.json --until 0.8`, and `pile-out-1.carom` was converted from that run's `--out`.
#include "load.hpp"
#include "program.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

using testing::HasSubstr;

class FilesOfRevision1 : public InFolder {
protected:
    void copy(const std::string& fixture, const std::string& name) {
        std::filesystem::copy_file(CAROM_FIXTURES "/" + fixture, folder.path(name));
    }
};

TEST_F(FilesOfRevision1, ACheckpointHoldsItsStateAndSaysThatItsBitsWillDiffer) {
    const Outcome outcome = carom("convert " CAROM_FIXTURES "/pile-checkpoint-1.carom new.json");
    EXPECT_THAT(outcome.err, HasSubstr("saved with revision 1 of the physics"));
    ASSERT_EQ(carom("convert " CAROM_FIXTURES "/pile-out-1.json old.json").status, 0);
    EXPECT_EQ(folder.read("new.json"), folder.read("old.json"));
}

TEST_F(FilesOfRevision1, ACheckpointGoesOnWhenItsCommandIsRepeated) {
    copy("pile-1.json", "pile.json");
    copy("pile-checkpoint-1.carom", "c.carom");
    copy("pile-events-1.csv", "e.csv");
    const std::string events_before = folder.read("e.csv");
    const std::string run = "run pile.json --checkpoint c.carom --events e.csv --json";
    for (const char* other : {" --restitution 0.5", " --gravity 0,-1"})
        EXPECT_TRUE(failed(carom(run + other), 2, "not a checkpoint of this scene")) << other;

    EXPECT_THAT(carom(run + " --until 1").err, HasSubstr("resuming from c.carom at time 0.8"));
    const Outcome last = carom(run + " --until 20");
    EXPECT_THAT(last.err, HasSubstr("resuming from c.carom at time 1"));
    EXPECT_GE(last.summary().at("ball_collisions"), 15);
    EXPECT_DOUBLE_EQ(last.summary().at("energy_start"), 9.81 * (0.6 + 0.7 + 1.8 + 5));
    EXPECT_TRUE(folder.read("e.csv").starts_with(events_before));
}

TEST_F(FilesOfRevision1, ACheckpointKnowsTheSnapshotThatItsRunStartedFrom) {
    copy("../../snapshot/fixtures/version-1/yard-2d.carom", "yard.carom");
    copy("yard-checkpoint-1.carom", "c.carom");
    EXPECT_THAT(carom("run yard.carom --checkpoint c.carom --until 5").err,
                HasSubstr("resuming from c.carom at time 4.5"));
}

TEST_F(FilesOfRevision1, LoseTheValuesOfRestThatWereDerived) {
    EXPECT_EQ(load<2>(CAROM_FIXTURES "/pile-out-1.json").world.rest, RestDef{});
    EXPECT_EQ(load<2>(CAROM_FIXTURES "/pile-out-1.carom").world.rest, RestDef{});
}

} // namespace
} // namespace carom::test
