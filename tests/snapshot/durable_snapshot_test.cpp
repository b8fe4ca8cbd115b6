// Snapshots that another revision of the physics has saved. The files of `fixtures` must never
// change. Beside each is its transcript, which the carom that saved it wrote.
#include "support/events.hpp"
#include "support/snapshots.hpp"
#include "support/transcript.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr std::array fixtures{"yard-2d", "yard-3d", "cloth", "periodic", "cascade", "passage"};

Bytes fixture(const std::string& name, const char* folder = "version-1") {
    return bytes_in(std::string(CAROM_FIXTURES "/") + folder + "/" + name + ".carom");
}

std::string recorded_transcript(const std::string& name) {
    const Bytes text = bytes_in(CAROM_FIXTURES "/version-1/" + name + ".txt");
    return {text.begin(), text.end()};
}

std::string transcript(const Bytes& snapshot) {
    return snapshot_dimensions(snapshot) == 2 ? Transcript<2>(snapshot).text()
                                              : Transcript<3>(snapshot).text();
}

void with_world(const Bytes& snapshot, const auto& use) {
    snapshot_dimensions(snapshot) == 2 ? use(World2::load(snapshot)) : use(World3::load(snapshot));
}

template <int D> World<D> rebuilt(const World<D>& world) {
    return World<D>::load(saved_by_another_revision(world, ""));
}

TEST(SnapshotOfVersion1, ShowsAllThatItShowedWhenItWasSaved) {
    for (const char* name : fixtures) {
        EXPECT_EQ(snapshot_revision(fixture(name)), 1);
        EXPECT_EQ(transcript(fixture(name)), recorded_transcript(name));
    }
}

// These are the same worlds, as the first writer of version 2 saved them, without the resume part.
TEST(SnapshotOfVersion2, ShowsAllThatItShowedWhenItWasSaved) {
    for (const char* name : fixtures)
        EXPECT_EQ(transcript(fixture(name, "version-2")), recorded_transcript(name));
}

TEST(SnapshotOfVersion1, KeepsOnlyTheValuesOfRestThatWereSet) {
    EXPECT_EQ(World2::load(fixture("yard-2d")).definition().rest, RestDef{});
    EXPECT_EQ(World3::load(fixture("periodic")).definition().rest,
              (RestDef{.tick = 0.01, .sleep = false}));
}

TEST(SnapshotOfVersion1, GoesOnWithItsPilesAsleepAndItsContactsUnbroken) {
    for (const char* name : {"yard-2d", "yard-3d"}) {
        with_world(fixture(name), [](auto world) {
            constexpr EventType changes = EventType::contact_begin | EventType::contact_end |
                                          EventType::sensor_enter | EventType::sensor_exit |
                                          EventType::wake;
            EXPECT_THAT(types_of(events_in(world, 0.05, changes)), IsEmpty());
            // The lift rises at 0.25 until 5.5, with a ball in its notch.
            const BallId rider = world.balls()[4];
            world.advance_to(6.5);
            EXPECT_NEAR(world.position(rider).y, 2 + 0.25 * 5.5 + 0.6 * std::sqrt(2), 0.01);
            EXPECT_NEAR(world.rotation(world.obstacles()[3]).z, 1.5 * 6, 1e-9);
            world.advance_to(9.5);
            EXPECT_EQ(world.gravity().x, 1);
            EXPECT_LT(world.max_overlap(), 0.05);
        });
    }
}

TEST(SnapshotOfVersion1, FinishesTheCascadeThatItWasSavedIn) {
    World2 world = World2::load(fixture("cascade"));
    const double speed = 2 - 0.1 * world.time();
    world.advance(0);
    for (const BallId ball : world.balls())
        EXPECT_NEAR(world.velocity(ball).x, ball.index == 5 ? speed : 0, 1e-12) << ball.index;
}

TEST(SnapshotOfVersion1, LetsAPaddleFinishPassingThroughABall) {
    World2 world = World2::load(fixture("passage"));
    EXPECT_THAT(types_of(events_in(world, 0, EventType::all)),
                ElementsAre(EventType::wake, EventType::wake));
    EXPECT_THAT(events_in(world, 3, EventType::jam), IsEmpty());
    EXPECT_THAT(world.position(world.balls()[0]), IsNear(Vec2{0.5, 0.5}, 0.05));
}

TEST(SnapshotOfVersion1, KeepsTheEnergyOfAFallThroughAPeriodicBox) {
    World3 world = World3::load(fixture("periodic"));
    world.remove_obstacle(world.obstacles()[0]);
    world.advance(2);
    EXPECT_NEAR(world.energy(), 148.5952142, 1e-6); // As its transcript has it.
}

TEST(DurablePart, HoldsAllThatAUserCanSeeAtAnyTime) {
    for (const char* name : fixtures) {
        with_world(fixture(name), [&](auto world) {
            for (int round = 0; round < 4; ++round, world.advance(0.7)) {
                EXPECT_EQ(transcript(saved_by_another_revision(world, name)),
                          transcript(world.save(name)));
            }
        });
    }
}

TEST(DurablePart, SavedAtAnEventGivesTheEventsThatWereToFollowAndNoOthers) {
    World2 world({.box = Box2{{0, 0}, {8, 5}, {true, false}}});
    world.add_obstacle({.position = {2, 2}, .radius = 1, .sensor = true});
    ObstacleDef2 gate{.type = ObstacleType::chain, .radius = 0.2, .sensor = true};
    gate.points = {{5, 1}, {5, 3}, {6, 4}};
    gate.velocity = {0.3, 0};
    world.add_obstacle(gate);
    for (int i = 0; i < 3; ++i)
        world.add_ball({.position = {1.0 + 2 * i, 4}, .velocity = {2.3, 1.1 - i}, .radius = 0.4});
    for (int stop = 0; stop < 60; ++stop) {
        World2 other = rebuilt(world);
        ASSERT_EQ(world.advance(9, {.stop_at = EventType::all}).stop, Stop::event);
        ASSERT_EQ(other.advance(9, {.stop_at = EventType::all}).stop, Stop::event);
        ASSERT_EQ(other.events().back().type, world.events().back().type) << stop;
        ASSERT_NEAR(other.time(), world.time(), 1e-9) << stop;
    }
}

TEST(DurablePart, SavedWithinACascadeOnATableReportsEachBallThatFallsAsleep) {
    World2 world({.deceleration = 0.1});
    for (int i = 0; i < 4; ++i)
        world.add_ball(
            {.position = {1.0 * i, 0}, .velocity = {i == 0 ? 2.0 : 0, 0}, .radius = 0.5});
    ASSERT_EQ(world.advance(1, {.max_collisions = 2}).stop, Stop::budget);
    World2 other = rebuilt(world);
    EXPECT_EQ(events_in(other, 1, EventType::sleep).size(),
              events_in(world, 1, EventType::sleep).size());
    EXPECT_EQ(other.asleep_count(), 3);
}

TEST(DurablePart, KeepsWhatTheSumOfStepsHasRoundedAway) {
    World2 world;
    for (int frame = 0; frame < 120; ++frame) {
        world.advance(1.0 / 60);
        world = rebuilt(world);
    }
    EXPECT_EQ(world.time(), 2);
}

TEST(DurablePart, KeepsThatItsSumsAreIncomplete) {
    World2 world({.box = Box2{{0, 0}, {9, 9}}, .gravity = {0, -g}});
    world.push(world.add_ball({.position = {2, 0.5}, .radius = 0.5, .asleep = true}), {0, 3});
    EXPECT_FALSE(rebuilt(world).collision_sums().complete);
}

TEST(DurablePart, KeepsAPileThatWakesAsOne) {
    World2 world = World2::load(fixture("passage"));
    world.remove_obstacle(world.obstacles()[0]);
    ASSERT_EQ(world.advance(30, {.until_rest = true}).stop, Stop::rest);
    world = rebuilt(world);
    EXPECT_EQ(world.asleep_count(), 3);
    world.push(world.balls()[2], {0, -1e-6});
    EXPECT_THAT(types_of(events_in(world, 0, EventType::all)),
                ElementsAre(EventType::wake, EventType::wake));
}

/// A 2D snapshot of another revision, with no attachment and no resume part.
Bytes with_durable_part(const Bytes& part) {
    Bytes snapshot = saved_by_another_revision(World2(), "");
    constexpr std::size_t place_of_size = 28;
    snapshot.resize(place_of_size);
    snapshot.resize(place_of_size + 8);
    snapshot[place_of_size] = static_cast<std::uint8_t>(part.size());
    snapshot.insert(snapshot.end(), part.begin(), part.end());
    snapshot.resize(snapshot.size() + 4);
    return with_checksum_repaired(snapshot);
}

TEST(DurablePart, TakesDefaultsForWhatIsAbsentAndSkipsOnlyTheTagsThatAllowIt) {
    EXPECT_EQ(World2::load(with_durable_part({0})).definition().restitution, 1);
    const Bytes seven_wall_hits{200, 2, 9, 9, 7, 11, 2, 8, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    EXPECT_EQ(World2::load(with_durable_part(seven_wall_hits)).collision_counts().wall, 7);
    const auto load_unknown = [] { (void)World2::load(with_durable_part({100, 2, 9, 9, 0})); };
    EXPECT_THAT(load_unknown, ThrowsMessage<Error>(HasSubstr("needs a newer carom")));
}

TEST(SnapshotOfAnotherRevision, WithAnAlteredByteAndAMatchingChecksumIsRefusedOrSound) {
    for (const char* folder : {"version-1", "version-2"}) {
        const Bytes whole = fixture("yard-2d", folder);
        for (std::size_t place = 0; place < whole.size(); place += 3) {
            Bytes altered = whole;
            altered[place] ^= 1U << place % 8;
            std::optional<World2> world;
            try {
                world = World2::load(with_checksum_repaired(altered));
            } catch (const Error&) {
                continue;
            }
            ASSERT_NO_THROW((void)World2::load(world->save())) << folder << " " << place;
        }
    }
}

} // namespace
} // namespace carom::test
